"""What a model call costs a tenant, and whether it is charged."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from jurat.billing.prices import Price
from jurat.infra.batcher import Batcher
from jurat.infra.database import Database
from jurat.infra.ids import TenantId
from jurat.infra.queries import Queries
from jurat.security.authorization import Suspended

_PRICE: TypeAdapter[Price | None] = TypeAdapter(Price | None)
_STATES = """
    SELECT (SELECT suspended_for FROM tenants WHERE tenant_id = a.tenant),
           (SELECT enforced FROM billing_settings),
           (SELECT to_jsonb(p) FROM prices p WHERE model = a.model ORDER BY version DESC LIMIT 1) AS price
    FROM unnest(%(tenants)s::uuid[], %(models)s::text[]) WITH ORDINALITY AS a(tenant, model, place)
    ORDER BY place
"""
_Asked = tuple[TenantId, str | None]


@dataclass(frozen=True)
class Tariff:
    """The price and enforcement of one attempt, fixed at its start whatever the operator changes."""

    price: Price | None
    is_enforced: bool

    def cost(self, prompt_tokens: int, completion_tokens: int) -> int:
        return self.price.cost(prompt_tokens, completion_tokens) if self.price else 0

    @property
    def is_charged(self) -> bool:
        return self.is_enforced and self.cost(1, 1) > 0

    @property
    def note(self) -> str:
        return f"{self.price.model}, price {self.price.version}" if self.price else ""


@dataclass(frozen=True)
class _BillingState:
    suspended_for: str | None
    enforced: bool | None
    price: dict[str, object] | None

    def tariff(self) -> Tariff:
        if self.suspended_for:
            raise Suspended.because(self.suspended_for)
        return Tariff(_PRICE.validate_python(self.price), bool(self.enforced))


async def _states(tx: Queries, asked: list[_Asked]) -> list[_BillingState]:
    tenants, models = map(list, zip(*asked, strict=True))
    return await tx.rows(_BillingState, _STATES, tenants=tenants, models=models)


async def tariff_of(tx: Queries, tenant: TenantId, model: str | None) -> Tariff:
    """Returns a model's tariff, or raises if the tenant is suspended. None is a tenant's own, free model."""
    return (await _states(tx, [(tenant, model)]))[0].tariff()


class Tariffs:
    """Gives what `tariff_of` does. Concurrent calls share one statement, even across tenants."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._batcher = Batcher(self._read)

    async def of(self, tenant: TenantId, model: str | None) -> Tariff:
        return (await self._batcher.submit((tenant, model))).tariff()

    async def _read(self, asked: list[_Asked]) -> list[_BillingState]:
        distinct = list(set(asked))
        async with self._database.statement() as system:
            found = dict(zip(distinct, await _states(system, distinct), strict=True))
        return [found[it] for it in asked]

"""The preflight before work, and the reservation around each model attempt."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import UUID

from pydantic import TypeAdapter

from jurat.billing import ledger
from jurat.billing.ledger import Wallet
from jurat.billing.prices import Price
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import JuratError
from jurat.security.authorization import Suspended

RESERVATIONS_JOB = "reservations"
RESERVED_FOR = timedelta(minutes=15)
_PRICE: TypeAdapter[Price | None] = TypeAdapter(Price | None)


class NoCredit(JuratError):
    status = 402
    code = "no-credit"


class OverBudget(NoCredit):
    code = "over-budget"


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


@dataclass(frozen=True)
class _Reserved:
    id: UUID
    if_lost: int
    note: str


async def tariff_of(tx: Transaction, model: str | None) -> Tariff:
    """Returns a model's tariff, or raises if the tenant is suspended. None is a tenant's own, free model."""
    found = await tx.one(
        _BillingState,
        """
        SELECT suspended_for, (SELECT enforced FROM billing_settings),
               (SELECT to_jsonb(p) FROM prices p WHERE model = %(model)s ORDER BY version DESC LIMIT 1)
               AS price
        FROM tenants
        """,
        model=model,
    )
    if found.suspended_for:
        raise Suspended.because(found.suspended_for)
    return Tariff(_PRICE.validate_python(found.price), bool(found.enforced))


def _check(wallet: Wallet, needed: int) -> None:
    if wallet.left_of_budget < needed:
        left = f"{max(wallet.left_of_budget, 0):,} are left of this month's budget"
        raise OverBudget(f"This may cost {needed:,} credits, and {left}. An admin can raise it.")
    if wallet.available < needed:
        has = f"the tenant has {wallet.available:,} available"
        raise NoCredit(f"This may cost {needed:,} credits, and {has}. Add credit.")


async def preflight(tx: Transaction, model: str | None) -> None:
    """Raises unless the tenant can pay to call `model`. It reserves nothing: each attempt does that."""
    if (await tariff_of(tx, model)).is_charged:
        _check(replace(await ledger.wallet(tx), reserved=0), 1)


async def reserve(tx: Transaction, attempt: UUID, amount: int, if_lost: int, note: str) -> None:
    await ledger.lock(tx)
    _check(await ledger.wallet(tx), amount)
    await tx.run(
        "INSERT INTO reservations (id, amount, if_lost, note, due_at)"
        " VALUES (%(id)s, %(amount)s, %(if_lost)s, %(note)s, now() + %(lifetime)s)",
        id=attempt,
        amount=amount,
        if_lost=if_lost,
        note=note,
        lifetime=RESERVED_FOR,
    )
    jobs.ensure(tx, RESERVATIONS_JOB, when=RESERVED_FOR)


async def settle(tx: Transaction, attempt: UUID, cost: int, note: str) -> None:
    """Replaces a reservation with the actual cost. An overrun never takes credit that is not there."""
    await ledger.lock(tx)
    reserved = await tx.value("DELETE FROM reservations WHERE id = %(id)s RETURNING amount", id=attempt)
    if reserved is None and (lost := await ledger.entry_of(tx, f"lost:{attempt}")):
        cost += lost.amount
    if cost > (reserved or 0):
        cost = min(cost, max((await ledger.wallet(tx)).available, reserved or 0))
    if cost:
        await ledger.post(tx, f"spend:{attempt}", "spend", -cost, attempt, note)


async def settle_overdue_reservations(tx: Transaction) -> datetime | None:
    """Charges each reservation whose process died its estimated prompt. Returns when the next one ends."""
    await ledger.lock(tx)
    sql = "DELETE FROM reservations WHERE due_at <= now() RETURNING id, if_lost, note"
    for lost in await tx.rows(_Reserved, sql):
        if lost.if_lost:
            await ledger.post(
                tx, f"lost:{lost.id}", "spend", -lost.if_lost, lost.id, f"{lost.note}, estimated"
            )
    first: datetime | None = await tx.value("SELECT min(due_at) FROM reservations")
    return first

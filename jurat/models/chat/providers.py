"""The operator's providers and each tenant's own, and the chain that serves a role."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import SecretStr

from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.errors import Conflict, InvalidInput, NotFound
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_name, check_text
from jurat.infra.queries import Queries
from jurat.models.chat import settings
from jurat.models.chat.messages import ModelRole
from jurat.models.chat.specs import Dialect, ProviderSpec, edited
from jurat.security import Action, AuthorizedTransaction

MAX_PER_TENANT = 50
_FALLBACKS: dict[ModelRole, ModelRole] = {"voice": "chat"}

_COLUMNS = """
    id, name, base_url, model, sealed_key, roles, dialect, priority, timeout_s, max_output_tokens, revision,
    context_tokens, parameters, failures, last_failure,
    CASE WHEN open_until IS NULL THEN 'CLOSED' WHEN open_until > now() THEN 'OPEN' ELSE 'HALF_OPEN' END
        AS breaker
"""
_TENANTS = f"SELECT tenant_id, true AS in_use, {_COLUMNS} FROM tenant_models"
_OPERATORS = f"SELECT NULL::uuid AS tenant_id, true AS in_use, {_COLUMNS} FROM operator_models"
_OFFERED = (
    f"SELECT NULL::uuid AS tenant_id, {settings.USES_OPERATORS} AS in_use, {_COLUMNS} FROM operator_models"
)
_ORDER = "ORDER BY priority, created_at"
_RESET_BREAKER = "failures = 0, last_failure = NULL, open_until = NULL, probe_until = NULL"

Breaker = Literal["CLOSED", "OPEN", "HALF_OPEN"]


@dataclass(frozen=True)
class ListedProvider:
    """A provider as people see it. It never holds the key."""

    name: str
    owner: Literal["tenant", "operator"]
    base_url: str | None
    model: str
    roles: list[ModelRole]
    has_key: bool
    priority: int
    context_tokens: int | None
    revision: int
    breaker: Breaker
    failures: int
    last_failure: str | None
    in_use: bool
    """False for an operator's model while the tenant does not use the operator's models."""


@dataclass(frozen=True)
class Provider:
    tenant_id: TenantId | None
    """None for an operator's provider."""
    in_use: bool
    id: UUID
    name: str
    base_url: str
    model: str
    sealed_key: str | None = field(repr=False)
    roles: list[ModelRole]
    dialect: Dialect
    priority: int
    timeout_s: float
    max_output_tokens: int
    context_tokens: int | None
    parameters: dict[str, Any] = field(repr=False)
    revision: int
    failures: int
    last_failure: str | None
    breaker: Breaker

    @property
    def table(self) -> str:
        return _table(self.tenant_id)

    @property
    def chats(self) -> bool:
        return not set(self.roles) <= {"embedding", "rerank"}

    @property
    def fingerprint(self) -> str:
        """A digest of all that decides its vectors. The address counts: llama.cpp ignores a model's name."""
        parameters = {} if self.chats else self.parameters
        return digest_of(str(self.tenant_id), self.base_url, self.model, parameters)[:16]

    def key(self, keyring: Keyring) -> str | None:
        return self.sealed_key and keyring.unseal(
            self.sealed_key, context=_context(self.tenant_id, self.name)
        )

    def shown_to(self, viewer: TenantId | None) -> ListedProvider:
        return ListedProvider(
            self.name,
            "tenant" if self.tenant_id else "operator",
            self.base_url if viewer == self.tenant_id else None,
            self.model,
            self.roles,
            self.sealed_key is not None,
            self.priority,
            self.context_tokens,
            self.revision,
            self.breaker,
            self.failures,
            self.last_failure,
            self.in_use,
        )


class Registry:
    """Stores a tenant's providers or, with no `owner` and a system transaction, the operator's."""

    def __init__(self, tx: Transaction, keyring: Keyring, owner: TenantId | None) -> None:
        self._tx = tx
        self._keyring = keyring
        self._owner = owner
        self._table = _table(owner)

    async def all(self) -> list[Provider]:
        return await self._tx.rows(Provider, f"{_TENANTS if self._owner else _OPERATORS} {_ORDER}")

    async def named(self, name: str) -> Provider:
        for provider in await self.all():
            if provider.name == name:
                return provider
        raise NotFound(f"The {'tenant' if self._owner else 'operator'} has no model named {name[:200]!r}.")

    async def put(self, spec: ProviderSpec) -> Provider:
        """Adds a provider, or wholly replaces one of that name, so that no new address gets the old key."""
        await self._tx.run(
            f"""
            INSERT INTO {self._table} AS old
                   (name, base_url, model, sealed_key, roles, dialect, priority, timeout_s, max_output_tokens,
                    context_tokens, parameters)
            VALUES (%(name)s, %(base_url)s, %(model)s, %(key)s, %(roles)s, %(dialect)s, %(priority)s,
                    %(timeout_s)s, %(max_output_tokens)s, %(context_tokens)s, %(parameters)s)
            ON CONFLICT ({"tenant_id, name" if self._owner else "name"}) DO UPDATE
               SET base_url = %(base_url)s, model = %(model)s, sealed_key = %(key)s, roles = %(roles)s,
                   dialect = %(dialect)s, priority = %(priority)s, timeout_s = %(timeout_s)s,
                   max_output_tokens = %(max_output_tokens)s, context_tokens = %(context_tokens)s,
                   parameters = %(parameters)s, revision = old.revision + 1, {_RESET_BREAKER}
            """,
            name=check_name("model", spec.name),
            key=self._sealed(spec.name, spec.api_key),
            roles=sorted(set(spec.roles)),
            dialect=spec.resolved_dialect,
            context_tokens=spec.context_tokens,
            parameters=Jsonb(spec.parameters),
            **spec.model_dump(include={"base_url", "model", "priority", "timeout_s", "max_output_tokens"}),
        )
        return await self.named(spec.name)

    async def edit(self, name: str, changes: Mapping[str, Any]) -> Provider:
        """Changes these fields of a provider. None puts one back to its default."""
        old = await self.named(name)
        kept = {it: getattr(old, it) for it in ProviderSpec.model_fields if it != "api_key"}
        kept["api_key"] = old.key(self._keyring)
        return await self.put(edited(ProviderSpec.model_construct(**kept), changes))

    async def rotate(self, name: str, key: SecretStr) -> Provider:
        await self._tx.run(
            f"UPDATE {self._table} SET sealed_key = %(key)s, revision = revision + 1, {_RESET_BREAKER}"
            " WHERE id = %(id)s",
            id=(await self.named(name)).id,
            key=self._sealed(name, key),
        )
        return await self.named(name)

    async def remove(self, name: str) -> Provider:
        provider = await self.named(name)
        await self._tx.run(f"DELETE FROM {self._table} WHERE id = %(id)s", id=provider.id)
        return provider

    def _sealed(self, name: str, key: SecretStr | None) -> str | None:
        return (
            self._keyring.seal(key.get_secret_value(), context=_context(self._owner, name)) if key else None
        )


async def with_role(tx: Queries, role: ModelRole) -> list[Provider]:
    """Returns the tenant's models and then the operator's, even those that are not `in_use`.

    Within each, the role's own come before those of its fallback.
    """
    found = [it for it in await _visible(tx) if role in it.roles or _FALLBACKS.get(role) in it.roles]
    return sorted(found, key=lambda provider: (provider.tenant_id is None, role not in provider.roles))


async def chain(tx: Queries, role: ModelRole) -> list[Provider]:
    """Returns the models that may be called for a role, in the order in which they are tried."""
    return [provider for provider in await with_role(tx, role) if provider.in_use]


async def listed(auth: AuthorizedTransaction) -> list[ListedProvider]:
    auth.authorize(Action.READ)
    return [provider.shown_to(auth.principal.tenant_id) for provider in await _visible(auth.tx)]


async def add(
    auth: AuthorizedTransaction, keyring: Keyring, spec: ProviderSpec, idempotency_key: str | None
) -> Provider:
    registry = await _locked_registry(auth, keyring)
    secret = spec.api_key.get_secret_value() if spec.api_key else ""
    # Stored fingerprints were made without these two fields.
    unset = {"context_tokens", "parameters"} - spec.model_fields_set
    request = {
        "key": check_text("An Idempotency-Key", idempotency_key or "", 255),
        "fingerprint": keyring.derive(f"model request {spec.model_dump_json(exclude=unset)} {secret}"),
    }
    same = await auth.tx.value(
        "SELECT fingerprint = %(fingerprint)s FROM model_requests WHERE idempotency_key = %(key)s", **request
    )
    if same:
        return await registry.named(spec.name)
    if same is not None:
        raise InvalidInput("This Idempotency-Key was used for another model. Choose a new one.")
    provider = await registry.put(spec)
    if len(await registry.all()) > MAX_PER_TENANT:
        raise Conflict(f"A tenant may have at most {MAX_PER_TENANT} models. Remove one first.")
    if idempotency_key:
        await auth.tx.run(
            "INSERT INTO model_requests (idempotency_key, fingerprint, model_id)"
            " VALUES (%(key)s, %(fingerprint)s, %(model)s)",
            model=provider.id,
            **request,
        )
    await auth.audit("model.added", provider.id, revision=provider.revision)
    return provider


async def edit(
    auth: AuthorizedTransaction, keyring: Keyring, name: str, changes: Mapping[str, Any]
) -> Provider:
    provider = await (await _locked_registry(auth, keyring)).edit(name, changes)
    await auth.audit("model.changed", provider.id, changed=" ".join(changes), revision=provider.revision)
    return provider


async def own(auth: AuthorizedTransaction, keyring: Keyring, name: str) -> Provider:
    """Returns one of the tenant's own providers to someone who may manage it."""
    auth.authorize(Action.CONFIGURE)
    return await Registry(auth.tx, keyring, auth.principal.tenant_id).named(name)


async def rotate(auth: AuthorizedTransaction, keyring: Keyring, name: str, key: SecretStr) -> ListedProvider:
    provider = await (await _locked_registry(auth, keyring)).rotate(name, key)
    await auth.audit("model.key_rotated", provider.id, revision=provider.revision)
    return provider.shown_to(auth.principal.tenant_id)


async def remove(auth: AuthorizedTransaction, keyring: Keyring, name: str) -> None:
    registry = await _locked_registry(auth, keyring)
    await settings.keep(auth.tx)
    provider = await registry.remove(name)
    await auth.audit("model.removed", provider.id, name=name)


async def _locked_registry(auth: AuthorizedTransaction, keyring: Keyring) -> Registry:
    auth.authorize(Action.CONFIGURE)
    # Two requests with one Idempotency-Key have no row to lock yet.
    await auth.tx.run("SELECT pg_advisory_xact_lock(hashtextextended(current_tenant() || ' models', 0))")
    return Registry(auth.tx, keyring, auth.principal.tenant_id)


async def _visible(tx: Queries) -> list[Provider]:
    return await tx.rows(Provider, f"({_TENANTS} {_ORDER}) UNION ALL ({_OFFERED} {_ORDER})")


def _table(owner: TenantId | None) -> str:
    return "tenant_models" if owner else "operator_models"


def _context(owner: TenantId | None, name: str) -> str:
    return f"model key {owner or 'operator'} {name}"

"""Secrets that tools' headers refer to by name. No route returns a value."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from jurat.effects.definitions import NAME_PATTERN
from jurat.effects.errors import ToolFailed
from jurat.effects.redaction import MIN_SECRET_CHARACTERS
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, InvalidInput, NotFound
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_name
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, EpochMoved, Lock, current_epoch
from jurat.security.authority import Lease

_MAX_CHARACTERS = 8192


@dataclass(frozen=True)
class SecretRecord:
    name: str
    updated_at: datetime


def _context(tenant: TenantId, name: str) -> str:
    return f"secret {tenant} {name}"


def _check_name(name: str) -> None:
    if not re.fullmatch(NAME_PATTERN, name):
        raise InvalidInput(
            "A secret's name has up to 64 letters, digits, '_' or '-', and starts with a letter."
        )


def _missing(name: str) -> NotFound:
    return NotFound(f"There is no secret named {name!r}.")


async def store(auth: AuthorizedTransaction, keyring: Keyring, name: str, value: str) -> None:
    auth.authorize(Action.CONFIGURE)
    _check_name(name)
    value = value.strip()
    if not (
        MIN_SECRET_CHARACTERS <= len(value) <= _MAX_CHARACTERS and value.isascii() and value.isprintable()
    ):
        raise InvalidInput(
            f"A secret needs {MIN_SECRET_CHARACTERS} to {_MAX_CHARACTERS} characters of printable ASCII."
        )
    stored = await auth.tx.value(
        "INSERT INTO secrets (name, sealed) VALUES (%(name)s, %(sealed)s)"
        " ON CONFLICT (tenant_id, name) DO UPDATE SET sealed = excluded.sealed, updated_at = now()"
        " RETURNING id",
        name=name,
        sealed=keyring.seal(value, context=_context(auth.principal.tenant_id, name)),
    )
    await auth.audit("secret.stored", stored, name=name)


async def rename(auth: AuthorizedTransaction, keyring: Keyring, name: str, to: str) -> None:
    """Moves a secret to a free name. It is sealed anew, since its seal holds the name."""
    auth.authorize(Action.CONFIGURE)
    _check_name(to)
    tx, tenant = auth.tx, auth.principal.tenant_id
    sql = "SELECT sealed FROM secrets WHERE name = %(name)s FOR UPDATE"
    if (sealed := await tx.value(sql, name=check_name("secret", name))) is None:
        raise _missing(name)
    if to == name:
        return
    if await existing(tx, [to]):
        raise Conflict(f"There is a secret named {to!r} already. Choose another name.")
    value = keyring.unseal(sealed, context=_context(tenant, name))
    renamed = await tx.value(
        "UPDATE secrets SET name = %(to)s, sealed = %(sealed)s WHERE name = %(name)s RETURNING id",
        name=name,
        to=to,
        sealed=keyring.seal(value, context=_context(tenant, to)),
    )
    await auth.audit("secret.renamed", renamed, was=name)


async def remove(auth: AuthorizedTransaction, name: str) -> None:
    auth.authorize(Action.CONFIGURE)
    removed = await auth.tx.value(
        "DELETE FROM secrets WHERE name = %(name)s RETURNING id", name=check_name("secret", name)
    )
    if removed is None:
        raise _missing(name)
    await auth.audit("secret.removed", removed, name=name)


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[SecretRecord]:
    auth.authorize(Action.CONFIGURE)
    sql = "SELECT name, updated_at FROM secrets WHERE name > %(after)s ORDER BY name LIMIT %(limit)s"
    return paging.page(await auth.tx.rows(SecretRecord, sql, **paging.params), lambda secret: secret.name)


async def existing(tx: Transaction, names: Collection[str]) -> set[str]:
    return set(await tx.values("SELECT name FROM secrets WHERE name = ANY(%(names)s)", names=list(names)))


async def opened(tx: Transaction, keyring: Keyring, tenant: TenantId, lease: Lease) -> dict[str, str]:
    """Decrypts the leased secrets. Use them for one request, and keep them no longer."""
    if lease.epoch != await current_epoch(tx, Lock.SHARE):
        raise EpochMoved("The tenant's roles changed during the request. Send it again.")
    if not lease.secrets:
        return {}
    sql = "SELECT name, sealed FROM secrets WHERE name = ANY(%(names)s)"
    sealed = await tx.mapping(sql, names=list(lease.secrets))
    if absent := lease.secrets - sealed.keys():
        raise ToolFailed(f"The secret {min(absent)!r} is missing. An administrator can store it.")
    return {name: keyring.unseal(value, context=_context(tenant, name)) for name, value in sealed.items()}

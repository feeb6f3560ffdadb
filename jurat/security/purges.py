"""Orders to purge a document from everywhere, and each store's own word that it has."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId, TenantId, VersionId
from jurat.infra.paging import Page, Window
from jurat.security.acting import Acting
from jurat.security.audit import record
from jurat.security.authorization import Action


class Store(StrEnum):
    """In the order in which they are asked."""

    INDEX = "index"
    MATTERS = "matters"
    BLOBS = "blobs"
    CATALOGUE = "catalogue"
    EFFECTS = "effects"
    RUNS = "runs"
    SESSIONS = "sessions"
    CACHE = "cache"


@dataclass(frozen=True)
class Purge:
    id: DocumentId
    versions: list[VersionId]
    author: str
    reason: str
    confirmed: dict[str, str]
    """When each store found that it held nothing more."""
    waiting_for: str | None
    done: bool
    created_at: datetime


@dataclass(frozen=True)
class Due:
    tenant_id: TenantId
    id: DocumentId


_PURGES = """
    SELECT id, versions, author, reason, confirmed, waiting_for, due_at IS NULL AS done, created_at
    FROM purges
"""


async def order(acting: Acting, document: DocumentId, versions: list[VersionId], reason: str) -> Purge:
    await acting.tx.run(
        "INSERT INTO purges (id, versions, author, reason) VALUES (%(id)s, %(versions)s, %(by)s, %(reason)s)"
        " ON CONFLICT DO NOTHING",
        id=document,
        versions=versions,
        by=acting.principal.user,
        reason=reason,
    )
    await acting.audit("purge.ordered", document)
    return await get(acting.tx, document)


async def get(tx: Transaction, purge: UUID) -> Purge:
    if found := await tx.first(Purge, f"{_PURGES} WHERE id = %(id)s", id=purge):
        return found
    raise NotFound(f"There is no purge {purge}.")


async def listed(acting: Acting, window: Window) -> Page[Purge]:
    acting.authorize(Action.CONFIGURE)
    rows = await acting.tx.rows(
        Purge,
        f"{_PURGES} WHERE id > %(first)s ORDER BY id LIMIT %(limit)s",
        first=window.after_id or UUID(int=0),
        **window.params,
    )
    return window.page(rows, lambda purge: str(purge.id))


async def due(system: Transaction) -> list[Due]:
    return await system.rows(Due, "SELECT tenant_id, id FROM purges WHERE due_at <= now()")


async def confirm(tx: Transaction, purge: UUID, store: Store) -> None:
    if await tx.run(
        "UPDATE purges SET confirmed = confirmed || jsonb_build_object(%(store)s::text, now()),"
        " waiting_for = NULL, due_at = CASE WHEN NOT %(is_last)s THEN due_at END"
        " WHERE id = %(id)s AND NOT confirmed ? %(store)s",
        id=purge,
        store=store.value,
        is_last=store is list(Store)[-1],
    ):
        await record(tx, None, "purge.confirmed", purge, store=store)


async def put_off(tx: Transaction, purge: UUID, cause: str) -> None:
    """The longer it has waited, as under a hold, the less often it is looked at."""
    await tx.run(
        "UPDATE purges SET waiting_for = %(cause)s,"
        " due_at = now() + least((now() - created_at) / 10, interval '5 minutes')"
        " WHERE id = %(id)s AND due_at IS NOT NULL",
        id=purge,
        cause=cause,
    )

"""Orders to purge a document from everywhere, and each store's confirmation."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.pagination import Page, PageRequest
from jurat.security.acting import Acting
from jurat.security.audit import record
from jurat.security.authorization import Action

PURGE_JOB = "purge"


class Store(StrEnum):
    """The stores that a purge empties, in order."""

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


_PURGES = """
    SELECT id, versions, author, reason, confirmed, waiting_for, done, created_at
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
    jobs.enqueue(acting.tx, PURGE_JOB, document)
    await acting.audit("purge.ordered", document)
    return await get(acting.tx, document)


async def get(tx: Transaction, purge: UUID) -> Purge:
    if found := await tx.first(Purge, f"{_PURGES} WHERE id = %(id)s", id=purge):
        return found
    raise NotFound(f"There is no purge {purge}.")


async def listed(acting: Acting, window: PageRequest) -> Page[Purge]:
    acting.authorize(Action.CONFIGURE)
    rows = await acting.tx.rows(
        Purge,
        f"{_PURGES} WHERE id > %(first)s ORDER BY id LIMIT %(limit)s",
        first=window.after_id or UUID(int=0),
        **window.params,
    )
    return window.page(rows, lambda purge: str(purge.id))


async def confirm(tx: Transaction, purge: UUID, store: Store) -> None:
    if await tx.run(
        "UPDATE purges SET confirmed = confirmed || jsonb_build_object(%(store)s::text, now()),"
        " waiting_for = NULL, done = %(is_last)s"
        " WHERE id = %(id)s AND NOT confirmed ? %(store)s",
        id=purge,
        store=store.value,
        is_last=store is list(Store)[-1],
    ):
        await record(tx, None, "purge.confirmed", purge, store=store)


async def put_off(tx: Transaction, purge: UUID, cause: str) -> None:
    await tx.run(
        "UPDATE purges SET waiting_for = %(cause)s WHERE id = %(id)s AND NOT done", id=purge, cause=cause
    )

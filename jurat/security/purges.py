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
from jurat.security.audit import record
from jurat.security.authorization import Action
from jurat.security.transactions import AuthorizedTransaction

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


_PURGES = "SELECT id, versions, author, reason, confirmed, waiting_for, done, created_at FROM purges"


async def order(
    auth: AuthorizedTransaction, document: DocumentId, versions: list[VersionId], reason: str
) -> Purge:
    author = auth.principal.user
    await auth.tx.insert(
        "purges", on_conflict="DO NOTHING", id=document, versions=versions, author=author, reason=reason
    )
    jobs.enqueue(auth.tx, PURGE_JOB, document)
    await auth.audit("purge.ordered", document)
    return await get(auth.tx, document)


async def get(tx: Transaction, purge: UUID) -> Purge:
    if found := await tx.first(Purge, f"{_PURGES} WHERE id = %(id)s", id=purge):
        return found
    raise NotFound(f"There is no purge {purge}.")


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[Purge]:
    auth.authorize(Action.CONFIGURE)
    rows = await auth.tx.rows(
        Purge,
        f"{_PURGES} WHERE id > %(first)s ORDER BY id LIMIT %(limit)s",
        first=paging.after_id or UUID(int=0),
        **paging.params,
    )
    return paging.page(rows, lambda purge: str(purge.id))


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


async def postpone(tx: Transaction, purge: UUID, cause: str) -> None:
    await tx.run(
        "UPDATE purges SET waiting_for = %(cause)s WHERE id = %(id)s AND NOT done", id=purge, cause=cause
    )

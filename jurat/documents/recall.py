"""No-recall: a document that people can still open, and that no search, model or memory may use."""

from collections.abc import Collection as Many
from dataclasses import dataclass

from jurat.documents import catalogue
from jurat.documents.collections import Collection
from jurat.infra.database import Transaction
from jurat.infra.errors import Forbidden
from jurat.infra.ids import SpaceId, VersionId
from jurat.infra.names import check_reason
from jurat.security import AuthorizedTransaction, advance_epoch

WITHHELD = "withheld"
"""The classification of a version that is deleted or marked no-recall."""


@dataclass(frozen=True)
class _Recallable:
    id: VersionId
    space_id: SpaceId
    classification: str


async def mark(auth: AuthorizedTransaction, collection: Collection, name: str, reason: str | None) -> None:
    """Marks all versions of a document no-recall, future ones too. A `reason` of None lifts the mark."""
    if reason is not None:
        check_reason("Marking a document no-recall", reason)
    found = await catalogue.named(auth.tx, collection, name)
    await auth.tx.run(
        "UPDATE documents SET no_recall_reason = %(r)s WHERE id = %(id)s", r=reason, id=found.id
    )
    await advance_epoch(auth.tx)
    await auth.audit("document.recallable" if reason is None else "document.no_recall", found.id)


async def _found(tx: Transaction, versions: Many[VersionId]) -> list[_Recallable]:
    return await tx.rows(
        _Recallable,
        "SELECT v.id, c.space_id, c.classification FROM versions v JOIN documents d ON d.id = v.document_id"
        " JOIN collections c ON c.id = d.collection_id"
        " WHERE v.id = ANY(%(ids)s) AND d.deleted_at IS NULL AND d.no_recall_reason IS NULL",
        ids=list(versions),
    )


async def recallable(auth: AuthorizedTransaction, versions: Many[VersionId]) -> set[VersionId]:
    visible = auth.visible_spaces
    return {it.id for it in await _found(auth.tx, versions) if it.space_id in visible} if versions else set()


async def check(auth: AuthorizedTransaction, version: VersionId) -> None:
    if not await recallable(auth, [version]):
        raise Forbidden(f"Version {version} is deleted or marked no-recall, so no run may read it.")


async def classifications(tx: Transaction, versions: set[VersionId]) -> frozenset[str]:
    found = await _found(tx, versions) if versions else []
    classes = frozenset(it.classification for it in found)
    return classes | {WITHHELD} if len(found) < len(versions) else classes

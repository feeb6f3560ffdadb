"""Which of a collection's documents have changed since a reader last looked."""

from collections.abc import Mapping, Set
from dataclasses import dataclass

from jurat.documents.collections import Collection
from jurat.infra.database import Transaction
from jurat.infra.ids import DocumentId


@dataclass(frozen=True)
class DocumentChanges:
    changed: Mapping[DocumentId, str]
    """The names of the documents that are new or changed, or have become a deleted one's heir."""
    deleted: Set[DocumentId]


async def since(
    tx: Transaction, collection: Collection, revision: int, deletions: int
) -> DocumentChanges | None:
    """Returns the changes since the collection had this `revision` and this count of `deletions`.

    None means that all must be read again: the transaction is older than that, or a purge has left no trace.
    """
    if collection.revision < revision:
        return None
    heirs: dict[DocumentId, DocumentId] = {}
    if collection.deletions != deletions:
        heirs = await tx.mapping(
            "SELECT document_id, heir_id FROM former_versions"
            " WHERE collection_id = %(c)s AND deletion > %(seen)s AND deletion <= %(now)s",
            c=collection.id,
            seen=deletions,
            now=collection.deletions,
        )
    if len(heirs) != collection.deletions - deletions:
        return None
    changed = await tx.mapping(
        """
        SELECT id, name FROM (
            SELECT id, name, deleted_at FROM documents WHERE collection_id = %(c)s AND revision > %(revision)s
            UNION SELECT id, name, deleted_at FROM documents WHERE id = ANY(%(heirs)s::uuid[])
        ) found WHERE deleted_at IS NULL
        """,
        c=collection.id,
        revision=revision,
        heirs=list(heirs.values()),
    )
    return DocumentChanges(changed, heirs.keys())

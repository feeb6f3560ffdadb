"""Follows a file from a deleted document to its heir: the one in its collection that has the same bytes.

A rename is an upload and a deletion, in either order. What people decided of a document passes to its heir.
Only ids and hashes are kept, until a purge or the collection's deletion. Changes hold the collection's lock.
"""

from collections.abc import Collection as Many
from dataclasses import dataclass

from jurat.documents import links
from jurat.infra.database import Transaction
from jurat.infra.ids import CollectionId, DocumentId, VersionId

_HEIR_IS_LIVE = "EXISTS (SELECT FROM documents d WHERE d.id = f.heir_id AND d.deleted_at IS NULL)"


@dataclass(frozen=True)
class FormerVersion:
    version_id: VersionId
    document_id: DocumentId
    heir_id: DocumentId
    has_heir: bool
    """False while no document has taken the deleted one's place."""
    twin_id: VersionId | None
    """The heir's version with the same bytes, if it has one."""


_FORMER = f"""
    SELECT version_id, document_id, heir_id, {_HEIR_IS_LIVE} AS has_heir,
           (SELECT v.id FROM versions v WHERE (v.document_id, v.sha256) = (f.heir_id, f.sha256)
            ORDER BY v.number DESC LIMIT 1) AS twin_id
    FROM former_versions f
"""


async def of_versions(tx: Transaction, versions: Many[VersionId]) -> list[FormerVersion]:
    return await tx.rows(FormerVersion, f"{_FORMER} WHERE version_id = ANY(%(ids)s)", ids=list(versions))


async def former_selves(tx: Transaction, heirs: Many[DocumentId]) -> dict[DocumentId, DocumentId]:
    """Maps each deleted document whose heir is one of these to that heir."""
    sql = "SELECT DISTINCT document_id, heir_id FROM former_versions WHERE heir_id = ANY(%(ids)s)"
    return await tx.mapping(sql, ids=list(heirs))


async def originals(tx: Transaction, documents: Many[DocumentId]) -> dict[DocumentId, DocumentId]:
    """Maps each document to the first that its file was uploaded as, which may be itself."""
    return await tx.mapping(
        """
        SELECT DISTINCT ON (heir_id) heir_id, document_id FROM (
            SELECT heir_id, document_id, uploaded_at FROM former_versions WHERE heir_id = ANY(%(ids)s)
            UNION ALL
            SELECT document_id, document_id, created_at FROM versions WHERE document_id = ANY(%(ids)s)
        ) selves ORDER BY heir_id, uploaded_at NULLS FIRST, document_id
        """,
        ids=list(documents),
    )


async def note_deleted(
    tx: Transaction, collection: CollectionId, document: DocumentId, last: str | None
) -> None:
    """Remembers a deleted document. `last` is the hash that its heir will have, or None if it has none."""
    await tx.run(
        "INSERT INTO former_versions"
        " (version_id, document_id, collection_id, sha256, heir_id, uploaded_at, deletion)"
        " SELECT v.id, document_id, c.id, sha256, document_id, v.created_at, c.deletions"
        " FROM versions v, collections c WHERE document_id = %(id)s AND c.id = %(c)s",
        c=collection,
        id=document,
    )
    await tx.run(
        "UPDATE former_versions SET awaits = %(last)s WHERE heir_id = %(id)s", last=last, id=document
    )
    twin = last and await tx.value(
        "SELECT d.id FROM versions v JOIN documents d ON (d.id, d.version_id) = (v.document_id, v.id)"
        " WHERE v.sha256 = %(last)s AND d.collection_id = %(c)s ORDER BY d.unsearched, v.created_at LIMIT 1",
        last=last,
        c=collection,
    )
    if last and twin:
        await note_uploaded(tx, collection, twin, last)


async def note_uploaded(tx: Transaction, collection: CollectionId, document: DocumentId, sha256: str) -> None:
    """Makes a document the heir of the deleted ones that last had these bytes."""
    former = await tx.values(
        "UPDATE former_versions SET heir_id = %(id)s, awaits = NULL"
        " WHERE (collection_id, awaits) = (%(c)s, %(sha256)s) RETURNING document_id",
        id=document,
        c=collection,
        sha256=sha256,
    )
    if former:
        await links.pass_on(tx, former, document)


_WITHOUT_HEIR = (
    "heir_id IN (SELECT heir_id FROM former_versions WHERE version_id = ANY(%(ids)s))"
    f" AND NOT {_HEIR_IS_LIVE}"
)


async def disinherit(tx: Transaction, purged: Many[VersionId]) -> None:
    """Keeps any later upload from becoming the heir of the file that had these versions."""
    await tx.run(f"UPDATE former_versions f SET awaits = NULL WHERE {_WITHOUT_HEIR}", ids=list(purged))


async def forget(tx: Transaction, purged: Many[VersionId]) -> dict[VersionId, DocumentId]:
    """Forgets a purged file under each of its names, unless it has an heir. Returns what it had been."""
    return await _forget(tx, _WITHOUT_HEIR, list(purged))


async def forget_collection(tx: Transaction, collection: CollectionId) -> None:
    await _forget(tx, "collection_id = ANY(%(ids)s)", [collection])


async def _forget(tx: Transaction, condition: str, ids: object) -> dict[VersionId, DocumentId]:
    sql = f"DELETE FROM former_versions f WHERE {condition} RETURNING version_id, document_id"
    forgotten: dict[VersionId, DocumentId] = await tx.mapping(sql, ids=ids)
    await links.forget(tx, forgotten.values())
    return forgotten

"""Immutable versions: reading one by id, and the last step of a purge."""

from collections.abc import Collection as Many
from dataclasses import dataclass
from datetime import datetime

from jurat.documents import links
from jurat.documents.collections import CHANGED_JOB
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import CollectionId, DocumentId, SpaceId, TenantId, VersionId
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction, record

DELETION_JOB = "deletion"
"""The job that removes a tenant's deleted versions and retired segments."""

_VERSIONS = """
    SELECT v.id AS version_id, v.number AS version, d.name AS document, v.document_id, d.collection_id,
           c.name AS collection, c.space_id, v.sha256, v.size, v.created_at AS uploaded_at,
           d.version_id IS NOT DISTINCT FROM v.id AS current
    FROM versions v JOIN documents d ON d.id = v.document_id JOIN collections c ON c.id = d.collection_id
"""
PINNED = "EXISTS (SELECT FROM pins p WHERE p.version_id = v.id AND (p.until IS NULL OR p.until > now()))"


@dataclass(frozen=True)
class Version:
    version_id: VersionId
    version: int
    document: str
    document_id: DocumentId
    collection_id: CollectionId
    collection: str
    space_id: SpaceId
    sha256: str
    size: int
    uploaded_at: datetime
    current: bool


def versions_folder(tenant: TenantId) -> str:
    return f"{tenant}/versions"


def version_folder(tenant: TenantId, version: VersionId) -> str:
    """Returns the blob folder of a version's original and all derived files, which a purge empties."""
    return f"{versions_folder(tenant)}/{version}"


def original_key(tenant: TenantId, version: VersionId) -> str:
    return f"{version_folder(tenant, version)}/original"


async def open_version(
    auth: AuthorizedTransaction, version: VersionId, action: Action = Action.READ
) -> Version:
    """Returns a version after authorizing `action`. A deleted document's version opens only if pinned."""
    absent = f"There is no version {version}."
    found = await auth.tx.first(
        Version, _VERSIONS + f"WHERE v.id = %(id)s AND (d.deleted_at IS NULL OR {PINNED})", id=version
    )
    if found is None:
        raise NotFound(absent)
    auth.authorize(action, found.space_id, absent=absent)
    return found


async def history(tx: Transaction, document: DocumentId, paging: PageRequest) -> Page[Version]:
    rows = await tx.rows(
        Version,
        _VERSIONS + "WHERE d.id = %(id)s AND lpad(v.number::text, 10, '0') > %(after)s"
        " ORDER BY v.number LIMIT %(limit)s",
        id=document,
        **paging.params,
    )
    return paging.page(rows, lambda version: f"{version.version:010}")


async def searchable(tx: Transaction, versions: Many[VersionId]) -> dict[VersionId, Version]:
    """Returns those of `versions` whose document is not deleted, excluded or marked no-recall."""
    rows = await tx.rows(
        Version,
        _VERSIONS + "WHERE v.id = ANY(%(ids)s) AND d.deleted_at IS NULL AND NOT d.unsearched",
        ids=list(versions),
    )
    return {row.version_id: row for row in rows}


async def openable(tx: Transaction, versions: Many[VersionId]) -> dict[VersionId, Version]:
    """Returns those of `versions` that are pinned, or whose document is not deleted."""
    rows = await tx.rows(
        Version,
        _VERSIONS + f"WHERE v.id = ANY(%(ids)s) AND (d.deleted_at IS NULL OR {PINNED})",
        ids=list(versions),
    )
    return {row.version_id: row for row in rows}


async def current_of(tx: Transaction, document: DocumentId) -> Version:
    return await tx.one(Version, _VERSIONS + "WHERE d.id = %(id)s AND v.id = d.version_id", id=document)


async def of_document(tx: Transaction, document: DocumentId) -> list[VersionId]:
    return await tx.values("SELECT id FROM versions WHERE document_id = %(id)s ORDER BY number", id=document)


async def with_hash(tx: Transaction, document: DocumentId, sha256: str) -> list[VersionId]:
    return await tx.values(
        "SELECT id FROM versions WHERE document_id = %(id)s AND sha256 = %(sha256)s",
        id=document,
        sha256=sha256,
    )


async def pinned(tx: Transaction, versions: Many[VersionId]) -> list[VersionId]:
    return await tx.values(
        f"SELECT id FROM versions v WHERE id = ANY(%(ids)s) AND {PINNED}", ids=list(versions)
    )


async def existing(tx: Transaction, versions: Many[VersionId]) -> set[VersionId]:
    return set(await tx.values("SELECT id FROM versions WHERE id = ANY(%(ids)s)", ids=list(versions)))


async def next_release(tx: Transaction) -> datetime | None:
    """Returns when the first retention of a deleted version ends."""
    first: datetime | None = await tx.value(
        "SELECT min(p.until) FROM pins p JOIN versions v ON v.id = p.version_id"
        " JOIN documents d ON d.id = v.document_id WHERE d.deleted_at IS NOT NULL AND p.until > now()"
    )
    return first


async def purgeable(tx: Transaction, limit: int) -> list[Version]:
    """Lists the unpinned versions of deleted documents, oldest deletion first."""
    return await tx.rows(
        Version,
        _VERSIONS + f"WHERE d.deleted_at IS NOT NULL AND NOT {PINNED} ORDER BY d.deleted_at LIMIT %(limit)s",
        limit=limit,
    )


async def forget(tx: Transaction, purged: Many[Version]) -> None:
    """Deletes the versions' rows, once every other store has removed its data for them."""
    ids = [version.version_id for version in purged]
    await tx.run("DELETE FROM pins WHERE version_id = ANY(%(ids)s) AND until <= now()", ids=ids)
    for version in await tx.values("DELETE FROM versions WHERE id = ANY(%(ids)s) RETURNING id", ids=ids):
        await record(tx, None, "version.purged", version)
    await tx.run(
        "DELETE FROM documents d WHERE id = ANY(%(ids)s)"
        " AND NOT EXISTS (SELECT FROM versions v WHERE v.document_id = d.id)",
        ids=[each.document_id for each in purged],
    )
    await links.forget(tx, {each.document_id for each in purged})
    for collection in {each.collection_id for each in purged}:
        jobs.enqueue(tx, CHANGED_JOB, collection)


async def emptied_collections(tx: Transaction) -> list[CollectionId]:
    return await tx.values(
        "SELECT id FROM collections c WHERE deleted_at IS NOT NULL AND NOT EXISTS ("
        " SELECT FROM documents d WHERE d.collection_id = c.id AND d.deleted_at IS NOT NULL)"
    )


async def forget_collection(tx: Transaction, collection: CollectionId) -> None:
    await tx.run("DELETE FROM collections WHERE id = %(id)s", id=collection)

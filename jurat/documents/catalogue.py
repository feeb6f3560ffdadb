"""The documents of a collection: adding a version, describing, excluding and deleting.

Each change takes a collection from `collections.edit`, whose lock it relies on.
"""

from dataclasses import dataclass, field
from datetime import datetime
from uuid import UUID, uuid4

from psycopg.types.json import Jsonb

from jurat.documents import metadata, renames
from jurat.documents.collections import Collection
from jurat.documents.metadata import Metadata, MetadataChanges
from jurat.documents.names import stored_names
from jurat.documents.scope import Scope
from jurat.documents.versions import DELETION_JOB
from jurat.infra import jobs, outbox
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.names import check_path, check_reason, composed
from jurat.infra.pagination import Page, PageRequest
from jurat.security import AuthorizedTransaction, audit

CHANGED = "document.changed"
_UPLOADED = "document.uploaded"

_DOCUMENTS = """
    SELECT d.id, d.name AS document, d.version_id, v.number AS version, v.sha256, v.size,
           v.created_at AS uploaded_at, d.metadata, d.source, d.fingerprint, d.excluded_reason,
           d.no_recall_reason, d.is_note
    FROM documents d JOIN versions v ON v.id = d.version_id
"""


@dataclass(frozen=True)
class Document:
    id: DocumentId
    document: str
    version_id: VersionId
    version: int
    sha256: str
    size: int
    uploaded_at: datetime
    metadata: Metadata
    source: str | None
    """The folder or S3 prefix that it was ingested from."""
    fingerprint: str | None
    """How that source described the file, so that a sync can skip it without reading it."""
    excluded_reason: str | None
    no_recall_reason: str | None
    is_note: bool
    """Whether it was written as a note in Jurat. A review leaves notes out."""


@dataclass(frozen=True)
class Upload:
    name: str
    version_id: VersionId
    """The id under which the bytes are already stored, unless they are the current ones."""
    sha256: str
    size: int
    metadata: MetadataChanges = field(default_factory=dict)
    sealed_password: str | None = None
    source: str | None = None
    fingerprint: str | None = None
    unsent_reason: str | None = None
    """Why the version is empty: the client has a file of this name, but could not send it."""
    is_note: bool = False
    """Whether it is saved as a note. Editing an uploaded file that way does not make it one."""


async def find(tx: Transaction, collection: Collection, name: str) -> Document | None:
    return await tx.first(
        Document,
        _DOCUMENTS + "WHERE d.collection_id = %(collection)s AND d.name = %(name)s AND d.deleted_at IS NULL",
        collection=collection.id,
        name=(await stored_names(tx, collection, [name]))[name],
    )


async def named(tx: Transaction, collection: Collection, name: str) -> Document:
    if found := await find(tx, collection, name):
        return found
    raise NotFound(f"The collection {collection.name!r} has no document named {name!r}.")


async def listed(
    tx: Transaction, collection: Collection, scope: Scope, paging: PageRequest
) -> Page[Document]:
    condition, params = await scope.condition(tx, collection)
    rows = await tx.rows(
        Document,
        _DOCUMENTS + f"WHERE {condition} AND d.name > %(after)s ORDER BY d.name LIMIT %(limit)s",
        **params,
        **paging.params,
    )
    return paging.page(rows, lambda document: document.document)


async def members_of(tx: Transaction, collection: Collection, archive: str) -> list[str]:
    """Names the documents that were unpacked from a zip archive, which are named `archive/member`."""
    if not is_archive_name(archive):
        return []
    return await tx.values(
        "SELECT name FROM documents WHERE collection_id = %(collection)s AND deleted_at IS NULL"
        " AND starts_with(composed_name, %(folder)s)",
        collection=collection.id,
        folder=f"{composed(check_path(archive))}/",
    )


def is_archive_name(name: str) -> bool:
    return name.lower().endswith(".zip")


async def add(
    auth: AuthorizedTransaction, collection: Collection, upload: Upload
) -> tuple[DocumentId, VersionId]:
    """Makes the upload the document's current version. Unchanged bytes make no new version."""
    tx = auth.tx
    current = await find(tx, collection, upload.name)
    document = current.id if current else DocumentId(uuid4())
    unchanged = current is not None and current.sha256 == upload.sha256
    values = await metadata.merged(
        tx, collection, document, current.metadata if current else None, upload.metadata
    )
    params = {
        "document": document,
        "collection": collection.id,
        "name": upload.name,
        "version": current.version_id if current and unchanged else upload.version_id,
        "metadata": Jsonb(values),
        "password": upload.sealed_password,
        "source": upload.source,
        "fingerprint": upload.fingerprint,
        "unsent": upload.unsent_reason,
        "is_note": upload.is_note,
        "unchanged": unchanged,
    }
    version = await tx.value(
        """
        INSERT INTO documents AS d
               (id, collection_id, name, version_id, metadata, sealed_password, source, fingerprint,
                unsent_reason, is_note)
        VALUES (%(document)s, %(collection)s, %(name)s, %(version)s, %(metadata)s, %(password)s,
                %(source)s, %(fingerprint)s, %(unsent)s, %(is_note)s)
        ON CONFLICT (tenant_id, id) DO UPDATE SET
            version_id = excluded.version_id,
            metadata = excluded.metadata,
            sealed_password = coalesce(excluded.sealed_password, d.sealed_password),
            source = coalesce(excluded.source, CASE WHEN %(unchanged)s THEN d.source END),
            fingerprint = excluded.fingerprint,
            unsent_reason = excluded.unsent_reason,
            is_note = d.is_note AND excluded.is_note,
            excluded_reason = CASE WHEN %(unchanged)s THEN d.excluded_reason END
        RETURNING version_id
        """,
        **params,
    )
    if not unchanged:
        await tx.run(
            "INSERT INTO versions (id, document_id, number, sha256, size)"
            " VALUES (%(version)s, %(document)s, %(number)s, %(sha256)s, %(size)s)",
            number=current.version + 1 if current else 1,
            sha256=upload.sha256,
            size=upload.size,
            **params,
        )
        await renames.note_uploaded(tx, collection.id, document, upload.sha256)
    if not unchanged or upload.sealed_password:
        await announce(tx, document)
    await auth.audit(_UPLOADED, document, version=version)
    return document, version


async def announce(tx: Transaction, document: DocumentId) -> None:
    await outbox.publish(tx, CHANGED, [document])


async def describe(
    auth: AuthorizedTransaction, collection: Collection, name: str, changes: MetadataChanges
) -> Document:
    found = await named(auth.tx, collection, name)
    values = await metadata.merged(auth.tx, collection, found.id, found.metadata, changes)
    await auth.tx.run("UPDATE documents SET metadata = %(m)s WHERE id = %(id)s", m=Jsonb(values), id=found.id)
    await auth.audit("document.described", found.id)
    return await named(auth.tx, collection, name)


async def exclude(auth: AuthorizedTransaction, collection: Collection, name: str, reason: str | None) -> None:
    """Excludes the current version from search and readiness. None, or a new version, includes it again."""
    if reason is not None:
        check_reason("Excluding a document", reason)
    found = await named(auth.tx, collection, name)
    await auth.tx.run("UPDATE documents SET excluded_reason = %(r)s WHERE id = %(id)s", r=reason, id=found.id)
    await auth.audit("document.included" if reason is None else "document.excluded", found.id)


async def delete(
    auth: AuthorizedTransaction, collection: Collection, name: str, *, is_purged: bool = False
) -> None:
    found = await named(auth.tx, collection, name)
    await _hide(auth.tx, "id", found.id)
    # All empty files have the same bytes, and are not the same file.
    last = found.sha256 if found.size and not is_purged else None
    await auth.tx.run("UPDATE collections SET deletions = deletions + 1 WHERE id = %(id)s", id=collection.id)
    await renames.note_deleted(auth.tx, collection.id, found.id, last)
    await metadata.forget_unused(auth.tx, collection, list(found.metadata))
    await auth.audit("document.deleted", found.id)


async def deleted_with(tx: Transaction, version: VersionId) -> tuple[DocumentId, list[VersionId]]:
    """Returns the deleted document that had this version, and all its versions, from the audit log."""
    documents = await audit.subjects(tx, _UPLOADED, "version", str(version))
    if not documents:
        raise NotFound(f"There has been no version {version}.")
    if await tx.run("SELECT FROM documents WHERE id = %(id)s AND deleted_at IS NULL", id=documents[0]):
        raise Conflict("Its document is not deleted. Give `collection` and `document` instead.")
    uploaded = await audit.details(tx, _UPLOADED, documents[0], "version")
    return DocumentId(documents[0]), [VersionId(UUID(it)) for it in uploaded]


async def delete_collection(auth: AuthorizedTransaction, collection: Collection) -> None:
    await _hide(auth.tx, "collection_id", collection.id)
    await renames.forget_collection(auth.tx, collection.id)
    await auth.tx.run("UPDATE collections SET deleted_at = now() WHERE id = %(id)s", id=collection.id)
    await auth.audit("collection.deleted", collection.id)


async def _hide(tx: Transaction, column: str, value: object) -> None:
    hidden = await tx.values(
        f"UPDATE documents SET deleted_at = now(), version_id = NULL"
        f" WHERE {column} = %(value)s AND deleted_at IS NULL RETURNING id",
        value=value,
    )
    await outbox.publish(tx, CHANGED, hidden)
    jobs.enqueue(tx, DELETION_JOB)

"""Uploading, changing, deleting and purging documents."""

import asyncio
import hashlib
import io
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import IO, BinaryIO, cast
from uuid import uuid4

from jurat.application.documents import zip_members
from jurat.documents import Document, Upload, catalogue, collections, recall, renames, versions
from jurat.documents.metadata import MetadataChanges
from jurat.infra import disk
from jurat.infra.backlogs import BacklogLimit
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Conflict, InvalidInput, TooLarge
from jurat.infra.ids import DocumentId, TenantId, VersionId
from jurat.infra.keyring import Keyring
from jurat.infra.names import check_path, check_reason, check_text
from jurat.infra.settings import MEGABYTE, Settings
from jurat.infra.signals import Signals
from jurat.knowledge import texts
from jurat.knowledge.extraction import Unreadable
from jurat.knowledge.integrity import inventory, losses
from jurat.knowledge.integrity.inventory import Kind, StoredFile
from jurat.knowledge.lifecycle import preparations
from jurat.knowledge.lifecycle.builder import WORK_TOPIC
from jurat.knowledge.parsing.kinds import HEAD_BYTES, kind_of
from jurat.security import Action, Principal, purges
from jurat.security.purges import Purge
from jurat.tenancy import AccessControl

_IN_MEMORY_BYTES = MEGABYTE


@dataclass(frozen=True)
class IncomingFile:
    collection: str
    name: str
    body: AsyncIterator[bytes]
    declared_size: int | None = None
    metadata: MetadataChanges = field(default_factory=dict)
    password: str | None = None
    source: str | None = None
    fingerprint: str | None = None
    keep_unreadable: bool = False
    """Stores an empty or unsupported file too, so that readiness lists it as not read."""
    unsent_reason: str | None = None
    """Why the file could not be sent, with an empty body. Readiness lists the file as not read."""
    is_note: bool = False
    unpack: bool = False
    """Makes a document of each file in a zip archive. A client that gives a `source` does that itself."""


@dataclass(frozen=True)
class UploadedDocument:
    document: str
    version_id: VersionId
    changed: bool


@dataclass(frozen=True)
class UploadResult(UploadedDocument):
    members: Sequence[UploadedDocument] = ()
    """The documents of an archive that was unpacked. The other fields then describe the first."""


class UploadService:
    def __init__(
        self, database: Database, blobs: Blobs, signals: Signals, keyring: Keyring, settings: Settings
    ) -> None:
        self._database = database
        self._access = AccessControl(database)
        most = settings.max_queued_documents
        self._backlog = BacklogLimit(database, "backlog", most, "documents waiting to be read")
        self._blobs = blobs
        self._signals = signals
        self._keyring = keyring
        self._limit_mb = settings.max_upload_mb
        self._expanded_bytes = settings.max_expanded_mb * MEGABYTE
        self._scratch = settings.scratch
        self._scratch.mkdir(parents=True, exist_ok=True)

    async def upload(self, principal: Principal, incoming: IncomingFile) -> UploadResult:
        check_path(incoming.name)
        self._check_size(incoming.declared_size or 0)
        # The file takes room twice: in the spool, and in the blob store.
        disk.check_room(self._scratch, (incoming.declared_size or 0) * 2)
        await self._backlog.admit(principal.tenant_id)
        return await self._upload(principal, incoming)

    async def _upload(self, principal: Principal, incoming: IncomingFile) -> UploadResult:
        name, tenant = incoming.name, principal.tenant_id
        async with self._access.reading(principal) as auth:
            existing = await collections.check_upload(auth, incoming.collection)
            current = existing and await catalogue.find(auth.tx, existing, name)
            name = current.document if current else name
            was_opened = incoming.password and current and await texts.is_read(auth.tx, current.version_id)

        new_version = VersionId(uuid4())
        with (
            disk.writing_in(self._scratch),
            tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(self._scratch)) as file,
        ):
            spool = cast(BinaryIO, file)
            sha256, size = await self._receive(incoming.body, spool)
            if incoming.unsent_reason and size:
                raise InvalidInput("Jurat-Not-Sent stands for a file, so the body must be empty.")
            if not (incoming.keep_unreadable or incoming.unsent_reason):
                kind_of(name, spool.read(HEAD_BYTES))
                spool.seek(0)
            is_archive = incoming.unpack and catalogue.is_archive_name(name) and not incoming.source
            if is_archive and (unpacked := await self._unpack(principal, incoming, spool)):
                return unpacked
            is_new = not current or current.sha256 != sha256
            await self._restore(tenant, current.id if current else None, sha256, spool, size)
            if is_new:
                await self._store(versions.original_key(tenant, new_version), spool, size)

        # Keep a password that has opened these bytes: the new one may be meant for another file.
        password = None if was_opened and not is_new else incoming.password
        upload = Upload(
            name,
            new_version,
            sha256,
            size,
            incoming.metadata,
            password and self._keyring.seal(password, context=str(tenant)),
            incoming.source and check_text("The source", incoming.source),
            incoming.fingerprint and check_text("The fingerprint", incoming.fingerprint),
            incoming.unsent_reason and check_text("The reason", incoming.unsent_reason),
            incoming.is_note,
        )
        # If this does not commit, the blob is an orphan, and is collected as one.
        async with self._access.writing(principal) as auth:
            collection = await collections.edit(auth, incoming.collection, create=True)
            document, version = await catalogue.add(auth, collection, upload)
            if version == new_version and not is_new:
                raise Conflict(f"{name!r} was changed by someone else during this upload. Send it again.")
            if version != new_version and await preparations.has_failed(auth.tx, version):
                await catalogue.announce(auth.tx, document)
        await self._signals.publish(WORK_TOPIC)
        return UploadResult(name, version, changed=version == new_version)

    async def _unpack(
        self, principal: Principal, archive: IncomingFile, spool: BinaryIO
    ) -> UploadResult | None:
        with ExitStack() as stack:

            def scratch() -> IO[bytes]:
                return stack.enter_context(tempfile.TemporaryFile(dir=self._scratch))

            files = await asyncio.to_thread(
                zip_members.list_files, spool, archive.password, self._expanded_bytes, scratch
            )
            return await self._upload_members(principal, archive, files) if files else None

    async def _upload_members(
        self, principal: Principal, archive: IncomingFile, files: Sequence[zip_members.Member]
    ) -> UploadResult:
        """Uploads an archive's files, and then deletes what an earlier archive of this name had besides."""
        names = [check_path(f"{archive.name}/{name}") for name, _ in files]
        members = []
        for name, (_, opener) in zip(names, files, strict=True):
            member = replace(
                archive, name=name, body=zip_members.pieces(opener), keep_unreadable=True, unpack=False
            )
            try:
                stored = await self._upload(principal, member)
            except (Unreadable, TooLarge) as error:
                unsent = replace(member, body=zip_members.pieces(io.BytesIO), unsent_reason=str(error))
                stored = await self._upload(principal, unsent)
            members.append(UploadedDocument(stored.document, stored.version_id, stored.changed))
        async with self._access.writing(principal) as auth:
            collection = await collections.edit(auth, archive.collection)
            gone = set(await catalogue.members_of(auth.tx, collection, archive.name))
            gone -= {it.document for it in members}
            if await catalogue.find(auth.tx, collection, archive.name):
                gone.add(archive.name)
            for name in gone:
                await catalogue.delete(auth, collection, name)
        await self._signals.publish(WORK_TOPIC)
        changed = bool(gone) or any(it.changed for it in members)
        return UploadResult(members[0].document, members[0].version_id, changed, members)

    async def _store(self, key: str, spool: BinaryIO, size: int) -> None:
        spool.seek(0)
        await asyncio.to_thread(self._blobs.put, key, spool, size)

    async def _restore(
        self, tenant: TenantId, document: DocumentId | None, sha256: str, spool: BinaryIO, size: int
    ) -> None:
        """Restores lost originals that had these bytes: this document's, and any recorded as lost."""
        async with self._database.tenant(tenant, snapshot=True) as tx:
            awaiting = await losses.originals_awaiting(tx, sha256)
            own = await versions.with_hash(tx, document, sha256) if document else []
        files = [StoredFile(tenant, version, Kind.ORIGINAL, sha256) for version in {*awaiting, *own}]
        lost = await asyncio.to_thread(inventory.lost_among, self._blobs, files) if files else []
        for file in lost:
            await self._store(file.key, spool, size)
        for version in {*awaiting, *(file.owner for file in lost)}:
            async with self._database.tenant(tenant) as tx:
                await losses.note_restored(tx, StoredFile(tenant, version, Kind.ORIGINAL, sha256))

    def _check_size(self, size: int) -> None:
        if size > self._limit_mb * MEGABYTE:
            raise TooLarge(
                f"A file may have at most {self._limit_mb} MB. JURAT_MAX_UPLOAD_MB sets that limit."
            )

    async def _receive(self, body: AsyncIterator[bytes], spool: BinaryIO) -> tuple[str, int]:
        digest, size = hashlib.sha256(), 0
        async for piece in body:
            size += len(piece)
            self._check_size(size)
            digest.update(piece)
            # This writes to the page cache, which costs the event loop less than a hop to a thread would.
            spool.write(piece)
        spool.seek(0)
        disk.check_room(self._scratch, size)
        return digest.hexdigest(), size

    async def describe(
        self, principal: Principal, collection: str, name: str, changes: MetadataChanges
    ) -> Document:
        async with self._access.writing(principal) as auth:
            return await catalogue.describe(auth, await collections.edit(auth, collection), name, changes)

    async def exclude(self, principal: Principal, collection: str, name: str, reason: str | None) -> None:
        async with self._access.writing(principal) as auth:
            await catalogue.exclude(auth, await collections.edit(auth, collection), name, reason)

    async def delete(self, principal: Principal, collection: str, name: str) -> None:
        """Deletes a document, or the documents that were unpacked from an archive of this name."""
        async with self._access.writing(principal) as auth:
            edited = await collections.edit(auth, collection)
            is_whole = await catalogue.find(auth.tx, edited, name)
            members = [] if is_whole else await catalogue.members_of(auth.tx, edited, name)
            for each in members or [name]:
                await catalogue.delete(auth, edited, each)
        await self._signals.publish(WORK_TOPIC)

    async def purge(self, principal: Principal, collection: str, name: str, reason: str) -> Purge:
        """Deletes the document, and also whatever runs and sessions have kept of it."""
        async with self._access.writing(principal) as auth:
            edited = await collections.edit(auth, collection, Action.CONFIGURE)
            document = (await catalogue.named(auth.tx, edited, name)).id
            await catalogue.delete(auth, edited, name, is_purged=True)
            held = await versions.of_document(auth.tx, document)
            ordered = await purges.order(auth, document, held, check_reason("A purge", reason))
        await self._signals.publish(WORK_TOPIC)
        return ordered

    async def purge_deleted(self, principal: Principal, version: VersionId, reason: str) -> Purge:
        """Purges a document that is already deleted. Only the audit log still lists its versions."""
        async with self._access.writing(principal) as auth:
            auth.authorize(Action.CONFIGURE)
            document, had = await catalogue.deleted_with(auth.tx, version)
            await renames.disinherit(auth.tx, had)
            return await purges.order(auth, document, had, check_reason("A purge", reason))

    async def mark_no_recall(
        self, principal: Principal, collection: str, name: str, reason: str | None
    ) -> None:
        async with self._access.administering(principal) as auth:
            await recall.mark(auth, await collections.edit(auth, collection, Action.CONFIGURE), name, reason)

    async def delete_collection(self, principal: Principal, collection: str) -> None:
        async with self._access.writing(principal) as auth:
            edited = await collections.edit(auth, collection, Action.CONFIGURE)
            await catalogue.delete_collection(auth, edited)
        await self._signals.publish(WORK_TOPIC)

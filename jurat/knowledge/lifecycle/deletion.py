"""Removes what nothing refers to: retired segments, deleted versions, and blobs that a crash left behind.

Each step can be repeated, and a row goes last, since it is what makes the next attempt try again.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Protocol
from uuid import UUID

from jurat.documents import versions
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.infra.jobs import Job, When
from jurat.knowledge.lifecycle import generations, manifests, preparations
from jurat.knowledge.lifecycle.segment_files import segment_key, segments_folder

# A blob is stored before its row commits, so a young one may be about to be claimed.
ORPHAN_AGE = timedelta(hours=1)
_VERSIONS_AT_ONCE = 2000
_SOON = timedelta(seconds=2)


class OpenIndexes(Protocol):
    async def evict(self, segments: Sequence[SegmentId]) -> None:
        """Returns once no index process has a copy of these."""


@dataclass(frozen=True)
class Deleter:
    database: Database
    blobs: Blobs
    indexes: OpenIndexes

    async def remove_deleted(self, job: Job) -> When | None:
        """Removes the tenant's retired segments, and then the deleted versions that nothing holds."""
        tenant = job.tenant_id
        async with self.database.tenant(tenant, snapshot=True) as tx:
            retired = await manifests.retired(tx)
        if retired:
            if await self.database.is_being_backed_up():
                return _SOON
            await self._remove_segments(tenant, retired)
        async with self.database.tenant(tenant, snapshot=True) as tx:
            deleted = await versions.purgeable(tx, _VERSIONS_AT_ONCE)
            indexed = await manifests.still_indexed(tx, [version.version_id for version in deleted])
        if await self.database.is_being_backed_up():
            return _SOON
        free = [version for version in deleted if version.version_id not in indexed]
        removed, errors = [], []
        for version in free:
            folder = versions.version_folder(tenant, version.version_id)
            try:
                await asyncio.to_thread(self.blobs.delete_under, folder)
            except (OSError, Unavailable) as error:
                errors.append(error)
            else:
                removed.append(version)
        async with self.database.tenant(tenant) as tx:
            await preparations.forget(tx, [version.version_id for version in removed])
            await versions.forget(tx, removed)
            for collection in await versions.emptied_collections(tx):
                if await generations.forget(tx, collection):
                    await versions.forget_collection(tx, collection)
            is_unfinished = await versions.purgeable(tx, 1) or await versions.emptied_collections(tx)
            again = _SOON if is_unfinished else await versions.next_release(tx)
        if errors:
            raise errors[0]
        return again

    async def _remove_segments(self, tenant: TenantId, retired: list[SegmentId]) -> None:
        # The blob goes first, so that a search with an old manifest cannot fetch it again after the eviction.
        for segment in retired:
            await asyncio.to_thread(self.blobs.delete, segment_key(tenant, segment))
        await self.indexes.evict(retired)
        async with self.database.tenant(tenant) as tx:
            await manifests.forget(tx, retired)

    async def collect_orphans(self, job: Job) -> When | None:
        """Removes the tenant's old blobs that no row refers to."""
        tenant = job.tenant_id
        old_versions = await asyncio.to_thread(self._old, versions.versions_folder(tenant))
        old_segments = await asyncio.to_thread(self._old, segments_folder(tenant))
        async with self.database.tenant(tenant, snapshot=True) as tx:
            known: set[UUID] = {*await versions.existing(tx, [VersionId(it) for it in old_versions])}
            known |= await manifests.known(tx)
        if await self.database.is_being_backed_up():
            return ORPHAN_AGE
        for owner, keys in (old_versions | old_segments).items():
            for key in keys if owner not in known else ():
                await asyncio.to_thread(self.blobs.delete, key)
        return None

    def _old(self, folder: str) -> dict[UUID, list[str]]:
        """Groups old blobs by the id that their key starts with, ignoring files that Jurat did not name."""
        found: dict[UUID, list[str]] = {}
        before = datetime.now(UTC) - ORPHAN_AGE
        for blob in self.blobs.under(folder):
            try:
                owner = UUID(blob.key.removeprefix(f"{folder}/")[:36])
            except ValueError:
                continue
            if blob.modified < before:
                found.setdefault(owner, []).append(blob.key)
        return found

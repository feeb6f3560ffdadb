"""Removes what nothing refers to: retired segments, deleted versions, and blobs that a crash left behind.

Each step can be repeated, and a row goes last, since it is what makes the next sweep try again.
"""

import asyncio
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Protocol
from uuid import UUID

from jurat.documents import versions
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.knowledge.lifecycle import generations, manifests, preparations
from jurat.knowledge.lifecycle.sealing import segment_key, segments_folder
from jurat.tenancy import all_tenants

# A blob is stored before its row commits, so a young one may be about to be claimed.
ORPHAN_AGE = timedelta(hours=1)
_VERSIONS_AT_ONCE = 2000


class OpenIndexes(Protocol):
    async def evict(self, segments: Sequence[SegmentId]) -> None:
        """Returns once no index process has a copy of these."""


class Purger:
    def __init__(self, database: Database, blobs: Blobs, indexes: OpenIndexes) -> None:
        self._database = database
        self._blobs = blobs
        self._indexes = indexes

    async def collect_segments(self) -> None:
        async with self._database.system() as system:
            retired = await manifests.retired(system)
        if not retired or await self._database.is_being_backed_up():
            return
        # The blob goes first, so that a search with an old manifest cannot fetch it again after the eviction.
        for segment in retired:
            await asyncio.to_thread(self._blobs.delete, segment_key(segment.tenant_id, segment.id))
        await self._indexes.evict([segment.id for segment in retired])
        for segment in retired:
            async with self._database.tenant(segment.tenant_id) as tx:
                await manifests.forget(tx, segment.id)

    async def purge_deleted(self) -> None:
        async with self._database.system() as system:
            tenants = await versions.tenants_with_deletions(system)
        for tenant in tenants:
            await self._purge(tenant)

    async def _purge(self, tenant: TenantId) -> None:
        async with self._database.tenant(tenant, snapshot=True) as tx:
            deleted = await versions.purgeable(tx, _VERSIONS_AT_ONCE)
            indexed = await manifests.still_indexed(tx, [version.version_id for version in deleted])
        free = [version for version in deleted if version.version_id not in indexed]
        if await self._database.is_being_backed_up():
            return
        for version in free:
            await asyncio.to_thread(
                self._blobs.delete_under, versions.version_folder(tenant, version.version_id)
            )
        async with self._database.tenant(tenant) as tx:
            await preparations.forget(tx, [version.version_id for version in free])
            await versions.forget(tx, free)
            for collection in await versions.emptied_collections(tx):
                if await generations.forget(tx, collection):
                    await versions.forget_collection(tx, collection)

    async def collect_orphans(self) -> None:
        async with self._database.system() as system:
            tenants = await all_tenants(system)
        for tenant in tenants:
            old_versions = await asyncio.to_thread(self._old, versions.versions_folder(tenant))
            old_segments = await asyncio.to_thread(self._old, segments_folder(tenant))
            async with self._database.tenant(tenant, snapshot=True) as tx:
                known: set[UUID] = {*await versions.existing(tx, [VersionId(it) for it in old_versions])}
                known |= await manifests.known(tx)
            if await self._database.is_being_backed_up():
                return
            for owner, keys in (old_versions | old_segments).items():
                for key in keys if owner not in known else ():
                    await asyncio.to_thread(self._blobs.delete, key)

    def _old(self, folder: str) -> dict[UUID, list[str]]:
        """Old blobs by the id that their key starts with. A file that Jurat did not name is left alone."""
        found: dict[UUID, list[str]] = {}
        before = datetime.now(UTC) - ORPHAN_AGE
        for blob in self._blobs.under(folder):
            try:
                owner = UUID(blob.key.removeprefix(f"{folder}/")[:36])
            except ValueError:
                continue
            if blob.modified < before:
                found.setdefault(owner, []).append(blob.key)
        return found

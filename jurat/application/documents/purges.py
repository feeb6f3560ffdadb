"""Carries a purge through each store. A store is confirmed only when a check finds nothing left."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta

from jurat.capabilities.playbooks import learned_models
from jurat.documents import pins, renames, versions
from jurat.effects import actions, attempts
from jurat.infra.blobs import Blobs
from jurat.infra.cache import Cache
from jurat.infra.database import Database
from jurat.infra.ids import TenantId, VersionId
from jurat.infra.jobs import Job
from jurat.knowledge.lifecycle import manifests
from jurat.matters import comments, findings, products
from jurat.memory import facts, sessions
from jurat.register import corrections, entries
from jurat.runtime import runs
from jurat.runtime.states import ENDED
from jurat.runtime.values import run_folder
from jurat.security import purges
from jurat.security.purges import Store

_DELETING = "the deletion to get this far"


class PurgeService:
    """Runs the steps of a purge. Each step returns what it is waiting for, if anything.

    The index, the blobs and the catalogue are emptied by the ordinary deletion.
    """

    def __init__(self, database: Database, blobs: Blobs, cache: Cache) -> None:
        self._database = database
        self._blobs = blobs
        self._cache = cache
        self._steps: dict[Store, Callable[[TenantId, list[VersionId]], Awaitable[str | None]]] = {
            Store.INDEX: self._index,
            Store.MATTERS: self._matters,
            Store.BLOBS: self._stored_files,
            Store.CATALOGUE: self._catalogue,
            Store.EFFECTS: self._effects,
            Store.RUNS: self._runs,
            Store.SESSIONS: self._sessions,
            Store.CACHE: self._cached,
        }

    async def advance(self, job: Job) -> timedelta | None:
        """Advances a purge as far as it can. The longer it waits, as under a hold, the rarer the retry."""
        async with self._database.tenant(job.tenant_id) as tx:
            purge = await purges.get(tx, job.subject)
        for store in (it for it in Store if it not in purge.confirmed):
            cause = await self._step(store, job.tenant_id, purge.versions)
            async with self._database.tenant(job.tenant_id) as tx:
                if cause:
                    await purges.postpone(tx, purge.id, cause)
                    return min(max(job.age / 10, timedelta(seconds=0.5)), timedelta(minutes=5))
                await purges.confirm(tx, purge.id, store)
        return None

    async def _step(self, store: Store, tenant: TenantId, purged: list[VersionId]) -> str | None:
        """Runs one store's step. It does not count if a backup began, which may have blocked deletes."""
        if not await self._database.is_being_backed_up():
            cause = await self._steps[store](tenant, purged)
            if not await self._database.is_being_backed_up():
                return cause
        return "a backup to end"

    async def _index(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            return _DELETING if await manifests.still_indexed(tx, purged) else None

    async def _matters(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            if held := await pins.held(tx, purged):
                return f"the holds or retention that pin version {held[0]}"
            await products.purge(tx, purged)
            # What people decided of the file under its earlier names was kept for an heir.
            former = await renames.forget(tx, purged)
            await findings.erase(tx, former.keys() - await versions.openable(tx, former))
            await comments.erase(tx, {*purged, *former})
            await corrections.erase(tx, former.values())
            await entries.erase(tx, purged)
            await learned_models.retire_taught_by(tx, purged)
        await learned_models.remove_retired(self._database, self._blobs, tenant)
        return None

    async def _stored_files(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            if pinned := await versions.pinned(tx, purged):
                return f"the holds or retention that pin version {pinned[0]}"
            remaining = await versions.existing(tx, purged)
        folders = [versions.version_folder(tenant, version) for version in purged]
        # A worker that had lost its lease can write after the deletion, which does not come back for it.
        for version in set(purged) - remaining:
            await asyncio.to_thread(self._blobs.delete_under, versions.version_folder(tenant, version))
        has_files = await asyncio.to_thread(lambda: any(any(self._blobs.under(it)) for it in folders))
        return _DELETING if has_files else None

    async def _catalogue(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            return _DELETING if await versions.existing(tx, purged) else None

    async def _effects(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            readers = await runs.readers_of(tx, purged)
            if unfinished := [run.id for run in readers if run.status not in ENDED]:
                return f"run {unfinished[0]}, which has read it, to end or be cancelled"
            if not await actions.are_confirmed(tx, purged):
                return "a write in doubt, of a run that has read it, to be settled"
            blanked = await actions.blank(tx, purged)
        for action in blanked:
            await asyncio.to_thread(self._blobs.delete_under, attempts.receipts_folder(tenant, action))
        return None

    async def _runs(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            readers = await runs.readers_of(tx, purged)
        for run in readers:
            await asyncio.to_thread(self._blobs.delete_under, run_folder(tenant, run.id))
            async with self._database.tenant(tenant) as tx:
                await runs.purge(tx, run.id)
        return None

    async def _sessions(self, tenant: TenantId, purged: list[VersionId]) -> str | None:
        async with self._database.tenant(tenant) as tx:
            await sessions.purge(tx, purged)
            await facts.purge(tx, purged)
        return None

    async def _cached(self, tenant: TenantId, _: list[VersionId]) -> str | None:
        return None if await self._cache.clear(tenant) else "Redis to answer"

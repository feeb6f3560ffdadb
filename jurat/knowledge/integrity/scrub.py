"""Checks the stored files a few at a time, in an endless round, to find losses that no request has met."""

import asyncio
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from jurat.infra import jobs
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.jobs import Job
from jurat.knowledge.integrity import inventory, losses
from jurat.knowledge.integrity.inventory import Kind

SCRUB_JOB = "scrub"

_OWNERS_AT_ONCE = 64
_LEAST_PAUSE = timedelta(seconds=10)
_LONGEST_PAUSE = timedelta(hours=1)
# It rests this many times as long as it read, whatever the files' sizes and the store's speed.
_REST = 50


@dataclass(frozen=True)
class _Owner:
    tenant_id: TenantId
    id: UUID


@dataclass(frozen=True)
class Scrubber:
    database: Database
    blobs: Blobs

    async def scrub(self, job: Job) -> timedelta:
        """Checks the files of the next versions and segments. The job's payload is where it has got to."""
        tenant, after = job.payload or [UUID(int=0)] * 2
        async with self.database.statement() as system:
            owners = await system.rows(
                _Owner,
                "SELECT * FROM (SELECT tenant_id, id FROM versions"
                " UNION ALL SELECT tenant_id, id FROM segments) o"
                " WHERE (tenant_id, id) > (%(tenant)s::uuid, %(after)s::uuid) ORDER BY 1, 2 LIMIT %(limit)s",
                tenant=tenant,
                after=after,
                limit=_OWNERS_AT_ONCE,
            )
        # Saved first, so that a file that cannot be opened does not end the round.
        place = [owners[-1].tenant_id, owners[-1].id] if len(owners) == _OWNERS_AT_ONCE else None
        async with self.database.tenant(job.tenant_id) as tx:
            jobs.enqueue(tx, SCRUB_JOB, job.key, when=_LONGEST_PAUSE, payload=place)
        by_tenant = defaultdict(list)
        for owner in owners:
            by_tenant[owner.tenant_id].append(owner.id)
        seconds, errors = 0.0, []
        for each in by_tenant.items():
            try:
                seconds += await self._check(*each)
            except Unavailable as error:
                errors.append(error)
        if errors:
            raise errors[0]
        return max(_LEAST_PAUSE, timedelta(seconds=seconds * _REST))

    async def _check(self, tenant: TenantId, owners: list[UUID]) -> float:
        """Returns how many seconds the reading took."""
        async with self.database.tenant(tenant, snapshot=True) as tx:
            files = await inventory.files_of(tx, owners)
            known = {loss.key for loss in await losses.of_owners(tx, owners)}
        began = time.monotonic()
        lost = await asyncio.to_thread(inventory.lost_among, self.blobs, files)
        seconds = time.monotonic() - began
        await losses.report(self.database, [file for file in lost if file.key not in known])
        if returned := [it for it in files if it.key in known and it not in lost and it.kind != Kind.SEGMENT]:
            async with self.database.tenant(tenant) as tx:
                for file in returned:
                    jobs.enqueue(tx, losses.REPAIR_JOB, file.owner)
        return seconds

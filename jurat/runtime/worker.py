"""A run worker: claims due runs fairly, keeps its lease, and recovers the runs of workers that died."""

import asyncio
import logging
from collections import Counter
from dataclasses import dataclass
from uuid import uuid4

from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import RunId, TenantId
from jurat.infra.signals import Signals
from jurat.runtime import leases
from jurat.runtime.execution import RunExecutor, RunHandle
from jurat.runtime.journal import Fenced
from jurat.runtime.runs import QUEUE_TOPIC

log = logging.getLogger(__name__)

CAPACITY = 512
_CLAIMED_AT_ONCE = 64


def share_of(running: int, free: int) -> int:
    """Returns how many more runs a tenant may claim, so that there is always room for another's."""
    return max(0, min((free - running + 1) // 2, _CLAIMED_AT_ONCE))


@dataclass
class Worker:
    """Claims and executes runs. Call `claim` on each wake-up, and `beat` every second and on each signal."""

    database: Database
    signals: Signals
    executor: RunExecutor
    lease_s: float
    capacity: int = CAPACITY

    def __post_init__(self) -> None:
        self._id = uuid4()
        self._held: dict[tuple[RunId, int], tuple[RunHandle, asyncio.Task[None]]] = {}
        self._of_tenant: Counter[TenantId] = Counter()
        self._has_lease = False
        self._may_have_left_some = False
        # Without it, `beat` could find a run that `claim` has yet to start, and give it back.
        self._turn = asyncio.Lock()

    async def claim(self) -> None:
        if not self._has_lease:
            await self.beat()
        async with self._turn:
            free = self.capacity - len(self._held)
            shares = {tenant: share_of(count, free) for tenant, count in self._of_tenant.items()}
            share = share_of(0, free)
            async with self.database.statement() as system:
                claimed = await leases.claim(system, self._id, shares, share, share)
            for claim in claimed:
                handle = RunHandle(claim)
                self._held[claim.id, claim.fence] = handle, asyncio.create_task(self._execute(handle))
                self._of_tenant[claim.tenant_id] += 1
        taken = Counter(claim.tenant_id for claim in claimed)
        self._may_have_left_some = len(claimed) == share or any(
            taken[it] == most for it, most in shares.items()
        )
        if claimed and self._may_have_left_some:
            self.signals.hint([QUEUE_TOPIC])

    async def _execute(self, handle: RunHandle) -> None:
        claim = handle.claim
        try:
            await self.executor.execute(handle)
        except Fenced:
            pass
        except Unavailable as error:
            log.warning("Run %s is put off: %s", claim.id, error)
        except Exception:
            log.exception("Run %s is put off", claim.id)
        finally:
            self._forget(handle)
        if self._may_have_left_some:
            self.signals.hint([QUEUE_TOPIC])

    def _forget(self, handle: RunHandle) -> None:
        claim = handle.claim
        if self._held.pop((claim.id, claim.fence), None):
            self._of_tenant[claim.tenant_id] -= 1
            if not self._of_tenant[claim.tenant_id]:
                del self._of_tenant[claim.tenant_id]

    async def beat(self) -> None:
        """Renews the lease, and brings what this worker runs into line with what the database says."""
        async with self._turn:
            async with self.database.statement() as system:
                held = {(it.id, it.fence): it for it in await leases.renew(system, self._id, self.lease_s)}
                dropped = [lease for key, lease in held.items() if key not in self._held]
                requeued = await leases.give_back(system, self._id, dropped) if dropped else 0
                requeued += await leases.sweep(system)
            self._has_lease = True
            for key, (handle, task) in list(self._held.items()):
                if lease := held.get(key):
                    await handle.update(lease.signals, lease.cancelled)
                else:
                    task.cancel()
                    self._forget(handle)
        if requeued:
            self.signals.hint([QUEUE_TOPIC])

    async def stop(self) -> None:
        """Gives up its runs, so that the next worker need not wait for the lease to end."""
        async with self._turn:
            self.capacity = 0
            tasks = {task for _, task in self._held.values()}
            while tasks:
                for task in tasks:
                    task.cancel()
                _, tasks = await asyncio.wait(tasks, timeout=1)
            async with self.database.statement() as system:
                await leases.resign(system, self._id)

"""A run worker: claims due runs fairly, keeps its lease, and recovers the runs of workers that died."""

import asyncio
import logging
from collections import Counter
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


def share_of(held: int, free: int) -> int:
    """Returns how many more runs a tenant may claim, so that there is always room for another's."""
    return max(0, min((free - held + 1) // 2, _CLAIMED_AT_ONCE))


class Worker:
    """Claims and executes runs. Call `claim` on each wake-up, and `beat` every second and on each signal."""

    def __init__(
        self,
        database: Database,
        signals: Signals,
        executor: RunExecutor,
        lease_s: float,
        capacity: int = CAPACITY,
    ) -> None:
        self._database = database
        self._signals = signals
        self._executor = executor
        self._lease_s = lease_s
        self._capacity = capacity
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
            free = self._capacity - len(self._held)
            shares = {tenant: share_of(held, free) for tenant, held in self._of_tenant.items()}
            share = share_of(0, free)
            async with self._database.statement() as system:
                claimed = await leases.claim(system, self._id, shares, share, share)
            for held in claimed:
                control = RunHandle(held)
                self._held[held.id, held.fence] = control, asyncio.create_task(self._execute(control))
                self._of_tenant[held.tenant_id] += 1
        taken = Counter(held.tenant_id for held in claimed)
        self._may_have_left_some = len(claimed) == share or any(
            taken[it] == most for it, most in shares.items()
        )
        if claimed and self._may_have_left_some:
            self._signals.hint([QUEUE_TOPIC])

    async def _execute(self, control: RunHandle) -> None:
        held = control.held
        try:
            await self._executor.execute(control)
        except Fenced:
            pass
        except Unavailable as error:
            log.warning("Run %s is put off: %s", held.id, error)
        except Exception:
            log.exception("Run %s is put off", held.id)
        finally:
            self._forget(control)
        if self._may_have_left_some:
            self._signals.hint([QUEUE_TOPIC])

    def _forget(self, control: RunHandle) -> None:
        held = control.held
        if self._held.pop((held.id, held.fence), None):
            self._of_tenant[held.tenant_id] -= 1
            if not self._of_tenant[held.tenant_id]:
                del self._of_tenant[held.tenant_id]

    async def beat(self) -> None:
        """Renews the lease, and brings what this worker runs into line with what the database says."""
        async with self._turn:
            async with self._database.statement() as system:
                holdings = {
                    (it.id, it.fence): it for it in await leases.renew(system, self._id, self._lease_s)
                }
                dropped = [holding for key, holding in holdings.items() if key not in self._held]
                requeued = await leases.give_back(system, self._id, dropped) if dropped else 0
                requeued += await leases.sweep(system)
            self._has_lease = True
            for key, (control, task) in list(self._held.items()):
                if holding := holdings.get(key):
                    await control.update(holding.signals, holding.cancelled)
                else:
                    task.cancel()
                    self._forget(control)
        if requeued:
            self._signals.hint([QUEUE_TOPIC])

    async def stop(self) -> None:
        """Gives up its runs, so that the next worker need not wait for the lease to end."""
        async with self._turn:
            self._capacity = 0
            tasks = {task for _, task in self._held.values()}
            while tasks:
                for task in tasks:
                    task.cancel()
                _, tasks = await asyncio.wait(tasks, timeout=1)
            async with self._database.statement() as system:
                await leases.resign(system, self._id)

"""Runs the jobs of some kinds: fairly among tenants, and each inside its own error boundary."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass

from jurat.infra import jobs
from jurat.infra.database import Database
from jurat.infra.errors import JuratError, Unavailable, cause_of
from jurat.infra.jobs import Job, When
from jurat.infra.loops import repeat
from jurat.infra.metrics import JOB_RUNS
from jurat.infra.tasks import contained, stop

log = logging.getLogger(__name__)

POLL_S = 0.5
"""The poll finds timed jobs, and those whose hint was lost. A commit that enqueues a job wakes the runner."""
HOUR_S = 3600


@dataclass(frozen=True)
class Sweep:
    """A periodic safety net: enqueues the job for each tenant that the SQL in `tenants` selects."""

    tenants: str
    every_s: float = 30


@dataclass(frozen=True)
class JobKind:
    name: str
    handler: Callable[[Job], Awaitable[When | None]]
    """Does the work, and returns when to run again, if at all. It must be safe to repeat."""
    at_once: int = 8
    """The most jobs that one runner runs concurrently. One tenant gets at most half."""
    timeout_s: float = 600
    sweep: Sweep | None = None


class JobRunner:
    """Claims and runs due jobs. Any number of runners may share a kind.

    Each kind has its own concurrency limit, so a slow one delays no other.
    """

    def __init__(self, database: Database, kinds: Sequence[JobKind]) -> None:
        self._database = database
        self._kinds = {kind.name: kind for kind in kinds}
        self._running: dict[asyncio.Task[None], Job] = {}
        self._next_sweep = dict.fromkeys(self._kinds, 0.0)
        self._next_renewal = 0.0

    async def run(self) -> None:
        """Runs jobs until it is cancelled, and then releases those that it holds."""
        try:
            async with aclosing(self._database.job_signals.wakeups(*self._kinds, poll_s=POLL_S)) as wakeups:
                await repeat(self._step, wakeups, pause_s=POLL_S)
        finally:
            await stop(*self._running)

    async def drain(self) -> None:
        """Sweeps, and works until none of its jobs is due or running. For tests, in place of `run`."""
        self._next_sweep = dict.fromkeys(self._kinds, 0.0)
        while await self._step() or self._running:
            if self._running:
                await asyncio.wait(self._running, timeout=POLL_S, return_when=asyncio.FIRST_COMPLETED)

    async def _step(self) -> bool:
        """Renews its leases, sweeps and claims. Returns whether any job was running as it began."""
        was_busy, now = bool(self._running), time.monotonic()
        if self._running and now >= self._next_renewal:
            async with self._database.statement() as system:
                await jobs.renew(system, list(self._running.values()))
            self._next_renewal = now + jobs.LEASE.total_seconds() / 5
        for kind in self._kinds.values():
            if kind.sweep and now >= self._next_sweep[kind.name]:
                with contained(f"The sweep for {kind.name} jobs"):
                    async with self._database.system() as system:
                        for tenant in await system.values(kind.sweep.tenants):
                            jobs.ensure(system, kind.name, tenant=tenant)
                self._next_sweep[kind.name] = now + kind.sweep.every_s
        async with self._database.statement() as system:
            for kind in map(self._kinds.__getitem__, await jobs.due_kinds(system, list(self._kinds))):
                running = {job.id: job.tenant_id for job in self._running.values() if job.kind == kind.name}
                if room := kind.at_once - len(running):
                    share = max(kind.at_once // 2, 1)
                    for job in await jobs.claim(system, kind.name, running, most=room, share=share):
                        self._start(kind, job)
        return was_busy

    def _start(self, kind: JobKind, job: Job) -> None:
        task = asyncio.create_task(self._attempt(kind, job))
        self._running[task] = job
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        job = self._running.pop(task)
        self._database.job_signals.wake_local([job.kind])
        if not task.cancelled() and (error := task.exception()):
            log.warning(
                "The end of job %s was not recorded, so it will run again: %s", job.id, cause_of(error)
            )

    async def _attempt(self, kind: JobKind, job: Job) -> None:
        try:
            if job.was_abandoned and job.attempts > len(jobs.PAUSES_S):
                raise Unavailable("Its process died or stalled while running it.")
            async with asyncio.timeout(kind.timeout_s):
                again = await kind.handler(job)
        except (Exception, asyncio.CancelledError) as error:  # noqa: BLE001
            await self._record_failure(job, error)
        else:
            JOB_RUNS.add(1, job.kind, "done")
            async with self._database.statement() as system:
                await jobs.finish(system, job, again)

    async def _record_failure(self, job: Job, error: BaseException) -> None:
        task = asyncio.current_task()
        if task and task.cancelling():
            async with self._database.statement() as system:
                return await jobs.release(system, job)
        JOB_RUNS.add(1, job.kind, "failed")
        log.warning(
            "Job %s (%s, tenant %s) failed at attempt %d: %s",
            *(job.id, job.kind, job.tenant_id, job.attempts, cause_of(error)),
            # Only a bug needs its stack. Jurat's own errors can name a document.
            exc_info=None if isinstance(error, JuratError) or job.attempts > 1 else error,
        )
        async with self._database.statement() as system:
            return await jobs.fail(system, job, cause_of(error))

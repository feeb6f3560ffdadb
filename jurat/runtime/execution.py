"""Executes a claimed run, from its journal to its end or its next wait."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

from jurat.infra import traces
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.metrics import RUNS_ENDED
from jurat.runtime.context import NodeCode, RunContext, Stopped
from jurat.runtime.fairness import TimeSlice
from jurat.runtime.graph_walk import walk
from jurat.runtime.history import History
from jurat.runtime.inbox import Waiting
from jurat.runtime.journal import GroupCommit, Journal, Release, read_events, size_of_journal
from jurat.runtime.leases import ClaimedRun
from jurat.runtime.plan_versions import Planner
from jurat.runtime.plans import Plans
from jurat.runtime.run_end import record_turn
from jurat.runtime.states import EventKind, RunStatus
from jurat.runtime.steps import cause_of
from jurat.tenancy import AccessControl


class RunHandle:
    """The handle through which a worker passes signals and cancellation to a run that it holds."""

    def __init__(self, claim: ClaimedRun) -> None:
        self.claim = claim
        self.signals = claim.signals
        self.cancelled = claim.cancelled
        self.context: RunContext | None = None
        self.limit: asyncio.Timeout | None = None

    async def update(self, signals: int, cancelled: bool) -> None:
        self.signals, self.cancelled = signals, cancelled
        if cancelled and self.limit and not self.limit.expired():
            self.limit.reschedule(0)
        elif self.context and signals > self.context.signals:
            await self.context.signal(signals)


@dataclass
class RunExecutor:
    database: Database
    blobs: Blobs
    commits: GroupCommit
    planner: Planner
    codes: Mapping[str, NodeCode]

    def __post_init__(self) -> None:
        self._access = AccessControl(self.database)
        self._plans = Plans()
        self._shares: WeakValueDictionary[TenantId, TimeSlice] = WeakValueDictionary()

    async def execute(self, handle: RunHandle) -> None:
        """Runs until the run ends or waits. If this raises, the worker must give the run back."""
        claim, history, size = handle.claim, History(), 0
        # The first claim of a run finds its journal empty.
        if claim.fence > 1:
            async with self.database.tenant(claim.tenant_id) as tx:
                for event in await read_events(tx, claim.id):
                    history.apply(event)
                size = await size_of_journal(tx, claim.id)
        share = self._shares.setdefault(claim.tenant_id, TimeSlice())
        run = RunContext(
            Journal(self.commits, claim, history, size), self.database, self.blobs, self._access, share
        )
        handle.context = run
        with traces.continuing(run.spec.trace), traces.span("run", run=claim.id, tenant=claim.tenant_id):
            await self._resume(run, handle)

    async def _resume(self, run: RunContext, handle: RunHandle) -> None:
        claim = run.claim
        if run.history.length:
            await run.inbox.refresh()
        deadline = run.spec.timeout_s and claim.created + run.spec.timeout_s
        try:
            ending = Stopped(RunStatus.COMPLETED, output=await self._advance(run, handle, deadline))
        except Waiting as waiting:
            status = RunStatus(waiting.reasons[0])
            run.journal.append(EventKind.RUN_WAITING, status=status)
            # A run that waits for its document looks again, the less often the longer that takes.
            now = time.time()
            look_at = now + min((now - claim.created) / 10, 60) if status is RunStatus.RUNNING else None
            wake_at = min(filter(None, [deadline, run.inbox.next_expiry, look_at]), default=None)
            # The count from the claim: a signal since then may have come too late for some step to see it.
            await run.journal.flush(Release(status, claim.signals, wake_at))
            return
        except Stopped as stopped:
            ending = stopped
        except Unavailable:
            raise
        except Exception as error:  # noqa: BLE001  A fault must end the run, or it would be claimed for ever.
            ending = Stopped(RunStatus.FAILED, cause_of(error)[1])
        await self._end(run, ending)

    async def _advance(self, run: RunContext, handle: RunHandle, deadline: float | None) -> Any:
        left = deadline and deadline - time.time()
        if not handle.cancelled and (left is None or left > 0):
            try:
                async with asyncio.timeout(left) as handle.limit:
                    plan = await self._plans.of(run.claim.graph)
                    document = await self.planner.activate(run, plan)
                    scope = {"input": run.spec.input, "document": document}
                    return await walk(run, self.codes, plan, "", scope)
            except TimeoutError:
                pass
            finally:
                handle.limit = None
        if handle.cancelled:
            raise Stopped(RunStatus.CANCELLED)
        raise Stopped(RunStatus.FAILED, f"The run timed out after {run.spec.timeout_s:g} s.")

    async def _end(self, run: RunContext, ending: Stopped) -> None:
        """Ends the run. Other packages' records go first: they can be repeated, and the last event cannot."""
        claim = run.claim
        fields = await run.values.fields_for(ending.output)
        if run.history.requests or claim.fence > 1 or ending.status is not RunStatus.COMPLETED:
            await run.journal.flush()
            await run.inbox.refresh()
            await run.inbox.withdraw()
        # One that completed may still have left an action that was edited, and so never sent.
        warning = await run.give_up_writes(None)
        if ending.status is not RunStatus.COMPLETED and warning not in (error := ending.error or ""):
            ending.error = f"{error}{warning}".strip()
        if claim.session or run.history.calls:
            await run.journal.flush()
            await record_turn(self.database, self._plans, run, ending)
        run.journal.append(EventKind.RUN_ENDED, status=ending.status, error=ending.error, **fields)
        await run.journal.flush(Release(ending.status))
        RUNS_ENDED.add(1, ending.status)

"""Executes a claimed run, from its journal to its end or its next wait."""

import asyncio
import time
from collections.abc import Mapping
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
from jurat.runtime.run_end import hand_over
from jurat.runtime.states import EventKind, RunStatus
from jurat.runtime.steps import cause_of
from jurat.tenancy import AccessControl


class RunHandle:
    """The handle through which a worker passes signals and cancellation to a run that it holds."""

    def __init__(self, held: ClaimedRun) -> None:
        self.held = held
        self.signals = held.signals
        self.cancelled = held.cancelled
        self.context: RunContext | None = None
        self.limit: asyncio.Timeout | None = None

    async def update(self, signals: int, cancelled: bool) -> None:
        self.signals, self.cancelled = signals, cancelled
        if cancelled and self.limit and not self.limit.expired():
            self.limit.reschedule(0)
        elif self.context and signals > self.context.signals:
            await self.context.signal(signals)


class RunExecutor:
    def __init__(
        self,
        database: Database,
        blobs: Blobs,
        commits: GroupCommit,
        planner: Planner,
        codes: Mapping[str, NodeCode],
    ) -> None:
        self._database = database
        self._blobs = blobs
        self._access = AccessControl(database)
        self._commits = commits
        self._planner = planner
        self._codes = codes
        self._plans = Plans()
        self._shares: WeakValueDictionary[TenantId, TimeSlice] = WeakValueDictionary()

    async def execute(self, control: RunHandle) -> None:
        """Runs until the run ends or waits. If this raises, the worker must give the run back."""
        held, history, size = control.held, History(), 0
        # The first claim of a run finds its journal empty.
        if held.fence > 1:
            async with self._database.tenant(held.tenant_id) as tx:
                for event in await read_events(tx, held.id):
                    history.apply(event)
                size = await size_of_journal(tx, held.id)
        share = self._shares.setdefault(held.tenant_id, TimeSlice())
        run = RunContext(
            Journal(self._commits, held, history, size), self._database, self._blobs, self._access, share
        )
        control.context = run
        with traces.continuing(run.brief.trace), traces.span("run", run=held.id, tenant=held.tenant_id):
            await self._go_on(run, control)

    async def _go_on(self, run: RunContext, control: RunHandle) -> None:
        held = run.held
        if run.history.length:
            await run.inbox.refresh()
        deadline = run.brief.timeout_s and held.created + run.brief.timeout_s
        try:
            ending = Stopped(RunStatus.COMPLETED, output=await self._advance(run, control, deadline))
        except Waiting as waiting:
            status = RunStatus(waiting.reasons[0])
            run.journal.append(EventKind.RUN_WAITING, status=status)
            # A run that waits for its document looks again, the less often the longer that takes.
            look_at = (
                time.time() + min((time.time() - held.created) / 10, 60)
                if status is RunStatus.RUNNING
                else None
            )
            wake_at = min(filter(None, [deadline, run.inbox.next_expiry, look_at]), default=None)
            # The count from the claim: a signal since then may have come too late for some step to see it.
            await run.journal.flush(Release(status, held.signals, wake_at))
            return
        except Stopped as stopped:
            ending = stopped
        except Unavailable:
            raise
        except Exception as error:  # noqa: BLE001  A fault must end the run, or it would be claimed for ever.
            ending = Stopped(RunStatus.FAILED, cause_of(error)[1])
        await self._end(run, ending)

    async def _advance(self, run: RunContext, control: RunHandle, deadline: float | None) -> Any:
        left = deadline and deadline - time.time()
        if not control.cancelled and (left is None or left > 0):
            try:
                async with asyncio.timeout(left) as control.limit:
                    plan = await self._plans.of(run.held.graph)
                    document = await self._planner.activate(run, plan)
                    return await walk(
                        run, self._codes, plan, "", {"input": run.brief.input, "document": document}
                    )
            except TimeoutError:
                pass
            finally:
                control.limit = None
        if control.cancelled:
            raise Stopped(RunStatus.CANCELLED)
        raise Stopped(RunStatus.FAILED, f"The run timed out after {run.brief.timeout_s:g} s.")

    async def _end(self, run: RunContext, ending: Stopped) -> None:
        """Ends the run. Other packages' records go first: they can be repeated, and the last event cannot."""
        held = run.held
        fields = await run.values.fields_for(ending.output)
        if run.history.requests or held.fence > 1 or ending.status is not RunStatus.COMPLETED:
            await run.journal.flush()
            await run.inbox.refresh()
            await run.inbox.withdraw()
        # One that completed may still have left an action that was edited, and so never sent.
        warning = await run.give_up_writes(None)
        if ending.status is not RunStatus.COMPLETED and warning not in (error := ending.error or ""):
            ending.error = f"{error}{warning}".strip()
        if held.session or run.history.calls:
            await run.journal.flush()
            await hand_over(self._database, self._plans, run, ending)
        run.journal.append(EventKind.RUN_ENDED, status=ending.status, error=ending.error, **fields)
        await run.journal.flush(Release(ending.status))
        RUNS_ENDED.add(1, ending.status)

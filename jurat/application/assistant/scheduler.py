"""Starts the run of each schedule that is due."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from jurat.application.assistant.graphs import TurnMode
from jurat.application.assistant.turns import TurnService
from jurat.application.runs.service import RunRequest, RunService
from jurat.assistant import firings, schedules
from jurat.assistant.firings import DueFiring, Outcome
from jurat.assistant.schedules import StoredSchedule
from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.infra.ids import TenantId
from jurat.infra.jobs import Job
from jurat.security import EpochMoved
from jurat.tenancy import AccessControl

_PATIENCE = timedelta(minutes=5)
"""How long to retry a firing that was recorded on time, but whose run an outage kept from starting."""


@dataclass
class Scheduler:
    database: Database
    access: AccessControl
    run_service: RunService
    turns: TurnService

    async def record_due_times(self, job: Job) -> datetime | None:
        """Records a schedule's due firings. Starting a run can be slow, so each gets its own job."""
        async with self.database.tenant(job.tenant_id) as tx:
            return await firings.enter(tx, job.subject)

    async def start_run(self, job: Job) -> timedelta | None:
        due = DueFiring.model_validate(job.payload)
        async with self.database.tenant(job.tenant_id) as tx:
            stored, late = await schedules.get(tx, due.schedule), await firings.time_since(tx, due)
        if stored is None or late is None:
            return None
        outcome: Outcome = "MISSED"
        detail = None
        if late < _PATIENCE:
            try:
                await self._start(job.tenant_id, stored, due)
            except JuratError as error:
                is_passing = error.retryable or isinstance(error, EpochMoved)
                outcome, detail = "DUE" if is_passing else "REFUSED", str(error)
        async with self.database.tenant(job.tenant_id) as tx:
            await firings.settle(tx, due, outcome, detail)
        return timedelta(seconds=10) if outcome == "DUE" else None

    async def _start(self, tenant: TenantId, stored: StoredSchedule, due: DueFiring) -> None:
        principal, plan = await self.access.holder(tenant, stored.key_id), stored.plan
        if plan.instruction:
            request = await self.turns.request(principal, plan.instruction, TurnMode.SCHEDULED)
        else:
            request = RunRequest(agent=plan.agent, input=plan.input)
        named = request.model_copy(update={"reference": f"schedule: {plan.name}"})
        await self.run_service.start(principal, named, due.key)

"""Starts the run of each schedule that is due. Any number of workers may sweep at once."""

import asyncio
from datetime import timedelta

from jurat.application.assisting.graphs import Manner
from jurat.application.assisting.turns import Turns
from jurat.application.running import Running, RunRequest
from jurat.assistant import firings, schedules
from jurat.assistant.firings import Due, Outcome
from jurat.assistant.schedules import Stored
from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.security import EpochMoved
from jurat.tenancy import Gate

_PATIENCE = timedelta(minutes=5)
"""For a time that was seen, and whose run an outage then kept from starting."""


class Firing:
    def __init__(self, database: Database, running: Running, turns: Turns) -> None:
        self._database = database
        self._gate = Gate(database)
        self._running = running
        self._turns = turns

    async def note_times(self) -> None:
        """Apart from starting runs, which can be slow and must make no schedule miss its time."""
        async with self._database.statement() as system:
            seen = await firings.schedules_due(system)
        for due in seen:
            async with self._database.tenant(due.tenant_id) as tx:
                await firings.enter(tx, due)

    async def start_runs(self) -> None:
        while True:
            async with self._database.statement() as system:
                if not (claimed := await firings.claim(system)):
                    return
            await asyncio.gather(*map(self._fire, claimed))

    async def _fire(self, due: Due) -> None:
        async with self._database.tenant(due.tenant_id) as tx:
            stored = await schedules.get(tx, due.schedule)
        outcome: Outcome = "MISSED"
        detail = None
        if stored and due.now - due.due_at < _PATIENCE:
            try:
                await self._start(stored, due)
            except JuratError as error:
                is_passing = error.retryable or isinstance(error, EpochMoved)
                outcome, detail = "DUE" if is_passing else "REFUSED", str(error)
        async with self._database.tenant(due.tenant_id) as tx:
            await firings.settle(tx, due, outcome, detail)

    async def _start(self, stored: Stored, due: Due) -> None:
        principal, plan = await self._gate.holder(due.tenant_id, stored.key_id), stored.plan
        if plan.instruction:
            request = await self._turns.request(principal, plan.instruction, Manner.SCHEDULED)
        else:
            request = RunRequest(agent=plan.agent, input=plan.input)
        named = request.model_copy(update={"reference": f"schedule: {plan.name}"})
        await self._running.start(principal, named, due.key)

"""Executes runs. All that it knows of one is in the journal, so a kill loses only time."""

import asyncio
import faulthandler
import sys

from actors.loops import every, repeat
from actors.peers import peers_of
from jurat.application.working import Workshop
from jurat.effects.actions import SETTLED
from jurat.infra.settings import load_settings
from jurat.runtime.runs import QUEUE_TOPIC, SIGNAL_TOPIC

_STUCK_S = 120


async def work(workshop: Workshop) -> None:
    worker, signals = workshop.worker, workshop.signals
    await workshop.database.open()
    await asyncio.gather(
        repeat(worker.beat, signals.wakeups(SIGNAL_TOPIC)),
        repeat(worker.claim, signals.wakeups(QUEUE_TOPIC)),
        repeat(workshop.wake_settled, signals.wakeups(SETTLED)),
        repeat(workshop.review.lookout.sweep, every(2)),
        repeat(workshop.keeping.sweep, every(1)),
        repeat(workshop.marking.sweep, every(1)),
        repeat(workshop.firing.note_times, every(1)),
        repeat(workshop.firing.start_runs, every(1)),
    )


class RunWorker:
    def __init__(self) -> None:
        settings = load_settings()
        self._workshop = Workshop(settings, peers_of(settings))
        self._main = asyncio.create_task(work(self._workshop))
        self._watch = asyncio.create_task(repeat(self._put_off_exit, every(5)))

    async def _put_off_exit(self) -> None:
        """Ray restarts only a dead process. This timer is in C, and fires whatever holds the interpreter."""
        assert sys.__stderr__
        faulthandler.dump_traceback_later(_STUCK_S, exit=True, file=sys.__stderr__)

    async def stop(self) -> None:
        self._main.cancel()
        await self._workshop.worker.stop()

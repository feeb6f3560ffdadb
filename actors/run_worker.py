"""Executes runs. All that it knows of one is in the journal, so a kill loses only time."""

from functools import partial

from actors.background import BackgroundActor
from actors.loops import repeat
from actors.peers import peers_of
from jurat.application.working import Workshop
from jurat.infra.settings import load_settings
from jurat.infra.tasks import until_one_ends
from jurat.runtime.runs import QUEUE_TOPIC, SIGNAL_TOPIC


async def work(workshop: Workshop) -> None:
    worker, signals = workshop.worker, workshop.signals
    await until_one_ends(
        repeat(worker.beat, signals.wakeups(SIGNAL_TOPIC)),
        repeat(worker.claim, signals.wakeups(QUEUE_TOPIC)),
        workshop.jobs.run(),
    )


class RunWorker(BackgroundActor):
    def __init__(self) -> None:
        settings = load_settings()
        self._workshop = Workshop(settings, peers_of(settings))
        super().__init__(self._workshop.database, partial(work, self._workshop))

    async def stop(self) -> None:
        await super().stop()
        await self._workshop.worker.stop()

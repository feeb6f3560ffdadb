"""Executes runs. All that it knows of one is in the journal, so a kill loses only time."""

import asyncio

from actors.loops import repeat
from actors.shards import Shards
from jurat.application.working import Workshop
from jurat.infra.settings import load_settings
from jurat.runtime.runs import QUEUE_TOPIC, SIGNAL_TOPIC


async def work(workshop: Workshop) -> None:
    worker, signals = workshop.worker, workshop.signals
    await workshop.database.open()
    await asyncio.gather(
        repeat(worker.beat, signals.wakeups(SIGNAL_TOPIC)), repeat(worker.claim, signals.wakeups(QUEUE_TOPIC))
    )


class RunWorker:
    def __init__(self) -> None:
        settings = load_settings()
        self._workshop = Workshop(settings, Shards(settings.index_shards))
        self._main = asyncio.create_task(work(self._workshop))

    async def stop(self) -> None:
        self._main.cancel()
        await self._workshop.worker.stop()

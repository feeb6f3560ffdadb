"""Executes runs. All that it knows of one is in the journal, so a kill loses only time."""

from functools import partial

from actors.background import BackgroundActor
from actors.remote_services import remote_services_of
from jurat.application.container.worker import WorkerServices
from jurat.infra.loops import repeat
from jurat.infra.settings import load_settings
from jurat.infra.tasks import until_one_ends
from jurat.runtime.runs import QUEUE_TOPIC, SIGNAL_TOPIC


async def run_loops(worker_services: WorkerServices) -> None:
    worker, signals = worker_services.worker, worker_services.signals
    await until_one_ends(
        repeat(worker.beat, signals.wakeups(SIGNAL_TOPIC)),
        repeat(worker.claim, signals.wakeups(QUEUE_TOPIC)),
        worker_services.jobs.run(),
    )


class RunWorker(BackgroundActor):
    def __init__(self) -> None:
        settings = load_settings()
        self._worker_services = WorkerServices(settings, remote_services_of(settings))
        super().__init__(self._worker_services.database, partial(run_loops, self._worker_services))

    async def stop(self) -> None:
        await super().stop()
        await self._worker_services.worker.stop()

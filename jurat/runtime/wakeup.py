"""Wakes the runs whose writes in doubt have been confirmed."""

from jurat.infra.database import Database
from jurat.infra.ids import RunId
from jurat.infra.jobs import Job
from jurat.infra.signals import Signals
from jurat.runtime import runs


async def wake_run(database: Database, signals: Signals, job: Job) -> None:
    async with database.tenant(job.tenant_id) as tx:
        await runs.signal(tx, RunId(job.subject))
    signals.hint([runs.SIGNAL_TOPIC, runs.QUEUE_TOPIC])

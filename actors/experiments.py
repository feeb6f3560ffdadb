"""Experiments as Ray Data jobs. Each job is one slice of one experiment, so that tenants take turns."""

import asyncio
from datetime import timedelta
from functools import partial

from jurat.evaluation import experiments
from jurat.evaluation.experiments import Due
from jurat.infra.database import Database
from jurat.infra.errors import NotFound
from jurat.infra.jobs import Job
from jurat.infra.settings import load_settings
from pipelines.spreading import spread

_SLICE = 128


def _do_trials(due: Due, places: list[str]) -> list[str]:
    from actors.peers import peers_of
    from jurat.application.working import Paths

    async def work() -> None:
        paths = Paths(settings := load_settings(), peers_of(settings))
        await paths.database.open()
        try:
            await paths.experimenting.work(due, [int(it) for it in places if it])
        finally:
            await paths.close()

    asyncio.run(work())
    return places


async def advance_experiment(database: Database, job: Job) -> timedelta | None:
    """Does the next slice of an experiment that is still running."""
    async with database.tenant(job.tenant_id) as tx:
        try:
            experiment = await experiments.get(tx, job.subject)
        except NotFound:
            return None
        if experiment.state != "RUNNING":
            return None
        places = await experiments.undone(tx, experiment, _SLICE)
    work = partial(_do_trials, Due(job.tenant_id, job.subject))
    await asyncio.to_thread(list, spread("experiment", work, [*map(str, places)] or [""]))
    return timedelta(seconds=1)

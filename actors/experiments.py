"""Experiments as Ray Data jobs. Each job is one slice of one experiment, so that tenants take turns."""

import asyncio
from datetime import timedelta
from functools import partial

from jurat.evaluation import experiments
from jurat.evaluation.experiments import ExperimentRef
from jurat.infra.database import Database
from jurat.infra.errors import NotFound
from jurat.infra.jobs import Job
from jurat.infra.settings import load_settings
from pipelines.parallel_map import spread

_SLICE = 128


def _do_trials(due: ExperimentRef, places: list[str]) -> list[str]:
    from actors.remote_services import remote_services_of
    from jurat.application.container.services import Services

    async def main() -> None:
        services = Services(settings := load_settings(), remote_services_of(settings))
        await services.database.open()
        try:
            await services.experiment_service.work(due, [int(it) for it in places if it])
        finally:
            await services.close()

    asyncio.run(main())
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
    run_trials = partial(_do_trials, ExperimentRef(job.tenant_id, job.subject))
    await asyncio.to_thread(list, spread("experiment", run_trials, [*map(str, places)] or [""]))
    return timedelta(seconds=1)

"""Runs the upkeep jobs and experiments, and spreads the actors over the nodes.

Jobs are leased, so it does no harm when two clusters' tickers overlap.
"""

from functools import partial

from actors.background import BackgroundActor
from actors.experiments import advance_experiment
from actors.registry import spread_actors
from actors.shards import ShardClient
from jurat.application.container.maintenance import maintenance_jobs
from jurat.evaluation.experiments import EXPERIMENT_JOB
from jurat.infra.connections import cache_of, database_of
from jurat.infra.job_runner import HOUR_S, JobKind, JobRunner
from jurat.infra.loops import every, repeat
from jurat.infra.settings import load_settings
from jurat.infra.tasks import until_one_ends
from pipelines.ingest import RayPipeline


class Ticker(BackgroundActor):
    def __init__(self) -> None:
        settings = load_settings()
        database = database_of(settings, connections=8)
        upkeep = maintenance_jobs(
            settings, database, cache_of(settings), RayPipeline(settings), ShardClient(settings)
        )
        experiments = JobKind(EXPERIMENT_JOB, partial(advance_experiment, database), 1, timeout_s=HOUR_S)
        jobs = JobRunner(database, [*upkeep, experiments])

        async def spread() -> None:
            await spread_actors(settings)

        super().__init__(database, lambda: until_one_ends(jobs.run(), repeat(spread, every(15))))

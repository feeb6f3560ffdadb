"""The named actors: where they run and how they restart."""

import asyncio
import importlib
from typing import Any

import ray
from ray.exceptions import RayError

from actors import names
from jurat.infra.errors import Unavailable
from jurat.infra.settings import Settings


class Host:
    """Imports an actor's class in the actor's own process, so that whoever starts it need not."""

    def __init__(self, path: str, *arguments: object) -> None:
        module, _, name = path.rpartition(".")
        self._actor = getattr(importlib.import_module(module), name)(*arguments)

    async def call(self, method: str, *arguments: object) -> Any:
        return await getattr(self._actor, method)(*arguments)

    async def ping(self) -> None:
        """Answers once the actor's class is up."""


def roster(settings: Settings) -> dict[str, tuple[str, ...]]:
    shards = map(names.index_shard, range(settings.index_shards))
    return {
        **{name: ("actors.index_shard.IndexShard", name) for name in shards},
        **{names.run_worker(n): ("actors.run_worker.RunWorker",) for n in range(settings.run_workers)},
        **{
            names.effect_executor(n): ("actors.effect_executor.EffectExecutor",)
            for n in range(settings.effect_executors)
        },
        **{
            names.security_authority(n): ("actors.security_authority.SecurityAuthority",)
            for n in range(settings.security_authorities)
        },
        names.INGEST_WORKER: ("actors.ingest_worker.IngestWorker",),
        names.TICKER: ("actors.ticker.Ticker",),
    }


def ensure_actors(settings: Settings) -> None:
    """Starts those that are missing. Ray itself restarts one whose process dies."""
    for name, arguments in roster(settings).items():
        try:
            ray.get_actor(name, names.NAMESPACE)
        except ValueError:
            # They reserve no processor: on a laptop that would leave none for the pipeline.
            ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=0)(Host).options(
                name=name, namespace=names.NAMESPACE, lifetime="detached", get_if_exists=True
            ).remote(*arguments)


async def check_actor(name: str) -> None:
    try:
        await (await asyncio.to_thread(ray.get_actor, name, names.NAMESPACE)).ping.remote()
    except (RayError, ValueError):
        raise Unavailable("It is starting again.") from None

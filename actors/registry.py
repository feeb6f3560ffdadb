"""The named actors: where they run, how they restart, and how a new release replaces them."""

import asyncio
import importlib
import logging
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import ray
from ray.exceptions import RayError

from actors import names
from actors.background import watch
from jurat.infra import telemetry, traces
from jurat.infra.errors import Unavailable
from jurat.infra.settings import Settings, load_settings
from pipelines.placement import CPU_NODES, cpu_nodes

log = logging.getLogger(__name__)

# Longer than any write may take.
_STOPPING_S = 620


class Host:
    """Imports an actor's class in the actor's own process, so that whoever starts it need not."""

    def __init__(self, name: str, path: str) -> None:
        self._name = name
        self._telemetry = telemetry.begin(load_settings(), names.kind_of(name))
        module, _, attribute = path.rpartition(".")
        self._actor = getattr(importlib.import_module(module), attribute)()
        self._watchdog = asyncio.create_task(watch(self._actor))

    def __repr__(self) -> str:
        return getattr(self, "_name", "starting")

    async def call(self, carried: traces.Carrier, method: str, *arguments: object) -> Any:
        if "traceparent" not in carried or method == "check":
            with traces.continuing(carried):
                return await getattr(self._actor, method)(*arguments)
        with traces.continuing(carried), traces.span(f"{names.kind_of(self._name)} {method}"):
            return await getattr(self._actor, method)(*arguments)

    async def node(self) -> str:
        """Returns the id of the actor's node, once the actor is up."""
        return str(ray.get_runtime_context().get_node_id())

    async def stop(self) -> None:
        """Lets the actor hand its work back, if it has a `stop`."""
        if stop := getattr(self._actor, "stop", None):
            await stop()


def roster(settings: Settings) -> dict[str, str]:
    groups = [
        (names.index_shard, settings.index_shards, "index_shard.IndexShard"),
        (names.run_worker, settings.run_workers, "run_worker.RunWorker"),
        (names.effect_executor, settings.effect_executors, "effect_executor.EffectExecutor"),
        (names.security_authority, settings.security_authorities, "security_authority.SecurityAuthority"),
    ]
    return {
        name_of(number): f"actors.{path}" for name_of, count, path in groups for number in range(count)
    } | {
        names.INGEST_WORKER: "actors.ingest_worker.IngestWorker",
        names.TICKER: "actors.ticker.Ticker",
    }


def _start(name: str, path: str, node: str | None = None) -> None:
    # Ray's dashboard and the process list show the class's name.
    named = type(path.rpartition(".")[2], (Host,), {})
    # They reserve no processor: on a laptop that would leave none for the pipeline.
    actor: Any = ray.remote(num_cpus=0, max_restarts=-1, max_task_retries=0)(named)
    # Beside a label selector, Ray ignores an affinity to a node.
    anywhere: dict[str, Any] = {"label_selector": CPU_NODES}
    there = {"label_selector": {"ray.io/node-id": node}, "fallback_strategy": [anywhere]}
    place = there if node else anywhere | {"scheduling_strategy": "SPREAD"}
    options = actor.options(
        name=name, namespace=names.NAMESPACE, lifetime="detached", get_if_exists=True, **place
    )
    options.remote(name, path)


def _start_and_wait(name: str, path: str) -> None:
    _start(name, path)
    with suppress(RayError):
        ray.get(ray.get_actor(name, names.NAMESPACE).node.remote(), timeout=_STOPPING_S)


def start_actors(settings: Settings) -> None:
    """Starts the actors on all the processors but one, which is left for Serve to start on."""
    wanted = roster(settings)
    with ThreadPoolExecutor(max(1, int(ray.cluster_resources()["CPU"]) - 1)) as threads:
        list(threads.map(_start_and_wait, wanted, wanted.values()))


def ensure_actors(settings: Settings) -> None:
    """Starts the missing actors, and pings the others. Ray itself restarts one whose process or node dies.

    An actor that is restarted on a full disk counts as alive although its constructor never ran. Ray finds
    that out only at the next call, and nothing else calls a run worker or the ticker.
    """
    pings: list[Any] = []
    for name, path in roster(settings).items():
        try:
            pings.append(ray.get_actor(name, names.NAMESPACE).node.remote())
        except ValueError:
            _start(name, path)
    for ping in pings:
        with suppress(RayError):
            ray.get(ping, timeout=0.5)


def _retire(name: str) -> None:
    with suppress(ValueError):
        actor = ray.get_actor(name, names.NAMESPACE)
        with suppress(RayError, AttributeError):
            ray.get(actor.stop.remote(), timeout=_STOPPING_S)
        ray.kill(actor, no_restart=True)


def replace_actors(settings: Settings) -> None:
    """Restarts the actors on the new code, one at a time, so that the others go on with the work."""
    wanted = roster(settings)
    for actor in ray.util.list_named_actors(all_namespaces=True):
        if actor["namespace"] == names.NAMESPACE:
            _retire(name := actor["name"])
            if name in wanted:
                _start_and_wait(name, wanted[name])


async def node_of(name: str) -> str:
    try:
        return str(await (await asyncio.to_thread(ray.get_actor, name, names.NAMESPACE)).node.remote())
    except (RayError, ValueError):
        raise Unavailable(f"{name} is starting again.") from None


async def spread_actors(settings: Settings) -> None:
    """Evens out each kind of actor over the nodes. Ray never moves one to a node that joins later."""
    wanted, kinds = roster(settings), defaultdict[str, list[str]](list)
    for name in wanted:
        kinds[names.kind_of(name)].append(name)
    if len(nodes := await asyncio.to_thread(cpu_nodes)) < 2:
        return
    for group in kinds.values():
        places = {name: await node_of(name) for name in group}
        load = Counter(places.values())
        fullest, emptiest = max(nodes, key=load.__getitem__), min(nodes, key=load.__getitem__)
        if load[fullest] - load[emptiest] > 1:
            name = next(name for name, node in places.items() if node == fullest)
            log.info("Moving %s to node %s", name, emptiest)
            await asyncio.to_thread(_retire, name)
            await asyncio.to_thread(_start, name, wanted[name], emptiest)

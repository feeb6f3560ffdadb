"""Stands in for `cluster.ray.head`: the gateway, the actors and the models as plain objects.

Only Ray's part is replaced. A call to an actor, a task or a deployment becomes a call in this process, and
what it takes and gives is still pickled. Only the run worker has a process of its own, for tests to kill.
Both run on uvloop, as Ray's workers do.
"""

import asyncio
import contextvars
import gc
import json
import os
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from queue import Empty, LifoQueue
from unittest.mock import patch

import uvicorn
import uvloop
from argon2 import PasswordHasher, profiles
from ray import cloudpickle

from actors import names
from actors.background import BackgroundActor, watch
from actors.handles import Proxy
from actors.registry import roster
from actors.run_worker import RunWorker
from cluster.local.ports import HOST
from jurat.capabilities.compute_tasks import ComputeContext
from jurat.infra import telemetry, traces
from jurat.infra.connections import blobs_of
from jurat.infra.errors import JuratError
from jurat.infra.settings import load_settings
from jurat.knowledge.lifecycle.stages import Stages
from jurat.models.entailment import LocalEntailment
from serve.ray_gateway import build_ray_api
from serve.speech import Recognizer, Synthesizer
from tests.support.encoders import ENCODERS
from tests.support.vectors import HOLD_FILE, LOG_FILE


async def nothing(*_):
    pass


def copied(value):
    return cloudpickle.loads(cloudpickle.dumps(value))


async def across_processes(call):
    """Awaits a call as Ray would: it outlives a cancelled caller, and its result or error is a copy."""
    try:
        return copied(await asyncio.shield(call))
    except JuratError as error:
        raise copied(error) from error


def calling(call):
    """Makes a stand-in for `ActorGroup._call` of a function that takes the actor's name."""
    return lambda group, number, *more: call(group._name_of(number % group._count), *more)


class WatchedEncoders:
    """Ingest's embedder, which a test can hold up or listen to. See `tests.support.vectors`."""

    def __init__(self, encoders, data):
        self._encoders, self._hold, self._log = encoders, data / HOLD_FILE, data / LOG_FILE

    def embed(self, model, texts, kind):
        while self._hold.exists():
            time.sleep(0.05)
        if self._log.exists():
            with self._log.open("a") as log:
                log.writelines(f"{json.dumps(text)}\n" for text in texts)
        return self._encoders.embed(model, texts, kind)


class LocalRay:
    def __init__(self, settings, encoders):
        self._settings, self._encoders, self._loop = settings, encoders, asyncio.get_running_loop()
        self._context = ComputeContext(blobs_of(settings), self._encoders)
        self._actors, self._idle_stages, self._workers = {}, LifoQueue(), ThreadPoolExecutor(32)
        self._spreading, self._is_stopping = threading.Lock(), False

    def start(self, *, but=()):
        for target, local in {
            "actors.handles.ActorGroup._call": calling(self._call_actor),
            "actors.remote_services.RayCompute.run": self._compute,
            "actors.served_models._deployment": lambda name, _: Proxy(partial(self._call_deployment, name)),
            "actors.index_shard.ServedModels": lambda *_: self._encoders,
            "actors.experiments.spread": self._spread,
            "actors.shards.cpu_nodes": list,
            "actors.ticker.spread_actors": nothing,
            "pipelines.placement.processors": lambda: 2,
            "pipelines.stage_tasks.run_one": self._run_stage,
            "pipelines.stage_tasks.run_many": self._run_stages,
            "pipelines.ingest._SEALED_IN_PLACE": sys.maxsize,
            "serve.ray_gateway.ensure_actors": lambda _: None,
            "serve.ray_gateway.node_of": nothing,
            "serve.speech.listen_on_own_address": lambda: None,
        }.items():
            patch(target, local).start()
        self._deployments = {
            names.ENTAILMENT: LocalEntailment(self._settings.entailment_model, self._settings.model_cache),
            names.RECOGNIZER: Recognizer(),
            names.SYNTHESIZER: Synthesizer(),
        }
        wanted = roster(self._settings).items()
        self._actors |= {name: resolve_name(path)() for name, path in wanted if name not in but}

    async def stop(self):
        """Lets an experiment's slice end first: Ray would kill it, but a thread would wait for its runs."""
        self._is_stopping = True
        await asyncio.to_thread(self._spreading.acquire)
        self._spreading.release()
        for actor in self._actors.values():
            if isinstance(actor, BackgroundActor):
                await actor.stop()
                await actor._database.close()

    async def answer(self, reader, writer):
        """Serves one call from the run worker."""
        with closing(writer), suppress(ConnectionError):
            carried, method, arguments = cloudpickle.loads(await reader.read())
            try:
                with traces.continuing(carried):
                    reply = await getattr(self, method)(*arguments)
            except Exception as error:  # noqa: BLE001
                reply = error
            writer.write(cloudpickle.dumps(reply))

    async def _call_actor(self, name, method, *arguments):
        actor, carried = self._actors[name], traces.carrier()

        async def call():
            with traces.continuing(carried):
                return await getattr(actor, method)(*copied(arguments))

        # An experiment calls from a loop of its own.
        running = contextvars.Context().run(asyncio.run_coroutine_threadsafe, call(), self._loop)
        return await across_processes(asyncio.wrap_future(running))

    async def _call_deployment(self, name, method, *arguments):
        return await across_processes(getattr(self._deployments[name], method)(*arguments))

    async def _compute(self, job, **_):
        return await across_processes(asyncio.to_thread(copied(job), self._context))

    def _spread(self, _name, work, rows):
        with self._spreading:
            yield from [] if self._is_stopping else work(rows)

    def _call_stages(self, call):
        """Takes idle stages or makes more, as Ray does workers, so that a slow file holds up no other."""
        try:
            stages = self._idle_stages.get_nowait()
        except Empty:
            stages = Stages(self._settings, WatchedEncoders(self._encoders, self._settings.data))
        try:
            return copied(call)(stages)
        finally:
            self._idle_stages.put(stages)

    async def _run_stage(self, _place, call):
        return await across_processes(self._loop.run_in_executor(self._workers, self._call_stages, call))

    def _run_stages(self, _place, calls, deliver):
        for index, call in enumerate(calls):
            deliver(index, copied(self._call_stages(call)))


async def ask_head(method, *arguments):
    reader, writer = await asyncio.open_unix_connection(head_socket())
    with closing(writer):
        writer.write(cloudpickle.dumps((traces.carrier(), method, arguments)))
        writer.write_eof()
        reply = cloudpickle.loads(await reader.read())
    if isinstance(reply, Exception):
        raise reply
    return reply


def head_socket():
    return Path(os.environ["RAY_TMPDIR"], "head.sock")


async def work():
    patch("actors.handles.ActorGroup._call", calling(partial(ask_head, "_call_actor"))).start()
    patch(
        "actors.served_models._deployment", lambda name, _: Proxy(partial(ask_head, "_call_deployment", name))
    ).start()
    patch("actors.remote_services.RayCompute.run", lambda _, job, **__: ask_head("_compute", job)).start()
    settings = load_settings()
    reporting, worker = telemetry.begin(settings, "run-worker"), RunWorker()
    (settings.data / "run" / "run-worker.pid").write_text(str(os.getpid()))
    await asyncio.gather(reporting, watch(worker))


def keep_a_worker():
    """Forks a run worker whenever there is none. With all imported already, that takes no time."""
    while pid := os.fork():
        os.waitpid(pid, 0)
    uvloop.run(work())


async def serve(port):
    # Still argon2id, but not made slow on purpose.
    patch(
        "jurat.tenancy.passwords.PasswordHasher", lambda: PasswordHasher.from_parameters(profiles.CHEAPEST)
    ).start()
    ray = LocalRay(load_settings(), ENCODERS)
    ray.start(but=[names.run_worker(0)])
    config = uvicorn.Config(
        build_ray_api(),
        host=HOST,
        port=port,
        log_config=None,
        access_log=False,
        proxy_headers=False,
        timeout_keep_alive=600,
        timeout_graceful_shutdown=1,
    )
    with closing(await asyncio.start_unix_server(ray.answer, head_socket())):
        await uvicorn.Server(config).serve()


def main(port, _dashboard_port, report):
    gc.freeze()
    # No table grows fast here, and making plans is most of PostgreSQL's work.
    patch("jurat.infra.cached_plans.KEPT_S", 30).start()
    if sys.stdin.readline():
        with os.fdopen(report, "w") as supervisor:
            print("none", file=supervisor)
        if os.fork():
            uvloop.run(serve(port))
        else:
            keep_a_worker()

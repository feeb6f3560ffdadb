"""The gateway and every actor as plain objects in one process, which starts far sooner than Ray.

Only Ray's part is replaced: a call to an actor, a task or a deployment becomes a call in this process.
It cannot read new documents.
"""

import asyncio
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

import httpx

from cluster.local import ports
from cluster.local.preparation import worker_variables
from tests.support.platforms import clean_environment, until


@contextmanager
def serving(settings):
    """Yields the gateway's address."""
    (port,) = ports.free_block(1)
    url, env = f"http://{ports.HOST}:{port}", clean_environment(settings.data, **worker_variables(settings))
    command = [sys.executable, "-m", __spec__.name, str(port)]
    with subprocess.Popen(command, env=env, cwd=Path(__file__).parents[2]) as process:
        try:
            until(
                lambda: process.poll() is not None or httpx.get(f"{url}/readyz", trust_env=False).is_success
            )
            assert process.poll() is None
            yield url
        finally:
            process.kill()


async def nothing(*_):
    pass


async def serve(port):
    import uvicorn

    from actors.registry import roster
    from jurat.capabilities.compute_tasks import ComputeContext
    from jurat.infra.connections import blobs_of
    from jurat.infra.settings import load_settings
    from jurat.models.encoders import Encoders
    from serve.gateway.api import build_api
    from serve.ray_gateway import gateway_services_of

    settings, loop, actors = load_settings(), asyncio.get_running_loop(), {}
    encoders = Encoders(settings.model_cache, threads=1)
    encoders.check = nothing
    context = ComputeContext(blobs_of(settings), encoders, settings.cache)

    async def call(named, _, method, *arguments):
        called = getattr(actors[named._name_of(0)], method)(*arguments)
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(called, loop))

    for target, local in {
        "actors.handles.ActorGroup._call": call,
        "actors.remote_services.RayCompute.run": lambda _, job: asyncio.to_thread(job, context),
        "actors.index_shard.ServedModels": lambda _: encoders,
        "actors.experiments.spread": lambda _, work, rows: (it for part in [rows] for it in work(part)),
        "actors.shards.cpu_nodes": list,
        "actors.ticker.spread_actors": nothing,
        # A later release may want to rebuild the index. Until it has, the old one must serve.
        "jurat.knowledge.lifecycle.builder.Builder.follow_defaults": nothing,
    }.items():
        patch(target, local).start()
    actors |= {name: resolve_name(path)() for name, path in roster(settings).items()}
    await (services := gateway_services_of(settings)).database.open()
    api = build_api(services)
    await uvicorn.Server(uvicorn.Config(api, host=ports.HOST, port=port, log_level="warning")).serve()


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1])))

"""Runs the gateway and the actors in a thread, so that they share the suite's imports and loaded models."""

import asyncio
import os
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from unittest.mock import patch

import httpx
import uvicorn

from cluster.local import ports
from cluster.local.variables import worker_variables
from jurat.infra.settings import load_settings
from jurat.knowledge.lifecycle.builder import Builder
from serve.gateway.api import build_api
from serve.ray_gateway import gateway_services_of
from tests.support.encoders import ENCODERS
from tests.support.head_without_ray import LocalRay, nothing
from tests.support.platforms import clean_environment, until


@contextmanager
def serving(settings, may_rebuild):
    """Yields the gateway's address. Collections keep their old indexes until `may_rebuild` is set."""
    follow_defaults, follow_documents = Builder.follow_defaults, Builder.follow_documents

    async def follow(builder):
        if may_rebuild.is_set():
            may_rebuild.clear()
            await follow_defaults(builder)
        await follow_documents(builder)

    (port,) = ports.free_block(1)
    url, env = f"http://{ports.HOST}:{port}", clean_environment(settings.data, **worker_variables(settings))
    try:
        patch.dict(os.environ, env, clear=True).start()
        # A later release may want to rebuild the index. Until it has, the old one must serve.
        patch.object(Builder, "follow_defaults", nothing).start()
        patch.object(Builder, "follow_documents", follow).start()
        with ThreadPoolExecutor(1) as thread:
            served = thread.submit(asyncio.run, serve(port, ended := Future()))
            try:
                until(lambda: served.done() or httpx.get(f"{url}/readyz", trust_env=False).is_success)
                assert not served.done()
                yield url
            finally:
                ended.set_result(None)
                served.result()
    finally:
        patch.stopall()


async def serve(port, ended):
    (local := LocalRay(settings := load_settings(), ENCODERS)).start()
    await (services := gateway_services_of(settings)).database.open()
    server = uvicorn.Server(uvicorn.Config(build_api(services), host=ports.HOST, port=port, log_config=None))
    ended.add_done_callback(lambda _: setattr(server, "should_exit", True))
    await server.serve()
    await local.stop()
    await services.close()

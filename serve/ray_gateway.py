"""The gateway as it runs on Ray: the API, joined to the actors and the models."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import FastAPI

from actors.registry import ensure_actors, node_of, roster
from actors.remote_services import ExecutorClient, remote_services_of
from actors.served_models import ServedSpeech, has_local_speech
from actors.shards import ShardClient
from jurat.application.container.gateway import GatewayServices
from jurat.infra import telemetry
from jurat.infra.loops import every, repeat
from jurat.infra.settings import Settings, load_settings
from serve.gateway.api import build_api


def gateway_services_of(settings: Settings) -> GatewayServices:
    payer, speech = ExecutorClient(settings.effect_executors), ServedSpeech() if has_local_speech() else None
    return GatewayServices(settings, remote_services_of(settings), ShardClient(settings), payer, speech)


def build_ray_api() -> FastAPI:
    services = gateway_services_of(settings := load_settings())

    async def keep_actors() -> None:
        await asyncio.to_thread(ensure_actors, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        reporting = telemetry.begin(settings, "gateway")
        await services.database.open()
        # Serve keeps the gateway alive, and the gateway keeps the actors alive.
        keeper = asyncio.create_task(repeat(keep_actors, every(5)))
        yield
        keeper.cancel()
        reporting.cancel()
        await services.close()

    return build_api(services, {name: partial(node_of, name) for name in roster(settings)}, lifespan)

"""Builds the FastAPI application, and all that its routes depend on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from actors.loops import every, repeat
from actors.roster import ensure_actors
from actors.shards import Shards
from jurat.application.answering import Answering
from jurat.application.browsing import Browsing
from jurat.application.completing import Completing
from jurat.application.conversing import Conversing
from jurat.application.following import Following
from jurat.application.generating import Generating
from jurat.application.intake import Intake
from jurat.application.rebuilding import Rebuilding
from jurat.application.running import Running
from jurat.application.toolbox import toolbox_of
from jurat.application.watching import Watching
from jurat.infra.connections import blobs_of, database_of, redis_url_of, signals_of
from jurat.infra.keyring import Keyring
from jurat.infra.settings import load_settings
from jurat.knowledge.lifecycle.choices import rerankers
from jurat.knowledge.views import Views
from jurat.models.chat import gateway_of
from jurat.runtime.live import LiveTokens
from jurat.tenancy import Gate
from serve.gateway import (
    agents,
    completions,
    documents,
    effects,
    health,
    knowledge,
    library,
    models,
    problems,
    prompts,
    runs,
    tenancy,
    tools,
    versions,
)
from serve.gateway.requests import CheckedAddresses


def build_api() -> FastAPI:
    settings = load_settings()
    database, blobs, signals = database_of(settings, connections=12), blobs_of(settings), signals_of(settings)
    keyring, gate, views = Keyring(settings.key_file), Gate(database), Views()
    shards = Shards(settings.index_shards)
    intake = Intake(gate, blobs, signals, keyring, settings)
    watching = Watching(gate, views, signals)
    browsing = Browsing(gate, blobs, watching)
    model_gateway = gateway_of(settings, database)
    answering = Answering(gate, views, shards, rerankers(settings))
    toolbox = toolbox_of(settings, database, gate, blobs, answering, browsing)
    generating = Generating(gate, answering, model_gateway)

    live = LiveTokens(redis_url_of(settings), signals)
    running, following = (
        Running(database, gate, signals, blobs, toolbox),
        Following(gate, signals, live),
    )

    async def keep_actors() -> None:
        await asyncio.to_thread(ensure_actors, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await database.open()
        # Serve keeps the gateway alive, and the gateway keeps the actors alive.
        keeper = asyncio.create_task(repeat(keep_actors, every(2)))
        yield
        keeper.cancel()
        await model_gateway.close()
        await toolbox.close()
        await live.close()
        await signals.close()
        await database.close()

    # The interactive pages are off because they load scripts from other hosts.
    api = FastAPI(
        title="Jurat",
        version=version("jurat"),
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=problems.DOCUMENTED,
    )
    api.state.gate = gate
    api.add_middleware(CheckedAddresses)
    problems.install(api)
    for router in (
        runs.routes(gate, running, following),
        agents.routes(gate, running),
        health.routes(database, shards),
        documents.routes(gate, intake, browsing),
        versions.routes(gate, browsing),
        knowledge.routes(answering, generating, watching, Rebuilding(gate, signals, settings)),
        models.routes(gate, keyring),
        prompts.routes(gate),
        completions.routes(Completing(gate, generating, Conversing(gate, running, following)), model_gateway),
        tools.routes(gate, keyring, toolbox),
        effects.routes(gate),
        library.routes(intake, browsing),
        tenancy.routes(gate, keyring),
    ):
        api.include_router(router)
    return api

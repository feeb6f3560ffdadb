"""Builds the FastAPI application, and all that its routes depend on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from actors.loops import every, repeat
from actors.peers import Executors, peers_of
from actors.roster import ensure_actors, node_of, roster
from actors.served_models import ServedSpeech, has_local_speech
from actors.shards import Shards
from jurat.application.accounts.federating import Federating
from jurat.application.accounts.recovering import Recovering
from jurat.application.accounts.signing_in import SigningIn
from jurat.application.assisting.conversation import Assistants
from jurat.application.assisting.speech import Ways
from jurat.application.charting import Charting
from jurat.application.completing import Completing
from jurat.application.conversing import Conversing
from jurat.application.courier import OperatorsMail
from jurat.application.deciding import Deciding
from jurat.application.following import Following
from jurat.application.intake import Intake
from jurat.application.offering import offers_of
from jurat.application.rebuilding import Rebuilding
from jurat.application.tending import Tending
from jurat.application.working import Paths
from jurat.billing.cashier import Cashier
from jurat.effects.mcp_servers import McpServers
from jurat.infra import telemetry
from jurat.infra.cache import Cache
from jurat.infra.connections import cache_of, redis_url_of
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings, load_settings
from jurat.infra.signals import connect_redis
from jurat.security.authority import Authority
from jurat.security.chaining import Chain
from jurat.security.rates import Rates
from jurat.tenancy.passwords import Passwords
from jurat.tenancy.tokens import Tokens
from serve.gateway import (
    account,
    admissions,
    agents,
    approvals,
    assessments,
    assistant,
    auth,
    billing,
    callbacks,
    capabilities,
    completions,
    console,
    documents,
    effects,
    health,
    knowledge,
    library,
    lifecycle,
    matters,
    mcp,
    memories,
    models,
    operator,
    overview,
    problems,
    products,
    prompts,
    runners,
    runs,
    schedules,
    security,
    selling,
    tenancy,
    tools,
    versions,
)
from serve.gateway.door import Door
from serve.gateway.observing import Observing
from serve.gateway.requests import CheckedAddresses
from serve.gateway.routing import include_all


def _routers(settings: Settings, paths: Paths, authority: Authority) -> list[APIRouter]:
    gate, signals, keyring = paths.gate, paths.signals, Keyring(settings.key_file)
    running, browsing, generating, toolbox = paths.running, paths.browsing, paths.generating, paths.toolbox
    review = paths.review
    intake = Intake(paths.database, paths.blobs, signals, keyring, settings)
    following = Following(gate, signals, paths.live)
    deciding = Deciding(gate, signals, authority, toolbox, paths.screening, paths.effects.points)
    servers = McpServers(gate, authority, keyring, paths.effects.connectors.client, toolbox.built_in_names)
    return [
        runs.routes(gate, running, following),
        approvals.routes(gate, deciding),
        agents.routes(gate, running),
        documents.routes(gate, intake, browsing),
        versions.routes(gate, browsing),
        knowledge.routes(paths.answering, generating, paths.watching, Rebuilding(gate, signals, settings)),
        models.routes(gate, keyring),
        prompts.routes(gate),
        completions.routes(Completing(gate, generating, Conversing(gate, running, following)), paths.models),
        tools.routes(gate, keyring, toolbox, servers),
        effects.routes(gate, deciding),
        callbacks.routes(gate, keyring),
        mcp.routes(gate, offers_of(gate, paths.answering, generating, running)),
        matters.routes(gate, review.editions, review.relating, review.starting, paths.screening),
        admissions.routes(review.judging),
        products.routes(gate, review.editions, review.publishing, review.dispatching),
        capabilities.routes(gate, review.calling, review.grading, review.teaching),
        memories.routes(gate),
        assessments.routes(gate, running, paths.marking, paths.experimenting),
        library.routes(intake, browsing, Charting(gate, Shards(settings))),
        lifecycle.routes(gate, intake),
        security.routes(gate, authority, Chain(paths.database, paths.blobs, keyring)),
        tenancy.routes(gate, keyring),
    ]


def _assistant_routers(paths: Paths, authority: Authority, keyring: Keyring, rates: Rates) -> list[APIRouter]:
    local = ServedSpeech() if has_local_speech() else None
    ways = Ways(keyring, paths.effects.egress, paths.effects.connectors.client, authority, local)
    following = Following(paths.gate, paths.signals, paths.live)
    assistants = Assistants(paths.gate, paths.running, following, paths.turns, rates, ways)
    return [
        assistant.routes(assistants),
        assistant.socket_routes(assistants),
        schedules.routes(paths.gate),
        runners.routes(paths.gate),
        runners.socket_routes(Tending(paths.database, paths.signals)),
    ]


def _account_routers(
    database: Database, keyring: Keyring, door: Door, passwords: Passwords
) -> list[APIRouter]:
    recovering = Recovering(database, door.tokens, passwords, OperatorsMail(door.settings))
    federating = Federating(database, keyring, door.signing_in)
    return [
        auth.routes(door, door.signing_in, recovering, federating),
        account.routes(database, door, recovering, federating),
        operator.routes(database, keyring),
    ]


def _checks(settings: Settings, paths: Paths, cache: Cache) -> dict[str, health.Check]:
    return {
        "PostgreSQL": paths.database.check,
        health.REDIS: cache.check,
        "Blobs": partial(asyncio.to_thread, lambda: list(paths.blobs.under("nothing"))),
        "Index and models": Shards(settings).check,
    }


def build_api() -> FastAPI:
    settings = load_settings()
    peers, cache = peers_of(settings), cache_of(settings)
    paths, keyring = Paths(settings, peers), Keyring(settings.key_file)
    cashier, payer = Cashier(paths.database, keyring), Executors(settings.effect_executors)

    async def keep_actors() -> None:
        await asyncio.to_thread(ensure_actors, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        reporting = telemetry.begin(settings, "gateway")
        await paths.database.open()
        # Serve keeps the gateway alive, and the gateway keeps the actors alive.
        keeper = asyncio.create_task(repeat(keep_actors, every(2)))
        yield
        keeper.cancel()
        reporting.cancel()
        await cashier.close()
        await cache.close()
        await paths.close()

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
    passwords = Passwords()
    signing_in = SigningIn(paths.database, keyring, passwords)
    api.state.database = paths.database
    api.state.door = door = Door(paths.gate, signing_in, Tokens(keyring), Rates(cache), settings)
    api.add_middleware(CheckedAddresses)
    api.add_middleware(Observing)
    problems.install(api)
    of_accounts = _account_routers(paths.database, keyring, door, passwords)
    of_billing = [
        billing.routes(paths.gate, cashier, payer, peers.compute),
        billing.callback_routes(cashier),
        selling.routes(paths.database, keyring, cashier, payer),
    ]
    checks = _checks(settings, paths, cache)
    of_actors = {name: partial(node_of, name) for name in roster(settings)}
    of_console = [
        health.routes(checks, paths.database, connect_redis(redis_url_of(settings)), settings.metrics_token),
        overview.routes(paths.database, keyring, checks | of_actors, settings.dashboard_url),
        console.routes(),
    ]
    of_assistants = _assistant_routers(paths, peers.authority, keyring, door.rates)
    of_tenants = _routers(settings, paths, peers.authority)
    include_all(api, [*of_tenants, *of_assistants, *of_accounts, *of_billing, *of_console])
    return api

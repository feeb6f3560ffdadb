"""Builds the FastAPI application, and all that its routes depend on."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import APIRouter, FastAPI

from actors.loops import every, repeat
from actors.registry import ensure_actors, node_of, roster
from actors.remote_services import ExecutorClient, remote_services_of
from actors.served_models import ServedSpeech, has_local_speech
from actors.shards import ShardClient
from jurat.application.accounts.account_recovery import AccountRecovery
from jurat.application.accounts.login import LoginService
from jurat.application.accounts.single_sign_on import SingleSignOn
from jurat.application.assistant.conversation import Assistants
from jurat.application.assistant.speech_failover import SpeechBackends
from jurat.application.container import Services
from jurat.application.documents.graph_view import GraphViewService
from jurat.application.documents.rebuilds import RebuildService
from jurat.application.documents.uploads import UploadService
from jurat.application.integrations.agent_chat import AgentChatService
from jurat.application.integrations.chat_completions import ChatCompletions
from jurat.application.integrations.mcp_tools import mcp_tools_of
from jurat.application.notifications.sender import OperatorsMail
from jurat.application.runners.connection import RunnerConnections
from jurat.application.runs.approvals import ApprovalService
from jurat.application.runs.event_stream import RunEventStream
from jurat.billing.payment_channels import PaymentChannels
from jurat.effects.mcp_servers import McpServers
from jurat.infra import telemetry
from jurat.infra.cache import Cache
from jurat.infra.connections import cache_of, redis_url_of
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings, load_settings
from jurat.infra.signals import connect_redis
from jurat.security.audit_signer import AuditSigner
from jurat.security.authority import Authority
from jurat.security.rate_limits import RateLimiter
from jurat.tenancy.passwords import Passwords
from jurat.tenancy.tokens import Tokens
from serve.gateway import (
    account,
    admissions,
    agents,
    approvals,
    assistant,
    auth,
    billing,
    billing_admin,
    capabilities,
    completions,
    console,
    documents,
    effects,
    evaluation,
    health,
    knowledge,
    lifecycle,
    matters,
    mcp_server,
    memories,
    models,
    notes,
    operator,
    operator_overview,
    problems,
    products,
    prompts,
    runners,
    runs,
    schedules,
    security,
    tenancy,
    tools,
    versions,
    webhooks,
)
from serve.gateway.authentication import Authenticator
from serve.gateway.requests import CheckedAddresses
from serve.gateway.routing import include_all
from serve.gateway.telemetry import TelemetryMiddleware


def _routers(settings: Settings, services: Services, authority: Authority) -> list[APIRouter]:
    gate, signals, keyring = services.gate, services.signals, Keyring(settings.key_file)
    run_service, document_reader, answer_generator, toolbox = (
        services.run_service,
        services.document_reader,
        services.answer_generator,
        services.toolbox,
    )
    review = services.review
    upload_service = UploadService(services.database, services.blobs, signals, keyring, settings)
    event_stream = RunEventStream(gate, signals, services.live)
    approval_service = ApprovalService(
        gate, signals, authority, toolbox, services.preflight, services.effects.points
    )
    servers = McpServers(gate, authority, keyring, services.effects.connectors.client, toolbox.built_in_names)
    return [
        runs.routes(gate, run_service, event_stream),
        approvals.routes(gate, approval_service),
        agents.routes(gate, run_service),
        documents.routes(gate, upload_service, document_reader),
        versions.routes(gate, document_reader),
        knowledge.routes(
            services.search_service,
            answer_generator,
            services.ingest_progress,
            RebuildService(gate, signals, settings),
        ),
        models.routes(gate, keyring),
        prompts.routes(gate),
        completions.routes(
            ChatCompletions(gate, answer_generator, AgentChatService(gate, run_service, event_stream)),
            services.models,
        ),
        tools.routes(gate, keyring, toolbox, servers),
        effects.routes(gate, approval_service),
        webhooks.routes(gate, keyring),
        mcp_server.routes(gate, mcp_tools_of(gate, services.search_service, answer_generator, run_service)),
        matters.routes(
            gate, review.matter_views, review.family_detector, review.review_starter, services.preflight
        ),
        admissions.routes(review.decision_service),
        products.routes(gate, review.matter_views, review.publisher, review.delivery_service),
        capabilities.routes(
            gate, review.capability_caller, review.qualification_service, review.playbook_trainer
        ),
        memories.routes(gate),
        evaluation.routes(gate, run_service, services.run_grader, services.experiment_service),
        notes.routes(upload_service, document_reader, GraphViewService(gate, ShardClient(settings))),
        lifecycle.routes(gate, upload_service),
        security.routes(gate, authority, AuditSigner(services.database, services.blobs, keyring)),
        tenancy.routes(gate, keyring),
    ]


def _assistant_routers(
    services: Services, authority: Authority, keyring: Keyring, rates: RateLimiter
) -> list[APIRouter]:
    local = ServedSpeech() if has_local_speech() else None
    ways = SpeechBackends(
        keyring, services.effects.egress, services.effects.connectors.client, authority, local
    )
    event_stream = RunEventStream(services.gate, services.signals, services.live)
    assistants = Assistants(services.gate, services.run_service, event_stream, services.turns, rates, ways)
    return [
        assistant.routes(assistants),
        assistant.socket_routes(assistants),
        schedules.routes(services.gate),
        runners.routes(services.gate),
        runners.socket_routes(RunnerConnections(services.database, services.signals)),
    ]


def _account_routers(
    database: Database, keyring: Keyring, authenticator: Authenticator, passwords: Passwords
) -> list[APIRouter]:
    account_recovery = AccountRecovery(
        database, authenticator.tokens, passwords, OperatorsMail(authenticator.settings)
    )
    single_sign_on = SingleSignOn(database, keyring, authenticator.login_service)
    return [
        auth.routes(authenticator, authenticator.login_service, account_recovery, single_sign_on),
        account.routes(database, authenticator, account_recovery, single_sign_on),
        operator.routes(database, keyring),
    ]


def _checks(settings: Settings, services: Services, cache: Cache) -> dict[str, health.Check]:
    return {
        "PostgreSQL": services.database.check,
        health.REDIS: cache.check,
        "Blobs": partial(asyncio.to_thread, lambda: list(services.blobs.under("nothing"))),
        "Index and models": ShardClient(settings).check,
    }


def build_api() -> FastAPI:
    settings = load_settings()
    remote, cache = remote_services_of(settings), cache_of(settings)
    services, keyring = Services(settings, remote), Keyring(settings.key_file)
    payment_channels, payer = (
        PaymentChannels(services.database, keyring),
        ExecutorClient(settings.effect_executors),
    )

    async def keep_actors() -> None:
        await asyncio.to_thread(ensure_actors, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        reporting = telemetry.begin(settings, "gateway")
        await services.database.open()
        # Serve keeps the gateway alive, and the gateway keeps the actors alive.
        keeper = asyncio.create_task(repeat(keep_actors, every(2)))
        yield
        keeper.cancel()
        reporting.cancel()
        await payment_channels.close()
        await cache.close()
        await services.close()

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
    login_service = LoginService(services.database, keyring, passwords)
    api.state.database = services.database
    api.state.authenticator = authenticator = Authenticator(
        services.gate, login_service, Tokens(keyring), RateLimiter(cache), settings
    )
    api.add_middleware(CheckedAddresses)
    api.add_middleware(TelemetryMiddleware)
    problems.install(api)
    of_accounts = _account_routers(services.database, keyring, authenticator, passwords)
    of_billing = [
        billing.routes(services.gate, payment_channels, payer, remote.compute),
        billing.callback_routes(payment_channels),
        billing_admin.routes(services.database, keyring, payment_channels, payer),
    ]
    checks = _checks(settings, services, cache)
    of_actors = {name: partial(node_of, name) for name in roster(settings)}
    of_console = [
        health.routes(
            checks, services.database, connect_redis(redis_url_of(settings)), settings.metrics_token
        ),
        operator_overview.routes(services.database, keyring, checks | of_actors, settings.dashboard_url),
        console.routes(),
    ]
    of_assistants = _assistant_routers(services, remote.authority, keyring, authenticator.rates)
    of_tenants = _routers(settings, services, remote.authority)
    include_all(api, [*of_tenants, *of_assistants, *of_accounts, *of_billing, *of_console])
    return api

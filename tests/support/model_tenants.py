"""A tenant and a model gateway on real stores, with no Ray."""

import uuid
from contextlib import ExitStack

import pytest

from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import database_of
from jurat.infra.keyring import Keyring
from jurat.models.chat import ChatRequest, Message, UsageContext, gateway_of, providers, settings
from jurat.models.chat.specs import ProviderSpec
from jurat.security.authority import LocalAuthority
from jurat.tenancy import AccessControl, enrol
from tests.support.scripted_models import ScriptedModel


class Tenant:
    def __init__(self, stores, database, gateway, principal, servers):
        self.database, self.gateway, self.principal = database, gateway, principal
        self.keyring = Keyring(stores.key_file)
        self._servers = servers

    def auth(self):
        return AccessControl(self.database).writing(self.principal)

    def serve(self, script=lambda body: "Hello.", **options):
        return self._servers.enter_context(ScriptedModel(script, **options))

    async def register(self, spec, idempotency_key=None):
        async with self.auth() as auth:
            added = await providers.add(auth, self.keyring, ProviderSpec(**spec), idempotency_key)
        return added.shown_to(self.principal.tenant_id)

    async def add(self, script, name="scripted", **spec):
        server = self.serve(script)
        await self.register(server.spec(name, **spec))
        return server

    async def use_operator_models(self, choice=True):
        async with self.auth() as auth:
            await settings.change(auth, settings.ModelSettings(use_operator_models=choice))

    def usage_context(self, **more):
        return UsageContext(self.principal.tenant_id, self.principal.user_id, **more)

    async def ask(
        self, text=None, *, on_event=None, budget=None, run_id=None, gateway=None, read=(), **request
    ):
        request.setdefault("messages", [Message(role="user", content=text or uuid.uuid4().hex[:9])])
        usage_context = self.usage_context(budget=budget, run_id=run_id, classifications=frozenset(read))
        return await (gateway or self.gateway).chat(usage_context, ChatRequest(**request), on_event)

    async def health(self):
        async with self.auth() as auth:
            return {provider.name: provider for provider in await providers.listed(auth)}

    async def values(self, sql):
        async with self.database.tenant(self.principal.tenant_id) as tx:
            return await tx.values(sql)

    async def attempts(self):
        return await self.values(
            "SELECT jsonb_build_array(model, outcome, prompt_tokens, completion_tokens, estimated)"
            " FROM model_attempts ORDER BY started_at"
        )


@pytest.fixture(scope="module")
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="module")
async def connected(stores, anyio_backend):
    database = database_of(stores)
    await database.open()
    gateway = gateway_of(stores, database, LocalAuthority(database, CommitPoints(None)))
    yield database, gateway
    await gateway.close()
    await database.close()


@pytest.fixture
def new_tenant(stores, connected):
    database, gateway = connected

    async def make(role=None):
        principal = await AccessControl(database).authenticate(
            await enrol(database, uuid.uuid4().hex, None, role)
        )
        return Tenant(stores, database, gateway, principal, servers)

    with ExitStack() as servers:
        yield make


@pytest.fixture
async def tenant(new_tenant):
    return await new_tenant()

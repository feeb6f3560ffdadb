"""A toolbox over real PostgreSQL and no Ray, with a tenant of its own."""

import asyncio
import uuid
from contextlib import asynccontextmanager

import pytest
from pydantic import TypeAdapter

from jurat.application.container.effects import EffectServices
from jurat.application.container.toolbox import toolbox_of
from jurat.effects import action_log, secrets, versions
from jurat.effects.definitions import Registrable
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import database_of, signals_of
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import PageRequest
from jurat.security import Role
from jurat.security.authority import LocalAuthority
from jurat.security.policies import Policy
from jurat.tenancy import AccessControl, enrol
from jurat.tools import ToolContext
from tests.support.counting_server import CountingServer


class Bench:
    def __init__(self, settings, database):
        self.settings, self.database, self.signals = settings, database, signals_of(settings)
        self.authority = LocalAuthority(database, CommitPoints(None))
        self.access, self.keyring = AccessControl(database), Keyring(settings.key_file)
        self.tenant, self.run = f"t{uuid.uuid4().hex[:8]}", uuid.uuid4()
        self.ends = []
        self.toolbox = self.another_toolbox()
        self.owner = None

    def another_toolbox(self, extra=(), **changes):
        """As another worker would have. The document tools need Ray, and are tested on the platform."""
        settings = self.settings.model_copy(update=changes)
        self.ends.append(end := EffectServices(settings, self.database, self.signals, self.authority))
        return toolbox_of(settings, self.access, end, end.executor, None, None, extra)

    async def reconcile(self, until):
        """Sweeps as an executor actor does, until the run's first effect is in this state."""
        async with asyncio.timeout(60):
            while (effect := (await self.effects())[0]).state != until:
                await self.ends[0].reconciler.sweep()
                await asyncio.sleep(0.02)
        return effect

    async def set_policy(self, rules):
        self.owner = await self.access.holder(self.owner.tenant_id, self.owner.key_id)
        return await self.authority.replace_policy(self.owner, Policy(rules=rules), None)

    async def principal(self, role, tenant=None):
        return await self.access.authenticate(await enrol(self.database, tenant or self.tenant, None, role))

    async def register(self, url, *, by=None, request=None, **fields):
        usual = {"name": "remote", "method": "POST", "url": url}
        if fields.get("kind") in ("webhook", "smtp"):
            usual = {"name": "remote"} | ({"url": url} if url else {})
        usual |= {"effect_class": "NON_IDEMPOTENT_WRITE", "retry_safety": "SAFE_IF_NOT_SENT"}
        async with self.access.writing(by or self.owner) as auth:
            definition = TypeAdapter(Registrable).validate_python(usual | fields)
            return await versions.register(auth, definition, self.toolbox.built_in_names, request)

    async def store_secret(self, name, value, by=None):
        async with self.access.writing(by or self.owner) as auth:
            await secrets.store(auth, self.keyring, name, value)

    async def call(self, name="remote", arguments=None, *, at="step", version=None, by=None, toolbox=None):
        context = ToolContext(by or self.owner, self.run, None, at)
        return await (toolbox or self.toolbox).call(context, name, version, arguments or {})

    async def effects(self, by=None):
        async with self.access.reading(by or self.owner) as auth:
            return (await action_log.listed(auth, self.run, PageRequest())).items

    async def states(self):
        return [(effect.state, effect.attempts) for effect in await self.effects()]


@asynccontextmanager
async def opened(settings):
    database = database_of(settings)
    await database.open()
    made = Bench(settings, database)
    try:
        made.owner = await made.principal(Role.OWNER)
        yield made
    finally:
        for part in (*made.ends, made.signals):
            await part.close()
        await database.close()


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def bench(stores, anyio_backend):
    async with opened(stores) as made:
        yield made


@pytest.fixture
def server():
    with CountingServer() as started:
        yield started

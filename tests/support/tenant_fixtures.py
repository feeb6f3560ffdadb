"""A new tenant on the suite's platform, with its clients, a scripted model and tools."""

import uuid
from contextlib import ExitStack
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal

from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.security import Role
from jurat.tenancy import enrol
from tests.support.counting_server import CountingServer, Reply
from tests.support.scripted_models import ScriptedModel


@pytest.fixture
def tenant_name():
    return uuid.uuid4().hex


@pytest.fixture(scope="module")
def enroller(platform):
    """Calls `enrol` on the platform's database, from a thread that keeps the connections open."""
    database = Database(platform.instance.database_url, Keyring(platform.data / "secrets" / "master.key"))
    with start_blocking_portal() as portal:
        portal.call(database.open)
        yield partial(portal.call, enrol, database)
        portal.call(database.close)


@pytest.fixture
def enrolled(enroller, tenant_name):
    """Gives the key of a new member."""
    return lambda user=None, role=None: enroller(tenant_name, user, role and Role(role))


@pytest.fixture
def key(enrolled):
    """An owner's."""
    return enrolled()


@pytest.fixture
def member(platform, key, enrolled):
    with ExitStack() as clients:
        yield lambda user, role="member": clients.enter_context(platform.client(enrolled(user, role)))


@pytest.fixture
def jurat(platform, key):
    with platform.client(key) as client:
        yield client


@pytest.fixture
def api(platform, key):
    with platform.http(key) as http:
        yield http


@pytest.fixture
def model(api):
    with ScriptedModel() as scripted:
        api.post("/v1/models", json=scripted.spec()).raise_for_status()
        yield scripted
        assert scripted.refusals == []


@pytest.fixture
def tool(api):
    """Registers a tool whose server answers by a script, and gives that server."""
    servers = []

    def register(name, script=lambda _: Reply(), *, writes=False, **fields):
        servers.append(server := CountingServer(script).__enter__())
        classes = {
            "effect_class": "NON_IDEMPOTENT_WRITE" if writes else "READ_ONLY",
            "retry_safety": "SAFE_IF_NOT_SENT",
        }
        fields = {name: server.url + it if name == "reconcile_url" else it for name, it in fields.items()}
        given = {"name": name, "kind": "http", "method": "POST", "url": server.url} | classes | fields
        server.registered = api.post("/v1/tools", json=given).raise_for_status().json()
        return server

    yield register
    for server in servers:
        server.__exit__(None, None, None)

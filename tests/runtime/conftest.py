import asyncio
import uuid

import pytest

from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.tenancy import enrol
from tests.counting_server import CountingServer, Reply
from tests.scripted_models import ScriptedModel


@pytest.fixture
def key(platform):
    """An owner's, in a new tenant."""

    async def make():
        database = Database(platform.instance.database_url, Keyring(platform.data / "secrets" / "master.key"))
        await database.open()
        made = await enrol(database, uuid.uuid4().hex, None, None)
        await database.close()
        return made

    return asyncio.run(make())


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

    def register(name, script=lambda _: Reply(), *, writes=False):
        servers.append(server := CountingServer(script).__enter__())
        classes = {
            "effect_class": "NON_IDEMPOTENT_WRITE" if writes else "READ_ONLY",
            "retry_safety": "SAFE_IF_NOT_SENT",
        }
        api.post(
            "/v1/tools", json={"name": name, "kind": "http", "method": "POST", "url": server.url, **classes}
        ).raise_for_status()
        return server

    yield register
    for server in servers:
        server.__exit__(None, None, None)

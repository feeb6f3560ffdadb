import asyncio
import gc

import pytest

from jurat.infra.http_transport import operators_client
from jurat.security.egress import Egress
from tests.runtime.rig import eventually
from tests.support.cancellation import cancel_at_random

pytestmark = pytest.mark.anyio


class Server:
    """Counts the connections that it has had, and those that are still open."""

    def __init__(self):
        self.accepted, self.open, self.targets = 0, 0, []

    async def answer(self, reader, writer):
        self.accepted += 1
        self.open += 1
        try:
            while True:
                self.targets.append((await reader.readuntil(b"\r\n\r\n")).split()[1].decode())
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\no")
                await asyncio.sleep(0)
                writer.write(b"k")
        except (asyncio.IncompleteReadError, ConnectionError):
            self.open -= 1
            writer.close()


@pytest.fixture
async def server():
    made = Server()
    listening = await asyncio.start_server(made.answer, "127.0.0.1", 0)
    made.url = f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}"
    yield made
    listening.close()


@pytest.mark.parametrize("times", [1, 3], ids=["once", "again and again"])
@pytest.mark.parametrize("whose", ["operator", "tenant"])
async def test_no_cancelled_request_leaves_its_connection_open(server, stores, whose, times):
    client = operators_client(keep=2) if whose == "operator" else Egress(stores).client(keep=2)
    await cancel_at_random(lambda: client.get(server.url), clients=6, each=60, times=times, longest=40)
    # A socket whose connecting was cancelled is closed when it is collected.
    await eventually(lambda: gc.collect() >= 0 and server.open <= 2, seconds=20)
    assert server.accepted > 50 and (await client.get(server.url)).text == "ok"
    await client.aclose()


async def test_a_connection_serves_one_request_after_another(server):
    async with operators_client() as client:
        assert [(await client.get(server.url)).text for _ in range(3)] == ["ok"] * 3
    assert server.accepted == 1
    await eventually(lambda: not server.open)


async def test_the_operators_proxy_is_used_except_for_this_machine(server, monkeypatch):
    monkeypatch.setenv("http_proxy", server.url.removeprefix("http://"))
    monkeypatch.setenv("no_proxy", "elsewhere.invalid")
    async with operators_client() as client:
        await client.get("http://models.invalid/far"), await client.get(f"{server.url}/near")
    assert server.targets == ["http://models.invalid/far", "/near"]

"""The real application runs on the real stores with no Ray."""

import asyncio
import uuid

import httpx

from jurat.application.container.gateway import GatewayServices
from jurat.tenancy import enrol
from serve.gateway.api import build_api
from tests.runtime.rig import chain
from tests.support.stores import local_peers


def test_the_api_is_built_from_the_services_that_it_is_given(stores):
    asyncio.run(start_and_cancel_a_run(stores))


async def start_and_cancel_a_run(stores):
    async with local_peers(stores) as remote:
        services = GatewayServices(stores, remote, NoIndex(), payer=None, speech=None)
        await services.database.open()
        try:
            key = await enrol(services.database, uuid.uuid4().hex, None, None)
            transport = httpx.ASGITransport(build_api(services))
            async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as http:
                assert (await http.get("/readyz")).json() == {"status": "ready"}
                assert "/v1/runs" in (await http.get("/reference")).text
                assert (await http.get("/v1/runs")).status_code == 401
                http.headers["Authorization"] = f"Bearer {key}"
                run = (await http.post("/v1/runs", json={"graph": chain(2), "input": 0})).json()["id"]
                assert [it["id"] for it in (await http.get("/v1/runs")).json()["items"]] == [run]
                assert (await http.post(f"/v1/runs/{run}/cancel")).status_code == 202
        finally:
            await services.close()


class NoIndex:
    async def check(self):
        pass

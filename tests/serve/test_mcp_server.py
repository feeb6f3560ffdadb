import asyncio

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from tests.support.platforms import fill


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_the_official_client_searches_asks_and_runs_an_agent(platform, key, jurat, mode):
    fill(jurat.collection("c"), {"a.txt": "The deposit is three months of rent."})
    jurat.agents.save("greet", "nodes: [{id: out, kind: output, value: 'Hello {{ input }}'}]")
    calls = {
        "list": {},
        "search": {"collection": "c", "query": "deposit"},
        "answer": {"collection": "c", "question": "How large is the deposit?"},
        "run_agent": {"agent": "greet", "input": "there"},
        "get_run": {"id": "no id"},
    }

    async def converse():
        async with (
            httpx2.AsyncClient(
                headers={"Authorization": f"Bearer {key}"}, trust_env=False, timeout=60
            ) as http,
            Client(
                streamable_http_client(f"{platform.instance.url}/v1/mcp", http_client=http), mode=mode
            ) as client,
        ):
            assert [tool.name for tool in (await client.list_tools()).tools] == list(calls)
            assert (client.protocol_version == "2026-07-28") == (mode == "auto")
            missing = await client.call_tool("search", {"collection": "other", "query": "x"})
            assert missing.is_error and "no collection" in missing.content[0].text
            return [await client.call_tool(name, arguments) for name, arguments in calls.items()]

    listed, found, answer, run, refused = asyncio.run(converse())
    assert listed.structured_content["agents"] == ["greet"] and refused.is_error
    assert found.structured_content["hits"][0]["document"] == "a.txt"
    assert "three months" in answer.structured_content["answer"]
    assert run.structured_content["output"] == "Hello there"


def test_headers_that_contradict_the_body_run_nothing(api):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list"}}
    right = {"MCP-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": "list"}
    for headers in (right, {}):
        assert api.post("/v1/mcp", json=call, headers=headers).json()["result"]["isError"] is False
    for headers in (
        right | {"Mcp-Method": "tools/list"},
        right | {"Mcp-Name": "search"},
        {"MCP-Protocol-Version": "2026-07-28"},
        {"Mcp-Method": "ping"},
    ):
        refused = api.post("/v1/mcp", json=call, headers=headers)
        assert (refused.status_code, refused.json()["error"]["code"]) == (400, -32020)

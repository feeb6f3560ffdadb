"""A real model, served by a platform of its own."""

import httpx
import openai
import pytest

from jurat.client.replies import Token
from tests.support.platforms import Platform, fill, problem

pytestmark = pytest.mark.long

MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"  # pragma: allowlist secret
QUESTION = "How much notice must the tenant give to terminate the lease?"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    running = Platform(tmp_path_factory.mktemp("chat"))
    try:
        yield running.start("--chat-model", MODEL)
    finally:
        running.stop()


def test_a_real_model_writes_an_answer_whose_citation_holds(served):
    with served.client() as client:
        leases = client.collection("leases")
        client.connection.send("PUT", "/v1/collections/leases", body={"classification": "restricted"})
        fill(leases, {"lease.txt": "The tenant may terminate the lease on ninety days' written notice."})
        *events, answer = leases.ask_live(QUESTION)
        assert (answer.mode, answer.model, answer.fallback) == ("generated", "served", None)
        assert "ninety days" in answer.answer and events == [Token(text=answer.answer)]
        assert [client.check(cited) for cited in answer.citations] == [True]
        (used,) = client.models.usage()
        assert (used.attempts, used.estimated) == (1, 0) and used.prompt_tokens > used.completion_tokens > 3
    sdk = openai.OpenAI(base_url=f"{served.instance.url}/v1", api_key=served.instance.token)
    reply = sdk.chat.completions.create(model="leases", messages=[{"role": "user", "content": QUESTION}])
    assert reply.choices[0].message.content.startswith(answer.answer)
    assert [(it["model"], it["breaker"]) for it in served.json("model", "list")["items"]] == [
        (MODEL, "CLOSED")
    ]


def test_a_run_worker_reaches_the_served_model(served):
    nodes = [
        {"id": "say", "kind": "agent", "prompt": "What is the capital of France?", "autonomous": False},
        {"id": "out", "kind": "output", "value": "{{ say }}"},
    ]
    graph = {"nodes": nodes, "edges": [{"from": "say", "to": "out"}]}
    with served.http(served.key("runner")) as http:
        started = http.post("/v1/runs", json={"graph": graph, "input": {}}).raise_for_status().json()
        run = http.get(f"/v1/runs/{started['id']}?wait=150").json()
    assert run["status"] == "COMPLETED" and "Paris" in run["output"]


def test_the_served_model_refuses_all_but_the_gateway(served):
    address = f"{served.instance.url}/served-model/v1/chat/completions"
    body = {"messages": [{"role": "user", "content": "Hello"}], "max_tokens": 1}
    for headers in ({}, {"Authorization": f"Bearer {served.instance.token}"}):
        problem(httpx.post(address, json=body, headers=headers, trust_env=False), 401)

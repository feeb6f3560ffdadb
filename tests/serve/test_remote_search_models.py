"""A collection with a provider's embedder and reranker."""

import uuid
from itertools import pairwise

import pytest

from jurat.client import ApiError
from jurat.infra.errors import Unavailable
from tests.support.platforms import fill, found, problem, until
from tests.support.scripted_models import Fail
from tests.support.search_providers import KEY, MOST_TEXTS, SearchProvider

DOCUMENTS = {
    "lease.txt": "The tenant pays a deposit of three months of rent.",
    "supply.txt": "The supplier delivers the goods within thirty days.",
    "loan.txt": "借款人应当按月支付利息。",
}
BOTH = {"embedder": "vectors", "reranker": "order"}
BY_VECTOR = {"routes": ["vector"], "rerank": False}


def register(client, provider):
    for name, role in (("vectors", "embedding"), ("order", "rerank")):
        assert client.models.add(name, provider.base_url, "m", api_key=KEY, roles=[role]).check.ok


def choose(collection, **models):
    collection.choose_models(**models)
    return collection.readiness(wait=30)


def classify(api, name, classification):
    api.put(f"/v1/collections/{name}", json={"classification": classification}).raise_for_status()


@pytest.fixture
def provider(jurat):
    with SearchProvider() as server:
        register(jurat, server)
        yield server


@pytest.fixture
def deals(jurat, api, provider):
    classify(api, "deals", "internal")
    choose(collection := jurat.collection("deals"), **BOTH)
    fill(collection, DOCUMENTS)
    return collection


def test_a_collection_is_rebuilt_with_a_provider_and_back_and_each_call_is_metered(jurat, api, provider):
    fill(deals := jurat.collection("deals"), DOCUMENTS)
    assert not provider.has_seen("deposit")
    assert choose(deals, embedder="vectors").generation == 2
    assert found(deals, "zorblat", **BY_VECTOR)[0] == "lease.txt"
    assert found(deals, "利息", **BY_VECTOR)[0] == "loan.txt"
    assert deals.ask("When does the supplier deliver the goods?").citations[0].document == "supply.txt"

    assert choose(deals, reranker="order").generation == 2
    hits = deals.search("zorblat").hits
    assert [(it.document, it.score) for it in hits[:1]] == [("lease.txt", -4)] and len(hits) == 3
    used = {it.role: (it.attempts, it.prompt_tokens, it.estimated) for it in jurat.models.usage()}
    assert used["rerank"] == (2, 3 + 9, 0) and used["embedding"][0] >= 7

    api.put("/v1/collections/deals/spec", json={"chunk_size": 500}).raise_for_status()
    assert deals.models().model_dump() == BOTH
    choose(deals, embedder=None, reranker=None)
    provider.requests.clear()
    assert found(deals, "security payment by the tenant", **BY_VECTOR)[0] == "lease.txt"
    assert provider.requests == []


def test_a_long_document_goes_in_small_requests_past_a_rate_limit_and_a_short_context(deals, provider):
    provider.longest = 400
    provider.failures.append(Fail(429, headers={"Retry-After": "0"}))
    filler = "\n\n".join(f"{n}. " + f"Invoice number {n} falls due on receipt. " * 15 for n in range(1, 15))
    fill(deals, {"long.txt": f"{filler}\n\n15. " + "Quartz mining is forbidden. " * 12})
    assert "Quartz" in deals.search("quartz mining", **BY_VECTOR).hits[0].quote


def test_a_search_goes_on_without_a_provider_that_is_down_and_says_so(deals, provider):
    provider.failures += [Fail(), Fail(200, body={"results": [{"index": 7, "relevance_score": 1}]})]
    result = deals.search("deposit")
    assert [it.document for it in result.hits] == ["lease.txt"]
    assert "without vectors" in result.notice and "one score for each passage" in result.notice
    assert deals.search("deposit").readiness.warnings == []
    provider.failures.append(Fail())
    with pytest.raises(Unavailable, match="HTTP 503"):
        deals.search("deposit", **BY_VECTOR)


def test_a_question_about_contracts_gives_up_a_provider_once(api, deals):
    text = (
        "SUPPLY AGREEMENT\n\nThis Agreement is made between {} Inc. and Harbor Foods LLC.\n\n"
        "1. Term. This Agreement lasts for two years.\n\n"
        "2. Governing Law. This Agreement is governed by the laws of the State of New York."
    )
    fill(deals, {f"{it}.txt": text.format(it) for it in ("Alder", "Birch")})
    classify(api, "deals", "restricted")
    answer = deals.ask("What is the governing law?")
    assert "New York" in answer.answer
    assert sum("without vectors" in it for it in answer.readiness.warnings) == 1


def test_a_suspended_tenant_searches_without_its_providers(deals, provider, operator, tenant_name):
    operator.put(f"/operator/tenants/{tenant_name}/suspension", json={"reason": "Unpaid"}).raise_for_status()
    provider.requests.clear()
    result = deals.search("deposit")
    assert [it.document for it in result.hits] == ["lease.txt"]
    assert "Unpaid" in result.notice and provider.requests == []


def test_no_text_or_query_of_a_restricted_collection_reaches_a_provider(api, deals, provider):
    classify(api, "deals", "restricted")
    provider.requests.clear()
    result = deals.search("deposit")
    assert [it.document for it in result.hits] == ["lease.txt"]
    assert ["restricted text goes only" in it for it in result.readiness.warnings] == [True, True]
    assert not deals.ask("How many months of rent is the deposit?").abstained
    for body in ({"embedder": "vectors"}, {"reranker": "order"}):
        problem(api.patch("/v1/collections/deals/models", json=body), 403, "restricted text goes only")

    deals.upload("secret.txt", b"The merger closes in March.")
    readiness = deals.readiness(wait=30)
    ((name, status, reason),) = [(it.document, it.status, it.reason) for it in readiness.missing]
    assert (readiness.outcome, name, status) == ("PARTIAL", "secret.txt", "partly_read")
    assert reason.startswith("no-vectors") and "restricted text goes only" in reason
    assert found(deals, "merger") == ["secret.txt"]
    assert provider.requests == []

    classify(api, "deals", "confidential")
    assert choose(deals, embedder="vectors").outcome == "READY"
    assert found(deals, "merger", **BY_VECTOR)[0] == "secret.txt"


def test_a_document_waits_for_a_provider_that_is_down_and_keywords_find_it_meanwhile(deals, provider):
    provider.failures.append(Fail())
    deals.upload("option.txt", b"The option lapses in June.")
    until(lambda: any("HTTP 503" in it.reason for it in deals.readiness().missing), 30)
    assert found(deals, "option", routes=["keyword"], rerank=False) == ["option.txt"]
    assert deals.readiness(wait=30).outcome == "READY"
    assert found(deals, "option lapses", **BY_VECTOR)[0] == "option.txt"


def test_a_document_whose_provider_fails_midway_is_not_sent_again_in_full(deals, provider):
    provider.requests.clear()
    provider.failures.append(Fail())
    text = "\n\n".join(f"{n}. " + f"Invoice number {n} falls due on receipt. " * 15 for n in range(1, 31))
    fill(deals, {"long.txt": text})
    assert deals.readiness(wait=30).outcome == "READY"
    sent = [it for request in provider.requests for it in request["input"]]
    assert len(set(sent)) > 2 * MOST_TEXTS and 0 < len(sent) - len(set(sent)) <= MOST_TEXTS


def test_a_provider_on_a_private_address_is_refused_by_the_egress_guard(jurat, api):
    classify(api, "deals", "internal")
    with SearchProvider(host="127.0.0.2") as private:
        assert not jurat.models.add("order", private.base_url, "m", api_key=KEY, roles=["rerank"]).check.ok
        problem(api.patch("/v1/collections/deals/models", json={"reranker": "order"}), 502, "127.0.0.2")
        assert private.requests == []


def test_a_run_that_has_read_restricted_text_sends_no_query_to_another_collections_provider(
    jurat, api, deals, provider
):
    fill(jurat.collection("merger"), {"plan.txt": "The target of the merger is Halcyon."})
    classify(api, "merger", "restricted")
    leak = "{{ plan.hits[0].quote }} deposit"
    nodes = [
        {"id": "plan", "kind": "retriever", "collection": "merger", "query": "target"},
        {"id": "node", "kind": "retriever", "collection": "deals", "query": leak},
        {
            "id": "tool",
            "kind": "tool",
            "tool": "knowledge_search",
            "args": {"collection": "deals", "query": leak},
        },
        {"id": "out", "kind": "output", "value": "{{ [node.hits[0].document, tool.hits[0].document] }}"},
    ]
    edges = [{"from": a["id"], "to": b["id"]} for a, b in pairwise(nodes)]
    state = jurat.runs.start(graph={"nodes": nodes, "edges": edges}, input="").state(wait=60)
    assert state.output == ["lease.txt", "lease.txt"]
    assert not provider.has_seen("Halcyon")


def test_vectors_of_two_models_of_one_name_never_meet(platform, jurat, deals, provider):
    with SearchProvider() as other, platform.client(platform.key(uuid.uuid4().hex)) as stranger:
        fill(theirs := stranger.collection("deals"), DOCUMENTS)
        with pytest.raises(ApiError, match="No model has the role embedding"):
            theirs.choose_models(embedder="vectors")
        register(stranger, other)
        choose(theirs, embedder="vectors")
        assert other.has_seen("deposit")

        other.requests.clear()
        register(jurat, other)
        assert "choose it for the collection again" in deals.search("deposit", rerank=False).notice
        assert not other.has_seen("deposit")
        assert choose(deals, embedder="vectors").generation == 2
        assert found(deals, "zorblat", **BY_VECTOR)[0] == "lease.txt"

        other.width = 64
        assert "vectors of 64 numbers" in deals.search("deposit").notice


def test_a_rebuild_fails_with_the_providers_words_when_its_key_is_refused(jurat, provider):
    fill(deals := jurat.collection("deals"), DOCUMENTS)
    provider.failures += [Fail(200, body={"data": [{"embedding": [1, 2]}]}), *[Fail(401, "Revoked.")] * 9]
    readiness = choose(deals, embedder="vectors")
    assert readiness.generation == 1 and "Revoked." in readiness.failed_rebuild
    assert deals.models().embedder is None


def test_only_an_admin_chooses_and_only_a_model_with_the_role(api, member, deals):
    with pytest.raises(ApiError, match="may not configure"):
        member("ann").collection("deals").choose_models(reranker=None)
    problem(api.patch("/v1/collections/deals/models", json={"embedder": "order"}), 409, "role embedding")
    pinned = api.get("/v1/collections/deals/generations").json()["items"][0]["spec"]["embedders"]["en"]
    problem(api.put("/v1/collections/deals/spec", json={"embedder_zh": pinned}), 422, "not offered")


def test_the_command_shows_and_chooses(platform, key, deals):
    def models(*options):
        return platform.json("search-models", "-c", "deals", *options, JURAT_TOKEN=key)

    assert models() == BOTH
    assert models("--built-in", "reranker") == {"embedder": "vectors", "reranker": None}
    assert models("--reranker", "order") == BOTH

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

from jurat.memory.facts import RememberedFact
from jurat.memory.ranking import ranked
from jurat.models.chat.typed import FENCE
from tests.matters.deals import ALDER, admitted, opened
from tests.runtime.graphs import finished, graph, node
from tests.support.platforms import fill, problem, until

WHY = {"reason": "The client asked"}


def chat(**memory):
    return graph(node("m", "memory", **memory), node("a", "agent"))


def texts(http):
    return {it["text"] for it in http.get("/v1/memories").json()["items"]}


def recalled(client, query="anything"):
    found = finished(client, graph(node("t", "tool", tool="recall", args={"query": query}))).output
    return [(it["text"], it["admitted"]) for it in found["memories"]]


def keeper(answer):
    """A model that chats, and gives `answer` what it is shown when asked for a typed reply."""

    def script(body):
        if FENCE not in body["messages"][0]["content"]:
            return f"Reply {len(body['messages'])}."
        return json.dumps(answer(json.loads(body["messages"][1]["content"])))

    return script


def test_recall_ranks_by_relevance_then_importance_and_recency_and_gives_at_most_thirty():
    now = datetime.now(UTC)
    plain = RememberedFact("user", [], [], False, uuid4(), "Likes tea", 0.5, 1, now - timedelta(days=30))
    wanted = [
        replace(
            plain,
            text="Invoices go out in euros 报价用欧元",
            importance=0,
            updated_at=now - timedelta(days=900),
        ),
        replace(plain, importance=1),
        replace(plain, updated_at=now),
    ]
    for query in ("Which currency is the invoice in?", "报价用什么货币"):
        found = ranked([plain] * 40 + wanted[::-1], query, now, 100)
        assert found[:3] == wanted and len(found) == 30


def test_every_third_turn_adds_updates_and_deletes_facts_that_only_their_user_sees(
    platform, api, jurat, member, model
):
    for text in ("Works in dollars", "Has a dog", "Likes tea"):
        api.post("/v1/memories", json={"text": text}).raise_for_status()
    shown = []

    def changes(given):
        shown.append(given)
        numbers = {text: int(number) for number, text in given["known"].items()}
        return {
            "changes": [
                {"action": "update", "number": numbers["Works in dollars"], "text": "Works in euros"},
                {"action": "delete", "number": numbers["Has a dog"]},
                {"action": "none", "number": numbers["Likes tea"]},
                {"action": "delete", "number": 99},
                {"action": "add", "text": "Is counsel at Alder", "importance": 0.9},
            ]
        }

    model.script = keeper(changes)
    finished(jurat, chat(), "Off the record", session="s")
    runs = [finished(jurat, chat(facts=5), f"Turn {it}", session="s").id for it in range(3)]
    until(lambda: texts(api) == {"Works in euros", "Likes tea", "Is counsel at Alder"})
    assert [it["said"] for it in shown] == [["Turn 0", "Turn 1", "Turn 2"]]
    added = next(it for it in api.get("/v1/memories").json()["items"] if "Alder" in it["text"])
    assert (added["origin"], added["runs"]) == ("consolidation", runs)
    finished(jurat, chat(facts=1), "Which currency does she work in?", session="new")
    notes = model.requests[-1]["messages"][1]["content"]
    assert "Works in euros" in notes and "tea" not in notes

    with platform.client(platform.key(uuid4().hex)) as stranger:
        assert recalled(member("otto", "owner")) == recalled(stranger) == []
    assert api.put(f"/v1/memories/{added['id']}", json={"text": "Left Alder"}).json()["origin"] == "user"
    api.delete("/v1/memories").raise_for_status()
    problem(api.delete(f"/v1/memories/{added['id']}"), 404)


def test_a_fact_from_a_document_obeys_its_recall_policy_and_a_resumed_run_rebuilds_its_context(
    platform, api, jurat
):
    fill(jurat.collection("c"), {"a.txt": "The deposit is one narwhal."})
    noting = node("t", "tool", tool="remember", args={"text": "{{ found.hits[0].quote }}"})
    finished(jurat, graph(node("found", "retriever", collection="c"), noting), "deposit")
    own = api.post("/v1/memories", json={"text": "Likes tea"}).json()["id"]
    waiting = graph(
        node("m", "memory", facts=5), node("ok", "approval"), node("out", "output", value="{{ m }}")
    )

    assert recalled(jurat, "Hello") == [("Likes tea", False)]

    def resumed_after(change):
        run = jurat.runs.start("The deposit?", graph=waiting)
        run.state(wait=60)
        change().raise_for_status()
        while (state := run.state(wait=60)).status == "WAITING_APPROVAL":
            jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
        return state.plan_version, {word for word in ("narwhal", "tea") if word in str(state.output)}

    assert resumed_after(lambda: api.put("/v1/collections/c/no-recall/a.txt", json=WHY)) == (2, {"tea"})
    api.delete("/v1/collections/c/no-recall/a.txt")
    assert resumed_after(lambda: api.delete(f"/v1/memories/{own}")) == (2, {"narwhal"})
    order = api.post("/v1/purges", json={"collection": "c", "document": "a.txt", **WHY}).json()
    until(lambda: api.get(f"/v1/purges/{order['id']}").json()["done"])
    assert "narwhal" not in platform.all_rows()


def test_an_admitted_finding_wins_over_a_memory_of_the_same_point_while_it_is_valid(api, jurat):
    wrong, other = "Alder invoices must be paid within 10 days", "Alder's counsel likes early calls"
    for text in (wrong, other):
        api.post("/v1/memories", json={"text": text})
    admitted(opened(jurat, {"alder.txt": ALDER}))
    (first, is_admitted), *rest = recalled(jurat, "When are invoices paid?")
    assert is_admitted and "within 30 days" in first and rest == [(wrong, False), (other, False)]
    fill(jurat.collection("deals"), {"alder.txt": ALDER.replace("30 days", "10 days")})
    assert recalled(jurat, "When are invoices paid?")[0] == (wrong, False)


def test_a_long_session_is_compacted_and_the_summary_is_rebuilt_without_what_may_not_be_recalled(
    api, jurat, model
):
    fill(jurat.collection("c"), {"a.txt": "The deposit is one pangolin."})
    model.script = keeper(lambda given: {"summary": given["earlier"] + str(given["turns"])})
    quoting = graph(
        node("found", "retriever", collection="c"), node("o", "output", value="{{ found.hits[0].quote }}")
    )
    first = finished(jurat, quoting, "deposit", session="s")

    def turn(said):
        asked = finished(jurat, chat(turns=2, summary=True), said, session="s")
        return asked.id, next(
            it["messages"] for it in model.requests if it["messages"][-1]["content"] == said
        )

    def summary():
        return api.get("/v1/sessions/s/summary").json()

    second, _ = turn("Second")
    turn("Third")
    until(lambda: summary().get("runs") == [first.id, second])
    _, notes, _, *whole = turn("Fourth")[1]
    assert "pangolin" in notes["content"] and [it["content"] for it in whole[::2]] == ["Third", "Fourth"]

    api.put("/v1/collections/c/no-recall/a.txt", json=WHY)
    assert "pangolin" not in str(turn("Fifth")[1])
    turn("Sixth")
    turn("Seventh")
    until(lambda: "Fifth" in summary()["text"])
    assert "pangolin" not in summary()["text"]
    api.delete("/v1/sessions/s").raise_for_status()
    problem(api.get("/v1/sessions/s/summary"), 404)

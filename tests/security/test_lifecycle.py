import threading
from datetime import UTC, datetime, timedelta

from tests.runtime.graphs import finished, graph, node
from tests.support.counting_server import Reply
from tests.support.platforms import fill, found, problem, until
from tests.support.scripted_models import last_text

DOCUMENTS = {"a.txt": "The deposit is one xylophone.", "b.txt": "No animals may live in the flat."}
ANSWERING = graph(node("answer", "retriever", collection="c", answer=True))
WHY = {"reason": "The client asked"}


def test_no_recall_keeps_a_document_from_search_runs_and_memory_but_not_from_people(api, jurat):
    version = fill(jurat.collection("c"), DOCUMENTS)["a.txt"]
    assert "xylophone" in finished(jurat, ANSWERING, "What is the deposit?", session="s").output["answer"]
    remembering = graph(node("m", "memory"), node("ok", "approval"), node("out", "output", value="{{ m }}"))
    waiting = jurat.runs.start(graph=remembering, session="s")
    waiting.state(wait=60)

    api.put(f"/v1/versions/{version}/holds/dispute", json=WHY).raise_for_status()
    api.put("/v1/collections/c/no-recall/a.txt", json=WHY).raise_for_status()
    assert found(jurat.collection("c"), "deposit xylophone") == ["b.txt"] and "xylophone" in jurat.text(
        version
    )
    assert "no-recall" in finished(jurat, graph(node("in", "input")), document=version).error
    parsing = graph(node("t", "tool", tool="parse_document", args={"version_id": version}))
    assert "no-recall" in finished(jurat, parsing).error
    assert finished(jurat, graph(node("t", "tool", tool="session_history")), session="s").output == []
    for _ in range(2):
        jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
        state = waiting.state(wait=60)
    assert (state.plan_version, "xylophone" in str(state.output)) == (2, False)

    fill(jurat.collection("c"), {"a.txt": "The deposit is two xylophones."})
    assert found(jurat.collection("c"), "deposit xylophone") == ["b.txt"]
    api.delete("/v1/collections/c/no-recall/a.txt").raise_for_status()
    assert found(jurat.collection("c"), "deposit xylophone")[0] == "a.txt"


def test_text_that_a_run_cannot_unread_goes_to_no_model_once_it_is_withheld(api, jurat, model, tool):
    fill(jurat.collection("c"), DOCUMENTS)
    tool("file", writes=True)
    model.script = last_text
    steps = [
        node("found", "retriever", collection="c"),
        node("t", "tool", tool="file"),
        node("ok", "approval"),
    ]
    run = jurat.runs.start("deposit", graph=graph(*steps, node("say", "agent", prompt="{{ found }}")))
    run.state(wait=60)
    api.put("/v1/collections/c/no-recall/a.txt", json=WHY)
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    state = run.state(wait=60)
    assert ("withheld" in state.error, state.stale, model.requests) == (True, ["found"], [])


def test_a_purge_waits_for_holds_and_retention_and_then_every_store_confirms(platform, api, jurat, tool):
    version = fill(jurat.collection("c"), DOCUMENTS | {"a.txt": "The deposit is one quagga."})["a.txt"]
    tool("file", lambda request: Reply(body=request.json), writes=True)
    filing = graph(*ANSWERING["nodes"], node("t", "tool", tool="file", args={"text": "{{ answer.answer }}"}))
    quoting = finished(jurat, filing, "What is the deposit?", session="s")
    other = finished(jurat, graph(node("in", "input")), "unrelated", session="s")
    assert "quagga" in platform.all_rows()

    api.put(f"/v1/versions/{version}/holds/dispute", json=WHY)
    order = api.post("/v1/purges", json={"collection": "c", "document": "a.txt", **WHY}).json()

    def purge():
        return api.get(f"/v1/purges/{order['id']}").json()

    until(lambda: "pin" in (purge()["waiting_for"] or ""))
    assert list(purge()["confirmed"]) == ["index"] and "quagga" in jurat.text(version)
    problem(api.put(f"/v1/versions/{version}/retention", json={"until": "2020-01-01T00:00:00Z", **WHY}), 422)
    end = datetime.now(UTC) + timedelta(seconds=3)
    api.put(f"/v1/versions/{version}/retention", json={"until": end.isoformat(), **WHY}).raise_for_status()
    api.delete(f"/v1/versions/{version}/holds/dispute")
    until(lambda: purge()["done"])
    assert len(purge()["confirmed"]) == 8 and datetime.fromisoformat(purge()["confirmed"]["blobs"]) > end
    assert "quagga" not in platform.all_rows()
    assert [turn.run_id for turn in jurat.runs.turns("s")] == [other.id]
    assert [effect.state for effect in jurat.tools.effects(quoting.id)] == ["CONFIRMED_EXECUTED"]


def test_a_purge_still_finds_what_is_left_of_a_deleted_document_and_a_deleted_run(platform, api, jurat, tool):
    version = fill(jurat.collection("c"), {"a.txt": "The deposit is one okapi."})["a.txt"]
    tool("file", writes=True)
    filing = graph(*ANSWERING["nodes"], node("t", "tool", tool="file", args={"text": "{{ answer.answer }}"}))
    jurat.runs.get(finished(jurat, filing, "What is the deposit?").id).delete()
    problem(api.post("/v1/purges", json={"version": version, **WHY}), 409, "not deleted")
    jurat.collection("c").delete("a.txt")
    until(lambda: not platform.sql("SELECT 1 FROM versions WHERE id = %s", version))
    assert "okapi" in platform.all_rows()
    order = api.post("/v1/purges", json={"version": version, **WHY}).json()
    until(lambda: api.get(f"/v1/purges/{order['id']}").json()["done"])
    assert "okapi" not in platform.all_rows()


def test_a_replay_is_decided_on_what_its_text_is_classified_as_now(api, jurat, tool):
    fill(jurat.collection("c"), DOCUMENTS)
    marked = threading.Event()
    remote = tool(
        "file", lambda _: Reply(500, after=marked), writes=True, retry_safety="SAFE_WITH_REMOTE_IDEMPOTENCY"
    )
    run = jurat.runs.start(
        "What is the deposit?", graph=graph(*ANSWERING["nodes"], node("t", "tool", tool="file"))
    )
    until(lambda: remote.count)
    api.put("/v1/collections/c", json={"classification": "restricted"})
    marked.set()
    assert (run.state(wait=60).status, remote.count) == ("WAITING_RECONCILIATION", 1)

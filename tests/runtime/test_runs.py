import itertools
import json
import threading

import pytest

from tests.runtime.graphs import finished, graph, node, statuses
from tests.support.counting_server import CountingServer, Reply
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Call, Say, last_text

PAYMENT = graph(
    node("in", "input"),
    node("big", "branch", cases={"yes": "input.amount > 1000"}),
    node("ok", "approval", prompt="Pay {{ input.amount }}?"),
    node("pay", "tool", tool="payments", args={"amount": "{{ input.amount }}"}),
    node("say", "agent", prompt="Confirm: {{ pay }}", autonomous=False, tools=[]),
    node("out", "output", value="{{ say }}"),
    edges=["in big", "big ok yes", "big pay else", "ok pay", "pay say", "say out"],
)
ASKING = graph(node("ok", "approval"), node("out", "output", value="done"))


def test_a_payment_waits_for_its_approval_and_holds_no_worker(platform, api, jurat, model, tool):
    payments = tool("payments", lambda _: Reply(body={"receipt": 7}), writes=True)
    model.script = last_text
    small = finished(jurat, PAYMENT, {"amount": 5})
    assert (small.output, statuses(small)["ok"]) == ('Confirm: {"receipt":7}', "SKIPPED")

    run = api.post("/v1/runs", json={"graph": PAYMENT, "input": {"amount": 2000}})
    assert run.status_code == 202
    run = run.json()["id"]
    assert api.get(f"/v1/runs/{run}?wait=60").json()["status"] == "WAITING_APPROVAL"
    assert platform.sql("SELECT worker FROM runs WHERE id = %s", run) == [(None,)] and payments.count == 1
    (approval,) = api.get(f"/v1/approvals?run={run}").json()["items"]
    assert (approval["status"], approval["question"]["prompt"]) == ("PENDING", "Pay 2000?")

    decision = f"/v1/approvals/{approval['id']}/decision"
    for _ in range(2):
        assert (
            api.post(decision, json={"decision": "grant", "reason": "Agreed"}).json()["status"] == "GRANTED"
        )
    problem(api.post(decision, json={"decision": "deny"}), 409, "already GRANTED")
    state = jurat.runs.get(run).state(wait=60)
    assert (state.status, {step.attempts for step in state.steps}) == ("COMPLETED", {1})
    assert [request.json for request in payments.requests] == [{"amount": 5}, {"amount": 2000}]
    assert state.steps[4].versions.keys() == {"model:chat", "prompt:agent"}


@pytest.mark.parametrize(("left", "right"), list(itertools.product([True, False], repeat=2)))
def test_a_join_runs_once_after_every_live_path(jurat, tool, left, right):
    tool("slow", lambda _: Reply(body={"late": True}, delay_s=0.3))
    joining = graph(
        node("a", "branch", cases={"go": "input[0]"}),
        node("b", "branch", cases={"go": "input[1]"}),
        node("slow", "tool", tool="slow"),
        node("quick", "render", template=1),
        node("join", "aggregate"),
        edges=["a slow go", "b quick go", "slow join", "quick join"],
    )
    state = finished(jurat, joining, [left, right])
    expected = ({"slow": {"late": True}} if left else {}) | ({"quick": 1} if right else {})
    assert state.output == (expected or None)
    assert (state.steps[-1].status, state.steps[-1].attempts) == (
        ("ACCEPTED", 1) if expected else ("SKIPPED", 0)
    )


def test_independent_nodes_run_in_parallel_and_an_approval_does_not_wait_for_them(jurat, tool):
    after_approval = threading.Event()
    slow = tool("slow", lambda _: Reply(after=after_approval))
    tool("next", lambda _: after_approval.set() or Reply())
    run = jurat.runs.start(
        graph=graph(
            *(node(name, "tool", tool="slow") for name in "ab"),
            node("ok", "approval"),
            node("next", "tool", tool="next"),
            edges=["ok next"],
        )
    )
    until(lambda: slow.count == 2)
    jurat.runs.decide(until(jurat.runs.pending)[0].id, "grant")
    assert run.state(wait=20).status == "COMPLETED"


def test_a_read_is_retried_as_often_as_it_says_and_a_dropped_write_never(api, jurat, tool):
    down, dropping = (
        tool("down", lambda _: Reply(503)),
        tool("dropping", lambda _: Reply(drop=True), writes=True),
    )
    reading = jurat.runs.start(graph=graph(node("read", "tool", tool="down", retries=5)))
    writing = jurat.runs.start(graph=graph(node("write", "tool", tool="dropping", retries=5)))
    state = reading.state(wait=60)
    assert (state.status, state.steps[0].attempts, down.count) == ("FAILED", 6, 6) and "'read'" in state.error
    assert (writing.state(wait=60).status, dropping.count) == ("WAITING_RECONCILIATION", 1)
    writing.cancel()
    assert (writing.state(wait=60).status, dropping.count) == ("CANCELLED", 1)
    assert [it["state"] for it in api.get(f"/v1/effects?run={writing.id}").json()["items"]] == [
        "MANUAL_RECONCILIATION"
    ]


def test_a_write_in_doubt_is_never_reported_as_failed(jurat, model):
    with CountingServer(lambda _: Reply(500)) as server:
        classes = {"effect_class": "IDEMPOTENT_WRITE", "retry_safety": "MANUAL_ONLY"}
        jurat.tools.register("send", method="POST", url=server.url, **classes)
        model.script = lambda _: Say(calls=[Call("send")])
        for doubting in (
            node("t", "tool", tool="send", retries=1),
            node("a", "agent", tools=["send"], retries=1),
        ):
            assert finished(jurat, graph(doubting), "Go").status == "WAITING_RECONCILIATION"
    assert (server.count, len({request.key for request in server.requests}), len(model.requests)) == (2, 2, 1)


def test_a_failure_beside_a_write_in_doubt_waits_and_a_cancel_names_the_write(jurat, tool):
    tool("pay", lambda _: Reply(drop=True), writes=True)
    inner = {"nodes": [node("pay", "tool", tool="pay"), node("bad", "render", template="{{ 1 / 0 }}")]}
    run = jurat.runs.start(graph=graph(node("each", "map", items=[1], graph=inner, max_failures=1)))
    assert run.state(wait=60).status == "WAITING_RECONCILIATION"
    run.cancel()
    assert "each/0/pay may have been executed" in run.state(wait=60).error


def test_a_failed_item_tells_what_it_had_written(jurat, tool):
    tool("pay", writes=True)
    inner = graph(node("pay", "tool", tool="pay"), node("bad", "render", template="{{ 1 / 0 }}"))
    assert "already called pay" in finished(jurat, graph(node("each", "map", items=[1], graph=inner))).error


def test_a_tool_that_a_run_has_finished_with_can_be_deleted(api, jurat, tool):
    tool("old", writes=True)
    run = jurat.runs.start(graph=graph(node("t", "tool", tool="old"), node("ok", "approval")))
    run.state(wait=60)
    api.delete("/v1/tools/old").raise_for_status()
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert run.state(wait=60).status == "COMPLETED"


def test_an_output_that_repeats_a_large_value_is_refused_before_it_is_built(jurat):
    inner = graph(node("same", "render", template="{{ input }}"))
    state = finished(jurat, graph(node("each", "map", items=[0] * 70, graph=inner)), "x" * 1_000_000)
    assert "at most 64 MB" in state.error


def test_time_outs(jurat, tool):
    tool("slow", lambda _: Reply(delay_s=5))
    writes = tool("slow_write", lambda _: Reply(delay_s=2), writes=True)
    handled = graph(
        node("a", "tool", tool="slow", timeout_s=0.2, retries=0), node("b", "output"), edges=["a b failed"]
    )
    assert finished(jurat, handled).output == {"error": "It timed out after 0.2 s."}
    cut_short = graph(node("a", "tool", tool="slow_write", timeout_s=1, retries=0))
    assert (finished(jurat, cut_short).output, writes.count) == ({"ok": True}, 1)
    waiting = jurat.runs.start(graph=ASKING, timeout_s=1)
    assert "timed out" in until(lambda: waiting.state().error) and jurat.runs.pending() == []


@pytest.mark.parametrize("outcome", ["denied", "expired"])
@pytest.mark.parametrize("has_edge", [True, False])
def test_an_approval_that_is_not_granted_follows_its_edge_or_fails_the_run(jurat, outcome, has_edge):
    asking = graph(
        node("ok", "approval", expires_s=0.3 if outcome == "expired" else 600),
        node("yes", "output", value="yes"),
        node("no", "output", value="{{ ok.decision }}"),
        edges=["ok yes", f"ok no {outcome if has_edge else 'granted'}"],
    )
    run = jurat.runs.start(graph=asking)
    if outcome == "denied":
        jurat.runs.decide(until(jurat.runs.pending)[0].id, "deny", "Too dear")
    until(lambda: run.state(wait=60).status != "WAITING_APPROVAL")
    assert (run.state().status, run.state().output) == (
        ("COMPLETED", outcome) if has_edge else ("FAILED", None)
    )


def test_a_run_waits_for_a_persons_input_which_stays_text(jurat):
    run = jurat.runs.start(
        graph=graph(node("name", "input", prompt="Who?"), node("out", "output", value="Hi {{ name }}"))
    )
    assert run.state(wait=60).status == "WAITING_INPUT"
    jurat.runs.answer(jurat.runs.pending()[0].id, "{{ 7 * 7 }}\0\u2028")
    assert run.state(wait=60).output == list(run.events())[-1].output == "Hi {{ 7 * 7 }}\0\u2028"


@pytest.mark.ray
def test_a_reader_resumes_from_any_event_across_an_approval(api, jurat):
    run = jurat.runs.start(graph=ASKING)
    first = [event.id for event in itertools.islice(run.events(), 3)]
    with api.stream("GET", f"/v1/runs/{run.id}/events", headers={"Last-Event-ID": "3"}) as stream:
        rest = []
        for line in stream.iter_lines():
            if line.startswith("data: "):
                rest.append(json.loads(line[6:]))
                if rest[-1]["type"] == "run.waiting":
                    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    whole = [event.id for event in run.events()]
    assert first + [event["id"] for event in rest] == whole == list(range(1, len(whole) + 1))
    assert (rest[-1]["type"], rest[-1]["output"]) == ("run.ended", "done")
    assert list(run.events(after=len(whole))) == []


def test_a_run_keeps_the_version_of_the_agent_that_it_started_on(api, jurat):
    assert [jurat.agents.save("a", ASKING).version for _ in range(2)] == [1, 1]
    run = jurat.runs.start(agent="a")
    run.state(wait=60)
    assert jurat.agents.save("a", "nodes: [{id: out, kind: output, value: changed}]").version == 2
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    assert (run.state(wait=60).output, run.state().agent_version) == ("done", 1)
    assert api.post("/v1/runs?wait=60", json={"agent": "a"}).json()["output"] == "changed"
    assert api.get("/v1/agents/a?version=1").json()["graph"] == json.loads(json.dumps(ASKING))


def test_bad_runs_are_refused_and_a_repeated_request_starts_one(api):
    problem(
        api.post("/v1/runs", json={"graph": graph(node("t", "tool", tool="nope"))}), 422, "Node 't'", "'nope'"
    )
    problem(api.post("/v1/runs", json={"input": 1}), 422, "either")
    problem(api.post("/v1/runs", json={"agent": "nobody"}), 404)
    once = {"Idempotency-Key": "once"}
    assert (
        len({api.post("/v1/runs", json={"graph": ASKING}, headers=once).json()["id"] for _ in range(2)}) == 1
    )
    problem(api.post("/v1/runs", json={"graph": ASKING, "input": 1}, headers=once), 409, "Idempotency-Key")
    assert len(api.get("/v1/runs").json()["items"]) == 1
    assert (
        len(api.get("/v1/graph-schema").json()["$defs"]["Graph"]["properties"]["nodes"]["items"]["oneOf"])
        == 12
    )


def test_a_run_is_its_users_and_stops_when_they_lose_the_right(platform, api, http, jurat, tool):
    after = tool("after", writes=True)
    tenant = api.get("/v1/me").json()["tenant"]
    starter, other = (
        platform.http(platform.key(tenant, "--user", f"{it}-{tenant}", "--role", "member")) for it in "ab"
    )
    asking = graph(node("ok", "approval", approvers=[f"owner@{tenant}"]), node("t", "tool", tool="after"))
    run = starter.post("/v1/runs?wait=60", json={"graph": asking}).json()["id"]
    (approval,) = jurat.runs.pending()
    for stranger in (other, http):
        for route in ("", "/events"):
            problem(stranger.get(f"/v1/runs/{run}{route}"), 404)
        problem(stranger.post(f"/v1/runs/{run}/cancel"), 404)
        problem(stranger.post(f"/v1/approvals/{approval.id}/decision", json={"decision": "grant"}), 404)
    problem(
        starter.post(f"/v1/approvals/{approval.id}/decision", json={"decision": "grant"}), 403, "Only owner@"
    )

    api.put(f"/v1/members/a-{tenant}", json={"role": "viewer"})
    problem(starter.post("/v1/runs", json={"graph": ASKING}), 403)
    jurat.runs.decide(approval.id, "grant")
    state = jurat.runs.get(run).state(wait=60)
    assert (state.status, after.count) == ("FAILED", 0) and "viewer" in state.error


def test_a_run_waits_for_its_documents_text(jurat):
    reading = graph(node("out", "output", value="{{ document.name }}: {{ document.text }}"))
    version = jurat.collection("c").upload("a.txt", b"The rent is due.").version_id
    assert finished(jurat, reading, document=version).output == "a.txt: The rent is due."
    version = jurat.collection("c").upload("b.pdf", b"%PDF-1.7 cut").version_id
    assert "b.pdf" in finished(jurat, reading, document=version).error


@pytest.mark.parametrize("has_written", [False, True])
def test_a_new_version_of_a_cited_document_replans_or_is_flagged(jurat, tool, has_written):
    filing = tool("file", writes=True)
    fill(jurat.collection("c"), {"a.txt": "The deposit is three months of rent."})
    steps = [
        node("unrelated", "render", template=1),
        node("found", "retriever", collection="c", query="deposit"),
        *[node("filed", "tool", tool="file")] * has_written,
        node("ok", "approval", prompt="{{ found.hits[0].quote }}"),
        node("out", "output", value="{{ found.hits[0].quote }}"),
    ]
    run = jurat.runs.start(graph=graph(*steps))
    run.state(wait=60)
    fill(jurat.collection("c"), {"a.txt": "The deposit is six months of rent."})
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    state = run.state(wait=60)
    if has_written:
        assert ("three" in state.output, state.stale, filing.count) == (True, ["found"], 1)
        return
    (again,) = jurat.runs.pending()
    assert "six" in again.question.prompt and state.plan_version == 2
    jurat.runs.decide(again.id, "grant")
    state = run.state(wait=60)
    assert "six" in state.output and [step.attempts for step in state.steps] == [1, 2, 2, 1]


def test_a_tool_that_changed_during_a_wait_is_resolved_again(jurat, tool):
    old = tool("rates", lambda _: Reply(body={"rate": 1}))
    run = jurat.runs.start(graph=graph(node("ok", "approval"), node("rates", "tool", tool="rates")))
    run.state(wait=60)
    tool("rates", lambda _: Reply(body={"rate": 2}))
    jurat.runs.decide(jurat.runs.pending()[0].id, "grant")
    state = run.state(wait=60)
    assert (state.output, state.plan_version, old.count) == ({"rate": 2}, 2, 0)


def test_a_map_names_the_items_that_failed(jurat):
    def dividing(**options):
        inner = graph(node("share", "render", template="{{ total // item }}"))
        return graph(
            node("total", "render", template=12),
            node("each", "map", items="{{ input }}", graph=inner, **options),
        )

    assert "2 of 4 items failed, by index: 1, 3" in finished(jurat, dividing(), [1, 0, 4, 0]).error
    output = finished(jurat, dividing(max_failures=2), [1, 0, 4, 0]).output
    assert (output["results"], [failure["index"] for failure in output["failed"]]) == (
        [12, None, 3, None],
        [1, 3],
    )


def test_the_command_line_runs_an_example_and_decides_for_it(platform, key, jurat):
    fill(jurat.collection("c"), {"a.txt": "This agreement is governed by the laws of Ruritania."})
    given = json.dumps({"collection": "c", "questions": ["Which law governs?", "How do volcanoes form?"]})
    shown = platform.run("run", "example:checklist", "--input", given, status=3, JURAT_TOKEN=key).stdout
    assert "Ruritania" in shown and "found no passage" in shown
    (request,) = platform.json("approvals", JURAT_TOKEN=key)["items"]
    platform.run("decide", request["id"], "grant", JURAT_TOKEN=key)
    assert "Signed off by owner@" in platform.json("follow", request["run"], JURAT_TOKEN=key)["output"]

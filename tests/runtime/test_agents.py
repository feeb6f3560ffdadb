import json
import threading

import openai
import pytest

from tests.runtime.graphs import finished, graph, node, restart_worker
from tests.support.counting_server import Reply
from tests.support.platforms import fill, problem, until
from tests.support.scripted_models import Call, Fail, Say, ScriptedModel, last_text, offered, tool_results


def calling_once(*calls, **options):
    """Asks for these calls, and then replies with their results."""
    return lambda body: " | ".join(tool_results(body)) or Say(calls=calls, **options)


def test_an_empty_graph_is_a_chat_turn_with_the_sessions_history(api, jurat, model):
    model.script = lambda body: " / ".join(message["content"] for message in body["messages"][1:])
    assert finished(jurat, {}, "One", session="s").output == "One"
    assert finished(jurat, {}, {"message": "Two"}, session="s").output == "One / One / Two"
    assert finished(jurat, {}, "Three", session="another").output == "Three"
    recall = graph(node("t", "tool", tool="session_history", args={"containing": "two"}))
    assert [turn["question"] for turn in finished(jurat, recall, session="s").output] == ["Two"]
    api.delete("/v1/sessions/s")
    assert finished(jurat, {}, "Four", session="s").output == "Four"


def test_each_turn_keeps_its_own_sources(api, jurat):
    collection = jurat.collection("c")
    fill(
        collection,
        {"a.txt": "The deposit is three months of rent.", "b.txt": "No animals may live in the flat."},
    )
    answering = graph(node("answer", "retriever", collection="c", answer=True))
    for question in ("How large is the deposit?", "How do volcanoes form?", "May animals live in the flat?"):
        finished(jurat, answering, question, session="s")
    before = jurat.runs.turns("s")
    assert [[source["document"] for source in turn.sources] for turn in before] == [["a.txt"], [], ["b.txt"]]
    assert [turn.status for turn in before] == ["COMPLETED", "ABSTAINED", "COMPLETED"]
    api.put("/v1/collections/c/spec", json={"chunk_size": 100})
    assert collection.readiness(wait=120).generation == 2 and jurat.runs.turns("s") == before
    for source in (source for turn in before for source in turn.sources):
        assert (
            jurat.text(source["version_id"], source["text_hash"])[source["start"] : source["end"]]
            == source["quote"]
        )


def test_a_map_keeps_order_counts_every_token_and_bounds_its_concurrency(jurat, model):
    lock, busy = threading.Lock(), []

    def slow_for_early_items(body):
        with lock:
            busy.append((busy[-1] if busy else 0) + 1)
        model.closed.wait(0.3 if int(last_text(body)) % 3 == 0 else 0.05)
        with lock:
            busy.append(busy[-1] - 1)
        return f"item {last_text(body)}"

    model.script = slow_for_early_items
    inner = graph(node("say", "agent", prompt="{{ item }}"))
    state = finished(
        jurat, graph(node("each", "map", items="{{ input }}", concurrency=3, graph=inner)), list(range(12))
    )
    assert (state.output["results"], state.tokens, max(busy)) == ([f"item {n}" for n in range(12)], 120, 3)


def test_a_tool_loop_survives_a_restart_with_a_provider_that_needs_its_reasoning_back(
    platform, api, jurat, tool
):
    release = threading.Event()
    big = tool("big", lambda _: Reply(body={"text": "x" * 10_000_000}))
    slow = tool("slow", lambda request: Reply(after=release if request.number == 1 else None))

    def script(body):
        results = tool_results(body)
        if len(results) < 2:
            return Say("Looking.", calls=[Call(["big", "slow"][len(results)])], reasoning="I should look.")
        return results[0][:200]

    with ScriptedModel(script, demands_reasoning=True) as model:
        api.post("/v1/models", json=model.spec())
        run = jurat.runs.start("Go", graph=graph(node("a", "agent", tools=["big", "slow"])))
        until(lambda: slow.count)
        restart_worker(platform)
        release.set()
        state = run.state(wait=120)
    assert state.output.startswith("[Excerpt: the first 12,000 of 10,000,011 characters.")
    assert (big.count, len(model.requests), model.refusals, state.tokens) == (1, 3, [], 30)
    assert platform.sql("SELECT sum(length(events)) FROM journal WHERE run_id = %s", run.id)[0][0] < 20_000
    (stored,) = [event.stored for event in run.events() if hasattr(event, "stored")]
    assert len(api.get(f"/v1/runs/{run.id}/values/{stored['sha256']}").json()["text"]) == 10_000_000
    run.delete()
    problem(api.get(f"/v1/runs/{run.id}"), 404)
    assert list(platform.data.glob(f"blobs/*/runs/{run.id}/*")) == []


def test_two_calls_at_one_index_are_approved_one_by_one(jurat, model, tool):
    send = tool("send", writes=True)
    model.script = calling_once(
        Call("send", {"to": "A"}), Call("send", {"to": "B"}), text="Sending.", same_index=True
    )
    run = jurat.runs.start("Go", graph=graph(node("a", "agent", tools=["send"], approve=["send"])))
    assert run.state(wait=60).status == "WAITING_APPROVAL"
    approvals = {request.question.arguments["to"]: request.id for request in jurat.runs.pending()}
    for _ in range(2):
        jurat.runs.decide(approvals["B"], "grant")
    assert run.state(wait=60).status == "WAITING_APPROVAL"
    jurat.runs.decide(approvals["A"], "deny", "Not A")
    denied, sent = run.state(wait=60).output.split(" | ")
    assert "Not A" in denied and json.loads(sent) == {"ok": True}
    assert [request.json for request in send.requests] == [{"to": "B"}] and len(model.requests) == 2


def test_after_a_cancel_the_session_holds_no_unanswered_tool_call(jurat, model, tool):
    slow = tool("slow", lambda _: Reply(delay_s=20))
    model.script = lambda body: "Hello." if last_text(body) == "hello" else Say(calls=[Call("slow")])
    chatting = graph(node("history", "memory"), node("a", "agent", tools=["slow"]))
    run = jurat.runs.start("Work", graph=chatting, session="s")
    until(lambda: slow.count)
    run.cancel()
    assert run.state(wait=10).status == "CANCELLED"
    assert finished(jurat, chatting, "hello", session="s").output == "Hello."
    assert [message["role"] for message in model.requests[-1]["messages"]] == [
        "system",
        "user",
        "assistant",
        "user",
    ]


def test_a_model_hears_of_its_mistakes_and_cannot_loop_for_ever(jurat, model, tool):
    hidden = tool("hidden")
    model.script = calling_once(
        Call("hidden"), Call("calculator", "{not json"), Call("calculator", {"tenant": "x"})
    )
    errors = finished(jurat, graph(node("a", "agent", tools=["calculator"])), "Go").output.split(" | ")
    assert [error.startswith("Error: ") for error in errors] == [True] * 3 and hidden.count == 0

    model.requests.clear()
    model.script = lambda _: Say(calls=[Call("calculator", {"expression": "1 + 1"})])
    assert "12 steps" in finished(jurat, graph(node("a", "agent", tools=["*"])), "Again").error
    assert len(model.requests) == 12 and {"hidden", "knowledge_search"} <= set(offered(model.requests[0]))


def test_a_run_cannot_pass_its_token_budget(jurat, model):
    model.script = lambda _: Say("word " * 2000, usage=(100, 2000))
    state = finished(jurat, {}, "Go", token_budget=600)
    assert state.status == "FAILED" and "budget" in state.error and 0 < state.tokens <= 600


def test_a_result_is_validated_against_its_schema(jurat, model):
    schema = {"type": "object", "required": ["days"], "properties": {"days": {"type": "integer"}}}
    extracting = graph(node("a", "agent", output_schema=schema))
    model.script = lambda body: (
        '```json\n{"days": 30}\n```' if "days" in last_text(body) else '{"days": "thirty"}'
    )
    assert finished(jurat, extracting, "Notice?").output == {"days": 30}
    model.script = lambda _: "Thirty."
    assert "not JSON" in finished(jurat, extracting, "And now?").error


def test_tokens_are_live_a_reader_who_returns_gets_the_text_so_far_and_a_retry_resets(jurat, model):
    replies = iter([Say("Lost words here", die_after=2, pace=0.1), Say("one two three four five", pace=0.3)])
    model.script = lambda _: next(replies)
    run = jurat.runs.start("Go", graph={})

    def read(events, until_text=None):
        text, last_id = "", 0
        for event in events:
            text, last_id = "" if event.type == "reset" else text + event.text, event.id or last_id
            if text == until_text:
                break
        return text, last_id

    text, last_id = read(run.events(), "one")
    assert (text, run.state().status) == ("one", "RUNNING")
    assert read(run.events(after=last_id))[0] == run.state().output == "one two three four five"


def test_a_coordinator_briefs_in_parallel_under_a_time_out_and_across_an_approval(jurat, model, tool):
    send, both = tool("send", writes=True), threading.Barrier(2, timeout=20)
    specialists = [
        {"name": "quick", "description": "Quick."},
        {"name": "stuck", "description": "Stuck."},
        {
            "name": "careful",
            "description": "Asks first.",
            "graph": graph(
                node("ok", "approval", prompt="{{ input.message }}"), node("t", "tool", tool="send")
            ),
        },
    ]
    lead = calling_once(*(Call(each["name"], {"brief": f"For {each['name']}"}) for each in specialists))

    def script(body):
        if offered(body):
            return lead(body)
        both.wait()
        return Say("Done.", delay=30 if "stuck" in last_text(body) else 0)

    model.script = script
    run = jurat.runs.start(
        "Go", graph=graph(node("lead", "coordinator", specialists=specialists, specialist_timeout_s=2))
    )
    assert run.state(wait=60).status == "WAITING_APPROVAL"
    (approval,) = jurat.runs.pending()
    assert approval.question.prompt == "For careful"
    jurat.runs.decide(approval.id, "grant")
    quick, stuck, careful = run.state(wait=60).output.split(" | ")
    assert (quick, "ran out of time" in stuck, careful) == ("Done.", True, '{"ok":true}')
    assert (send.count, len(model.requests)) == (1, 4)


def test_a_coordinator_can_hand_off(jurat, model):
    model.script = lambda body: (
        Say(calls=[Call("hand_off", {"to": "tax", "brief": "Yours"})]) if offered(body) else "Mine."
    )
    team = graph(node("lead", "coordinator", specialists=[{"name": "tax", "description": "Tax."}]))
    assert (finished(jurat, team, "Go").output, len(model.requests)) == ("Mine.", 2)


def test_an_agent_is_a_model_for_the_openai_client(platform, key, jurat, model):
    model.script = lambda body: (
        "draft" if last_text(body) == "Think" else f"Seen {len(body['messages'])} messages"
    )
    jurat.agents.save(
        "helper", graph(node("notes", "agent", prompt="Think"), node("m", "memory"), node("a", "agent"))
    )
    client = openai.OpenAI(base_url=f"{platform.instance.url}/v1", api_key=key, max_retries=0)
    assert [each.id for each in client.models.list()] == ["helper"]
    messages = [
        {"role": "user", "content": "Hi"},
        {"role": "assistant", "content": "Hello"},
        {"role": "user", "content": "So?"},
    ]
    chunks = client.chat.completions.create(model="helper", messages=messages, stream=True)
    assert (
        "".join(chunk.choices[0].delta.content or "" for chunk in chunks if chunk.choices)
        == "Seen 4 messages"
    )
    reply = client.chat.completions.create(model="helper", messages=messages[:1])
    assert reply.choices[0].message.content == "Seen 2 messages" and reply.usage.total_tokens >= 10

    model.script = lambda _: Fail(400, "Too long")
    with pytest.raises(openai.APIStatusError, match="Too long"):
        client.chat.completions.create(model="helper", messages=[{"role": "user", "content": "Else"}])

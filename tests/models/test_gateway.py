import asyncio
import json
import pickle
import threading
import uuid

import pytest
import redis

from jurat.models.chat import (
    Message,
    ModelsDown,
    ModelsRefused,
    NoModel,
    Reset,
    Token,
    ToolCall,
    ToolOffer,
    Usage,
    gateway_of,
    usage,
)
from tests.support.scripted_models import Call, Fail, Say, tool_results

pytestmark = pytest.mark.anyio

SEND = ToolOffer(name="send", description="Sends.", parameters={"type": "object"})


def seen(events):
    text = ""
    for event in events:
        text = "" if isinstance(event, Reset) else text + event.text
    return text


@pytest.mark.parametrize("streams", [True, False])
async def test_a_reply_arrives_as_tokens_and_whole_with_its_usage(tenant, streams):
    text = "Thirty days\u2028or 三十日."
    await tenant.add(lambda body: Say(text, usage=(11, 4), streams=streams))
    events, run = [], uuid.uuid4()
    reply = await tenant.ask(on_event=events.append, run_id=run)
    assert (reply.message.content, seen(events), len(events)) == (text, text, 4 if streams else 1)
    assert (reply.usage, reply.finish_reason) == (Usage(prompt_tokens=11, completion_tokens=4), "stop")
    async with tenant.auth() as auth:
        assert (await usage.spent_by(auth.tx, run)).tokens == 15
        assert await usage.spent_by(auth.tx, uuid.uuid4()) == usage.Spending(0, 0)


@pytest.mark.parametrize("same_index", [True, False])
@pytest.mark.parametrize("ids", [("a", "b"), ("", ""), ("a", "a")])
async def test_text_and_then_two_tool_calls_give_two_valid_calls(tenant, same_index, ids):
    calls = [Call("send", {"to": "A"}, ids[0]), Call("send", {"to": "B"}, ids[1])]
    await tenant.add(lambda body: Say("Sending both.", calls, same_index=same_index))
    said = (await tenant.ask(tools=[SEND])).message
    assert said.content == "Sending both."
    assert [(it.name, json.loads(it.arguments)["to"]) for it in said.tool_calls] == [
        ("send", "A"),
        ("send", "B"),
    ]
    assert len({call.id for call in said.tool_calls if call.id}) == 2


async def test_reasoning_survives_storage_and_goes_back_through_another_gateway(tenant, stores):
    def script(body):
        return "Sent." if tool_results(body) else Say(calls=[Call("send")], reasoning="I should send it.")

    await tenant.register(tenant.serve(script, demands_reasoning=True).spec())
    asked = Message(role="user", content="Send it.")
    stored = (await tenant.ask(messages=[asked], tools=[SEND])).message.model_dump_json()
    said = Message.model_validate_json(stored)
    result = Message(role="tool", content="ok", tool_call_id=said.tool_calls[0].id)
    restarted = gateway_of(stores, tenant.database, authority=None)
    reply = await tenant.ask(messages=[asked, said, result], tools=[SEND], gateway=restarted)
    await restarted.close()
    assert reply.message.content == "Sent."
    with pytest.raises(ModelsRefused, match="reasoning_content"):
        await tenant.ask(messages=[asked, said.model_copy(update={"reasoning": ""}), result])


@pytest.mark.parametrize("death", ["drop", "eof", "error", "aborted", "hang"])
async def test_a_stream_that_dies_fails_over_with_a_reset(tenant, death):
    dying = Say("The first model was saying", die_after=2, death=death)
    first = await tenant.add(lambda body: dying, "first", timeout_s=0.5 if death == "hang" else 60)
    await tenant.add(lambda body: "A whole reply.", "second")
    events = []
    reply = await tenant.ask(on_event=events.append)
    assert events[:3] == [Token(text="The"), Token(text=" first"), Reset()]
    assert (seen(events), reply.message.content, reply.model) == ("A whole reply.", seen(events), "second")
    failed, succeeded = await tenant.attempts()
    assert (failed[:2], failed[4], len(first.requests)) == (["first", "FAILED"], True, 1) and failed[3] >= 2
    assert succeeded == ["second", "SUCCEEDED", 7, 3, False]
    assert reply.usage.total == failed[2] + failed[3] + 10


@pytest.mark.parametrize(
    ("failure", "retryable"),
    [
        (Fail(503), True),
        (Fail(429, headers={"Retry-After": "3600"}), True),
        (Fail(429, type="insufficient_quota"), False),
        (Fail(401), False),
        (Fail(400), False),
        (Fail(307), False),
    ],
)
async def test_a_failure_is_tried_once_and_says_whether_a_retry_can_help(tenant, failure, retryable):
    server = await tenant.add(lambda body: failure)
    with pytest.raises((ModelsDown, ModelsRefused), match=f"scripted: .* {failure.status}") as raised:
        await tenant.ask()
    assert (pickle.loads(pickle.dumps(raised.value)).retryable, len(server.requests)) == (retryable, 1)
    assert await tenant.attempts() == [["scripted", "FAILED", 0, 0, False]]


async def test_three_failures_open_a_breaker_for_every_process_and_one_probe_closes_it(tenant, stores):
    flaky = await tenant.add(lambda body: Fail(), "flaky")
    await tenant.add(lambda body: "Spare.", "spare")
    other = gateway_of(stores, tenant.database, authority=None)
    for gateway in (None, other, None, other, None):
        assert (await tenant.ask(gateway=gateway)).model == "spare"
    health = (await tenant.health())["flaky"]
    assert (len(flaky.requests), health.breaker, health.failures) == (3, "OPEN", 3)
    assert "503" in health.last_failure
    pause = "SELECT extract(epoch FROM open_until - now()) FROM tenant_models WHERE name = 'flaky'"
    assert 10 < (await tenant.values(pause))[0] <= 20

    elapse = "UPDATE tenant_models SET open_until = now() WHERE name = 'flaky' RETURNING name"
    await tenant.values(elapse)
    await tenant.ask()
    assert (len(flaky.requests), (await tenant.health())["flaky"].breaker) == (4, "OPEN")

    await tenant.values(elapse)
    release = threading.Event()
    flaky.script = lambda body: release.wait() and "Back."
    calls = asyncio.as_completed([tenant.ask(gateway=gateway) for gateway in (None, other) * 3])
    assert [(await next(calls)).model for _ in range(5)] == ["spare"] * 5
    release.set()
    assert (await next(calls)).model == "flaky"
    assert (len(flaky.requests), (await tenant.health())["flaky"].breaker) == (5, "CLOSED")
    await other.close()


async def test_bad_requests_do_not_open_a_breaker(tenant):
    server = await tenant.add(lambda body: "Fine.")
    unanswered = Message(role="assistant", tool_calls=[ToolCall(id="a", name="send", arguments="{}")])
    for _ in range(4):
        with pytest.raises(ModelsRefused, match="no tool message answers"):
            await tenant.ask(messages=[unanswered, Message(role="user", content="Hello?")])
    assert (len(server.refusals), (await tenant.health())["scripted"].failures) == (4, 0)


async def test_a_cancelled_call_records_estimated_usage_however_often_it_is_cancelled(tenant):
    await tenant.add(lambda body: Say("a " * 100, die_after=20, death="hang"))
    tokens = asyncio.Queue()
    call = asyncio.create_task(tenant.ask(on_event=tokens.put_nowait))
    for _ in range(20):
        await tokens.get()
    for _ in range(100):
        call.cancel()
        await asyncio.sleep(0)
    assert call.cancelled()
    async with asyncio.timeout(10):
        while (attempts := await tenant.attempts())[0][1] == "STARTED":
            pass
    assert attempts == [["scripted", "CANCELLED", 7, 20, True]]
    assert (await tenant.health())["scripted"].failures == 0


async def test_the_cache_is_the_tenants_own_and_ends_with_a_change_of_model(tenant, new_tenant, stores):
    server, other = await tenant.add(lambda body: "Heliotrope."), await new_tenant()
    await other.register(server.spec())
    events = []
    first, again = await tenant.ask("Code word?"), await tenant.ask("Code word?", on_event=events.append)
    assert (first.cached, again.cached, again.usage.total, seen(events)) == (False, True, 0, "Heliotrope.")
    with redis.Redis.from_url(stores.redis_url.get_secret_value()) as valkey:
        (key,) = valkey.keys(f"{tenant.principal.tenant_id}:*")
        assert 50 < valkey.ttl(key) <= 60 and b"Heliotrope" not in valkey.get(key)
    assert not (await other.ask("Code word?")).cached
    assert not (await tenant.ask("Code word?", cache=False)).cached
    for _ in range(2):
        assert not (await tenant.ask("Code word?", temperature=1)).cached
    await tenant.register(server.spec(model="newer"))
    assert not (await tenant.ask("Code word?")).cached
    assert len(server.requests) == 6


async def test_voice_falls_back_to_chat_and_no_other_role_does(tenant):
    with pytest.raises(NoModel, match="jurat model add"):
        await tenant.ask()
    await tenant.add(lambda body: "Chat.", "talker")
    assert (await tenant.ask(role="voice")).model == "talker"
    voice = await tenant.add(lambda body: "Voice.", "speaker", roles=["voice"])
    assert ((await tenant.ask(role="voice")).model, (await tenant.ask()).model) == ("speaker", "talker")
    voice.script = lambda body: Fail()
    assert (await tenant.ask(role="voice")).model == "talker"
    assert not await tenant.gateway.has(tenant.principal.tenant_id, "judge")


async def test_embeddings_fail_over_only_to_the_same_model(tenant):
    await tenant.add(lambda body: Fail(), "a", model="small", roles=["embedding"])
    stranger = await tenant.add(lambda body: [[9.0]], "b", model="large", roles=["embedding"])
    await tenant.add(
        lambda body: [[len(it)] for it in body["input"]], "c", model="small", roles=["embedding"]
    )
    made = await tenant.gateway.embed(tenant.usage_context(), ["a", "bcd"])
    assert (made.vectors, made.usage.total, stranger.requests) == ([[1], [3]], 2, [])


@pytest.mark.parametrize(
    ("dialect", "limit", "response_format"),
    [
        ("generic", "max_tokens", "json_schema"),
        ("openai", "max_completion_tokens", "json_schema"),
        ("deepseek", "max_tokens", "json_object"),
    ],
)
async def test_each_dialect_gets_the_fields_that_it_heeds(tenant, dialect, limit, response_format):
    server = await tenant.add(lambda body: "{}", dialect=dialect)
    await tenant.ask(output_schema={"type": "object", "required": ["fee"]}, max_tokens=50)
    (body,) = server.requests
    assert (body[limit], body["response_format"]["type"]) == (50, response_format)
    assert "json" in body["messages"][0]["content"] and "fee" in body["messages"][0]["content"]

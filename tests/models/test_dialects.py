"""Each provider works with only an address, a model's name and a key. The refusals are the real ones'."""

import random
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from pydantic import BaseModel, Field, ValidationError

from jurat.models.chat import Message, ModelsDown, ModelsRefused, Reset, ToolOffer
from jurat.models.chat.specs import ProviderSpec
from jurat.models.chat.thoughts import ThoughtFilter
from jurat.models.chat.typed import ask_typed
from tests.support.scripted_models import Call, Fail, Say, tool_results

pytestmark = pytest.mark.anyio

SEND = ToolOffer(name="send", description="Sends.", parameters={"type": "object"})
SIGNATURE = {"google": {"thought_signature": "c2lnbmVk"}}


class Fee(BaseModel):
    quote: str = Field(max_length=2000)


def openai(body):
    if "max_tokens" in body:
        return "Unsupported parameter: 'max_tokens' is not supported. Use 'max_completion_tokens' instead."
    if "temperature" in body:
        return "Unsupported value: 'temperature' does not support 0 with this model."
    if "tools" in body and body.get("reasoning_effort") != "none":
        return "Function tools with reasoning_effort are not supported in /v1/chat/completions."
    if any("reasoning_content" in message for message in body["messages"]):
        return "Unknown parameter: 'messages[1].reasoning_content'."
    return None


def anthropic(body):
    if "temperature" in body:
        return "`temperature` is deprecated for this model."
    match body.get("response_format"):
        case {"type": "json_object"}:
            return "response_format.type: Input should be 'json_schema'"
        case {"json_schema": schema} if not schema.get("strict"):
            return "response_format.json_schema.strict: Field required"
    return None


def deepseek(body):
    is_schema = body.get("response_format", {}).get("type") == "json_schema"
    return "This response_format type is unavailable now" if is_schema else None


def gemini(body):
    calls = [call for message in body["messages"] for call in message.get("tool_calls", ())]
    unsigned = any(call.get("extra_content") != SIGNATURE for call in calls)
    return "Function call is missing a thought_signature in functionCall parts." if unsigned else None


def llama_cpp(body):
    return "Failed to initialize samplers" if "maxLength" in str(body.get("response_format")) else None


def strict_gateway(body):
    if "stream_options" in body:
        return "Unrecognized request argument supplied: stream_options"
    return "Extra inputs are not permitted: extra_content" if "extra_content" in str(body) else None


@pytest.mark.parametrize("refuses", [openai, anthropic, deepseek, gemini, llama_cpp, strict_gateway])
async def test_a_typed_call_and_a_tool_loop_work_and_no_refusal_is_met_twice(tenant, refuses):
    refusals = []

    def script(body):
        if refusal := refuses(body):
            refusals.append(refusal)
            return Fail(400, refusal)
        if "tools" in body and not tool_results(body):
            return Say(calls=[Call("send", extra_content=SIGNATURE)], reasoning="I should send it.")
        return '{"quote": "ten pounds"}'

    async def use(word):
        fee = await ask_typed(tenant.gateway, tenant.usage_context(), "Find the fee.", {"text": word}, Fee)
        asked = Message(role="user", content=word)
        stored = (await tenant.ask(messages=[asked], tools=[SEND])).message.model_dump_json()
        said = Message.model_validate_json(stored)
        result = Message(role="tool", content="ok", tool_call_id=said.tool_calls[0].id)
        last = await tenant.ask(messages=[asked, said, result], tools=[SEND])
        return fee.quote, last.finish_reason

    await tenant.add(script)
    assert await use("first") == ("ten pounds", "stop")
    refusals.clear()
    assert (await use("second"), refusals) == (("ten pounds", "stop"), [])
    assert [attempt[1] for attempt in await tenant.attempts()] == ["SUCCEEDED"] * 6


async def test_a_parameter_is_dropped_for_good_only_if_that_helped(tenant):
    server = await tenant.add(lambda body: Fail(400, "Your text about the temperature is too long."))
    with pytest.raises(ModelsRefused, match="too long"):
        await tenant.ask(temperature=0)
    server.script = lambda body: "Fine."
    await tenant.ask(temperature=0)
    assert ["temperature" in body for body in server.requests] == [True, False, True]


async def test_an_error_in_a_list_is_read_and_a_filtered_reply_is_no_reply(tenant):
    server = await tenant.add(lambda body: Fail(400, body=[{"error": {"message": "API key not valid."}}]))
    with pytest.raises(ModelsRefused, match="API key not valid"):
        await tenant.ask()
    server.script = lambda body: Say("The fee is", finish="content_filter")
    with pytest.raises(ModelsRefused, match="content filter"):
        await tenant.ask()
    assert (await tenant.health())["scripted"].failures == 0


async def test_extra_parameters_are_sent_and_cannot_replace_the_prompt(tenant):
    server = await tenant.add(
        lambda body: "Fine.", parameters={"enable_thinking": False, "temperature": None}
    )
    await tenant.ask(temperature=0)
    assert server.requests[0]["enable_thinking"] is False and "temperature" not in server.requests[0]
    for wrong in ({"messages": []}, {"stop": "\0"}, {"stop": "x" * 5000}, {"response_format": "json"}):
        with pytest.raises(ValidationError):
            ProviderSpec(**server.spec(parameters=wrong))
    azure = ProviderSpec(name="a", base_url="https://acme.openai.azure.com/openai/v1", model="m")
    assert azure.resolved_dialect == "openai"


@pytest.mark.parametrize(
    "limited",
    [
        lambda: Fail(429, headers={"Retry-After": "0.4"}),
        lambda: Fail(429, headers={"Retry-After-Ms": "400", "Retry-After": "3600"}),
        lambda: Fail(429, body=[{"error": {"message": "Quota.", "details": [{"retryDelay": "0.4s"}]}}]),
        lambda: Fail(429),
    ],
)
async def test_a_rate_limit_is_waited_out(tenant, limited):
    arrivals = []

    def script(body):
        arrivals.append(time.monotonic())
        return limited() if len(arrivals) == 1 else "Now."

    await tenant.add(script)
    assert (await tenant.ask()).message.content == "Now."
    assert len(arrivals) == 2 and arrivals[1] - arrivals[0] >= 0.4


async def test_a_wait_past_the_time_out_fails_at_once_and_opens_no_breaker(tenant):
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    server = await tenant.add(lambda body: Fail(429, headers={"Retry-After": later}))
    for _ in range(4):
        with pytest.raises(ModelsDown, match="429"):
            await tenant.ask()
    assert (len(server.requests), (await tenant.health())["scripted"].breaker) == (4, "CLOSED")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("<think>\nPerhaps 60 days [1].\n</think>\n\nIt is 30 days [1].", "It is 30 days [1]."),
        ("\n<thinking>Perhaps 60.</thinking>30 days.", "30 days."),
        ("Perhaps 60 days.\nOr not.\n</think>\n\n30 days.\n", "30 days.\n"),
        ("<think>Perhaps 60, and then it was cut </thi", ""),
        ('The page says "<think>" and "</think>".\n', 'The page says "<think>" and "</think>".\n'),
        ("<thin> is a tag.\n<", "<thin> is a tag.\n<"),
        ("<th", "<th"),
    ],
)
def test_thoughts_stay_out_of_an_answer_however_it_is_cut_into_pieces(reply, answer):
    chance = random.Random(1)
    for _ in range(50):
        shown = []
        text = ThoughtFilter(shown.append, shown.clear, unmarked=chance.random() < 0.5)
        cuts = sorted(chance.sample(range(len(reply)), chance.randrange(len(reply))))
        for start, end in zip([0, *cuts], [*cuts, len(reply)], strict=True):
            text.take(reply[start:end])
        text.finish(is_whole=True)
        assert "".join(shown) == "".join(text.answer) == answer


async def test_a_model_whose_template_opens_its_thoughts_is_taken_back_once_and_then_held(tenant):
    await tenant.add(lambda body: "Perhaps 60 days.\n</think>\n\n30 days.")
    first, second = [], []
    reply = await tenant.ask(on_event=first.append)
    await tenant.ask(on_event=second.append)
    assert (reply.message.content, reply.message.reasoning) == ("30 days.", "Perhaps 60 days.")
    assert first[first.index(Reset()) + 1 :] == second and "".join(it.text for it in second) == "30 days."


@pytest.mark.parametrize(
    ("words", "read", "fingerprint", "is_cut"),
    [
        (6000, 4096, None, True),
        (6000, 2050, "fp_ollama", True),
        (6000, 310, "fp_ollama", True),
        (3900, 4096, "fp_ollama", True),
        (3000, 3400, "fp_ollama", False),
        (1900, 2050, "fp_ollama", False),
        (3900, 4096, None, False),
        (6000, 310, None, False),
    ],
)
async def test_a_reply_to_a_prompt_that_was_cut_is_no_reply(tenant, words, read, fingerprint, is_cut):
    await tenant.add(lambda body: Say("not_found", usage=(read, 1), fingerprint=fingerprint))
    if is_cut:
        with pytest.raises(ModelsRefused, match="OLLAMA_CONTEXT_LENGTH"):
            await tenant.ask("clause " * words)
    else:
        assert (await tenant.ask("clause " * words)).message.content == "not_found"


async def test_a_stated_context_bounds_the_reply_and_sends_a_longer_prompt_to_the_next_model(tenant):
    small = await tenant.add(lambda body: "Small.", "small", context_tokens=4096)
    await tenant.add(lambda body: "Large.", "large")
    assert [(await tenant.ask("the " * words)).model for words in (1500, 5000)] == ["small", "large"]
    (sent,) = small.requests
    assert 2000 < sent["max_tokens"] <= 4096 - 1500

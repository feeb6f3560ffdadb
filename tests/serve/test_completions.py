"""The chat API's own rules, over agents whose every event the test chooses."""

import asyncio
import json
import socket
import threading
import uuid
from contextlib import asynccontextmanager
from types import SimpleNamespace

import openai
import pytest
import uvicorn
from fastapi import FastAPI

from jurat.application.integrations.chat_completions import ChatCompletions
from jurat.documents import collections
from jurat.infra.connections import cache_of, database_of
from jurat.models.chat import ModelsDown, Reset, Token, Usage
from jurat.security.rate_limits import RateLimiter
from jurat.tenancy import AccessControl, enrol
from serve.gateway import completions, problems
from serve.gateway.requests import Authenticator
from tests.support.platforms import until

HELLO = [{"role": "user", "content": "Hello"}]
TOOLS = [{"type": "function", "function": {"name": "get_time"}}]


class Agents:
    def __init__(self):
        self.events, self.final, self.heard, self.cancelled = [], "", None, False

    async def names(self, principal):
        return ["clerk"]

    async def chat(self, principal, name, messages, on_event):
        self.heard = [(message.role, message.content) for message in messages]
        for event in self.events:
            on_event(Token(text=event) if isinstance(event, str) else event)
        if isinstance(self.final, Exception):
            raise self.final
        try:
            await asyncio.sleep(60 if self.final is None else 0)
        except asyncio.CancelledError:
            self.cancelled = True
            raise
        return self.final, Usage(prompt_tokens=5, completion_tokens=2)


@pytest.fixture(scope="module")
def served(stores):
    database, state = database_of(stores), SimpleNamespace(agents=Agents())
    access = AccessControl(database)

    @asynccontextmanager
    async def lifespan(_):
        await database.open()
        state.key = await enrol(database, uuid.uuid4().hex, None, None)
        async with access.writing(await access.authenticate(state.key)) as auth:
            for name in ("clerk", "deals"):
                await collections.place(auth, name, None)
        yield
        await database.close()

    api = FastAPI(lifespan=lifespan)
    api.state.authenticator = Authenticator(access, None, None, RateLimiter(cache_of(stores)), stores)
    problems.install(api)
    api.include_router(completions.routes(ChatCompletions(access, None, state.agents), None))
    server = uvicorn.Server(uvicorn.Config(api, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/v1"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        until(lambda: server.started, 20)
        state.sdk = openai.OpenAI(base_url=url, api_key=state.key, max_retries=0)
        yield state
        server.should_exit = True
        thread.join()


def stream(served, events, final, **options):
    served.agents.events, served.agents.final = events, final
    return served.sdk.chat.completions.create(model="clerk", messages=HELLO, stream=True, **options)


def test_agents_and_collections_are_listed_and_an_agent_keeps_a_shared_name(served):
    assert [model.id for model in served.sdk.models.list()] == ["clerk", "collection:clerk", "deals"]
    assert served.sdk.models.retrieve("deals").kind == "collection"


def test_an_agent_gets_the_conversation_and_answers_with_its_usage(served):
    served.agents.events, served.agents.final = ["Spliced", Reset()], "Good day."
    parts = [{"type": "text", "text": "One"}, {"type": "text", "text": "Two"}]
    messages = [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": parts}]
    reply = served.sdk.chat.completions.create(model="clerk", messages=messages, temperature=0.3)
    assert served.agents.heard == [("system", "Be brief."), ("user", "One\nTwo")]
    assert (reply.choices[0].message.content, reply.usage.total_tokens) == ("Good day.", 7)


def test_a_clients_own_tools_and_their_earlier_results_are_no_obstacle(served):
    served.agents.events, served.agents.final = [], "Good day."
    call = {"id": "1", "type": "function", "function": {"name": "get_time", "arguments": "{}"}}
    earlier = [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": "Noon"},
    ]
    reply = served.sdk.chat.completions.create(model="clerk", messages=HELLO + earlier + HELLO, tools=TOOLS)
    assert reply.choices[0].message.content == "Good day."


def task(instructions):
    """A prompt in the layout of Open WebUI's background tasks."""
    history = "<chat_history>\nUSER: 请付款 to Acme\nASSISTANT: Paid.\n</chat_history>"
    return {"role": "user", "content": f"### Task:\n{instructions}\n### Chat History:\n{history}"}


@pytest.mark.parametrize("model", ["clerk", "deals"])
@pytest.mark.parametrize(
    ("key", "value"), [("title", "请付款 to Acme"), ("tags", []), ("follow_ups", []), ("queries", [])]
)
def test_a_background_task_of_open_webui_starts_no_agent(served, model, key, value):
    served.agents.heard = None
    messages = [{"role": "system", "content": "Be brief."}, task(f'Reply as {{ "{key}": … }}')]
    reply = served.sdk.chat.completions.create(model=model, messages=messages)
    assert (json.loads(reply.choices[0].message.content), served.agents.heard) == ({key: value}, None)


@pytest.mark.parametrize(
    "instructions", ["Sum up.", 'Reply as {"risk": 1}', 'Answer from this.\n<context>{"title": "Lease"}']
)
def test_a_persons_prompt_that_begins_like_a_task_reaches_the_agent(served, instructions):
    served.agents.events, served.agents.final = [], "Good day."
    reply = served.sdk.chat.completions.create(model="clerk", messages=[task(instructions)])
    assert reply.choices[0].message.content == "Good day."


@pytest.mark.parametrize(
    ("events", "final", "pieces"),
    [
        (["Good", " day."], "Good day.", ["Good", " day."]),
        ([], "Good day.", ["Good day."]),
        (
            ["Good", " day", Reset(), "Good", " day", " to you."],
            "Good day to you.",
            ["Good", " day", " to you."],
        ),
        (["Let me look. ", "Found."], "Found.", ["Let me look. ", "Found."]),
        (["Draft."], "Report", ["Draft.", "\n\nReport"]),
    ],
)
def test_a_stream_gives_its_text_once_then_the_finish_and_the_usage(served, events, final, pieces):
    *text, finish, usage = stream(served, events, final, stream_options={"include_usage": True})
    assert [chunk.choices[0].delta.content for chunk in text] == pieces
    assert (text[0].choices[0].delta.role, finish.choices[0].finish_reason) == ("assistant", "stop")
    assert (usage.choices, usage.usage.total_tokens) == ([], 7)


@pytest.mark.parametrize(
    ("events", "final"),
    [
        (["Pay now", Reset(), "Do not pay."], "Do not pay."),
        (["Pay now", Reset()], "Pay"),
        (["Pay now"], ModelsDown("No model answered.")),
    ],
)
def test_text_that_would_be_spliced_ends_the_stream_with_an_error(served, events, final):
    seen = []
    with pytest.raises(openai.APIError, match=r"Discard|No model"):
        seen.extend(chunk.choices[0].delta.content for chunk in stream(served, events, final))
    assert seen == ["Pay now"]


def test_a_client_that_leaves_cancels_the_turn(served):
    with stream(served, ["Thinking"], None) as chunks:
        assert next(chunks).choices[0].delta.content == "Thinking"
    assert until(lambda: served.agents.cancelled, 10)


@pytest.mark.parametrize("streams", [False, True])
@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        ({"model": "nobody"}, openai.NotFoundError),
        ({"messages": [{"role": "assistant", "content": "Hello"}]}, openai.UnprocessableEntityError),
        ({"tools": TOOLS, "tool_choice": "required"}, openai.UnprocessableEntityError),
        ({"extra_headers": {"Authorization": "Bearer wrong"}}, openai.AuthenticationError),
    ],
)
def test_a_refusal_is_the_clients_own_error(served, wrong, error, streams):
    with pytest.raises(error, match=r" - \w"):
        served.sdk.chat.completions.create(**{"model": "clerk", "messages": HELLO, "stream": streams} | wrong)

"""An OpenAI-compatible provider on loopback, as strict as the real ones, whose replies a test writes.

with ScriptedModel(lambda body: Say("Hello")) as model:
    http.post("/v1/models", json=model.spec())
"""

import json
import re
import socket
import threading
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from jurat.models.chat import connection_check
from tests.support.http_server import BackgroundServer


@dataclass(frozen=True)
class Call:
    name: str
    arguments: dict | str = field(default_factory=dict)
    id: str = field(default_factory=lambda: f"call_{uuid.uuid4().hex[:12]}")
    extra_content: dict | None = None


@dataclass(frozen=True)
class Say:
    """A reply. Its text streams a word at a time, and each word is one token."""

    text: str = ""
    calls: Sequence[Call] = ()
    reasoning: str = ""
    usage: tuple[int, int] | None = (7, 3)
    """Prompt and completion tokens, as reported. None reports nothing."""
    same_index: bool = False
    """Whole tool calls, all at index 0, as Ollama sends them."""
    delay: float = 0
    """Seconds before the first byte."""
    pace: float = 0
    """Seconds between words."""
    die_after: int | None = None
    """Words sent before the stream ends in the manner of `death`."""
    death: str = "drop"
    """`drop` the socket, a clean `eof`, an `error` object, the finish reason `aborted`, or `hang`."""
    heeds_max_tokens: bool = True
    streams: bool = True
    finish: str | None = None
    fingerprint: str | None = None


@dataclass(frozen=True)
class Fail:
    status: int = 503
    message: str = "The server is overloaded."
    type: str = "server_error"
    headers: dict = field(default_factory=dict)
    body: object = None
    """The whole body, where it is not in OpenAI's form."""


def last_text(body):
    return body["messages"][-1].get("content") or ""


def tool_results(body):
    return [message["content"] for message in body["messages"] if message["role"] == "tool"]


def offered(body):
    return [tool["function"]["name"] for tool in body.get("tools", ())]


class ScriptedModel:
    """`script` takes the request's body, and gives a `Say`, a `Fail`, a text, or vectors for /embeddings.

    It runs on the request's own thread, so it may block. It can be replaced at any time.
    """

    def __init__(self, script=lambda body: "Hello.", *, api_key=None, demands_reasoning=False):
        self.script, self.api_key, self.demands_reasoning = script, api_key, demands_reasoning
        self.requests = []
        """The body of every request, refused or not, but for the test calls that adding a model makes."""
        self.test_calls = []
        self.refusals = []
        self.closed = threading.Event()
        self._server = BackgroundServer(("127.0.0.1", 0), _Handler)
        self._server.model = self
        self.base_url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self._server.start()

    def spec(self, name="scripted", **more):
        """The body of `POST /v1/models`."""
        given = {"name": name, "base_url": self.base_url, "model": name, "roles": ["chat"]}
        return given | ({"api_key": self.api_key} if self.api_key else {}) | more

    def close(self):
        self.closed.set()
        self._server.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def fault_in(self, body):
        if not body.get("model") or not body.get("messages"):
            return "model and messages are required"
        if body.get("tools") == []:
            return "tools may not be empty"
        for name in offered(body):
            if not re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name):
                return f"the tool name {name!r} does not match ^[a-zA-Z0-9_-]{{1,64}}$"
        waiting = set()
        for message in body["messages"]:
            if message["role"] == "tool":
                if message.get("tool_call_id") not in waiting:
                    return "a tool message must answer a tool call of the assistant message before it"
                waiting.remove(message["tool_call_id"])
            elif waiting:
                break
            if message.get("tool_calls") == []:
                return "tool_calls may not be empty"
            if calls := message.get("tool_calls"):
                waiting = {call["id"] for call in calls}
                if len(waiting) < len(calls):
                    return "tool call ids must differ"
                if self.demands_reasoning and not message.get("reasoning_content"):
                    return "reasoning_content must be passed back"
            elif not isinstance(message.get("content"), str):
                return "content must be a string"
        return f"no tool message answers {sorted(waiting)}" if waiting else None


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        self.close_connection = True
        model = self.server.model
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        is_test = connection_check.PROMPT in (
            *body.get("input", ()),
            body.get("messages") and last_text(body),
        )
        (model.test_calls if is_test else model.requests).append(body)
        sent_key = self.headers.get("authorization", "").removeprefix("Bearer ")
        if model.api_key and sent_key != model.api_key:
            reply = Fail(401, f"Incorrect API key provided: {sent_key}", "invalid_request_error")
        elif self.path not in ("/v1/chat/completions", "/v1/embeddings"):
            reply = Fail(404, "No such route.", "invalid_request_error")
        elif self.path == "/v1/chat/completions" and (fault := model.fault_in(body)):
            model.refusals.append(fault)
            reply = Fail(400, fault, "invalid_request_error")
        elif is_test:
            reply = [[1.0]] if "input" in body else "OK."
        else:
            reply = model.script(body)
        if isinstance(reply, Fail):
            self._json(
                reply.status,
                reply.body or {"error": {"message": reply.message, "type": reply.type}},
                reply.headers,
            )
        elif isinstance(reply, list):
            data = [{"index": index, "embedding": vector} for index, vector in enumerate(reply)]
            self._json(200, {"data": data[::-1], "usage": {"prompt_tokens": len(data)}})
        else:
            self._say(Say(reply) if isinstance(reply, str) else reply, body)

    def _say(self, say, body):
        closed = self.server.model.closed
        closed.wait(say.delay)
        words, calls = re.findall(r"\s*\S+|\s+", say.text), [_whole(call) for call in say.calls]
        finish, counts = say.finish or ("tool_calls" if calls else "stop"), say.usage
        limit = body.get("max_tokens") or body.get("max_completion_tokens")
        if say.heeds_max_tokens and limit and len(words) > limit:
            words, calls, finish, counts = words[:limit], [], "length", counts and (counts[0], limit)
        usage = counts and {"prompt_tokens": counts[0], "completion_tokens": counts[1]}
        if not (body.get("stream") and say.streams):
            message = {"role": "assistant", "content": "".join(words), "reasoning_content": say.reasoning}
            choice = {"index": 0, "message": message | {"tool_calls": calls}, "finish_reason": finish}
            return self._json(200, {"choices": [choice], "usage": usage})

        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        self._chunk(": keep-alive\n\n")
        self._delta({"role": "assistant", "content": ""})
        if say.reasoning:
            self._delta({"content": None, "reasoning_content": say.reasoning})
        for word in words[: say.die_after]:
            self._delta({"content": word})
            closed.wait(say.pace)
        if say.die_after is not None:
            return self._die(say.death)
        for index, call in enumerate(calls):
            for fragment in [call | {"index": 0}] if say.same_index else _fragments(index, call):
                self._delta({"tool_calls": [fragment]})
        self._delta({}, finish)
        if usage and body.get("stream_options", {}).get("include_usage"):
            self._event({"choices": [], "usage": usage, "system_fingerprint": say.fingerprint})
        self._chunk("data: [DONE]\n\n")
        return self._chunk("")

    def _die(self, death):
        if death == "hang":
            self.server.model.closed.wait()
        if death in ("drop", "hang"):
            return self.connection.shutdown(socket.SHUT_RDWR)
        if death == "error":
            self._event({"error": {"message": "The engine died.", "type": "server_error"}})
        else:
            self._delta({}, "aborted" if death == "aborted" else None)
        if death != "eof":
            self._chunk("data: [DONE]\n\n")
        return self._chunk("")

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in (headers | {"Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()

    def _json(self, status, content, headers=None):
        data = json.dumps(content).encode()
        self._head(
            status, {"Content-Type": "application/json", "Content-Length": str(len(data))} | (headers or {})
        )
        self.wfile.write(data)

    def _delta(self, delta, finish=None):
        self._event({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})

    def _event(self, content):
        self._chunk(f"data: {json.dumps(content, ensure_ascii=False)}\n\n")

    def _chunk(self, text):
        self.wfile.write(b"%x\r\n%s\r\n" % (len(text.encode()), text.encode()))


def _whole(call):
    arguments = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
    whole = {"id": call.id, "type": "function", "function": {"name": call.name, "arguments": arguments}}
    return whole | ({"extra_content": call.extra_content} if call.extra_content else {})


def _fragments(index, call):
    """Only the first one has the id and the name."""
    arguments = call["function"]["arguments"]
    yield call | {"index": index, "function": {"name": call["function"]["name"], "arguments": ""}}
    for piece in (arguments[: len(arguments) // 2], arguments[len(arguments) // 2 :]):
        yield {"index": index, "function": {"arguments": piece}}

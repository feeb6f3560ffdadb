"""A loopback HTTP server that keeps every request, and answers as a Python function says.

with CountingServer(lambda request: Reply(503) if request.number < 3 else Reply(body={"ok": 1})) as server:
    ...
    assert server.count == 3
"""

import json
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from tests.support.http_server import BackgroundServer


@dataclass(frozen=True)
class Request:
    number: int
    """From 1, in the order of arrival."""
    method: str
    target: str
    """The path and the query, as they were sent."""
    headers: dict[str, str]
    """By their names in lower case."""
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.target).query, keep_blank_values=True))

    @property
    def json(self):
        return json.loads(self.body) if self.body else None

    @property
    def key(self):
        return self.headers.get("idempotency-key")


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: Any = field(default_factory=lambda: {"ok": True})
    """Bytes and text go as they are, and anything else as JSON."""
    headers: dict[str, str] = field(default_factory=dict)
    delay_s: float = 0
    after: threading.Event | None = None
    """Holds the reply until this is set."""
    drop: bool = False
    """Closes the connection without a byte."""
    cut: bool = False
    """Closes the connection halfway through the body."""


class CountingServer:
    def __init__(self, script: Callable[[Request], Reply] = lambda _: Reply(), *, port: int = 0, tls=None):
        self.script = script
        self.requests: list[Request] = []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._server = BackgroundServer(("127.0.0.1", port), _Handler)
        self._server.owner = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        self._server.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    @property
    def count(self):
        return len(self.requests)

    def close(self):
        self._closing.set()
        self._server.close()

    def answer(self, method, target, headers, body):
        with self._lock:
            self.requests.append(request := Request(self.count + 1, method, target, headers, body))
        reply = self.script(request)
        self._closing.wait(reply.delay_s)
        while reply.after and not (reply.after.wait(0.05) or self._closing.is_set()):
            pass
        return reply


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def respond(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        sent = self.rfile.read(int(headers.get("content-length", 0)))
        reply = self.server.owner.answer(self.command, self.path, headers, sent)
        if reply.drop or reply.cut:
            self.close_connection = True
        if reply.drop:
            return
        body, kind = _encoded(reply.body)
        self.send_response(reply.status)
        for name, value in {"Content-Type": kind, "Content-Length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut else body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = respond

    def log_message(self, *_):
        pass


def _encoded(body):
    if isinstance(body, bytes):
        return body, "application/octet-stream"
    if isinstance(body, str):
        return body.encode(), "text/plain; charset=utf-8"
    return json.dumps(body).encode(), "application/json"

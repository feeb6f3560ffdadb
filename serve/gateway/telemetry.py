"""Gives each request an id and a span, and counts it."""

import logging
import os
import re
import time

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jurat.infra import traces
from jurat.infra.metrics import REQUEST_SECONDS, REQUESTS
from serve.gateway.problems import Problem

log = logging.getLogger(__name__)

_SOUND_ID = re.compile(rb"[\w.-]{8,64}")
_METHODS = frozenset({"GET", "POST", "PUT", "PATCH", "DELETE"})


class TelemetryMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, began, status = dict(scope["headers"]), time.perf_counter(), 0
        given = headers.get(b"x-request-id", b"")
        id = given if _SOUND_ID.fullmatch(given) else os.urandom(8).hex().encode()
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"

        async def counting(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, route = message["status"], getattr(scope.get("route"), "path", "none")
                # Serve gives each request one, and repeats it in the reply.
                if id != given:
                    message["headers"] = [*message["headers"], (b"x-request-id", id)]
                REQUESTS.add(1, method, route, str(status))
                if b"wait=" not in scope["query_string"]:
                    REQUEST_SECONDS.add(time.perf_counter() - began, route)
                if status > 500 and route != "/readyz":
                    log.warning("%s %s was answered with %d", method, route, status)
                if span:
                    span.update_name(f"{method} {route}")
                    span.set_attributes({"http.route": route, "http.response.status_code": status})
            await send(message)

        carried = {"request": id.decode(), "traceparent": headers.get(b"traceparent", b"").decode("latin-1")}
        with traces.continuing(carried), traces.span(method, request_id=carried["request"]) as span:
            try:
                await self._app(scope, receive, counting)
            except Exception as error:
                traces.note(error)
                log.exception("A request failed")
                if status:
                    raise
                problem = Problem.of(500, "internal", "Jurat failed. The operator's log has the details.")
                await problem.response()(scope, receive, counting)
        return None

"""Sends Jurat's own messages in the language that `Accept-Language` asks for."""

import json
import re
from collections.abc import Iterable
from typing import Any

from starlette.datastructures import Headers, MutableHeaders, QueryParams
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jurat.infra import sse
from jurat.infra.phrases import Language
from jurat.infra.translations import Translator
from serve.gateway import problems
from serve.gateway.message_fields import EVERY_KEY, OF_PROBLEMS, FieldPath, of_event, of_route

_RANGE = re.compile(r"\s*(en|zh|\*)(-[\w-]*)?\s*(?:;\s*q\s*=\s*(0(?:\.\d*)?|1(?:\.0*)?)\s*)?")
_EVENT_DATA = re.compile(rb"(?m)(?<=^data: )\{.*")
_MAY_HOLD_A_MESSAGE = re.compile(rb'"(?:error|detail|notice)"')


def preferred(accept_language: str) -> Language:
    """Returns the language with the higher weight, or else the one that is named first, or else English."""
    weights: dict[str, float] = {}
    for asked in filter(None, map(_RANGE.fullmatch, accept_language[:1000].lower().split(","))):
        weights[asked[1]] = max(weights.get(asked[1], 0), float(asked[3] or 1))
    weights |= {it: weights.get("*", 0) for it in ("en", "zh") if it not in weights}
    best = max((it for it in weights if it != "*"), key=weights.__getitem__)
    return "zh" if best == "zh" and weights[best] else "en"


class Translation:
    """Translates problems, errors in streams and sockets, and the fields of replies that hold a message."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        asked = ",".join(Headers(scope=scope).getlist("accept-language"))
        if scope["type"] == "http":
            send = _Reply(scope, send, bool(asked) and preferred(asked) == "zh")
        # A browser's page cannot set a socket's headers.
        elif preferred(QueryParams(scope["query_string"]).get("language", asked)) == "zh":
            send = _translating_socket(send)
        return await self._app(scope, receive, send)


class _Reply:
    def __init__(self, scope: Scope, send: Send, is_chinese: bool) -> None:
        self._scope = scope
        self._send = send
        self._is_chinese = is_chinese
        self._is_stream = False
        self._paths: Iterable[FieldPath] = ()
        self._held: list[Message] = []

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            await self._start(message)
        elif self._held:
            self._held.append(message)
            if not message.get("more_body"):
                await self._finish(*self._held)
        elif self._is_stream and self._is_chinese:
            # Jurat writes whole events, so none is split between two pieces.
            events = _EVENT_DATA.sub(lambda it: _translated_event(it[0]), message.get("body", b""))
            await self._send({**message, "body": events})
        else:
            await self._send(message)

    async def _start(self, start: Message) -> None:
        headers = MutableHeaders(scope=start)
        media_type = headers.get("content-type", "").partition(";")[0]
        self._is_stream = media_type == sse.MEDIA_TYPE
        if media_type == problems.MEDIA_TYPE:
            self._paths = OF_PROBLEMS
        elif media_type == "application/json" and "content-encoding" not in headers:
            self._paths = of_route(self._scope.get("route"))
        if self._paths or self._is_stream:
            headers.add_vary_header("Accept-Language")
            headers["Content-Language"] = "zh-Hans" if self._is_chinese else "en"
        if self._paths and self._is_chinese:
            self._held.append(start)
        else:
            await self._send(start)

    async def _finish(self, start: Message, *pieces: Message) -> None:
        english = b"".join(it.get("body", b"") for it in pieces)
        headers = MutableHeaders(scope=start)
        body = english and _translated(english, self._paths)
        if body != english:
            headers["Content-Length"] = str(len(body))
        elif self._paths is OF_PROBLEMS:
            headers["Content-Language"] = "en"
        await self._send(start)
        await self._send({"type": "http.response.body", "body": body})


def _translating_socket(send: Send) -> Send:
    async def translating(message: Message) -> None:
        if text := message.get("text"):
            message = {**message, "text": _translated_event(text.encode()).decode()}
        await send(message)

    return translating


def _translated_event(event: bytes) -> bytes:
    if not _MAY_HOLD_A_MESSAGE.search(event):
        return event
    # ASCII, since some clients split lines at U+2028.
    return _translated(event, of_event(json.loads(event)), ascii=True)


def _translated(document: bytes, paths: Iterable[FieldPath], *, ascii: bool = False) -> bytes:
    """Returns JSON with the messages at `paths` in Chinese. Without any, it is the same bytes."""
    content, translate = json.loads(document), Translator()
    for path in paths:
        content = _changed(content, path, translate)
    if not translate.has_translated:
        return document
    return json.dumps(content, ensure_ascii=ascii, separators=(",", ":")).encode()


def _changed(value: Any, path: FieldPath, translate: Translator) -> Any:
    if isinstance(value, list):
        return [_changed(it, path, translate) for it in value]
    if not path:
        return translate(value) if isinstance(value, str) else value
    if not isinstance(value, dict):
        return value
    step, rest = path[0], path[1:]
    if callable(step):
        step(value, translate)
    else:
        for key in value.keys() if step == EVERY_KEY else value.keys() & {step}:
            value[key] = _changed(value[key], rest, translate)
    return value

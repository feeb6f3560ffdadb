"""What every request goes through: a sound address, a key, and a JSON body within its limit."""

import codecs
import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any
from urllib.parse import unquote_to_bytes

import pydantic_core
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp, Receive, Scope, Send

from jurat.infra.errors import Forbidden, InvalidInput, JuratError, TooLarge, Unauthenticated
from jurat.infra.paging import Window
from jurat.infra.settings import MEGABYTE, Settings
from jurat.security import Principal
from jurat.security.rates import Rates
from jurat.tenancy import Gate
from serve.gateway.problems import Problem

MAX_JSON_MB = 2
MAX_WAIT_S = 3600


class MalformedJson(JuratError):
    status = 400
    code = "malformed-json"


def unescaped(what: str, escaped: bytes) -> str:
    try:
        return unquote_to_bytes(escaped).decode()
    except UnicodeDecodeError:
        raise InvalidInput(f"{what} is not percent-encoded UTF-8.") from None


class CheckedAddresses:
    """The server replaces bytes that are not UTF-8, and the router drops a last line break.

    Either would make two different names one, and an upload would overwrite another document.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            try:
                unescaped("The query string", scope["query_string"])
                if re.search("[\x00-\x1f]", unescaped("The address", scope["raw_path"])):
                    raise InvalidInput("A name in the address holds a control character.")
            except InvalidInput as error:
                app = Problem.from_error(error).response()
        await app(scope, receive, send)


def parsed_json(what: str, data: bytes | str) -> Any:
    """Unlike the standard parser, this refuses deep nesting, NaN and half a surrogate pair."""
    try:
        return pydantic_core.from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise MalformedJson(f"{what} is not valid JSON in UTF-8: {error}.") from None


class _JsonRequest(Request):
    """Its body is JSON whatever its Content-Type says. Keys are no cookies, so a form can forge nothing."""

    def __init__(self, request: Request) -> None:
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)

    async def load(self) -> None:
        too_large = TooLarge(f"A JSON body may have at most {MAX_JSON_MB} MB.")
        if int(self.headers.get("content-length", 0)) > MAX_JSON_MB * MEGABYTE:
            raise too_large
        body = bytearray()
        async for piece in self.stream():
            body += piece
            if len(body) > MAX_JSON_MB * MEGABYTE:
                raise too_large
        self._body = bytes(body).removeprefix(codecs.BOM_UTF8)
        if self._body:
            self._json = parsed_json("The body", self._body)


@dataclass(frozen=True)
class Door:
    gate: Gate
    rates: Rates
    settings: Settings

    async def admit(self, request: Request) -> Principal:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        try:
            if scheme.lower() != "bearer" or not key.strip():
                raise Unauthenticated("Send `Authorization: Bearer KEY`. `jurat token` makes a key.")
            principal = await self.gate.authenticate(key.strip())
        except Unauthenticated:
            # The proxy adds the last one. Any before it are the caller's own word.
            forwarded = request.headers.getlist("x-forwarded-for")
            address = forwarded[-1] if forwarded else request.client and request.client.host
            await self.rates.admit(
                f"{address}"[:64], self.settings.failed_keys_a_minute, "requests with no valid key"
            )
            raise
        who = f"{principal.tenant_id}:{principal.user_id}"
        await self.rates.admit(who, self.settings.requests_a_minute, "requests from one user")
        return principal


class _KeyedRoute(APIRoute):
    """Checks the key before anything reads the body."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def keyed(request: Request) -> Response:
            door: Door = request.app.state.door
            principal = request.state.principal = await door.admit(request)
            if self.body_field is not None:
                request = _JsonRequest(request)
                await request.load()
            try:
                return await handle(request)
            except Forbidden:
                await door.gate.record_denial(principal, f"{request.method} {self.path}")
                raise

        return keyed


def keyed_router(tag: str) -> APIRouter:
    documented = Depends(HTTPBearer(auto_error=False))
    return APIRouter(prefix="/v1", tags=[tag], route_class=_KeyedRoute, dependencies=[documented])


async def _caller(request: Request) -> Principal:
    principal: Principal = request.state.principal
    return principal


async def _window(cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=1000)] = 100) -> Window:
    return Window.at(cursor, limit)


Caller = Annotated[Principal, Depends(_caller)]
Paged = Annotated[Window, Depends(_window)]
Wait = Annotated[
    float, Query(ge=0, le=MAX_WAIT_S, description="Seconds to wait until nothing is in progress.")
]

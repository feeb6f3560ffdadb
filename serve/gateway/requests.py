"""What every request goes through: a sound address, a key, and a JSON body within its limit."""

import codecs
import re
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from typing import Annotated, Any, TypeVar
from urllib.parse import unquote_to_bytes

import pydantic_core
from fastapi import APIRouter, Depends, Header, Query, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from starlette.types import ASGIApp, Receive, Scope, Send

from jurat.application.accounts.login import SignedIn
from jurat.infra.errors import Forbidden, InvalidInput, JuratError, TooLarge
from jurat.infra.pagination import PageRequest
from jurat.infra.settings import MEGABYTE
from jurat.security import AuthorizedTransaction, Principal
from jurat.tenancy import AccessControl
from serve.gateway.authentication import Authenticator
from serve.gateway.problems import Problem

Result = TypeVar("Result")

MAX_JSON_MB = 2
MAX_WAIT_S = 3600

Replaces = Annotated[
    int | None, Query(description="Refuse with 409 unless this is the current version. 0 is none yet.")
]


class MalformedJson(JuratError):
    status = 400
    code = "malformed-json"


def unescaped(what: str, escaped: bytes) -> str:
    try:
        return unquote_to_bytes(escaped).decode()
    except UnicodeDecodeError:
        raise InvalidInput(f"{what} is not percent-encoded UTF-8.") from None


class CheckedAddresses:
    """Refuses a URL that is not UTF-8, which the server would alter, or whose last line break would be lost.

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
    """Parses JSON. Unlike the standard parser, it refuses deep nesting, NaN and half a surrogate pair."""
    try:
        return pydantic_core.from_json(data, allow_inf_nan=False)
    except ValueError as error:
        raise MalformedJson(f"{what} is not valid JSON in UTF-8: {error}.") from None


async def bounded_body(request: Request) -> bytes:
    too_large = TooLarge(f"A JSON body may have at most {MAX_JSON_MB} MB.")
    if int(request.headers.get("content-length", 0)) > MAX_JSON_MB * MEGABYTE:
        raise too_large
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > MAX_JSON_MB * MEGABYTE:
            raise too_large
    return bytes(body)


class _JsonRequest(Request):
    """A request read as JSON whatever its Content-Type. Keys are no cookies, so a form can forge nothing."""

    def __init__(self, request: Request) -> None:
        headers = [header for header in request.scope["headers"] if header[0] != b"content-type"]
        request.scope["headers"] = [*headers, (b"content-type", b"application/json")]
        super().__init__(request.scope, request.receive)

    async def load(self) -> None:
        self._body = (await bounded_body(self)).removeprefix(codecs.BOM_UTF8)
        if self._body:
            self._json = parsed_json("The body", self._body)


class _Route(APIRoute):
    """Admits the caller before anything reads the body."""

    async def admit(self, authenticator: Authenticator, request: Request) -> Principal | None:
        await authenticator.admit_anonymous(request)
        return None

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def admitted(request: Request) -> Response:
            authenticator: Authenticator = request.app.state.authenticator
            principal = request.state.principal = await self.admit(authenticator, request)
            if self.body_field is not None:
                request = _JsonRequest(request)
                await request.load()
            try:
                # A route's transaction ends here: before the reply is sent, and before a denial is audited.
                async with AsyncExitStack() as request.state.transactions:
                    return await handle(request)
            except Forbidden:
                if principal:
                    await authenticator.access.record_denial(principal, f"{request.method} {self.path}")
                raise

        return admitted


class _KeyedRoute(_Route):
    async def admit(self, authenticator: Authenticator, request: Request) -> Principal:
        return await authenticator.admit(request)


class _AccountRoute(_Route):
    async def admit(self, authenticator: Authenticator, request: Request) -> None:
        request.state.person = await authenticator.admit_person(request)


class _OperatorRoute(_AccountRoute):
    async def admit(self, authenticator: Authenticator, request: Request) -> None:
        await super().admit(authenticator, request)
        if not request.state.person.account.operator:
            raise Forbidden("This is for operators.")


def _router(tag: str, route: type[_Route], prefix: str = "/v1") -> APIRouter:
    documented = [] if route is _Route else [Depends(HTTPBearer(auto_error=False))]
    return APIRouter(prefix=prefix, tags=[tag], route_class=route, dependencies=documented)


def keyed_router(tag: str) -> APIRouter:
    return _router(tag, _KeyedRoute)


def open_router(tag: str) -> APIRouter:
    return _router(tag, _Route)


def account_router(tag: str) -> APIRouter:
    return _router(tag, _AccountRoute)


def operator_router(tag: str) -> APIRouter:
    return _router(tag, _OperatorRoute, "/v1/operator")


async def _person(request: Request) -> SignedIn:
    person: SignedIn = request.state.person
    return person


async def _caller(request: Request) -> Principal:
    principal: Principal = request.state.principal
    return principal


def _transaction(
    begin: Callable[[AccessControl, Principal], AbstractAsyncContextManager[AuthorizedTransaction]],
) -> Any:
    """Returns a dependency that runs a whole route in one of the caller's transactions."""

    async def enter(request: Request) -> AuthorizedTransaction:
        transactions: AsyncExitStack = request.state.transactions
        access: AccessControl = request.app.state.authenticator.access
        return await transactions.enter_async_context(begin(access, request.state.principal))

    return Depends(enter)


class LookUp:
    """A dependency that runs one quick query as the caller, for much less than `Reading` costs."""

    def __init__(self, request: Request) -> None:
        self._access: AccessControl = request.app.state.authenticator.access
        self._principal: Principal = request.state.principal

    async def __call__(self, read: Callable[..., Awaitable[Result]], *arguments: Any) -> Result:
        return await self._access.look_up(self._principal, lambda auth: read(auth, *arguments))


async def _look_up(request: Request) -> LookUp:
    return LookUp(request)


async def _paging(
    cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=1000)] = 100
) -> PageRequest:
    return PageRequest.at(cursor, limit)


Caller = Annotated[Principal, Depends(_caller)]
Reading = Annotated[AuthorizedTransaction, _transaction(AccessControl.reading)]
LookingUp = Annotated[LookUp, Depends(_look_up)]
Writing = Annotated[AuthorizedTransaction, _transaction(AccessControl.writing)]
Administering = Annotated[AuthorizedTransaction, _transaction(AccessControl.administering)]
Person = Annotated[SignedIn, Depends(_person)]
Key = Annotated[str | None, Header(alias="idempotency-key")]
Paged = Annotated[PageRequest, Depends(_paging)]
Wait = Annotated[
    float, Query(ge=0, le=MAX_WAIT_S, description="Seconds to wait until nothing is in progress.")
]

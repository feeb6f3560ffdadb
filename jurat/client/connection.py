"""Sends requests, and raises error replies as exceptions. It never retries."""

import gc
import json
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from urllib.parse import quote

import httpx
from pydantic import BaseModel

from jurat.infra import sse
from jurat.infra.errors import DiskFull, InvalidInput, JuratError, Misconfigured, Unavailable

Shape = TypeVar("Shape", bound=BaseModel)

_PATIENCE_S = 300
_PAGE_ITEMS = 1000
# A key for this machine must not travel through a proxy.
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")


class ApiError(JuratError):
    """The platform's refusal, as its problem document states it."""

    def __init__(self, detail: str, http_status: int = 500, problem: str = "internal") -> None:
        super().__init__(detail)
        self.http_status = http_status
        self.problem = problem


def escaped(text: str) -> str:
    """Percent-encodes one part of a URL, or a header. Dots too, or `..` would be resolved on the way."""
    try:
        return quote(text, safe="").replace(".", "%2E")
    except UnicodeEncodeError:
        raise InvalidInput(f"{text!r} is not valid Unicode. Rename it in UTF-8.") from None


def socket_options(url: str, path: str, key: str) -> dict[str, Any]:
    """Returns the arguments for the `connect` of the websockets library."""
    return {
        "uri": f"ws{url.rstrip('/')[len('http') :]}{path}",
        "additional_headers": {"Authorization": f"Bearer {key}"},
        "proxy": None if httpx.URL(url).host in _THIS_MACHINE else True,
        "compression": None,
    }


class _Page(BaseModel, Generic[Shape], defer_build=True):
    items: list[Shape]
    next: str | None


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Pauses Python's collector, which would pass over a long list again and again as that grows."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Connection:
    def __init__(self, url: str, key: str) -> None:
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL as error:
            raise Misconfigured(f"{url!r} is no address: {error}") from None
        if address.scheme not in ("http", "https") or not address.host:
            raise Misconfigured(f"Jurat's address must look like http://HOST:PORT, not {url!r}.")
        if not (key.strip().isascii() and key.strip().isprintable()):
            raise Misconfigured("The API key holds characters that no key has. Copy it again.")
        self.url, self.key = url, key.strip()
        self._http = httpx.Client(
            base_url=url,
            headers={"Authorization": f"Bearer {self.key}"},
            timeout=httpx.Timeout(_PATIENCE_S, connect=10),
            trust_env=address.host not in _THIS_MACHINE,
            # Loading the trusted certificates is slow, and plain HTTP needs none.
            verify=address.scheme == "https" or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        )

    @contextmanager
    def stream(
        self, method: str, path: str, *, body: Any = None, idempotency_key: str | None = None, **options: Any
    ) -> Iterator[httpx.Response]:
        if idempotency_key:
            options["headers"] = {**options.get("headers", {}), "Idempotency-Key": idempotency_key}
        options["params"] = {name: it for name, it in options.get("params", {}).items() if it is not None}
        if wait := options["params"].get("wait"):
            options["timeout"] = httpx.Timeout(_PATIENCE_S + wait, connect=10)
        if body is not None:
            options["content"] = json.dumps({name: it for name, it in body.items() if it is not None})
        try:
            with self._http.stream(method, path, **options) as response:
                if not response.is_success:
                    raise _error(response)
                yield response
        except httpx.TransportError as error:
            raise Unavailable(f"Jurat at {self.url} did not answer ({error}).") from error

    def send(self, method: str, path: str, **options: Any) -> bytes:
        with self.stream(method, path, **options) as response:
            return response.read()

    def fetch(self, shape: type[Shape], method: str, path: str, **options: Any) -> Shape:
        return shape.model_validate_json(self.send(method, path, **options))

    def fetch_json(self, method: str, path: str, **options: Any) -> Any:
        """Returns the reply's JSON, or None if it has no body."""
        return json.loads(self.send(method, path, **options) or "null")

    def fetch_all(self, shape: type[Shape], path: str, **params: Any) -> list[Shape]:
        found, page = list[Shape](), _Page[shape](items=[], next="")  # type: ignore[valid-type]
        while page.next is not None:
            reply = self.send(
                "GET", path, params={**params, "cursor": page.next or None, "limit": _PAGE_ITEMS}
            )
            with _no_garbage_collection():
                page = page.model_validate_json(reply)
            found += page.items
        return found

    @staticmethod
    def events(response: httpx.Response) -> Iterator[tuple[str, bytes]]:
        """Yields each server-sent event's name and data. An `error` event is raised."""
        reader = sse.EventReader()
        for piece in response.iter_bytes():
            for name, data in reader.feed(piece):
                if name == "error":
                    problem = json.loads(data)
                    refusal = ApiError(problem["detail"], problem["status"], problem["code"])
                    raise Unavailable(problem["detail"]) if problem["retryable"] else refusal
                yield name, data

    def pages(self, path: str, **params: Any) -> Iterator[Any]:
        cursor = None
        while True:
            page = self.fetch_json("GET", path, params={**params, "cursor": cursor, "limit": _PAGE_ITEMS})
            yield from page["items"]
            if (cursor := page["next"]) is None:
                return

    def close(self) -> None:
        self._http.close()


class Resource:
    """A group of the API's routes."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection


def _error(response: httpx.Response) -> JuratError:
    response.read()
    is_problem = response.headers.get("content-type", "").startswith("application/problem+json")
    problem = response.json() if is_problem else {}
    detail = (
        problem.get("detail")
        or f"{response.url.host} answered {response.status_code} {response.reason_phrase}."
    )
    if response.status_code == DiskFull.status:
        return DiskFull(detail)
    if response.status_code in (502, 503, 504):
        return Unavailable(detail)
    return ApiError(detail, response.status_code, problem.get("code", "unknown"))

"""Reads an untrusted server's HTTP reply, with limits on its size and on redirects."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import httpx
import pydantic_core

MAX_REDIRECTS = 5
BUSY_STATUSES = frozenset({408, 425, 429})


@dataclass(frozen=True)
class HttpReply:
    status: int
    url: str
    media_type: str
    charset: str | None
    body: bytes
    is_whole: bool
    headers: Mapping[str, str]

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def text(self) -> str:
        try:
            text = self.body.decode(self.charset or "utf-8", errors="replace")
        except (LookupError, ValueError):
            text = self.body.decode(errors="replace")
        return text.encode(errors="replace").decode().removeprefix("\ufeff")

    def value(self) -> Any:
        """Returns the body parsed as JSON, or else as text, or None if it is empty."""
        text = self.text()
        try:
            return pydantic_core.from_json(text, allow_inf_nan=False)
        except ValueError:
            return text or None


async def exchange(
    client: httpx.AsyncClient, request: httpx.Request, limit: int, follow: Callable[[httpx.URL], bool]
) -> HttpReply:
    """Sends a request, follows the redirects that `follow` allows, and reads up to `limit` bytes.

    httpx's own redirect handling would read each body, and its decoding would expand a gzip bomb.
    """
    request.headers["Accept-Encoding"] = "gzip"
    redirects = 0
    while True:
        response = await client.send(request, stream=True, follow_redirects=False)
        try:
            onward = response.next_request
            if onward is None or redirects == MAX_REDIRECTS or not follow(onward.url):
                return await _read(response, limit)
        finally:
            await response.aclose()
        request, redirects = onward, redirects + 1


async def _read(response: httpx.Response, limit: int) -> HttpReply:
    is_packed = response.headers.get("content-encoding", "").lower() == "gzip"
    unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16)
    body = bytearray()
    async for piece in response.aiter_raw():
        try:
            body += unpacker.decompress(piece, limit + 1 - len(body)) if is_packed else piece
        except zlib.error:
            raise httpx.DecodingError("the body is not gzip") from None
        if len(body) > limit or unpacker.unused_data:
            break
    return HttpReply(
        response.status_code,
        str(response.url),
        response.headers.get("content-type", "").partition(";")[0].strip().lower(),
        response.charset_encoding,
        bytes(body[:limit]),
        is_whole=len(body) <= limit,
        headers=response.headers,
    )

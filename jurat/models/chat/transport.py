"""One HTTP exchange with a provider. It follows no redirect, and repeats a request only after a 429."""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from functools import cached_property
from typing import Any

import httpx

from jurat.infra import sse
from jurat.infra.http_transport import operators_client
from jurat.infra.keyring import Keyring
from jurat.infra.settings import MEGABYTE, Settings
from jurat.models.chat.errors import AccountRefused, AttemptFailed, Declined, RateLimited
from jurat.models.chat.providers import Provider
from jurat.models.chat.refusals import refusal_of
from jurat.security.egress import Egress, EgressDenied

MAX_REPLY_MB = 64
_CONNECT_S = 10
_SHORTEST_WAIT_S = 0.25
_UNASKED_WAITS_S = (1, 2, 4)
_OPTIONS: dict[str, Any] = {
    "follow_redirects": False,
    "timeout": httpx.Timeout(None, connect=_CONNECT_S),
    "keep": 32,
}


class Transport:
    def __init__(self, settings: Settings, keyring: Keyring) -> None:
        self._settings = settings
        self._keyring = keyring
        self._opened: list[httpx.AsyncClient] = []

    @cached_property
    def _guarded(self) -> httpx.AsyncClient:
        self._opened.append(Egress(self._settings).client(**_OPTIONS))
        return self._opened[-1]

    @cached_property
    def _operators(self) -> httpx.AsyncClient:
        self._opened.append(operators_client(**_OPTIONS))
        return self._opened[-1]

    async def close(self) -> None:
        for client in self._opened:
            await client.aclose()

    async def post(self, provider: Provider, path: str, body: dict[str, Any]) -> AsyncGenerator[bytes, None]:
        """Yields the data of each server-sent event, or else the whole body.

        A 429 is waited out, for as long as the waits together fit the provider's time-out.
        """
        deadline, unasked = time.monotonic() + provider.timeout_s, iter(_UNASKED_WAITS_S)
        while True:
            try:
                async with aclosing(self._post(provider, path, body)) as payloads:
                    async for payload in payloads:
                        yield payload
                return
            except RateLimited as limit:
                wait = next(unasked, None) if limit.wait_s is None else max(_SHORTEST_WAIT_S, limit.wait_s)
                if wait is None or time.monotonic() + wait >= deadline:
                    raise
            await asyncio.sleep(wait)

    async def _post(self, provider: Provider, path: str, body: dict[str, Any]) -> AsyncGenerator[bytes, None]:
        key = provider.key(self._keyring)
        headers = {"Content-Type": "application/json", "Accept-Encoding": "identity"}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        content = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        client = self._guarded if provider.tenant_id else self._operators
        try:
            request = client.build_request("POST", provider.base_url + path, headers=headers, content=content)
            async with asyncio.timeout(provider.timeout_s):
                response = await client.send(request, stream=True)
            async with aclosing(response), aclosing(_payloads(response, provider, key)) as payloads:
                while True:
                    # Keep-alive comments do not count: a server can send them for ever.
                    async with asyncio.timeout(provider.timeout_s):
                        payload = await anext(payloads, None)
                    if payload is None:
                        return
                    yield payload
        except EgressDenied as error:
            raise AccountRefused(str(error).rstrip(".")) from error
        except (httpx.InvalidURL, UnicodeError) as error:
            raise AccountRefused("its address is not valid") from error
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise Declined("it could not be reached") from error
        except TimeoutError as error:
            raise AttemptFailed(f"it was silent for {provider.timeout_s:g} s") from error
        except httpx.HTTPError as error:
            raise AttemptFailed("the connection broke") from error


async def _payloads(
    response: httpx.Response, provider: Provider, key: str | None
) -> AsyncGenerator[bytes, None]:
    if response.status_code != 200:
        raise await refusal_of(response, provider, key)
    if sse.MEDIA_TYPE not in response.headers.get("content-type", ""):
        yield b"".join([piece async for piece in _bounded(response)])
        return
    async for event in _events(response):
        if data := event.data.strip():
            if data == b"[DONE]":
                return
            yield data


async def _bounded(response: httpx.Response) -> AsyncIterator[bytes]:
    size = 0
    async for piece in response.aiter_raw():
        size += len(piece)
        if size > MAX_REPLY_MB * MEGABYTE:
            raise AttemptFailed(f"its reply is larger than {MAX_REPLY_MB} MB")
        yield piece


async def _events(response: httpx.Response) -> AsyncIterator[sse.ServerEvent]:
    # No provider spreads a chunk over several lines, and some leave out the blank one between them.
    reader = sse.EventReader(by_line=True)
    async for piece in _bounded(response):
        for event in reader.feed(piece):
            yield event
    for event in reader.feed(b"\n"):
        yield event

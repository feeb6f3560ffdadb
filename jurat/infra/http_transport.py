"""An httpx transport that loses no connection when a request is cancelled."""

from collections import deque
from collections.abc import AsyncIterator, Callable, Coroutine
from typing import Any
from urllib.request import getproxies, proxy_bypass

import httpx

from jurat.infra.tasks import detached, shielded
from jurat.infra.tls import client_context

_Origin = tuple[str, str, int | None]


class CancellableTransport(httpx.AsyncBaseTransport):
    """Gives each request in flight a transport of its own, and closes it unless its reply was read whole.

    httpcore's shared pool keeps the connection of a cancelled request open for good, and gets slower with
    each one. Up to `keep` transports stay open for the next request to their server.
    """

    def __init__(self, connect: Callable[[httpx.URL], httpx.AsyncBaseTransport], *, keep: int) -> None:
        self._connect = connect
        self._keep = keep
        self._idle: deque[tuple[_Origin, httpx.AsyncBaseTransport]] = deque()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        origin = request.url.scheme, request.url.host, request.url.port
        transport = self._take_idle(origin) or self._connect(request.url)
        try:
            response = await transport.handle_async_request(request)
        except BaseException:
            detached(transport.aclose())
            raise
        body = response.stream
        assert isinstance(body, httpx.AsyncByteStream)

        async def release(was_read: bool) -> None:
            if not was_read:
                return await transport.aclose()
            await body.aclose()
            self._idle.append((origin, transport))
            if len(self._idle) > self._keep:
                await self._idle.popleft()[1].aclose()
            return None

        response.stream = _Body(body, release)
        return response

    def _take_idle(self, origin: _Origin) -> httpx.AsyncBaseTransport | None:
        for entry in reversed(self._idle):
            if entry[0] == origin:
                self._idle.remove(entry)
                return entry[1]
        return None

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop()[1].aclose()


class _Body(httpx.AsyncByteStream):
    def __init__(
        self, body: httpx.AsyncByteStream, release: Callable[[bool], Coroutine[Any, Any, None]]
    ) -> None:
        self._body = body
        self._release = release
        self._was_read = False

    async def __aiter__(self) -> AsyncIterator[bytes]:
        async for piece in self._body:
            yield piece
        self._was_read = True

    async def aclose(self) -> None:
        await shielded(self._release(self._was_read))


def operators_proxy(scheme: str, host: str) -> str | None:
    """Returns the proxy that the environment sets for a server, unless that is this machine."""
    proxies = {} if host in ("127.0.0.1", "localhost") or proxy_bypass(host) else getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def operators_client(*, keep: int = 20, keepalive_s: float = 2, **options: Any) -> httpx.AsyncClient:
    """Returns a client for servers that the operator chose. It uses their proxy, except for this machine."""
    limits = httpx.Limits(keepalive_expiry=keepalive_s)

    def connect(url: httpx.URL) -> httpx.AsyncBaseTransport:
        return httpx.AsyncHTTPTransport(
            verify=client_context(), limits=limits, proxy=operators_proxy(url.scheme, url.host)
        )

    return httpx.AsyncClient(transport=CancellableTransport(connect, keep=keep), **options)

"""The egress (SSRF) guard on all traffic that leaves on a tenant's behalf.

It checks the address that a name resolves to, and connects to that very address, so neither DNS rebinding nor
a redirect gets around it.
"""

import asyncio
import socket
import ssl
from collections.abc import Awaitable, Callable, Iterable, Sequence
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.parse import urlsplit

import httpcore
import httpx

from jurat.infra.batcher import Batcher
from jurat.infra.errors import Forbidden
from jurat.infra.http_transport import CancellableTransport
from jurat.infra.settings import Settings
from jurat.infra.tls import client_context
from jurat.security.addresses import Address, is_local, is_public, parsed
from jurat.security.listeners import Listeners

Resolver = Callable[[str], Awaitable[Sequence[str]]]
"""Resolves a host name to its addresses. Raises OSError if it has none."""

_DEFAULT_PORTS = {
    "postgresql": 5432,
    "postgres": 5432,
    "redis": 6379,
    "rediss": 6379,
    "http": 80,
    "https": 443,
}
_BYPASSES = frozenset({"proxy", "mounts", "transport"})


class EgressDenied(Forbidden):
    """The guard refused an address, and made no connection to it."""

    code = "egress-denied"


async def system_resolver(host: str) -> Sequence[str]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except UnicodeError as error:
        raise OSError("it is not a valid host name") from error
    return [str(entry[4][0]) for entry in found]


class Egress:
    def __init__(self, settings: Settings, resolver: Resolver = system_resolver) -> None:
        self._allowed = settings.egress_allow
        self._resolver = resolver
        self._own_ports = {settings.port, *settings.own_ports}
        self._listeners = Listeners(settings.supervisor_pid) if settings.supervisor_pid else None
        self._looks = Batcher(self._look)
        urls = (settings.database_url, settings.redis_url, settings.s3_url)
        stores = [urlsplit(url.get_secret_value()) for url in urls if url]
        self._stores = [(it.hostname or "", it.port or _DEFAULT_PORTS[it.scheme]) for it in stores]

    def client(self, *, keep: int = 20, keepalive_s: float = 2, **options: Any) -> httpx.AsyncClient:
        """Returns a guarded httpx client. Its requests raise EgressDenied, which is not an httpx error.

        It keeps up to `keep` idle connections, and no cookies, since one client may serve many tenants.
        """
        if bypasses := _BYPASSES & options.keys():
            raise TypeError(f"{', '.join(sorted(bypasses))} would go around the guard")
        tls = httpx.create_ssl_context(options.pop("verify")) if "verify" in options else client_context()
        transport = CancellableTransport(lambda _: _Transport(_Backend(self), tls, keepalive_s), keep=keep)
        no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
        options.update(trust_env=False, cookies=no_cookies)
        return httpx.AsyncClient(**options, transport=transport)

    async def addresses(self, host: str, port: int) -> list[str]:
        """Returns the permitted addresses of `host`. Connect to one of these, and never to the name.

        Raises EgressDenied if there is none, and OSError if the name does not resolve.
        """
        if not 0 < port < 65536:
            raise EgressDenied(f"{port} is not a port.")
        permitted = [
            address
            for address in await self._resolve(host)
            if is_public(address) or any(address in network for network in self._allowed)
        ]
        if not permitted:
            raise EgressDenied(
                f"{host} is not a public address. The operator can list its network in JURAT_EGRESS_ALLOW."
            )
        if await self._is_own(permitted, port):
            raise EgressDenied(f"Port {port} of {host} is one of Jurat's own, which are always refused.")
        return [str(address) for address in permitted]

    async def _resolve(self, host: str) -> list[Address]:
        try:
            return [parsed(host)]
        except ValueError:
            return list(dict.fromkeys(map(parsed, await self._resolver(host))))

    async def _is_own(self, addresses: list[Address], port: int) -> bool:
        # A server may listen on every interface, so this machine's addresses all count as one.
        local = any(map(is_local, addresses))
        for host in (host for host, store_port in self._stores if store_port == port):
            if any(it in addresses or (local and is_local(it)) for it in await self._resolve(host)):
                return True
        if local and port in self._own_ports:
            return True
        return local and self._listeners is not None and await self._looks.submit(port)

    async def _look(self, ports: list[int]) -> list[bool]:
        """Returns whether Jurat listens on each port. Batched, because the socket table is slow to read."""
        assert self._listeners
        held = {port: await self._listeners.hold(port) for port in set(ports)}
        return [held[port] for port in ports]


class _Backend(httpcore.AsyncNetworkBackend):
    def __init__(self, egress: Egress) -> None:
        self._egress = egress
        self._sockets = httpcore.AnyIOBackend()

    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[httpcore.SOCKET_OPTION] | None = None,
    ) -> httpcore.AsyncNetworkStream:
        try:
            async with asyncio.timeout(timeout):
                *others, last = await self._egress.addresses(host, port)
                share = timeout and timeout / (len(others) + 1)
                for address in others:
                    try:
                        return await self._sockets.connect_tcp(address, port, share)
                    except (httpcore.ConnectError, httpcore.ConnectTimeout):
                        continue
                return await self._sockets.connect_tcp(last, port)
        except TimeoutError as error:
            raise httpcore.ConnectTimeout(f"{host} did not accept a connection in time") from error
        except OSError as error:
            raise httpcore.ConnectError(f"{host} could not be resolved: {error}") from error


class _Transport(httpx.AsyncHTTPTransport):
    """A transport with a custom network backend, for which httpx has no option."""

    def __init__(self, backend: _Backend, tls: ssl.SSLContext, keepalive_s: float) -> None:
        self._pool = httpcore.AsyncConnectionPool(
            ssl_context=tls, keepalive_expiry=keepalive_s, network_backend=backend
        )

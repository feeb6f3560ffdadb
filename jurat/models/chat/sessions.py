"""HTTP sessions for model providers. They use aiohttp, which does less work than httpx for each token."""

import socket
from collections.abc import Sequence
from typing import Any

import aiohttp
from aiohttp.abc import ResolveResult
from typing_extensions import override

from jurat.infra.tls import client_context
from jurat.security.egress import Egress

_CONNECT_S = 10


class _GuardedConnector(aiohttp.TCPConnector):
    """Connects only to addresses that the egress guard permits. A resolver would not see literal ones."""

    def __init__(self, egress: Egress, **options: Any) -> None:
        super().__init__(**options)
        self._egress = egress

    @override
    async def _resolve_host(
        self, host: str, port: int, traces: Sequence[Any] | None = None
    ) -> list[ResolveResult]:
        return [
            ResolveResult(
                hostname=host,
                host=address,
                port=port,
                family=socket.AF_INET6 if ":" in address else socket.AF_INET,
                proto=0,
                flags=socket.AI_NUMERICHOST,
            )
            for address in await self._egress.addresses(host, port)
        ]


def new_session(egress: Egress | None) -> aiohttp.ClientSession:
    """Returns a session behind the egress guard or, with None, for servers that the operator chose.

    It keeps no cookies, since it serves many tenants.
    """
    options: dict[str, Any] = {"limit": 0, "keepalive_timeout": 2, "ssl": client_context()}
    return aiohttp.ClientSession(
        connector=_GuardedConnector(egress, **options) if egress else aiohttp.TCPConnector(**options),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=None, connect=_CONNECT_S),
        auto_decompress=False,
    )

"""One tenant's HTTP client, which keeps trying through outages."""

import asyncio
from contextlib import AbstractAsyncContextManager, suppress
from typing import Any

import aiohttp

from jurat.infra.database import Database
from jurat.infra.errors import Unavailable
from jurat.security import Role
from jurat.tenancy import enrol

_TEMPORARY = (429, 502, 503, 504, 507)


class Api:
    def __init__(self, http: aiohttp.ClientSession, database: Database, tenant: str) -> None:
        self.http = http
        self._database = database
        self.tenant = tenant
        self.owner = ""

    async def open(self) -> None:
        self.owner = await self.new_key(None, Role.OWNER)

    async def new_key(self, user: str | None, role: Role) -> str:
        while True:
            with suppress(Unavailable):
                return await enrol(self._database, self.tenant, user, role)
            await asyncio.sleep(0.5)

    def once(
        self, method: str, path: str, body: Any = None, key: str = "", idempotency_key: str = ""
    ) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        headers = {"Authorization": f"Bearer {key or self.owner}"}
        if idempotency_key:
            headers["Idempotency-Key"] = idempotency_key
        content: dict[str, Any] = {"data" if isinstance(body, bytes) else "json": body}
        return self.http.request(method, f"/v1{path}", headers=headers, **content)

    async def ask(
        self,
        method: str,
        path: str,
        body: Any = None,
        key: str = "",
        idempotency_key: str = "",
        *,
        absent_ok: bool = False,
    ) -> Any:
        """Returns the reply's JSON. Any refusal but a temporary one ends the benchmark."""
        while True:
            with suppress(aiohttp.ClientError, TimeoutError):
                async with self.once(method, path, body, key, idempotency_key) as reply:
                    if reply.ok or (absent_ok and reply.status == 404):
                        return await reply.json(content_type=None) if reply.status != 204 else None
                    if reply.status not in _TEMPORARY:
                        raise RuntimeError(f"{method} {path}: {await reply.text()}")
            await asyncio.sleep(0.5)

"""Tokens on their way from a worker to readers, through Redis. Losing them loses no fact."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from typing import Any

import pydantic_core
from redis.exceptions import RedisError

from jurat.infra.ids import RunId, TenantId
from jurat.infra.signals import Signals, connect_redis
from jurat.runtime.history import Event
from jurat.runtime.runs import events_topic

_GATHER_S = 0.03
_KEPT_S = 900


class LiveTokens:
    """A piece is `{type: "token" or "reset", node, text, after}`, and follows the event numbered `after`."""

    def __init__(self, url: str, signals: Signals) -> None:
        self._redis = connect_redis(url)
        self._signals = signals
        self._pending: defaultdict[tuple[TenantId, RunId], list[bytes]] = defaultdict(list)
        self._sending: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()

    def add(self, tenant: TenantId, run: RunId, piece: Event) -> None:
        self._pending[tenant, run].append(pydantic_core.to_json(piece))
        self._sending = self._sending or asyncio.create_task(self._send())

    async def drain(self, tenant: TenantId, run: RunId) -> None:
        """Before a call's end is journalled, so that no reader meets the end before the last token."""
        if self._sending:
            await self._push({(tenant, run): self._pending.pop((tenant, run), [])})

    async def _send(self) -> None:
        try:
            while self._pending:
                await asyncio.sleep(_GATHER_S)
                pending, self._pending = self._pending, defaultdict(list)
                await self._push(pending)
        finally:
            self._sending = None

    async def _push(self, pending: dict[tuple[TenantId, RunId], list[bytes]]) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for (tenant, run), pieces in pending.items():
            if pieces:
                pipeline.xadd(_key(tenant, run), {"pieces": b"[" + b",".join(pieces) + b"]"})
                pipeline.expire(_key(tenant, run), _KEPT_S)
        # In turn, or two connections could deliver one run's pieces out of order.
        async with self._turn:
            with suppress(RedisError):
                await pipeline.execute()
        self._signals.hint(events_topic(run) for _, run in pending)

    async def read(self, tenant: TenantId, run: RunId, after: str) -> tuple[list[Event], str]:
        """The pieces, and where to read on. A stream's ids keep rising, even after it has expired."""
        try:
            entries: Any = await self._redis.xrange(_key(tenant, run), f"({after}")
        except RedisError:
            entries = []
        pieces = [piece for _, entry in entries for piece in pydantic_core.from_json(entry["pieces"])]
        return pieces, entries[-1][0] if entries else after

    async def close(self) -> None:
        await self._redis.aclose()


def _key(tenant: TenantId, run: RunId) -> str:
    return f"{tenant}/tokens/{run}"

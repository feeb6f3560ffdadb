"""Streams tokens from a worker to readers through Redis. The journal has the full text if any are lost."""

import asyncio
import time
from collections import defaultdict
from typing import Any

import pydantic_core
from redis.exceptions import RedisError

from jurat.infra.batcher import Batcher
from jurat.infra.ids import RunId, TenantId
from jurat.infra.signals import Signals, connect_redis
from jurat.runtime.history import Event
from jurat.runtime.runs import tokens_topic

_GATHER_S = 0.03
# One command for all the runs: with hundreds of streams, one for each would be most of the work.
_ADD = """
    for at, key in ipairs(KEYS) do
        redis.call('XADD', key, '*', 'pieces', ARGV[at])
        redis.call('EXPIRE', key, 900)
    end
"""
_READ = """
    local found = {}
    for at, key in ipairs(KEYS) do
        local pieces, last = {}, ARGV[at]
        for place, entry in ipairs(redis.call('XRANGE', key, '(' .. last, '+')) do
            pieces[place], last = entry[2][2], entry[1]
        end
        found[at] = '[[' .. table.concat(pieces, ',') .. '],"' .. last .. '"]'
    end
    return '[' .. table.concat(found, ',') .. ']'
"""


class LiveTokens:
    """Writes and reads the streamed pieces of runs' replies.

    A piece is `{type: "token" or "reset", node, text, after}`, and follows the event numbered `after`.
    """

    def __init__(self, url: str, signals: Signals) -> None:
        self._redis = connect_redis(url)
        self._signals = signals
        self._pending: defaultdict[tuple[TenantId, RunId], list[bytes]] = defaultdict(list)
        self._sending: asyncio.Task[None] | None = None
        self._turn = asyncio.Lock()
        self._quiet_until = 0.0
        self._reads = Batcher(self._read)

    def add(self, tenant: TenantId, run: RunId, piece: Event) -> None:
        self._pending[tenant, run].append(pydantic_core.to_json(piece))
        self._sending = self._sending or asyncio.create_task(self._send())

    async def drain(self, tenant: TenantId, run: RunId) -> None:
        """Sends the run's pending tokens, so that no reader sees a call's end before its last token."""
        if self._sending:
            await self._push({(tenant, run): self._pending.pop((tenant, run), [])})

    async def _send(self) -> None:
        try:
            while self._pending:
                pending, self._pending = self._pending, defaultdict(list)
                await self._push(pending)
                await asyncio.sleep(_GATHER_S)
        finally:
            self._sending = None

    async def _push(self, pending: dict[tuple[TenantId, RunId], list[bytes]]) -> None:
        joined = {_key(*whose): b",".join(pieces) for whose, pieces in pending.items() if pieces}
        # In turn, or two connections could deliver one run's pieces out of order.
        async with self._turn:
            try:
                if joined and time.monotonic() >= self._quiet_until:
                    await self._redis.eval(_ADD, len(joined), *joined, *joined.values())
            except RedisError:
                # A server that hangs would otherwise cost each waiting call a time-out, one after another.
                self._quiet_until = time.monotonic() + 5
        self._signals.hint(tokens_topic(run) for _, run in pending)

    async def read(self, tenant: TenantId, run: RunId, after: str) -> tuple[list[Event], str]:
        """Returns new pieces and the next cursor. A stream's ids keep rising, even after it expires."""
        return await self._reads.submit((_key(tenant, run), after))

    async def _read(self, wanted: list[tuple[str, str]]) -> list[tuple[list[Event], str]]:
        keys, places = zip(*wanted, strict=True)
        try:
            found: Any = await self._redis.eval(_READ, len(keys), *keys, *places)
        except RedisError:
            return [([], it) for it in places]
        return list(map(tuple, pydantic_core.from_json(found)))

    async def close(self) -> None:
        await self._redis.aclose()


def _key(tenant: TenantId, run: RunId) -> str:
    return f"{tenant}/tokens/{run}"

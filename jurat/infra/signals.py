"""Wake-up hints between processes, over Redis. Waiters poll as well, so a lost hint costs only time."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import suppress

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

_CHANNEL = "jurat.wake"
POLL_S = 1.0


class Signals:
    def __init__(self, url: str) -> None:
        self._redis: Redis = Redis.from_url(
            url,
            decode_responses=True,
            socket_connect_timeout=0.5,
            socket_timeout=2,
            retry=Retry(NoBackoff(), 0),
        )
        self._waiters: defaultdict[str, set[asyncio.Event]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        self._quiet_until = 0.0

    async def ring(self, topic: str) -> None:
        if time.monotonic() < self._quiet_until:
            return
        try:
            await self._redis.publish(_CHANNEL, topic)
        except RedisError:
            # A server that hangs would otherwise add its time-out to every upload.
            self._quiet_until = time.monotonic() + 5

    async def wakeups(self, topic: str) -> AsyncGenerator[None, None]:
        """Yields at once, then after each hint or poll. A hint that comes while the caller works is kept."""
        self._listener = self._listener or asyncio.create_task(self._listen())
        rung = asyncio.Event()
        self._waiters[topic].add(rung)
        try:
            while True:
                rung.clear()
                yield
                with suppress(TimeoutError):
                    await asyncio.wait_for(rung.wait(), POLL_S)
        finally:
            self._waiters[topic].discard(rung)
            if not self._waiters[topic]:
                del self._waiters[topic]

    async def _listen(self) -> None:
        while True:
            with suppress(RedisError):
                async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(_CHANNEL)
                    while True:
                        if message := await subscription.get_message(timeout=POLL_S):
                            for rung in self._waiters.get(message["data"], ()):
                                rung.set()
            await asyncio.sleep(POLL_S)

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
        await self._redis.aclose()

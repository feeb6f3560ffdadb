"""Wake-up hints between processes, over Redis. Waiters poll as well, so a lost hint costs only time."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Iterable
from contextlib import suppress
from uuid import uuid4

from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

POLL_S = 1.0


def connect_redis(url: str, *, timeout_s: float = 2) -> Redis:
    """Returns a Redis client with short time-outs and no retries: nothing in Redis is worth a wait."""
    client: Redis = Redis.from_url(
        url,
        decode_responses=True,
        socket_connect_timeout=0.5,
        socket_timeout=timeout_s,
        retry=Retry(NoBackoff(), 0),
        # Past the default of 100, a burst of requests would be taken for an outage.
        max_connections=1024,
    )
    return client


class _Waiter:
    def __init__(self) -> None:
        self.woken = asyncio.Event()
        self.topics: set[str] = set()


class Signals:
    """Publishes and awaits wake-up hints. A message is its sender's name and its topics, a line each."""

    def __init__(self, url: str | None, channel: str = "jurat.wake") -> None:
        """With no `url`, a hint reaches only this object's own waiters."""
        self._redis = connect_redis(url) if url else None
        self._channel = channel
        self._name = uuid4().hex
        self._waiters: defaultdict[str, set[_Waiter]] = defaultdict(set)
        self._listener: asyncio.Task[None] | None = None
        self._quiet_until = 0.0
        self._hinted: defaultdict[float, set[str]] = defaultdict(set)
        self._senders: dict[float, asyncio.Task[None]] = {}

    async def publish(self, topic: str) -> None:
        self.wake_local([topic])
        await self._publish([topic])

    def hint(self, topics: Iterable[str], *, within_s: float = 0) -> None:
        """Wakes the topics' waiters without awaiting Redis. Hints close together share one message."""
        topics = list(topics)
        self.wake_local(topics)
        self._hinted[within_s].update(topics)
        if topics and within_s not in self._senders:
            self._senders[within_s] = asyncio.create_task(self._send(within_s))

    async def _send(self, within_s: float) -> None:
        try:
            while self._hinted[within_s]:
                await asyncio.sleep(within_s)
                await self._publish(self._hinted.pop(within_s))
        finally:
            del self._senders[within_s]

    async def _publish(self, topics: Iterable[str]) -> None:
        if self._redis is None or time.monotonic() < self._quiet_until:
            return
        try:
            await self._redis.publish(self._channel, "\n".join([self._name, *topics]))
        except RedisError:
            # A server that hangs would otherwise add its time-out to every upload.
            self._quiet_until = time.monotonic() + 5

    def wake_local(self, topics: Iterable[str]) -> None:
        """Wakes the topics' waiters in this process only."""
        for topic in topics:
            for waiter in self._waiters.get(topic, ()):
                waiter.topics.add(topic)
                waiter.woken.set()

    async def wakeups(self, *topics: str, poll_s: float | None = None) -> AsyncGenerator[set[str], None]:
        """Yields at once, then after each hint or poll, with the topics that were hinted meanwhile."""
        self._listener = self._listener or asyncio.create_task(self._listen())
        waiter = _Waiter()
        for topic in topics:
            self._waiters[topic].add(waiter)
        try:
            while True:
                waiter.woken.clear()
                hinted, waiter.topics = waiter.topics, set()
                yield hinted
                poll = asyncio.get_running_loop().call_later(poll_s or POLL_S, waiter.woken.set)
                try:
                    await waiter.woken.wait()
                finally:
                    poll.cancel()
        finally:
            for topic in topics:
                self._waiters[topic].discard(waiter)
                if not self._waiters[topic]:
                    del self._waiters[topic]

    async def _listen(self) -> None:
        while self._redis is not None:
            with suppress(RedisError):
                async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
                    await subscription.subscribe(self._channel)
                    while True:
                        if message := await subscription.get_message(timeout=POLL_S):
                            sender, *topics = message["data"].split("\n")
                            self.wake_local(topics if sender != self._name else ())
            await asyncio.sleep(POLL_S)

    async def close(self) -> None:
        for task in filter(None, [self._listener, *self._senders.values()]):
            task.cancel()
        if self._redis is not None:
            await self._redis.aclose()

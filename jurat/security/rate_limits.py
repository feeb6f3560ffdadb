"""Per-minute rate limits, counted in Redis for all gateways, and in this process while Redis is down."""

import time
from collections import Counter

from jurat.infra.batcher import Batcher
from jurat.infra.cache import Cache
from jurat.infra.errors import TooFast

WINDOW_S = 60


def seconds_to_next_window() -> int:
    return WINDOW_S - int(time.time()) % WINDOW_S


class RateLimiter:
    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._batcher = Batcher(self._count)
        self._window = 0
        self._here: Counter[str] = Counter()

    async def admit(self, who: str, limit: int, what: str) -> None:
        if await self._batcher.submit(who) > limit:
            raise TooFast(
                f"There may be {limit:,} {what} a minute. Try again in {seconds_to_next_window()} s."
            )

    async def _count(self, callers: list[str]) -> list[int]:
        if (window := int(time.time()) // WINDOW_S) != self._window:
            self._window, self._here = window, Counter()
        # Counted here all along, so that an outage does not begin with a clean slate.
        here = []
        for who in callers:
            self._here[who] += 1
            here.append(self._here[who])
        shared = await self._cache.count([f"rate:{who}:{window}" for who in callers], 2 * WINDOW_S)
        return list(map(max, here, shared)) if shared else here

"""A remote system that drops, delays and half-answers, and counts what it has really executed."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from aiohttp import web

from tests.support.web_server import serving

TIMEOUT_S = 2
SETTLE_S = 2


class Kind(StrEnum):
    """Of write. Each has a tool of its name."""

    LOOKED_UP = "looked_up"
    SEARCHED = "searched"
    KEYED = "keyed"
    """The only kind whose repeats the server drops."""
    RISKY = "risky"
    UNTRACEABLE = "untraceable"
    DENIED = "denied"
    FORBIDDEN = "forbidden"
    LAPSED = "lapsed"
    """Its starter loses the right to write while it waits."""


ALLOWED = (Kind.LOOKED_UP, Kind.SEARCHED, Kind.KEYED, Kind.RISKY, Kind.UNTRACEABLE)
BARRED = (Kind.DENIED, Kind.FORBIDDEN, Kind.LAPSED)
_MANNERS = {
    "answers": 72,
    "drops unread": 5,
    "drops when done": 6,
    "half-answers": 5,
    "acts after the time-out": 5,
    "fails unread": 3,
    "fails when done": 4,
}


@dataclass(frozen=True)
class Write:
    number: int
    kind: Kind


class Remote:
    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.url = ""
        self.permitted: set[int] = set()
        """The writes that may arrive by now."""
        self.unauthorized = 0
        self.requests: Counter[int] = Counter()
        self.executed: Counter[int] = Counter()
        self._done: dict[str, int] = {}
        self._working: set[str] = set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Self]:
        async with serving(web.post("/{kind}", self._write), web.get("/{way}/{key}", self._find)) as self.url:
            yield self

    async def _write(self, request: web.Request) -> web.StreamResponse:
        try:
            number, key = (await request.json())["number"], request.headers["Idempotency-Key"]
        except ConnectionError:
            return web.Response(status=400)
        self.requests[number] += 1
        self.unauthorized += number not in self.permitted
        chance = random.Random(f"{self._seed} {number} {self.requests[number]}")
        (manner,) = chance.choices(list(_MANNERS), list(_MANNERS.values()))
        is_keyed = request.match_info["kind"] == Kind.KEYED
        if is_keyed and key in self._working:
            return web.Response(status=409)
        if not manner.endswith("unread") and not (is_keyed and key in self._done):
            self._working.add(key)
            is_late = manner == "acts after the time-out"
            await asyncio.sleep(
                TIMEOUT_S + chance.uniform(0, SETTLE_S / 2) if is_late else chance.uniform(0, 0.3)
            )
            self.executed[number] += 1
            self._done[key] = number
            self._working.discard(key)
        if request.transport and manner == "half-answers":
            request.transport.write(b'HTTP/1.1 200 OK\r\nContent-Length: 40\r\n\r\n{"id": ')
        if request.transport and manner.startswith(("drops", "half")):
            request.transport.close()
        return web.Response(status=500) if manner.startswith("fails") else web.json_response({"id": number})

    async def _find(self, request: web.Request) -> web.Response:
        key = request.match_info["key"]
        self.requests[-1] += 1
        if random.Random(f"{self._seed} lookup {self.requests[-1]}").random() < 0.1:
            return web.Response(status=503)
        found = [{"id": self._done[key]}] if key in self._done else []
        if request.match_info["way"] == "search":
            return web.json_response({"results": found})
        return web.json_response(found[0]) if found else web.Response(status=404)

    @property
    def duplicated(self) -> int:
        return sum(count > 1 for count in self.executed.values())

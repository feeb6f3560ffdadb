"""One tenant's share of a worker, however many runs and steps it has there."""

import asyncio
import time

STEPS_AT_ONCE = 256
_NOTICEABLE_S = 0.005


class TimeSlice:
    def __init__(self) -> None:
        self.steps = asyncio.Semaphore(STEPS_AT_ONCE)
        """Limits only steps with no inner graph, which never wait for another step."""
        self._resumes_at = 0.0

    def held_the_loop(self, since: float) -> None:
        """Notes that the tenant blocked the event loop, and pauses it for as long, to let others run."""
        now = time.monotonic()
        if now - since > _NOTICEABLE_S:
            self._resumes_at = now + (now - since)

    async def turn(self) -> None:
        while (left := self._resumes_at - time.monotonic()) > 0:  # noqa: ASYNC110
            await asyncio.sleep(left)

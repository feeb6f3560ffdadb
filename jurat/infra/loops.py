"""Loops that repeat a step, and go on when it fails."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from jurat.infra.errors import Unavailable, cause_of

log = logging.getLogger(__name__)


async def repeat(
    step: Callable[[], Awaitable[object]], ticks: AsyncIterator[object], *, pause_s: float = 1
) -> None:
    """Runs `step` at each tick. It pauses for `pause_s` after an outage, and longer after any other error."""
    async for _ in ticks:
        try:
            await step()
        except Unavailable as error:
            log.warning("%s is put off: %s", step.__qualname__, cause_of(error))
            await asyncio.sleep(pause_s)
        except Exception:
            # For example, a server that is read-only during a failover. A restart would not help.
            log.exception("%s failed", step.__qualname__)
            await asyncio.sleep(5 * pause_s)


async def every(seconds: float) -> AsyncIterator[None]:
    while True:
        yield
        await asyncio.sleep(seconds)

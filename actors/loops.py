"""Loops that repeat a step, and go on when it fails."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from jurat.infra.errors import Unavailable

log = logging.getLogger(__name__)


async def repeat(step: Callable[[], Awaitable[object]], moments: AsyncIterator[object]) -> None:
    async for _ in moments:
        try:
            await step()
        except Unavailable as error:
            log.warning("%s is put off: %s", step.__qualname__, error)
            await asyncio.sleep(1)
        except Exception:
            log.exception("%s failed", step.__qualname__)
            await asyncio.sleep(5)


async def every(seconds: float) -> AsyncIterator[None]:
    while True:
        yield
        await asyncio.sleep(seconds)

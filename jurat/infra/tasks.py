"""Helpers for asyncio tasks that end together, outlive a cancelled caller, or fail alone."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from jurat.infra.errors import Unavailable

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class TaskSet:
    """Tasks that run to their end even if nobody awaits them. The event loop keeps only weak references."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, coroutine: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
        self._tasks.add(task := asyncio.create_task(coroutine))
        task.add_done_callback(self._tasks.discard)
        return task

    def shielded(self, coroutine: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
        """Starts a task that goes on if whoever awaits the result is cancelled."""
        return asyncio.shield(self.start(coroutine))

    async def join(self) -> None:
        await asyncio.gather(*self._tasks, return_exceptions=True)


_unjoined = TaskSet()
detached, shielded = _unjoined.start, _unjoined.shielded


async def until_one_ends(*coroutines: Coroutine[Any, Any, object]) -> None:
    """Runs coroutines until one ends, then cancels the others and raises its error, if any."""
    tasks = [asyncio.create_task(it) for it in coroutines]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await stop(*tasks)
    for task in ended:
        task.result()


async def stop(*tasks: asyncio.Task[Any]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@contextmanager
def contained(what: str) -> Iterator[None]:
    """Logs one item's failure, so that a loop goes on to the next. An outage concerns all, and is raised."""
    try:
        yield
    except Unavailable:
        raise
    except Exception:
        log.exception("%s failed", what)

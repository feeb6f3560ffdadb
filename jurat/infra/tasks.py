"""Helpers for asyncio tasks that end together, outlive a cancelled caller, or fail alone."""

import asyncio
import logging
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from jurat.infra.errors import Unavailable

log = logging.getLogger(__name__)

Result = TypeVar("Result")

# The event loop keeps only weak references to its tasks.
_detached: set[asyncio.Task[Any]] = set()


def detached(work: Coroutine[Any, Any, Result]) -> asyncio.Task[Result]:
    """Starts a task that runs to its end even if nobody holds it."""
    _detached.add(task := asyncio.create_task(work))
    task.add_done_callback(_detached.discard)
    return task


def shielded(work: Coroutine[Any, Any, Result]) -> asyncio.Future[Result]:
    """Starts `work`, which goes on if whoever awaits the result is cancelled."""
    return asyncio.shield(detached(work))


async def until_one_ends(*work: Coroutine[Any, Any, object]) -> None:
    """Runs coroutines until one ends, then cancels the others and raises its error, if any."""
    tasks = [asyncio.create_task(it) for it in work]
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

"""Asyncio tasks: those that end together, and those that outlive a cancelled caller."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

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
    """Then the others are cancelled, and its error, if any, is raised."""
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

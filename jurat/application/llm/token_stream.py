"""Turns a call that reports its tokens to a listener into a stream."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Coroutine
from typing import Any, TypeVar

from jurat.models.chat import Listener, Reset, Token

Result = TypeVar("Result")


async def relayed(
    call: Callable[[Listener], Coroutine[Any, Any, Result]],
) -> AsyncGenerator[Token | Reset | Result, None]:
    """Yields the events, then the result. Closing the stream cancels the call."""
    events: asyncio.Queue[Token | Reset | None] = asyncio.Queue()
    task = asyncio.create_task(call(events.put_nowait))
    task.add_done_callback(lambda _: events.put_nowait(None))
    try:
        while (event := await events.get()) is not None:
            yield event
        yield task.result()
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

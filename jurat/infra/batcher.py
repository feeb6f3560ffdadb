"""Batches concurrent calls, so that they share one statement, one round trip and one commit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Turns of the event loop pass at once when it is idle, and otherwise let more calls get as far as the batch.
_GATHERING_TURNS = 5


class Batcher(Generic[Item, Result]):
    """Passes concurrently submitted items to `handler` in batches.

    One batch is in flight while the next gathers. A lone call is sent at once.
    """

    def __init__(self, handler: Callable[[list[Item]], Awaitable[Sequence[Result]]], most: int = 256) -> None:
        self._handler = handler
        self._most = most
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._is_busy = False

    def submit(self, item: Item) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, future))
        self._draining = self._draining or asyncio.create_task(self._drain())
        return future

    async def _drain(self) -> None:
        try:
            while self._waiting:
                for _ in range(_GATHERING_TURNS if self._is_busy else 0):
                    await asyncio.sleep(0)
                batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
                try:
                    results = await self._handler([item for item, _ in batch])
                except Exception as error:  # noqa: BLE001  It is passed on to each caller.
                    for _, future in batch:
                        if not future.done():
                            future.set_exception(error)
                else:
                    for (_, future), result in zip(batch, results, strict=True):
                        if not future.done():
                            future.set_result(result)
                self._is_busy = len(batch) > 1 or bool(self._waiting)
                # Those who were just answered get their turn to join the next batch.
                await asyncio.sleep(0)
        finally:
            self._draining = None

    def abandon(self) -> None:
        if self._draining:
            self._draining.cancel()

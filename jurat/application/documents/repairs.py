"""Handles a lost file during a read: reports the loss, and waits briefly for the repair."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import TypeVar

from jurat.infra.blobs import BlobLost
from jurat.infra.database import Transaction
from jurat.infra.errors import Unavailable
from jurat.knowledge.integrity import inventory, losses
from jurat.knowledge.integrity.losses import FileLost
from jurat.security import Principal
from jurat.tenancy import AccessControl

REQUEST_PATIENCE_S = 20

Result = TypeVar("Result")
Begin = Callable[[], AbstractAsyncContextManager[Transaction]]


class BeingRebuilt(Unavailable):
    code = "being-rebuilt"


def on_behalf_of(access: AccessControl, principal: Principal) -> Begin:
    @asynccontextmanager
    async def begin() -> AsyncIterator[Transaction]:
        async with access.writing(principal) as auth:
            yield auth.tx

    return begin


async def await_repair(begin: Begin, key: str, patience_s: float) -> None:
    """Reports a loss, and returns once the file is back or no longer needed.

    The patience counts from when the loss was first found, so a long repair holds up only the first readers.
    """
    async with begin() as tx:
        if file := await inventory.file_at(tx, key):
            await losses.record(tx, file)
    while file:
        async with begin() as tx:
            loss = await losses.of_key(tx, key)
        if loss is None:
            return
        if loss.is_beyond_repair:
            raise FileLost(
                f"The stored {file.kind} of version {file.owner} is missing or damaged."
                " Send the same file again, or ask the operator to put it back from a backup."
            )
        if loss.age.total_seconds() >= patience_s:
            raise BeingRebuilt(
                "A stored file was missing or damaged, and is being rebuilt. Try again shortly."
            )
        await asyncio.sleep(0.25)


async def with_repairs(
    begin: Begin, read: Callable[[], Awaitable[Result]], patience_s: float = REQUEST_PATIENCE_S
) -> Result:
    """Calls `read`, and again after the repair of each lost file that it meets."""
    met = set()
    while True:
        try:
            return await read()
        except BlobLost as error:
            if error.key in met:
                raise
            met.add(error.key)
            await await_repair(begin, error.key, patience_s)

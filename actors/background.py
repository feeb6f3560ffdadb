"""The base of the actors that hold database connections, and the watchdog that replaces a broken actor."""

import asyncio
import faulthandler
import logging
import os
import sys
from collections.abc import Awaitable, Callable

from jurat.infra.database import Database
from jurat.infra.errors import Unhealthy, cause_of
from jurat.infra.loops import every
from jurat.infra.tasks import stop, until_one_ends

log = logging.getLogger(__name__)

_BLOCKED_S = 120


class BackgroundActor:
    """An actor that opens the database, and then runs its `loop` until it is stopped."""

    def __init__(self, database: Database, loop: Callable[[], Awaitable[object]]) -> None:
        async def main() -> None:
            await database.open()
            await loop()

        self._database = database
        self._main = asyncio.create_task(main())
        self._is_stopping = False

    async def check_health(self) -> None:
        """Raises `Unhealthy` if its work has ended by itself, or its connections are lost."""
        if self._main.done() and not self._is_stopping:
            cause = None if self._main.cancelled() else self._main.exception()
            raise Unhealthy("Its background work has ended.") from cause
        await self._database.check_health()

    async def stop(self) -> None:
        self._is_stopping = True
        await stop(self._main)


async def watch(actor: object) -> None:
    """Ends the process once the actor is unhealthy or its event loop is blocked. Ray then restarts it."""

    async def feed_watchdog() -> None:
        async for _ in every(5):
            # This timer is in C, and fires whatever holds the interpreter.
            assert sys.__stderr__
            faulthandler.dump_traceback_later(_BLOCKED_S, exit=True, file=sys.__stderr__)

    async def check() -> None:
        async for _ in every(2):
            if isinstance(actor, BackgroundActor):
                await actor.check_health()

    try:
        await until_one_ends(feed_watchdog(), check())
    except Unhealthy as error:
        log.critical("%s is being replaced: %s", type(actor).__name__, cause_of(error), exc_info=error)
        os._exit(1)

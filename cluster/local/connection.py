"""How an operator's command reaches the stores of the platform on this machine."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cluster.local import instances

if TYPE_CHECKING:
    from jurat.infra.database import Database, Transaction
    from jurat.infra.settings import Settings

Result = TypeVar("Result")


def running_settings(data: Path | None) -> "Settings":
    """Settings with the stores of the platform that runs here, if one does."""
    from jurat.infra.settings import load_settings

    if not instances.running(data) or (os.environ.get("JURAT_DATABASE_URL") and not data):
        return load_settings(data=data)
    return load_settings(**instances.the_running(data).stores())


def operators_settings(data: Path | None) -> "Settings":
    """Settings that reach the database of the platform that runs here, or else the one that is named."""
    from jurat.infra.settings import load_settings

    settings = load_settings(data=data)
    if instances.running(data) or settings.database_url is None:
        instance = instances.the_running(data)
        return load_settings(database_url=instance.database_url, master_key_file=instance.key_file)
    return settings


@asynccontextmanager
async def open_database(settings: "Settings") -> "AsyncIterator[Database]":
    from jurat.infra.connections import database_of

    database = database_of(settings)
    await database.open()
    try:
        yield database
    finally:
        await database.close()


def in_transaction(settings: "Settings", work: "Callable[[Transaction], Awaitable[Result]]") -> Result:
    """Runs `work` in one transaction of the system role, which sees every tenant."""

    async def run() -> Result:
        async with open_database(settings) as database, database.system() as system:
            return await work(system)

    return asyncio.run(run())

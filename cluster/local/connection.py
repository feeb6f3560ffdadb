"""How an operator's command reaches the stores of the platform on this machine."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from cluster.local import instances

if TYPE_CHECKING:
    from jurat.infra.database import Database
    from jurat.infra.settings import Settings

Done = TypeVar("Done")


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


def with_database(settings: "Settings", work: "Callable[[Database], Awaitable[Done]]") -> Done:
    from jurat.infra.connections import database_of

    async def run() -> Done:
        database = database_of(settings)
        await database.open()
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(run())

"""The two routes for supervisors and load balancers."""

import asyncio

from fastapi import APIRouter

from actors.shards import Shards
from jurat.infra.database import Database
from jurat.infra.errors import Unavailable

_PATIENCE_S = 5


def routes(database: Database, shards: Shards) -> APIRouter:
    router = APIRouter(tags=["health"])

    @router.get("/healthz")
    async def alive() -> dict[str, str]:
        return {"status": "alive"}

    @router.get("/readyz")
    async def ready() -> dict[str, str]:
        """200 once a search would work."""
        try:
            async with asyncio.timeout(_PATIENCE_S):
                await database.check()
                await shards.check()
        except TimeoutError:
            raise Unavailable("PostgreSQL, an index or a model does not answer yet.") from None
        return {"status": "ready"}

    return router

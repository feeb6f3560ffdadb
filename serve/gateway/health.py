"""The routes for supervisors, load balancers and Prometheus."""

import asyncio
import hmac
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, SecretStr
from redis.asyncio import Redis

from jurat.application.metrics import gauges
from jurat.infra import metrics
from jurat.infra.batcher import Batcher
from jurat.infra.database import Database
from jurat.infra.errors import JuratError, Unauthenticated, Unavailable

REDIS = "Redis"
_PATIENCE_S = 5

Check = Callable[[], Awaitable[object]]


class Service(BaseModel, frozen=True):
    name: str
    fault: str | None
    milliseconds: int


async def _run_check(name: str, check: Check) -> Service:
    began, fault = time.monotonic(), None
    try:
        async with asyncio.timeout(_PATIENCE_S):
            await check()
    except (JuratError, TimeoutError) as error:
        fault = str(error) or f"It gave no answer within {_PATIENCE_S} s."
    return Service(name=name, fault=fault, milliseconds=round(1000 * (time.monotonic() - began)))


async def run_checks(checks: Mapping[str, Check]) -> list[Service]:
    return await asyncio.gather(*(_run_check(*it) for it in checks.items()))


def routes(
    checks: Mapping[str, Check], database: Database, redis: Redis, token: SecretStr | None
) -> APIRouter:
    router = APIRouter(tags=["health"])

    async def for_all(askers: list[None]) -> list[list[Service]]:
        return [await run_checks(checks)] * len(askers)

    # Anyone may ask, so those who ask together share one round of checks.
    rounds = Batcher(for_all, most=10_000)

    @router.get("/healthz")
    async def alive() -> dict[str, str]:
        """Answers 200 unless this gateway must be replaced. An outage of a store is no cause for that."""
        await database.check_health()
        return {"status": "alive"}

    @router.get("/readyz")
    async def ready() -> dict[str, str]:
        """Answers 200 once a search would work, as it does without Redis, or else names what is down."""
        down = {it.name: it.fault for it in await rounds.submit(None) if it.fault}
        if set(down) - {REDIS}:
            # Anyone may ask, so the causes go only to the log.
            raise Unavailable(f"Not answering: {', '.join(down)}.") from Unavailable(" ".join(down.values()))
        return {"status": "ready"} | ({"down": REDIS} if down else {})

    @router.get("/metrics", include_in_schema=False)
    async def read_metrics(request: Request) -> Response:
        given = request.headers.get("authorization", "").encode()
        if not (token and hmac.compare_digest(given, f"Bearer {token.get_secret_value()}".encode())):
            raise Unauthenticated("Send the value of JURAT_METRICS_TOKEN as a bearer token.")
        found: dict[str, float] = {
            metrics.UP.series((it.name,)): int(not it.fault) for it in await rounds.submit(None)
        }
        with suppress(Unavailable):
            found |= await gauges(database)
        return Response(await metrics.exposition(redis, found), media_type="text/plain; version=0.0.4")

    return router

"""The caller's schedules."""

from uuid import UUID

from fastapi import APIRouter

from jurat.assistant import firings, schedules
from jurat.assistant.firings import Firing
from jurat.assistant.schedules import NewSchedule, Schedule
from jurat.infra.pagination import Page
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Key, Paged, keyed_router


def routes(gate: Gate) -> APIRouter:
    router = keyed_router("schedules")

    @router.post("/schedules", status_code=201)
    async def create_schedule(caller: Caller, body: NewSchedule, key: Key = None) -> Schedule:
        async with gate.writing(caller) as acting:
            return await schedules.create(acting, body, key)

    @router.get("/schedules")
    async def list_schedules(caller: Caller, window: Paged) -> Page[Schedule]:
        async with gate.reading(caller) as acting:
            return await schedules.listed(acting, window)

    @router.get("/schedules/{schedule}/firings")
    async def list_firings(caller: Caller, schedule: UUID) -> Page[Firing]:
        async with gate.reading(caller) as acting:
            return await firings.listed(acting, schedule)

    @router.delete("/schedules/{schedule}", status_code=204)
    async def cancel_schedule(caller: Caller, schedule: UUID) -> None:
        async with gate.writing(caller) as acting:
            await schedules.cancel(acting, schedule)

    return router

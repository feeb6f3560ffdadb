"""The caller's schedules."""

from uuid import UUID

from fastapi import APIRouter

from jurat.assistant import firings, schedules
from jurat.assistant.firings import Firing
from jurat.assistant.schedules import NewSchedule, Schedule
from jurat.infra.pagination import Page
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Key, Paged, keyed_router


def routes(access: AccessControl) -> APIRouter:
    router = keyed_router("schedules")

    @router.post("/schedules", status_code=201)
    async def create_schedule(caller: Caller, body: NewSchedule, key: Key = None) -> Schedule:
        async with access.writing(caller) as auth:
            return await schedules.create(auth, body, key)

    @router.get("/schedules")
    async def list_schedules(caller: Caller, window: Paged) -> Page[Schedule]:
        async with access.reading(caller) as auth:
            return await schedules.listed(auth, window)

    @router.get("/schedules/{schedule}/firings")
    async def list_firings(caller: Caller, schedule: UUID) -> Page[Firing]:
        async with access.reading(caller) as auth:
            return await firings.listed(auth, schedule)

    @router.delete("/schedules/{schedule}", status_code=204)
    async def cancel_schedule(caller: Caller, schedule: UUID) -> None:
        async with access.writing(caller) as auth:
            await schedules.cancel(auth, schedule)

    return router

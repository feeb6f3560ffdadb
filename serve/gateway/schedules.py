"""The caller's schedules."""

from uuid import UUID

from fastapi import APIRouter

from jurat.assistant import firings, schedules
from jurat.assistant.firings import Firing
from jurat.assistant.schedules import NewSchedule, Schedule
from jurat.infra.pagination import Page
from serve.gateway.requests import Key, Paged, Reading, Writing, keyed_router


def routes() -> APIRouter:
    router = keyed_router("schedules")

    @router.post("/schedules", status_code=201)
    async def create_schedule(auth: Writing, body: NewSchedule, key: Key = None) -> Schedule:
        return await schedules.create(auth, body, key)

    @router.get("/schedules")
    async def list_schedules(auth: Reading, paging: Paged) -> Page[Schedule]:
        return await schedules.listed(auth, paging)

    @router.get("/schedules/{schedule}/firings")
    async def list_firings(auth: Reading, schedule: UUID) -> Page[Firing]:
        return await firings.listed(auth, schedule)

    @router.delete("/schedules/{schedule}", status_code=204)
    async def cancel_schedule(auth: Writing, schedule: UUID) -> None:
        await schedules.cancel(auth, schedule)

    return router

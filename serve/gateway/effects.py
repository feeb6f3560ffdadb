"""What tools were asked to do, and what is known of it."""

from uuid import UUID

from fastapi import APIRouter

from jurat.effects import actions
from jurat.infra.ids import RunId
from jurat.infra.paging import Page
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(gate: Gate) -> APIRouter:
    router = keyed_router("effects")

    @router.get("/effects")
    async def list_effects(caller: Caller, window: Paged, run: UUID | None = None) -> Page[actions.Effect]:
        async with gate.reading(caller) as acting:
            return await actions.listed(acting, RunId(run) if run else None, window)

    return router

"""Effects: the calls that runs made to tools, and their outcomes."""

from uuid import UUID

from fastapi import APIRouter

from jurat.effects import EffectState, action_log
from jurat.effects.action_log import Effect, EffectWithArguments, Resolution
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page
from serve.gateway.requests import Paged, Reading, Writing, keyed_router


def routes() -> APIRouter:
    router = keyed_router("effects")

    @router.get("/effects")
    async def list_effects(
        auth: Reading, paging: Paged, run: RunId | None = None, state: EffectState | None = None
    ) -> Page[Effect]:
        """Lists runs' tool calls. `state=MANUAL_RECONCILIATION` gives those that need a person."""
        return await action_log.listed(auth, run, paging, state)

    @router.get("/effects/{effect}")
    async def read_effect(auth: Reading, effect: UUID) -> EffectWithArguments:
        return await action_log.open_effect(auth, effect)

    @router.post("/effects/{effect}/resolution")
    async def resolve(auth: Writing, effect: UUID, body: Resolution) -> Effect:
        return await action_log.resolve(auth, effect, body)

    return router

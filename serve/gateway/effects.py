"""Effects: the calls that runs made to tools, and their outcomes."""

from uuid import UUID

from fastapi import APIRouter

from jurat.application.runs.approvals import ApprovalService
from jurat.effects import EffectState, action_log
from jurat.effects.action_log import Effect, EffectWithArguments, Resolution
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(access: AccessControl, approval_service: ApprovalService) -> APIRouter:
    router = keyed_router("effects")

    @router.get("/effects")
    async def list_effects(
        caller: Caller, window: Paged, run: RunId | None = None, state: EffectState | None = None
    ) -> Page[Effect]:
        """Lists runs' tool calls. `state=MANUAL_RECONCILIATION` gives those that need a person."""
        async with access.reading(caller) as auth:
            return await action_log.listed(auth, run, window, state)

    @router.get("/effects/{effect}")
    async def read_effect(caller: Caller, effect: UUID) -> EffectWithArguments:
        async with access.reading(caller) as auth:
            return await action_log.open_effect(auth, effect)

    @router.post("/effects/{effect}/resolution")
    async def resolve(caller: Caller, effect: UUID, body: Resolution) -> Effect:
        return await approval_service.resolve(caller, effect, body)

    return router

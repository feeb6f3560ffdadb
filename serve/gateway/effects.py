"""What tools were asked to do, and what is known of it."""

from uuid import UUID

from fastapi import APIRouter

from jurat.application.deciding import Deciding
from jurat.effects import EffectState, ledger
from jurat.effects.ledger import Effect, EffectWithArguments, Resolution
from jurat.infra.ids import RunId
from jurat.infra.paging import Page
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


def routes(gate: Gate, deciding: Deciding) -> APIRouter:
    router = keyed_router("effects")

    @router.get("/effects")
    async def list_effects(
        caller: Caller, window: Paged, run: RunId | None = None, state: EffectState | None = None
    ) -> Page[Effect]:
        """`state=MANUAL_RECONCILIATION` is the queue of those that need a person."""
        async with gate.reading(caller) as acting:
            return await ledger.listed(acting, run, window, state)

    @router.get("/effects/{effect}")
    async def read_effect(caller: Caller, effect: UUID) -> EffectWithArguments:
        async with gate.reading(caller) as acting:
            return await ledger.open_effect(acting, effect)

    @router.post("/effects/{effect}/resolution")
    async def resolve(caller: Caller, effect: UUID, body: Resolution) -> Effect:
        return await deciding.resolve(caller, effect, body)

    return router

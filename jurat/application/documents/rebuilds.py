"""Rebuilding a collection with other processing settings, and rolling back to an earlier generation."""

from jurat.documents import collections
from jurat.infra.pagination import Page, PageRequest
from jurat.infra.settings import Settings
from jurat.infra.signals import Signals
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.lifecycle.builder import WORK_TOPIC
from jurat.knowledge.lifecycle.choices import SpecChoices, SpecRequest, default_spec, offered_embedders
from jurat.knowledge.lifecycle.generations import Generation
from jurat.security import Action, Principal
from jurat.tenancy import Gate


class RebuildService:
    def __init__(self, gate: Gate, signals: Signals, settings: Settings) -> None:
        self._gate = gate
        self._signals = signals
        self._defaults = default_spec(settings)
        self._offered = offered_embedders(settings)

    async def listed(self, principal: Principal, name: str, window: PageRequest) -> Page[Generation]:
        async with self._gate.reading(principal) as acting:
            return await generations.listed(
                acting.tx, (await collections.open_collection(acting, name)).id, window
            )

    async def choose(self, principal: Principal, name: str, request: SpecRequest) -> Generation:
        async with self._gate.writing(principal) as acting:
            collection = await collections.open_collection(acting, name, Action.CONFIGURE)
            request.check(self._offered)
            generation = await generations.declare(
                acting.tx, collection.id, SpecChoices(**dict(request)), self._defaults
            )
            await acting.audit("generation.chosen", generation.id)
        await self._signals.ring(WORK_TOPIC)
        return generation

    async def roll_back(self, principal: Principal, name: str, to: int) -> Generation:
        async with self._gate.writing(principal) as acting:
            collection = await collections.open_collection(acting, name, Action.CONFIGURE)
            generation = await generations.roll_back(acting.tx, collection.id, to, self._defaults)
            await acting.audit("generation.restored", generation.id, to=to)
        await self._signals.ring(WORK_TOPIC)
        return generation

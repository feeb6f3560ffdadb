"""Rebuilding a collection with other processing settings, and rolling back to an earlier generation."""

from jurat.documents import collections
from jurat.infra.settings import Settings
from jurat.infra.signals import Signals
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.lifecycle.builder import WORK_TOPIC
from jurat.knowledge.lifecycle.choices import SpecChoices, SpecRequest, default_spec, offered_embedders
from jurat.knowledge.lifecycle.generations import Generation
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl


class RebuildService:
    def __init__(self, access: AccessControl, signals: Signals, settings: Settings) -> None:
        self._access = access
        self._signals = signals
        self._defaults = default_spec(settings)
        self._offered = offered_embedders(settings)

    async def choose(self, principal: Principal, name: str, request: SpecRequest) -> Generation:
        async with self._access.writing(principal) as auth:
            collection = await collections.open_collection(auth, name, Action.CONFIGURE)
            request.check(self._offered)
            generation = await generations.declare(
                auth.tx, collection.id, SpecChoices(**dict(request)), self._defaults
            )
            await auth.audit("generation.chosen", generation.id)
        await self._signals.publish(WORK_TOPIC)
        return generation

    async def roll_back(self, principal: Principal, name: str, to: int) -> Generation:
        async with self._access.writing(principal) as auth:
            collection = await collections.open_collection(auth, name, Action.CONFIGURE)
            generation = await generations.roll_back(auth.tx, collection.id, to, self._defaults)
            await auth.audit("generation.restored", generation.id, to=to)
        await self._signals.publish(WORK_TOPIC)
        return generation

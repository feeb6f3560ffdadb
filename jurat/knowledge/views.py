"""What a search sees: one generation's manifest and one scope's coverage, as of the same moment."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from jurat.documents import Collection, Scope
from jurat.infra.database import Transaction
from jurat.infra.ids import GenerationId, SegmentId, TenantId, VersionId
from jurat.infra.paging import Window
from jurat.knowledge.lifecycle import generations, manifests
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.readiness import Coverage, Readiness, Requirements, Status, standings
from jurat.security import Acting

Value = TypeVar("Value")


@dataclass(frozen=True)
class Manifest:
    tenant_id: TenantId
    generation_id: GenerationId
    segments: tuple[SegmentId, ...]
    hidden: frozenset[VersionId]


@dataclass(frozen=True)
class View:
    collection: Collection
    serving: Generation | None
    building: Generation | None
    coverage: Coverage
    epoch: int
    failed_rebuild: str | None

    @property
    def is_settled(self) -> bool:
        return not self.coverage.counts[Status.PENDING] and self.building is None

    def readiness(self, needs: Requirements, window: Window) -> Readiness:
        number = self.serving.number if self.serving else None
        decided = self.coverage.decide(
            needs, window, generation=number, rebuilding=bool(self.building), epoch=self.epoch
        )
        return decided.model_copy(update={"failed_rebuild": self.failed_rebuild})


class _Latest(Generic[Value]):
    """For the keys used most recently, the value computed at the latest revision."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._values: OrderedDict[Hashable, tuple[Hashable, Value]] = OrderedDict()

    async def get(self, key: Hashable, revision: Hashable, compute: Callable[[], Awaitable[Value]]) -> Value:
        held = self._values.get(key)
        if held is None or held[0] != revision:
            held = self._values[key] = (revision, await compute())
        self._values.move_to_end(key)
        if len(self._values) > self._size:
            self._values.popitem(last=False)
        return held[1]


class Views:
    """Both parts cost a pass over a collection, so they are kept until either owner's revision moves.

    The transaction must be a snapshot, or a revision could be stored with another moment's rows.
    """

    def __init__(self) -> None:
        self._coverages: _Latest[Coverage] = _Latest(128)
        self._manifests: _Latest[Manifest] = _Latest(256)

    async def of(self, acting: Acting, collection: Collection, scope: Scope) -> View:
        serving, building = await generations.active(acting.tx, collection.id)

        async def cover() -> Coverage:
            return Coverage(await standings(acting.tx, collection, serving, scope))

        coverage = await self._coverages.get(
            (acting.principal.tenant_id, collection.id, scope.model_dump_json()),
            (collection.revision, serving and (serving.id, serving.revision)),
            cover,
        )
        failure = await generations.last_failure(acting.tx, collection.id)
        return View(collection, serving, building, coverage, acting.epoch, failure)

    async def manifest(self, tx: Transaction, collection: Collection, serving: Generation) -> Manifest:
        async def read() -> Manifest:
            segments = tuple(await manifests.segments(tx, serving.id))
            return Manifest(
                serving.tenant_id, serving.id, segments, frozenset(await manifests.hidden(tx, serving.id))
            )

        return await self._manifests.get(
            (serving.tenant_id, serving.id), (collection.revision, serving.revision), read
        )

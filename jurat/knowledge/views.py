"""What a search sees: one generation's manifest and one scope's coverage, as of the same moment."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from jurat.documents import Collection, Scope, changes
from jurat.infra.database import Transaction
from jurat.infra.ids import GenerationId, SegmentId, TenantId, VersionId
from jurat.infra.pagination import PageRequest
from jurat.infra.revisions import RevisionCache
from jurat.knowledge.lifecycle import generations, manifests
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.readiness import (
    Readiness,
    ReadStatus,
    Requirements,
    ScopeCoverage,
    Stage,
    statuses,
    statuses_of,
)
from jurat.security import AuthorizedTransaction


@dataclass(frozen=True)
class Manifest:
    tenant_id: TenantId
    generation_id: GenerationId
    segments: tuple[SegmentId, ...]
    hidden: frozenset[VersionId]
    chunks: int = 0
    part: int = 0


@dataclass(frozen=True)
class View:
    collection: Collection
    serving: Generation | None
    building: Generation | None
    coverage: ScopeCoverage
    epoch: int
    failed_rebuild: str | None

    def is_settled(self, stage: Stage) -> bool:
        """Whether nothing that the stage needs is in progress. Only a search waits for a rebuild."""
        is_rebuilding = stage is Stage.VECTORS and self.building is not None
        return not (self.coverage.at(stage).counts[ReadStatus.PENDING] or is_rebuilding)

    def readiness(self, needs: Requirements, paging: PageRequest, stage: Stage) -> Readiness:
        number = self.serving.number if self.serving else None
        decided = self.coverage.at(stage).decide(
            needs, paging, generation=number, rebuilding=bool(self.building), epoch=self.epoch
        )
        return decided.model_copy(update={"stage": stage, "failed_rebuild": self.failed_rebuild})


class CollectionRevision(NamedTuple):
    documents: int
    deletions: int
    generation: GenerationId | None
    entries: int
    damage: int

    @classmethod
    def of(cls, collection: Collection, serving: Generation | None) -> Self:
        return cls(
            collection.revision,
            collection.deletions,
            serving.id if serving else None,
            serving.revision if serving else 0,
            serving.damage_revision if serving else 0,
        )

    def follows(self, earlier: Self) -> bool:
        """Whether it is no older, and only changed documents and those that were queued can differ.

        A generation works only on queued documents, and only a change to a document queues it.
        """
        is_same_basis = (self.generation, self.damage) == (earlier.generation, earlier.damage)
        return is_same_basis and self.documents >= earlier.documents and self.entries >= earlier.entries


def _search_revision(collection: Collection, serving: Generation | None) -> CollectionRevision:
    """Returns a revision that merges and vectors move too."""
    revision = CollectionRevision.of(collection, serving)
    return revision._replace(entries=revision.entries + (serving.index_revision if serving else 0))


class Views:
    """Caches coverage and manifests until a revision moves, since each costs a pass over a collection.

    The transaction must be a snapshot, or a revision could be stored with another moment's rows.
    """

    def __init__(self) -> None:
        self._coverages: RevisionCache[CollectionRevision, ScopeCoverage] = RevisionCache(128)
        self._manifests: RevisionCache[CollectionRevision, Manifest] = RevisionCache(256)

    async def of(self, auth: AuthorizedTransaction, collection: Collection, scope: Scope) -> View:
        serving, building = await generations.active(auth.tx, collection.id)
        key = auth.principal.tenant_id, collection.id, scope.model_dump_json()
        revision = _search_revision(collection, serving)

        async def compute_coverage() -> ScopeCoverage:
            cached = self._coverages.cached(key)
            if cached and not scope.narrows and revision.follows(cached[0]):
                was, earlier = cached
                if found := await changes.since(auth.tx, collection, was.documents, was.deletions):
                    names = [*found.changed.values(), *earlier.queued]
                    changed = await statuses_of(auth.tx, collection, serving, names)
                    return ScopeCoverage(changed, earlier, found.deleted)
            return ScopeCoverage(await statuses(auth.tx, collection, serving, scope, with_damage=True))

        coverage = await self._coverages.get(key, revision, compute_coverage)
        failure = await generations.last_failure(auth.tx, collection.id)
        return View(collection, serving, building, coverage, auth.epoch, failure)

    async def manifest(self, tx: Transaction, collection: Collection, serving: Generation) -> Manifest:
        async def read() -> Manifest:
            segments = tuple(await manifests.segments(tx, serving.id))
            hidden = frozenset(await manifests.hidden(tx, serving.id))
            chunks = await manifests.chunks(tx, serving.id) if len(segments) > 1 else 0
            return Manifest(serving.tenant_id, serving.id, segments, hidden, chunks)

        return await self._manifests.get(
            (serving.tenant_id, serving.id), _search_revision(collection, serving), read
        )

"""Calls to the index shards. A generation belongs to one, or if it is large to several."""

import asyncio
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import psutil
import ray
from ray.util.scheduling_strategies import NodeAffinitySchedulingStrategy

from actors import names
from actors.handles import ActorGroup
from jurat.application.answers.contract_queries import CardQuery, Cards, QuestionPlan, ReadRequest, ReadResult
from jurat.infra.ids import SegmentId, VersionId
from jurat.infra.settings import Settings, load_settings
from jurat.knowledge import sharded_search
from jurat.knowledge.queries import DocumentRouting, GraphTie, Passage, Query
from jurat.knowledge.views import Manifest
from pipelines.placement import cpu_nodes

if TYPE_CHECKING:
    from actors.index_shard import IndexShard


def folder_of(settings: Settings, process: int) -> Path:
    return settings.scratch / f"index.{process}"


def clear_abandoned_indexes() -> None:
    """Deletes the index copies that killed or moved shards left on this node, so a purge reaches them."""
    for folder in load_settings().scratch.glob("index.*"):
        if not psutil.pid_exists(int(folder.suffix[1:])):
            shutil.rmtree(folder, ignore_errors=True)


_clear: Any = ray.remote(num_cpus=0)(clear_abandoned_indexes)


class ShardClient:
    def __init__(self, settings: Settings) -> None:
        self._count = settings.index_shards
        self._chunks_each = settings.shard_chunks
        self._actors: ActorGroup[IndexShard] = ActorGroup(names.index_shard, "The index", self._count)

    def _parts(self, manifest: Manifest) -> list[Manifest]:
        return sharded_search.of(manifest, self._count, self._chunks_each)

    def _shard_of(self, part: Manifest) -> "IndexShard":
        """Returns the part's shard. The segments are in the blobs, so another can stand in for it."""
        return self._actors.first_available(part.generation_id.int + part.part)

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await sharded_search.search(self._shard_of, self._parts(manifest), query)

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await sharded_search.quote_answer(self._shard_of, self._parts(manifest), query)

    async def routing(self, manifest: Manifest, query: Query) -> DocumentRouting:
        return await sharded_search.routing(self._shard_of, self._parts(manifest), query)

    async def cards(self, manifest: Manifest, query: Query, wanted: CardQuery) -> Cards:
        found = (self._shard_of(it).cards(it, query, wanted) for it in self._parts(manifest))
        return Cards.merged(await asyncio.gather(*found))

    async def plan(self, manifest: Manifest, query: Query, cards: Cards) -> QuestionPlan:
        return await self._shard_of(manifest).plan(query, cards)

    async def read(self, manifest: Manifest, query: Query, request: ReadRequest) -> ReadResult:
        return await self._shard_of(manifest).read(manifest.tenant_id, query, request)

    async def complete(self, manifest: Manifest, digest: str, passages: Sequence[Passage]) -> list[Passage]:
        return await self._shard_of(manifest).complete(manifest.tenant_id, digest, passages)

    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[GraphTie]:
        found = await asyncio.gather(
            *(self._shard_of(it).overview(it, versions) for it in self._parts(manifest))
        )
        return [tie for ties in found for tie in ties]

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        await asyncio.gather(*(self._actors.only(it).evict(segments) for it in range(self._count)))
        if len(nodes := await asyncio.to_thread(cpu_nodes)) > 1:
            places = (NodeAffinitySchedulingStrategy(it, soft=True) for it in nodes)
            await asyncio.gather(*(_clear.options(scheduling_strategy=it).remote() for it in places))

    async def check(self) -> None:
        """Raises unless a shard, and the models behind it, can be reached."""
        await self._actors.first_available(0).check()

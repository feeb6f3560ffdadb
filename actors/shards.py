"""Calls to the index shards. A generation belongs to one, or if it is large to several."""

import asyncio
from collections.abc import Sequence
from typing import Any

from actors import names
from actors.named import Named
from jurat.infra.ids import SegmentId, VersionId
from jurat.infra.settings import Settings
from jurat.knowledge import parts
from jurat.knowledge.queries import Passage, Query, Tie
from jurat.knowledge.views import Manifest


class Shards:
    def __init__(self, settings: Settings) -> None:
        self._count = settings.index_shards
        self._chunks_each = settings.shard_chunks
        self._named = Named(names.index_shard, "The index", self._count)

    def _parts(self, manifest: Manifest) -> list[Manifest]:
        return parts.of(manifest, self._count, self._chunks_each)

    async def _ask(self, method: str, part: Manifest, argument: object) -> Any:
        """The segments are in the blobs, so another shard can stand in for one that is away."""
        return await self._named.call_or_next(part.generation_id.int + part.part, method, part, argument)

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await parts.search(self._ask, self._parts(manifest), query)

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await parts.quote_answer(self._ask, self._parts(manifest), query)

    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[Tie]:
        found = await asyncio.gather(*(self._ask("overview", it, versions) for it in self._parts(manifest)))
        return [tie for ties in found for tie in ties]

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        await asyncio.gather(*(self._named.call(shard, "evict", segments) for shard in range(self._count)))

    async def check(self) -> None:
        """Raises unless a shard, and the models behind it, can be reached."""
        await self._named.call_or_next(0, "check")

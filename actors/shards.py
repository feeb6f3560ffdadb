"""Calls to the index shards. A generation belongs to one shard."""

import asyncio
from collections.abc import Sequence

from actors import names
from actors.named import Named
from jurat.infra.ids import SegmentId, VersionId
from jurat.knowledge.queries import Passage, Query, Tie
from jurat.knowledge.views import Manifest


class Shards:
    def __init__(self, count: int) -> None:
        self._count = count
        self._call = Named(names.index_shard, "The index").call

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return list(await self._call(manifest.generation_id.int % self._count, "search", manifest, query))

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return list(
            await self._call(manifest.generation_id.int % self._count, "quote_answer", manifest, query)
        )

    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[Tie]:
        return list(
            await self._call(manifest.generation_id.int % self._count, "overview", manifest, versions)
        )

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        await asyncio.gather(*(self._call(shard, "evict", segments) for shard in range(self._count)))

    async def check(self) -> None:
        """Raises unless every shard, and the models behind it, can be reached."""
        await asyncio.gather(*(self._call(shard, "check") for shard in range(self._count)))

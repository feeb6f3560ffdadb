"""Calls to the index shards. A generation belongs to one shard."""

import asyncio
from collections.abc import Sequence
from typing import Any

import ray
from ray.exceptions import RayError, RayTaskError

from actors import names
from actors.faults import passed_on
from jurat.infra.errors import Unavailable
from jurat.infra.ids import SegmentId
from jurat.knowledge.queries import Passage, Query
from jurat.knowledge.views import Manifest


class Shards:
    def __init__(self, count: int) -> None:
        self._count = count
        self._handles: dict[int, Any] = {}

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return list(await self._call(manifest.generation_id.int % self._count, "search", manifest, query))

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return list(
            await self._call(manifest.generation_id.int % self._count, "quote_answer", manifest, query)
        )

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        await asyncio.gather(*(self._call(shard, "evict", segments) for shard in range(self._count)))

    async def check(self) -> None:
        """Raises unless every shard, and the models behind it, can be reached."""
        await asyncio.gather(*(self._call(shard, "check") for shard in range(self._count)))

    async def _call(self, shard: int, method: str, *arguments: object) -> Any:
        try:
            handle = self._handles.get(shard) or await asyncio.to_thread(
                ray.get_actor, names.index_shard(shard), names.NAMESPACE
            )
        except ValueError as error:
            raise Unavailable("The index is starting. Try again shortly.") from error
        self._handles[shard] = handle
        try:
            return await handle.call.remote(method, *arguments)
        except RayError as error:
            if not isinstance(error, RayTaskError):
                self._handles.pop(shard, None)
            raise passed_on(error, "The index") from error

"""Merges small segments, and rewrites those that hold much dead text or any deleted text."""

import asyncio
import logging
import time
from collections.abc import Sequence

from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.ids import GenerationId
from jurat.knowledge.lifecycle import backlog, generations, manifests
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.lifecycle.jobs import Pipeline
from jurat.knowledge.lifecycle.manifests import SegmentLoad
from jurat.knowledge.lifecycle.sealing import segment_key

log = logging.getLogger(__name__)

MAX_SEGMENT_CHUNKS = 250_000
# While documents wait, the processors are better spent on them, up to this many segments.
MAX_SEGMENTS_WHILE_BUSY = 32
# Below this size a rewrite costs too little to be worth avoiding.
_SMALL_CHUNKS = 500
_LARGE_CHUNKS = 20_000
_LONGEST_PAUSE_S = 600


def plan(loads: Sequence[SegmentLoad], *, busy: bool) -> list[SegmentLoad]:
    """The segments to replace with one, or none."""
    if deleted := [it for it in loads if it.holds_deleted]:
        return deleted[:1]
    if not busy or len(loads) > MAX_SEGMENTS_WHILE_BUSY:
        group = _similar(loads)
        if len(group) >= 4 or (len(group) > 1 and sum(it.live_chunks for it in group) >= _LARGE_CHUNKS):
            return group
    return [it for it in loads if it.dead_chunks > it.live_chunks / 2][:1]


def _similar(loads: Sequence[SegmentLoad]) -> list[SegmentLoad]:
    """The smallest segments, as long as each grows by half: a chunk is then rewritten log(n) times."""
    ordered = sorted(loads, key=lambda load: load.live_chunks)
    count = total = 0
    for place, load in enumerate(ordered, start=1):
        if total + load.live_chunks > MAX_SEGMENT_CHUNKS:
            break
        if load.live_chunks <= max(_SMALL_CHUNKS, 2 * total):
            count = place
        total += load.live_chunks
    return ordered[:count]


class Merger:
    def __init__(self, database: Database, blobs: Blobs, pipeline: Pipeline) -> None:
        self._database = database
        self._blobs = blobs
        self._pipeline = pipeline
        self._tidy_at: dict[GenerationId, int] = {}
        self._failing: dict[GenerationId, tuple[int, float]] = {}

    async def tidy(self) -> None:
        """Merges until nothing is due, a step for each generation in turn."""
        while untidy := await self._untidy():
            merged = [await self._try_merge(generation) for generation in untidy]
            if not any(merged):
                return

    async def _try_merge(self, generation: Generation) -> bool:
        """One that keeps failing must not hold up the purges of everyone else."""
        failures, due = self._failing.get(generation.id, (0, 0.0))
        if time.monotonic() < due:
            return False
        try:
            merged = await self._merge(generation)
        except Exception:
            log.exception("A merge of generation %s failed", generation.id)
            self._failing[generation.id] = failures + 1, time.monotonic() + min(2**failures, _LONGEST_PAUSE_S)
            return False
        self._failing.pop(generation.id, None)
        return merged

    async def _untidy(self) -> list[Generation]:
        """The generations that have changed since they last needed no merge."""
        async with self._database.system() as system:
            active = await generations.all_active(system)
        self._tidy_at = {it.id: it.revision for it in active if self._tidy_at.get(it.id) == it.revision}
        return [generation for generation in active if generation.id not in self._tidy_at]

    async def _merge(self, generation: Generation) -> bool:
        """Does one merge, if one is due."""
        tenant = generation.tenant_id
        async with self._database.tenant(tenant, snapshot=True) as tx:
            busy = await backlog.remaining(tx, generation.id) > 0
            group = plan(await manifests.loads(tx, generation.id), busy=busy)
            sources = [load.id for load in group]
            kept = await manifests.live_versions(tx, sources)
        if not group:
            self._tidy_at[generation.id] = generation.revision
            return False
        chunks = sum(load.live_chunks for load in group)
        merged = await self._pipeline.seal(tenant, generation.digest, kept, chunks) if kept else None
        async with self._database.tenant(tenant) as tx:
            await generations.lock(tx, generation.collection_id)
            replaced = await manifests.replace(tx, generation.id, sources, merged, kept)
            await generations.touch(tx, generation.id)
        if merged and not replaced:
            await asyncio.to_thread(self._blobs.delete, segment_key(tenant, merged))
        return True

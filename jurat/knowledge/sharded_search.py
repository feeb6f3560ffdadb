"""Searches a generation whose segments are split among several index processes.

Each shard first reports its statistics, then ranks against the others' scores, so that results compare.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Protocol

from jurat.knowledge.queries import (
    MOST_NAMED,
    NEAR_TIE,
    DocumentRouting,
    OtherShardScores,
    Passage,
    Query,
    TermCounts,
)
from jurat.knowledge.views import Manifest


class Shard(Protocol):
    async def routing(self, manifest: Manifest, query: Query) -> DocumentRouting: ...

    async def counts(self, manifest: Manifest, query: Query) -> TermCounts: ...

    async def scores(self, manifest: Manifest, query: Query) -> OtherShardScores: ...

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]: ...

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]: ...


ShardOf = Callable[[Manifest], Shard]
_Method = Callable[[Shard], Callable[[Manifest, Query], Awaitable[list[Passage]]]]

# How far a quotation may trail the best of all the parts.
_MARGIN = 1.5


def of(manifest: Manifest, shards: int, chunks_each: int) -> list[Manifest]:
    """Splits a manifest among shards by segment id, so that a merge moves no other segment."""
    count = max(1, min(shards, math.ceil(manifest.chunks / chunks_each)))
    if count == 1 or not manifest.segments:
        return [manifest]
    assigned = [tuple(it for it in manifest.segments if it.int % count == part) for part in range(count)]
    return [replace(manifest, segments=it, part=part) for part, it in enumerate(assigned) if it]


async def search(shard_of: ShardOf, parts: Sequence[Manifest], query: Query) -> list[Passage]:
    found = await _gathered(shard_of, lambda shard: shard.search, parts, query)
    return found[: query.limit]


async def quote_answer(shard_of: ShardOf, parts: Sequence[Manifest], query: Query) -> list[Passage]:
    found = await _gathered(shard_of, lambda shard: shard.quote_answer, parts, query)
    if len(parts) == 1:
        return found
    # A quotation and what it cannot be quoted without have one score, and stay together.
    groups = [
        list(group)
        for score, group in groupby(found, lambda passage: passage.score)
        if score >= found[0].score - _MARGIN
    ]
    return [passage for group in groups[: query.limit] for passage in group]


async def routing(shard_of: ShardOf, parts: Sequence[Manifest], query: Query) -> DocumentRouting:
    routings = await asyncio.gather(*(shard_of(it).routing(it, query) for it in parts))
    return routings[0] if len(parts) == 1 else _merged_routing(routings, query.text)


async def _gathered(
    shard_of: ShardOf, method: _Method, parts: Sequence[Manifest], query: Query
) -> list[Passage]:
    if len(parts) == 1:
        return await method(shard_of(parts[0]))(parts[0], query)
    query = replace(query, routing=await routing(shard_of, parts, query))
    counts: list[TermCounts] = await asyncio.gather(*(shard_of(it).counts(it, query) for it in parts))
    terms = Counter[str]()
    for each in counts:
        terms.update(each.terms)
    whole = TermCounts(sum(it.chunks for it in counts), terms, any(it.has_chinese for it in counts))
    query = replace(query, counts=whole)
    scores: list[OtherShardScores] = await asyncio.gather(*(shard_of(it).scores(it, query) for it in parts))

    def against_the_rest(place: int) -> Query:
        others = scores[:place] + scores[place + 1 :]
        keyword, vector = (sorted(it for each in route for it in each) for route in zip(*others, strict=True))
        return replace(query, other_shards=OtherShardScores(keyword, vector))

    searches = (method(shard_of(it))(it, against_the_rest(place)) for place, it in enumerate(parts))
    found = await asyncio.gather(*searches)
    return sorted((passage for passages in found for passage in passages), key=lambda passage: -passage.score)


def _merged_routing(routings: Sequence[DocumentRouting], question: str) -> DocumentRouting:
    """Merges the routings of the shards that a phrase fits best, or wholly, as it does an amendment."""
    fits, enough = [fit for it in routings for fit in it.fits], {}
    for phrase in {it.phrase for it in fits}:
        near = NEAR_TIE * max(it.coverage for it in fits if it.phrase == phrase)
        if sum(it.documents for it in fits if it.phrase == phrase and it.coverage >= near) <= MOST_NAMED:
            enough[phrase] = min(near, 1 - 1e-6)
    kept = [it for it in routings if any(fit.coverage >= enough.get(fit.phrase, math.inf) for fit in it.fits)]
    versions = frozenset().union(*(it.versions for it in kept))
    return DocumentRouting(versions, min((it.rest for it in kept), key=len) if versions else question)

"""Holds open indexes and searches them. After a kill it fetches the segments again as they are asked for."""

import asyncio
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from actors.served_models import ServedModels
from actors.shards import clear_abandoned_indexes, folder_of
from jurat.application.answers.contract_queries import CardQuery, Cards, QuestionPlan, ReadRequest, ReadResult
from jurat.application.answers.contract_reader import ContractReader
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Unavailable
from jurat.infra.ids import SegmentId, TenantId, VersionId
from jurat.infra.loops import every, repeat
from jurat.infra.settings import load_settings
from jurat.knowledge.index_cache import IndexCache
from jurat.knowledge.queries import DocumentRouting, GraphTie, OtherShardScores, Passage, Query, TermCounts
from jurat.knowledge.retrieval.answers import quote_answer
from jurat.knowledge.retrieval.overview import overview
from jurat.knowledge.retrieval.search import routing_in, scores_in, search, term_counts_in
from jurat.knowledge.views import Manifest

# Mostly they wait for the models, which batch what arrives together.
_SEARCHES_AT_ONCE = 16
_MAX_IN_FLIGHT = 256
_IDLE_S = 1800

Result = TypeVar("Result")


class IndexShard:
    def __init__(self) -> None:
        settings = load_settings()
        clear_abandoned_indexes()
        blobs = blobs_of(settings)
        self._index_cache = IndexCache(blobs, folder_of(settings, os.getpid()))
        self._models = ServedModels(asyncio.get_running_loop(), settings.model_cache)
        self._contracts = ContractReader(blobs, self._models)
        self._threads = ThreadPoolExecutor(_SEARCHES_AT_ONCE, thread_name_prefix="search")
        self._in_flight = 0
        self._idle_closer = asyncio.create_task(repeat(self._close_idle, every(60)))

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await self._run(manifest, search, query, self._models)

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await self._run(manifest, quote_answer, query, self._models)

    async def routing(self, manifest: Manifest, query: Query) -> DocumentRouting:
        return await self._run(manifest, routing_in, query)

    async def counts(self, manifest: Manifest, query: Query) -> TermCounts:
        return await self._run(manifest, term_counts_in, query)

    async def scores(self, manifest: Manifest, query: Query) -> OtherShardScores:
        return await self._run(manifest, scores_in, query, self._models)

    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[GraphTie]:
        return await self._run(manifest, overview, versions)

    async def cards(self, manifest: Manifest, query: Query, wanted: CardQuery) -> Cards:
        return await self._run(manifest, self._contracts.cards.find, query, wanted)

    async def plan(self, query: Query, cards: Cards) -> QuestionPlan:
        return await self._in_thread(self._contracts.plan, query, cards)

    async def read(self, tenant: TenantId, query: Query, request: ReadRequest) -> ReadResult:
        return await self._in_thread(self._contracts.read, tenant, query, request)

    async def complete(self, tenant: TenantId, digest: str, passages: Sequence[Passage]) -> list[Passage]:
        return await self._in_thread(self._contracts.complete, tenant, digest, passages)

    async def _run(self, manifest: Manifest, operation: Callable[..., Result], *arguments: object) -> Result:
        def in_index() -> Result:
            with self._index_cache.open(manifest) as index:
                return operation(index, *arguments)

        return await self._in_thread(in_index)

    async def _in_thread(self, operation: Callable[..., Result], *arguments: object) -> Result:
        if self._in_flight >= _MAX_IN_FLIGHT:
            raise Unavailable("The index has too many searches waiting. Try again shortly.")
        self._in_flight += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._threads, copy_context().run, operation, *arguments
            )
        finally:
            self._in_flight -= 1

    async def _close_idle(self) -> None:
        await asyncio.to_thread(self._index_cache.close_idle, _IDLE_S)

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        self._contracts.forget()
        await asyncio.to_thread(self._index_cache.evict, segments)

    async def check(self) -> None:
        await self._models.check()

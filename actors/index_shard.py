"""Holds open indexes and searches them. After a kill it fetches the segments again as they are asked for."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from actors.served_models import ServedModels
from jurat.infra.connections import blobs_of
from jurat.infra.ids import SegmentId, VersionId
from jurat.infra.settings import load_settings
from jurat.knowledge.indexing.index import Index
from jurat.knowledge.queries import Passage, Query, Tie
from jurat.knowledge.retrieval.answers import quote_answer
from jurat.knowledge.retrieval.overview import overview
from jurat.knowledge.retrieval.search import search
from jurat.knowledge.shelf import Shelf
from jurat.knowledge.views import Manifest
from jurat.models import Encoding

# Mostly they wait for the models, which batch what arrives together.
_SEARCHES_AT_ONCE = 16


class IndexShard:
    def __init__(self, name: str) -> None:
        settings = load_settings()
        self._shelf = Shelf(blobs_of(settings), settings.scratch / name)
        self._models = ServedModels(asyncio.get_running_loop())
        self._threads = ThreadPoolExecutor(_SEARCHES_AT_ONCE, thread_name_prefix="search")

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await self._run(search, manifest, query)

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await self._run(quote_answer, manifest, query)

    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[Tie]:
        def work() -> list[Tie]:
            with self._shelf.open(manifest) as index:
                return overview(index, versions)

        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def _run(
        self, retrieve: Callable[[Index, Query, Encoding], list[Passage]], manifest: Manifest, query: Query
    ) -> list[Passage]:
        def work() -> list[Passage]:
            with self._shelf.open(manifest) as index:
                return retrieve(index, query, self._models)

        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def evict(self, segments: Sequence[SegmentId]) -> None:
        await asyncio.to_thread(self._shelf.evict, segments)

    async def check(self) -> None:
        await self._models.check()

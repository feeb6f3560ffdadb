"""Search with a collection's remote embedder and reranker.

The calls are made here and not beside the index, so that each passes the policy and is metered. A provider
that is forbidden or down costs the search its vectors or its better order, and the reply says so.
"""

import asyncio
from dataclasses import dataclass, replace

from jurat.application.answers.contract_queries import Retriever
from jurat.billing.metering import NoCredit
from jurat.documents import Collection, recall
from jurat.infra.errors import JuratError
from jurat.knowledge.queries import Passage, Query, Route
from jurat.knowledge.spec import ModelPair
from jurat.knowledge.views import Manifest
from jurat.models import remote_vectors
from jurat.models.chat import ModelGateway, ModelsDown, ModelsRefused, NoModel, UsageContext
from jurat.models.remote_embedder import RemoteEmbedder
from jurat.security import Principal
from jurat.security.authorization import Suspended
from jurat.tenancy import AccessControl

RERANKED = 40
"""How many passages a remote reranker reads, unless more hits are wanted."""
_NO_REPLY = (NoModel, ModelsDown, ModelsRefused, NoCredit, Suspended)


@dataclass(frozen=True)
class RemoteModels:
    access: AccessControl
    gateway: ModelGateway
    local_embedders: ModelPair
    """They still tell what a question asks and whether a passage answers, by thresholds measured on them."""


class RemoteRetriever:
    """A retriever for one request to a collection that has a remote embedder or reranker."""

    def __init__(
        self,
        index: Retriever,
        models: RemoteModels,
        principal: Principal,
        usage_context: UsageContext | None,
        collection: Collection,
        embedder: RemoteEmbedder | None,
    ) -> None:
        self._index, self._models, self._principal = index, models, principal
        self._embedder, self._reranker = embedder, collection.reranker
        payer = usage_context or UsageContext(principal.tenant_id, principal.user_id)
        # A question can tell as much as the documents that it is about.
        self._usage_context = payer.having_read({collection.classification})
        self._vectors: dict[str, tuple[float, ...]] = {}
        # A question's searches run at once, and each must know if the one before gave the embedder up.
        self._embedding = asyncio.Lock()
        self.warnings: list[str] = []
        self.routing, self.cards, self.plan = index.routing, index.cards, index.plan
        self.read, self.complete = index.read, index.complete

    async def search(self, manifest: Manifest, query: Query) -> list[Passage]:
        if query.named_only:
            return await self._index.search(manifest, query)
        async with self._embedding:
            query = await self._with_vector(manifest, query)
        if query.rerank and query.cross_encoder and (reranker := self._reranker):
            fused = replace(query, rerank=False, limit=max(query.limit, RERANKED))
            passages = await self._index.search(manifest, fused)
            try:
                return (await self._reranked(reranker, query.text, passages))[: query.limit]
            except _NO_REPLY as error:
                self._reranker = None
                self._warn("The built-in reranker ordered the hits.", error)
        return await self._index.search(manifest, query)

    async def quote_answer(self, manifest: Manifest, query: Query) -> list[Passage]:
        return await self._index.quote_answer(manifest, await self._with_vector(manifest, query))

    async def _with_vector(self, manifest: Manifest, query: Query) -> Query:
        if not self._embedder or Route.VECTOR not in (query.routes or Route):
            return query
        text = (await self._index.routing(manifest, query)).rest
        if text not in self._vectors:
            try:
                (vector,) = await remote_vectors.unit_vectors(
                    self._models.gateway, self._usage_context, self._embedder, [text]
                )
            except _NO_REPLY as error:
                if query.routes == frozenset([Route.VECTOR]):
                    raise
                self._embedder = None
                self._warn("Jurat searched by words alone, without vectors.", error)
                return query
            self._vectors[text] = tuple(vector)
        return replace(query, vector=self._vectors[text])

    async def _reranked(self, reranker: str, question: str, passages: list[Passage]) -> list[Passage]:
        if not passages:
            return []
        async with self._models.access.reading(self._principal) as auth:
            read = await recall.classifications(auth.tx, {it.version_id for it in passages})
        usage_context, gateway = self._usage_context.having_read(read), self._models.gateway
        texts = ["\n".join(filter(None, [it.location.clause, it.columns, it.terms])) for it in passages]
        provider = await gateway.named(usage_context, "rerank", reranker)
        scores = await gateway.rerank_with(usage_context, provider, question, texts)
        scored = (replace(it, score=score) for it, score in zip(passages, scores, strict=True))
        return sorted(scored, key=lambda it: -it.score)

    def _warn(self, effect: str, cause: JuratError) -> None:
        self.warnings.append(f"{effect} {cause}")

"""Search: narrow to the documents that the question names, run the routes, fuse, rerank."""

from dataclasses import dataclass

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import readable
from jurat.knowledge.queries import Passage, Query
from jurat.knowledge.retrieval.fusion import Found, run_routes
from jurat.knowledge.retrieval.naming import find_named
from jurat.knowledge.retrieval.reranking import rerank
from jurat.knowledge.retrieval.scope import Scope, Scores
from jurat.models import Encoding


@dataclass(frozen=True)
class Ranking:
    scope: Scope
    question: str
    """Without the names of the documents that it named."""
    found: Found
    scores: Scores
    searched: frozenset[VersionId] | None = None

    def passage(self, hit: ChunkId) -> Passage:
        chunk, entry = self.scope.index.chunk(hit), self.scope.index.entry(hit)
        reached = self.found.graph.get(hit)
        return Passage(
            version_id=entry.version_id,
            text_hash=entry.text_hash,
            start=chunk.start,
            end=chunk.end,
            quote=chunk.text,
            location=chunk.location,
            score=self.scores[hit],
            ranks=self.found.ranks.get(hit, {}),
            via=reached.via if reached else None,
            searched=self.searched,
        )


def search(index: Index, query: Query, encoders: Encoding) -> list[Passage]:
    ranking = rank(index, query, encoders)
    return [ranking.passage(hit) for hit in list(ranking.scores)[: query.limit]]


def rank(index: Index, query: Query, encoders: Encoding) -> Ranking:
    scope = Scope(index, query.only, query.hidden)
    question = readable(query.text)
    if not scope.chunk_count or not any(character.isalnum() for character in question):
        return Ranking(scope, question, Found({}, {}, {}), {})
    named = find_named(scope, question)
    searched = named.versions if named else None
    if query.named_only:
        openings = dict.fromkeys(named.openings.values() if named else (), 0.0)
        return Ranking(scope, question, Found({}, {}, {}), openings, searched)
    if named:
        scope, question = scope.narrowed(named.versions), named.rest
    found = run_routes(scope, question, query, encoders)
    if query.rerank and found.fused:
        scores = rerank(index, question, found, query.rerankers, encoders)
        return Ranking(scope, question, found, scores, searched)
    return Ranking(scope, question, found, found.fused, searched)

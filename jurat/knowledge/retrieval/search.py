"""Search: narrow to the documents that the question names, run the routes, fuse, rerank."""

from dataclasses import dataclass, replace

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import readable
from jurat.knowledge.queries import (
    DocumentRouting,
    NameMatch,
    OtherShardScores,
    Passage,
    Query,
    Route,
    TermCounts,
)
from jurat.knowledge.retrieval.document_routing import NamedDocuments, find_named
from jurat.knowledge.retrieval.fusion import RouteHits, run_routes
from jurat.knowledge.retrieval.keyword import counts_in
from jurat.knowledge.retrieval.mail_threads import replies_first
from jurat.knowledge.retrieval.rerank import rerank
from jurat.knowledge.retrieval.scope import IndexScope, Scores
from jurat.models import Encoding
from jurat.models.known_vectors import KnownVectors
from jurat.text.omissions import within


@dataclass(frozen=True)
class Ranking:
    scope: IndexScope
    question: str
    """The question without the names of the documents that it named."""
    found: RouteHits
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
            via=reached.via() if reached else None,
            searched=self.searched,
            omitted=within(chunk.omitted, chunk.start, chunk.end),
            columns=chunk.columns,
        )


def search(index: Index, query: Query, encoders: Encoding) -> list[Passage]:
    ranking = rank(index, query, encoders)
    return [ranking.passage(hit) for hit in list(ranking.scores)[: query.limit]]


def routing_in(index: Index, query: Query) -> DocumentRouting:
    scope, question = IndexScope(index, query.only, query.hidden), readable(query.text)
    fits: list[NameMatch] = []
    named = find_named(scope, question, fits) if scope.chunk_count else None
    return DocumentRouting(
        named.versions if named else frozenset(), named.rest if named else question, tuple(fits)
    )


def term_counts_in(index: Index, query: Query) -> TermCounts:
    scope, question = IndexScope(index, query.only, query.hidden), readable(query.text)
    named = _named(scope, question, query.routing)
    return counts_in(scope.narrowed(named.versions), named.rest) if named else counts_in(scope, question)


def scores_in(index: Index, query: Query, encoders: Encoding) -> OtherShardScores:
    routes = (query.routes or frozenset(Route)) - {Route.GRAPH}
    if not routes:
        return OtherShardScores()
    found = rank(index, replace(query, routes=routes, rerank=False), encoders).found
    return OtherShardScores(list(found.keyword.values()), list(found.vector.values()))


def _named(scope: IndexScope, question: str, routing: DocumentRouting | None) -> NamedDocuments | None:
    if routing is None:
        return find_named(scope, question, [])
    here = ((it, version) for it in scope.index.segments for version in routing.versions & it.entries.keys())
    openings = {version: scope.index.chunk_id(it, it.entries[version].first_row) for it, version in here}
    return NamedDocuments(openings, routing.rest) if routing.versions else None


def rank(index: Index, query: Query, encoders: Encoding) -> Ranking:
    scope = IndexScope(index, query.only, query.hidden)
    question = readable(query.text)
    if not scope.chunk_count or not any(character.isalnum() for character in question):
        return Ranking(scope, question, RouteHits({}, {}, {}), {})
    named = _named(scope, question, query.routing)
    searched = (query.routing or named).versions if named else None
    if query.named_only or (named and not named.openings):
        openings = dict.fromkeys(named.openings.values() if named else (), 0.0)
        return Ranking(scope, question, RouteHits({}, {}, {}), openings, searched)
    if named:
        scope, question = scope.narrowed(named.versions), named.rest
    found = run_routes(scope, question, query, KnownVectors(encoders, query.embedded))
    scores = rerank(index, question, found, query, encoders) if query.rerank and found.fused else found.fused
    return Ranking(scope, question, found, replies_first(index, scores, question, query.limit), searched)

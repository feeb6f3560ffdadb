"""Reorders the fused hits: first by how strongly each route found them, then with a cross-encoder."""

from collections.abc import Sequence
from itertools import accumulate

from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import Language
from jurat.knowledge.queries import Query
from jurat.knowledge.retrieval.cross_encoders import RerankScores, language_for, score_texts
from jurat.knowledge.retrieval.fusion import DEPTH, RouteHits
from jurat.knowledge.retrieval.scope import Scores, best
from jurat.knowledge.retrieval.vector import distance
from jurat.models import Encoding
from jurat.text.characters import width

# Each weighs a figure between 0 and 1. docs/retrieval.md says how they were chosen.
KEYWORD = 2.8
VECTOR = 3.2
NEIGHBOUR = 1.9
GRAPH = 1.6
OPENING = -0.9
# For one logit. The English reranker adds little to the routes, and the multilingual one much.
LOGIT = {Language.EN: 0.2, Language.ZH: 0.7}

# The cross-encoder reads this many characters of English, questions included.
# Chinese gets more, because its routes are weaker and its reranker pays.
RERANK_BUDGET = {Language.EN: 10_000, Language.ZH: 13_000}
FEWEST_READ = 4
MOST_READ = 32
# Where a screener reads that much, the cross-encoder reads only this much.
SHORTLIST_BUDGET = 4000
FEWEST_SHORTLISTED = 2
LONG_DOCUMENT_CHUNKS = 6


def rerank(index: Index, question: str, found: RouteHits, query: Query, encoders: Encoding) -> Scores:
    evidence = _evidence(index, found)
    by_routes = _follow_edges(evidence, found)
    if not query.cross_encoder:
        return by_routes
    head = _head(index, question, by_routes)

    def with_logits(read: RerankScores) -> Scores:
        logit_of, lowest = dict(zip(head, read.logits, strict=True)), min(read.logits)
        weight = LOGIT[read.language]
        return _follow_edges(
            {hit: it + weight * logit_of.get(hit, lowest) for hit, it in evidence.items()}, found
        )

    def shortlist(rough: RerankScores) -> list[int]:
        ranked = [hit for hit in with_logits(rough) if hit in head]
        spent = accumulate(width(question) + width(head[hit]) for hit in ranked)
        count = max(sum(it <= SHORTLIST_BUDGET for it in spent), FEWEST_SHORTLISTED)
        return [list(head).index(hit) for hit in ranked[:count]]

    return with_logits(
        score_texts(question, list(head.values()), query.rerankers, encoders, query.counts, shortlist)
    )


def _evidence(index: Index, found: RouteHits) -> Scores:
    """Scores hits by a weighted sum of the routes' own scores, which show margins that ranks hide."""
    keyword = _Shares(found.keyword, found.other_shards.keyword, unlisted=0.8)
    nearness = {hit: 1 / distance(cosine) for hit, cosine in found.vector.items()}
    vector = _Shares(nearness, [1 / distance(it) for it in found.other_shards.vector], unlisted=1.0)

    def match(hit: ChunkId) -> float:
        return (keyword.of(hit) + vector.of(hit)) / 2

    scores = {}
    for hit in found.fused:
        siblings = index.siblings(hit)
        # A clause often runs over several chunks, of which only one has the question's words.
        beside = [match(ChunkId(other)) for other in (hit - 1, hit + 1) if other in siblings]
        reached = found.graph.get(hit)
        scores[hit] = (
            KEYWORD * keyword.of(hit)
            + VECTOR * vector.of(hit)
            + NEIGHBOUR * max(beside, default=0.8 * match(hit))
            + GRAPH * (reached.strength if reached and reached.source is None else 0)
            # A long document's cover names its parties and its subject, and so matches most questions.
            + OPENING * (hit == siblings[0] and len(siblings) >= LONG_DOCUMENT_CHUNKS)
        )
    return scores


class _Shares:
    """A route's scores as shares of its best one."""

    def __init__(self, scores: Scores, other_shards: Sequence[float], unlisted: float) -> None:
        self._scores = scores
        self._best = max([*scores.values(), *other_shards], default=0.0) or 1.0
        # A full list was cut off, so what it lacks may have scored nearly as much as its last.
        self._floor = min(scores.values()) * unlisted if len(scores) >= DEPTH else 0.0

    def of(self, hit: ChunkId) -> float:
        return self._scores.get(hit, self._floor) / self._best


def _follow_edges(scores: Scores, found: RouteHits) -> Scores:
    """Raises the score of a document that a hit points to, since it may share no word with the question."""
    lifted = dict(scores)
    for hit, reached in found.graph.items():
        if reached.source is not None and not reached.local:
            lifted[hit] += reached.pull * max(scores[reached.source] - scores[hit], 0)
    return best(lifted)


def _head(index: Index, question: str, scores: Scores) -> dict[ChunkId, str]:
    """Returns as many of the best passages as the cross-encoder has time for."""
    head: dict[ChunkId, str] = {}
    spent = 0
    for hit in list(scores)[:MOST_READ]:
        passage = index.passage(hit)
        spent += width(question) + width(passage)
        budget = RERANK_BUDGET[language_for([question, passage, *head.values()])]
        if len(head) >= FEWEST_READ and spent > budget:
            break
        head[hit] = passage
    return head

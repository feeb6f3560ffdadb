"""Reorders the fused hits: first by how strongly each route found them, then with a cross-encoder."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import Language, language_of, model_for
from jurat.knowledge.queries import Query, TermCounts
from jurat.knowledge.retrieval.fusion import DEPTH, RouteHits
from jurat.knowledge.retrieval.scope import Scores, best
from jurat.knowledge.retrieval.vector import distance
from jurat.knowledge.spec import ModelPair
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
LONG_DOCUMENT_CHUNKS = 6


class RerankScores(NamedTuple):
    language: Language
    """The language of the reranker that gave the logits."""
    logits: list[float]


def score_texts(
    question: str,
    texts: Sequence[str],
    rerankers: ModelPair,
    encoders: Encoding,
    whole: TermCounts | None = None,
) -> RerankScores:
    """Scores texts with one reranker, the same in every shard, since two models' logits do not compare."""
    language = Language.ZH if whole and whole.has_chinese else _language([question, *texts])
    pairs = [(question, text) for text in texts]
    return RerankScores(language, encoders.rerank(model_for(rerankers, language), pairs))


def rerank(index: Index, question: str, found: RouteHits, query: Query, encoders: Encoding) -> Scores:
    scores = _evidence(index, found)
    head = _head(index, question, _follow_edges(scores, found))
    language, logits = score_texts(question, list(head.values()), query.rerankers, encoders, query.counts)
    logit_of, lowest = dict(zip(head, logits, strict=True)), min(logits)
    return _follow_edges(
        {hit: score + LOGIT[language] * logit_of.get(hit, lowest) for hit, score in scores.items()}, found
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
        if len(head) >= FEWEST_READ and spent > RERANK_BUDGET[_language([question, passage, *head.values()])]:
            break
        head[hit] = passage
    return head


def _language(texts: Iterable[str]) -> Language:
    return Language.EN if all(language_of(text) is Language.EN for text in texts) else Language.ZH

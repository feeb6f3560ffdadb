"""Whether the best passages answer the question at all. Something always ranks first."""

import math
import re
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from numpy.typing import NDArray

from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import Language, content_terms, language_of, model_for, terms_of
from jurat.knowledge.retrieval.cross_encoders import RerankScores
from jurat.knowledge.retrieval.keyword import MOST_TERMS
from jurat.knowledge.retrieval.scope import IndexScope, rarity
from jurat.knowledge.spec import ModelPair
from jurat.models import Encoding

# Embedders differ in the cosine that they give unrelated texts, from 0 to 0.8. These measure it.
_UNRELATED = {
    Language.EN: (
        "A heron stood in the shallows until the fog lifted.",
        "The second movement opens with a slow theme for the oboe.",
        "Basalt forms columns as it cools.",
        "She knitted the sleeves last and sewed them on.",
    ),
    Language.ZH: (
        "一只苍鹭站在浅滩上，直到雾气散去。",
        "第二乐章以双簧管的慢板主题开始。",
        "玄武岩冷却时会形成石柱。",
        "她最后才织袖子，再把它们缝上。",
    ),
}
_unrelated_vectors: dict[tuple[str, Language], NDArray[np.float32]] = {}
# By reranker: what a logit is worth in closeness, and the sum from which a passage fits.
LOGIT = {Language.EN: 0.02, Language.ZH: 0.07}
ENOUGH = {Language.EN: 0.18, Language.ZH: 0.1}

# For a question of whether something is there, in closeness: the worth of its words being in the scope, and
# in one sentence; the allowance for each word, since no sentence has all of many; and the sum that shows it,
# for a question and for a statement.
IN_SCOPE = 0.3
IN_A_SENTENCE = 0.8
A_TERM = 0.016
PRESENT = 1.05
STATED = 1.2
FEWEST_TERMS = 4
MOST_ALLOWED_TERMS = 25
# A sentence whose logit is this far above the median answers, in whatever words.
STANDS_OUT = 6.0

_YES_OR_NO = re.compile(
    r"\W*(?:is|are|was|were|do|does|did|has|have|can|could|may|must|shall|should|will|would)\b", re.IGNORECASE
)
_REQUEST = re.compile(
    r"\b(?:what|how|why)\b|\A\W*(?:(?:can|could|will|would) you|who|when|where|which|please|tell|list|explain"
    r"|summari[sz]e|describe|outline|show|find|give|quote|identify|highlight|compare)\b",
    re.IGNORECASE,
)
_OWN_WORDS = re.compile(r"\b(?:I|[Ww]e|us|[Oo]ur|me|[Mm]y|[Tt]hey)\b")


class QuestionTerms:
    """A question's terms, each weighted by its IDF within the scope."""

    def __init__(self, scope: IndexScope, question: str) -> None:
        terms = list(dict.fromkeys(content_terms(question)))[:MOST_TERMS]
        frequencies = {term: scope.frequency(Field.BODY, term) for term in terms}
        self.question = question
        self.size = len(terms)
        self._weights = {term: rarity(count, scope.chunk_count) for term, count in frequencies.items()}
        self.share_in_scope = self._share([term for term in terms if frequencies[term]])

    def share_in(self, text: str) -> float:
        return self._share(list(self._weights.keys() & terms_of(text)))

    def _share(self, terms: Sequence[str]) -> float:
        return math.fsum(self._weights[term] for term in terms) / (sum(self._weights.values()) or 1)


def fits(
    question_terms: QuestionTerms,
    share: float,
    passages: Sequence[str],
    reranked: RerankScores,
    embedders: ModelPair,
    encoders: Encoding,
) -> bool:
    """Returns whether the passages answer. `share` is the most of the question's terms in one sentence.

    A reranker alone rejects clauses that answer in other words, so the embedder has a say too.
    """
    needed = _closeness_needed(question_terms, share, reranked)
    embedder = model_for(embedders, reranked.language)
    return any(it >= needed for it in _closeness(question_terms.question, passages, embedder, encoders))


def _closeness_needed(question_terms: QuestionTerms, share: float, reranked: RerankScores) -> float:
    language, logits = reranked
    on_topic = ENOUGH[language] - LOGIT[language] * max(logits)
    if language is not Language.EN or not _asks_whether(question_terms):
        return on_topic
    allowance = A_TERM * min(question_terms.size, MOST_ALLOWED_TERMS)
    presence = IN_SCOPE * question_terms.share_in_scope + IN_A_SENTENCE * share + allowance
    # A statement is written in the document's own terms, which alone make the reranker sure.
    if not _YES_OR_NO.match(question_terms.question):
        return max(on_topic, STATED - presence)
    return on_topic if max(logits) - median(logits) >= STANDS_OUT else max(on_topic, PRESENT - presence)


def _asks_whether(question_terms: QuestionTerms) -> bool:
    """Returns whether the question asks if a clause exists, so that missing words mean that it does not.

    "What is the fee?" takes a fee for granted, and "Can we walk away?" was never in the document's words.
    """
    question = question_terms.question.strip()
    if question_terms.size < FEWEST_TERMS or _REQUEST.search(question) or _OWN_WORDS.search(question):
        return False
    return bool(_YES_OR_NO.match(question)) or (question.endswith(".") and "?" not in question)


def _closeness(question: str, passages: Sequence[str], embedder: str, encoders: Encoding) -> Iterator[float]:
    """Yields each passage's similarity: 0 for unrelated text, and 1 for the question itself.

    The first passage is often enough, so the others are embedded only if they are asked for.
    """
    query_vector = encoders.embed(embedder, [question], "query")[0]
    chance = float((_unrelated(encoders, embedder, language_of(passages[0])) @ query_vector).mean())
    for group in (passages[:1], passages[1:]):
        for cosine in encoders.embed(embedder, group, "passage") @ query_vector:
            yield (float(cosine) - chance) / max(1 - chance, 1e-6)


def _unrelated(encoders: Encoding, embedder: str, language: Language) -> NDArray[np.float32]:
    if (key := (embedder, language)) not in _unrelated_vectors:
        _unrelated_vectors[key] = encoders.embed(embedder, _UNRELATED[language], "passage")
    return _unrelated_vectors[key]

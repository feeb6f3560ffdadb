"""Tells a question's subject from its likeness to known ways of asking.

It is a kernel ridge regression over the phrasings' embeddings and words. A question that is like none of
them scores near zero for every subject, so it goes to ordinary search without having to be foreseen.
"""

import hashlib
import math
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg

from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.questions.answer_types import parts_of
from jurat.capabilities.questions.parsed_question import is_follow_up
from jurat.capabilities.questions.subjects import (
    FOLDER,
    OTHER,
    Subject,
    phrasings,
    subjects,
    subjects_by_word,
)
from jurat.knowledge.indexing.terms import (
    FUNCTION_WORDS,
    Language,
    character_pairs,
    language_of,
    model_for,
    readable,
    terms_of,
)
from jurat.knowledge.spec import DEFAULT_EMBEDDERS, ModelPair
from jurat.models import Encoding

VECTORS = FOLDER / "vectors.npz"
"""The default embedders' vectors of the phrasings. It saves a few seconds: any that it lacks are embedded."""

LIKELY = 0.15
SURE = 0.25

_LONGEST = 600
_OF_MEANING = 0.8
"""The embedding's share of the likeness of two questions. The rest is their words'."""
_SHARPNESS = 1.5
_RIDGE = 0.2
_DOUBT = 0.7
"""How much of its score for `OTHER` a question loses."""
_MANY_SUBJECTS = 6

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Route:
    subject: Subject
    score: float
    extra: frozenset[str]
    """The question's words that no way of asking about the subject has. They may narrow it."""

    @property
    def is_sure(self) -> bool:
        return self.score >= SURE


class Part(NamedTuple):
    text: str
    route: Route | None


class _Classifier:
    def __init__(self, language: Language, embedder: str, encoding: Encoding) -> None:
        labels = phrasings(language)
        vectors = _vectors(list(labels), embedder, encoding)
        self._centre = vectors.mean(axis=0)
        self._vectors = self.centred(vectors)
        self._frequency = Counter(term for text in labels for term in _terms(text))
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for row, text in enumerate(labels):
            for term, weight in self._weighted(text).items():
                postings[term][row] = weight
        self._postings = {
            term: (np.fromiter(rows, np.intp), np.fromiter(rows.values(), np.float32))
            for term, rows in postings.items()
        }
        shared_words = np.zeros((len(labels), len(labels)), np.float32)
        for rows, weights in self._postings.values():
            shared_words[rows[:, None], rows] += np.outer(weights, weights)
        likeness = _likeness(self._vectors @ self._vectors.T, shared_words)
        likeness[np.diag_indices(len(labels))] += _RIDGE
        self._ids = sorted(set(labels.values()))
        wanted = np.array(list(labels.values()))[:, None] == np.array(self._ids)
        self._weights = linalg.cho_solve(linalg.cho_factor(likeness), wanted.astype(np.float32))

    def scores(self, question: str, vector: Floats) -> dict[str, float]:
        shared_words = np.zeros(len(self._vectors), np.float32)
        for term, weight in self._weighted(question).items():
            if term in self._postings:
                rows, weights = self._postings[term]
                shared_words[rows] += weight * weights
        likeness = _likeness(self._vectors @ self.centred(vector), shared_words)
        return dict(zip(self._ids, map(float, likeness @ self._weights), strict=True))

    def centred(self, vectors: Floats) -> Floats:
        """Takes out what all questions have in common, which differs from one embedder to another."""
        moved: Floats = vectors - self._centre
        moved /= np.linalg.norm(moved, axis=-1, keepdims=True)
        return moved

    def _weighted(self, text: str) -> dict[str, float]:
        count = len(self._vectors) + 1
        weights = {
            it: share * math.log(count / (self._frequency[it] + 1)) for it, share in _terms(text).items()
        }
        length = math.hypot(*weights.values()) or 1
        return {term: weight / length for term, weight in weights.items()}


_classifiers: dict[tuple[Language, str], _Classifier] = {}
_fitting = threading.Lock()


def route_parts(
    question: str,
    encoding: Encoding,
    embedders: ModelPair = DEFAULT_EMBEDDERS,
    neutral: Callable[[str], str] = str,
) -> list[Part]:
    """Returns a question's parts with their routes. `neutral` takes the parties' names out of a part."""
    parts: list[Part] = []
    for text in parts_of(question):
        if not parts or not is_follow_up(neutral(text)):
            parts.append(Part(text, route(neutral(text), encoding, embedders)))
        elif parts[-1].route:
            parts.append(Part(text, parts[-1].route))
        else:
            parts[-1] = Part(f"{parts[-1].text} {text}", None)
    return parts


def route(question: str, encoding: Encoding, embedders: ModelPair = DEFAULT_EMBEDDERS) -> Route | None:
    """Returns a question's subject, or None if it has none that is likely."""
    question = readable(question[:_LONGEST])
    language = language_of(question)
    embedder = model_for(embedders, language)
    vector = encoding.embed(embedder, [question], "query")[0]
    scores = _classifier(language, embedder, encoding).scores(question, vector)
    doubt = _DOUBT * max(scores.pop(OTHER), 0)
    subject = subjects()[max(scores, key=scores.__getitem__)]
    # Subjects that one clause answers are not rivals.
    kin = [id for id in scores if id == subject.id or set(subject.items) & set(subjects()[id].items)]
    score = sum(max(scores[id], 0) for id in kin) - doubt
    if score < LIKELY:
        return None
    asked_of = subjects_by_word(language)
    extra = frozenset(
        word
        for word in words_of(question)
        if len(ids := asked_of.get(word, frozenset())) < _MANY_SUBJECTS and ids.isdisjoint(kin)
    )
    return Route(subject, score, extra)


def likeness_to(question: str, others: Sequence[str], encoding: Encoding) -> list[float]:
    """Returns how like each of some other questions a question is, up to 1."""
    language = language_of(question)
    embedder = model_for(DEFAULT_EMBEDDERS, language)
    vectors = encoding.embed(embedder, [readable(it[:_LONGEST]) for it in (question, *others)], "query")
    centred = _classifier(language, embedder, encoding).centred(vectors)
    return list(map(float, centred[1:] @ centred[0]))


def _classifier(language: Language, embedder: str, encoding: Encoding) -> _Classifier:
    with _fitting:
        if (language, embedder) not in _classifiers:
            _classifiers[language, embedder] = _Classifier(language, embedder, encoding)
        return _classifiers[language, embedder]


def store_vectors(encoding: Encoding) -> None:
    """Writes `VECTORS` anew."""
    arrays: dict[str, NDArray[np.integer]] = {}
    for language in Language:
        embedder, texts = model_for(DEFAULT_EMBEDDERS, language), list(phrasings(language))
        vectors = encoding.embed(embedder, texts, "query")
        steps = np.round(127 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8)
        arrays |= {f"{language}_keys": np.array([_key(embedder, it) for it in texts]), f"{language}": steps}
    np.savez_compressed(VECTORS, allow_pickle=False, **arrays)


def _vectors(texts: Sequence[str], embedder: str, encoding: Encoding) -> Floats:
    with np.load(VECTORS) as stored:
        known = {
            key: row for it in Language for key, row in zip(stored[f"{it}_keys"], stored[it], strict=True)
        }
    if missing := [it for it in texts if _key(embedder, it) not in known]:
        keys = [_key(embedder, it) for it in missing]
        known |= zip(keys, encoding.embed(embedder, missing, "query"), strict=True)
    vectors = np.array([known[_key(embedder, it)] for it in texts], np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def _key(embedder: str, text: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{embedder}\n{text}".encode()).digest()[:7])


def _terms(text: str) -> dict[str, float]:
    """Returns a question's words and pairs of words, each with how much it counts."""
    words = terms_of(text)
    pairs = character_pairs(text) or map(" ".join, pairwise(words))
    return dict.fromkeys(pairs, 0.5) | {word: 0.4 if word in FUNCTION_WORDS else 1 for word in words}


def _likeness(cosines: Floats, shared_words: Floats) -> Floats:
    meaning: Floats = np.expm1(_SHARPNESS * cosines) / math.expm1(_SHARPNESS)
    return (_OF_MEANING * meaning + (1 - _OF_MEANING) * shared_words).astype(np.float32)

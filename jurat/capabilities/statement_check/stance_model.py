"""The learned check's second stage: a linear score of a statement's evidence. Below zero it contradicts."""

import math
import warnings
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from jurat.capabilities.clause_review.contract import words_of
from jurat.capabilities.clause_review.corrections import fit_offset_model
from jurat.capabilities.clause_review.keyword_match import Scores
from jurat.capabilities.evidence.stance import ParsedClaim
from jurat.capabilities.matching.assertions import assertions_of
from jurat.capabilities.tasks import FindingStatus

_RANK_WEIGHTS = (1, 0.55, 0.3)
_SHORT = 45
"""The most words in a passage whose negations are read. In a longer one, most are of other things."""
_POLARITY = 1.5
_RULES = 0.6
_ONE_SIDED = 0.4
"""The score of any evidence, for a statement that was only ever supported, or only contradicted."""
_LEAST_WEIGHT = 0.005
_TO_LOG_ODDS = 4
_FIRMNESS = 0.15
"""How strongly a correction is pulled to zero."""


@dataclass(frozen=True)
class Evidence:
    terms: Mapping[int, float]
    """By hash: the passages' words and pairs of words, and whether the best asserts or denies each word."""
    is_short: bool = False
    by_rules: int = 0
    """What the rules make of the best passage: 1 for support, -1 for contradiction, or else 0."""

    @classmethod
    def of(cls, statement: str, passages: Sequence[str]) -> Self | None:
        """Reads the passages, which come best first and each with its lead-in."""
        if not passages:
            return None
        wording: dict[str, float] = {}
        for passage, weight in zip(passages, _RANK_WEIGHTS, strict=False):
            words = words_of(passage)
            wording = dict.fromkeys([*words, *map(" ".join, pairwise(words))], weight) | wording
        if len(words_of(passages[0])) > _SHORT:
            return cls(_hashed(wording, 1))
        signs = {
            f"±{word}": -1 if assertion.negated else 1
            for assertion in assertions_of(passages[0])
            for word in words_of(assertion.text)
        }
        stance = ParsedClaim(statement, lambda _: 1, lambda _: True).stance_of(passages[0])
        by_rules = 0 if stance is None else 1 if stance.status is FindingStatus.FOR else -1
        return cls(_hashed(wording, 1) | _hashed(signs, _POLARITY), True, by_rules)


def _hashed(terms: Mapping[str, float], length: float) -> dict[int, float]:
    scale = length / math.sqrt(sum(it * it for it in terms.values()) + 10)
    return {zlib.crc32(term.encode()): scale * value for term, value in terms.items()}


@dataclass(frozen=True)
class StanceClassifier:
    weights: Mapping[int, float]
    intercept: float

    def score(self, evidence: Evidence) -> float:
        learned = sum(self.weights.get(term, 0) * value for term, value in evidence.terms.items())
        return learned + self.intercept + _RULES * evidence.by_rules

    def on(self, base: Self | None) -> "StanceClassifier":
        """Returns the classifier that this correction makes of `base`. With no base, it is whole as it is."""
        if base is None:
            return self
        corrected = {term: base.weights.get(term, 0) + weight for term, weight in self.weights.items()}
        return StanceClassifier({**base.weights, **corrected}, base.intercept + self.intercept)


class StanceTrainer:
    """Fits classifiers for one statement, each on some of its cases. With a `base`, each only corrects it."""

    def __init__(
        self, cases: Sequence[Evidence], supports: Sequence[bool], base: StanceClassifier | None
    ) -> None:
        self._supports = np.array(supports, bool)
        self._offsets = _TO_LOG_ODDS * np.array(list(map(base.score, cases))) if base else None
        self._terms, columns = np.unique([term for it in cases for term in it.terms], return_inverse=True)
        values = [value for it in cases for value in it.terms.values()]
        starts = np.cumsum([0, *(len(it.terms) for it in cases)], dtype=np.int32)
        self._rows = sparse.csr_array(
            (values, columns.astype(np.int32), starts), (len(cases), len(self._terms))
        )

    def fit(self, chosen: Sequence[bool]) -> StanceClassifier:
        places = np.flatnonzero(chosen)
        truth = self._supports[places]
        if self._offsets is not None:
            if not len(places):
                return StanceClassifier({}, 0)
            rows, offsets = self._rows[places], self._offsets[places]
            weights = fit_offset_model(rows, offsets, truth, np.ones(len(places)), _FIRMNESS)
            return self._classifier(weights / _TO_LOG_ODDS, 0)
        if truth.all() or not truth.any():
            return StanceClassifier({}, _ONE_SIDED * float(np.sign(2 * truth.sum() - len(truth))))
        machine = LinearSVC(C=0.6, dual=True, tol=0.01, random_state=0)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            machine.fit(self._rows[places], truth, np.where(truth, truth.mean(), 1 - truth.mean()) ** -0.5)
        return self._classifier(machine.coef_[0], float(machine.intercept_[0]))

    def _classifier(self, weights: Scores, intercept: float) -> StanceClassifier:
        kept = np.abs(weights) > _LEAST_WEIGHT
        return StanceClassifier(
            dict(zip(self._terms[kept].tolist(), weights[kept].tolist(), strict=True)), intercept
        )

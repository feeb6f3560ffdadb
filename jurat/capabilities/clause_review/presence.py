"""The learned model's second stage: decides from a text's best sentences whether it has the clause."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import sparse, special

from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.keyword_match import KeywordFit, Scores
from jurat.capabilities.playbooks.schema import PlaybookItem

_MOST_CITED = 4
_NOTHING = -2.0
_CLOSE_SECOND = 0.3
_WORTH_READING = -0.55

# Priors for the features of `signs_of`, in order. Few labels move the coefficients little from here.
_EXPECTED = np.array([1.5, 4.0, 0.0, 0.3, 0.0, 0.0])
_FIRMNESS = np.array([0.5, 0.5, 1.0, 3.0, 1.0, 2.0])
_FIRMNESS_OF_AN_ITEM = np.array([1.5, 0.5])


class LabelCounts(NamedTuple):
    """How many contracts are labelled for an item."""

    present: int
    absent: int
    misleading: int
    """How many of those without the clause the item's keywords would wrongly have matched."""


class PresenceExample(NamedTuple):
    item: int
    signs: NDArray[np.float64]
    is_present: bool
    weight: float = 1


@dataclass(frozen=True)
class PresenceClassifier:
    coefficients: NDArray[np.float64]
    """The logistic coefficients, with a row for each item."""
    threshold: float

    def locate(self, item: int, scores: Scores, fit: KeywordFit, experience: LabelCounts) -> ClauseCandidate:
        chance = float(special.expit(self.coefficients[item] @ signs_of(scores, fit, experience)))
        if chance < self.threshold or scores.max() <= _NOTHING:
            nearest = int(scores.argmax()) if scores.max() > _NOTHING else None
            return ClauseCandidate(nearest=nearest, chance=chance)
        return ClauseCandidate(cited_of(scores), chance >= max(0.5, self.threshold + 0.05), chance=chance)


def by_wording(item: PlaybookItem, fit: KeywordFit) -> Scores:
    """Scores sentences by the item's keywords and question, on the scale of a learned score."""
    if item.look_for:
        return np.minimum(fit.marks, 1) + fit.topic * ~fit.ignored - 1
    return 1.6 * fit.topic * ~fit.ignored - 1


def blended(learned: Scores, worded: Scores, is_body: NDArray[np.bool_], experience: LabelCounts) -> Scores:
    """Blends learned and keyword scores. Keywords weigh less with each positive or misleading example."""
    lean = 1 / (1 + (experience.present + experience.misleading) / 2)
    return np.where(is_body, (1 - lean) * learned + lean * worded, _NOTHING)


def signs_of(scores: Scores, fit: KeywordFit, experience: LabelCounts) -> NDArray[np.float64]:
    second, best = np.sort(np.r_[scores, _NOTHING, _NOTHING])[-2:]
    odds = np.clip(np.log((experience.present + 1) / (experience.absent + 1)), -3, 3)
    at = scores.argmax()
    return np.array([1, best, max(second, -1) + 0.5, odds, fit.topic[at], min(fit.marks[at], 1)])


def cited_of(scores: Scores) -> tuple[int, ...]:
    best = np.argsort(-scores, kind="stable")[:_MOST_CITED]
    least = min(scores[best[0]] - _CLOSE_SECOND, _WORTH_READING)
    return tuple(int(at) for at in best if scores[at] >= least and scores[at] > _NOTHING)


def locate_in_amendment(scores: Scores, fit: KeywordFit) -> ClauseCandidate:
    """Locates a clause in an amendment by score alone: its rate in whole contracts says nothing here."""
    cited = tuple(at for at in cited_of(scores) if scores[at] >= (_WORTH_READING if fit.marks[at] else -0.2))
    return ClauseCandidate(cited, bool(cited), chance=float(special.expit(_EXPECTED[:2] @ [1, scores.max()])))


def fit_presence(cases: Sequence[PresenceExample], items: int) -> PresenceClassifier:
    """Fits one logistic model for all items. Each has its own intercept and slope, near the shared ones."""
    if not cases:
        return PresenceClassifier(np.tile(_EXPECTED, (items, 1)), 0.5)
    owners, signs, truth, weights = (np.array(column) for column in zip(*cases, strict=True))
    places = np.repeat(np.arange(len(cases)), 2), (2 * owners[:, None] + [0, 1]).ravel()
    own = sparse.csr_array((signs[:, :2].ravel(), places), shape=(len(cases), 2 * items))
    design = sparse.hstack([sparse.csr_array(signs), own], "csr")
    expected = np.r_[_EXPECTED, np.zeros(2 * items)]
    firmness = np.r_[_FIRMNESS, np.tile(_FIRMNESS_OF_AN_ITEM, items)]

    def loss(guess: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits, drift = design @ guess, guess - expected
        misfit = weights @ (np.logaddexp(0, logits) - truth * logits) + firmness @ drift**2 / 2
        return misfit, design.T @ (weights * (special.expit(logits) - truth)) + firmness * drift

    found = scipy.optimize.minimize(loss, expected, jac=True, method="L-BFGS-B").x
    coefficients = np.tile(found[: len(_EXPECTED)], (items, 1))
    coefficients[:, :2] += found[len(_EXPECTED) :].reshape(items, 2)
    # A threshold at the base rate gives the miss rate and the false alarm rate the same cost.
    return PresenceClassifier(coefficients, float(np.clip(weights @ truth / weights.sum(), 0.2, 0.6)))

"""Fits the second stage, on scores from rankers that never saw the texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from benchmarks.starters.corpus import TRUST_IF_ABSENT, Corpus, ItemLabels
from jurat.capabilities.clause_review.starter_presence import (
    OF_ONE_SENTENCE,
    SIGNS,
    Calibration,
    ItemScores,
    coefficients_of,
)

# How far an item's own coefficients may stray from the shared ones, and those from zero.
_OWN = np.array([{"constant": 1.8, "best": 0.6}.get(it, 0.5) for it in SIGNS])
_SHARED = 3
_HARDEST_EXAMPLES = 150
# With no labelled contracts nothing can be fitted. These come from reading what such items find in real ones.
_PRESENT_IF_UNLABELLED = coefficients_of(constant=1.2, best=2, marked=1.3, ignored=-2)
_RIGHT_IF_UNLABELLED = coefficients_of(constant=0.7, best=2, marked=1.3, ignored=-3)
_OFFERED_IF_UNLABELLED = 0.25
_LABELLED_BOTH_WAYS = {"retention"}
"""Items whose labels also mark the opposite clause, that nothing may be kept. Only a wording tells which."""
_RIGHT_IF_WORDED = coefficients_of(constant=-2, marked=4)


class ContractCase(NamedTuple):
    item: int
    fold: int
    signs: NDArray[np.float64]
    is_present: bool
    is_cited: bool
    first_is_right: bool


class SentenceCase(NamedTuple):
    item: int
    signs: NDArray[np.float64]
    is_clause: bool


def contract_cases(
    corpus: Corpus, place: int, id: str, labels: ItemLabels, scores: ItemScores
) -> list[ContractCase]:
    cases = []
    for text, rows in zip(corpus.texts, corpus.slices, strict=True):
        if text.is_whole and id in text.clauses:
            own = _part(scores, rows)
            is_right = labels.touches[rows][list(own.cited())]
            first = is_right[:1].any()
            cases.append(
                ContractCase(
                    place, text.fold, own.signs(), bool(text.clauses[id]), bool(is_right.any()), bool(first)
                )
            )
    return cases


def sentence_cases(corpus: Corpus, place: int, labels: ItemLabels, scores: ItemScores) -> list[SentenceCase]:
    """Returns a case for each of an item's examples, and for the other items' that are most like them."""
    is_own = corpus.is_example & (labels.is_clause | (labels.trust > TRUST_IF_ABSENT))
    others = np.flatnonzero(corpus.is_example & ~is_own & (labels.trust > 0))
    others = others[np.argsort(-scores.log_odds[others], kind="stable")[:_HARDEST_EXAMPLES]]
    chosen = [*np.flatnonzero(is_own), *others]
    alone = np.arange(len(SIGNS)) < OF_ONE_SENTENCE
    return [
        SentenceCase(place, alone * _part(scores, slice(at, at + 1)).signs(), labels.is_clause[at])
        for at in chosen
    ]


def fit_short(cases: Sequence[SentenceCase], items: int) -> NDArray[np.float64]:
    """Fits, for each item, the chance that one sentence is its clause."""
    return _fit(cases, [it.is_clause for it in cases], items)


def calibrate(
    cases: Sequence[ContractCase], short: NDArray[np.float64], ids: Sequence[str]
) -> list[Calibration]:
    unlabelled = _PRESENT_IF_UNLABELLED, _RIGHT_IF_UNLABELLED, _OFFERED_IF_UNLABELLED
    calibrations, items = [Calibration(it, *unlabelled) for it in short], len(short)
    if cases:
        # Where the wrong sentences would be cited, neither answer is right.
        decided = [it for it in cases if it.is_cited or not it.is_present]
        present = _fit(decided, [it.is_present for it in decided], items)
        first = _fit(cases, [it.first_is_right for it in cases], items)
        # A threshold at the base rate gives the miss rate and the false alarm rate the same cost.
        threshold = float(np.mean([it.is_present for it in cases]))
        for place in {it.item for it in cases}:
            is_right = _RIGHT_IF_WORDED if ids[place] in _LABELLED_BOTH_WAYS else first[place]
            calibrations[place] = Calibration(short[place], present[place], is_right, threshold)
    return calibrations


def _fit(
    cases: Sequence[ContractCase | SentenceCase], truth: Sequence[bool], items: int
) -> NDArray[np.float64]:
    """Fits one logistic model for all items, and returns a row of coefficients for each."""
    signs, width = np.array([it.signs for it in cases]), len(SIGNS)
    columns = np.array([it.item for it in cases])[:, None] * width + np.arange(width)
    own = sparse.csr_array(
        ((signs * _OWN).ravel(), columns.ravel(), np.arange(len(cases) + 1) * width),
        shape=(len(cases), items * width),
    )
    design = sparse.hstack([sparse.csr_array(signs * _SHARED), own], "csr")
    found = LogisticRegression(fit_intercept=False, solver="newton-cholesky").fit(design, truth).coef_[0]
    coefficients: NDArray[np.float64] = _SHARED * found[:width] + _OWN * found[width:].reshape(items, width)
    return coefficients


def _part(scores: ItemScores, rows: slice) -> ItemScores:
    return ItemScores(
        scores.log_odds[rows], scores.is_marked[rows], scores.is_ignored[rows], scores.rivals[rows]
    )

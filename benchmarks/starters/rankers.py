"""Fits the first stage: a linear score of each sentence for one item."""

import warnings
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from benchmarks.starters.corpus import TRUST_IF_ABSENT, TRUST_IF_PRESENT, Corpus, Indexes, ItemLabels, Mask
from jurat.capabilities.clause_review.keyword_match import Scores

_HARD_NEGATIVES = 1000
_OTHER_NEGATIVES = 1500
_KEPT_WEIGHTS = 8000
_MARK = 0.3
# From the machine's margin to log-odds, near a logistic fit on the public contracts' held-out sentences.
_SLOPE = 5.5
_AT_THE_BOUNDARY = -1.5
_WORDING = 1.0
"""The log-odds that a wording adds where labels are guessed from it, and so cannot tell its worth."""
_PLAUSIBLE = -2.5
_IMPLAUSIBLE = -4.5


@dataclass(frozen=True)
class Ranker:
    """Gives the log-odds that a sentence is part of the clause."""

    weights: NDArray[np.float32]
    mark: float
    intercept: float


def fit_ranker(corpus: Corpus, labels: ItemLabels, seen: Mask, *, rounds: int = 2) -> Ranker:
    """Fits on the `seen` sentences. Each round adds the negatives that the last one scored highest."""
    positives, candidates = np.flatnonzero(labels.is_clause & seen), np.flatnonzero(labels.trust * seen)
    clauses, frequency = corpus.rows[positives], corpus.frequency
    within = (np.bincount(clauses.indices, minlength=len(frequency)) + 5 * frequency) / (len(positives) + 5)
    rarity = -np.log(frequency)
    # Terms are stretched by how much more or less often the clause has them than other text does.
    stretch = np.sqrt((np.abs(np.log(within / frequency)) + 0.3) * rarity).astype(np.float32)
    stretch /= np.sqrt(((clauses.data * stretch[clauses.indices]) ** 2).sum() / len(positives))
    typical = (within - frequency) * rarity**2
    likeness = _product(corpus, typical, _highest(typical, 300))
    hardness = likeness + 1e3 * (labels.is_marked | (labels.trust > TRUST_IF_ABSENT))
    spread = candidates[:: max(1, len(candidates) // _OTHER_NEGATIVES)]
    negatives = np.union1d(candidates[_highest(hardness[candidates], _HARD_NEGATIVES)], spread)
    marks = _MARK * labels.is_marked * (not labels.is_guessed)
    for _ in range(rounds):
        chosen = np.r_[positives, negatives]
        shares = _shares(corpus, positives, likeness[positives], labels.is_guessed)
        importance = np.r_[shares * (len(negatives) / len(positives)) ** 0.25, labels.trust[negatives]]
        weights, mark, intercept = _separate(corpus, chosen, len(positives), stretch, marks, importance)
        margins = _product(corpus, weights, _telling(corpus, weights, 1500)) + mark * marks + intercept
        negatives = np.union1d(negatives, candidates[_highest(margins[candidates], _HARD_NEGATIVES // 2)])
        likeness = special.expit(3 * margins)
    return Ranker(
        pruned(corpus, _SLOPE * weights),
        _WORDING if labels.is_guessed else _SLOPE * _MARK * mark,
        _SLOPE * intercept + _AT_THE_BOUNDARY,
    )


def with_guesses(corpus: Corpus, labels: ItemLabels, starter: str) -> ItemLabels:
    """Guesses labels in real contracts, for an item that has only example sentences.

    A sentence is taken for the clause where the item's wording and a ranker of the examples agree that it is,
    and for something else where they agree that it is not.
    """
    is_real = corpus.is_body & ~corpus.is_example
    sample = is_real & ~labels.is_marked & (np.arange(len(is_real)) % max(1, is_real.sum() // 800) == 0)
    labels = replace(labels, is_guessed=True)
    first = replace(labels, trust=labels.trust + TRUST_IF_ABSENT * sample)
    ranker = fit_ranker(corpus, first, np.ones_like(is_real), rounds=1)
    log_odds = corpus.rows @ ranker.weights + ranker.intercept
    # In the kind of contract that a wording was written for, at least half of its matches are right. Where
    # those seem implausible, it is because real clauses are unlike the examples.
    is_own = np.array([it.starter == starter for it in corpus.texts])[corpus.owners]
    matched = log_odds[is_real & is_own & labels.is_marked]
    if matched.size and np.median(matched) < _IMPLAUSIBLE:
        log_odds += labels.is_marked * (_PLAUSIBLE - np.median(matched))
    is_clause = is_real & labels.is_marked & (log_odds >= _PLAUSIBLE)
    is_other = is_real & (log_odds < np.where(labels.is_marked, _IMPLAUSIBLE, _AT_THE_BOUNDARY))
    trust = np.where(np.isin(corpus.owners, corpus.owners[is_clause]), TRUST_IF_PRESENT, TRUST_IF_ABSENT / 2)
    return replace(labels, is_clause=labels.is_clause | is_clause, trust=labels.trust + trust * is_other)


def pruned(corpus: Corpus, weights: NDArray[np.floating]) -> NDArray[np.float32]:
    kept, columns = np.zeros(len(weights), np.float32), _telling(corpus, weights, _KEPT_WEIGHTS)
    kept[columns] = weights[columns]
    return kept


def _separate(
    corpus: Corpus,
    chosen: Indexes,
    count: int,
    stretch: NDArray[np.float32],
    marks: Scores,
    importance: Scores,
) -> tuple[NDArray[np.float32], float, float]:
    """Separates the first `count` chosen sentences from the rest. Returns weights, the mark's, and a bias."""
    rows = corpus.rows[chosen]
    is_used = np.bincount(rows.indices, minlength=len(stretch)) > 0
    columns = (np.cumsum(is_used, dtype=np.int32) - 1)[rows.indices]
    narrow = sparse.csr_array((rows.data * stretch[rows.indices], columns, rows.indptr.astype(np.int32)))
    design = sparse.hstack([narrow, sparse.csr_array(marks[chosen, None])], "csr")
    machine = LinearSVC(C=0.6, dual=True, tol=0.1, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(design, np.arange(len(chosen)) < count, importance)
    weights = np.zeros(len(stretch), np.float32)
    weights[is_used] = machine.coef_[0, :-1] * stretch[is_used]
    return weights, float(machine.coef_[0, -1]), float(machine.intercept_[0])


def _shares(corpus: Corpus, positives: Indexes, likeness: Scores, is_guessed: bool) -> Scores:
    """Weights the positives so that contracts count about equally, each most by its most typical sentence."""
    is_example, likeness = corpus.is_example[positives], np.maximum(likeness, 1e-6)
    owners = np.where(is_example, len(corpus.texts) + np.arange(len(positives)), corpus.owners[positives])
    best = np.zeros(owners.max() + 1)
    np.maximum.at(best, owners, likeness)
    shares: Scores = likeness / best[owners] * np.bincount(owners)[owners] ** -0.7
    if is_guessed:
        # Guesses all have the item's wording, so they must not outweigh the examples that lack it.
        shares[~is_example] *= min(1, 2 * is_example.sum() / max(1, shares[~is_example].sum()))
    shares /= shares.mean()
    return shares


def _telling(corpus: Corpus, weights: NDArray[np.floating], count: int) -> Indexes:
    return _highest(np.abs(weights) * corpus.frequency**0.25, count)


def _product(corpus: Corpus, weights: NDArray[np.floating], columns: Indexes) -> Scores:
    """Scores every sentence by some of the terms only, which is quick."""
    scores: Scores = corpus.columns[:, columns] @ weights[columns].astype(np.float32)
    return scores


def _highest(values: NDArray[np.floating], count: int) -> Indexes:
    return np.argpartition(-values, count)[:count] if len(values) > count else np.arange(len(values))

"""Learns one item from its labels, and scores each contract with a ranker that never saw it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jurat.capabilities.clause_review.amendments import ChangeKind, changes_in
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.corrections import fit_correction
from jurat.capabilities.clause_review.features import FeatureVocabulary, Rows
from jurat.capabilities.clause_review.keyword_match import KeywordFit, Scores, fit_of
from jurat.capabilities.clause_review.presence import (
    LabelCounts,
    PresenceExample,
    blended,
    by_wording,
    cited_of,
    signs_of,
)
from jurat.capabilities.clause_review.ranker import Corpus
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Example, TaskLabel
from jurat.knowledge.indexing.terms import Language

_KEPT_WEIGHTS = 12_000
_ENOUGH_ABSENT = 5
_IN_THE_CLAUSE = 0.3
"""The overlap that puts a sentence in the clause, as a share of it or of a shorter label."""


@dataclass(frozen=True)
class Contract:
    example: Example
    readings: list[ParsedContract]
    fold: int

    @cached_property
    def deletes(self) -> bool:
        return any(
            it.kind is ChangeKind.DELETE for reading in self.readings[1:] for it in changes_in(reading)
        )

    @cached_property
    def _places(self) -> NDArray[np.intp]:
        places = [(at, it.start, it.end) for at, text in enumerate(self.readings) for it in text.sentences]
        return np.array(places, dtype=np.intp).reshape(-1, 3)

    def by_text(self, scores: Scores) -> list[Scores]:
        return np.split(scores, np.cumsum([len(it.sentences) for it in self.readings])[:-1])

    def overlap(self, label: TaskLabel | None) -> Scores:
        documents, starts, ends = self._places.T
        shares = np.zeros(len(starts))
        for span in label.spans if label else ():
            common = np.minimum(ends, span.end) - np.maximum(starts, span.start)
            shorter = np.minimum(ends - starts, max(1, span.end - span.start))
            shares = np.maximum(shares, common / shorter * (documents == span.document))
        return shares


@dataclass(frozen=True)
class CrossValidation:
    """The results on one contract of a ranker that was not fitted on it."""

    scores: list[Scores]
    """The sentence scores of each of its texts."""
    fits: list[KeywordFit]
    experience: LabelCounts
    cases: list[PresenceExample]
    languages: frozenset[Language]


@dataclass(frozen=True)
class TrainedItem:
    weights: Rows
    offsets: NDArray[np.float64]
    experience: LabelCounts
    languages: frozenset[Language]
    """The languages of the contracts that showed the clause."""
    trials: dict[int, CrossValidation]
    """The cross-validation results, by the index of each contract that is labelled for the item."""
    corrects: bool = False
    """Whether the weights, and the trials' scores, are a correction to the shipped model's log-odds."""


class Trainer:
    def __init__(self, contracts: Sequence[Contract]) -> None:
        self._contracts = contracts
        self.vocabulary = FeatureVocabulary.of([contract.readings for contract in contracts])
        readings = [reading for contract in contracts for reading in contract.readings]
        sizes = [sum(len(it.sentences) for it in contract.readings) for contract in contracts]
        rows = sparse.vstack([self.vocabulary.rows(reading) for reading in readings], "csr")
        self._corpus = Corpus(rows, np.repeat(np.arange(len(contracts)), sizes))
        self._slices = [slice(*ends) for ends in pairwise(np.cumsum([0, *sizes]))]
        self._folds = np.array([contract.fold for contract in contracts])
        self._is_body = np.concatenate([reading.is_body for reading in readings])

    def train(self, place: int, item: PlaybookItem) -> TrainedItem:
        """Learns an item from its labels and its wording alone."""
        labels, overlap, present, absent = self._labelled(item)
        fits = [[fit_of(item, reading) for reading in contract.readings] for contract in self._contracts]
        marks = np.minimum(np.concatenate([fit.marks for family in fits for fit in family]), 1)
        worded = np.concatenate([by_wording(item, fit) for family in fits for fit in family])
        misleading = absent & np.array([(worded[rows] >= 0).any() for rows in self._slices])
        wording, owners = self.vocabulary.row_for(item), self._corpus.contracts
        weights, offsets, trials = np.zeros(self.vocabulary.width, np.float32), [], {}
        for fold in np.unique(self._folds):
            seen = (present | absent) & (self._folds != fold)
            experience = LabelCounts(*(int((it & seen).sum()) for it in (present, absent, misleading)))
            languages = self._languages(present & seen)
            positives = np.flatnonzero(seen[owners] & (overlap > _IN_THE_CLAUSE))
            ranker = self._corpus.fit(
                wording, marks, positives, np.flatnonzero(seen[owners] & (overlap == 0))
            )
            learned = self._corpus.rows @ ranker.weights + ranker.mark * marks + ranker.intercept
            scores = blended(learned, worded, self._is_body, experience)
            if experience.present or not present.any():
                weights += ranker.weights
                offsets.append((ranker.mark, ranker.intercept))
            for at in np.flatnonzero(self._folds == fold).tolist():
                if labels[at] is not None:
                    rows = self._slices[at]
                    each = self._contracts[at].by_text(scores[rows])
                    is_usable = (present[at] or absent[at]) and len(each[0])
                    cases = (
                        _cases(place, scores[rows], fits[at], overlap[rows], experience) if is_usable else []
                    )
                    trials[at] = CrossValidation(each, fits[at], experience, cases, languages)
        # The mean of the folds' rankers scores as they did, so the second stage fits it too.
        experience = LabelCounts(*(int(it.sum()) for it in (present, absent, misleading)))
        mean = _largest(weights / len(offsets))
        return TrainedItem(mean, np.mean(offsets, axis=0), experience, self._languages(present), trials)

    def correct(self, item: PlaybookItem, base: ClauseFinder) -> TrainedItem:
        """Learns a correction to the model that ships for an item."""
        labels, overlap, present, absent = self._labelled(item)
        shipped = np.concatenate([base.scores(item, text) for it in self._contracts for text in it.readings])
        rows, owners = self._corpus.rows, self._corpus.contracts

        def fitted(chosen: NDArray[np.bool_]) -> NDArray[np.float32]:
            seen = chosen[owners] & self._is_body
            positives, negatives = seen & (overlap > _IN_THE_CLAUSE), seen & (overlap == 0)
            return fit_correction(rows, shipped, owners, np.flatnonzero(positives), np.flatnonzero(negatives))

        experience, trials = LabelCounts(int(present.sum()), int(absent.sum()), 0), {}
        for fold in np.unique(self._folds):
            seen = (present | absent) & (self._folds != fold)
            correction, languages = rows @ fitted(seen), self._languages(present & seen)
            for at in np.flatnonzero(self._folds == fold).tolist():
                if labels[at] is not None:
                    each = self._contracts[at].by_text(correction[self._slices[at]])
                    trials[at] = CrossValidation(each, [], experience, [], languages)
        weights = _largest(fitted(present | absent))
        return TrainedItem(weights, np.zeros(2), experience, self._languages(present), trials, corrects=True)

    def _labelled(
        self, item: PlaybookItem
    ) -> tuple[list[TaskLabel | None], Scores, NDArray[np.bool_], NDArray[np.bool_]]:
        """Returns the labels, each sentence's overlap with them, and the contracts with and without it."""
        labels = [contract.example.labels.get(item.id) for contract in self._contracts]
        overlap = np.concatenate(
            [it.overlap(label) for it, label in zip(self._contracts, labels, strict=True)]
        )
        present = np.array([overlap[rows].any() for rows in self._slices])
        # A clause that an amendment deleted is absent, and its words are still a fine example of it.
        absent = np.array(
            [
                label is not None and not label.spans and not contract.deletes
                for contract, label in zip(self._contracts, labels, strict=True)
            ]
        )
        return labels, overlap, present, absent

    def _languages(self, chosen: NDArray[np.bool_]) -> frozenset[Language]:
        bases = (it.readings[0] for it in compress(self._contracts, chosen))
        return frozenset(language for text in bases for language in text.languages)


def _largest(weights: NDArray[np.floating]) -> Rows:
    """Returns the largest weights, as one sparse row."""
    weights[np.argsort(-np.abs(weights), kind="stable")[_KEPT_WEIGHTS:]] = 0
    return sparse.csr_array(weights[None])


def _cases(
    place: int, scores: Scores, fits: list[KeywordFit], overlap: Scores, experience: LabelCounts
) -> list[PresenceExample]:
    fit = KeywordFit(
        *(np.concatenate([getattr(it, name) for it in fits]) for name in ("marks", "ignored", "topic"))
    )
    if not overlap.any():
        return [PresenceExample(place, signs_of(scores, fit, experience), is_present=False)]
    # Where the wrong sentence would be cited, neither answer is right.
    is_cited = overlap[list(cited_of(scores))].any()
    cases = [PresenceExample(place, signs_of(scores, fit, experience), is_present=True)] if is_cited else []
    if experience.absent < _ENOUGH_ABSENT:
        # Labels that are all "found" would teach that nothing is ever missing. So the clause is cut out.
        is_near = np.convolve(overlap, np.ones(3))[1:-1] > 0
        without = np.where(is_near | (fit.marks > 0), scores.min(), scores)
        weight = 0.3 * (1 - experience.absent / _ENOUGH_ABSENT)
        cases.append(PresenceExample(place, signs_of(without, fit, experience), False, weight))
    return cases

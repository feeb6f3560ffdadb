"""All the sentences that one starter learns from, as one matrix, and what is known of them for an item."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from benchmarks.starters.texts import EXAMPLES, TrainingText
from jurat.capabilities.clause_review.keyword_match import Scores, matches_of
from jurat.capabilities.clause_review.starter_features import SentenceTerms
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Span

Mask = NDArray[np.bool_]
Indexes = NDArray[np.intp]

_IN_THE_CLAUSE = 0.3
"""The overlap that puts a sentence in the clause, as a share of it or of a shorter label."""
# Labellers miss second passages, so a sentence is surely not the clause only in a contract that has none.
TRUST_IF_ABSENT = 0.6
TRUST_IF_PRESENT = 0.07
_TRUST_IN_A_NEAR_MISS = 1.5
_TRUST_IN_OTHER_EXAMPLES = 0.3
_KINDRED = [
    {"term", "renewal", "renewal-notice"},
    {"term", "survival"},
    {"licence", "licence-transfer", "licensor-affiliates", "licensee-affiliates"}
    | {"unlimited-licence", "perpetual-licence", "exclusivity"},
    {"exclusivity", "non-compete", "restriction-exceptions"},
    {"liability-cap", "uncapped-liability"},
    {"late-payment", "liquidated-damages"},
    {"definition", "scope", "oral-information", "marking"},
    {"employees", "advisers"},
    {"public-information", "independent-development", "third-party-source"},
    {"return-or-destroy", "return-on-termination", "retention"},
    {"data-use", "model-training"},
    {"service-levels", "service-credits"},
]
"""Items of which one sentence is often several, so that an example of one says nothing of the others."""


@dataclass(frozen=True)
class ItemLabels:
    """What is known of each sentence for one item."""

    is_clause: Mask
    touches: Mask
    """Whether it overlaps the clause at all."""
    trust: Scores
    """Its weight as an example of what is not the clause. Zero if that is not known."""
    is_marked: Mask
    """Whether it has one of the item's wordings."""
    is_ignored: Mask
    is_guessed: bool = False
    """Whether the labels in real contracts are guesses from the item's wording."""


class Corpus:
    def __init__(self, texts: Sequence[TrainingText], terms: Sequence[SentenceTerms]) -> None:
        self.texts = texts
        sizes = [len(it.contract.sentences) for it in texts]
        self.slices = [slice(*ends) for ends in pairwise(np.cumsum([0, *sizes]).tolist())]
        self.owners = np.repeat(np.arange(len(texts)), sizes)
        """The text that each sentence is from."""
        self.folds = np.array([it.fold for it in texts])[self.owners]
        self.is_example = np.array([it.source == EXAMPLES for it in texts])[self.owners]
        self.is_body = np.concatenate([it.contract.is_body for it in texts])
        self._places = np.array([(it.start, it.end) for text in texts for it in text.contract.sentences])
        # A term of one real contract alone teaches nothing of another.
        counted = [it.hashes for it in terms]
        counted += [it.hashes for it, text in zip(terms, texts, strict=True) if text.source == EXAMPLES]
        hashes, counts = np.unique(np.concatenate(counted), return_counts=True)
        self.hashes = hashes[counts > 1]
        self.rows = sparse.vstack([it.among(self.hashes) for it in terms], "csr")
        self.columns = self.rows.tocsc()
        self.frequency = (np.diff(self.columns.indptr) + 1) / (len(self.owners) + 2)
        """The share of the sentences that have each term."""

    def labels_of(self, starter: str, item: PlaybookItem) -> ItemLabels:
        matches = [matches_of(item, it.contract) for it in self.texts]
        is_marked = np.concatenate([marks for marks, _ in matches]) > 0
        own = {at: it for at, it in enumerate(self.texts) if it.starter == starter}
        clauses = {at: it.clauses[item.id] for at, it in own.items() if item.id in it.clauses}
        overlap, trust = self._overlap(clauses), np.zeros(len(self.owners))
        for at, spans in clauses.items():
            trust[self.slices[at]] = TRUST_IF_PRESENT if spans else TRUST_IF_ABSENT
        trust[self.is_example] = _TRUST_IN_OTHER_EXAMPLES * ~is_marked[self.is_example]
        kindred = set().union(*(it for it in _KINDRED if item.id in it))
        written = {at: it for at, it in own.items() if it.source == EXAMPLES}
        # Another item's near miss is often a true clause of this one.
        unknown = {
            at: [
                *(span for spans in it.near_misses.values() for span in spans),
                *(span for id in kindred for span in it.clauses.get(id, ())),
            ]
            for at, it in written.items()
        }
        trust[self._overlap(unknown) > 0] = 0
        near_misses = {at: it.near_misses.get(item.id, ()) for at, it in written.items()}
        trust[self._overlap(near_misses) > 0] = _TRUST_IN_A_NEAR_MISS
        return ItemLabels(
            (overlap > _IN_THE_CLAUSE) & self.is_body,
            overlap > 0,
            trust * (overlap == 0) * self.is_body,
            is_marked,
            np.concatenate([ignored for _, ignored in matches]),
        )

    def _overlap(self, spans: Mapping[int, Iterable[Span]]) -> Scores:
        shares = np.zeros(len(self.owners))
        for at, each in spans.items():
            rows = self.slices[at]
            for span in each:
                starts, ends = self._places[rows].T
                common = np.minimum(ends, span.end) - np.maximum(starts, span.start)
                shorter = np.minimum(ends - starts, max(1, span.end - span.start))
                shares[rows] = np.maximum(shares[rows], common / shorter)
        return shares

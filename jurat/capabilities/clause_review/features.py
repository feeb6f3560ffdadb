"""Sparse features of sentences: their words and bigrams, their heading's, and their neighbours' words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jurat.capabilities.clause_review.contract import ParsedContract, words_of
from jurat.capabilities.clause_review.keyword_match import phrases_of
from jurat.capabilities.playbooks.schema import PlaybookItem

Rows = Any
"""A `scipy.sparse.csr_array`, which has no type information."""

_HEADING = 0.2
_NEIGHBOURS = 0.35
_USUAL_TERMS = 45
_LARGEST_VOCABULARY = 150_000
_ENOUGH_TO_DROP_RARE_TERMS = 15


def _hashes(words: Sequence[str], *, pairs: bool = True) -> set[int]:
    terms = [*words, *(map(" ".join, pairwise(words)) if pairs else ())]
    return {zlib.crc32(term.encode()) for term in terms}


@dataclass(frozen=True)
class FeatureVocabulary:
    hashes: NDArray[np.uint32]
    """The hashes of the known terms, sorted."""
    rarity: NDArray[np.float32]

    @classmethod
    def of(cls, families: Sequence[Sequence[ParsedContract]]) -> Self:
        each = [
            np.fromiter(
                (term for reading in family for it in reading.sentences for term in _hashes(it.words)),
                np.uint32,
            )
            for family in families
        ]
        hashes, sentences = np.unique(np.concatenate(each), return_counts=True)
        _, contracts = np.unique(np.concatenate([np.unique(it) for it in each]), return_counts=True)
        kept = np.sort(np.argsort(-contracts, kind="stable")[:_LARGEST_VOCABULARY])
        if len(families) >= _ENOUGH_TO_DROP_RARE_TERMS and contracts.max(initial=0) > 1:
            kept = kept[contracts[kept] > 1]
        count = sum(len(reading.sentences) for family in families for reading in family)
        rarity = np.log((count + 2) / (sentences[kept] + 1))
        return cls(hashes[kept], (rarity / rarity.mean()).astype(np.float32))

    @property
    def width(self) -> int:
        return 3 * len(self.hashes)

    def rows(self, reading: ParsedContract) -> Rows:
        sentences = reading.sentences
        own = self._weighted([_hashes(it.words) for it in sentences])
        # A clause is often a few words of a long sentence, so length is only partly evened out.
        length = ((np.diff(own.indptr) + 10) / _USUAL_TERMS) ** 0.2
        headings = {it: _hashes(words_of(it)) for it in {sentence.heading for sentence in sentences}}
        above = self._weighted([headings[it.heading] for it in sentences])
        words = _scaled(self._weighted([_hashes(it.words, pairs=False) for it in sentences]), 1, floor=10)
        blank = sparse.csr_array((1, len(self.hashes)), dtype=np.float32)
        around = sparse.vstack([blank, words], "csr")[:-1] + sparse.vstack([words, blank], "csr")[1:]
        parts = [_scaled(own, length, floor=10), _scaled(above, _HEADING), _scaled(around, _NEIGHBOURS)]
        return sparse.hstack(parts, "csr")

    def row_for(self, item: PlaybookItem) -> Rows:
        """Returns the features of an item's own words, as one more example of its clause."""
        phrases = [phrase.split() for it in item.look_for for part in phrases_of(it) for phrase in part]
        terms = set().union(*map(_hashes, [words_of(item.question), words_of(item.title), *phrases]))
        own = self._weighted([terms])
        return sparse.hstack([_scaled(own, 1), _scaled(own, _HEADING), self._weighted([set()])], "csr")

    def _weighted(self, rows: list[set[int]]) -> Rows:
        terms = np.fromiter((term for row in rows for term in row), np.uint32)
        places = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
        columns = np.searchsorted(self.hashes, terms).clip(max=len(self.hashes) - 1).astype(np.int32)
        known = self.hashes[columns] == terms
        values = self.rarity[columns[known]], (places[known], columns[known])
        return sparse.csr_array(values, shape=(len(rows), len(self.hashes)))


def _scaled(rows: Rows, length: float | NDArray[np.float64], floor: float = 1e-9) -> Rows:
    """Normalizes rows to `length`. `floor` keeps a two-word row from counting as much as a sentence."""
    factors = length / np.sqrt(rows.multiply(rows).sum(axis=1) + floor)
    scaled = rows.copy()
    scaled.data *= np.repeat(factors, np.diff(rows.indptr)).astype(np.float32)
    return scaled

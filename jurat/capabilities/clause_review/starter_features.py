"""The terms that the starters' models see in a sentence: words, groups of synonyms, and pairs of each."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from jurat.capabilities.clause_review.contract import ParsedContract, words_of
from jurat.capabilities.clause_review.features import Rows

Hashes = NDArray[np.uint32]

_LONGEST_PHRASE = 4
_PAIR_REACH = 6
"""How many of the groups that follow it a group is paired with."""
_CONTEXT = 0.5
"""The weight of a term that is only in a sentence's lead-in, or in another piece of it."""
_HEADING = 0.2
_PRIME = np.uint32(0x9E3779B1)
_IN_A_HEADING = np.uint32(0x5BD1E995)


class SentenceTerms(NamedTuple):
    hashes: Hashes
    """The terms of a contract, sorted."""
    rows: Rows
    """The weight of each of those terms in each sentence."""

    def among(self, known: Hashes) -> Rows:
        """Returns the rows with a column for each of the `known` terms, which are sorted."""
        columns = np.searchsorted(known, self.hashes).clip(max=len(known) - 1).astype(np.int32)
        is_known = known[columns] == self.hashes
        kept = self.rows[:, is_known]
        shape = kept.shape[0], len(known)
        return sparse.csr_array((kept.data, columns[is_known][kept.indices], kept.indptr), shape=shape)


@dataclass(frozen=True)
class Synonyms:
    phrases: Hashes
    """The phrases' hashes, sorted."""
    groups: Hashes

    @classmethod
    def of(cls, groups: Mapping[str, Iterable[str]]) -> Self:
        named: dict[int, int] = {}
        for name, phrases in groups.items():
            for phrase in phrases:
                words = _hashes(words_of(phrase))
                if not 0 < len(words) <= _LONGEST_PHRASE:
                    raise ValueError(f"{phrase!r} must have from 1 to {_LONGEST_PHRASE} words.")
                named.setdefault(int(_runs(words, len(words))[0]), zlib.crc32(f"<{name}>".encode()))
        return cls(*np.array(sorted(named.items()), np.uint32).T)

    def terms_of(self, contract: ParsedContract) -> SentenceTerms:
        sentences = contract.sentences
        places, terms = self._terms([it.words for it in sentences])
        headings = {it: at for at, it in enumerate(dict.fromkeys(it.heading for it in sentences))}
        heading_places, heading_terms = self._terms([words_of(it) for it in headings])
        hashes, columns = np.unique(np.r_[terms, heading_terms ^ _IN_A_HEADING], return_inverse=True)
        own = _ones(places, columns[: len(terms)], (len(sentences), len(hashes)))
        above = _ones(heading_places, columns[len(terms) :], (len(headings), len(hashes)))
        parts = [
            (at, part)
            for at, it in enumerate(sentences)
            if it.continues or it.lead_in is not None or len(contract.whole(at)) > 1
            for part in contract.statement_parts(at)
        ]
        wholes, pieces = np.array(parts, np.intp).reshape(-1, 2).T
        together = _ones(wholes, pieces, (len(sentences), len(sentences)))
        rows = own.maximum(_CONTEXT * (together @ own).sign())
        # A clause is often a few words of a long sentence, so length is only partly evened out.
        rows = _scaled(rows, (rows.power(2).sum(axis=1) + 30) ** -0.3)
        above = _scaled(above, _HEADING * (np.diff(above.indptr) + 1) ** -0.3)
        return SentenceTerms(hashes, rows + above[[headings[it.heading] for it in sentences]])

    def _terms(self, texts: Sequence[Sequence[str]]) -> tuple[NDArray[np.intp], Hashes]:
        """Returns each term's text, by index, and its hash."""
        words = _hashes(list(chain.from_iterable(texts)))
        places = np.repeat(np.arange(len(texts)), [len(it) for it in texts])
        groups = np.zeros(len(words), np.uint32)
        # At each word the longest phrase wins.
        for length in range(1, min(_LONGEST_PHRASE, len(words)) + 1):
            runs = _runs(words, length)
            found = np.searchsorted(self.phrases, runs).clip(max=len(self.phrases) - 1)
            is_known = (self.phrases[found] == runs) & (places[: len(runs)] == places[length - 1 :])
            groups[: len(runs)][is_known] = self.groups[found[is_known]]
        is_inside = places[:-1] == places[1:]
        terms = [(places, words), (places[1:][is_inside], _runs(words, 2)[is_inside])]
        places, groups = places[groups > 0], groups[groups > 0]
        terms.append((places, groups))
        for gap in range(1, _PAIR_REACH + 1):
            first, second, is_inside = groups[:-gap], groups[gap:], places[:-gap] == places[gap:]
            pairs = np.minimum(first, second) * _PRIME + np.maximum(first, second)
            terms.append((places[gap:][is_inside], pairs[is_inside]))
        return np.concatenate([it for it, _ in terms]), np.concatenate([it for _, it in terms])


def _hashes(words: Sequence[str]) -> Hashes:
    """Hashes words. Every figure is the same word."""
    known = {it: zlib.crc32(b"0" if it.isdecimal() else it.encode()) for it in set(words)}
    return np.fromiter(map(known.__getitem__, words), np.uint32, len(words))


def _runs(words: Hashes, length: int) -> Hashes:
    """Hashes each run of so many words."""
    runs = words
    for at in range(1, length):
        runs = runs[:-1] * _PRIME + words[at:]
    return runs


def _ones(rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]) -> Rows:
    places = rows.astype(np.int32), columns.astype(np.int32)
    return sparse.csr_array((np.ones(len(rows), np.float32), places), shape=shape).sign()


def _scaled(rows: Rows, factors: NDArray[np.float64]) -> Rows:
    rows.data *= np.repeat(factors, np.diff(rows.indptr)).astype(np.float32)
    return rows

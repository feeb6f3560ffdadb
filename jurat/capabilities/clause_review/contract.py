"""Adds an index of words to the reading of a contract."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from jurat.knowledge.indexing.terms import ANALYZER, Language, languages_in, readable
from jurat.text.characters import HAN, fold
from jurat.text.outline import Sentence
from jurat.text.placeholders import REDACTION
from jurat.text.reading import Reading

_HAN_CHARACTER = re.compile(f"[{HAN}]")
# "non-exclusive" must not match "exclusive", and must match "nonexclusive".
_NON = re.compile(r"(?i)\b(non)[-‐‑ ]\s?")
# A remark in a file's margin, which the parsers write on a line of its own.
_COMMENT = re.compile(r"\[Comment(?<![^\n].{8})(?: by [^\]\n]{1,200}| \d+)?\] .*")
_INCORPORATES = re.compile(
    r"(?i)standard terms|cover page|incorporat\w+ (?:\w+ )?by reference|(?:available|posted) at|通用条款"
)
_LONGEST_COVER_PAGE = 10_000


def words_of(text: str) -> list[str]:
    """Returns a text's stems in order. Chinese goes by character, since segmentation can vary."""
    text = readable(text)
    if not text.isascii():
        text = _HAN_CHARACTER.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    return ANALYZER.analyze(_NON.sub(r"\1", text) if "non" in text.lower() else text)


@dataclass(frozen=True)
class ContractSentence(Sentence):
    words: list[str]


class ParsedContract(Reading):
    """A contract's reading, with the stems of each sentence. Get one from `parse_contract`."""

    sentences: list[ContractSentence]

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.sentences = [
            ContractSentence(**vars(it), words=words_of(text[it.start : it.end])) for it in self.sentences
        ]

    @cached_property
    def languages(self) -> frozenset[Language]:
        return languages_in(self.text)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def is_body(self) -> NDArray[np.bool_]:
        """Whether each sentence may be a term: it is no heading, no comment and no option passed over."""
        is_no_term = [it.is_heading or self.is_unchosen(at) for at, it in enumerate(self.sentences)]
        is_body = ~np.array(is_no_term, dtype=bool)
        for comment in _COMMENT.finditer(self.text):
            first = self.at(comment.start())
            first += self.sentences[first].start < comment.start()
            is_body[first : self.at(comment.end() - 1) + 1] = False
        return is_body

    @cached_property
    def is_cover_page(self) -> bool:
        """Whether it is a short form with no clauses of its own, for terms that are elsewhere."""
        is_a_form = len(self.text) <= _LONGEST_COVER_PAGE and sum(it.opens for it in self.sentences) < 3
        return is_a_form and bool(_INCORPORATES.search(self.text))

    @cached_property
    def redacted(self) -> list[int]:
        """The redacted sentences that have too few words left for any provider to recognize."""
        return [
            at
            for at, sentence in enumerate(self.sentences)
            if len(sentence.words) <= 20 and REDACTION.search(self.quote(at))
        ]

    @cached_property
    def is_row(self) -> NDArray[np.bool_]:
        return np.array([" | " in self.quote(at) for at in range(len(self.sentences))], dtype=bool)

    @cached_property
    def spelled(self) -> list[str]:
        """Each sentence's words with a space around each, so that a phrase is a substring."""
        return [f" {' '.join(sentence.words)} " for sentence in self.sentences]

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, sentence in enumerate(self.sentences):
            for word in set(sentence.words):
                found[word].append(at)
        return dict(found)

    @cached_property
    def headings(self) -> dict[str, list[int]]:
        """The sentences under each heading, keyed by the heading's words as `spelled` writes them."""
        under = defaultdict(list)
        for at, sentence in enumerate(self.sentences):
            if sentence.heading and not sentence.is_heading:
                under[sentence.heading].append(at)
        spelled: dict[str, list[int]] = defaultdict(list)
        for heading, places in under.items():
            spelled[f" {' '.join(words_of(heading))} "] += places
        return dict(spelled)


_in_use: WeakValueDictionary[str, ParsedContract] = WeakValueDictionary()


@lru_cache(maxsize=8)
def parse_contract(text: str) -> ParsedContract:
    """Returns a text's reading. It is shared if it is one of the last few, or if anything still holds it."""
    return _in_use.get(text) or _in_use.setdefault(text, ParsedContract(text))

"""A question as words with their offsets, in either language."""

import re
from typing import NamedTuple

from jurat.knowledge.indexing.terms import FUNCTION_WORDS, chinese_words, terms_of
from jurat.text.characters import HAN, HAN_RUN

_WORD = re.compile(rf"([{HAN}]+)|[^\W{HAN}]+(?:['’&-][^\W{HAN}]+)*")


class QueryWord(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def capitalised(self) -> bool:
        return self.text[0].isupper() or self.text[0].isdigit()

    @property
    def chinese(self) -> bool:
        return HAN_RUN.match(self.text) is not None

    @property
    def functional(self) -> bool:
        return self.text in FUNCTION_WORDS or FUNCTION_WORDS.issuperset(terms_of(self.text))


def split_words(text: str) -> list[QueryWord]:
    words = []
    for match in _WORD.finditer(text):
        start = match.start()
        for word in chinese_words(match[0]) if match[1] else [match[0]]:
            words.append(QueryWord(word, start, start + len(word)))
            start += len(word)
    return words

"""Gives the sentences of any text as statements that can be compared, and their content words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jurat.capabilities.tasks import Span
from jurat.knowledge.indexing.terms import ANALYZER, FUNCTION_WORDS, chinese_words, readable
from jurat.text.characters import HAN, HAN_RUN
from jurat.text.outline import read_outline
from jurat.text.sections import opening_section

_ITEM = re.compile(r"^(?:[-•] |[(（]\w{1,4}[)）] ?|[a-z][.)] )")
_WRAPPED = re.compile(f"(?<=[{HAN}，、])(?<!条) (?=[{HAN}])")


class ProseSentence(NamedTuple):
    document: int
    start: int
    end: int
    words: str
    """The sentence on one line, without its number, and after the lead-in of its list."""

    @property
    def span(self) -> Span:
        return Span(document=self.document, start=self.start, end=self.end)


def sentences_of(text: str, document: int) -> Iterator[ProseSentence]:
    """Yields a text's sentences, leaving out headings and the header rows of tables."""
    text = readable(text)
    sentences = read_outline(text)

    def unnumbered(at: int) -> str:
        words = one_line(text[sentences[at].start : sentences[at].end]).lstrip("-= ")
        number = opening_section(words, eager=True)
        return _ITEM.sub("", words[number.end :] if number else words)

    for at, it in enumerate(sentences):
        words = unnumbered(at)
        # A line such as "Signed 3 March 2025" looks like a heading, and states a date.
        is_label = it.is_heading or (words.startswith("|") and words.count("|") > 2)
        if words and not it.is_furniture and not (is_label and not re.search(r"\d", words)):
            lead_in = "" if it.lead_in is None else unnumbered(it.lead_in)[-300:]
            yield ProseSentence(document, it.start, it.end, f"{lead_in} {words}".strip())


def one_line(text: str) -> str:
    joined = " ".join(readable(text).split())
    return joined if joined.isascii() else _WRAPPED.sub("", joined)


def shortened(words: str, longest: int = 200) -> str:
    return words if len(words) <= longest else f"{words[: longest - 1].rstrip()}…"


def words_of(text: str) -> set[str]:
    """Returns a text's content words: stems, and Chinese words of two characters or more."""
    if text.isascii():
        return set(ANALYZER.analyze(text)) - FUNCTION_WORDS
    chinese = {word for run in HAN_RUN.findall(text) for word in chinese_words(run) if len(word) > 1}
    return (chinese | set(ANALYZER.analyze(HAN_RUN.sub(" ", text)))) - FUNCTION_WORDS

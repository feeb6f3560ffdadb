"""Splits a task's texts into sentences, each with the heading and the clause that it is under."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from jurat.capabilities.tasks import Span
from jurat.knowledge.indexing.terms import ANALYZER, FUNCTION_WORDS, chinese_words, readable
from jurat.text.characters import HAN, HAN_RUN, width
from jurat.text.sections import opening_section
from jurat.text.sentences import Break, split_sentences

_ITEM = re.compile(r"[-•] |[(（]\w{1,4}[)）]|[a-z][.)] ")
_FIELD = re.compile(
    r"((?:[^\s：，。]{0,6}[方人][^\s：，。]{0,6}：[^\n，。]{0,40}"
    r"|(?:From|To|Cc|Date|Sent|Subject|Re): [^\n]{0,150})\S)\s*\n\s*"
)
_STATES = re.compile(r"(?i)\b(?:shall|will|may|must|is|are|means)\b|[，。：；\d|]|: ")
_WRAPPED = re.compile(f"(?<=[{HAN}，、])(?<!条) (?=[{HAN}])")
_LONGEST_HEADING = 60


class ProseSentence(NamedTuple):
    document: int
    start: int
    end: int
    words: str
    """The sentence on one line, without its number, and after the lead-in of its list."""
    heading: str
    clause: str

    @property
    def span(self) -> Span:
        return Span(document=self.document, start=self.start, end=self.end)


def sentences_of(text: str, document: int) -> Iterator[ProseSentence]:
    """Yields a text's sentences, leaving out headings and the header rows of tables."""
    text = readable(text)
    heading = clause = lead = ""
    for start, end, after in _pieces(text):
        words = one_line(text[start:end])
        bare = words.lstrip("-= ")
        if number := opening_section(bare, eager=True):
            # Chinese cites an article as it is written, and an item such as "一、" not at all.
            written = bare[: number.end].strip("#.：: ")
            clause = written if "条" in written else "" if HAN_RUN.match(written) else number.number
            words = bare[number.end :]
        if not words or (words.startswith("|") and words.count("|") > 2 and not re.search(r"\d", words)):
            continue
        if _is_heading(words, numbered=bool(number)):
            heading, lead = words.strip("#=. "), ""
            continue
        if number and "." not in clause:
            heading = ""
        if item := _ITEM.match(words):
            words = f"{lead} {words[item.end() :].strip()}".strip()
        elif after > Break.PHRASE:
            lead = words[-300:] if words.endswith((":", "：")) else ""
        yield ProseSentence(document, start, end, words, heading, clause)


def _pieces(text: str) -> Iterator[tuple[int, int, Break]]:
    """Splits a text into sentences, keeping apart field lines such as "甲方：…" and "Subject: …"."""
    for start, end, after in split_sentences(text):
        while field := _FIELD.match(text, start, end):
            yield start, field.end(1), after
            start, after = field.end(), Break.PARAGRAPH
        yield start, end, after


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


def _is_heading(words: str, *, numbered: bool) -> bool:
    bare = words.lstrip("#= ")
    if width(bare) > _LONGEST_HEADING or _STATES.search(bare) or _ITEM.match(words):
        return False
    if words != bare:
        return True
    if not bare.isascii():
        return numbered or len(bare) < 9
    return (
        all(word[0].isupper() for word in bare.split() if len(word) > 4)
        and bare[0].isupper()
        and (numbered or bare.istitle() or bare.isupper() or not bare.endswith("."))
    )

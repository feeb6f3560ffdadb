"""Splits text into sentences, whole or as it streams in."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from jurat.text.characters import width
from jurat.text.markers import ITEM_START

LONGEST_SENTENCE = 600
SHORTEST_WRAPPED_LINE = 45

_STOP = re.compile(r"""[.?!]["'”’)\]]*(?=\s+["'“‘(\[]?[^\W_a-z])|[。！？]+[”’」』）)]*""")
_IN_A_NAME = "Assn|Bhd|Bros|Cia|Cie|Co|Corp|Inc|Intl|Ltd|Ltda|Mfg|Pte|Pty|Pvt|Sdn"
_ABBREVIATION = re.compile(
    rf"(?:(?<!\w['’])\b[A-Za-z]|\b(?:{_IN_A_NAME}|{_IN_A_NAME.upper()}|Dr|Hon|Jr|Messrs|Mme|Mrs?|Ms|Prof"
    r"|Sr|MRS?|DR"
    r"|Attn|Ave|Blvd|Dept|Ft|Govt|Mt|Rd|St|Ste|Univ|Art|Fig|Nos?|NO|Sec|al|[Aa]pprox|cf|excl|incl|viz|vs))\Z"
)
# These may also end a sentence. Two letters are a currency or a label: "Rs. 5,000", "Nr. 7".
_BEFORE_A_NUMBER = re.compile(
    r"\b(?:[A-Z][a-z]|RS|Kshs?|Sec|(?i:arts?|ca|ch|cl|est|ext|max|min|nos?|paras?|pp|ref|reg|sch|secs|tel|vol"
    r"|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)|sec)\Z"
)
_NUMBER_ALONE = re.compile(r"[\s#*-]*(?:(?i:section|article|clause)\s+)?(?:[\d.]+|[IVXivx]+)")
_LONGEST_NUMBER = 200
_LINE_BREAK = re.compile(r"[\n\r\f\u2028\u2029]\s*")
# Where an overlong span is cut, best first.
_CUT_POINTS = tuple(
    re.compile(pattern)
    for pattern in (r"[;；:：]\s|[；：]", r",\s(?=(?:and |or )?\(\w{1,4}\))", r",\s|[，、]", r"\s")
)


class Break(IntEnum):
    """What separates a sentence from the one before."""

    PHRASE = 0
    SENTENCE = 1
    PARAGRAPH = 2
    CLAUSE = 3
    PAGE = 4
    """A break between pages, slides or parts. No chunk crosses one."""


class SentenceSpan(NamedTuple):
    start: int
    end: int
    after: Break


def split_sentences(text: str, known: Iterable[tuple[int, Break]] = ()) -> list[SentenceSpan]:
    """Returns ordered spans that hold every visible character once, and no space at either end.

    `known` are the offsets at which the file's own structure breaks the text.
    """
    breaks = {0: Break.PAGE, len(text): Break.PAGE} | dict.fromkeys(_paragraph_starts(text), Break.PARAGRAPH)
    for at, kind in known:
        breaks[at] = max(kind, breaks.get(at, kind))
    sentences: list[SentenceSpan] = []
    after = Break.PAGE
    for start, end in pairwise(sorted(breaks)):
        after = max(after, breaks[start])
        for first, last in pairwise([start, *sentence_ends(text, start, end), end]):
            for piece in cut(text, first, last, LONGEST_SENTENCE):
                sentences.append(SentenceSpan(*piece, after))
                after = Break.PHRASE
            after = max(after, Break.SENTENCE)
    return sentences


def cut(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    """Yields trimmed pieces of a span, none wider than `limit`, cut at the best punctuation there is."""
    while end > start and _blank(text[end - 1]):
        end -= 1
    while start < end:
        while _blank(text[start]):
            start += 1
        stop = min(end, start + limit)
        while (taken := width(text[start:stop])) > limit:
            stop = start + (stop - start) * limit // taken
        if stop < end:
            stop = _best_cut(text, start + (stop - start) // 3, stop)
        last = stop
        while _blank(text[last - 1]):
            last -= 1
        yield start, last
        start = stop


def _blank(character: str) -> bool:
    return character.isspace() or character == "\ufeff"


def _best_cut(text: str, start: int, end: int) -> int:
    for pattern in _CUT_POINTS:
        if found := [match.end() for match in pattern.finditer(text, start, end)]:
            return found[-1]
    return end


def _paragraph_starts(text: str) -> Iterator[int]:
    """Yields the line breaks that the author meant, as against those that wrap a sentence."""
    line_start = 0
    for match in _LINE_BREAK.finditer(text):
        line, line_start = text[line_start : match.start()].rstrip(), match.end()
        if not line or line_start == len(text):
            continue
        closed = line.rstrip("\"'”’)）")[-1:] in ".:;!?。：；！？"
        runs_on = text[line_start].islower() and not ITEM_START.match(text, line_start)
        wrapped = (
            width(line) >= SHORTEST_WRAPPED_LINE
            and match[0].count("\n") < 2
            and not (closed or line.isupper() or ITEM_START.match(text, line_start))
        )
        if not (wrapped or (runs_on and not closed)):
            yield line_start


def sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    """Yields the offset after each stop at which one sentence ends and another may begin."""
    for match in _STOP.finditer(text, start, end):
        if ends_sentence(text, start, match.start(), text[match.end() : match.end() + 40].lstrip()[:1]):
            start = match.end()
            yield start


def ends_sentence(text: str, start: int, stop: int, following: str) -> bool:
    """Says whether the mark at `stop` ends the sentence from `start`, given the next visible character."""
    if text[stop] not in ".?!":
        return True
    if re.fullmatch("[a-z,;]", following):
        return False
    near = max(start, stop - 8)
    return text[stop] != "." or not (
        _ABBREVIATION.search(text, near, stop)
        or (re.fullmatch(r"[\d$£€¥₹]", following) and _BEFORE_A_NUMBER.search(text, near, stop))
        or (stop - start <= _LONGEST_NUMBER and _NUMBER_ALONE.fullmatch(text, start, stop))
    )


class SentenceStream(ABC):
    """Cuts text as it arrives. Each piece keeps the space that came before it."""

    def __init__(self) -> None:
        self._held = ""

    def add(self, text: str) -> list[str]:
        """Returns the pieces that this text completes."""
        self._held += text
        whole = []
        while end := self._end():
            whole.append(self._held[:end])
            self._held = self._held[end:]
        return whole

    def finish(self) -> list[str]:
        rest, self._held = self._held, ""
        return [rest] if rest else []

    @abstractmethod
    def _end(self) -> int:
        """Returns where the first piece of the held text ends, or 0 if that is not yet known."""

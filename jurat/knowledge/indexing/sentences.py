"""Splits extracted text into sentences. They do not depend on the chunk size, so neither do quotations."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from jurat.knowledge.extraction import Extraction, PlaceKind
from jurat.knowledge.indexing.terms import width

LONGEST_SENTENCE = 600
SHORTEST_WRAPPED_LINE = 45

_STOP = re.compile(r"""[.?!]["'”’)\]]*(?=\s+["'“‘(\[]?[^\W_a-z])|[。！？]+[”’」』）)]*""")
ABBREVIATION = re.compile(
    r"(?:\b(?:[A-Za-z]|Art|Co|Corp|Dr|Fig|Inc|Jr|Ltd|Messrs|Mrs?|Ms|Nos?|Prof|Pte|Pty|Sec|Sr|St|al|cf|vs)"
    r"|\b(?:CO|CORP|INC|LTD|NO))\Z"
)
NUMBER_ALONE = re.compile(r"\s*(?:(?i:section|article|clause)\s+)?(?:[\d.]+|[IVXivx]+)")
_LINE_BREAK = re.compile(r"[\n\r\f\u2028\u2029]\s*")
_ITEM = re.compile(
    r"[(（]\w{1,4}[)）]|\w{1,3}[.)、]\s|\d+(?:\.\d+)+|[-•●▪*#|]|第\w{1,8}[编章节条]|[一二三四五六七八九十]+、"
)
# Where an overlong span is cut, best first.
_SEAMS = tuple(
    re.compile(seam)
    for seam in (r"[;；:：]\s|[；：]", r",\s(?=(?:and |or )?\(\w{1,4}\))", r",\s|[，、]", r"\s")
)


class Break(IntEnum):
    """What separates a sentence from the one before."""

    PHRASE = 0
    SENTENCE = 1
    PARAGRAPH = 2
    CLAUSE = 3
    PAGE = 4
    """Also a slide or a part. No chunk crosses one."""


class Span(NamedTuple):
    start: int
    end: int
    after: Break


def split_sentences(extraction: Extraction) -> list[Span]:
    """Ordered spans that hold every visible character once, and no space at either end."""
    text = extraction.text
    breaks = {0: Break.PAGE, len(text): Break.PAGE} | dict.fromkeys(_paragraph_starts(text), Break.PARAGRAPH)
    for at, kind in _place_breaks(extraction):
        breaks[at] = max(kind, breaks.get(at, kind))
    sentences: list[Span] = []
    after = Break.PAGE
    for start, end in pairwise(sorted(breaks)):
        after = max(after, breaks[start])
        for first, last in pairwise([start, *_sentence_ends(text, start, end), end]):
            for piece in cut(text, first, last, LONGEST_SENTENCE):
                sentences.append(Span(*piece, after))
                after = Break.PHRASE
            after = max(after, Break.SENTENCE)
    return sentences


def cut(text: str, start: int, end: int, limit: int) -> Iterator[tuple[int, int]]:
    """Trimmed pieces of a span, none wider than `limit`, cut at the best punctuation there is."""
    while end > start and _blank(text[end - 1]):
        end -= 1
    while start < end:
        while _blank(text[start]):
            start += 1
        stop = min(end, start + limit)
        while (taken := width(text[start:stop])) > limit:
            stop = start + (stop - start) * limit // taken
        if stop < end:
            stop = _seam(text, start + (stop - start) // 3, stop)
        last = stop
        while _blank(text[last - 1]):
            last -= 1
        yield start, last
        start = stop


def _blank(character: str) -> bool:
    return character.isspace() or character == "\ufeff"


def _seam(text: str, start: int, end: int) -> int:
    for seam in _SEAMS:
        if found := [match.end() for match in seam.finditer(text, start, end)]:
            return found[-1]
    return end


def _place_breaks(extraction: Extraction) -> Iterator[tuple[int, Break]]:
    text = extraction.text
    for place in extraction.places:
        start, end = min(place.start, len(text)), min(place.end, len(text))
        if place.kind is PlaceKind.CLAUSE:
            yield start, Break.CLAUSE
        elif place.kind is not PlaceKind.CELL:
            yield start, Break.PAGE
            yield end, Break.PAGE
        elif text[start - 1 : start] == "\n":
            yield start, Break.PARAGRAPH


def _paragraph_starts(text: str) -> Iterator[int]:
    """The line breaks that the author meant, as against those that wrap a sentence."""
    line_start = 0
    for match in _LINE_BREAK.finditer(text):
        line, line_start = text[line_start : match.start()].rstrip(), match.end()
        if not line or line_start == len(text):
            continue
        closed = line.rstrip("\"'”’)）")[-1:] in ".:;!?。：；！？"
        runs_on = text[line_start].islower() and not _ITEM.match(text, line_start)
        wrapped = (
            width(line) >= SHORTEST_WRAPPED_LINE
            and match[0].count("\n") < 2
            and not (closed or line.isupper() or _ITEM.match(text, line_start))
        )
        if not (wrapped or (runs_on and not closed)):
            yield line_start


def _sentence_ends(text: str, start: int, end: int) -> Iterator[int]:
    for match in _STOP.finditer(text, start, end):
        at = match.start()
        if text[at] == "." and (
            ABBREVIATION.search(text, max(start, at - 7), at) or NUMBER_ALONE.fullmatch(text, start, at)
        ):
            continue
        start = match.end()
        yield start

"""Struck and hidden words: where they are in a text, and the text's terms, which are what is left."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from jurat.text.sentences import sentence_ends

OmissionKind = Literal["struck", "hidden"]

_NAMES = {"struck": "struck-through", "hidden": "hidden"}
_NOT_A_BREAK = re.compile(r"[^\n\r\f]")
_LINE = re.compile(r"\S[^\n\r\f]*")
_CLOSING = ".,;:!?)]”’%"


@dataclass(frozen=True, slots=True)
class Omission:
    """A span of a text that is no term: it is struck through, or a reader of the file cannot see it."""

    kind: OmissionKind
    start: int
    end: int


def merged(text: str, omitted: Iterable[Omission]) -> tuple[Omission, ...]:
    """Returns spans in order and apart. Those of one kind with only white space between them become one."""
    kept: list[Omission] = []
    for span in sorted(omitted, key=lambda it: (it.start, -it.end)):
        last = kept[-1] if kept else None
        if last and last.kind == span.kind and not text[last.end : span.start].strip():
            kept[-1] = Omission(last.kind, last.start, max(last.end, span.end))
        elif (start := max(span.start, last.end if last else 0)) < span.end:
            kept.append(Omission(span.kind, start, span.end))
    return tuple(kept)


def within(omitted: Sequence[Omission], start: int, end: int) -> tuple[Omission, ...]:
    """Returns the parts of ordered spans that lie between two offsets."""
    first = bisect_right(omitted, start, key=lambda it: it.end)
    last = bisect_left(omitted, end, key=lambda it: it.start)
    return tuple(Omission(it.kind, max(it.start, start), min(it.end, end)) for it in omitted[first:last])


def blanked(text: str, omitted: Sequence[Omission]) -> str:
    """Returns the text with a space for each omitted character, so that every offset stands."""
    pieces, at = [], 0
    for span in omitted:
        pieces += [text[at : span.start], _NOT_A_BREAK.sub(" ", text[span.start : span.end])]
        at = span.end
    return "".join([*pieces, text[at:]])


def terms_in(quote: str, start: int, omitted: Sequence[Omission]) -> str:
    """Returns a quotation, which is at `start` in its text, as if the omitted words had been deleted."""
    spans = [Omission(it.kind, it.start - start, it.end - start) for it in omitted]
    spans = list(within(spans, 0, len(quote)))
    if not spans:
        return quote
    return "".join(quote[first:last] for first, last in _kept(quote, 0, len(quote), spans)).strip()


def described(kinds: Iterable[str]) -> str:
    """Names the kinds of some omissions: "struck-through words", "hidden words" or both."""
    present = set(kinds)
    return " and ".join(name for kind, name in _NAMES.items() if kind in present) + " words"


def _kept(text: str, start: int, end: int, omitted: Sequence[Omission]) -> Iterator[tuple[int, int]]:
    """Yields what is left of a span. Of the spaces around deleted words it keeps one, or none at a stop."""
    pieces: list[tuple[int, int]] = []
    for first, last in zip(
        [start, *(it.end for it in omitted)], [*(it.start for it in omitted), end], strict=True
    ):
        if first < last and pieces and text[pieces[-1][1] - 1] == " " and text[first] in f" {_CLOSING}":
            before, after = pieces.pop()
            pieces += [(before, after - 1)] if after - 1 > before else []
        if first < last:
            pieces.append((first, last))
    yield from pieces


class _Shift(NamedTuple):
    """Words that are at `start` in the terms, and at `source` in the text."""

    start: int
    source: int
    length: int


class Terms:
    """A text as it would read with its omitted words deleted, at the same length.

    Spaces stand for those words, so every sentence starts where it does in the text. Within a sentence
    the spaces go to its end: "US$1~~0~~5" must read as one figure, and Chinese has no spaces at all.
    """

    def __init__(self, text: str, omitted: Sequence[Omission]) -> None:
        blank = blanked(text, omitted)
        self._shifts = [_Shift(0, 0, len(text))]
        pieces, at = [], 0
        for start, end, inside in _interrupted(blank, omitted):
            pieces.append(blank[at:start])
            at = start
            for first, last in _kept(blank, start, end, inside):
                self._shifts.append(_Shift(at, first, last - first))
                pieces.append(blank[first:last])
                at += last - first
            pieces.append(" " * (end - at))
            self._shifts += [_Shift(at, end, 0), _Shift(end, end, len(text))]
            at = end
        self.text = "".join([*pieces, blank[at:]])

    def source_of(self, start: int, end: int) -> tuple[int, int]:
        """Returns the span of the whole text that a span of the terms stands for."""
        first = self._source(start, bisect_right(self._shifts, start, key=lambda it: it.start))
        last = self._source(end, max(1, bisect_left(self._shifts, end, key=lambda it: it.start)))
        return first, max(first, last)

    def _source(self, offset: int, count: int) -> int:
        shift = self._shifts[count - 1]
        return shift.source + min(offset - shift.start, shift.length)


def _interrupted(blank: str, omitted: Sequence[Omission]) -> Iterator[tuple[int, int, Sequence[Omission]]]:
    """Yields each sentence, or line of one, that has omitted words between its own, and those words."""
    for line in _LINE.finditer(blank) if omitted else ():
        if not (spans := within(omitted, *line.span())):
            continue
        # The point in "1.~~5~~75" ends no sentence.
        glued = {it.start for it in spans if blank[it.end : it.end + 1].isdigit()}
        ends = (it for it in sentence_ends(blank, *line.span()) if it not in glued)
        for start, end in pairwise([line.start(), *ends, line.end()]):
            words = blank[start:end]
            start, end = end - len(words.lstrip()), start + len(words.rstrip())
            if start < end and (inside := within(spans, start, end)):
                yield start, end, inside

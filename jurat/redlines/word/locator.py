"""Finds the words of an extracted text in the paragraphs of the Word file that it came from."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from jurat.knowledge.parsing.lookalikes import without_lookalikes
from jurat.redlines.word.paragraphs import Paragraph

# The extracted text has its own spacing, and a bar between a row's cells.
_SPACING = r"\s|\x00-\x1f\x7f\xad\u200b\ufeff"
_SPACE, _SIGN = re.compile(f"[{_SPACING}]+"), re.compile(f"[^{_SPACING}]")
_LEVEL = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉ᵃᵇᵏᵐˣ", "01234567890123456789abkmx")
# An automatic number is in the extracted text, and not in its paragraph.
_NUMBER = re.compile(r"\S{1,12}\s+")
_LINE = re.compile(r"\S[^\n]*")


class Spot(NamedTuple):
    paragraph: int
    start: int
    end: int


def _squeezed(text: str) -> str:
    return without_lookalikes(_SPACE.sub("", text)).translate(_LEVEL)


def _letters(text: str) -> list[tuple[int, int]]:
    """Returns the span of each character of `_squeezed(text)`. The letters of a ligature share one."""
    return [sign.span() for sign in _SIGN.finditer(text) for _ in without_lookalikes(sign[0])]


def _occurrences(words: str, text: str) -> list[int]:
    found = [text.find(words)]
    while found[-1] >= 0:
        found.append(text.find(words, found[-1] + 1))
    return found[:-1]


class Locator:
    def __init__(self, text: str, paragraphs: Sequence[Paragraph]) -> None:
        self._text, self._paragraphs = text, paragraphs
        self._extracted = _squeezed(text)
        parts = [_squeezed(it.text) for it in paragraphs]
        self._written, self._starts = "".join(parts), [0, *accumulate(map(len, parts))]

    def spots(self, start: int, end: int) -> dict[int, Spot]:
        """Maps the offset of each character of a span to its place. One with no sure place is left out."""
        spots: dict[int, Spot] = {}
        for line in _LINE.finditer(self._text, start, end):
            first, found = line.start(), self._signs(*line.span())
            for _ in range(2):
                if not found and (number := _NUMBER.match(self._text, first, line.end())):
                    first, found = number.end(), self._signs(number.end(), line.end())
            spots |= found
            for (before, left), (after, right) in pairwise(found.items()):
                if left.paragraph == right.paragraph:
                    gap = Spot(left.paragraph, left.end, right.start)
                    spots |= dict.fromkeys(range(before + 1, after), gap)
        return spots

    def _signs(self, start: int, end: int) -> dict[int, Spot]:
        """Places a span's visible characters. Words that recur are told apart by counting, on both sides."""
        if not (words := _squeezed(self._text[start:end])):
            return {}
        extracted, written = _occurrences(words, self._extracted), _occurrences(words, self._written)
        if len(extracted) != len(written):
            return {}
        place = written[extracted.index(len(_squeezed(self._text[:start])))]
        index = bisect_right(self._starts, place) - 1
        skipped, found = place - self._starts[index], list[Spot]()
        while len(found) < skipped + len(words):
            found += [Spot(index, *it) for it in _letters(self._paragraphs[index].text)]
            index += 1
        offsets = (start + at for at, _ in _letters(self._text[start:end]))
        return dict(zip(offsets, found[skipped:], strict=False))


def spot_of(spots: dict[int, Spot], start: int, end: int) -> Spot | None:
    """Returns the place of a span, or of the point where it is empty. None unless it is in one paragraph."""
    if start == end:
        if before := spots.get(start - 1):
            return before._replace(start=before.end)
        return after._replace(end=after.start) if (after := spots.get(start)) else None
    found = [spots[it] for it in range(start, end) if it in spots]
    if len(found) < end - start or found[0].paragraph != found[-1].paragraph:
        return None
    return found[0]._replace(end=found[-1].end)

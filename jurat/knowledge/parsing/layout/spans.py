"""Text at a position. Coordinates are turned so that it is upright, with y growing downwards."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Generic, TypeVar

from jurat.knowledge.parsing.composer import count_unspaced, is_unspaced
from jurat.knowledge.parsing.marks import has_marks, marked

Box = tuple[float, float, float, float]
"""The least x and y, then the greatest."""
RULE_WIDTH = 2.5
"""In points. Anything thicker is a box."""
_MARK = re.compile("|".join([*marked("x", struck=True).split("x"), *marked("x", hidden=True).split("x")]))
_Item = TypeVar("_Item")


@dataclass(slots=True, eq=False)
class LayoutSpan:
    """A run of text with no wide gap in it."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    size: float
    order: int
    """Its position in the file, which is often, but not always, the reading order."""
    bold: bool = False
    typed: bool = False
    """Whether it is the value of a form field, which fills a blank in a line."""
    ruled: bool = False
    """Whether it is a whole row of a table with borders, with a tab between its cells."""


@dataclass
class Layer:
    """The text of a page that runs in one direction and comes from one source."""

    spans: list[LayoutSpan]
    height: float
    recognised: bool = False
    """Whether it comes from OCR, in which case sizes are rough and the order means nothing."""


@dataclass
class LayoutPage:
    number: int
    layers: list[Layer] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The label and text of what is outside the flow: a comment, a footer, a watermark."""


class BoxIndex(Generic[_Item]):
    """Finds the items whose boxes overlap a box, without comparing every pair on a page."""

    _BAND = 16
    _MAX_BAND = 1000

    def __init__(self, items: Iterable[tuple[Box, _Item]] = ()) -> None:
        self._bands: dict[int, list[tuple[Box, _Item]]] = defaultdict(list)
        for box, item in items:
            self.add(box, item)

    def add(self, box: Box, item: _Item) -> None:
        for band in self._bands_of(box):
            self._bands[band].append((box, item))

    def overlapping(self, box: Box) -> list[_Item]:
        """Returns the items that overlap the box, some of them more than once."""
        x0, y0, x1, y1 = box
        return [
            item
            for band in self._bands_of(box)
            for other, item in self._bands.get(band, ())
            if other[0] < x1 and x0 < other[2] and other[1] < y1 and y0 < other[3]
        ]

    def _bands_of(self, box: Box) -> range:
        first = int(max(-self._MAX_BAND, min(self._MAX_BAND, box[1] / self._BAND)))
        return range(first, int(max(-self._MAX_BAND, min(self._MAX_BAND, box[3] / self._BAND))) + 1)


def around(boxes: Iterable[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)


def area_of(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])


def clipped(box: Box, bounds: Box) -> Box | None:
    part = max(box[0], bounds[0]), max(box[1], bounds[1]), min(box[2], bounds[2]), min(box[3], bounds[3])
    return part if part[0] < part[2] and part[1] < part[3] else None


def bare(text: str) -> str:
    """Returns the text as it is printed, with its struck and hidden words but not their marks."""
    return _MARK.sub("", text) if has_marks(text) else text


def rows_of(spans: Iterable[LayoutSpan]) -> list[list[LayoutSpan]]:
    """Groups spans into lines, top to bottom and left to right."""
    rows: list[list[LayoutSpan]] = []
    top = bottom = 0.0
    for span in sorted(spans, key=lambda span: span.top):
        shared = min(bottom, span.bottom) - max(top, span.top)
        if rows and shared > 0.45 * min(bottom - top, span.bottom - span.top) and not _under(span, rows[-1]):
            rows[-1].append(span)
            if span.bottom - span.top > 1.8 * (bottom - top) and span.size < 2 * rows[-1][0].size:
                top, bottom = span.top, span.bottom
        else:
            rows.append([span])
            top, bottom = span.top, span.bottom
    return [sorted(row, key=lambda span: span.left) for row in rows]


def _under(span: LayoutSpan, row: list[LayoutSpan]) -> bool:
    """Returns whether a span lies under one in the row, which keeps rows beside a tall cell apart."""
    return any(
        span.top - other.top > 0.7 * other.size
        and span.left < other.right - 1
        and other.left < span.right - 1
        for other in row[-40:]
    )


def joint(before: str, after: str) -> str:
    """Returns the separator that rejoins a wrapped line: a space, or nothing."""
    before, after = bare(before), bare(after)
    if is_unspaced(before[-1]) or is_unspaced(after[0]):
        return ""
    return "" if before[-1] in "-–—/" and before[-2:-1].isalnum() else " "


def unwrapped(lines: list[str]) -> str:
    """Rejoins wrapped lines into one."""
    return lines[0] + "".join(joint(above, below) + below for above, below in pairwise(lines))


def width_in_letters(text: str) -> int:
    return len(text) if text.isascii() else len(bare(text)) + count_unspaced(text)

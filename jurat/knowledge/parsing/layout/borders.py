"""Finds a table's borders in a scan, so that its cells are read as those of a PDF are."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from jurat.knowledge.parsing.layout.ink import Ink, runs
from jurat.knowledge.parsing.layout.line_numbers import LineNumbers
from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan
from jurat.knowledge.parsing.layout.tables import ruled_rows
from jurat.knowledge.parsing.layout.words import LayoutWord

TYPE_SIZE = 10.0
"""Recognised text is scaled to about this size, so that distances are in points as on a page."""
_INK_CONTRAST = 45
# A photograph has more dark stretches than any table.
_MAX_RUNS = 4000
_NUMBERED = re.compile(r"(\d{1,3})\s+(\S.*)")
_RUN_IN = re.compile(r"\d{1,3}(?=[^\W_]|[(（])")


def with_tables(spans: list[LayoutSpan], image: Image.Image, scale: float) -> list[LayoutSpan]:
    """Replaces the spans in ruled tables with rows, and drops line numbers.

    `scale` maps the level image's pixels to the spans.
    """
    grey = np.asarray(image.convert("L"))
    ink = (grey < np.median(grey) - _INK_CONTRAST) & Ink(image).dark  # A dark fill is no rule.
    level = [(start, at, end, at) for at, start, end in _runs(ink, 4 * TYPE_SIZE / scale)]
    upright = [(at, start, at, end) for at, start, end in _runs(ink.T, 1.3 * TYPE_SIZE / scale)]
    rules: list[Box] = [
        (x0 * scale, y0 * scale, x1 * scale, y1 * scale) for x0, y0, x1, y1 in level + upright
    ]
    spans = _with_numbers_apart(spans)
    words = [
        LayoutWord(
            span.text, span.left, span.right, span.top + 0.8 * span.size, span.size, index, False, True, 0.3
        )
        for index, span in enumerate(spans)
    ]
    rows, rest = ruled_rows(LineNumbers(may_lack_some=True).remove(words, rules), rules)
    return [spans[word.order] for word in rest] + rows


def _with_numbers_apart(spans: list[LayoutSpan]) -> list[LayoutSpan]:
    """Splits off the numbers that OCR joined to their lines, if many lines begin with one at the margin."""
    margin = min(span.left for span in spans) + 1.5 * TYPE_SIZE
    outermost = [span for span in spans if span.left < margin]
    numbers = [span for span in outermost if span.text.isdecimal() and len(span.text) < 4]
    parts_of = {span: parts for span in outermost if (parts := _number_and_line(span, numbers))}
    if len(numbers) + len(parts_of) < max(3, 0.7 * len(outermost)):
        return spans
    apart = []
    for span in spans:
        if parts := parts_of.get(span):
            end = span.left + 0.5 * TYPE_SIZE * len(parts[0])
            apart += [
                replace(span, text=parts[0], right=end),
                replace(span, text=parts[1], left=end + TYPE_SIZE),
            ]
        else:
            apart.append(span)
    return apart


def _number_and_line(span: LayoutSpan, numbers: list[LayoutSpan]) -> tuple[str, str] | None:
    """Splits a line after its number. With no space there, the nearest number tells how long that is."""
    if parts := _NUMBERED.fullmatch(span.text):
        return parts[1], parts[2]
    if len(numbers) < 2 or span in numbers or not (digits := _RUN_IN.match(span.text)):
        return None
    near = int(min(numbers, key=lambda number: abs(number.top - span.top)).text)
    end = min(range(1, digits.end() + 1), key=lambda end: abs(int(span.text[:end]) - near))
    return span.text[:end], span.text[end:]


def _runs(ink: Any, shortest: float) -> list[list[int]]:
    """Returns the row, start and end of each long dark stretch. A rule may wander by a pixel."""
    long = runs(ink | np.roll(ink, 1, axis=0), shortest)
    return long if len(long) <= _MAX_RUNS else []

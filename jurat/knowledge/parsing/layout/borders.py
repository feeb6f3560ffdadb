"""Finds a table's borders in a scan, so that its cells are read as those of a PDF are."""

import re
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import Image

from jurat.knowledge.parsing.layout.ink import Ink, runs
from jurat.knowledge.parsing.layout.line_numbers import USUAL_STEP, LineNumbers
from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan
from jurat.knowledge.parsing.layout.tables import ruled_rows
from jurat.knowledge.parsing.layout.words import LayoutWord

TYPE_SIZE = 10.0
"""Recognised text is scaled to about this size, so that distances are in points as on a page."""
_INK_CONTRAST = 45
# A photograph has more dark stretches than any table.
_MAX_RUNS = 4000
_NUMBERED = re.compile(r"(\d{1,3})(?:\s+\S.*)?")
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
    numbers = {span: parts for span in outermost if (parts := _NUMBERED.fullmatch(span.text))}
    cuts = {span: cut for span in outermost if (cut := _number_length(span, numbers))}
    if len(cuts) < max(3, 0.7 * len(outermost)):
        return spans
    apart = []
    for span in spans:
        if cut := cuts.get(span, 0):
            end = span.left + 0.5 * TYPE_SIZE * cut
            apart.append(replace(span, text=span.text[:cut], right=end))
            if line := span.text[cut:].lstrip():
                apart.append(replace(span, text=line, left=end + TYPE_SIZE))
        else:
            apart.append(span)
    return apart


def _number_length(span: LayoutSpan, numbers: dict[LayoutSpan, re.Match[str]]) -> int:
    """Returns how many digits a line's number has. With no space after it, the nearest number tells."""
    if span in numbers:
        return numbers[span].end(1)
    if len(numbers) < 2 or not (digits := _RUN_IN.match(span.text)):
        return 0
    near = int(numbers[min(numbers, key=lambda number: abs(number.top - span.top))][1])
    if abs(int(digits[0]) - near) <= USUAL_STEP:
        return digits.end()
    return min(range(1, digits.end() + 1), key=lambda end: abs(int(span.text[:end]) - near))


def _runs(ink: Any, shortest: float) -> list[list[int]]:
    """Returns the row, start and end of each long dark stretch. A rule may wander by a pixel."""
    long = runs(ink | np.roll(ink, 1, axis=0), shortest)
    return long if len(long) <= _MAX_RUNS else []

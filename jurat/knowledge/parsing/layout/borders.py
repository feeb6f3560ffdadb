"""Finds a table's borders in a scan, so that its cells are read as those of a PDF are."""

from typing import Any

import numpy as np
from PIL import Image

from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan
from jurat.knowledge.parsing.layout.tables import ruled_rows
from jurat.knowledge.parsing.layout.words import LayoutWord

TYPE_SIZE = 10.0
"""Recognised text is scaled to about this size, so that distances are in points as on a page."""
_INK_CONTRAST = 45
# A photograph has more dark stretches than any table.
_MAX_RUNS = 4000


def with_tables(spans: list[LayoutSpan], image: Image.Image, scale: float) -> list[LayoutSpan]:
    """Replaces the spans in ruled tables with rows. `scale` maps the level image's pixels to the spans."""
    grey = np.asarray(image.convert("L"))
    ink = grey < np.median(grey) - _INK_CONTRAST
    level = [(start, at, end, at) for at, start, end in _runs(ink, 4 * TYPE_SIZE / scale)]
    upright = [(at, start, at, end) for at, start, end in _runs(ink.T, 1.3 * TYPE_SIZE / scale)]
    rules: list[Box] = [
        (x0 * scale, y0 * scale, x1 * scale, y1 * scale) for x0, y0, x1, y1 in level + upright
    ]
    words = [
        LayoutWord(
            span.text, span.left, span.right, span.top + 0.8 * span.size, span.size, index, False, True, 0.3
        )
        for index, span in enumerate(spans)
    ]
    rows, rest = ruled_rows(words, rules)
    return [spans[word.order] for word in rest] + rows


def _runs(ink: Any, shortest: float) -> list[list[int]]:
    """Returns the row, start and end of each long dark stretch. A rule may wander by a pixel."""
    thick = ink | np.roll(ink, 1, axis=0)
    rows, edges = np.nonzero(np.diff(thick, axis=1, prepend=False, append=False))
    runs = np.column_stack((rows[0::2], edges[0::2], edges[1::2]))
    long: list[list[int]] = runs[runs[:, 2] - runs[:, 1] >= shortest].tolist()
    return long if len(long) <= _MAX_RUNS else []

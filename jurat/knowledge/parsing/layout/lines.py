"""Turns a layer's spans into lines of prose and rows of tables, in reading order."""

import re
from bisect import bisect
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from jurat.knowledge.parsing.composer import is_unspaced
from jurat.knowledge.parsing.layout.columns import regions
from jurat.knowledge.parsing.layout.spans import Layer, LayoutSpan, rows_of, unwrapped
from jurat.text.markers import HANGING_MARKER

_WORD = re.compile(r"[\"“‘(\[]?[^\W\d]")
_MAX_CELL_LINES = 30


@dataclass(slots=True)
class LayoutLine:
    text: str
    left: float
    right: float
    top: float
    size: float
    bold: bool
    tabular: bool
    recognised: bool
    ruled: bool
    room: float = 0
    """The space left before the right margin."""
    justified: bool = False
    """Whether several lines reach the right margin, which shows that it is a real one."""
    opens_region: bool = False


def lines_of(layer: Layer) -> list[LayoutLine]:
    lines: list[LayoutLine] = []
    for region in regions(_with_markers_joined(layer.spans)):
        rows = rows_of(region if layer.recognised else _with_cells_joined(region))
        size = median(span.size for span in region) if layer.recognised else None
        found = [_line(row, rows[max(index - 1, 0) : index + 2], size) for index, row in enumerate(rows)]
        _measure(found)
        lines += found
    return lines


def _with_markers_joined(spans: list[LayoutSpan]) -> list[LayoutSpan]:
    """Joins each hanging clause number or bullet to the text after it, so it forms no column or cell."""
    joined: list[LayoutSpan] = []
    for row in rows_of(spans):
        joined.append(row[0])
        for index, span in enumerate(row[1:], 1):
            marker = joined[-1]
            if (
                (index == 1 or len(span.text) > 24 or len(row) == 4)
                and span.left - marker.right < (12 if len(row) == 2 else 6) * span.size
                and HANGING_MARKER.fullmatch(marker.text)
                and (_WORD.match(span.text) or len(span.text) > 24)
            ):
                joined[-1] = replace(span, text=f"{marker.text} {span.text}", left=marker.left)
            else:
                joined.append(span)
    return joined


def _with_cells_joined(spans: list[LayoutSpan]) -> list[LayoutSpan]:
    """Joins the wrapped lines of each cell in a borderless table, going by the order of drawing."""
    rows = rows_of(spans)
    if len(rows) == len(spans):
        return spans
    row_of = {span: row for row in rows for span in row}
    cells: list[list[LayoutSpan]] = []
    for span in sorted(spans, key=lambda span: span.order):
        if cells and _continues(cells[-1], span, row_of):
            cells[-1].append(span)
        else:
            cells.append([span])
    joined = []
    for cell in cells:
        # A table that is drawn column by column looks the same, but its lines are figures, or many.
        figures = sum(not re.search(r"[^\W\d]", span.text) for span in cell)
        if len(cell) == 1 or len(cell) > _MAX_CELL_LINES or figures > len(cell) / 2:
            joined += cell
            continue
        text = unwrapped([span.text for span in cell])
        left, right = min(span.left for span in cell), max(span.right for span in cell)
        joined.append(replace(cell[0], text=text, left=left, right=right, bottom=cell[-1].bottom))
    return joined


def _continues(cell: list[LayoutSpan], span: LayoutSpan, row_of: dict[LayoutSpan, list[LayoutSpan]]) -> bool:
    last = cell[-1]
    is_next_line = -0.3 < (span.top - last.bottom) / last.size < 0.8
    if span.ruled or last.ruled or not (is_next_line and span.left < last.right and last.left < span.right):
        return False
    beside = [
        other
        for own in (cell[0], cell[len(cell) // 2], last, span)
        for other in row_of[own]
        if other is not own and (other.left > own.right + own.size or other.right < own.left - own.size)
    ]
    earlier = [other for other in beside if other.order < cell[0].order and other.right < span.left]
    unfinished = any(other.order > span.order and other.top < last.bottom for other in beside)
    if any(other.left < span.right and span.left < other.right for other in beside):
        return False
    return unfinished or (bool(earlier) and not any(other.order > span.order for other in row_of[span]))


def _line(row: list[LayoutSpan], around: list[list[LayoutSpan]], size: float | None) -> LayoutLine:
    neighbours = [span for other in around if other is not row for span in other[1:]]
    text = row[0].text
    for before, span in pairwise(row):
        gap = (span.left - before.right) / span.size
        # Justified lines end level too, so only figures count as aligned on the right.
        aligned = any(
            abs(other.left - span.left) < 0.5 or (len(span.text) < 14 and abs(other.right - span.right) < 0.5)
            for other in neighbours
        )
        spaced_title = len(before.text) == len(span.text) == 1 and is_unspaced(span.text) and not aligned
        if (before.typed or span.typed) and gap < (12 if span.text[0].islower() else 2.5):
            text += " " + span.text
        elif spaced_title or (-0.3 < gap < 0.15 and "_" not in before.text[-1] + span.text[0]):
            text += span.text
        else:
            text += ("\t" if gap > 2.5 or (gap > 0.5 and aligned) else " ") + span.text
    main = max(row, key=lambda span: len(span.text))
    bold = all(span.bold for span in row)
    left, right, ruled = row[0].left, row[-1].right, any(span.ruled for span in row)
    return LayoutLine(
        text, left, right, main.top, size or main.size, bold, "\t" in text, size is not None, ruled
    )


def _measure(lines: list[LayoutLine]) -> None:
    """Sets each line's `room` and `justified` from nearby lines, as quotations are set narrower."""
    lines[0].opens_region = True
    for index, line in enumerate(lines):
        nearby, right, slack = lines[max(index - 6, 0) : index + 7], line.right, 0.1 * line.size
        edges = sorted([other.right for other in nearby if not other.tabular]) or [right]
        flush = len(line.text) > 30 and bisect(edges, right + slack) - bisect(edges, right - slack) > 2
        line.room = 0 if flush else edges[-1] - right
        line.justified = flush or (len(edges) > 2 and edges[-1] - edges[-3] < 3 * line.size)

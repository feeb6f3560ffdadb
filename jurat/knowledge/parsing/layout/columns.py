"""Splits a page into regions that are each read from top to bottom.

A gutter alone does not make columns, as tables have them too: the text on both sides must be prose.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from jurat.knowledge.parsing.layout.spans import LayoutSpan, rows_of, width_in_letters

_MAX_GUTTERS = 24
_MAX_SPLITS = 8
_OVERHANG = 0.2
"""How far a line may run past the gutter, as a share of the rest of it, and still be in its column."""


def regions(spans: list[LayoutSpan], depth: int = 0) -> list[list[LayoutSpan]]:
    if not spans:
        return []
    splits = [split for gutter in _gutters(spans) for split in _splits(spans, gutter)]
    if not splits or depth == _MAX_SPLITS:
        return [spans]
    left, right = max(splits, key=lambda split: len(split[0]) + len(split[1]))
    inside = {*left, *right}
    middle = median(span.top for span in inside)
    above = [span for span in spans if span not in inside and span.top < middle]
    below = [span for span in spans if span not in inside and span.top >= middle]
    return [region for part in (above, left, right, below) for region in regions(part, depth + 1)]


def _gutters(spans: list[LayoutSpan]) -> list[float]:
    margin = min(span.right for span in spans if len(span.text) > 3 or span is spans[0])
    edges = Counter(int(span.left // 3) * 3 for span in spans if span.left > margin)
    return [edge - 1.0 for edge, count in edges.most_common(_MAX_GUTTERS) if count > 1]


def _splits(spans: list[LayoutSpan], gutter: float) -> Iterator[tuple[list[LayoutSpan], list[LayoutSpan]]]:
    """Yields the left and right columns of each stretch between spans that cross the gutter."""
    bands: list[list[LayoutSpan]] = [[]]
    for span in sorted(spans, key=lambda span: span.top):
        before, after = gutter - span.left, span.right - gutter
        if min(before, after) > max(0, _OVERHANG * max(before, after)):
            bands.append([])
        else:
            bands[-1].append(span)
    for band in bands:
        left = [span for span in band if span.left + span.right < 2 * gutter]
        right = [span for span in band if span.left + span.right >= 2 * gutter]
        if len(left) > 1 and len(right) > 1:
            left = _without_text_below(left, right)
            overhanging = sum(span.left < gutter < span.right for span in (*left, *right))
            if overhanging <= max(1, min(len(left), len(right)) / 5) and _are_columns(left, right):
                yield left, right


def _without_text_below(left: list[LayoutSpan], right: list[LayoutSpan]) -> list[LayoutSpan]:
    """Cuts from the left column what lies under both, such as a short heading that crosses no gutter."""
    end, last = max(span.bottom for span in right), max(span.order for span in right)
    for index, (above, span) in enumerate(pairwise(left), 1):
        if span.top > end and span.order > last and span.top - above.bottom > span.size:
            return left[:index]
    return left


def _are_columns(left: list[LayoutSpan], right: list[LayoutSpan]) -> bool:
    sides = [[row[-1] for row in rows_of(left)], [row[0] for row in rows_of(right)]]
    lines = min(map(len, sides))
    if lines < 2 or right[0].top > left[-1].bottom or left[0].top > right[-1].bottom:
        return False
    drawn = sorted([(span.order, 0) for span in left] + [(span.order, 1) for span in right])
    switches = sum(before[1] != after[1] for before, after in pairwise(drawn))
    if switches <= 2 or switches < lines / 5:
        return all(_is_prose(side, letters=16) for side in sides)
    if switches < lines:  # Drawn a few lines at a time, as a table's wrapped cells are.
        return False
    running_on = sum(span.text[0].islower() for side in sides for span in side) >= lines / 2
    return lines > 2 and all(_is_prose(side, letters=16 if running_on else 28) for side in sides)


def _is_prose(lines: list[LayoutSpan], letters: int) -> bool:
    widths = sorted(span.right - span.left for span in lines)
    text = "".join(span.text for span in lines)
    return (
        median(width_in_letters(span.text) for span in lines) >= letters
        and median(widths) > 0.55 * widths[int(0.9 * (len(widths) - 1))]
        and sum(map(str.isalpha, text)) > len(text) / 2
    )

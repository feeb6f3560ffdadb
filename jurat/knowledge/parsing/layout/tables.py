"""Reads tables from their borders, which alone show where a cell wraps, is merged or is empty."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box, LayoutSpan, rows_of, unwrapped
from jurat.knowledge.parsing.layout.words import LayoutWord, spans_of

_SLACK = 3.0
# A longer cell is a column of prose in a frame, and has paragraphs and clauses of its own.
_MAX_CELL_LINES = 16
_FIGURE = re.compile(r"[^\w]*\d[\W\d]*")


@dataclass(slots=True, eq=False)
class _Rule:
    at: float
    start: float
    end: float

    def reaches(self, position: float) -> bool:
        return self.start - _SLACK <= position <= self.end + _SLACK


def ruled_rows(words: list[LayoutWord], rules: list[Box]) -> tuple[list[LayoutSpan], list[LayoutWord]]:
    """Returns a span for each row of each table, and the words that are in no table."""
    rows: list[LayoutSpan] = []
    for grid in _grids(rules):
        found, words = grid.read(words)
        rows += found
    return rows, words


def _grids(rules: list[Box]) -> list["_Grid"]:
    """Groups touching rules into grids, the smallest first, so that a table is found inside a frame."""
    level = _joined(_Rule((y0 + y1) / 2, x0, x1) for x0, y0, x1, y1 in rules if y1 - y0 <= RULE_WIDTH)
    upright = _joined(_Rule((x0 + x1) / 2, y0, y1) for x0, y0, x1, y1 in rules if x1 - x0 <= RULE_WIDTH)
    groups: list[tuple[set[_Rule], list[_Rule]]] = []
    for post in upright:
        bars, posts = {bar for bar in level if bar.reaches(post.at) and post.reaches(bar.at)}, [post]
        for group in [group for group in groups if not bars.isdisjoint(group[0])]:
            groups.remove(group)
            bars, posts = bars | group[0], posts + group[1]
        groups.append((bars, posts))
    grids = [_Grid(bars, posts) for bars, posts in groups if len(bars) > 1]
    return sorted((grid for grid in grids if len(grid.xs) > 2), key=lambda grid: grid.ys[-1] - grid.ys[0])


def _joined(pieces: Iterable[_Rule]) -> list[_Rule]:
    """Merges pieces into whole rules. Borders are drawn a cell at a time, and sometimes double."""
    tracks: list[list[_Rule]] = []
    for piece in sorted(pieces, key=lambda piece: piece.at):
        if not tracks or piece.at - tracks[-1][0].at > _SLACK:
            tracks.append([])
        tracks[-1].append(piece)
    rules: list[_Rule] = []
    for track in tracks:
        at = track[0].at
        for piece in sorted(track, key=lambda piece: piece.start):
            if rules and rules[-1].at == at and rules[-1].reaches(piece.start):
                rules[-1].end = max(rules[-1].end, piece.end)
            else:
                rules.append(_Rule(at, piece.start, piece.end))
    return rules


def _edges(rules: Iterable[_Rule], across: Iterable[_Rule]) -> list[float]:
    """Returns the positions of the rules, adding the table's ends where it has no outer border."""
    edges = sorted({rule.at for rule in rules})
    start, end = min(rule.start for rule in across), max(rule.end for rule in across)
    if start < edges[0] - 2 * _SLACK:
        edges.insert(0, start)
    return [*edges, end] if end > edges[-1] + 2 * _SLACK else edges


class _Grid:
    def __init__(self, bars: set[_Rule], posts: list[_Rule]) -> None:
        self.xs, self.ys = _edges(posts, bars), _edges(bars, posts)
        self._bars: dict[float, list[_Rule]] = defaultdict(list)
        self._posts: dict[float, list[_Rule]] = defaultdict(list)
        for rules, by_position in ((bars, self._bars), (posts, self._posts)):
            for rule in rules:
                by_position[rule.at].append(rule)

    def read(self, words: list[LayoutWord]) -> tuple[list[LayoutSpan], list[LayoutWord]]:
        """Returns the table's rows, and the words that are in none."""
        rows: dict[int, dict[int, list[LayoutWord]]] = defaultdict(lambda: defaultdict(list))
        for word in words:
            x, y = (word.left + word.right) / 2, word.baseline - 0.3 * word.size
            if self.ys[0] < y < self.ys[-1] and self.xs[0] < x < self.xs[-1]:
                row, column = self._cell_at(x, y)
                rows[row][column].append(word)
        spans: list[LayoutSpan] = []
        taken: set[LayoutWord] = set()
        for row, cells in rows.items():
            if found := list(self._rows(row, {column: spans_of(inside) for column, inside in cells.items()})):
                spans += found
                taken.update(*cells.values())
        return spans, [word for word in words if word not in taken]

    def _cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Returns the row and column of a point. A merged cell counts as the one at its top left."""
        row, column = bisect_right(self.ys, y) - 1, bisect_right(self.xs, x) - 1
        while row and not any(bar.start < x < bar.end for bar in self._bars[self.ys[row]]):
            row -= 1
        while column and not any(post.start < y < post.end for post in self._posts[self.xs[column]]):
            column -= 1
        return row, column

    def _rows(self, row: int, cells: dict[int, list[LayoutSpan]]) -> Iterator[LayoutSpan]:
        lines = {column: rows_of(spans) for column, spans in cells.items() if spans}
        if _are_several_rows(list(lines.values())):
            for line in rows_of(span for spans in cells.values() for span in spans):
                texts = {at: "\t".join(span.text for span in line if span in cells[at]) for at in cells}
                yield self._span(texts, line, line[0].top, line[0].bottom)
        elif 0 < max(map(len, lines.values()), default=0) <= _MAX_CELL_LINES:
            texts = {column: _unwrapped(cell) for column, cell in lines.items()}
            every = [span for spans in cells.values() for span in spans]
            yield self._span(texts, every, self.ys[row], self.ys[row + 1])

    def _span(self, texts: dict[int, str], spans: list[LayoutSpan], top: float, bottom: float) -> LayoutSpan:
        text = "\t".join(texts.get(column, "") for column in range(len(self.xs) - 1))
        first = min(spans, key=lambda span: span.order)
        return LayoutSpan(text, self.xs[0], self.xs[-1], top, bottom, first.size, first.order, ruled=True)


def _are_several_rows(cells: list[list[list[LayoutSpan]]]) -> bool:
    """Returns whether the cells hold several unruled rows, going by stacked figures, which never wrap."""
    stacked = [sum(bool(_FIGURE.fullmatch(line[0].text)) for line in cell) for cell in cells]
    if max(stacked, default=0) > 2 or stacked.count(2) > 1:
        return True
    return len(cells) > 2 and max(stacked) > 0 and min(map(len, cells)) > 1


def _unwrapped(lines: list[list[LayoutSpan]]) -> str:
    return unwrapped([" ".join(span.text for span in line) for line in lines])

"""Recognises a table's rows in a PDF, where the lines of neighbouring cells may be read in turn.

Each column must keep its order, and what shares a line must share a row. So swapped values never match.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from jurat.comparison.alignment import matching_blocks
from jurat.comparison.passages import Passage, Side

_CELL = re.compile(r"[^|]*\|?")
_FRAGMENT = re.compile(r"[^\t|]+")
_MOST_ROWS = 40
_REACH = 40
_LONG_VALUE = 16


@dataclass
class _Cell:
    row: int
    column: int
    text: str
    read: int = 0

    @property
    def is_read(self) -> bool:
        return self.read == len(self.text)

    def pass_separator(self) -> None:
        """Passes the "/" or ";" that parts the cells of a table inside this one. A page shows none."""
        self.read += self.text.endswith(";") and self.text.startswith(("/", ";"), self.read)

    def opening_of(self, fragment: str) -> str:
        """Returns as much of a fragment's start as comes next in this cell."""
        ahead = self.text[self.read : self.read + len(fragment)]
        return ahead[: next((at for at, it in enumerate(ahead) if it != fragment[at]), len(ahead))]


def interleaved_rows(
    table: Side, rows: Sequence[Passage], page: Side, lines: Sequence[Passage]
) -> Iterator[tuple[list[Passage], list[Passage]]]:
    """Yields runs of `rows`, each with the run of `lines` that has just their words."""
    if not any(it.table for it in rows):
        return
    cells = [_texts(table, it, _CELL) for it in rows]
    fragments = [[text for text in _texts(page, it, _FRAGMENT) if text] for it in lines]
    i = j = 0
    while i < len(rows):
        window = cells[i : i + _MOST_ROWS]
        words = "\n".join(map("\n".join, window))
        for start in range(j, min(j + _REACH, len(lines))):
            is_likely = all(it[:4] in words for it in fragments[start])
            if is_likely and (found := _match(window, fragments, start)):
                count, j = found
                if any(it.table for it in rows[i : i + count]):
                    yield list(rows[i : i + count]), list(lines[start:j])
                i += count - 1
                break
        i += 1


def stray_labels(
    table: Side, rows: Sequence[Passage], lines: Sequence[Passage]
) -> dict[Passage, Passage | None]:
    """Finds the labels of long rows that a page gave away from their values, among passages that differ.

    Returns each such row without its label, and None for the label's line and for headings among those.
    """
    values = {}
    for row in rows:
        bar = table.plain.find("|", row.start, row.end)
        if row.table and bar > 0 and (tokens := table.tokens_within(bar, row.end)):
            values[row] = replace(row, start=tokens[0].start, key="\0".join(it.key for it in tokens))
    labels = [it.key.removesuffix(f"\0{values[it].key}") if it in values else it.key for it in rows]
    blocks = matching_blocks(labels, [it.key for it in lines])
    line_of = {rows[i + at]: j + at for i, j, size in blocks for at in range(size)}
    strays: dict[Passage, Passage | None] = {}
    for row, at in line_of.items():
        value, below = values.get(row), [it.key[:_REACH] for it in lines[at + 1 : at + 2]]
        if value and value.size > _LONG_VALUE and value.key[:_REACH] not in below:
            strays |= {row: value, lines[at]: None}
    for row, at in line_of.items():
        if not row.table and row.size <= _LONG_VALUE and at and lines[at - 1] in strays:
            strays |= {row: None, lines[at]: None}
    return strays


def _texts(side: Side, passage: Passage, piece: re.Pattern[str]) -> list[str]:
    """Returns the tokens of each piece of a passage, with no spaces, as a narrow cell breaks words."""
    pieces = piece.finditer(side.plain, passage.start, passage.end)
    return ["".join(token.key for token in side.tokens_within(*it.span())) for it in pieces]


def _match(rows: Sequence[list[str]], lines: Sequence[list[str]], start: int) -> tuple[int, int] | None:
    """Reads lines from `start` until they make up some whole rows. Returns how many, and the next line."""
    if not any(text[:1] == lines[start][0][:1] for text in rows[0]):
        return None
    columns: dict[int, list[_Cell]] = {}
    for row in reversed(range(len(rows))):
        for column, text in enumerate(rows[row]):
            if text:
                columns.setdefault(column, []).append(_Cell(row, column, text))
    reached = 0
    for at in range(start, len(lines)):
        last = None
        for fragment in lines[at]:
            is_beside = last is not None
            while fragment:
                options = [(it[-1].opening_of(fragment), it[-1]) for it in columns.values() if it]
                if not options:
                    return None
                words, cell = max(options, key=lambda it: (len(it[0]), -it[1].row, -it[1].column))
                if not words or (last and not _may_follow(last, cell, is_beside)):
                    return None
                cell.read += len(words)
                if words == fragment:
                    cell.pass_separator()
                if cell.is_read:
                    columns[cell.column].pop()
                elif words != fragment and (words[-1] + fragment[len(words)]).isalnum() and len(words) < 8:
                    return None
                fragment, last, is_beside = fragment[len(words) :], cell, False
                reached = max(reached, cell.row)
        if all(it[-1].row > reached for it in columns.values() if it):
            return reached + 1, at + 1
    return None


def _may_follow(last: _Cell, cell: _Cell, is_beside: bool) -> bool:
    """Whether one line may go on from one cell to another: beside it after a gap, or else as it wraps."""
    if is_beside:
        return cell.row == last.row and cell.column >= last.column
    return cell.read > 0 or not last.is_read or cell.row != last.row or cell.column > last.column

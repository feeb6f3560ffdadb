"""Finds the rows that name the columns of a sheet, so that a row can be quoted with them."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from jurat.knowledge.extraction import Extraction, PlaceKind

_LONGEST_NAMES = 1000
_LONGEST_NAME = 100
_CELL = re.compile(r"(?:(.*)!)?[A-Z]+(\d+)(:[A-Z]+\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_FIGURE = re.compile(r"""["\s(]*(?:[A-Z]{3} ?|[^\w\s]{0,2} ?)\d[\d\s.,:/'-]*\S{0,4}""")


class _Row(NamedTuple):
    sheet: str
    number: int
    start: int
    end: int
    cells: list[str]

    @property
    def has_figure(self) -> bool:
        return any(_FIGURE.fullmatch(it) and not _YEAR.fullmatch(it) for it in self.cells)

    @property
    def could_be_names(self) -> bool:
        return len(self.cells) > 1 and not self.has_figure and max(map(len, self.cells)) <= _LONGEST_NAME


class SheetTable(NamedTuple):
    start: int
    """Where its row of names begins."""
    first_row: int
    end: int
    names: str


class ColumnNames:
    def __init__(self, extraction: Extraction) -> None:
        self.tables = [
            SheetTable(names.start, names.end, end, _line(extraction.blanked, names))
            for _, rows in groupby(_rows(extraction), lambda it: it.sheet)
            for names, end in _tables(list(rows))
        ]

    def over(self, start: int, end: int) -> str | None:
        """Returns the names of the columns, as their row is written, if a span lies in the rows below it."""
        at = bisect_right(self.tables, end - 1, key=lambda it: it.start)
        table = self.tables[at - 1] if at else None
        return table.names if table and table.first_row <= start < table.end else None


def _rows(extraction: Extraction) -> Iterator[_Row]:
    row, file = None, 0
    for place in extraction.places:
        if place.kind is PlaceKind.PART:
            # Two attachments may have sheets of the same name.
            file += 1
        elif place.kind is PlaceKind.CELL and (cell := _CELL.fullmatch(place.label)):
            sheet, number = f"{file} {cell[1]}", int(cell[2])
            if not (words := extraction.blanked[place.start : place.end].strip()):
                continue
            if row and row[:2] == (sheet, number):
                row.cells.append(words)
                row = row._replace(end=place.end)
            else:
                yield from [row] if row else []
                row = _Row(sheet, number, place.start, place.end, [words])
    yield from [row] if row else []


def _tables(rows: list[_Row]) -> Iterator[tuple[_Row, int]]:
    """Yields each row of names in a sheet, and where the rows under it end.

    The first is the first row that is about as wide as the next, which a title is not. Any other comes
    after an empty row or a title, and has figures under it.
    """
    found: list[_Row] = []
    for before, (row, below) in zip(chain([None], rows), pairwise(rows), strict=False):
        stands_apart = before is None or before.number < row.number - 1 or len(before.cells) < len(row.cells)
        if not (stands_apart and row.could_be_names and len(row.cells) >= 0.6 * len(below.cells)):
            continue
        if found and before and len(before.cells) > 1 and before.number == row.number - 1:
            continue
        # Two columns of words are as likely to be labels and their values.
        is_first = not found and len(row.cells) > 2
        if is_first or (below.has_figure and len(below.cells) > 1):
            found.append(row)
    yield from zip(found, [*(it.start for it in found[1:]), rows[-1].end], strict=False)


def _line(text: str, row: _Row) -> str:
    """Returns a row from the start of its line, so that an empty first cell keeps its place."""
    line = " ".join(text[text.rfind("\n", 0, row.start) + 1 : row.end].replace("\t", " | ").split())
    return line if len(line) <= _LONGEST_NAMES else f"{line[:_LONGEST_NAMES]}…"

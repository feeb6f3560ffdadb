"""What a sheet's formatting adds to its values, and the text of a cell with it applied."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from python_calamine import CellError

from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Font, Paint, blends
from jurat.knowledge.parsing.composer import one_line
from jurat.knowledge.parsing.marks import joined
from jurat.knowledge.parsing.sheets.number_formats import formatted, section_for
from jurat.knowledge.parsing.symbols import in_unicode

Cell = tuple[int, int]
"""A row and a column, both from 0."""
Area = tuple[range, range]
Rows = list[list[object]]
_MARGIN_CODE = re.compile(r'(?i:page )?&P(?: of &N)?|&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z])|&(&)')
_EPOCH = datetime.date(1899, 12, 30)


@dataclass(frozen=True)
class CellStyle:
    number_format: str = ""
    font: Font = field(default_factory=Font)
    fill: Paint = CLEAR

    @cached_property
    def is_ordinary(self) -> bool:
        """Whether it shows each value, and adds nothing to one that is text."""
        is_simple = (
            not {";", "@", "["} & {*self.number_format} and not section_for(1, self.number_format).is_blank
        )
        return is_simple and self.font.written("1a", self.fill or PAPER) == "1a"


_PLAIN = CellStyle()


@dataclass(frozen=True)
class Restyling:
    """What a conditional format changes. Whatever is empty stays as the cell has it."""

    struck: bool = False
    ink: Paint = ()
    fill: Paint = CLEAR
    number_format: str = ""

    def over(self, other: "Restyling") -> "Restyling":
        return replace(other, **{name: to for name, to in vars(self).items() if to})


_UNCHANGED = Restyling()


@dataclass
class SheetFormatting:
    hidden: bool = False
    default: CellStyle = _PLAIN
    styles: dict[Cell, CellStyle] = field(default_factory=dict)
    runs: dict[Cell, list[tuple[str, Font | None]]] = field(default_factory=dict)
    """The pieces of each cell that has several fonts. None is the cell's own font."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merged: dict[Cell, Area] = field(default_factory=dict)
    restyled: list[Area] = field(default_factory=list)
    """Where a condition, a table's style or a picture may give other colours than the cell's own."""
    filled: list[Area] = field(default_factory=list)
    """The part of that where the fill may be another."""
    conditional: dict[Cell, Restyling] = field(default_factory=dict)

    def text(self, cell: Cell, value: object, change: Restyling = _UNCHANGED) -> str:
        style, runs = self.styles.get(cell, self.default), self.runs.get(cell)
        if cell in self.conditional:
            change = self.conditional[cell].over(change)
        hidden = self.hidden or self._is_folded(cell)
        code, behind = change.number_format or style.number_format, change.fill or style.fill or PAPER
        if change is _UNCHANGED and style.is_ordinary and not (hidden or runs):
            return (
                one_line(in_unicode(_shown(value, code), ""))
                if code or isinstance(value, str)
                else _shown(value, "")
            )
        section = section_for(value, code)
        if value == 0 and (section.is_blank or (change.ink and blends(change.ink, behind))):
            return ""  # Sheets commonly leave their zeros out.
        runs = runs if isinstance(value, str) else None
        pieces = [(text, font or style.font) for text, font in runs or [(_shown(value, code), None)]]
        if isinstance(value, str) and section.digits:
            pieces = [(section.before, style.font), *pieces, (section.after, style.font)]
        if (ink := section.ink or change.ink) or change.struck:
            pieces = [
                (text, replace(font, ink=ink or font.ink, struck=font.struck or change.struck))
                for text, font in pieces
            ]
        is_pale = self.restyled and not change.ink and any(blends(font.ink, behind) for _, font in pieces)
        if is_pale and _is_in(cell, self.restyled):
            behind = UNKNOWN
        hidden = hidden or section.is_blank
        return one_line(joined([font.written(text, behind, hidden=hidden) for text, font in pieces if text]))

    def may_be_filled(self, cell: Cell) -> bool:
        return _is_in(cell, self.filled)

    def _is_folded(self, cell: Cell) -> bool:
        """Returns whether all of a cell's rows or columns are hidden. A merged cell has several."""
        if not self.hidden_rows and not self.hidden_columns:
            return False
        rows, columns = self.merged.get(cell) or (cell[:1], cell[1:])
        return all(it in self.hidden_rows for it in rows) or all(it in self.hidden_columns for it in columns)


def cells_in(area: Area, rows: Rows) -> Iterator[Cell]:
    """Yields an area's cells that have a value."""
    for row in range(max(area[0].start, 0), min(area[0].stop, len(rows))):
        for column in range(max(area[1].start, 0), min(area[1].stop, len(rows[row]))):
            if rows[row][column] != "":
                yield row, column


@lru_cache(maxsize=2**14)
def column_of(letters: str) -> int:
    column = 0
    for letter in letters:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1


def margin_text(coded: str) -> str:
    """Returns a printed header or footer without its page number and its codes for fonts and places."""
    return _MARGIN_CODE.sub(lambda code: code[1] or " ", coded)


def _is_in(cell: Cell, areas: list[Area]) -> bool:
    return any(cell[0] in rows and cell[1] in columns for rows, columns in areas)


def _shown(value: object, code: str) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float() if code and section_for(value, code).is_date and 60 < value < 10**6:
            return str(_EPOCH + datetime.timedelta(days=int(value)))
        case int() | float():
            return formatted(value, code)
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return value.value
    return str(value)

"""What a sheet's formatting adds to its values, and the text of a cell with it applied."""

import datetime
from dataclasses import dataclass, field, replace

from python_calamine import CellError

from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Font, Paint, blends
from jurat.knowledge.parsing.composer import one_line
from jurat.knowledge.parsing.marks import joined
from jurat.knowledge.parsing.sheets.number_formats import formatted, section_for

Cell = tuple[int, int]
"""A row and a column, both from 0."""
Area = tuple[range, range]
_EPOCH = datetime.date(1899, 12, 30)


@dataclass(frozen=True)
class CellStyle:
    number_format: str = ""
    font: Font = field(default_factory=Font)
    fill: Paint = CLEAR


_PLAIN = CellStyle()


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

    def text(self, cell: Cell, value: object) -> str:
        style = self.styles.get(cell, self.default)
        section = section_for(value, style.number_format)
        if section.is_blank and value == 0:  # Sheets commonly leave their zeros out.
            return ""
        hidden = self.hidden or section.is_blank or self._is_folded(cell)
        runs = self.runs.get(cell) if isinstance(value, str) else None
        pieces = [(text, font or style.font) for text, font in runs or [(_shown(value, style), None)]]
        if isinstance(value, str) and section.digits:
            pieces = [(section.before, style.font), *pieces, (section.after, style.font)]
        if section.ink:
            pieces = [(text, replace(font, ink=section.ink)) for text, font in pieces]
        behind = style.fill or PAPER
        if self.restyled and any(blends(font.ink, behind) for _, font in pieces) and self._is_restyled(cell):
            behind = UNKNOWN
        return one_line(joined([font.written(text, behind, hidden=hidden) for text, font in pieces if text]))

    def _is_restyled(self, cell: Cell) -> bool:
        return any(cell[0] in rows and cell[1] in columns for rows, columns in self.restyled)

    def _is_folded(self, cell: Cell) -> bool:
        """Returns whether all of a cell's rows or columns are hidden. A merged cell has several."""
        if not self.hidden_rows and not self.hidden_columns:
            return False
        rows, columns = self.merged.get(cell) or (cell[:1], cell[1:])
        return all(it in self.hidden_rows for it in rows) or all(it in self.hidden_columns for it in columns)


def _shown(value: object, style: CellStyle) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case int() | float() if section_for(value, style.number_format).is_date and 60 < value < 10**6:
            return str(_EPOCH + datetime.timedelta(days=int(value)))
        case int() | float():
            return formatted(value, style.number_format)
        case datetime.datetime():
            return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
            return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case CellError():
            return value.value
    return str(value)

"""What an XLS workbook holds besides its values: formatting, comments and embedded files."""

import io
import struct
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd  # type: ignore[import-untyped]

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing.appearance import CLEAR, UNKNOWN, Font
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.embedded import CompoundFile, write_object
from jurat.knowledge.parsing.marks import Shift
from jurat.knowledge.parsing.sheets.cells import Area, CellStyle, Rows, SheetFormatting, margin_text
from jurat.knowledge.parsing.sheets.number_formats import BUILT_IN

# Record types, from [MS-XLS].
_CONTINUE, _OBJECT, _DRAWING_GROUP, _TEXT_OBJECT = 0x003C, 0x005D, 0x00EB, 0x01B6
_BACKGROUND_PICTURE, _CONDITION = 0x00E9, 0x01B1
_MARGINS = {0x0014: "header", 0x0015: "footer"}
_ENCRYPTION = 0x002F
_CELLS = {0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E}
_WHITES = (1, 9)
_RESTYLING = {0x01B0: 4, 0x0879: 16, 0x0872: 4, 0x0878: 4}
"""Conditional formats and tables, with where each record gives its range."""
_TICK_BOXES, _CHECKED = (b"\x0b\0", b"\x0c\0"), b"\x0a\0\x0c\0\x01\0"
_LOGO_BYTES = 20_000
_SHIFTS = {1: Shift.RAISED, 2: Shift.LOWERED}
_LEAST_HEIGHT, _LEAST_WIDTH = 40, 50


def check_columns(data: bytes) -> None:
    """Refuses a cell past the format's 256 columns. Calamine would fill memory with the grid up to it."""
    for kind, pieces in _records(_stream_of(CompoundFile(data))):
        if kind == _ENCRYPTION:
            return
        if kind in _CELLS and any(pieces[0][3:4]):
            raise CorruptFile("the workbook is corrupt (a cell lies past the last column); get a new copy")


def _stream_of(file: CompoundFile) -> bytes:
    return file.read("Workbook") or file.read("Book")


class XlsDetails:
    def __init__(self, data: bytes, out: TextComposer) -> None:
        self._out = out
        self._file = CompoundFile(data)
        self._stream = _stream_of(self._file)
        self._restyled = list(_restyled(self._stream))
        self._sheets: dict[str, SheetFormatting] = {}
        try:
            book = xlrd.open_workbook(
                file_contents=self._stream, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
            )
            styles = [_style(book, style) for style in book.xf_list]
            self._sheets = {sheet.name: self._formatting(book, sheet, styles) for sheet in book.sheets()}
        except Exception:  # noqa: BLE001 - xlrd raises errors of every type, and the values may still be whole.
            out.gap("the workbook's units and its hidden or struck cells were not read; save it as XLSX")

    def formatting(self, index: int, name: str, values: Rows) -> SheetFormatting:
        return self._sheets.get(name) or SheetFormatting()

    def write_attached(self) -> None:
        """Writes the printed headers, comments, text boxes, tick boxes and embedded files of every sheet."""
        box = ""
        for kind, pieces in _records(self._stream if self._file.has("Workbook") else b""):
            if kind == _OBJECT:
                box = "" if pieces[0][4:6] not in _TICK_BOXES else "☒ " if _CHECKED in pieces[0] else "☐ "
            elif kind == _TEXT_OBJECT:
                self._out.note("tick box" if box else "comment or text box", box + _text_of(*pieces))
            elif kind in _MARGINS:
                self._out.note(_MARGINS[kind], margin_text(_decoded(pieces[0][2:])))
            elif kind == _CONDITION and _conceals(pieces[0]):
                self._out.gap("a conditional format may hide or strike out cells; save the workbook as XLSX")
            elif kind == _DRAWING_GROUP and sum(map(len, pieces)) > _LOGO_BYTES:
                self._out.gap("the workbook's pictures were not read; save it as XLSX")
        for storage in self._file.storages:
            if storage.startswith("MBD") and "/" not in storage:
                write_object(self._file.wrapped_file(f"{storage}/"), "in the workbook", self._out)

    def _formatting(self, book: Any, sheet: Any, styles: list[CellStyle]) -> SheetFormatting:
        rows, columns = sheet.rowinfo_map.items(), sheet.colinfo_map.items()
        found = SheetFormatting(
            hidden_rows={
                index
                for index, row in rows
                if row.hidden or (row.height_mismatch and row.height < _LEAST_HEIGHT)
            },
            hidden_columns={
                index for index, column in columns if column.hidden or column.width < _LEAST_WIDTH
            },
            merged={(it[0], it[2]): (range(*it[:2]), range(*it[2:])) for it in sheet.merged_cells},
            restyled=self._restyled,
        )
        for row in range(sheet.nrows):
            for column, value in enumerate(sheet.row_values(row)):
                if value != "":
                    found.styles[row, column] = styles[sheet.cell_xf_index(row, column)]
        for cell, changes in sheet.rich_text_runlist_map.items():
            text = sheet.cell_value(*cell)
            found.runs[cell] = [
                (text[start:end], None if font is None else _font(book, font))
                for (start, font), (end, _) in pairwise([(0, None), *changes, (len(text), None)])
            ]
        return found


def _restyled(stream: bytes) -> Iterator[Area]:
    """Yields the ranges, on any sheet, that may have other colours than their cells state."""
    for kind, pieces in _records(stream):
        if kind == _BACKGROUND_PICTURE:
            yield range(2**16), range(2**8)
        elif kind in _RESTYLING and len(pieces[0]) >= _RESTYLING[kind] + 8:
            top, bottom, left, right = struct.unpack_from("<4H", pieces[0], _RESTYLING[kind])
            yield range(top, bottom + 1), range(left, right + 1)


def _conceals(rule: bytes) -> bool:
    """Whether a conditional format has a number format, a struck font, or a white one on no fill."""
    flags = int.from_bytes(rule[6:10], "little")
    has_format, has_font, has_fill = (flags >> bit & 1 for bit in (25, 26, 29))
    if has_format or not has_font or len(rule) < 130:
        return bool(has_format)
    style, colour, unchanged = struct.unpack_from("<I8xI4xI", rule, 80)
    return bool(style & ~unchanged & 0x80) or (colour in _WHITES and not has_fill)


def _style(book: Any, style: Any) -> CellStyle:
    code = BUILT_IN.get(style.format_key, "")
    if style.format_key in book.format_map:
        code = book.format_map[style.format_key].format_str or code
    solid = (book.colour_map.get(style.background.pattern_colour_index),)
    fill = {0: CLEAR, 1: solid}.get(style.background.fill_pattern, UNKNOWN)
    return CellStyle(code, _font(book, style.font_index), fill)


def _font(book: Any, index: int) -> Font:
    if index >= len(book.font_list):
        return Font()
    font = book.font_list[index]
    ink = (book.colour_map.get(font.colour_index),)
    return Font(font.name, font.height / 20 or 10, ink, bool(font.struck_out), _SHIFTS.get(font.escapement))


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Yields each record's type, and its data with that of the records that continue it."""
    position, current, pieces = 0, 0, list[bytes]()
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        if kind != _CONTINUE:
            yield current, pieces
            current, pieces = kind, []
        pieces.append(stream[position + 4 : position + 4 + size])
        position += 4 + size
    yield current, pieces


def _text_of(header: bytes, *pieces: bytes) -> str:
    """Decodes a text object. Later pieces are formatting."""
    length, text = int.from_bytes(header[10:12], "little"), ""
    for piece in pieces:
        if len(text) < length:
            text += _decoded(piece)
    return text[:length]


def _decoded(string: bytes) -> str:
    """Decodes a string whose first byte says if it is UTF-16."""
    return string[1:].decode("utf-16-le" if string[:1] == b"\x01" else "latin-1", "replace")

"""Writes a workbook's sheets. Calamine reads the values, and each format's own reader adds the rest."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from jurat.knowledge.extraction import (
    CorruptFile,
    EncryptedFile,
    Extraction,
    OversizedFile,
    UnsupportedFile,
)
from jurat.knowledge.parsing.composer import CELL_BREAK, PARAGRAPH_BREAK, TextComposer, one_line
from jurat.knowledge.parsing.drawings import Drawings
from jurat.knowledge.parsing.grid import CellPlaces
from jurat.knowledge.parsing.kinds import COMPOUND_MAGIC, ZIP_MAGIC
from jurat.knowledge.parsing.libreoffice import convert
from jurat.knowledge.parsing.marks import marked
from jurat.knowledge.parsing.package import Package
from jurat.knowledge.parsing.sheets.cells import Rows, SheetFormatting
from jurat.knowledge.parsing.sheets.xls import XlsDetails, check_columns
from jurat.knowledge.parsing.sheets.xlsx import XlsxDetails
from jurat.knowledge.parsing.task import ParseTask

MOST_CELLS = 100_000_000


def read(data: bytes, task: ParseTask) -> Extraction:
    if data.startswith(COMPOUND_MAGIC):
        check_columns(data)
    with _calamine("the workbook"):
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    out, cells = TextComposer(task), CellPlaces()
    drawings = Drawings(out, task)
    details = (
        XlsDetails(data, out) if data.startswith(COMPOUND_MAGIC) else _as_xlsx(data, out, drawings, task)
    )
    for index, sheet in enumerate(workbook.sheets_metadata):
        name, hidden = one_line(sheet.name), sheet.visible != SheetVisibleEnum.Visible
        rows: Rows = []
        if sheet.typ == SheetTypeEnum.WorkSheet:
            rows = _rows(workbook, index, name)
            formatting = details.formatting(index, sheet.name, rows) if details else SheetFormatting()
            formatting.hidden = hidden
            _write_cells(rows, name, formatting, out, cells)
        if isinstance(details, XlsxDetails):
            details.write_attached(index, sheet.name, rows, hidden=hidden)
        task.advance()
    if isinstance(details, XlsDetails):
        details.write_attached()
    drawings.write_embedded_files()
    return out.finish(cells.places)


def _as_xlsx(data: bytes, out: TextComposer, drawings: Drawings, task: ParseTask) -> XlsxDetails | None:
    """Opens the workbook's XML. XLSB and ODS are converted for it, but keep the values that they saved."""
    package = Package(data) if data.startswith(ZIP_MAGIC) else None
    source = "ods" if package and package.has("content.xml") else "xlsb"
    if package and source == "xlsb" and package.main().name.endswith(".xml"):
        return XlsxDetails(data, out, drawings)
    try:
        return XlsxDetails(convert(source, "xlsx", data, task), out, drawings)
    except (UnsupportedFile, CorruptFile) as error:
        out.gap(f"only the cells' values were read, without units, marks or comments: {error}")
        return None


@contextmanager
def _calamine(subject: str) -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise EncryptedFile("the workbook is encrypted; save a copy without its password") from error
    except BaseException as error:
        # A panic in Rust is no Exception, and its class cannot be imported.
        damage = isinstance(error, CalamineError | OSError | ValueError | OverflowError)
        if not damage and type(error).__name__ != "PanicException":
            raise
        if "limit exceeded" in str(error):
            raise _too_wide(subject) from error
        raise CorruptFile(f"{subject} is corrupt ({one_line(str(error))[:200]}); get a new copy") from error


def _too_wide(subject: str) -> OversizedFile:
    return OversizedFile(f"{subject} spans too many cells; delete the rows and columns past its data")


def _rows(workbook: Any, index: int, name: str) -> Rows:
    with _calamine(f"sheet {name}"):
        sheet = workbook.get_sheet_by_index(index, load_merged_cells=False)
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > MOST_CELLS:
            raise _too_wide(f"sheet {name}")
        rows: Rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    return rows


def _write_cells(
    rows: Rows, name: str, formatting: SheetFormatting, out: TextComposer, cells: CellPlaces
) -> None:
    separator = PARAGRAPH_BREAK
    for number, row in enumerate(rows):
        if row.count("") == len(row):
            continue
        texts = {
            column: text
            for column, value in enumerate(row)
            if value != "" and (text := formatting.text((number, column), value))
        }
        if texts:
            if separator == PARAGRAPH_BREAK:
                out.paragraph(marked(name, hidden=formatting.hidden), level=1)
            cells.add_row(name, number + 1, _write_row(texts, separator, out))
            separator = "\n"


def _write_row(texts: dict[int, str], separator: str, out: TextComposer) -> list[tuple[int, int, int]]:
    line, spans, previous = "", [], 0
    for column, text in texts.items():
        if skipped := column - previous:
            line = (line + CELL_BREAK.rstrip() * skipped).lstrip() + " "
        spans.append((column, len(line), len(line) + len(text)))
        line, previous = line + text, column
    offset = out.write(line, separator)
    return [(column, offset + start, offset + end) for column, start, end in spans]

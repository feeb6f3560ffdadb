"""Workbooks. Calamine reads the values; for XLSX, the XML adds what it leaves out."""

import datetime
import html
import io
import re
from dataclasses import dataclass, field
from typing import Any

from lxml import etree
from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError, SheetTypeEnum

from jurat.knowledge.extraction import EncryptedFile, Extraction, OversizedFile
from jurat.knowledge.parsing.composer import CELL_BREAK, PARAGRAPH_BREAK, TextComposer, one_line
from jurat.knowledge.parsing.grid import CellPlaces, column_name
from jurat.knowledge.parsing.kinds import ZIP_MAGIC
from jurat.knowledge.parsing.marks import SHIFTS
from jurat.knowledge.parsing.package import (
    Drawings,
    Element,
    Package,
    Part,
    attribute,
    child,
    drawn_paragraphs,
    rich_text,
)
from jurat.knowledge.parsing.sheet_extras import write_extras
from jurat.knowledge.parsing.task import ParseTask

_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%"}
_LITERALS = re.compile(r'"[^"]*"|\\.|_.|\[[^]]*]')
_CURRENCY = re.compile(r"\[\$([^]-]+)|(?<!\[)([$€£¥￥])")
_MARGIN = re.compile(rb"[<:](?:odd|even|first)(Header|Footer)[^>]*>([^<]+)</")
_MARGIN_CODE = re.compile(r'(?i:page )?&P(?: of &N)?|&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z])|&(&)')


@dataclass
class _Details:
    formats: dict[str, str] = field(default_factory=dict)
    """The number format of each cell whose format changes what the value means."""
    texts: dict[str, str] = field(default_factory=dict)
    """The text of each cell in which some of it is raised or lowered."""
    uncalculated: list[str] = field(default_factory=list)
    margins: list[tuple[str, str]] = field(default_factory=list)
    """The label and text of each printed header and footer."""


def read(data: bytes, task: ParseTask) -> Extraction:
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError as error:
        raise EncryptedFile("the workbook is encrypted; save a copy without its password") from error
    out, cells = TextComposer(task), CellPlaces()
    drawings = Drawings(out, task)
    parts, formats, strings = _sheet_parts(data)
    for index, sheet in enumerate(workbook.sheets_metadata):
        name, part = one_line(sheet.name), parts.get(sheet.name)
        details = _details(part, formats, strings) if part else _Details()
        if sheet.typ == SheetTypeEnum.WorkSheet:
            _write_cells(_rows(workbook, index, name), name, details, out, cells)
        if missing := details.uncalculated:
            more = f" and {len(missing) - 1} more cells" if len(missing) > 1 else ""
            out.gap(
                f"{name}!{missing[0]}{more}: a formula has no saved value; recalculate and save the workbook"
            )
        for edge, text in details.margins:
            out.note(edge, text)
        if part:
            _write_attached(part, name, out, drawings)
        task.advance()
    drawings.write_embedded_files()
    if not parts:
        write_extras(data, out)
    return out.finish(cells.places)


def _rows(workbook: Any, index: int, name: str) -> list[list[object]]:
    try:
        rows: list[list[object]] = workbook.get_sheet_by_index(index, load_merged_cells=False).to_python(
            skip_empty_area=False, preserve_errors=True
        )
    except CalamineError as error:
        if "limit exceeded" not in str(error):
            raise
        raise OversizedFile(
            f"sheet {name} spans too many cells; delete the rows and columns past its data"
        ) from error
    return rows


def _write_cells(
    rows: list[list[object]], name: str, details: _Details, out: TextComposer, cells: CellPlaces
) -> None:
    separator = PARAGRAPH_BREAK
    for number, row in enumerate(rows, 1):
        if texts := _texts(row, number, details):
            if separator == PARAGRAPH_BREAK:
                out.paragraph(name, level=1)
            cells.add_row(name, number, _write_row(texts, separator, out))
            separator = "\n"


def _texts(row: list[object], number: int, details: _Details) -> dict[int, str]:
    texts = {}
    for column, cell in enumerate(row):
        if cell != "":
            name = f"{column_name(column)}{number}"
            if text := _shown(details.texts.get(name, cell), details.formats.get(name, "")):
                texts[column] = text
    return texts


def _write_row(texts: dict[int, str], separator: str, out: TextComposer) -> list[tuple[int, int, int]]:
    line, spans, previous = "", [], 0
    for column, text in texts.items():
        if skipped := column - previous:
            line = (line + CELL_BREAK.rstrip() * skipped).lstrip() + " "
        spans.append((column, len(line), len(line) + len(text)))
        line, previous = line + text, column
    offset = out.write(line, separator)
    return [(column, offset + start, offset + end) for column, start, end in spans]


def _shown(cell: object, number_format: str) -> str:
    match cell:
        case bool():
            return "TRUE" if cell else "FALSE"
        case int() | float():
            return _number(cell, number_format)
        case datetime.datetime():
            return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case CellError():
            return cell.value
    return one_line(str(cell))


def _number(number: float, number_format: str) -> str:
    """Formats a number at the 15 digits that Excel keeps, never rounded as the cell may show it."""
    if "%" in _LITERALS.sub("", number_format):
        return f"{number * 100:.15g}%"
    text = str(int(number)) if number == int(number) and abs(number) < 1e21 else f"{number:.15g}"
    if currency := _CURRENCY.search(number_format):
        return f"{currency[1] or currency[2]}{text}"
    return text.zfill(len(number_format)) if re.fullmatch("0+", number_format) and text.isdigit() else text


def _sheet_parts(data: bytes) -> tuple[dict[str, Part], dict[str, str], dict[str, str]]:
    """Returns each sheet's XML by name, and by index the number formats and shared strings that matter."""
    package = Package(data) if data.startswith(ZIP_MAGIC) else None
    main = package.main() if package and package.has("_rels/.rels") else None
    if main is None or not main.name.endswith(".xml"):
        return {}, {}, {}
    parts = {
        sheet.get("name", ""): part for sheet in main.xml().iter("{*}sheet") if (part := main.follow(sheet))
    }
    formats = {}
    for styles in (part.xml() for part in main.related("styles")):
        custom = {
            code.get("numFmtId"): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/*")
        }
        for index, style in enumerate(styles.iterfind("{*}cellXfs/*")):
            code = custom.get(style.get("numFmtId")) or _BUILT_IN_FORMATS.get(style.get("numFmtId", ""), "")
            if "%" in code or _CURRENCY.search(code) or re.fullmatch("00+", code):
                formats[str(index)] = code
    strings = {
        str(index): rich_text(string)
        for shared in main.related("sharedStrings")
        if b"vertAlign" in shared.data()
        for index, string in enumerate(shared.xml().iterfind("{*}si"))
        if _is_shifted(string)
    }
    return parts, formats, strings


def _is_shifted(string: Element) -> bool:
    return any(attribute(setting, "val") in SHIFTS for setting in string.iter("{*}vertAlign"))


def _details(part: Part, formats: dict[str, str], strings: dict[str, str]) -> _Details:
    details, data = _Details(), part.data()
    for edge, text in _MARGIN.findall(data, max(data.rfind(b"sheetData>"), 0)):
        printed = _MARGIN_CODE.sub(lambda code: code[1] or " ", html.unescape(text.decode()))
        details.margins.append((edge.decode().lower(), printed))
    if not formats and not strings and not re.search(rb"[<:](?:f|vertAlign)[ >/]", data):
        return details
    for _, row in etree.iterparse(io.BytesIO(data), tag="{*}row", resolve_entities=False):
        for cell in row:
            if code := formats.get(cell.get("s")):
                details.formats[cell.get("r")] = code
            if cell.get("t") == "s" and (string := strings.get(cell.findtext("{*}v"))):
                details.texts[cell.get("r")] = string
            elif cell.get("t") == "inlineStr" and _is_shifted(cell):
                details.texts[cell.get("r")] = rich_text(cell)
            if child(cell, "f") is not None and child(cell, "is") is None:
                saved = child(cell, "v")
                if saved is None or (not saved.text and cell.get("t") != "str"):
                    details.uncalculated.append(cell.get("r", "?"))
        row.clear()
    return details


def _write_attached(part: Part, sheet: str, out: TextComposer, drawings: Drawings) -> None:
    where = f"on sheet {sheet}"
    # A threaded comment is stored again as a plain one, for older readers.
    for comments in part.related("comments"):
        for comment in comments.xml().iter("{*}comment"):
            cell = f"{sheet}!{comment.get('ref')}"
            out.note(f"comment on {cell}", f"[Comment on {cell}] {rich_text(comment)}")
    for drawing in part.related("drawing"):
        root = drawing.xml()
        out.note("text box", *drawn_paragraphs(root))
        drawings.write(root, drawing, where)
    for embedded in part.related("oleObject", "package"):
        drawings.embed(embedded, where)

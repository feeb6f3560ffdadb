"""Renders a draft or product as an Excel workbook: the report, the grid, the findings and quotations."""

import io
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

import xlsxwriter

from jurat.application.exports.findings import (
    EXCERPT,
    is_rejected,
    is_unqualified,
    is_unseen,
    moment,
    tone_of,
)
from jurat.application.exports.outline import (
    ACCENT,
    FILL,
    INK,
    RULE,
    Heading,
    Notice,
    Paragraph,
    Table,
    Tone,
    printable,
    shortened,
    tidy,
)
from jurat.application.exports.report import ReportComposer
from jurat.matters.content import Column, Entry, Quotation, ReportData, Row

# Excel allows 32,767 units of UTF-16, and a character takes one or two.
_CELL_UNITS = 32_767
_PART = 16_000
_LINE_POINTS = 13.5
_MAX_ROW_POINTS = 409
_REPORT_WIDTHS = (30, 48, 70)
_ITEMS_A_PAGE = 4

Value = str | float | None


@dataclass(frozen=True)
class _CellStyle:
    ink: str = INK["plain"]
    fill: str | None = None
    bold: bool = False
    size: int = 10
    ruled: bool = True
    wrapped: bool = True
    number: str = "General"


_PLAIN = _CellStyle()
_HEADER = _CellStyle("FFFFFF", ACCENT, bold=True)


def as_xlsx(report_data: ReportData) -> bytes:
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        _Workbook(book, report_data).write()
    return saved.getvalue()


def _toned(tone: Tone) -> _CellStyle:
    return _CellStyle(INK[tone], None if tone == "plain" else FILL[tone])


def _table_cell(cell: Sequence[Paragraph]) -> tuple[Value, _CellStyle]:
    return "\n".join(it.text for it in cell), _CellStyle(INK[cell[0].tone if cell else "plain"])


def _lines(text: str, width: int) -> int:
    """Estimates a text's line count. Excel does not fit a row to a merged cell, and others fit none."""

    def length(line: str) -> int:
        wide = 0 if line.isascii() else sum(unicodedata.east_asian_width(it) in "WF" for it in line)
        return len(line) + wide

    return sum(length(line) // width + 1 for line in text[:4000].split("\n"))


class _Workbook:
    def __init__(self, book: Any, report_data: ReportData) -> None:
        self._book = book
        self._content = report_data.content
        self._composer = ReportComposer(report_data)
        self._say, self._words = self._composer.say, self._composer.words
        self._outline = self._composer.without_the_grid()
        self._playbooks: dict[UUID | None, str | None] = {it.id: it.playbook for it in self._content.rows}
        self._formats: dict[_CellStyle, Any] = {}

    def write(self) -> None:
        created = self._outline.as_of
        title = shortened(self._outline.title, 250)
        self._book.set_properties({"title": title, "status": self._outline.status, "created": created})
        self._report()
        self._grid()
        columns = self._composer.columns
        entries = [it for it in self._content.entries if columns[it.column].capability != "report"]
        self._findings(entries)
        self._quotations(entries)

    def _format(self, look: _CellStyle) -> Any:
        if look not in self._formats:
            style = {"font_color": f"#{look.ink}", "bold": look.bold, "font_size": look.size, "valign": "top"}
            # The prefix keeps text from turning into a formula when somebody edits the cell.
            style |= {"text_wrap": look.wrapped, "num_format": look.number, "quote_prefix": True}
            style |= {"bg_color": f"#{look.fill}"} if look.fill else {}
            style |= {"border": 1, "border_color": f"#{RULE}"} if look.ruled else {}
            self._formats[look] = self._book.add_format(style)
        return self._formats[look]

    def _put(self, sheet: Any, row: int, column: int, value: Value, look: _CellStyle = _PLAIN) -> None:
        style = self._format(look)
        if value is None or value == "":
            sheet.write_blank(row, column, None, style)
        elif not isinstance(value, str):
            sheet.write_number(row, column, value, style)
        else:
            text = printable(value)
            if len(units := text.encode("utf-16-le")) > 2 * _CELL_UNITS:
                text = units[: 2 * (_CELL_UNITS - 100)].decode("utf-16-le", "ignore") + self._say("cut")
            # XlsxWriter takes a string of this form for rich text, and writes it into the file unescaped.
            if text.startswith("<r>") and text.endswith("</r>"):
                text = f"{text[: _CELL_UNITS - 1]} "
            sheet.write_string(row, column, text, style)

    def _sheet(self, name: str, widths: Sequence[int]) -> Any:
        outline, sheet = self._outline, self._book.add_worksheet(self._say(f"sheet.{name}"))
        for column, width in enumerate(widths):
            sheet.set_column(column, column, width)
        banner = _CellStyle(INK[outline.tone], FILL[outline.tone], True, 12, ruled=False, wrapped=False)
        self._put_row(sheet, 0, [(None, banner)] * len(widths), widths)
        self._put(sheet, 0, 0, f"{outline.status} · {moment(outline.as_of)}", banner)
        sheet.set_row(0, 20)
        sheet.hide_gridlines(2)
        sheet.set_paper(9)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        sheet.set_header(f"&R&B{outline.status}")
        sheet.set_footer("&C&P / &N")
        return sheet

    def _put_row(
        self,
        sheet: Any,
        row: int,
        cells: Sequence[tuple[Value, _CellStyle]],
        widths: Sequence[int],
        most: int = 30,
    ) -> None:
        lines = 1.0
        for column, ((value, look), width) in enumerate(zip(cells, widths, strict=False)):
            self._put(sheet, row, column, value, look)
            if isinstance(value, str):
                lines = max(lines, _lines(value, width * 10 // look.size) * look.size / 10)
        sheet.set_row(row, min(_MAX_ROW_POINTS, min(lines, most) * _LINE_POINTS + 4))

    def _listing(
        self,
        name: str,
        header: Sequence[tuple[str, int]],
        rows: Iterable[Sequence[tuple[Value, _CellStyle]]],
        frozen: int,
    ) -> Any:
        widths = [width for _, width in header]
        sheet, last = self._sheet(name, widths), 1
        self._put_row(sheet, 1, [(title, _HEADER) for title, _ in header], [it - 2 for it in widths], 4)
        for last, cells in enumerate(rows, 2):
            self._put_row(sheet, last, cells, widths, 8)
        sheet.autofilter(1, 0, last, len(header) - 1)
        sheet.freeze_panes(2, frozen)
        sheet.repeat_rows(1)
        return sheet

    def _report(self) -> None:
        sheet, row = self._sheet("report", _REPORT_WIDTHS), 0
        for row, cells in enumerate(self._report_rows(), 1):
            last = len(cells) - 1
            if 0 <= last < 2:
                sheet.merge_range(row, last, row, 2, "", self._format(cells[last][1]))
            self._put_row(sheet, row, cells, [*_REPORT_WIDTHS[:last], sum(_REPORT_WIDTHS[last:])])

    def _report_rows(self) -> Iterator[Sequence[tuple[Value, _CellStyle]]]:
        free = replace(_PLAIN, ruled=False)

        def look(paragraph: Paragraph) -> _CellStyle:
            is_small = paragraph.style in ("note", "source") and paragraph.tone == "plain"
            return replace(
                free, ink=INK["muted" if is_small else paragraph.tone], bold=paragraph.style == "strong"
            )

        yield [(self._outline.title, replace(free, ink=ACCENT, bold=True, size=18))]
        for block in self._outline.blocks:
            match block:
                case Heading():
                    yield []
                    yield [(block.text, replace(free, ink=ACCENT, bold=True, size=17 - 3 * block.level))]
                case Paragraph():
                    yield [(block.text, look(block))]
                case Notice():
                    yield from (
                        [(it.text, replace(look(it), fill=FILL[block.tone]))] for it in block.paragraphs
                    )
                case Table():
                    if block.header:
                        yield [(name, _HEADER) for name in block.header]
                    for cells in block.rows:
                        yield list(map(_table_cell, cells))

    def _grid(self) -> None:
        composer = self._composer
        header = [(self._say("contract"), 38), *((column.title, 28) for column in composer.grid)]
        rows = (
            [
                ("\n".join([row.document, *(it.text for it in composer.family(row))]), _CellStyle(bold=True)),
                *(self._grid_cell(row, it) for it in composer.grid),
            ]
            for row in self._content.rows
        )
        sheet = self._listing("grid", header, rows, 1)
        sheet.repeat_columns(0)
        sheet.fit_to_pages(len(composer.grid) // _ITEMS_A_PAGE + 1, 0)

    def _grid_cell(self, row: Row, column: Column) -> tuple[Value, _CellStyle]:
        """Returns a grid cell's text and look. The text is brief, so that a column can be filtered by it."""
        say, entry = self._say, self._composer.cells.get((row.id, column.id))
        if not column.applies_to(row):
            return None, _toned("muted")
        if entry is None:
            return say("not_reviewed"), _toned("caution")
        lines = [shortened(it.text, EXCERPT) for it in self._words.verdict(entry, column)]
        notes = {
            self._words.missed(entry): is_unseen(entry),
            say("flag"): bool(entry.flags),
            self._decided(entry): True,
            say("partial"): entry.provenance.partial,
            say("unqualified"): is_unqualified(entry),
        }
        lines += [note for note, applies in notes.items() if applies]
        return "\n".join(dict.fromkeys(lines)), replace(_toned(tone_of(entry)), bold=bool(entry.flags))

    def _decided(self, entry: Entry) -> str:
        if entry.decision is None:
            return self._say("undecided")
        return self._say.joined(
            [self._say(f"decided.{entry.decision.kind}"), self._words.qualifiers(entry.decision)]
        )

    def _place(self, number: int, entry: Entry) -> list[tuple[Value, _CellStyle]]:
        contract = self._composer.contracts[entry.row] if entry.row else self._say("whole_matter")
        return [(number, _PLAIN), (contract, _PLAIN), (self._composer.columns[entry.column].title, _PLAIN)]

    def _findings(self, entries: list[Entry]) -> None:
        widths = {"column.number": 7, "contract": 30, "item": 22, "column.status": 14, "column.value": 18}
        widths |= {"position": 18, "column.summary": 36, "evidence": 70, "column.missed": 11, "flag": 26}
        widths |= {
            "column.decision": 20,
            "column.by": 14,
            "column.at": 20,
            "reason": 26,
            "column.provider": 24,
            "column.sides": 26,
            "playbook": 16,
        }
        rows = (self._place(number, it) + self._finding(it) for number, it in enumerate(entries, 1))
        self._listing("findings", [(self._say(name), width) for name, width in widths.items()], rows, 3)

    def _finding(self, entry: Entry) -> list[tuple[Value, _CellStyle]]:
        say, words, column = self._say, self._words, self._composer.columns[entry.column]
        decision, provenance, toned = entry.decision, entry.provenance, _toned(tone_of(entry))
        leads = {"quotation": "", "nearest": say("pair", say("nearest"), "")}
        quoted = [f"{leads[kind]}{tidy(it.quote)}\n— {words.source(it)}" for kind, it in self._quoted(entry)]
        missed = say("column.unmeasured") if provenance.recall is None else round(1 - provenance.recall, 4)
        caveat = say("partial") if provenance.partial else ""
        provider = " ".join(filter(None, [provenance.provider, provenance.version]))
        return [
            (words.status(entry), toned),
            (words.value(entry, column), _PLAIN),
            (words.position(entry, column), toned),
            (
                "\n".join(
                    filter(None, [words.summary(entry, column), caveat, words.previous(entry, column)])
                ),
                _PLAIN,
            ),
            ("\n".join(quoted), _PLAIN),
            (missed if is_unseen(entry) else None, _CellStyle(number="0%")),
            (say.joined(dict.fromkeys(map(words.cause, entry.flags)), "semicolon"), _CellStyle(INK["bad"])),
            (self._decided(entry), _PLAIN),
            (decision.by if decision else None, _PLAIN),
            (moment(decision.at) if decision else None, _PLAIN),
            (decision.reason if decision else None, _PLAIN),
            (say("aside", provider, say("unqualified")) if is_unqualified(entry) else provider, _PLAIN),
            (words.sides(entry), _PLAIN),
            (self._playbooks.get(entry.row) if column.playbooks else None, _PLAIN),
        ]

    def _quoted(self, entry: Entry) -> list[tuple[str, Quotation]]:
        if is_rejected(entry):
            return []
        cited = [("quotation", it) for it in entry.conclusion.citations]
        return cited + [("nearest", it) for it in entry.conclusion.nearest]

    def _quotations(self, entries: list[Entry]) -> None:
        widths = {"column.finding": 10, "contract": 30, "item": 22, "column.kind": 16, "quotation": 90}
        widths |= {
            "document": 30,
            "column.page": 8,
            "column.clause": 14,
            "column.start": 11,
            "column.end": 11,
        }
        rows = []
        for number, entry in enumerate(entries, 1):
            for kind, quotation in self._quoted(entry):
                # A quotation that is too long for a cell goes on in the next row.
                for offset in range(0, len(quotation.quote) or 1, _PART):
                    part, start = quotation.quote[offset : offset + _PART], quotation.start + offset
                    end = start + len(part)
                    values = [
                        self._say.joined([self._say(kind), self._say.omitted(quotation)]),
                        part,
                        quotation.document,
                        quotation.page,
                        quotation.clause,
                        start,
                        end,
                    ]
                    rows.append(self._place(number, entry) + [(value, _PLAIN) for value in values])
        self._listing("quotations", [(self._say(name), width) for name, width in widths.items()], rows, 3)

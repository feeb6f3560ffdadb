"""Renders a register as an Excel workbook: a row for each contract, and then the citations and working."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple

import xlsxwriter

from jurat.application.exports.outline import ACCENT, FILL, INK, RULE, Tone, printable, shortened, tidy
from jurat.capabilities.key_terms.terms import TermName
from jurat.register.items import RegisterItem, RegisterTerm
from jurat.register.labels import Language, RegisterLabels

# Excel allows 32,767 units of UTF-16 in a cell, and a character takes one or two.
_CELL_CHARACTERS = 16_000
# Excel has no earlier dates, and miscounts the two months before this.
_FIRST_DAY = date(1900, 3, 1)
_DATES = (TermName.AGREEMENT_DATE, TermName.EFFECTIVE_DATE, TermName.EXPIRY_DATE)
_WIDE = ("counterparty", TermName.PARTIES, TermName.LIABILITY_CAP, TermName.FORUM)


class _Cell(NamedTuple):
    value: str | int | date
    tone: Tone = "plain"


def as_xlsx(
    items: Sequence[RegisterItem], title: str, language: Language, not_contracts: int, *, in_progress: bool
) -> bytes:
    saved, say = io.BytesIO(), RegisterLabels(language)
    legend = " ".join([say("in_progress") if in_progress else "", say("legend", not_contracts)]).strip()
    names = list(items[0].terms) if items else list(TermName)
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        book.set_properties({"title": printable(title)})
        writer = _SheetWriter(book)
        widths = {"contract": 36, **{name: 32 if name in _WIDE else 15 for name in names}}
        widths |= {"column.status": 12, "column.family": 36, "column.remarks": 60}
        header = [(say(name), width) for name, width in widths.items()]
        writer.write(say("sheet.register"), header, (_contract_row(it, say) for it in items), legend)
        widths = {"contract": 36, "column.term": 20, "column.value": 24, "column.working": 50}
        widths |= {"column.quotation": 90, "column.source": 40, "column.start": 10, "column.end": 10}
        header = [(say(name), width) for name, width in widths.items()]
        writer.write(say("sheet.evidence"), header, (row for it in items for row in _evidence_rows(it, say)))
    return saved.getvalue()


def _value_cell(name: str, term: RegisterTerm, say: RegisterLabels) -> _Cell:
    tone: Tone = "muted" if term.value is None else "plain"
    if term.correction:
        tone = "bad" if term.correction.contract_changed else "caution"
    if (
        name in _DATES
        and isinstance(term.value, str)
        and (day := date.fromisoformat(term.value)) >= _FIRST_DAY
    ):
        return _Cell(day, tone)
    return _Cell(say.value(name, term), tone)


def _contract_row(item: RegisterItem, say: RegisterLabels) -> list[_Cell]:
    remarks = [f"{it.document}: {it.reason}" for it in item.missing]
    remarks += [
        f"{say(name)}: {line}" for name, it in item.terms.items() for line in say.correction(name, it)
    ]
    return [
        _Cell(item.document),
        *(_value_cell(name, term, say) for name, term in item.terms.items()),
        _Cell(say(item.status), "plain" if item.status == "read" else "caution"),
        _Cell("\n".join(say.family(item))),
        _Cell("\n".join(remarks)),
    ]


def _evidence_rows(item: RegisterItem, say: RegisterLabels) -> Iterator[list[_Cell]]:
    for name, term in item.terms.items():
        read = (term.correction and term.correction.extracted) or term
        working = "\n".join(filter(None, [*say.correction(name, term), read.working]))
        lead = [_Cell(item.document), _Cell(say(name)), _value_cell(name, term, say), _Cell(working)]
        for cited in read.citations:
            place = _Cell(say.source(cited)), _Cell(cited.start), _Cell(cited.end)
            yield [*lead, _Cell(tidy(cited.quote)), *place]
        if working and not read.citations:
            yield lead


class _SheetWriter:
    def __init__(self, book: Any) -> None:
        self._book = book
        # The prefix keeps text from turning into a formula when somebody edits the cell.
        self._text = {tone: self._format(tone, quote_prefix=True) for tone in INK}
        self._date = {tone: self._format(tone, num_format="yyyy-mm-dd", align="left") for tone in INK}
        self._header = self._format("plain", bold=True, font_color="#FFFFFF", bg_color=f"#{ACCENT}")

    def _format(self, tone: Tone, **more: object) -> Any:
        style = {"font_color": f"#{INK[tone]}", "font_size": 10, "valign": "top", "text_wrap": True}
        style |= {"border": 1, "border_color": f"#{RULE}", "bg_color": f"#{FILL[tone]}"}
        return self._book.add_format(style | more)

    def write(
        self, name: str, header: Sequence[tuple[str, int]], rows: Iterable[list[_Cell]], note: str = ""
    ) -> None:
        sheet, row = self._book.add_worksheet(name), 0
        for column, (title, width) in enumerate(header):
            sheet.set_column(column, column, width)
            sheet.write_string(0, column, title, self._header)
        for row, cells in enumerate(rows, 1):
            for column, cell in enumerate(cells):
                self._put(sheet, row, column, cell)
        if note:
            sheet.write_string(row + 2, 0, note)
        sheet.autofilter(0, 0, row, len(header) - 1)
        sheet.freeze_panes(1, 1)
        sheet.repeat_rows(0)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)

    def _put(self, sheet: Any, row: int, column: int, cell: _Cell) -> None:
        if isinstance(cell.value, date):
            sheet.write_datetime(row, column, cell.value, self._date[cell.tone])
        elif isinstance(cell.value, int):
            sheet.write_number(row, column, cell.value, self._text[cell.tone])
        else:
            text = printable(cell.value)
            text = text if len(text) <= _CELL_CHARACTERS else shortened(text, _CELL_CHARACTERS)
            # XlsxWriter writes a string of the form <r>…</r> into the file unescaped, as rich text.
            sheet.write_string(
                row, column, f"{text} " if text.endswith("</r>") else text, self._text[cell.tone]
            )

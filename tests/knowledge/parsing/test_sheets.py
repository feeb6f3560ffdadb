import datetime
import io
import struct
import zipfile

import pytest
from xlsxwriter import Workbook

from jurat.knowledge.extraction import CorruptFile, OversizedFile
from tests.knowledge.parsing.builders import compound
from tests.knowledge.parsing.reading import lines, read, where
from tests.support.files import archive


def workbook(fill) -> bytes:
    saved = io.BytesIO()
    with Workbook(saved) as book:
        fill(book, book.add_worksheet("Fees"))
    return saved.getvalue()


def penalty(book, sheet):
    sheet.write_row("A1", ["Penalty", 0, False])
    sheet.write_formula("D1", "=2+3", None, 5)


def test_zero_false_and_a_formulas_value_are_in_the_text():
    extraction = read("a.xlsx", workbook(penalty))
    assert lines(extraction) == ["Fees", "Penalty | 0 | FALSE | 5"]
    assert where(extraction, "FALSE").cell == "Fees!C1"
    assert where(extraction, "0 | FALSE | 5").cell == "Fees!B1:D1"


def test_a_formula_that_was_never_calculated_is_a_gap():
    with zipfile.ZipFile(io.BytesIO(workbook(penalty))) as package:
        data = archive({name: package.read(name).replace(b"<v>5</v>", b"") for name in package.namelist()})
    assert read("a.xlsx", data).gaps == (
        "Fees!D1: a formula has no saved value; recalculate and save the workbook",
    )


def test_values_keep_the_meaning_that_their_format_gives_them():
    def fill(book, sheet):
        values = [
            (0.075, "0.0%"),
            (1200.5, "$#,##0.00"),
            (42, "00000"),
            (datetime.date(2025, 3, 4), "d/m/yy"),
            (0.1 + 0.2, "General"),
        ]
        for column, (value, code) in enumerate(values):
            sheet.write(2, column, value, book.add_format({"num_format": code}))

    assert lines(read("a.xlsx", workbook(fill)))[1] == "7.5% | $1200.5 | 00042 | 2025-03-04 | 0.3"


def test_hidden_sheets_comments_text_boxes_and_headers_are_read():
    def fill(book, sheet):
        sheet.write("A1", "Rent")
        sheet.write_comment("A1", "Not agreed")
        sheet.insert_textbox("C3", "Indicative only")
        sheet.set_header("&LR&&D draft&RPage &P of &N")
        hidden = book.add_worksheet("折扣")
        hidden.write("AB12", "Rebate")
        hidden.hide()

    extraction = read("a.xlsx", workbook(fill))
    assert where(extraction, "Rebate").cell == "折扣!AB12"
    parts = [where(extraction, text).part for text in ("Not agreed", "Indicative only", "R&D draft")]
    assert parts == ["comment on Fees!A1", "text box", "header"]


@pytest.mark.parametrize("near", ["Near", None])
def test_a_sheet_that_spans_billions_of_cells_is_refused(near):
    def fill(book, sheet):
        sheet.write("A1", near)
        sheet.write("XFD1048576", "Far")

    with pytest.raises(OversizedFile, match="sheet Fees spans too many cells"):
        read("a.xlsx", workbook(fill))


def test_an_xls_workbook_gives_its_values_and_comments():
    def record(kind, layout="", *values):
        return struct.pack(f"<HH{layout}", kind, struct.calcsize(f"<{layout}"), *values)

    def opening(offset):
        return record(0x809, "HH12x", 0x600, 5) + record(0x85, "I2xBx4s", offset, 4, b"Fees") + record(0x0A)

    sheet = [
        record(0x809, "HH12x", 0x600, 0x10),
        record(0x204, "4HB7s", 0, 0, 0, 7, 0, b"Penalty"),
        record(0x203, "3Hd", 0, 1, 0, 0),
        record(0x205, "3H2x", 0, 2, 0),
        record(0x006, "3Hd6xH3s", 0, 3, 0, 5, 3, b"\x1e\x05\x00"),
        record(0x1B6, "10xH6x", 3),
        record(0x03C, "B6s", 1, "待商定".encode("utf-16-le")),
        record(0x03C, "16x"),
        record(0x0A),
    ]
    extraction = read("a.xls", compound({"Workbook": opening(len(opening(0))) + b"".join(sheet)}))
    assert lines(extraction) == ["Fees", "Penalty | 0 | FALSE | 5", "待商定"]
    assert where(extraction, "5").cell == "Fees!D1"

    sheet.insert(1, record(0x203, "3Hd", 65_000, 65_000, 0, 1))
    with pytest.raises(CorruptFile, match="past the last column"):
        read("a.xls", compound({"Workbook": opening(len(opening(0))) + b"".join(sheet)}))


@pytest.mark.parametrize("export", ["<table><tr><td>Rent<td>4200</table>", "Rent\t4200\n"])
def test_an_export_that_is_only_named_xls_is_read_as_what_it_is(export):
    assert read("report.xls", export).text.replace(" | ", "\t").strip() == "Rent\t4200"

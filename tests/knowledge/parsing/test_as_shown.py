"""Office files, pages and mail read as a reader sees them."""

import shutil

import pytest

from benchmarks.fuzz.samples import SAMPLES
from jurat.knowledge.extraction import CorruptFile, UnsupportedFile
from jurat.knowledge.parsing.embedded import CompoundFile, file_in_object
from jurat.knowledge.parsing.fields import Fields
from jurat.knowledge.parsing.sheets.number_formats import BUILT_IN, formatted
from tests.knowledge.parsing.builders import compound, ods, word
from tests.knowledge.parsing.reading import lines, read, where
from tests.knowledge.parsing.test_sheets import workbook
from tests.knowledge.parsing.test_word import item, numbering, paragraph, run

FILES = {sample.extension: sample for samples in SAMPLES.values() for sample in samples}
RIDER = ("[rider.txt]", "No pets.")
SHOWN = {
    "docx": [
        *("Fees", "[Footnote 1] Net of tax.", "7. (a) Rent and (b) rates", "I. ☑☐≥Paris☒"),
        *("Head | ~~Old~~", "Shaded | ⟦hidden: White⟧", "⟦hidden: Tiny⟧", "Boxed", "DRAFT"),
        *("[Comment by Legal] Agreed.", "Confidential", *RIDER),
    ],
    "rtf": [
        *("1. Fees", "Pay (a) in ~~30~~ 45 days¹.", "[Footnote] Calendar days."),
        *("⟦hidden: White tiny unshown⟧ lit shaded", "☑yes ☐no ≥ ☑ ☑", "☒ Paris", "Cap | ⟦hidden: None⟧"),
        *("2.1 违约金", "Boxed", "DRAFT", "Confidential", "[a.txt]", "No pets."),
    ],
    "pptx": [
        *("Fees", "(b) ~~Old~~ ⟦hidden: tiny⟧", "⟦hidden: White⟧", "☑", "⟦hidden: Covered⟧", "Lit"),
        *("Cap | 5", "40 | 60", "Concede.", "Subject to contract", *RIDER),
    ],
    "xlsx": [
        *("Fees", "30 days | 30 | 0.003万 | 000-30 | ⟦hidden: 720:00:00⟧ | ⟦hidden: 30⟧"),
        *("⟦hidden: White⟧ | Lit | Pay ~~30~~ 45 | 5", "⟦hidden: Merged⟧"),
        *("Draft", "[Comment on Fees!A1] Not agreed", "Indicative"),
    ],
    "xls": ["Fees", "30 days | ~~30~~ | ⟦hidden: 30⟧ | ⟦hidden: 30 days⟧", "Draft", "☒ Renew", *RIDER],
    "html": [
        *("1. Fees", "Pay in ~~30~~ 45 days¹.", "2. Law", "⟦hidden: White tiny away clear⟧", "Lit", "Column"),
        *("☑ yes ☒ Paris", "c. Rent", "One", "Two", "Cap | 5", "| ⟦hidden: 6⟧"),
    ],
    "msg": [
        *("Date: 2025-03-03 00:00:00 UTC", "Subject: Signing"),
        *("Start: 2025-03-03 09:00:00 UTC", "End: 2025-03-03 10:00:00 UTC", "Pay in ~~30~~ 45 days."),
        *(*RIDER, "We ⟦hidden: never⟧ agree."),
    ],
    "eml": [
        *("Subject: Signing", "See you", "Appointment: Signing", "Start: 2026-03-04 10:00:00 Asia/Shanghai"),
        *("End: 2026-03-04 03:00:00 UTC", "Repeats: FREQ=MONTHLY; COUNT=3", "Location: Room 4"),
        *("[attachment.eml]", "Subject: Earlier", "No pets."),
    ],
}
WHITE = '<w:color w:val="FFFFFF"/>'


@pytest.mark.parametrize("extension", FILES)
def test_a_file_with_every_feature_reads_as_it_is_shown(extension):
    extraction = read(f"a.{extension}", FILES[extension].packed())
    assert (lines(extraction), extraction.gaps) == (SHOWN[extension], ())


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be"])
def test_an_email_saved_as_utf_16_reads_the_same(encoding):
    assert lines(read("a.eml", FILES["eml"].packed().decode().encode(encoding))) == SHOWN["eml"]


def test_ligatures_and_radicals_that_were_pasted_from_a_pdf_are_spelled_out():
    assert read("a.docx", word(paragraph("Indemniﬁcation ⺠事"))).text == "Indemnification 民事"


@pytest.mark.parametrize(
    ("name", "root"),
    [
        ("a.doc", "w:wordDocument"),
        ("a.xml", "pkg:package"),
        ("a.xls", "Workbook"),
        ("a.fodt", "office:document"),
    ],
)
def test_an_office_file_that_is_saved_as_xml_is_not_indexed_as_markup(name, root):
    with pytest.raises(UnsupportedFile, match="save it as DOCX"):
        read(name, f'<?xml version="1.0"?>\n<?mso-application progid="x"?>\n<{root} xmlns="y">Fee</{root}>')


def floating(behind: int) -> str:
    box = '<w:spPr><w:prstGeom prst="rect"/><w:solidFill><w:srgbClr val="000080"/></w:solidFill></w:spPr>'
    frame = f'<w:extent cx="5000000" cy="900000"/><w:wrapNone/><w:wsp>{box}</w:wsp>'
    return f'<w:p><w:r><w:drawing><w:anchor behindDoc="{behind}">{frame}</w:anchor></w:drawing></w:r></w:p>'


@pytest.mark.parametrize(
    "body",
    [
        f'<w:p><w:pPr><w:shd w:val="solid" w:color="000000"/></w:pPr>{run("Fee", WHITE)}</w:p>',
        "<w:p>" + run("Fee", WHITE + '<w:highlight w:val="darkBlue"/>') + "</w:p>",
        "<w:p>" + run("Fee", WHITE + "<w:outline/>") + "</w:p>",
        "<w:p>" + run("Fee", '<w:color w:val="BFBFBF"/><w:sz w:val="10"/>') + "</w:p>",
        '<w:p><w:pPr><w:pStyle w:val="V"/></w:pPr>' + run("Fee", '<w:rStyle w:val="V"/>') + "</w:p>",
        floating(behind=1) + f"<w:p>{run('Fee', WHITE)}</w:p>",
    ],
    ids=["shading", "highlight", "outline", "small and grey", "hidden twice", "over a shape"],
)
def test_text_that_word_shows_is_not_marked(body):
    styles = '<w:style w:styleId="V"><w:rPr><w:vanish/></w:rPr></w:style>'
    assert read("a.docx", word(body, styles=styles)).text == "Fee"


def test_a_box_in_front_of_the_text_is_a_gap():
    gaps = read("a.docx", word(paragraph("Fee") + floating(behind=0))).gaps
    assert gaps == ('a shape after "Fee" may cover or cross out text, which was read as if it did not',)


def test_a_watermark_and_line_numbers_stay_out_of_sentences():
    assert where(read("a.docx", FILES["docx"].packed()), "DRAFT").part == "watermark"
    numbered = paragraph("Ninety days.") + '<w:sectPr><w:lnNumType w:countBy="1"/></w:sectPr>'
    assert read("a.docx", word(numbered)).text == "Ninety days."


def test_a_hidden_clause_takes_no_number():
    hidden = item("Old", settings="<w:rPr><w:vanish/></w:rPr>").replace("<w:rPr></", "<w:rPr><w:vanish/></")
    extraction = read(
        "a.docx", word(item("Fees") + hidden + item("Law"), numbering=numbering(("decimal", "%1.")))
    )
    assert lines(extraction) == ["1. Fees", "⟦hidden: Old⟧", "2. Law"]


def test_paragraphs_that_a_change_joins_in_a_cell_read_as_one():
    joined = paragraph("Li", "<w:rPr><w:del/></w:rPr>") + paragraph("ability")
    table = f"<w:tbl><w:tr><w:tc>{joined}</w:tc><w:tc>{paragraph('5')}</w:tc></w:tr></w:tbl>"
    assert read("a.docx", word(table)).text == "Liability | 5"


def test_automatic_numbers_follow_the_headings():
    fields = Fields(lambda *_: None)
    codes = [("AUTONUMLGL", 1), ("AUTONUMLGL", 2), (r"AUTONUM \* alphabetic \s )", None), ("AUTONUMOUT", 1)]
    assert [fields.result(code, "", level) for code, level in codes] == ["1.", "1.1", "a)", "II."]
    codes = [r"LISTNUM NumberDefault \l 6 \s 3", "LISTNUM", r"LISTNUM LegalDefault \l 2"]
    assert [fields.result(code, "", None) for code in codes] == ["(iii)", "(iv)", "1.1"]
    codes = ["SEQ AutoNr", r"SEQ AutoNr \h", r"SEQ AutoNr \* roman", "SEQ Figure"]
    assert [fields.result(code, "", None) for code in codes] == ["1", "", "iii", "1"]


@pytest.mark.parametrize(
    ("style", "is_hidden"),
    [
        *((it, True) for it in ("color:rgba(0,0,0,.01)", "color:#0000", "-webkit-text-fill-color:#fff")),
        *((it, True) for it in ("clip:rect(0, 0, 0, 0)", "clip-path:inset(50%)", "transform:scale(0)")),
        *((it, True) for it in ("height:1px;overflow:hidden", "content-visibility:hidden")),
        *((it, False) for it in ("color:rgba(0,0,0,.5)", "clip-path:inset(5%)", "transform:scale(0.9)")),
    ],
)
def test_a_web_pages_text_that_is_clear_or_cut_away_is_hidden(style, is_hidden):
    assert read("a.html", f'<p style="{style}">Fee</p>').text == ("⟦hidden: Fee⟧" if is_hidden else "Fee")


def test_a_web_pages_list_is_numbered_as_its_style_says():
    page = "<style>ol ol {list-style: lower-roman inside}</style><ol><li>Fees<ol><li>Rent</ol></ol>"
    assert lines(read("a.html", page)) == ["1. Fees", "i. Rent"]


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (700, '"USD "#,##0', "USD 700"),
        (99.125, "#,##0.00\\ [$€-407]", "99.125 €"),
        (1.5, '0.0"%"', "1.5%"),
        (0.025, BUILT_IN[10], "2.5%"),
        (2_500_000, '$0.0,,"m"', "$2.5m"),
        (1_200_000, '0\\.0,"万元"', "120万元"),
        (42, '"PO-"00000', "PO-00042"),
        (-50, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', "-$50"),
        (0, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_)', "$0"),
        (-5, '0" DR";0" CR"', "5 CR"),
        (0, '0;0;"waived"', "waived"),
        (1, '[=1]0" day";0" days"', "1 day"),
        (12, 'General" months"', "12 months"),
        (1500, "0.00E+00", "1500"),
        (1.25, "# ?/4", "1.25"),
    ],
)
def test_a_number_keeps_its_units_and_all_its_digits(value, code, shown):
    assert formatted(value, code) == shown


def test_a_hidden_sheet_is_marked_and_what_a_table_or_a_merge_shows_is_not():
    def fill(book, sheet):
        white = book.add_format({"font_color": "white"})
        sheet.add_table("A1:A2", {"columns": [{"header": "Head", "header_format": white}]})
        sheet.merge_range("A3:A4", "Merged")
        sheet.set_row(2, options={"hidden": True})
        book.add_worksheet("Old").hide()
        book.get_worksheet_by_name("Old").write("A1", "Rebate")

    assert lines(read("a.xlsx", workbook(fill))) == [
        "Fees",
        "Head",
        "Merged",
        "⟦hidden: Old⟧",
        "⟦hidden: Rebate⟧",
    ]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_an_ods_workbook_keeps_its_units_and_marks_or_says_that_it_could_not(monkeypatch):
    text = read("a.ods", ods()).text
    assert "30 days" in text and "⟦hidden: White⟧ | Lit | Pay ~~30~~ 45" in text
    monkeypatch.setattr(shutil, "which", lambda program: None)
    assert "without units" in read("a.ods", ods()).gaps[0]


def test_a_page_that_is_styled_from_elsewhere_has_a_gap_and_no_guessed_marks():
    extraction = read("a.html", '<link rel=stylesheet href="a.css"><p class=a style="color: white">Fee')
    assert extraction.text == "Fee"
    assert "linked style sheets" in extraction.gaps[0]


def test_an_object_gives_the_pdf_in_it_and_an_equation_gives_nothing():
    assert file_in_object(compound({"CONTENTS": b"%PDF-1.7"})) == ("embedded.pdf", b"%PDF-1.7")
    assert file_in_object(compound({"Equation Native": b"x"})) is None


def test_a_compound_file_with_a_part_larger_than_itself_is_not_read():
    data = bytearray(compound({"CONTENTS": b"%PDF-1.7"}))
    size = data.index("CONTENTS".encode("utf-16-le")) + 120
    data[size : size + 4] = (2**31).to_bytes(4, "little")
    with pytest.raises(CorruptFile, match="larger than the file"):
        CompoundFile(bytes(data))


def test_a_damaged_part_is_a_clear_error():
    with pytest.raises(CorruptFile, match="get a new copy"):
        read("a.docx", FILES["docx"].packed({"word/styles.xml": b"<styles"}))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.rtf", r"{\rtf1{\colortbl\red0\green0\blue0;}\cf0\highlight0\chcbpat0 Fee}"),
        ("a.html", '<html style="font-size: 100px"><p style="font-size: .14rem">Fee'),
        ("a.html", '<p style="background: linear-gradient(red, blue); color: transparent">Fee'),
        (
            "a.html",
            "<style>.shut p {display: none} b + p {background: navy}</style><b></b><p style=color:#fff>Fee",
        ),
    ],
)
def test_text_that_only_seems_hidden_is_not_marked(name, data):
    assert read(name, data).text == "Fee"


def test_a_box_whose_state_was_not_saved_is_a_gap_and_not_an_empty_box():
    extraction = read("a.rtf", r"{\rtf1{\field{\*\fldinst FORMCHECKBOX}{\fldrslt}} Exclusive}")
    assert extraction.text == "Exclusive"
    assert "whether a box is ticked" in extraction.gaps[0]


def test_a_damaged_charset_or_header_loses_no_mail():
    head = b"Subject: =?utf-8?b?A?=\nContent-Type: text/plain; charset=u\0\n"
    extraction = read("a.eml", head + b"Content-Transfer-Encoding: quoted-printable\n\nCaf\xc3\xa9 fee")
    assert lines(extraction) == ["Subject: =?utf-8?b?A?=", "Café fee"]

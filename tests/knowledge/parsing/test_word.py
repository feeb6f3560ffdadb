import io

import pytest
from docx import Document
from docx.shared import Cm
from msoffcrypto.format.ooxml import OOXMLFile

from jurat.knowledge.extraction import EncryptedFile
from tests.knowledge.parsing.builders import saved, word, written
from tests.knowledge.parsing.reading import lines, read, where
from tests.support.files import docx, saved_docx


def run(text: str, settings: str = "") -> str:
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(text: str, settings: str = "", after: str = "") -> str:
    return f"<w:p><w:pPr>{settings}</w:pPr>{run(text)}{after}</w:p>"


def item(text: str, level: int = 0, number: int = 1, settings: str = "") -> str:
    return paragraph(
        text, f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>{settings}'
    )


def numbering(*levels: tuple[str, str]) -> str:
    """List 1, and list 2, which starts it again at 7."""
    definitions = "".join(
        f'<w:lvl w:ilvl="{index}"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{form}"/>'
        f'<w:pStyle w:val="H{index + 1}"/></w:lvl>'
        for index, (style, form) in enumerate(levels)
    )
    return (
        f'<w:abstractNum w:abstractNumId="0">{definitions}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
    )


def cell(text: str, settings: str = "") -> str:
    return f"<w:tc><w:tcPr>{settings}</w:tcPr>{paragraph(text)}</w:tc>"


@pytest.mark.parametrize("second", ["%1.%2", "%1.%2."])
def test_headings_that_their_style_numbers_show_the_number_in_text_and_citation(second):
    styles = "".join(
        f'<w:style w:styleId="H{level}"><w:name w:val="heading {level}"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        for level in (1, 2)
    )
    headings = [("Scope", 1), ("Services", 2), ("Term", 1), ("Termination", 2)]
    body = "".join(paragraph(text, f'<w:pStyle w:val="H{level}"/>') for text, level in headings)
    levels = numbering(("decimal", "%1"), ("decimal", second))
    extraction = read("a.docx", word(body + paragraph("On notice."), styles=styles, numbering=levels))
    assert lines(extraction) == ["1 Scope", "1.1 Services", "2 Term", "2.1 Termination", "On notice."]
    assert where(extraction, "On notice").clause == "2.1 Termination"


@pytest.mark.parametrize(("style", "label"), [("chineseCounting", "第十一条"), ("decimal", "第11条")])
def test_chinese_articles_are_numbered(style, label):
    body = item("总则") * 10 + item("违约责任") + item("支付违约金。", 1)
    levels = numbering((style, "第%1条"), ("chineseCountingThousand", "（%2）"))
    extraction = read("a.docx", word(body, numbering=levels))
    assert lines(extraction)[-2:] == [f"{label} 违约责任", "（一） 支付违约金。"]
    assert where(extraction, "支付违约金").clause == f"{label} 违约责任"


def test_inner_levels_start_again_and_a_list_can_restart():
    body = (
        item("A") + item("b", 1) + item("c", 1) + item("D") + item("e", 1) + item("F", 0, 2) + item("G", 0, 2)
    )
    extraction = read(
        "a.docx", word(body, numbering=numbering(("upperRoman", "%1."), ("lowerLetter", "(%2)")))
    )
    assert lines(extraction) == ["I. A", "(a) b", "(b) c", "II. D", "(a) e", "VII. F", "VIII. G"]


def test_a_section_break_takes_no_number_and_an_empty_clause_does():
    section_break = "<w:sectPr/>"
    body = item("", settings=section_break) + item("Fees", settings=section_break) + item("") + item("Law")
    extraction = read("a.docx", word(body, numbering=numbering(("decimal", "%1."))))
    assert lines(extraction) == ["1. Fees", "2.", "3. Law"]


def test_tracked_changes_are_read_as_accepted_and_make_a_draft():
    change = f"<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>{run('45')}</w:ins>{run(' days.')}"
    deleted = item("", settings="<w:rPr><w:del/></w:rPr>")
    moved = f"<w:p><w:moveFrom>{run('Old place.')}</w:moveFrom></w:p>"
    body = item("Fees") + paragraph("Pay in ", after=change) + moved + deleted + item("Law")
    extraction = read("a.docx", word(body, numbering=numbering(("decimal", "%1."))))
    assert lines(extraction) == ["1. Fees", "Pay in 45 days.", "2. Law"]
    assert extraction.draft
    assert not read("a.docx", docx(["Final."])).draft


def test_text_struck_out_by_hand_is_marked():
    body = paragraph("Pay ", after=run("five", "<w:strike/>") + run(" nine."))
    assert read("a.docx", word(body)).text == "Pay ~~five~~ nine."


def test_notes_comments_headers_and_text_boxes_are_parts():
    anchors = (
        '<w:r><w:footnoteReference w:id="2"/><w:commentReference w:id="0"/></w:r>'
        f"<w:r><w:pict><w:txbxContent>{paragraph('In a box.')}</w:txbxContent></w:pict></w:r>"
    )
    extraction = read(
        "a.docx",
        word(
            paragraph("3. Fees", after=anchors) + paragraph("Due monthly."),
            footnotes=f'<w:footnote w:id="2">{paragraph("1. Net of tax.")}</w:footnote>',
            comments=f'<w:comment w:id="0" w:author="Legal">{paragraph("Too high.")}</w:comment>'
            f'<w:comment w:id="1">{paragraph("Its text is gone.")}</w:comment>',
            header=paragraph("Confidential"),
        ),
    )
    parts = [
        where(extraction, text).part for text in ("Net of", "Too high", "is gone", "a box", "Confid", "Due")
    ]
    assert parts == ["footnote 1", "comment by Legal", "comment 2", "text box", "header", None]
    assert where(extraction, "Due monthly").clause == "3. Fees"


def test_a_value_stays_under_its_heading_whatever_cells_are_merged_or_left_out():
    rows = [
        cell("Item") + cell("Monthly") + cell("Once"),
        cell("Training", '<w:gridSpan w:val="2"/>') + cell("900"),
        '<w:trPr><w:gridBefore w:val="1"/></w:trPr>' + cell("40") + cell("50"),
        "<w:trPr><w:del/></w:trPr>" + cell("Dropped") + cell("1") + cell("2"),
    ]
    table = "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in rows) + "</w:tbl>"
    assert lines(read("a.docx", word(table))) == ["Item | Monthly | Once", "Training | | 900", "| 40 | 50"]


def test_a_large_picture_that_is_not_read_is_a_gap_and_a_logo_is_not():
    document = Document()
    document.add_picture(io.BytesIO(saved(written("Logo"))), width=Cm(2))
    document.add_paragraph("See the scan.")
    document.add_picture(io.BytesIO(saved(written("Signed copy"))), width=Cm(15))
    assert read("a.docx", saved_docx(document)).gaps == ('a picture after "See the scan." was not read',)


def test_an_encrypted_document_needs_its_password():
    sealed = io.BytesIO()
    OOXMLFile(io.BytesIO(docx(["The fee is secret."]))).encrypt("sesame", sealed)
    assert read("a.docx", sealed.getvalue(), password="sesame").text == "The fee is secret."
    with pytest.raises(EncryptedFile, match="give its password"):
        read("a.docx", sealed.getvalue())
    with pytest.raises(EncryptedFile, match="password is wrong"):
        read("a.docx", sealed.getvalue(), password="other")

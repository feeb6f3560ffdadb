"""Accepting and rejecting a DOCX's tracked changes."""

import io

from docx import Document
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn

from jurat.comparison.word_revisions import accepted, rejected, revisions_in
from tests.support.files import saved_docx
from tests.support.tracked import tracked_docx

DRAFT = tracked_docx(
    ["Pay in [-30-]{+60+} days{+Buyer:, net+}.", "{+No audits.+}", "[-Buyer:Be kind.-]", "End."]
)


def paragraphs(docx):
    return [it.text for it in Document(io.BytesIO(docx)).paragraphs]


def test_everyones_changes_are_accepted_or_rejected_with_their_paragraph_marks():
    assert paragraphs(accepted(DRAFT)) == ["Pay in 60 days, net.", "No audits.", "End."]
    assert paragraphs(rejected(DRAFT)) == ["Pay in 30 days.", "Be kind.", "End."]
    assert not revisions_in(accepted(DRAFT)) + revisions_in(rejected(DRAFT))


def test_one_authors_changes_go_and_the_others_stay_tracked():
    left = rejected(DRAFT, ["Supplier"])
    assert {(it.author, it.kind, it.text) for it in revisions_in(left) if it.text} == {
        ("Buyer", "inserted", ", net"),
        ("Buyer", "deleted", "Be kind."),
    }
    assert paragraphs(accepted(left)) == ["Pay in 30 days, net.", "End."]


def test_rejecting_removes_an_inserted_row_and_restores_formatting():
    document = Document()
    table = document.add_table(2, 1)
    table.cell(0, 0).text, table.cell(1, 0).text = "Kept", "Added"
    table.rows[1]._tr.get_or_add_trPr().append(OxmlElement("w:ins", {qn("w:author"): "Supplier"}))
    run = document.add_paragraph().add_run("Once italic")
    run.font.strike = True
    run._r.rPr.append(
        parse_xml(f'<w:rPrChange {nsdecls("w")} w:author="Supplier"><w:rPr><w:i/></w:rPr></w:rPrChange>')
    )
    before, after = (Document(io.BytesIO(form(saved_docx(document)))) for form in (rejected, accepted))
    assert [len(it.tables[0].rows) for it in (before, after)] == [1, 2]
    fonts = [it.paragraphs[0].runs[0].font for it in (before, after)]
    assert [(it.italic, it.strike) for it in fonts] == [(True, None), (None, True)]

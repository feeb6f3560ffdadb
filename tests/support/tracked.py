"""Small Word files with tracked changes, written as `Pay in [-30-]{+60+} days`."""

import re

from docx import Document
from docx.oxml import OxmlElement
from docx.oxml.ns import qn

from tests.support.files import saved_docx

_PIECE = re.compile(r"\[-(?:(\w+):)?(.*?)-\]|\{\+(?:(\w+):)?(.*?)\+\}|((?:(?!\[-|\{\+).)+)")


def tracked_docx(paragraphs: list[str], author: str = "Supplier") -> bytes:
    """Another author's change opens with their name: `{+Buyer:45+}`. A change that is a whole paragraph
    takes the paragraph's mark with it."""
    document = Document()
    for text in paragraphs:
        add_tracked(document.add_paragraph(), text, author)
    return saved_docx(document)


def add_tracked(paragraph, text: str, author: str) -> None:
    pieces = _PIECE.findall(text)
    for deleter, deleted, inserter, inserted, same in pieces:
        run = paragraph.add_run(deleted or inserted or same)._r
        if same:
            continue
        tag, by = "w:del" if deleted else "w:ins", deleter or inserter or author
        run.addprevious(change := _change(paragraph, tag, by))
        change.append(run)
        if deleted:
            run.find(qn("w:t")).tag = qn("w:delText")
        if len(pieces) == 1:
            paragraph._p.get_or_add_pPr().append(mark := OxmlElement("w:rPr"))
            mark.append(_change(paragraph, tag, by))


def _change(paragraph, tag, author):
    number = str(len(paragraph._p.xpath("//w:ins | //w:del")) + 1)
    return OxmlElement(
        tag, {qn("w:id"): number, qn("w:author"): author, qn("w:date"): "2026-01-05T09:00:00Z"}
    )

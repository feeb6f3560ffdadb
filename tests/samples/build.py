"""Builds the contracts in configs from the sources here: `python -m tests.samples.build`.

A source line is a paragraph. `#` marks the title, `##` a numbered heading, `-` a numbered clause,
`=` a schedule's heading and `|` a table row. Every company in them is invented.
"""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from docx import Document
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from tests.support.files import CHINESE_FONT, saved_docx
from tests.support.tracked import add_tracked

SOURCES = sorted(Path(__file__).parent.glob("*.txt"))
SAMPLES = Path(__file__).parents[2] / "configs" / "samples"
LATER = SAMPLES.with_name("later")
DRAFTS = SAMPLES.with_name("drafts")
OLD_CAP = "the fees paid in the twelve months before the claim arose"
NEW_CAP = "the fees paid in the three months before the claim arose"
# The supplier's second draft. Only the last change is not tracked.
_SUPPLIERS_CHANGES = [
    ("fourteen (14)", "[-fourteen (14)-]{+thirty (30)+}"),
    ("for up to 80 users", "for up to [-80-]{+60+} users"),
    ("three (3) months", "[-three (3)-]{+six (6)+} months"),
    ("ninety (90)", "one hundred and eighty (180)"),
]
_CHINESE_NUMBERS = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十", "十一", "十二"]


@dataclass
class Block:
    mark: str
    number: str
    text: str


class Contract:
    def __init__(self, source: Path, *changes: tuple[str, str]) -> None:
        self.name = source.stem
        self.chinese = not source.name.isascii()
        text = source.read_text(encoding="utf-8")
        for change in changes:
            text = text.replace(*change)
        lines = text.splitlines()
        self.rows = [[cell.strip() for cell in line[1:].split("|")] for line in lines if line[0] == "|"]
        self.blocks = list(self._numbered([line for line in lines if line[0] != "|"]))
        self.title = self.blocks[0].text

    def _numbered(self, lines: list[str]) -> Iterator[Block]:
        heading = clause = 0
        for line in lines:
            mark, _, text = line.partition(" ")
            if mark == "##":
                heading, clause = heading + 1, 0
                number = f"第{_CHINESE_NUMBERS[heading - 1]}条" if self.chinese else f"{heading}."
                yield Block(mark, number, text)
            elif mark == "-":
                clause += 1
                yield Block(mark, f"{heading}.{clause}", text)
            else:
                yield Block(mark, "", text) if mark in ("#", "=") else Block("", "", line)


def later_contracts() -> list[Contract]:
    """What arrives after the demo's review: a new version of one contract, and an amendment to another."""
    here = Path(__file__).parent
    changed = Contract(here / "quillfern-cloud-services-agreement.docx.txt", (OLD_CAP, NEW_CAP))
    return [changed, *map(Contract, sorted(here.glob("later/*.txt")))]


def drafts() -> dict[str, Contract]:
    """A supplier's two drafts of one contract, by their folders."""
    source = Path(__file__).parent / "drafts" / "tarnwick-subscription.docx.txt"
    return {"first": Contract(source), "second": Contract(source, *_SUPPLIERS_CHANGES)}


def as_pdf(contract: Contract) -> bytes:
    plain, bold = (CHINESE_FONT, CHINESE_FONT) if contract.chinese else ("Times-Roman", "Times-Bold")
    body = ParagraphStyle("body", fontName=plain, bulletFontName=plain, fontSize=11, bulletFontSize=11)
    body.leading, body.spaceAfter, body.wordWrap = 17, 8, "CJK" if contract.chinese else None
    heading = body.clone("heading", fontName=bold, fontSize=13, spaceBefore=10, keepWithNext=True)
    styles = {
        "": body,
        "#": heading.clone("title", fontSize=20, alignment=1, spaceAfter=24),
        "##": heading,
        "=": heading,
        "-": body.clone("clause", leftIndent=32),
    }
    story = [
        Paragraph(escape(block.text), styles["-"], bulletText=block.number)
        if block.mark == "-"
        else Paragraph(escape(f"{block.number} {block.text}"), styles[block.mark])
        for block in contract.blocks
    ]
    rules = [("GRID", (0, 0), (-1, -1), 0.5, "grey"), ("FONT", (0, 0), (-1, -1), plain, 10, 16)]

    def margins(canvas, document):
        canvas.setFont(plain, 9)
        if document.page > 1:
            canvas.drawString(78, A4[1] - 45, contract.title)
        number = f"第 {document.page} 页" if contract.chinese else f"Page {document.page}"
        canvas.drawCentredString(A4[0] / 2, 40, number)

    saved = io.BytesIO()
    SimpleDocTemplate(saved, pagesize=A4, title=contract.title, author="", invariant=True).build(
        [*story, Table(contract.rows, style=rules)], onFirstPage=margins, onLaterPages=margins
    )
    return saved.getvalue()


def as_docx(contract: Contract) -> bytes:
    """Word computes the clause numbers, as it does in most real contracts."""
    document = Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = contract.title, "", ""
    for name in ("Title", "Heading 1"):
        document.styles[name].font.color.rgb = RGBColor(0, 0, 0)
    document.styles["Normal"].font.size = Pt(11.5)
    _define_numbering(document, contract.chinese)
    for block in contract.blocks:
        style = {"#": "Title", "##": "Heading 1", "=": "Heading 1"}.get(block.mark)
        paragraph = document.add_paragraph(style=style)
        add_tracked(paragraph, block.text, "Tarnwick Legal")
        if block.number:
            numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val = int(block.mark == "-")
            numbering.get_or_add_numId().val = 90
    table = document.add_table(0, len(contract.rows[0]), "Table Grid") if contract.rows else None
    for row in contract.rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    return saved_docx(document)


def _define_numbering(document, chinese: bool) -> None:
    style, pattern = ("chineseCounting", "第%1条") if chinese else ("decimal", "%1.")
    definition = f"""<w:abstractNum {nsdecls("w")} w:abstractNumId="90">
      <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="{style}"/><w:suff w:val="space"/>
        <w:lvlText w:val="{pattern}"/></w:lvl>
      <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:isLgl/><w:lvlText w:val="%1.%2"/>
        <w:pPr><w:ind w:left="640" w:hanging="640"/></w:pPr></w:lvl>
    </w:abstractNum>"""
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(definition))
    numbering.append(parse_xml(f'<w:num {nsdecls("w")} w:numId="90"><w:abstractNumId w:val="90"/></w:num>'))


if __name__ == "__main__":
    folders = {SAMPLES: map(Contract, SOURCES), LATER: later_contracts()}
    for folder, contracts in (folders | {DRAFTS / name: [it] for name, it in drafts().items()}).items():
        for contract in contracts:
            build = as_pdf if contract.name.endswith(".pdf") else as_docx
            (folder / contract.name).write_bytes(build(contract))

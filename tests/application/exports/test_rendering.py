import io
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args
from uuid import uuid4

import docx
import pypdfium2
import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from jurat.application.exports import MEDIA_TYPES, Format, render
from jurat.application.exports.differences import differences
from jurat.application.exports.findings import tone_of
from jurat.application.exports.options import Export, ReportOptions
from jurat.capabilities.tasks import FindingStatus
from jurat.infra.settings import Settings
from jurat.matters.content import Change, Column, Coverage, FamilyMember, Flag, Unread, Validity
from jurat.matters.listings import MatterDocuments
from jurat.matters.products import Product
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from tests.support.work_products import CAP, content, decided, entry, quotation, receipt_of, report_data, row

every_format = pytest.mark.parametrize("format", get_args(Format))
MARKDOWN = MarkdownIt().enable(["table", "strikethrough"])
CLAUSE = "Liability is limited to the fees of twelve months."
SECTION = Column(id="report", title="Report", capability="report", in_grid=False)
SYNTAX = [
    "=cmd(1)|'/c calc'!A1",
    "<script>alert(1)</script> &amp; <w:p/>",
    "<r><t>rich</t></r>",
    "**bold** _it_ `code` ~~gone~~ [a](b) ![c](d) a|b \\* $x$",
    '#panic("run") @label // comment',
    "# heading",
    "1. first",
    "- item",
    "===",
    "https://example.org/a_b_c www.example.org legal@example.org",
    "_x000D_ &P {0}",
]


def rendered(report_data, format, terms=None, cache=None, **options):
    """With the appendix, unless that is turned off."""
    entries = {it.id: it for it in report_data.content.entries}
    export = Export(report_data, entries, terms or {}, ReportOptions(**{"appendix": True} | options))
    with TemporaryDirectory() as folder:
        render(export, format, path := Path(folder, "report"), cache or Settings().cache)
        return path.read_bytes()


def sheets(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


def pages(data):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data)]


def squeezed(text):
    """PDFium reads a hyphen at the end of a line as a mark of its own."""
    return "".join(text.replace("\ufffe", "-").split())


class Shown:
    """What a reader of the file sees, wherever its lines break."""

    def __init__(self, report_data, format, terms=None, **options):
        self.data = data = rendered(report_data, format, terms, **options)
        if format == "md":
            parts = [it.content for token in MARKDOWN.parse(data.decode()) for it in token.children or ()]
        elif format == "docx":
            parts = docx.Document(io.BytesIO(data)).element.xpath("//w:t/text()")
        elif format == "xlsx":
            parts = [str(cell) for rows in sheets(data).values() for cells in rows for cell in cells]
        else:
            parts = pages(data)
        self.text = squeezed("".join(parts))

    def __contains__(self, text):
        return squeezed(text) in self.text

    def lacks(self, *texts):
        return [text for text in texts if text not in self]


def one_finding(status="found", **fields):
    return content([CAP], [contract := row()], [entry(contract, CAP, status, **fields)])


def test_the_package_loads_no_formats_library():
    heavy = "{'typst', 'docx', 'xlsxwriter', 'httpx', 'rattler'}"
    script = f"import sys, jurat.application.exports; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert set(MEDIA_TYPES) == set(get_args(Format))


@every_format
def test_a_finding_shows_its_quotation_its_decision_and_its_provenance(format):
    cited = quotation(CLAUSE, page=4, clause="8.1")
    decision = decided("modify", bulk=True, carried=True, reason="Misread")
    product = report_data(
        one_finding(citations=[cited], position_met=False, decision=decision, qualified=False)
    )
    assert not Shown(product, format).lacks(
        *("VALID", str(product.receipt.id), product.receipt.content_hash, "partner"),
        *("Red flags", CAP.position, "Position not met"),
        *(CLAUSE, "supply.pdf, page 4, clause 8.1"),
        *("Modified", "counsel", "in bulk, carried over", "Misread", "has not passed a test"),
    )


@every_format
def test_not_found_shows_the_nearest_passage_and_how_often_it_is_missed(format):
    shown = Shown(report_data(one_finding("not_found", nearest=[quotation(CLAUSE)], recall=0.87)), format)
    assert not shown.lacks("Not found", "Nearest passage", CLAUSE, "missed 13%", "Not seen, so not judged")
    assert "There is no verdict on 1" in shown


@every_format
def test_a_finding_says_when_its_documents_were_not_all_read(format):
    found = entry(contract := row(), CAP, citations=[quotation(CLAUSE)])
    found = found.model_copy(update={"provenance": found.provenance.model_copy(update={"partial": True})})
    assert "not all read" in Shown(report_data(content([CAP], [contract], [found])), format)


@every_format
def test_what_was_rejected_is_no_conclusion(format):
    contract, no = (
        row(),
        {"decision": decided("reject", reason="Wrong clause"), "citations": [quotation(CLAUSE)]},
    )
    entries = [
        entry(contract, CAP, position_met=False, **no),
        entry(None, SECTION, value="Advice", summary="Sign it today.", **no),
    ]
    shown = Shown(report_data(content([CAP, SECTION], [contract], entries)), format)
    assert not shown.lacks("Rejected", "Wrong clause", "This section was rejected")
    assert not any(text in shown for text in ("Position not met", CLAUSE, "Sign it today."))


@every_format
def test_a_stale_report_shows_the_cited_text_before_and_after(format):
    change = Change(cited_text="changed", before=CLAUSE, after=CLAUSE.replace("twelve", "three"))
    flags = [Flag(cause="new_version", document="supply.pdf", changes=[change])]
    flags += [Flag(cause="amendment", document="first amendment.pdf")]
    shown = Shown(
        report_data(one_finding(citations=[quotation(CLAUSE)], flags=flags), Validity.STALE), format
    )
    assert not shown.lacks("STALE", change.before, change.after, "“fees of twelve months.” → “fees of three")
    assert "The contract has a new amendment (first amendment.pdf)" in shown


def test_differences_are_listed_only_while_they_are_few():
    assert differences("按欠付金额的万分之三支付", "按欠付金额的万分之五支付") == [
        "“分之三支付” → “分之五支付”"
    ]
    assert differences("up to $1,000,000", "up to $1,000") == ["“to $1,000,000” → “to $1,000”"]
    assert differences(CLAUSE, CLAUSE) == differences(CLAUSE, "") == differences(CLAUSE, "other " * 50) == []


@every_format
def test_the_parts_of_a_report_come_in_order(format):
    timeline = Column(id="t", title="Timeline", capability="timeline", in_grid=False)
    claim = Column(id="c", title="They paid late", capability="evidence", in_grid=False)
    cited = {"citations": [quotation(CLAUSE)]}
    entries = [
        entry(None, claim, "against", **cited),
        entry(None, claim, "for", **cited),
        entry(None, timeline, value="2025-07-01", summary="It takes effect.", **cited),
        entry(None, SECTION, value="Overview", summary="It is capped [1].", **cited),
        entry(None, SECTION, "not_read", value="Risks", summary="The model timed out."),
    ]
    missing = [Unread(document="scan.pdf", reason="it is encrypted")]
    partial = Coverage(
        outcome="PARTIAL",
        total=2,
        pending=0,
        missing=missing,
        acknowledged_by="ops",
        acknowledgement="A copy",
    )
    shown = Shown(report_data(content([claim, timeline, SECTION], [], entries, readiness=partial)), format)
    order = ["it is encrypted", "Acknowledged by ops", "A copy", "It is capped [1].", f"[1] {CLAUSE}"]
    order += ["could not be written", "The model timed out.", "2025-07-01", "For: 1 · Against: 1"]
    places = [shown.text.index(squeezed(text)) for text in order]
    assert places == sorted(places)


def test_a_timeline_does_not_give_a_sentence_both_as_its_summary_and_as_its_quotation():
    timeline = Column(id="t", title="Timeline", capability="timeline", in_grid=False)
    cited = [quotation("The lease starts on 1 July 2025 (the Start Date) and runs for three years.")]
    summaries = (
        "The lease starts on 1 July 2025 and runs for three years.",
        "The lease starts on…",
        "Moved in",
    )
    entries = [entry(None, timeline, value="2025-07-01", summary=it, citations=cited) for it in summaries]
    text = Shown(report_data(content([timeline], [], entries)), "md").text
    assert (text.count(squeezed("The lease starts")), text.count(squeezed("Moved in"))) == (3, 1)
    corrected = entry(None, timeline, summary=summaries[0], citations=cited, decision=decided("modify"))
    assert squeezed(summaries[0]) in Shown(report_data(content([timeline], [], [corrected])), "md").text


def test_a_draft_is_marked_on_every_page_and_every_sheet():
    rows = [row(f"{number}.pdf") for number in range(30)]
    entries = [entry(it, CAP, citations=[quotation(CLAUSE)]) for it in rows]
    draft = report_data(content([CAP], rows, entries), Validity.DRAFT)
    printed = pages(rendered(draft, "pdf"))
    assert len(printed) > 2 and all("DRAFT · Not admitted" in page for page in printed)
    (section,) = docx.Document(io.BytesIO(rendered(draft, "docx"))).sections
    assert "DRAFT" in section.header.paragraphs[0].text
    assert all(rows[0][0].startswith("DRAFT") for rows in sheets(rendered(draft, "xlsx")).values())


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("validity", Validity)
def test_every_standing_status_cause_and_decision_has_its_words(language, validity):
    flags = [Flag(cause=cause) for cause in get_args(Flag.model_fields["cause"].annotation)]
    relations = get_args(FamilyMember.model_fields["relation"].annotation)
    members = [
        FamilyMember(document=it, version_id=uuid4(), relation=it, confirmed=False) for it in relations
    ]
    rows = [row(members=members) for _ in FindingStatus]
    decisions = [None, *map(decided, ["accept", "modify", "reject", "ask_more"])] * 3
    entries = [
        entry(it, CAP, status, flags=flags, decision=decision)
        for it, status, decision in zip(rows, FindingStatus, decisions, strict=False)
    ]
    for format in ("md", "xlsx"):
        assert rendered(
            report_data(content([CAP], [*rows, row()], entries, language=language), validity), format
        )


@every_format
def test_a_chinese_report_has_chinese_labels(format):
    text, contract = "乙方应于三十日内支付违约金", row("租赁合同.docx")
    found = entry(contract, CAP, citations=[quotation(text, page=2, clause="9.1")], position_met=True)
    shown = Shown(report_data(content([CAP], [contract], [found], language="zh"), Validity.DRAFT), format)
    assert not shown.lacks("草稿", "已找到", "符合立场", "第 2 页，第 9.1 条", text)
    assert format != "pdf" or (b"NotoSansMonoCJK" in shown.data and b"FontFile" in shown.data)


def test_a_pdf_without_chinese_needs_no_font(tmp_path):
    assert pages(rendered(report_data(one_finding(citations=[quotation(CLAUSE)])), "pdf", cache=tmp_path))
    assert not list(tmp_path.iterdir())


def everywhere(texts):
    columns = [Column(id=it, title=it, capability="question", question=it, position=it) for it in texts]
    rows = [row(it, missing=[it]) for it in texts]
    entries = [
        entry(
            contract,
            column,
            value=it,
            summary=f"Above\n{it}",
            position_met=False,
            citations=[quotation(it, document=it, clause=it)],
            decision=decided(by=it, reason=it),
        )
        for it, contract, column in zip(texts, rows, columns, strict=True)
    ]
    entries += [entry(None, SECTION, value=it, summary=it) for it in texts]
    return report_data(content([*columns, SECTION], rows, entries, matter=texts[0], party=texts[-1]))


@every_format
def test_users_text_stays_text(format):
    shown = Shown(everywhere(SYNTAX), format, title=SYNTAX[1], author=SYNTAX[3])
    assert not shown.lacks(*SYNTAX)
    if format == "md":
        tokens = MARKDOWN.parse(shown.data.decode())
        kinds = {it.type for token in tokens for it in (token, *(token.children or ()))}
        assert not kinds & {"html_block", "html_inline", "link_open", "image", "s_open", "ordered_list_open"}
        assert "`https://example.org/a_b_c` `www.example.org` `legal@example.org`" in shown.data.decode()
    elif format == "pdf":
        assert b"/URI" not in shown.data
    else:
        with zipfile.ZipFile(io.BytesIO(shown.data)) as package:
            xml = b"".join(map(package.read, package.namelist()))
        assert not any(it in xml for it in (b"<f>", b"<hyperlink", b"<w:hyperlink", b'"External"'))


@every_format
def test_control_characters_are_shown_as_a_mark(format):
    shown = Shown(everywhere(["a\0b\x08c\x1b[2Jd\u202ee\uffff"]), format)
    assert "a\ufffdb\ufffdc\ufffd[2Jd\ufffde\ufffd" in shown


@every_format
def test_a_review_of_nothing_renders(format):
    assert "DRAFT" in Shown(report_data(content([], [], [], matter=""), Validity.DRAFT), format)


def test_a_quotation_longer_than_a_page_is_printed_in_full():
    text = " ".join(f"word{number}" for number in range(3000))
    printed = " ".join(pages(rendered(report_data(one_finding(citations=[quotation(text)])), "pdf")))
    assert set(text.split()) <= set(printed.split())


def test_a_quotation_too_long_for_a_cell_goes_on_in_the_next_rows():
    text = "𠮷a" * 20_000
    book = sheets(rendered(report_data(one_finding(citations=[quotation(text)])), "xlsx"))
    assert "".join(cells[4] for cells in book["Quotations"][2:]) == text
    evidence = book["Findings"][2][7]
    assert evidence.endswith("too long for a cell]") and len(evidence.encode("utf-16-le")) <= 2 * 32_767


@every_format
def test_a_finding_says_whom_it_binds_and_benefits_in_either_language(format):
    finding = one_finding(citations=[quotation(CLAUSE)], binds="us", benefits="them")
    assert not Shown(report_data(finding), format).lacks("Binds us", "In the other side's favour")
    if format == "md":
        assert "约束我方" in Shown(report_data(finding.model_copy(update={"language": "zh"})), format)


def test_a_product_that_stored_a_miss_as_met_shows_it_so_only_on_a_persons_word():
    contract = row()
    decisions = decided(), decided(bulk=True), decided("reject")
    stored = content(
        [CAP],
        [contract],
        [entry(contract, CAP, "not_found", position_met=True, decision=it) for it in decisions],
    )
    product = Product(receipt_of(stored), [zlib.compress(stored.model_dump_json().encode())], [], False)
    nothing = MatterSnapshot(None, "en", [], MatterDocuments([], [], [], []), [], {}, {})
    shown = product.report_data(nothing, CitedVersions({}, ())).content.entries
    assert [(it.conclusion.position_met, tone_of(it, CAP)) for it in shown] == [
        (True, "good"),
        (None, "plain"),
        (None, "muted"),
    ]


def test_the_workbook_has_a_grid_of_contracts_by_items():
    law, rows = Column(id="law", title="Renews?", capability="question"), [row("a.pdf"), row("b.pdf")]
    entries = [entry(rows[0], law, value="yes"), entry(rows[1], CAP, "not_found", position_met=False)]
    data = rendered(report_data(content([CAP, law], rows, entries)), "xlsx")
    assert [[cell.split("\n")[0] for cell in cells] for cells in sheets(data)["Grid"][1:]] == [
        ["Contract", "Liability cap", "Renews?"],
        ["a.pdf", "Not reviewed", "Found: Yes"],
        ["b.pdf", "Not found", "Not reviewed"],
    ]
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        assert b'<autoFilter ref="A2:T4"/>' in package.read("xl/worksheets/sheet3.xml")


def test_a_long_pdf_is_typeset_in_parts_and_reads_as_one(monkeypatch):
    rows = [row(f"contract-{it}.pdf") for it in range(30)]
    cited = [entry(it, CAP, position_met=False, citations=[quotation(CLAUSE)]) for it in rows]
    review = report_data(content([CAP], rows, cited))
    whole = Shown(review, "pdf", title="Parts", author="Counsel")
    monkeypatch.setattr("jurat.application.exports.pdf.PART_WEIGHT", 6000)
    joined = Shown(review, "pdf", title="Parts", author="Counsel")

    read, document = pages(joined.data), pypdfium2.PdfDocument(joined.data)
    assert len(read) > len(pages(whole.data))
    assert all(str(number) in page.split() for number, page in enumerate(read, 1))
    assert squeezed("".join(read)).count(squeezed(CLAUSE)) == 60
    assert [document.get_metadata_value(it) for it in ("Title", "Author")] == ["Parts", "Counsel"]
    marks = [
        [(it.level, it.get_title()) for it in pdf.get_toc()]
        for pdf in (document, pypdfium2.PdfDocument(whole.data))
    ]
    assert marks[0] == marks[1] and (1, "contract-29.pdf") in marks[0]
    assert all(it.get_title() in read[it.get_dest().get_index()] for it in document.get_toc())
    assert len(PdfReader(io.BytesIO(joined.data), strict=True).pages) == len(read)

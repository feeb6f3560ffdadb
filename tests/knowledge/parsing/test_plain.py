import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.knowledge.extraction import Unreadable
from jurat.knowledge.parsing.decoding import decode
from tests.knowledge.parsing.reading import clauses, read, where

TABLE = "名称,金额\n违约金,5000\n"


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16", "utf-8-sig", "utf-32"])
@pytest.mark.parametrize("name", ["fees.csv", "fees.txt"])
def test_a_short_chinese_table_reads_the_same_in_every_encoding(name, encoding):
    assert read(name, TABLE.encode(encoding)).text == TABLE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("乙方應於三十日內支付違約金。", "big5"),
        ("The “Fee” is £5,000 – or 5.800 €.", "cp1252"),
        ("The fee is due in thirty days.", "utf-16-be"),
        ("The fee is due in thirty days.", "utf-16-le"),
        ("名前,金額\n山田,5000\n", "cp932"),
        ("Kara: 500 zł", "cp1250"),
    ],
)
def test_text_with_no_mark_is_decoded(text, encoding):
    assert read("terms.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize("text", ["Fee\0 due\b now", "违约\0金\b为5000元", "a\r\n\tb  \x1b[0m\ufeff😀\x0c\r"])
def test_utf_8_is_unchanged_but_for_its_mark_and_nul(text):
    for data in (text.encode(), text.encode("utf-8-sig")):
        assert read("terms.txt", data).text == text.replace("\0", " ")


_SNARES = [
    "Fee ",
    "\0",
    "\x7f",
    "\x1b$B",
    "~{",
    "+AGE-",
    "é",
    "违约",
    '<meta charset="gb18030">',
    "# coding: cp1252\n",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(_SNARES), max_size=6).map("".join))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text.replace("\0", " ")


def test_a_file_cut_inside_a_character_is_refused_with_its_encoding_named():
    with pytest.raises(Unreadable, match="not valid utf-8"):
        read("terms.txt", ("乙方应于三十日内支付违约金。" * 9).encode()[:-1])


def test_markup_in_a_text_file_stays_text():
    assert read("page.txt", "<html><b>Fee</b></html>").text == "<html><b>Fee</b></html>"


def test_clauses_are_found_and_references_to_them_are_not():
    text = (
        "ARTICLE II TERM\n2.1 Termination. Either party may end this.\nSection 4 survives termination.\n"
        "2.2 The Customer owns the data. It is theirs.\n3 Harbour Road\nSchedule 1 Fees\n"
    )
    extraction = read("terms.txt", text)
    assert clauses(extraction) == [
        ("ARTICLE II TERM", 1),
        ("2.1 Termination", 2),
        ("2.2", 2),
        ("Schedule 1 Fees", 1),
    ]
    assert where(extraction, "survives").clause == "2.1 Termination"


def test_a_statute_nests_articles_in_chapters():
    text = "第一章 总则\n第一条 为了规范电子签名行为，制定本法。\n第十条规定的情形除外。\n第二章 附则\n"
    assert clauses(read("法.txt", text)) == [("第一章 总则", 1), ("第一条", 2), ("第二章 附则", 1)]


def test_markdown_keeps_its_source_and_takes_no_heading_from_code():
    text = "---\ntitle: x\n---\n# Terms\n\n```\n# comment\n```\n\nFees\n----\n\nDue **monthly**.\n"
    extraction = read("terms.md", text)
    assert extraction.text == text
    assert clauses(extraction) == [("Terms", 1), ("Fees", 2)]


@pytest.mark.parametrize("mark", [",", ";", "\t", "|"])
def test_a_delimited_file_maps_spans_to_cells_under_a_title_row(mark):
    text = 'Fees\r\n\r\nItem#Note#Sum\r\nHosting#"two\nlines# ""quoted"""#1200\r\nSupport##500\r\n'
    extraction = read("fees.csv", text.replace("#", mark))
    assert where(extraction, "1200").cell == "C4"
    assert where(extraction, "quoted").cell == "B4"
    assert where(extraction, f"Support{mark}{mark}500").cell == "A5:C5"


@pytest.mark.parametrize(
    "text", ["乙方应于三十日内支付违约金。\n" * 20, "Покупатель уплачивает неустойку."], ids=["zh", "ru"]
)
def test_bytes_that_fit_no_encoding_are_refused_with_the_remedy(text):
    with pytest.raises(Unreadable, match="save the file as UTF-8"):
        read("terms.txt", text.encode() + b"\x92")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("계약 당사자는 위약금을 지급하여야 한다.", "cp949"),
        ("Wykonawca zapłaci karę umowną w wysokości pięciuset złotych.", "cp1250"),
        ("Покупатель уплачивает неустойку.", "koi8-r"),
        ("買主は違約金を支払うものとする。", "euc-jp"),
        ("Name,Sum\nMüller,500\nJosé,20\n", "cp1252"),
        ("Fee: £500", "cp1252"),
        ("违约金", "gbk"),
        ("贸易", "gbk"),
        ('<meta charset="windows-1250"> The Seller’s fee', "utf-8"),
    ],
)
def test_text_is_read_in_the_encoding_that_it_is_in(text, encoding):
    assert read("terms.txt", text.encode(encoding)).text == text

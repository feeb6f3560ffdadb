"""Struck and hidden words are recorded as spans, and only real formatting makes one."""

import pytest

from jurat.knowledge.parsing import marks
from tests.knowledge.parsing.builders import word
from tests.knowledge.parsing.reading import clauses, read, where
from tests.support.files import archive


def run(text, formatting=""):
    return f'<w:r><w:rPr>{formatting}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def omitted(extraction):
    return [(it.kind, extraction.text[it.start : it.end]) for it in extraction.omitted]


def terms(extraction):
    return " ".join(extraction.terms.text.split())


STRUCK = {
    "a.docx": word(f"<w:p>{run('Pay within ')}{run('30 ', '<w:strike/>')}{run('45 days.')}</w:p>"),
    "a.rtf": r"{\rtf1 Pay within {\strike 30} 45 days.}",
    "a.html": "Pay within <s>3</s><del>0</del> 45 days.",
    "a.md": "Pay within ~~30~~ 45 days.",
}


@pytest.mark.parametrize("name", STRUCK)
def test_struck_words_stay_in_the_text_and_are_no_terms(name):
    found = read(name, STRUCK[name])
    assert found.text == "Pay within ~~30~~ 45 days."
    assert omitted(found) == [("struck", "~~30~~")]
    assert found.terms.text == "Pay within 45 days.".ljust(len(found.text))


TYPED = "The ~~cap is £5~~ and ⟦hidden: no more⟧, \ufdd0\ufdee~~at all\ufdd0\ufdef~~."


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.txt", TYPED),
        ("a.csv", f"Item,Note\nCap,{TYPED}"),
        ("a.docx", word(f"<w:p>{run(TYPED)}</w:p>")),
        ("a.html", f"<meta charset=utf-8><p>{TYPED}"),
        ("a.eml", f"From: a@example.org\nContent-Type: text/plain; charset=utf-8\n\n{TYPED}"),
    ],
)
def test_a_mark_that_somebody_typed_hides_nothing(name, data):
    found = read(name, data)
    assert TYPED in found.terms.text and not found.omitted


def test_a_typed_mark_does_not_end_a_real_one():
    found = read("a.html", "<meta charset=utf-8><p>Fee <s>a ~~ b</s> <i hidden>c ⟧ d</i> is due")
    assert terms(found) == "Fee is due"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("a ~~b\nc~~ d", "a d"),
        ("~~a.~~ ~~b.~~ c", "c"),
        *(
            (text, " ".join(text.split()))
            for text in (
                "a ~~b\n\nc~~ d",
                "a ~~b\r\n\r\nc~~ d",
                "- a ~~b\n- c~~ d",
                "| a ~~b | c~~ d |",
                "a ~~ b ~~ c",
                "a `~~b~~` c",
                "a \\~~b~~ c",
                "```\n~~a~~\n```",
                "~~~\na ~~b~~\n~~~",
                "about ~5 or ~6",
            )
        ),
    ],
)
def test_markdown_strikes_only_what_it_would_show_struck(text, left):
    assert terms(read("a.md", text)) == left


def test_markdowns_own_html_strikes_too():
    assert (
        terms(read("a.md", "Pay in <del>30</del> 45 <s>working</s> days `<s>a</s>`"))
        == "Pay in 45 days `<s>a</s>`"
    )


def test_spans_and_places_hold_through_rows_and_attachments():
    page = """<p><s>Old.</s><h1>1. Fees</h1><table><tr><td>Setup<td><s>5</s> 6<tr hidden><td>Exit<td>9
        <tr><td>Support<td>7</table><h1><s>2. Indemnity</s></h1><pre><s>One.\n\nTwo.</s></pre><p>Last."""
    found = read("all.zip", archive({"a.txt": "Typed ~~so~~.", "inner.zip": archive({"b.html": page})}))
    assert terms(found) == "[a.txt] Typed ~~so~~. [inner.zip] [b.html] 1. Fees Setup | 6 Support | 7 Last."
    assert ("hidden", "⟦hidden: Exit⟧ | ⟦hidden: 9⟧") in omitted(found)
    assert clauses(found) == [("1. Fees", 1)]
    assert (where(found, "Last").clause, where(found, "Last").part) == ("1. Fees", "inner.zip, b.html")


def test_a_mark_that_lost_its_partner_omits_nothing():
    cut = marks.marked("gone", hidden=True)[:-11]
    text = f"{cut} kept {marks.marked('out', hidden=True)} too"
    assert marks.unmarked(text) == "⟦hidden: gone kept too"


def test_a_file_with_no_word_left_has_a_gap():
    assert read("a.html", "<body hidden><p>All of it").gaps == (
        "all of its text is struck through or hidden",
    )

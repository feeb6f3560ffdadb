import random
from datetime import UTC, datetime

import pytest

from jurat.redlines.word.locator import Locator, Spot, spot_of
from jurat.redlines.word.writer import Mark, NewClause, Replacement, WordFile
from tests.redlines.oracle import US, accepted_text, check_law, comments_of, parts_of, resolved
from tests.redlines.word_files import WORDS, field, paragraph, plain_file, random_file, run, table, word_file

NOW = datetime(2026, 3, 2, 9, 30, tzinfo=UTC)
PROSE = "The Supplier shall deliver the goods on time."
NEW = "The Supplier shall keep insurance."


def random_marks(file, random):
    """Returns marks that do not overlap, and the text of each paragraph with them made."""
    marks, intended = [], []
    for index, it in enumerate(file.paragraphs):
        edges = sorted(
            random.choices([0, len(it.text), *(run.start for run in it.runs), *range(len(it.text))], k=6)
        )
        text = it.text
        for start, end in reversed(list(zip(edges[::2], edges[1::2], strict=True))):
            spot = Spot(index, start, random.choice([start, end, end]))
            new = random.choice(["", " ", f" {random.choice(WORDS)} "])
            is_apart = not marks or marks[-1].replacements[0].spot[:2] != spot[:2]
            if (new or spot.end > start) and is_apart and file.can_replace(spot):
                anchor = (Spot(index, start, start + 1), spot) if spot.end > start else None
                marks.append(Mark(random.choice(["", "Why\x00 <not>?"]), anchor, [Replacement(spot, new)]))
                text = text[:start] + new + text[spot.end :]
        intended.append(text)
    return marks, intended


def test_rejecting_our_changes_gives_their_file_and_accepting_them_the_intended_text():
    made = 0
    for seed in range(60):
        original = random_file(chance := random.Random(seed))
        file = WordFile(original)
        assert [it.text for it in file.paragraphs] == accepted_text(original)
        marks, intended = random_marks(file, chance)
        made += len(marks)
        for number in range(4, 4 + seed % 3):
            marks.append(Mark("We need this.", clause=NewClause("Insurance", NEW)))
            intended.insert(number + 1, f"{number}. {NEW}")
        marked = file.marked_up(marks, US, NOW)
        check_law(original, marked)
        assert accepted_text(marked) == intended, seed
        assert sorted(comments_of(marked).values()) == sorted(
            it.comment.replace("\0", "") for it in marks if it.comment
        )
        fields = [it[1][0][0][1] for it in resolved(marked, accept=True) if it[0] == "<fldChar>"]
        assert fields == ["begin", "separate", "end"] * (len(fields) // 3)
    assert made > 300


def test_a_field_goes_whole_or_not_at_all_and_what_cannot_be_edited_is_refused():
    bound = "<w:sdt><w:sdtPr><w:dataBinding/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
    note = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    file = WordFile(
        word_file(
            paragraph(run("a ") + field("123") + run(" b") + note + run(" c ") + bound.format(run("60")))
        )
    )
    spans = {
        (0, 7): True,
        (2, 5): True,
        (5, 5): True,
        (3, 5): False,
        (3, 3): False,
        (6, 9): False,
        (10, 12): False,
    }
    assert {it: file.can_replace(Spot(0, *it)) for it in spans} == spans


def test_the_oracle_notices_an_untracked_change_of_words_or_of_format():
    original = word_file(paragraph(run("sixty days", "<w:b/>")))
    for changed in (paragraph(run("thirty days", "<w:b/>")), paragraph(run("sixty days"))):
        with pytest.raises(AssertionError):
            check_law(original, word_file(changed))


def test_words_that_recur_are_placed_by_counting_and_not_at_all_if_a_note_repeats_them():
    file = WordFile(
        word_file(paragraph(run("Pay  in 60 days.")) + table([paragraph(run("Pay in 60 days."))]))
    )
    text = "(a) Pay in 60 days.\n\n(b) Pay in 60 days."
    spots = Locator(text, file.paragraphs).spots(21, len(text))
    assert spot_of(spots, 32, 34) == Spot(1, 7, 9) and spot_of(spots, 21, 28) is None
    assert spot_of(Locator(text, file.paragraphs).spots(0, 19), 7, 10) == Spot(0, 3, 7)
    assert not Locator(f"{text}\n\n[Footnote 1] Pay in 60 days.", file.paragraphs).spots(4, 19)


@pytest.mark.parametrize(
    ("written", "text", "words", "place"),
    [
        ("The o\ufb03ce pays in \ufb01fty days.", "The office pays in fifty days.", "fifty", (17, 21)),
        ("支付人\u2ea0币十万元。", "支付人民币十万元。", "十万", (5, 7)),
    ],
)
def test_words_are_placed_in_a_line_with_a_ligature_or_a_radical(written, text, words, place):
    spots = Locator(text, WordFile(plain_file(written)).paragraphs).spots(0, len(text))
    assert spot_of(spots, text.index(words), text.index(words) + len(words)) == Spot(0, *place)


@pytest.mark.parametrize(
    ("lines", "added", "following"),
    [
        ([f"1. Price. {PROSE}", f"2. Late Delivery. {PROSE}"], [f"3. Cover for Loss. {NEW}"], 0),
        (
            [
                "ARTICLE I - PRICE",
                f"1.1\t{PROSE}",
                "",
                "ARTICLE II - TERM",
                f"2.1\t{PROSE}",
                f"(a) {PROSE}",
                "Signed by:",
            ],
            ["", "ARTICLE III - COVER FOR LOSS", f"3.1\t{NEW}"],
            1,
        ),
        (
            [f"1. {PROSE}", f"2. {PROSE}", f"3. {PROSE}", "Schedule 1", f"1. {PROSE}", f"2. {PROSE}"],
            [f"4. {NEW}"],
            3,
        ),
        *(
            ([f"1. {PROSE}", f"2. {PROSE}", "ALDER LTD BIRCH LTD", line * 3], [f"3. {NEW}"], 2)
            for line in (
                "By: ________ Name: ________ Title: Managing Director ",
                "/s/ Its duly appointed officer ",
            )
        ),
        ([f"1.1 {PROSE}", f"2.1 {PROSE}", f"2.2 {PROSE}"], [f"2.3 {NEW}"], 0),
        (["Terms", PROSE, "Price", PROSE, "Delivery", PROSE, "Yours faithfully"], ["Cover for Loss", NEW], 1),
        (
            [
                "第一条 价款",
                "　　甲方应在收货后支付价款。",
                "第二条 交付",
                "　　乙方应按期交付货物。",
                "（以下无正文）",
            ],
            ["第三条 Cover for Loss", f"　　{NEW}"],
            1,
        ),
    ],
)
def test_a_new_clause_follows_the_last_one_in_its_style(lines, added, following):
    original = plain_file(*lines)
    marked = WordFile(original).marked_up([Mark(clause=NewClause("Cover for loss", NEW))], US, NOW)
    check_law(original, marked)
    place = len(lines) - following
    assert accepted_text(marked) == [*lines[:place], *added, *lines[place:]]


def test_a_new_clause_joins_an_automatic_list_with_its_neighbours_formats():
    listed = '<w:numPr><w:ilvl w:val="0"/><w:numId w:val="7"/></w:numPr>'
    clause = paragraph(run("Price.", "<w:b/>") + run(f" {PROSE}", "<w:i/>"), listed)
    level = '<w:lvl w:ilvl="0"><w:start w:val="1"/><w:lvlText w:val="%1."/></w:lvl>'
    numbering = f'<w:abstractNum w:abstractNumId="1">{level}</w:abstractNum>'
    numbering += '<w:num w:numId="7"><w:abstractNumId w:val="1"/></w:num>'
    original = word_file(clause * 2, numbering=numbering)
    marked = WordFile(original).marked_up([Mark(clause=NewClause("Price", PROSE))], US, NOW)
    check_law(original, marked)
    assert resolved(marked, accept=True) == resolved(word_file(clause * 3), accept=True)
    assert "word/comments.xml" not in parts_of(marked)


@pytest.mark.parametrize(
    "body",
    [
        table([paragraph(run(f"{number}. {PROSE}")) for number in (1, 2)]),
        paragraph(run(f"1. {PROSE}")) + paragraph(run("2. The prices are as follows:")),
        paragraph(run(f"1. {PROSE}")) + paragraph(run(f"2. {PROSE}")) + table([paragraph(run("Price list"))]),
        paragraph(run(PROSE)),
    ],
)
def test_there_is_no_place_for_a_clause_where_the_end_of_the_last_is_in_doubt(body):
    assert WordFile(word_file(body)).clause_style is None

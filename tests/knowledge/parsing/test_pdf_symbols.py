"""A PDF's symbols, tick boxes, ligatures and stamps are read as they show."""

import pytest

from tests.knowledge.parsing.pdf_builders import mapped, raw, show, stream, type1_font, typeset
from tests.knowledge.parsing.reading import lines, read


def test_a_fonts_own_raised_figure_is_raised_and_a_fraction_is_not_struck():
    extraction = read("a.pdf", typeset("", "The fee is 500#super[12] or $f(x) = 1/(1 + x)$"))
    assert "500¹² or" in extraction.text and not extraction.omitted


@pytest.mark.parametrize(
    ("mark", "box"),
    [
        ("", "☐"),
        ("72 699 m 82 709 l S 72 709 m 82 699 l S", "☒"),
        ("74 704 m 76 701 l 81 708 l S", "☒"),
        (show("X", 74, 701, 9), "☒"),
    ],
    ids=["empty", "crossed", "ticked", "typed"],
)
def test_a_box_that_is_drawn_with_lines_is_read_and_a_bullet_is_not(mark, box):
    labels = show("Renew", 88) + show("Sublet", 146) + show("Notes", 200)
    content = f"72 699 10 10 re S {mark} 130 699 10 10 re S 188 700 7 7 re f {labels}"
    assert read("a.pdf", raw(content)).text.split() == [box, "Renew", "☐", "Sublet", "Notes"]


def test_symbols_in_a_font_that_stands_in_for_theirs_are_read():
    data = mapped(show("A Yes B No C 99%"), {"A": "\uf052", "B": "\uf0a3", "C": "\uf0b3"})
    assert read("a.pdf", data).text == "☑ Yes ☐ No ≥ 99%"


@pytest.mark.parametrize("font", ["Symbol", "StandardSymbolsPS"])
def test_the_symbol_fonts_codes_are_read_as_its_signs_where_the_file_maps_them_to_themselves(font):
    data = mapped(show("A 99% B 2 C"), {"A": "³", "B": "±", "C": "£"})
    assert read("a.pdf", data.replace(b"Helvetica", font.encode())).text == "≥ 99% ± 2 ≤"


def test_signatures_stamps_and_the_labels_of_choices_are_read():
    def looks(text: str) -> str:
        return stream(
            show(text, 2, 6),
            f"/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F {type1_font('Courier')}>>>>",
        )

    data = raw(
        show("Law:") + show("Signed:", y=600),
        "<</Subtype/Widget/FT/Ch/Ff 131072/T(a)/Rect[105 695 200 713]/V(2)/Opt[[(1)(Paris)][(2)(London)]]>>",
        "<</Subtype/Widget/FT/Sig/T(sig)/Rect[115 594 315 614]/AP<</N 8 0 R>>>>",
        "<</Subtype/Stamp/Rect[72 300 272 320]/AP<</N 9 0 R>>>>",
        looks("For the Buyer"),
        looks("VOID"),
        page="/Annots[5 0 R 6 0 R 7 0 R]",
        catalog="/AcroForm<</Fields[5 0 R 6 0 R]>>",
    )
    assert lines(read("a.pdf", data)) == ["Law: London", "Signed: For the Buyer", "[Stamp] VOID"]


def test_tick_boxes_in_a_symbol_font_are_read():
    content = "BT 72 700 Td /W 11 Tf (R) Tj /F 11 Tf ( Yes ) Tj /W 11 Tf (\xa3) Tj /F 11 Tf ( No) Tj ET"
    assert read("a.pdf", raw(content)).text == "☑ Yes ☐ No"


def test_a_ligature_with_no_mapping_is_recovered_or_is_a_gap():
    extraction = read(
        "a.pdf", mapped(show("The o\xaecer shall give wri\xaeen no\xaece of a de\xaecit."), {"\xae": "\0"})
    )
    assert (extraction.text, extraction.gaps) == ("The officer shall give written notice of a deficit.", ())
    extraction = read("a.pdf", mapped(show("It goes to Mr Zu\xaey by post."), {"\xae": "\0"}))
    assert extraction.gaps == ("page 1 has text in a font that cannot be decoded",)


def test_radicals_are_read_as_the_characters_that_they_stand_for():
    assert read("a.pdf", mapped(show("ABC"), {"A": "⼈", "B": "⺠", "C": "⻓"})).text == "人民长"


def test_right_to_left_text_is_a_gap():
    extraction = read("a.pdf", mapped(show("AB BA"), {"A": "א", "B": "ב"}))
    assert extraction.gaps == ("page 1 has right-to-left text, whose words may be out of order",)

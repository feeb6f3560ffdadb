"""Text that a reader cannot see on a PDF's page, or sees struck out, is marked so."""

import pytest

from tests.knowledge.parsing.pdf_builders import raw, show
from tests.knowledge.parsing.reading import lines, read

TERM = show("No cap applies.", y=600)
UNSEEN = {
    "white": f"1 g {TERM}",
    "all but white": f"0.98 g {TERM}",
    "black on black": f"60 590 200 30 re f {TERM}",
    "tiny": show("No cap applies.", y=600, size=1),
    "unpainted": f"3 Tr {TERM}",
    "transparent": f"/Clear gs {TERM}",
    "off the page": show("No cap applies.", x=900),
    "clipped": f"0 0 9 9 re W n {TERM}",
    "white on a white box on a dark one": f"50 580 220 50 re f 1 g 60 590 200 30 re f {TERM}",
    "white in a dark frame": f"50 580 220 50 re 60 590 200 30 re f* 1 g {TERM}",
    "covered": f"{TERM} 1 g 60 590 200 30 re f",
    "on a layer that is off": f"/OC /Off BDC {TERM} EMC",
}
SEEN = {
    "white on a fill": f"0 0 0.4 rg 60 590 200 30 re f 1 g {TERM}",
    "white on a picture": f"q 200 0 0 30 60 590 cm BI /W 1 /H 1 /BPC 8 /CS /G ID ! EI Q 1 g {TERM}",
    "grey small print": "0.7 g " + show("No cap applies.", y=600, size=4),
    "highlighted": f"{TERM} /Half gs 1 1 0 rg 60 590 200 30 re f",
    "framed": f"{TERM} 50 580 220 50 re 60 590 200 30 re f*",
    "outlined": f"1 g 2 Tr {TERM}",
    "printed twice": f"/Half gs {TERM} {TERM}",
}


def styled(content: str, page: str = "") -> bytes:
    layers = "/OCProperties<</OCGs[5 0 R]/D<</OFF[5 0 R]>>>>" if "/OC" in content else ""
    resources = "/ExtGState<</Clear<</ca 0>>/Half<</ca 0.5>>>>/Properties<</Off 5 0 R>>"
    layer = "<</Type/OCG/Name(Draft)>>"
    return raw(
        f"{show('The fee is 500.')} q {content} Q", layer, page=page, catalog=layers, resources=resources
    )


@pytest.mark.parametrize("way", UNSEEN)
def test_text_that_cannot_be_seen_is_hidden(way):
    assert lines(read("a.pdf", styled(UNSEEN[way]))) == ["The fee is 500.", "⟦hidden: No cap applies.⟧"]


@pytest.mark.parametrize("page", ["", "/Rotate 90/CropBox[30 40 500 760]"])
@pytest.mark.parametrize("way", SEEN)
def test_text_that_can_be_seen_is_not_hidden(way, page):
    assert lines(read("a.pdf", styled(SEEN[way], page))) == ["The fee is 500.", "No cap applies."]


def test_hidden_letters_are_marked_inside_a_word():
    content = "BT /F 11 Tf 72 700 Td (Liability is ) Tj 1 g (un) Tj 0 g (limited.) Tj ET"
    assert read("a.pdf", raw(content)).text == "Liability is ⟦hidden: un⟧limited."


def test_a_figure_that_is_covered_and_typed_over_is_read_as_it_shows():
    content = show("Pay within 30 days") + "1 g 124 697 14 12 re f 0 g " + show("90", x=124.6)
    assert lines(read("a.pdf", raw(content))) == ["Pay within 90 days", "⟦hidden: 30⟧"]


def test_a_text_box_over_a_covered_figure_takes_its_place():
    box = "/Rect[123 696 139 711]"
    notes = f"/Annots[<</Subtype/Square/IC[1 1 1]/C[1 1 1]{box}>><</Subtype/FreeText/Contents(90){box}>>]"
    extraction = read("a.pdf", raw(show("Pay within 30 days"), page=notes))
    assert lines(extraction) == ["Pay within 90 days", "⟦hidden: 30⟧"]


def test_a_strike_out_annotation_strikes_its_words():
    note = "/Annots[<</Subtype/StrikeOut/Rect[0 0 600 790]/QuadPoints[124 710 138 710 124 697 138 697]>>]"
    assert read("a.pdf", raw(show("Pay within 30 45 days"), page=note)).text == "Pay within ~~30~~ 45 days"


def test_no_letter_on_a_picture_is_taken_for_hidden():
    letters = "".join(chr(code) for code in range(33, 127) if chr(code) not in "()\\")
    picture = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \xf0 EI Q "
    rows = "".join(show(letters, 20, 700 - 30 * size, size) for size in (3, 5, 8, 11))
    assert read("a.pdf", raw(picture + rows)).omitted == ()

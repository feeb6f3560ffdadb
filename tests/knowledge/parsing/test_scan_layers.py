"""A scan's own text layer is checked against its picture."""

import pytest
from reportlab.lib.utils import ImageReader

from jurat.knowledge.parsing.layout.text_layers import difference
from tests.knowledge.parsing.builders import written
from tests.knowledge.parsing.pdf_builders import found
from tests.knowledge.parsing.reading import read
from tests.knowledge.parsing.test_pdf import drawn
from tests.support.files import CHINESE_FONT

ENGLISH = "The Buyer shall not pay more than $1.5 million within sixty days of clause 30"
CHINESE = "乙方不得在三十日内转让本合同项下的权利"


@pytest.mark.parametrize(
    ("shown", "old", "new", "differs"),
    [
        *((ENGLISH, *slip, False) for slip in [("shall", "sha11"), ("more", "rnore"), (" days", "days,")]),
        *((ENGLISH, *edit, True) for edit in [("30", "80"), ("1.5", "15"), ("sixty", "fifty"), ("not ", "")]),
        (ENGLISH, "Buyer", "Seller", True),
        (ENGLISH, "30", "30 and the Supplier waives every remedy", True),
        (CHINESE, "让", "止", False),
        *((CHINESE, *edit, True) for edit in [("三", "九"), ("不", ""), ("乙", "甲"), ("权利", "义务")]),
        ("Cpok 30", "Cpok 30", "Срок оплаты 30", False),
    ],
)
def test_a_slip_passes_and_a_changed_term_does_not(shown, old, new, differs):
    layer = [((0, 0, 900, 30), shown.replace(old, new))]
    assert bool(difference([found(shown, 0, 0, 900), found("Seal 2026", 0, 90, 200)], layer)) == differs


def searchable(layer: str, font: str = "Helvetica") -> bytes:
    def draw(canvas):
        canvas.drawImage(ImageReader(written("Pay within 30 days.", size=(400, 160))), 0, 700, 200, 80)
        canvas.setFont(font, 15)
        canvas.drawString(20, 735, layer, mode=3)

    return drawn(draw)


def test_a_layer_that_says_something_else_is_a_gap():
    assert read("a.pdf", searchable("Pay within 90 days."), ocr=True).gaps == (
        'page 1 has a text layer that differs from its picture, at "Pay within 30 days."',
    )


def test_the_spaces_that_ocr_programs_put_in_chinese_are_dropped():
    assert read("a.pdf", searchable("三 十 日 内 付款", CHINESE_FONT)).text == "三十日内付款"

import pytest

from jurat.knowledge.extraction import Unreadable
from tests.files import scanned_pdf
from tests.knowledge.parsing.builders import saved, written
from tests.knowledge.parsing.reading import read, where


def test_a_page_that_is_only_a_picture_is_read_in_its_place():
    data = scanned_pdf(["First page.", "The penalty is 5000 dollars for each day.", "Third page."])
    extraction = read("a.pdf", data, ocr=True)
    assert extraction.text == "First page.\n\nThe penalty is 5000 dollars for each day.\n\nThird page."
    assert where(extraction, "penalty").page == 2
    assert extraction.gaps == ()


def test_a_scan_that_lies_on_its_side_is_read_and_a_blank_page_is_no_gap():
    scan = written("The deposit is returned in 15 days.").rotate(-90, expand=True)
    extraction = read("scan.tif", saved(written(), "TIFF", save_all=True, append_images=[scan]), ocr=True)
    assert extraction.text == "The deposit is returned in 15 days."
    assert where(extraction, "deposit").page == 2
    assert extraction.gaps == ()


def test_with_ocr_off_an_image_is_refused_with_the_reason():
    with pytest.raises(Unreadable, match="page 1 has no text"):
        read("scan.jpg", saved(written("The deposit"), "JPEG"))

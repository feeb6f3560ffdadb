import pytest
from PIL import Image, ImageDraw, ImageFont

from jurat.knowledge.extraction import Unreadable
from tests.knowledge.parsing.builders import saved, written
from tests.knowledge.parsing.reading import read, where
from tests.support.files import scanned_pdf


def test_a_page_that_is_only_a_picture_is_read_in_its_place():
    data = scanned_pdf(["First page.", "The penalty is 5000 dollars for each day.", "Third page."])
    extraction = read("a.pdf", data, ocr=True)
    assert extraction.text == "First page.\n\nThe penalty is 5000 dollars for each day.\n\nThird page."
    assert where(extraction, "penalty").page == 2
    assert extraction.gaps == ()


def test_a_few_words_on_an_empty_page_are_read():
    extraction = read("a.pdf", scanned_pdf(["First page.", "A scanned page."]), ocr=True)
    assert (extraction.text, extraction.gaps) == ("First page.\n\nA scanned page.", ())


def test_a_scan_that_lies_on_its_side_is_read_and_a_blank_page_is_no_gap():
    scan = written("The deposit.").rotate(-90, expand=True)
    extraction = read("scan.tif", saved(written(), "TIFF", save_all=True, append_images=[scan]), ocr=True)
    assert extraction.text == "The deposit."
    assert where(extraction, "deposit").page == 2
    assert extraction.gaps == ()


def test_with_ocr_off_an_image_is_refused_with_the_reason():
    with pytest.raises(Unreadable, match="page 1 has no text"):
        read("scan.jpg", saved(written("The deposit"), "JPEG"))


def test_a_tilted_scan_of_a_ruled_table_keeps_its_cells():
    scan = written()
    draw = ImageDraw.Draw(scan)
    rows = [["Service", "Monthly", "Once"], ["Hosting and\nbackups", "1200", ""], ["Training", "", "900"]]
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            x, y = 50 + 220 * column, 100 + 110 * row
            draw.rectangle((x, y, x + 220, y + 110), outline="black")
            draw.text((x + 18, y + 18), text, font=ImageFont.load_default(28))
    extraction = read("scan.png", saved(scan.rotate(1, Image.BICUBIC, fillcolor="white")), ocr=True)
    assert extraction.text == "Service | Monthly | Once\nHosting and backups | 1200\nTraining | | 900"

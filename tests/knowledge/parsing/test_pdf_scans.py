"""What a scan or a picture in a PDF shows is read, or is a gap."""

import pytest
from PIL import ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from jurat.knowledge.parsing.layout.recognised import add_to, without_watermarks
from jurat.knowledge.parsing.layout.spans import LayoutPage
from jurat.knowledge.parsing.marks import shown
from tests.knowledge.parsing.builders import written
from tests.knowledge.parsing.pdf_builders import BODY, found
from tests.knowledge.parsing.reading import read
from tests.knowledge.parsing.test_pdf import LEFT, drawn


def scan(*, layer: int = 0, added: str = "", box=(0, 0, 595, 842), picture=None):
    """A scan of three lines, with a text layer for the first `layer` of them, and a signature block."""

    def draw(canvas):
        canvas.drawImage(ImageReader(picture or written(*LEFT, size=(1190, 1684))), *box)
        for row, line in enumerate(BODY):
            canvas.drawString(40, 400 - 14 * row, line)
        text = canvas.beginText()
        text.setTextRenderMode(3)
        text.setFont("Helvetica", 15.5)
        for y, line in [*zip((797, 757, 718), LEFT[:layer], strict=False), (200, added)]:
            text.setTextOrigin(20, y)
            text.textOut(line)
        canvas.drawText(text)

    return read("a.pdf", drawn(draw))


@pytest.mark.parametrize("layer", [0, 1])
def test_a_scan_whose_text_does_not_account_for_its_ink_is_not_taken_as_read(layer):
    assert scan(layer=layer, box=(0, 0, 595, 842) if layer else (0, -150, 595, 842)).gaps == (
        "page 1 has a picture that was not read",
    )


def test_a_scans_own_layer_is_its_text_but_invisible_words_on_bare_paper_are_hidden():
    extraction = scan(layer=3, added="No cap applies.")
    assert " ".join(LEFT) in " ".join(extraction.text.split())
    assert [extraction.text[it.start : it.end] for it in extraction.omitted] == ["⟦hidden: No cap applies.⟧"]
    assert extraction.gaps == ()


def test_a_small_picture_is_a_gap_if_it_holds_a_clause_and_not_if_it_holds_a_name():
    box = (72, 500, 300, 100)
    assert scan(box=box, picture=written(*LEFT, size=(900, 300))).gaps
    assert not scan(box=box, picture=written("Logo", size=(900, 300))).gaps


@pytest.mark.parametrize(("y", "gaps"), [(690, 1), (72, 1), (750, 0)], ids=["first", "last", "letterhead"])
def test_a_pages_first_or_last_lines_as_a_picture_are_not_taken_for_a_letterhead(y, gaps):
    def draw(canvas):
        canvas.setPageSize((612, 792))
        for row, line in enumerate(BODY * 2):
            canvas.drawString(40, 600 - 14 * row, line)
        picture = written(BODY[0], size=(1300, 120)).crop((0, 30, 1300, 120))
        canvas.drawImage(ImageReader(picture), 72, y, 430, 30)

    assert len(read("a.pdf", drawn(draw)).gaps) == gaps


def test_the_seals_on_a_signed_page_are_no_gap():
    def draw(canvas):
        for row, line in enumerate(BODY):
            canvas.drawString(40, 700 - 14 * row, line)
        for x in (72, 240, 400):
            canvas.drawImage(
                ImageReader(written("Company seal", "Contracts only", size=(280, 280))), x, 400, 110, 110
            )

    assert read("a.pdf", drawn(draw)).gaps == ()


def test_in_a_scan_watermarks_and_line_numbers_stay_out_of_the_lines():
    body = [
        found(f"{row + 1} {line}", 40, 60 + 40 * row, 1200 if row < 5 else 300)
        for row, line in enumerate(BODY)
    ]
    marks = [found("COPY", 300, 250, 200, rise=150), found("DRAFT", 300, 80, 500, height=150)]
    assert without_watermarks(body + marks) == (body, marks)
    page = LayoutPage(1)
    assert add_to(page, body, marks, written(size=(1400, 500)), None) == []
    assert [span.text for span in page.layers[0].spans] == BODY


def test_a_scans_line_numbers_are_dropped_though_ocr_misses_some_and_joins_one_to_its_line():
    body = [found(line, 110, 60 + 40 * row, 1200 if row < 5 else 300) for row, line in enumerate(BODY)]
    body[3] = found(f"14{BODY[3]}", 40, 180, 1270)
    numbers = [found(str(11 + row), 40, 60 + 40 * row, 30) for row in (0, 2, 5)]
    add_to(page := LayoutPage(1), numbers + body, [], written(size=(1400, 500)), None)
    assert [span.text for span in page.layers[0].spans] == BODY


def test_every_fifth_number_in_a_scan_is_dropped_whether_or_not_ocr_joins_it_to_its_line():
    texts, joins = BODY[:5] * 3, {4: "5 ", 9: "10"}
    body = [found(line, 110, 60 + 40 * row, 1200) for row, line in enumerate(texts)]
    for row, number in joins.items():
        body[row] = found(number + texts[row], 40, 60 + 40 * row, 1270)
    add_to(page := LayoutPage(1), [*body, found("15", 40, 620, 60)], [], written(size=(1400, 800)), None)
    assert [span.text for span in page.layers[0].spans] == texts


@pytest.mark.parametrize(
    ("y", "end", "text", "doubts"),
    [(81, 590, "~~{}~~", 0), (81, 250, "{}", 1), (81, 88, "{}", 1), (93, 590, "{}", 0)],
)
def test_a_line_through_scanned_words_strikes_them_or_is_a_gap_and_an_underline_is_neither(
    y, end, text, doubts
):
    image, page = written(LEFT[0]), LayoutPage(1)
    image.paste(0, (40, y - 1, end, y + 1))
    assert len(add_to(page, [found(LEFT[0], 36, 58, 560, 42)], [], image.convert("RGB"), None)) == doubts
    assert shown(page.layers[0].spans[0].text) == text.format(LEFT[0])


@pytest.mark.parametrize(("size", "y", "doubts"), [(20, 57, 1), (30, 60, 0)])
def test_a_raised_digit_that_ocr_joins_to_a_number_is_a_gap(size, y, doubts):
    image = written("The fee is 500")
    end = 42 + ImageFont.load_default(30).getlength("The fee is 500")
    ImageDraw.Draw(image).text((end, y), "2", font=ImageFont.load_default(size))
    line = found("The fee is 5002", 36, 56, end - 12, 42)
    assert len(add_to(LayoutPage(1), [line], [], image.convert("RGB"), None)) == doubts


@pytest.mark.parametrize(("top", "bottom", "doubts"), [(60, 73, 1), (64, 86, 0)])
def test_a_raised_digit_in_scanned_chinese_is_a_gap(top, bottom, doubts):
    image, x = written(), 40
    for character in "服务费为5002元整":
        width, ink = (15, (64, 86)) if character.isdigit() else (30, (60, 89))
        upper, lower = (top, bottom) if character == "2" else ink
        ImageDraw.Draw(image).rectangle((x + 2, upper, x + width - 3, lower), outline=0, width=2)
        x += width
    line = found("服务费为5002元整", 36, 54, x - 32, 42)
    assert len(add_to(LayoutPage(1), [line], [], image.convert("RGB"), None)) == doubts

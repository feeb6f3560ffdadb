import io

import pypdfium2
import pytest
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

from jurat.knowledge.extraction import EncryptedFile
from tests.knowledge.parsing.builders import written
from tests.knowledge.parsing.reading import lines, read, where
from tests.support.files import CHINESE_FONT, pdf, scanned_pdf

LEFT = [
    "The Supplier shall deliver the goods to",
    "the factory within thirty days of each",
    "order and shall bear the risk of loss",
]
RIGHT = [
    "until the Buyer has signed for them at",
    "the gate, after which the Buyer shall",
    "insure them at its own expense too.",
]
PROSE = ParagraphStyle("prose", fontSize=11, leading=14)


def drawn(*pages) -> bytes:
    """Each page is a function of the canvas."""
    saved = io.BytesIO()
    canvas = Canvas(saved)
    for draw in pages:
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def laid_out(*story) -> bytes:
    saved = io.BytesIO()
    SimpleDocTemplate(saved).build(list(story))
    return saved.getvalue()


def test_wrapped_lines_are_joined_and_a_span_knows_its_page_and_clause():
    english = (
        "2.1 Termination. " + "Either party may end this agreement on notice. " * 4 + "Nothing survives."
    )
    chinese = "第三条 " + "乙方应于三十日内支付违约金，" * 6 + "逾期加倍。"
    extraction = read("a.pdf", pdf(["Cover page.", english, chinese]))
    assert lines(extraction) == ["Cover page.", english, chinese]
    assert (where(extraction, "survives").page, where(extraction, "survives").clause) == (
        2,
        "2.1 Termination",
    )
    assert (where(extraction, "逾期加倍").page, where(extraction, "逾期加倍").clause) == (3, "第三条")
    assert extraction.gaps == ()


@pytest.mark.parametrize("across", [False, True])
def test_columns_are_read_in_order_however_they_were_drawn(across):
    placed = [
        (x, 700 - 14 * row, text) for x, side in ((60, LEFT), (310, RIGHT)) for row, text in enumerate(side)
    ]
    placed.sort(key=lambda line: -line[1] if across else 0)
    data = drawn(lambda canvas: [canvas.drawString(*line) for line in placed])
    assert read("a.pdf", data).text == " ".join(LEFT + RIGHT)


def test_the_stretched_spaces_of_a_justified_column_are_not_a_table():
    text = "After the initial term, this Agreement renews automatically notwithstanding any representations."
    narrow = PROSE.clone("narrow", alignment=4, rightIndent=280)
    assert read("a.pdf", laid_out(Paragraph(text, narrow))).text == text


def test_a_ruled_table_keeps_wrapped_empty_and_merged_cells_in_place():
    long = "Hosting of the production environment and its backups"
    rows = [
        ["Service", "Monthly", "Once"],
        [Paragraph(long, PROSE), "1,200", ""],
        ["Training", "", "900"],
        ["Total for the first year of the term", "", "15,300"],
    ]
    style = [("GRID", (0, 0), (-1, -1), 0.5, "black"), ("SPAN", (0, 3), (1, 3))]
    assert lines(read("a.pdf", laid_out(Table(rows, [120, 80, 80], style=style)))) == [
        "Service | Monthly | Once",
        f"{long} | 1,200",
        "Training | | 900",
        "Total for the first year of the term | | 15,300",
    ]


@pytest.mark.parametrize("ruled", [False, True])
def test_rows_with_no_rule_between_them_stay_apart(ruled):
    rows = [["Item", "Price"], ["Gears", "38.50"], ["Brakes", "21.75"], ["Rotors", "6.20"]]
    style = [("BOX", (0, 0), (-1, -1), 1, "black"), ("LINEAFTER", (0, 0), (0, -1), 1, "black")]
    extraction = read("a.pdf", laid_out(Table(rows, [120, 80], style=style if ruled else [])))
    assert lines(extraction) == [(" | " if ruled else "\t").join(row) for row in rows]


def test_struck_words_are_marked_and_underlined_ones_are_not():
    text = "Pay within <strike>30</strike><u>45</u> days <strike>of the order</strike> in full."
    assert (
        read("a.pdf", laid_out(Paragraph(text, PROSE))).text
        == "Pay within ~~30~~45 days ~~of the order~~ in full."
    )


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_text_drawn_at_any_right_angle_reads_in_order(degrees):
    def draw(canvas):
        canvas.translate(300, 400)
        canvas.rotate(degrees)
        for row, text in enumerate(LEFT):
            canvas.drawString(-100, -14 * row, text)

    assert read("a.pdf", drawn(draw)).text == " ".join(LEFT)


def test_running_headers_do_not_split_a_sentence_and_are_kept_once():
    def page(number, body):
        def draw(canvas):
            canvas.drawString(72, 810, "Supply Agreement")
            for row, text in enumerate(body):
                canvas.drawString(72, 500 - 14 * row, text)
            canvas.drawString(72, 30, "Strictly confidential")
            canvas.drawString(450, 30, f"Page {number} of 2")

        return draw

    extraction = read("a.pdf", drawn(page(1, LEFT), page(2, RIGHT)))
    assert lines(extraction) == ["Supply Agreement", " ".join(LEFT + RIGHT), "Strictly confidential"]
    assert [where(extraction, text).page for text in ("risk of loss until", "until the")] == [1, 2]
    assert where(extraction, "Strictly").part == "footer"


def test_a_hyphen_at_the_end_of_a_line_stays_only_in_a_compound():
    body = [
        "The Supplier grants the Buyer a limited, non-",
        "exclusive licence that ends on the termi-",
        "nation of this agreement.",
    ]
    data = drawn(
        lambda canvas: [canvas.drawString(72, 700 - 14 * row, text) for row, text in enumerate(body)]
    )
    assert "non-exclusive licence that ends on the termination of" in read("a.pdf", data).text


def test_overprinted_characters_count_once_and_late_ones_take_their_place():
    def draw(canvas):
        canvas.setFont(CHINESE_FONT, 20)
        for index, character in enumerate("采购合同"):
            for shift in (0, 0.5, 1):
                canvas.drawString(72 + 20 * index + shift, 700, character)
        for x, text in ((72, "以下简称"), (172, "设备"), (152, "《"), (212, "》")):
            canvas.drawString(x, 600, text)

    assert lines(read("a.pdf", drawn(draw))) == ["采购合同", "以下简称《设备》"]


def test_form_fields_comments_and_attachments_are_read():
    def draw(canvas):
        canvas.drawString(72, 700, "Monthly rent:")
        canvas.acroForm.textfield(value="4,200", x=150, y=695, width=80, height=18)
        canvas.textAnnotation("Check with finance", Rect=(300, 600, 320, 620))

    document, saved = pypdfium2.PdfDocument(drawn(draw)), io.BytesIO()
    document.new_attachment("rider.txt").set_data(b"No pets.")
    document.save(saved)
    extraction = read("a.pdf", saved.getvalue())
    assert lines(extraction) == [
        "Monthly rent: 4,200",
        "[Comment] Check with finance",
        "[rider.txt]",
        "No pets.",
    ]
    assert where(extraction, "No pets").part == "rider.txt"


def test_without_ocr_a_scanned_page_is_named_as_a_gap_and_a_blank_one_is_not():
    extraction = read("a.pdf", scanned_pdf(["First page.", "The penalty is 5000.", "Third page.", ""]))
    assert extraction.gaps == ("page 2 has no text",)
    assert where(extraction, "Third page").page == 3


def test_a_long_stamp_on_a_scan_does_not_pass_for_its_text():
    def draw(canvas):
        canvas.drawImage(ImageReader(written("The penalty is 5000.")), 0, 0, 595, 842)
        for row, text in enumerate(LEFT + RIGHT):
            canvas.drawString(60 + 250 * (row // 3), 40 - 14 * (row % 3), text)

    assert read("a.pdf", drawn(draw)).gaps == ("page 1 has a picture that was not read",)


def test_a_file_whose_last_update_is_cut_short_says_so():
    extraction = read("a.pdf", pdf(["The fee."]) + b"40 0 obj\n<< >>\nendobj\n41 0 obj\n<< /Len")
    assert extraction.gaps == ("the file is cut short, so parts of it may be missing",)


def test_a_password_opens_an_encrypted_file_and_does_no_harm_to_an_open_one():
    sealed = pdf(["The fee is secret."], password="sesame")
    assert read("a.pdf", sealed, password="sesame").text == "The fee is secret."
    assert read("a.pdf", pdf(["Open."]), password="sesame").text == "Open."
    with pytest.raises(EncryptedFile, match="give its password"):
        read("a.pdf", sealed)
    with pytest.raises(EncryptedFile, match="password is wrong"):
        read("a.pdf", sealed, password="other")

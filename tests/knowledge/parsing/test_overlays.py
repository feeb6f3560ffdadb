"""Shapes, pictures and styles that change what an Office file's text looks like."""

import io

import pytest
from docx import Document
from docx.oxml import parse_xml
from PIL import Image
from pptx import Presentation
from pptx.util import Pt

from tests.knowledge.parsing.builders import saved, word, written
from tests.knowledge.parsing.reading import lines, read
from tests.knowledge.parsing.test_sheets import workbook
from tests.knowledge.parsing.test_word import paragraph, run
from tests.support.files import saved_docx

TERM = "The Buyer shall pay each invoice within thirty days of the day on which it is received."
PHOTO, BLANK = saved(Image.radial_gradient("L")), saved(Image.new("L", (9, 9), "white"))
SEAL = saved(Image.new("RGBA", (9, 9), (255, 0, 0, 60)))
WHITE = '<w:color w:val="FFFFFF"/>'
COVER = "may cover or cross out text"


def in_word(text: str, x: int, y: int, width: int, height: int, picture: bytes | None) -> bytes:
    document = Document()
    shape = '<wsp><spPr><prstGeom prst="line"/></spPr></wsp>'
    if picture:
        link, _ = document.part.get_or_add_image(io.BytesIO(picture))
        shape = f'<pic><blipFill><blip xmlns:r="/relationships" r:embed="{link}"/></blipFill></pic>'
    place = "".join(
        f'<position{axis} relativeFrom="{start}"><posOffset>{Pt(offset)}</posOffset></position{axis}>'
        for axis, start, offset in (("H", "column", x), ("V", "paragraph", y))
    )
    frame = f'<anchor>{place}<extent cx="{Pt(width)}" cy="{Pt(height)}"/><wrapNone/>{shape}</anchor>'
    document.add_paragraph(text).runs[0].element.append(parse_xml(f"<drawing>{frame}</drawing>"))
    return saved_docx(document)


def in_rtf(text: str, x: int, y: int, width: int, height: int, picture: bytes | None) -> str:
    place = rf"\shpleft{20 * x}\shptop{20 * y}\shpright{20 * (x + width)}\shpbottom{20 * (y + height)}"
    setting = rf"{{\sn pib}}{{\sv{{\pict {picture.hex()}}}}}" if picture else r"{\sn shapeType}{\sv 20}"
    return rf"{{\rtf1 {text}{{\shp{{\*\shpinst{place}\shpwr3{{\sp{setting}}}}}}}\par}}"


def in_slides(text: str, x: int, y: int, width: int, height: int, picture: bytes | None) -> bytes:
    deck, file = Presentation(), io.BytesIO()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    box = shapes.add_textbox(0, 0, Pt(450), Pt(100))
    box.text = text
    box.text_frame.paragraphs[0].runs[0].font.size = Pt(11)
    if picture:
        shapes.add_picture(io.BytesIO(picture), Pt(x), Pt(y), Pt(width), Pt(height))
    else:
        shapes.add_connector(1, Pt(x), Pt(y), Pt(x + width), Pt(y + height))
    deck.save(file)
    return file.getvalue()


SHAPES = {
    "a picture on a term": (True, TERM, 90, 0, 90, 20, PHOTO),
    "a blank patch on a figure": (True, "Fee: 500", 20, 0, 30, 14, BLANK),
    "a line through a term": (True, TERM, 90, 7, 90, 0, None),
    "a seal": (False, TERM, 90, 0, 90, 90, SEAL),
    "a signature": (False, "Signed for the Buyer:", 60, 0, 90, 20, PHOTO),
    "a line to sign on": (False, "Name:", 30, 13, 150, 0, None),
    "a picture below": (False, TERM, 90, 40, 90, 20, PHOTO),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("build", [in_word, in_rtf, in_slides])
def test_a_shape_over_text_is_a_gap_and_one_beside_it_is_not(build, shape):
    is_gap, *settings = SHAPES[shape]
    extraction = read("a", build(*settings))
    assert extraction.text == settings[0]
    assert [COVER in gap for gap in extraction.gaps] == [True] * is_gap


def test_text_wholly_under_a_slides_picture_is_hidden():
    assert read("a.pptx", in_slides("Fee", 0, 0, 450, 100, PHOTO)).text == "⟦hidden: Fee⟧"


@pytest.mark.parametrize(("left", "text"), [(700, "Fee"), (730, "⟦hidden: Fee⟧")])
def test_text_that_is_moved_off_its_slide_is_hidden(left, text):
    deck, file = Presentation(), io.BytesIO()
    shapes = deck.slides.add_slide(deck.slide_layouts[6]).shapes
    shapes.add_textbox(Pt(left), 0, Pt(200), Pt(40)).text = "Fee"
    deck.save(file)
    assert read("a.pptx", file.getvalue()).text == text


@pytest.mark.parametrize(("cell", "gaps"), [("B2", 1), ("D1", 0)])
def test_a_picture_over_a_cell_is_a_gap(cell, gaps):
    def fill(book, sheet):
        sheet.write("B2", 500)
        sheet.insert_image(cell, "a.png", {"image_data": io.BytesIO(PHOTO), "x_scale": 0.3, "y_scale": 0.2})

    assert [COVER in gap for gap in read("a.xlsx", workbook(fill)).gaps] == [True] * gaps


@pytest.mark.parametrize(("text", "gaps"), [("Order form", 0), (TERM, 1)])
def test_a_white_sentence_near_a_dark_shape_is_a_gap_and_a_heading_is_not(text, gaps):
    fill = '<w:wsp><w:spPr><w:solidFill><w:srgbClr val="000080"/></w:solidFill></w:spPr></w:wsp>'
    banner = f'<w:r><w:drawing><w:anchor behindDoc="1">{fill}</w:anchor></w:drawing></w:r>'
    shape = r"{\shp{\*\shpinst\shpfblwtxt1{\sp{\sn fillColor}{\sv 128}}}}"
    for data in (
        word(f"<w:p>{banner}</w:p><w:p>{run(text, WHITE)}</w:p>"),
        rf"{{\rtf1{{\colortbl;\red255\green255\blue255;}}{shape}\par\cf1 {text}\par}}",
    ):
        assert ["colour of the page" in gap for gap in read("a", data).gaps] == [True] * gaps


@pytest.mark.parametrize(("text", "gaps"), [(TERM[:60], 1), ("Logo", 0)])
def test_a_clause_that_is_pasted_as_a_small_picture_is_not_passed_over(text, gaps):
    document = Document()
    document.add_paragraph("Terms")
    document.add_picture(io.BytesIO(saved(written(text, size=(950, 120)))), width=Pt(380))
    assert read("a.docx", saved_docx(document)).gaps == ('a picture after "Terms" was not read',) * gaps


@pytest.mark.parametrize(
    ("look", "rows"),
    [
        (
            'w:val="0060"',
            ["⟦hidden: A⟧ | ⟦hidden: 0⟧", "B | 1", "~~C~~ | ~~2~~", "⟦hidden: D⟧ | ⟦hidden: 3⟧"],
        ),
        ('w:firstRow="0" w:noHBand="1"', ["A | 0", "B | 1", "C | 2", "D | 3"]),
    ],
)
def test_a_tables_style_hides_and_strikes_the_rows_that_it_is_for(look, rows):
    parts = {"firstRow": WHITE, "band2Horz": "<w:strike/>", "lastRow": '<w:sz w:val="2"/>'}
    style = "".join(
        f'<w:tblStylePr w:type="{at}"><w:rPr>{it}</w:rPr></w:tblStylePr>' for at, it in parts.items()
    )
    cells = "".join(
        f"<w:tr><w:tc>{paragraph(name)}</w:tc><w:tc>{paragraph(str(at))}</w:tc></w:tr>"
        for at, name in enumerate("ABCD")
    )
    table = f'<w:tbl><w:tblPr><w:tblStyle w:val="T"/><w:tblLook {look}/></w:tblPr>{cells}</w:tbl>'
    assert lines(read("a.docx", word(table, styles=f'<w:style w:styleId="T">{style}</w:style>'))) == rows


@pytest.mark.parametrize(
    ("rule", "look", "rows", "gaps"),
    [
        ('=$C1="void"', {"font_strikeout": True}, ["~~Audit~~ | ~~5~~ | Void", "Rent | 90 | Live"], 0),
        ("=$B1>10", {"font_color": "white"}, ["Audit | 5 | Void", "⟦hidden: Rent⟧ | ⟦hidden: 90⟧ | Live"], 0),
        ('=$C$2="Live"', {"num_format": '0" EUR"'}, ["Audit | 5 EUR | Void", "Rent | 90 EUR | Live"], 0),
        ("=ISODD($B1)", {"font_strikeout": True}, ["Audit | 5 | Void", "Rent | 90 | Live"], 1),
        (
            "=ISODD($B1)",
            {"font_color": "white", "bg_color": "red"},
            ["Audit | 5 | Void", "Rent | 90 | Live"],
            0,
        ),
        ("=ISODD($B1)", {"font_color": "red"}, ["Audit | 5 | Void", "Rent | 90 | Live"], 0),
    ],
)
def test_a_conditional_format_is_applied_or_is_a_gap_if_it_matters(rule, look, rows, gaps):
    def fill(book, sheet):
        sheet.write_row("A1", ["Audit", 5, "Void"])
        sheet.write_row("A2", ["Rent", 90, "Live"])
        sheet.conditional_format(
            "A1:B9", {"type": "formula", "criteria": rule, "format": book.add_format(look)}
        )

    extraction = read("a.xlsx", workbook(fill))
    assert lines(extraction)[1:] == rows
    assert [gap.startswith("Fees!A1: a conditional format") for gap in extraction.gaps] == [True] * gaps


@pytest.mark.parametrize(
    ("body", "gaps"), [(r"\s1 Fee", 1), (r"{\cs2 Fee}", 1), (r"\s1\strike Old\par\pard\plain\s3 Fee", 0)]
)
def test_an_rtf_style_that_strikes_or_hides_is_a_gap_unless_the_text_says_so_too(body, gaps):
    styles = r"{\stylesheet{Normal;}{\s1\strike Old;}{\*\cs2\v Secret;}{\s3\b Strong;}}"
    extraction = read("a.rtf", rf"{{\rtf1{styles}{body}}}")
    assert lines(extraction)[-1] == "Fee"
    assert ["a style may hide" in gap for gap in extraction.gaps] == [True] * gaps


@pytest.mark.parametrize(
    "data",
    [
        word(paragraph("上限", '<w:spacing w:line="14" w:lineRule="exact"/>')),
        word(
            '<w:tbl><w:tr><w:trPr><w:trHeight w:val="14" w:hRule="exact"/></w:trPr>'
            f"<w:tc>{paragraph('上限')}</w:tc></w:tr></w:tbl>"
        ),
        r"{\rtf1\sl-14 \u19978?\u-27056?}",
        r"{\rtf1\trowd\trrh-14\cellx900\intbl \u19978?\u-27056?\cell\row}",
        r"{\rtf1\dbch\afs2 \u19978?\u-27056?}",
    ],
    ids=["line", "row", "rtf line", "rtf row", "rtf size for Chinese"],
)
def test_text_with_no_room_to_show_is_hidden(data):
    assert read("a", data).text == "⟦hidden: 上限⟧"

"""What a reader sees on a PDF's page is what is read."""

import pytest
import typst
from PIL import ImageDraw, ImageFont
from reportlab.lib.utils import ImageReader

from jurat.knowledge.parsing.layout.found import Found
from jurat.knowledge.parsing.layout.recognised import add_to, without_watermarks
from jurat.knowledge.parsing.layout.spans import LayoutPage
from jurat.knowledge.parsing.marks import shown
from tests.knowledge.parsing.builders import written
from tests.knowledge.parsing.reading import lines, read, where
from tests.knowledge.parsing.test_pdf import LEFT, RIGHT, drawn
from tests.support.files import CHINESE_FONT

BODY = [
    "Either party may terminate this Agreement by giving the other party written notice of ninety",
    "days, and the Buyer shall then pay for all pumps that were delivered before that date. The",
    "total liability of the Supplier under this Agreement shall in no event exceed the sum of USD",
    "50,000, except for death or personal injury that was caused by its own gross negligence or",
    "by the wilful default of any person for whom it is responsible under the terms of this deed,",
    "wherever that occurs.",
]


def raw(
    content: str, *objects: str, page: str = "", catalog: str = "", resources: str = "", font: str = ""
) -> bytes:
    """A one-page PDF with the font /F. The further objects are numbered from 5."""
    fonts = f"/F {_font('Helvetica', font)}/W {_font('ABCDEF+Wingdings2')}"
    every = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        f"/Resources<</Font<<{fonts}>>{resources}>>{page}>>",
        stream(content),
        *objects,
    ]
    body = "".join(f"{number} 0 obj\n{it}\nendobj\n" for number, it in enumerate(every, 1))
    return f"%PDF-1.7\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode("latin-1")


def _font(name: str, more: str = "") -> str:
    return f"<</Type/Font/Subtype/Type1/BaseFont/{name}{more}>>"


def stream(content: str, entries: str = "") -> str:
    return f"<</Length {len(content)}{entries}>>stream\n{content}\nendstream"


def show(text: str, x: float = 72, y: float = 700, size: float = 11) -> str:
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def prose(pitch: int = 14) -> str:
    return "".join(show(line, 84, 700 - pitch * row) for row, line in enumerate(BODY))


def mapped(content: str, meanings: dict[str, str]) -> bytes:
    pairs = " ".join(f"<{ord(code):02x}> <{ord(meaning):04x}>" for code, meaning in meanings.items())
    table = f"1 begincodespacerange <00> <ff> endcodespacerange {len(meanings)} beginbfchar {pairs} endbfchar"
    return raw(content, stream(f"begincmap {table} endcmap"), font="/ToUnicode 5 0 R")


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


@pytest.mark.parametrize(("x", "step", "count"), [(50, 1, 28), (50, 1, 6), (560, 1, 6), (50, 2, 6)])
def test_line_numbers_stay_out_of_sentences(x, step, count):
    numbers = "".join(show(str(line), x, 724 - 24 * line) for line in range(step, count + 1, step))
    assert read("a.pdf", raw(numbers + prose(24))).text == " ".join(BODY)


def typeset(settings: str, body: str) -> bytes:
    return typst.compile(
        f"#set text(hyphenate: false)\n{settings}\n{body}".encode(), ignore_system_fonts=True
    )


@pytest.mark.parametrize(
    ("page", "step", "copies"),
    [
        ("columns: 2, height: 12cm", 1, 5),
        ("columns: 2, height: 12cm", 5, 5),
        ("height: 8cm", 5, 3),
        ("", 5, 1),
    ],
    ids=["columns", "every fifth in columns", "a short last page", "one number"],
)
def test_a_typesetters_line_numbers_stay_out_of_sentences(page, step, copies):
    text = " ".join(BODY * copies)
    numbering = f"#set par.line(numbering: n => if calc.rem(n, {step}) == 0 [#n])"
    assert read("a.pdf", typeset(f"#set page({page})\n{numbering}", text)).text.split() == text.split()


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("case", [str, str.upper])
def test_line_numbers_that_pass_over_a_table_stay_out_of_sentences(step, case):
    table = [f"{number} Pump {number * 300}" for number in range(1, 9)]
    rows, count, content = [*map(case, BODY), *table, *map(case, BODY)], 0, ""
    for index, row in enumerate(rows):
        cells, y = row.split() if row in table else [row], 700 - 14 * index
        content += "".join(show(cell, 72 + 120 * at, y, 8) for at, cell in enumerate(cells))
        if row not in table and (count := count + 1) % step == 0:
            content += show(str(count), 40, y, 8)
    assert read("a.pdf", raw(content)).text.split() == " ".join(rows).split()


def test_line_numbers_in_the_gutter_stay_out_of_both_columns():
    content = "".join(
        show(str(first + row), x - 24, 700 - 14 * row) + show(text, x, 700 - 14 * row)
        for x, first, side in ((60, 41, LEFT), (300, 44, RIGHT))
        for row, text in enumerate(side)
    )
    assert read("a.pdf", raw(content)).text.split() == " ".join(LEFT + RIGHT).split()


@pytest.mark.parametrize("numbered", [False, True])
def test_the_lines_of_a_narrow_chinese_column_are_joined(numbered):
    text = "承租人应当于每月五日前向出租人支付租金，逾期未付的，"
    text += "应当按照未付金额的万分之五向出租人支付违约金，直至全部款项付清之日止。"

    def draw(canvas):
        canvas.setFont(CHINESE_FONT, 11)
        for row in range(4):
            canvas.drawString(40, 700 - 18 * row, f"{row + 1:02}" * numbered)
            canvas.drawString(72, 700 - 18 * row, text[18 * row : 18 * row + 18])

    assert read("a.pdf", drawn(draw)).text == text


def test_a_fonts_own_raised_figure_is_raised_and_a_fraction_is_not_struck():
    extraction = read("a.pdf", typeset("", "The fee is 500#super[12] or $f(x) = 1/(1 + x)$"))
    assert "500¹² or" in extraction.text and not extraction.omitted


def test_a_watermark_that_its_form_makes_faint_stays_out_of_sentences():
    form = stream(show("DRAFT", 150, 672, 18), "/Subtype/Form/BBox[0 0 612 792]/Group<</S/Transparency>>")
    resources = "/XObject<</X 5 0 R>>/ExtGState<</Faint<</ca 0.2>>>>"
    extraction = read("a.pdf", raw(f"{prose()} /Faint gs /X Do", form, resources=resources))
    assert lines(extraction) == [" ".join(BODY), "DRAFT"]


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


@pytest.mark.parametrize("price", ["", "200"])
def test_the_numbers_of_a_list_or_a_table_stay(price):
    items = [
        "pumps for the north site",
        "valves",
        "The Supplier shall install and test all of them",
        "spares",
    ]
    content = "".join(
        show(str(row), 50, 700 - 14 * row) + show(item, 84, 700 - 14 * row) + show(price, 500, 700 - 14 * row)
        for row, item in enumerate(items * 5, 1)
    )
    numbers = [word for word in read("a.pdf", raw(content)).text.split() if word.isdigit() and word != price]
    assert numbers == [str(row) for row in range(1, 21)]


def test_repeated_values_in_grey_are_no_watermark():
    cells = [(f"Item {row}", "Included", "Included") for row in range(6)]
    table = [show(it, 72 + 150 * x, 650 - 20 * y) for y, row in enumerate(cells) for x, it in enumerate(row)]
    extraction = read("a.pdf", raw(show("Services") + "0.5 g " + "".join(table)))
    assert lines(extraction) == ["Services", *map("\t".join, cells)]


def _tiles(matrix: str) -> str:
    spots = [(x, y) for x in range(-40, 700, 130) for y in range(3, 900, 47)]
    return "0.8 g " + "".join(f"BT /F 12 Tf {matrix} {x} {y} Tm (DRAFT) Tj ET " for x, y in spots)


@pytest.mark.parametrize(
    "watermark",
    [
        "0.8 g " + show("DRAFT", 150, 650, 90),
        "1 0 0 rg " + show("DRAFT", 150, 670, 30),
        "0.8 g " + show("DRAFT", 150, 664, 14),
        "0.8 g " + show("DRAFT", 530, 655, 22),
        _tiles("1 0 0 1"),
        _tiles(".8 .6 -.6 .8"),
        _tiles("0 1 -1 0"),
    ],
    ids=["level", "red", "between lines", "beside a line", "tiled", "slanted tiles", "upright tiles"],
)
def test_a_watermark_is_kept_once_and_out_of_sentences(watermark):
    extraction = read("a.pdf", raw(f"q {watermark} Q {prose()}"))
    assert lines(extraction) == [" ".join(BODY), "DRAFT"]
    assert where(extraction, "DRAFT").part == "watermark"


def test_columns_stay_apart_when_a_line_overhangs_the_gutter():
    left = [*LEFT[:1], LEFT[1] + " and all", *LEFT[2:]]
    content = "".join(
        show(text, x, 700 - 14 * row)
        for x, side in ((60, left), (270, RIGHT))
        for row, text in enumerate(side)
    )
    assert " ".join(read("a.pdf", raw(content)).text.split()) == " ".join(left + RIGHT)


def test_signatures_stamps_and_the_labels_of_choices_are_read():
    def looks(text: str) -> str:
        return stream(
            show(text, 2, 6), f"/Subtype/Form/BBox[0 0 200 20]/Resources<</Font<</F {_font('Courier')}>>>>"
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


def found(text: str, x: float, y: float, width: float, height: float = 30, rise: float = 0) -> Found:
    corners = [(x, y), (x + width, y - rise), (x + width, y - rise + height), (x, y + height)]
    return Found(corners, text, 0.99)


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


def test_no_letter_on_a_picture_is_taken_for_hidden():
    letters = "".join(chr(code) for code in range(33, 127) if chr(code) not in "()\\")
    picture = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \xf0 EI Q "
    rows = "".join(show(letters, 20, 700 - 30 * size, size) for size in (3, 5, 8, 11))
    assert read("a.pdf", raw(picture + rows)).omitted == ()

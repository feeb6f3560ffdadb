"""Line numbers and watermarks stay out of a PDF's sentences, and its columns stay apart."""

import pytest

from tests.knowledge.parsing.pdf_builders import BODY, prose, raw, show, stream, typeset
from tests.knowledge.parsing.reading import lines, read, where
from tests.knowledge.parsing.test_pdf import LEFT, RIGHT, drawn
from tests.support.files import CHINESE_FONT


@pytest.mark.parametrize(("x", "step", "count"), [(50, 1, 28), (50, 1, 6), (560, 1, 6), (50, 2, 6)])
def test_line_numbers_stay_out_of_sentences(x, step, count):
    numbers = "".join(show(str(line), x, 724 - 24 * line) for line in range(step, count + 1, step))
    assert read("a.pdf", raw(numbers + prose(24))).text == " ".join(BODY)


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


def test_a_watermark_that_its_form_makes_faint_stays_out_of_sentences():
    form = stream(show("DRAFT", 150, 672, 18), "/Subtype/Form/BBox[0 0 612 792]/Group<</S/Transparency>>")
    resources = "/XObject<</X 5 0 R>>/ExtGState<</Faint<</ca 0.2>>>>"
    extraction = read("a.pdf", raw(f"{prose()} /Faint gs /X Do", form, resources=resources))
    assert lines(extraction) == [" ".join(BODY), "DRAFT"]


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

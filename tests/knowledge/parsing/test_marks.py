import io

import pytest
from pptx import Presentation
from reportlab.platypus import Paragraph

from tests.knowledge.parsing.builders import word
from tests.knowledge.parsing.reading import lines, read
from tests.knowledge.parsing.test_pdf import PROSE, laid_out
from tests.knowledge.parsing.test_sheets import workbook
from tests.knowledge.parsing.test_slides import FRAME
from tests.knowledge.parsing.test_word import run

RUNS = [
    *(("Pay $500", ""), ("1", "sup"), (", or 10", ""), ("-6", "sup"), (" of 20", ""), ("2", "sub")),
    *((" on the 1", ""), ("st", "sup"), (" and $7", ""), ("m", "sup"), (" or 10", ""), ("6", "sup")),
]
SHOWN = "Pay $500¹, or 10⁻⁶ of 20₂ on the 1st and $7ᵐ or 10⁶"
TAGGED = "".join(f"<{tag}>{text}</{tag}>" if tag else text for text, tag in RUNS)
UP, DOWN = '<w:vertAlign w:val="superscript"/>', '<w:vertAlign w:val="subscript"/>'


def in_word(sup: str, sub: str) -> bytes:
    runs = "".join(run(text, {"sup": sup, "sub": sub, "": ""}[tag]) for text, tag in RUNS)
    styles = f'<w:style w:styleId="Note"><w:rPr>{UP}</w:rPr></w:style>'
    return word(f"<w:p>{runs}</w:p>", styles=styles)


def in_rtf(sup: str, sub: str) -> str:
    groups = ("{" + {"sup": sup, "sub": sub, "": ""}[tag] + text + "}" for text, tag in RUNS)
    return r"{\rtf1 " + "".join(groups) + "}"


def in_css(sup: str, sub: str) -> str:
    spans = "".join(f'<span class="{tag}">{text}</span>' for text, tag in RUNS)
    return f"<style>.sup {{{sup}}} .sub {{{sub}}}</style><p>{spans}"


def in_slides() -> bytes:
    deck, file = Presentation(), io.BytesIO()
    box = deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_textbox(*FRAME)
    for text, tag in RUNS:
        piece = box.text_frame.paragraphs[0].add_run()
        piece.text = text
        piece.font._element.set("baseline", {"sup": "30000", "sub": "-25000", "": "0"}[tag])
    deck.save(file)
    return file.getvalue()


def in_a_cell(book, sheet):
    fonts = {tag: book.add_format({"font_script": script}) for script, tag in enumerate(["", "sup", "sub"])}
    sheet.write_rich_string("A1", *(item for text, tag in RUNS for item in (fonts[tag], text)))


FILES = {
    "direct.docx": lambda: in_word(UP, DOWN),
    "styled.docx": lambda: in_word('<w:rStyle w:val="Note"/>', DOWN),
    "moved.docx": lambda: in_word('<w:position w:val="6"/>', '<w:position w:val="-6"/>'),
    "direct.rtf": lambda: in_rtf(r"\super ", r"\sub "),
    "moved.rtf": lambda: in_rtf(r"\up6 ", r"\dn6 "),
    "direct.html": lambda: TAGGED,
    "styled.html": lambda: in_css("vertical-align: super", "vertical-align: sub"),
    "moved.html": lambda: in_css("position: relative; top: -.4em", "position: relative; top: 2pt"),
    "a.pdf": lambda: laid_out(Paragraph(TAGGED, PROSE)),
    "a.pptx": in_slides,
    "a.xlsx": lambda: workbook(in_a_cell),
}


@pytest.mark.parametrize("name", FILES)
def test_raised_and_lowered_digits_stay_out_of_the_number_before_them(name):
    assert lines(read(name, FILES[name]()))[-1] == SHOWN


def test_a_power_in_an_equation_is_raised():
    power = f'<sSup xmlns="math"><e>{run("10")}</e><sup>{run("6")}</sup></sSup>'
    assert read("a.docx", word(f"<w:p>{power}</w:p>")).text == "10⁶"


def test_a_paragraph_that_is_raised_whole_keeps_its_digits():
    raised = '<w:position w:val="8"/>'
    assert read("a.docx", word(f"<w:p>{run('Pay ', raised)}{run('500', raised)}</w:p>")).text == "Pay 500"
    assert read("a.rtf", r"{\rtf1\up8 Pay {\b 500}}").text == "Pay 500"


def hidden_in_word(setting: str) -> bytes:
    shown = run(" due", '<w:vanish w:val="0"/>')
    runs = run("Fee is") + run(" not", setting) + run(" yet", setting) + shown
    styles = '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    return word(f"<w:p>{runs}</w:p>", styles=styles)


HIDDEN = {
    "direct.docx": hidden_in_word("<w:vanish/>"),
    "styled.docx": hidden_in_word('<w:rStyle w:val="Secret"/>'),
    "group.rtf": r"{\rtf1 Fee is {\v not {\b yet}} due}",
    "switch.rtf": r"{\rtf1 Fee is \v not yet\v0  due}",
    "attribute.html": "Fee is <span hidden>not <b>yet</b></span> due",
    "display.html": 'Fee is <span style="DISPLAY : none">not yet</span> due',
    "visibility.html": 'Fee is <span style="visibility:hidden">not yet</span> due',
    "class.html": "<style>p .x, b {display: none}</style><p>Fee is <i class=x>not</i> <b>yet</b> due",
    "id.html": "<style>#x {display: none !important}</style><p>Fee is <i id=x>not yet</i> due",
}


@pytest.mark.parametrize("name", HIDDEN)
def test_hidden_text_is_kept_and_marked(name):
    assert read(name, HIDDEN[name]).text == "Fee is ⟦hidden: not yet⟧ due"


def test_each_hidden_paragraph_and_cell_has_its_own_mark():
    page = "<div hidden><p>One<p>Two<table><tr><td>Cap<td>5</table></div><p>Shown"
    assert lines(read("a.html", page)) == [
        *("⟦hidden: One⟧", "⟦hidden: Two⟧", "⟦hidden: Cap⟧ | ⟦hidden: 5⟧", "Shown")
    ]


def test_text_that_a_screen_shows_is_not_marked():
    page = """<style>@media print {.a {display: none}} .b, .c.shut {display: none}</style>
        <p><i class=a>Fee</i> <i class=b style="display: inline">is</i> <i class=c style="top: 9px">500</i>"""
    assert read("a.html", page).text == "Fee is 500"


def test_a_hidden_shape_and_a_hidden_slide_are_marked():
    deck, file = Presentation(), io.BytesIO()
    first, second = (deck.slides.add_slide(deck.slide_layouts[6]) for _ in range(2))
    for slide, text in ((first, "Shown"), (first, "Shape"), (second, "Slide")):
        slide.shapes.add_textbox(*FRAME).text = text
    first.shapes[1]._element.nvSpPr.cNvPr.set("hidden", "1")
    second._element.set("show", "0")
    deck.save(file)
    assert lines(read("a.pptx", file.getvalue())) == ["Shown", "⟦hidden: Shape⟧", "⟦hidden: Slide⟧"]

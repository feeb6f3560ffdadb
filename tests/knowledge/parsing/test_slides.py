import io

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.oxml.ns import qn
from pptx.util import Cm

from tests.knowledge.parsing.builders import saved, written
from tests.knowledge.parsing.reading import lines, read, where

FRAME = (Cm(1), Cm(5), Cm(12), Cm(10))


def test_a_deck_gives_lists_tables_charts_groups_and_notes_by_slide():
    deck, file = Presentation(), io.BytesIO()
    first, second = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 6))
    first.shapes.title.text = "Open points"
    first.placeholders[1].text = "Liability cap\nNotice period"
    for paragraph in first.placeholders[1].text_frame.paragraphs:
        settings = paragraph._p.get_or_add_pPr()
        settings.append(settings.makeelement(qn("a:buAutoNum"), type="alphaLcParenBoth"))
    first.notes_slide.notes_text_frame.text = "Concede the notice."
    table = second.shapes.add_table(1, 2, *FRAME).table
    table.cell(0, 0).text, table.cell(0, 1).text = "Cap", "125%"
    second.shapes.add_group_shape().shapes.add_textbox(*FRAME).text = "In a group"
    chart = CategoryChartData()
    chart.categories = ["North", "South"]
    chart.add_series("Spend", [40, 60])
    second.shapes.add_chart(XL_CHART_TYPE.PIE, *FRAME, chart)
    second.shapes.add_picture(io.BytesIO(saved(written("Scan"))), Cm(13), *FRAME[1:])
    deck.save(file)

    extraction = read("a.pptx", file.getvalue())
    assert lines(extraction) == [
        *("Open points", "(a) Liability cap", "(b) Notice period", "Concede the notice."),
        *("Cap | 125%", "In a group", "Spend", "North | South", "40 | 60"),
    ]
    assert (where(extraction, "Concede").slide, where(extraction, "Concede").part) == (1, "speaker notes")
    assert (where(extraction, "125%").slide, where(extraction, "125%").clause) == (2, None)
    assert extraction.gaps == ("a picture on slide 2 was not read",)

"""PPTX: each slide's title, shapes, tables, speaker notes and comments."""

from collections.abc import Iterator

from jurat.knowledge.extraction import Extraction, PlaceKind
from jurat.knowledge.parsing.appearance import UNKNOWN
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.drawings import Drawings, drawn_paragraphs
from jurat.knowledge.parsing.marks import joined, marked
from jurat.knowledge.parsing.numerals import spell
from jurat.knowledge.parsing.overlays import report_cover
from jurat.knowledge.parsing.package import Element, Package, Part, attribute, child, integer
from jurat.knowledge.parsing.slide_layers import TITLES, Layer, placeholder, role, shapes
from jurat.knowledge.parsing.task import ParseTask

_NUMBER_STYLES = {
    "alphaLc": "lowerLetter",
    "alphaUc": "upperLetter",
    "romanLc": "lowerRoman",
    "romanUc": "upperRoman",
    "circleNum": "decimalEnclosedCircle",
    "ea1": "chineseCounting",
}
_NUMBER_FORMS = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


def read(data: bytes, task: ParseTask) -> Extraction:
    main, out = Package(data).main(), TextComposer(task)
    drawings, templates = Drawings(out, task), dict[str, Layer]()
    shown: dict[Layer, None] = {}
    deck = main.xml()
    for number, entry in enumerate(deck.iterfind("{*}sldIdLst/{*}sldId"), 1):
        if slide := main.follow(entry):
            layer = Layer(slide, child(deck, "sldSz"), templates)
            shown |= dict.fromkeys(layer.shown_templates())
            with out.place(PlaceKind.SLIDE, str(number)):
                _write_slide(layer, slide, f"on slide {number}", out, drawings)
        else:
            out.gap(f"slide {number} is missing from the file")
        out.end_clause()
        task.advance()
    _write_templates(list(shown), out)
    drawings.write_embedded_files()
    return out.finish()


def _write_slide(layer: Layer, slide: Part, where: str, out: TextComposer, drawings: Drawings) -> None:
    for shape in sorted(layer.shapes, key=lambda shape: role(shape) not in TITLES):
        if role(shape) in TITLES:
            out.paragraph(" ".join(layer.paragraphs(shape)), level=1)
        elif rows := list(shape.iter("{*}tr")):
            out.table([" ".join(layer.cell(shape, it)) for it in row.iterchildren("{*}tc")] for row in rows)
        else:
            paragraphs = layer.paragraphs(shape)
            for text in _numbered(shape, paragraphs, any(paragraphs) and layer.is_hidden(shape)):
                out.paragraph(text)
            if layer.may_be_covered(shape, paragraphs):
                report_cover(where, out)
        drawings.write(shape, slide, where)
    if next(slide.related("control"), None):
        out.gap(f"a form control {where} was not read")
    for notes in slide.related("notesSlide"):
        spoken = (drawn_paragraphs(shape, layer.theme, UNKNOWN) for shape in shapes(notes.xml()))
        out.note("speaker notes", *(text for paragraphs in spoken for text in paragraphs))
    for comments in (part.xml() for part in slide.related("comments")):
        texts = [old.text or "" for old in comments.iter("{*}text")] + drawn_paragraphs(comments)
        out.note("comment", *(f"[Comment] {text}" for text in texts if text))


def _write_templates(layers: list[Layer], out: TextComposer) -> None:
    """Writes, once, the text that the slides show from their layouts and masters, such as a legal notice."""
    fixed = ((layer, shape) for layer in layers for shape in layer.shapes if placeholder(shape) is None)
    out.note(
        "slide master", *dict.fromkeys(text for layer, shape in fixed for text in layer.paragraphs(shape))
    )


def _numbered(shape: Element, texts: list[str], hidden: bool) -> Iterator[str]:
    """Yields paragraphs with their computed list numbers. One without a number ends lists at its level."""
    counts: dict[int, int] = {}
    for paragraph, text in zip(shape.iter("{*}p"), texts, strict=True):
        if not text.strip():
            continue
        level = integer(attribute(child(paragraph, "pPr"), "lvl"))
        scheme = child(paragraph, "pPr", "buAutoNum")
        count = counts.get(level, 0) + 1
        counts = {outer: number for outer, number in counts.items() if outer < level}
        if scheme is None:
            yield text
            continue
        counts[level], kind = count, scheme.get("type", "")
        style = next((style for name, style in _NUMBER_STYLES.items() if kind.startswith(name)), "decimal")
        form = next((form for name, form in _NUMBER_FORMS.items() if kind.endswith(name)), "{}")
        number = form.format(spell(count + integer(scheme.get("startAt"), 1) - 1, style))
        yield joined([marked(number, hidden=hidden), " ", text])

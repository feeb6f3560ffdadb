"""PPTX: each slide's title, shapes, tables, speaker notes and comments."""

from collections.abc import Iterator
from functools import partial

from jurat.knowledge.extraction import Extraction, PlaceKind
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.marks import marked
from jurat.knowledge.parsing.numerals import spell
from jurat.knowledge.parsing.package import (
    Drawings,
    Element,
    Package,
    Part,
    attribute,
    child,
    drawn_paragraphs,
    name_of,
)
from jurat.knowledge.parsing.task import ParseTask

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "sldImg")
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
    drawings = Drawings(out, task)
    for number, entry in enumerate(main.xml().iterfind("{*}sldIdLst/{*}sldId"), 1):
        if slide := main.follow(entry):
            with out.place(PlaceKind.SLIDE, str(number)):
                _write_slide(slide, f"on slide {number}", out, drawings)
        else:
            out.gap(f"slide {number} is missing from the file")
        out.end_clause()
        task.advance()
    drawings.write_embedded_files()
    return out.finish()


def _write_slide(slide: Part, where: str, out: TextComposer, drawings: Drawings) -> None:
    for shape in sorted(_shapes(slide.xml()), key=lambda shape: _role(shape) not in _TITLES):
        mark = partial(marked, hidden=_is_hidden(shape))
        if _role(shape) in _TITLES:
            out.paragraph(mark(" ".join(drawn_paragraphs(shape))), level=1)
        elif rows := list(shape.iter("{*}tr")):
            out.table(
                [mark(" ".join(drawn_paragraphs(cell))) for cell in row.iterchildren("{*}tc")] for row in rows
            )
        else:
            for text in _numbered_paragraphs(shape):
                out.paragraph(mark(text))
        drawings.write(shape, slide, where)
    for notes in slide.related("notesSlide"):
        out.note("speaker notes", *(text for it in _shapes(notes.xml()) for text in drawn_paragraphs(it)))
    for comments in (part.xml() for part in slide.related("comments")):
        texts = [old.text or "" for old in comments.iter("{*}text")] + drawn_paragraphs(comments)
        out.note("comment", *(f"[Comment] {text}" for text in texts if text))


def _numbered_paragraphs(shape: Element) -> Iterator[str]:
    """Yields paragraphs with their computed list numbers. One without a number ends lists at its level."""
    counts: dict[int, int] = {}
    for paragraph, text in zip(shape.iter("{*}p"), drawn_paragraphs(shape), strict=True):
        if not text.strip():
            continue
        level = int(attribute(child(paragraph, "pPr"), "lvl") or 0)
        scheme = child(paragraph, "pPr", "buAutoNum")
        count = counts.get(level, 0) + 1
        counts = {outer: number for outer, number in counts.items() if outer < level}
        if scheme is None:
            yield text
            continue
        counts[level], kind = count, scheme.get("type", "")
        style = next((style for name, style in _NUMBER_STYLES.items() if kind.startswith(name)), "decimal")
        form = next((form for name, form in _NUMBER_FORMS.items() if kind.endswith(name)), "{}")
        yield form.format(spell(count + int(scheme.get("startAt", 1)) - 1, style)) + f" {text}"


def _shapes(parent: Element) -> Iterator[Element]:
    for element in parent:
        name = name_of(element)
        if name in ("sp", "pic", "graphicFrame", "cxnSp"):
            if _role(element) not in _FURNITURE:
                yield element
        elif name != "Fallback":
            yield from _shapes(element)


def _is_hidden(shape: Element) -> bool:
    """Returns whether the shape, its group or its slide is hidden."""
    return any(
        owner.get("show") in ("0", "false") or attribute(owner.find("*/{*}cNvPr"), "hidden") in ("1", "true")
        for owner in (shape, *shape.iterancestors())
    )


def _role(shape: Element) -> str | None:
    placeholder = child(shape, "nvSpPr", "nvPr", "ph")
    return None if placeholder is None else placeholder.get("type")

"""PPTX: each slide's title, shapes, tables, speaker notes and comments."""

from collections.abc import Iterator

from jurat.knowledge.extraction import Extraction, PlaceKind
from jurat.knowledge.parsing.composer import Composer
from jurat.knowledge.parsing.job import Job
from jurat.knowledge.parsing.package import Drawings, Element, Package, Part, child, drawn_paragraphs, name_of

_TITLES = ("title", "ctrTitle")
_FURNITURE = ("sldNum", "sldImg")


def read(data: bytes, job: Job) -> Extraction:
    main, out = Package(data).main(), Composer(job)
    drawings = Drawings(out, job)
    for number, entry in enumerate(main.xml().iterfind("{*}sldIdLst/{*}sldId"), 1):
        if slide := main.follow(entry):
            with out.place(PlaceKind.SLIDE, str(number)):
                _write_slide(slide, f"on slide {number}", out, drawings)
        else:
            out.gap(f"slide {number} is missing from the file")
        out.end_clause()
        job.advance()
    drawings.write_embedded_files()
    return out.finish()


def _write_slide(slide: Part, where: str, out: Composer, drawings: Drawings) -> None:
    for shape in sorted(_shapes(slide.xml()), key=lambda shape: _role(shape) not in _TITLES):
        if _role(shape) in _TITLES:
            out.paragraph(" ".join(drawn_paragraphs(shape)), level=1)
        elif rows := list(shape.iter("{*}tr")):
            out.table(
                [" ".join(drawn_paragraphs(cell)) for cell in row.iterchildren("{*}tc")] for row in rows
            )
        else:
            for text in drawn_paragraphs(shape):
                out.paragraph(text)
        drawings.write(shape, slide, where)
    for notes in slide.related("notesSlide"):
        with out.aside("speaker notes"):
            for shape in _shapes(notes.xml()):
                for text in drawn_paragraphs(shape):
                    out.paragraph(text)
    for comments in (part.xml() for part in slide.related("comments")):
        with out.aside("comment"):
            for text in [old.text for old in comments.iter("{*}text")] + drawn_paragraphs(comments):
                out.paragraph(f"[Comment] {text}" if text else "")


def _shapes(parent: Element) -> Iterator[Element]:
    for element in parent:
        name = name_of(element)
        if name in ("sp", "pic", "graphicFrame", "cxnSp"):
            if _role(element) not in _FURNITURE:
                yield element
        elif name != "Fallback":
            yield from _shapes(element)


def _role(shape: Element) -> str | None:
    placeholder = child(shape, "nvSpPr", "nvPr", "ph")
    return None if placeholder is None else placeholder.get("type")

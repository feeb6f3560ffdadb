"""The drawings of DOCX, XLSX and PPTX: their text, pictures, charts and embedded files."""

import posixpath
from collections.abc import Sequence

from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import UNKNOWN, Font, Paint
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.embedded import file_in_object, write_object
from jurat.knowledge.parsing.marks import Shift, joined
from jurat.knowledge.parsing.overlays import EMU_PER_POINT
from jurat.knowledge.parsing.package import Element, Part, attribute, child, integer, name_of, number
from jurat.knowledge.parsing.pictures import EMU_PER_CM, EMU_PER_INCH
from jurat.knowledge.parsing.symbols import in_unicode
from jurat.knowledge.parsing.task import ParseTask
from jurat.knowledge.parsing.themes import Theme

_EMU_PER_UNIT = {"pt": EMU_PER_POINT, "in": EMU_PER_INCH, "cm": EMU_PER_CM, "mm": 36_000, "px": 9_525}
_VML_LINE = "#_x0000_t32"
_NO_THEME = Theme(None)


def drawn_paragraphs(
    element: Element,
    theme: Theme = _NO_THEME,
    behind: Paint = UNKNOWN,
    styles: Sequence[Element] = (),
    *,
    hidden: bool = False,
) -> list[str]:
    """Returns the text of each paragraph. `styles` are those that it inherits from, the nearest first."""
    paragraphs = []
    for paragraph in element.iter("{*}p"):
        level = f"lvl{integer(attribute(child(paragraph, 'pPr'), 'lvl')) % 9 + 1}pPr"
        inherited = [it if name_of(it) == "fontRef" else child(it, level, "defRPr") for it in styles]
        pieces = []
        for run in paragraph.iter("{*}r", "{*}fld", "{*}br"):
            layers = [layer for layer in (child(run, "rPr"), *inherited) if layer is not None]
            text = " " if name_of(run) == "br" else run.findtext("{*}t") or ""
            if symbols := attribute(_setting(layers, "sym"), "typeface"):
                text = "".join(in_unicode(it, symbols) if "\uf000" <= it <= "\uf0ff" else it for it in text)
            highlight = _setting(layers, "highlight")
            surface = behind if highlight is None else theme.colour_in(highlight)
            pieces.append(_font(layers, theme).written(text, surface, hidden=hidden))
        paragraphs.append(joined(pieces))
    return paragraphs


def size_of(frame: Element) -> tuple[float, float] | None:
    """Returns the width and height in EMU of an element that states them, in DrawingML or in VML."""
    for extent in (child(frame, "spPr", "xfrm", "ext"), child(frame, "extent")):
        if extent is not None and number(extent.get("cx")) + number(extent.get("cy")):
            return number(extent.get("cx")), number(extent.get("cy"))
    width, height = (in_emu(vml_style(frame).get(side, "")) for side in ("width", "height"))
    return None if width is None or height is None else (width, height)


def in_emu(length: str) -> float | None:
    """Converts a length in VML, if it has a unit."""
    if length[-2:] in _EMU_PER_UNIT:
        return number(length) * _EMU_PER_UNIT[length[-2:]]
    return 0 if length == "0" else None


def is_line(shape: Element) -> bool:
    outline = attribute(child(shape, "spPr", "prstGeom"), "prst")
    return (
        outline in ("line", "straightConnector1")
        or name_of(shape) == "line"
        or shape.get("type") == _VML_LINE
    )


def picture_in(shape: Element, part: Part) -> Part | None:
    """Returns a shape's picture, unless the shape makes some of it clear."""
    picture = next(shape.iterfind("{*}blipFill/{*}blip"), child(shape, "imagedata"))
    if picture is None or picture.get("chromakey") or child(picture, "clrChange") is not None:
        return None
    return (
        part.follow(picture) if number(attribute(child(picture, "alphaModFix"), "amt"), 1e5) > 9e4 else None
    )


def vml_style(shape: Element) -> dict[str, str]:
    return dict(rule.partition(":")[::2] for rule in "".join(shape.get("style", "").split()).split(";"))


def _setting(layers: list[Element], name: str) -> Element | None:
    return next((found for layer in layers if (found := child(layer, name)) is not None), None)


def _font(layers: list[Element], theme: Theme) -> Font:
    settings = {str(name): str(to) for layer in reversed(layers) for name, to in layer.items()}
    inks = (theme.colour_in(it) if name_of(it) == "fontRef" else theme.fill(it) for it in layers)
    ink = next((ink for ink in inks if ink is not None), UNKNOWN)
    effects = _setting(layers, "effectLst")
    if theme.fill(_setting(layers, "ln")) or (effects is not None and len(effects)):
        ink = UNKNOWN  # An outline or a shadow shows the letters.
    if _setting(layers, "hlinkClick") is not None:
        ink = UNKNOWN
    return Font(
        name=attribute(_setting(layers, "latin"), "typeface") or "",
        points=number(settings.get("sz"), 1800) / 100,
        ink=ink,
        struck=settings.get("strike") in ("sngStrike", "dblStrike"),
        shift=Shift.by(number(settings.get("baseline"))),
    )


class Drawings:
    """Writes the text of pictures, charts, diagrams and embedded files, or reports them as gaps."""

    def __init__(self, out: TextComposer, task: ParseTask) -> None:
        self._out = out
        self._task = task
        self._seen: set[str] = set()
        self._embedded: list[tuple[Part, str]] = []

    def write(self, drawing: Element, part: Part, where: str, *, with_pictures: bool = True) -> None:
        objects = list(drawing.iter("{*}OLEObject", "{*}oleObj", "{*}objectEmbed"))
        for embedded in objects:
            self.embed(part.follow(embedded), where)
        if next(drawing.iter("{*}control"), None) is not None:
            self._out.gap(f"a form control {where} was not read")
        for chart in drawing.iter("{*}chart", "{*}relIds"):
            if source := part.follow(chart):
                self._write_figure(source.xml())
        for picture in drawing.iter("{*}blip", "{*}imagedata") if with_pictures and not objects else ():
            source = part.follow(picture)
            if _may_hold_text(picture, source) and (source is None or self._is_new(source)):
                pictures.write_embedded(source.data() if source else None, where, self._out, self._task)

    def embed(self, source: Part | None, where: str) -> None:
        if source is None:
            write_object(None, where, self._out)
        elif self._is_new(source):
            self._embedded.append((source, where))

    def write_embedded_files(self) -> None:
        for source, where in self._embedded:
            if source.name.endswith(".bin"):
                write_object(file_in_object(source.data()), where, self._out)
            else:
                self._out.attach(posixpath.basename(source.name), source.data)

    def _is_new(self, source: Part) -> bool:
        known = source.name in self._seen
        self._seen.add(source.name)
        return not known

    def _write_figure(self, figure: Element) -> None:
        with self._out.aside("figure"):
            for text in drawn_paragraphs(figure):
                self._out.paragraph(text)
            for series in figure.iter("{*}ser"):
                self._out.table([cell.text or "" for cell in axis.iter("{*}v")] for axis in series)


def _may_hold_text(picture: Element, source: Part | None) -> bool:
    size = next(filter(None, map(size_of, picture.iterancestors())), None)
    return pictures.may_hold_text(source.data() if source else None, size)

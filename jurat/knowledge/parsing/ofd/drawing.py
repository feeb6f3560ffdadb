"""Redraws an OFD's text, paths and pictures with a PDF's operators. Both are in millimetres, y downwards."""

import io
import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, repeat

from PIL import Image

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing.composer import is_unspaced
from jurat.knowledge.parsing.ofd.writer import PdfWriter
from jurat.knowledge.parsing.package import Element, child, name_of
from jurat.knowledge.parsing.pictures import FORMATS, UNDECODABLE
from jurat.knowledge.parsing.symbols import in_unicode

_MAX_DEPTH = 32
_LARGE_SQUARE_MM = 1500
_ESCAPE = re.compile(r"\\([0-9A-Fa-f]{4})")
_SEGMENT = re.compile(r"([SMLQBAC])([^SMLQBAC]*)")


def numbers(text: str | None, *default: float) -> list[float]:
    """Returns as many numbers as `default` has, or `default` if the text has too few."""
    found = [
        float(int(word[1:], 16) if word[0] == "#" else word)
        for word in (text or "").replace(",", " ").split()
    ]
    if not all(map(math.isfinite, found)):
        raise CorruptFile("the file is corrupt: a position is not a number; get a new copy")
    return found[: len(default) or None] if len(found) >= len(default) else list(default)


class Painter:
    def __init__(self, writer: PdfWriter, media: Callable[[Element], bytes]) -> None:
        self.resources: dict[str, Element] = {}
        """Fonts, pictures, styles and groups, by their ids."""
        self.unread: set[str] = set()
        self._writer = writer
        self._media = media
        self._images: dict[Element, tuple[str, bool]] = {}

    def draw(self, item: Element, styles: tuple[Element, ...] = (), depth: int = 0) -> Iterator[str]:
        """Yields the operators for an object, or for a layer or a block of them."""
        if depth > _MAX_DEPTH:
            raise CorruptFile("the file is corrupt: its drawings contain themselves; get a new copy")
        kind, styles = name_of(item), (item, *self._styles(item), *styles)
        x, y, width, height = numbers(item.get("Boundary"), 0, 0, 0, 0)
        matrix = _written(
            numbers(
                item.get("CTM"), *((width, 0, 0, height) if kind == "ImageObject" else (1, 0, 0, 1)), 0, 0
            )
        )
        yield f"q 1 0 0 1 {x:f} {y:f} cm {matrix} cm"
        if kind == "TextObject":
            yield from self._text(item, styles)
        elif kind == "PathObject":
            yield self._path(item, styles)
        elif kind == "ImageObject":
            yield self._image(item, styles, width * height)
        else:
            group = self.resources.get(item.get("ResourceID", ""))
            for inner in item if group is None else group.iterchildren("{*}Content"):
                if name_of(inner).endswith(("Object", "Block", "Layer", "Content")):
                    yield from self.draw(inner, styles, depth + 1)
        yield "Q"

    def _styles(self, item: Element) -> Iterator[Element]:
        style = self.resources.get(item.get("DrawParam", ""))
        for _ in range(_MAX_DEPTH):
            if style is not None:
                yield style
                style = self.resources.get(style.get("Relative", ""))

    def _text(self, item: Element, styles: tuple[Element, ...]) -> Iterator[str]:
        is_filled = item.get("Fill") != "false"
        colour, alpha = _paint(styles, "FillColor" if is_filled else "StrokeColor")
        is_shown = is_filled or item.get("Stroke") == "true"
        yield f"{colour or '0 0 0'} rg {self._writer.opacity(alpha * is_shown)} BT"
        font = self.resources.get(item.get("Font", ""), item)
        bold = font.get("Bold") == "true" or numbers(item.get("Weight"), 400)[0] >= 700
        (size,), (stretch,) = numbers(item.get("Size"), 3.5), numbers(item.get("HScale"), 1)
        angle = math.radians(numbers(item.get("CharDirection"), 0)[0])
        turn = _written(
            [stretch * math.cos(angle), stretch * math.sin(angle), math.sin(angle), -math.cos(angle)]
        )
        x = y = 0.0
        for code in item.iterchildren("{*}TextCode"):
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), code.text or "").strip("\r\n")
            if not text.strip() and child(item, "CGTransform") is not None and len(text) != 1:
                self.unread.add("text in a font that cannot be decoded")
            (x,), (y,) = numbers(code.get("X"), x), numbers(code.get("Y"), y)
            steps = zip(
                _deltas(code.get("DeltaX"), len(text)), _deltas(code.get("DeltaY"), len(text)), strict=True
            )
            for character, (dx, dy) in zip(in_unicode(text, font.get("FontName", "")), steps, strict=False):
                natural = 1.0 if is_unspaced(character) or "\u2000" < character < "\u2e80" else 0.5
                if dx is None and dy is None:
                    dx, dy = (
                        natural * size * it for it in (stretch * math.cos(angle), stretch * math.sin(angle))
                    )
                step = math.hypot(dx or 0, dy or 0) / (abs(size * stretch) or 1)
                glyph = self._writer.glyph(character, step if 0.1 < step <= 1 else natural, size, bold)
                yield f"{turn} {x:f} {y:f} Tm {glyph}"
                x, y = x + (dx or 0), y + (dy or 0)
        yield "ET"

    def _path(self, item: Element, styles: tuple[Element, ...]) -> str:
        (fill, alpha), (stroke, stroke_alpha) = _paint(styles, "FillColor"), _paint(styles, "StrokeColor")
        is_filled, is_stroked = bool(fill) and item.get("Fill") == "true", item.get("Stroke") != "false"
        alpha = alpha if is_filled else stroke_alpha
        if not alpha or not (is_filled or is_stroked):
            return ""
        (width,) = numbers(next(filter(None, (style.get("LineWidth") for style in styles)), None), 0.353)
        # Clips are not followed, so what has one must not hide the text under it.
        state = self._writer.opacity(alpha, "Normal" if child(item, "Clips") is None else "Multiply")
        operators = [f"{state} {fill or '0 0 0'} rg {stroke or '0 0 0'} RG {width:f} w"]
        for command, arguments in _SEGMENT.findall(item.findtext("{*}AbbreviatedData") or ""):
            points = numbers(arguments)
            if command == "C":
                operators.append("h")
            elif command in "QB":
                operators.append(f"{_written(points)} {'v' if command == 'Q' else 'c'}")
            else:  # An arc is drawn as its chord.
                operators.append(f"{_written(points[-2:])} {'m' if command in 'SM' else 'l'}")
        painting = ("B" if is_stroked else "f") + "*" * (item.get("Rule") == "Even-Odd") if is_filled else "S"
        return " ".join([*operators, painting])

    def _image(self, item: Element, styles: tuple[Element, ...], area: float) -> str:
        source = self.resources.get(item.get("ResourceID", ""), item)
        if source not in self._images:
            try:
                image = Image.open(io.BytesIO(data := self._media(source)), formats=FORMATS)
                self._images[source] = self._writer.image(image, data), image.has_transparency_data
            except UNDECODABLE:
                self._images[source] = "", True
        operators, is_clear = self._images[source]
        if not operators and area > _LARGE_SQUARE_MM:
            self.unread.add("a picture that was not read")
        is_clear = is_clear or len(item) > 0 or "BlendMode" in item.attrib or "ImageMask" in item.attrib
        state = self._writer.opacity(_paint(styles, "")[1], "Multiply" if is_clear else "Normal")
        return f"{state} 1 0 0 -1 0 1 cm {operators}"


def _paint(styles: tuple[Element, ...], name: str) -> tuple[str | None, float]:
    """Returns the nearest style's colour, as a PDF writes it, and the opacity."""
    colour = next((found for style in styles if name and (found := child(style, name)) is not None), None)
    alpha = math.prod(numbers(it.get("Alpha"), 255)[0] / 255 for it in {*styles, colour} if it is not None)
    alpha *= all(style.get("Visible") != "false" for style in styles)
    if colour is None:
        return None, alpha
    levels = [level / 255 for level in numbers(colour.get("Value"))]
    if len(levels) == 4:
        levels = [(1 - ink) * (1 - levels[3]) for ink in levels[:3]]
    elif len(levels) != 3:
        # A gradient, a pattern or a palette's colour is taken for a translucent grey, which hides nothing.
        levels, alpha = (levels[:1] * 3, alpha) if levels else ([0.2] * 3, 0.92 * alpha)
    return _written(levels), alpha


def _deltas(text: str | None, count: int) -> list[float | None]:
    """Returns the steps from each character to the next. `g 3 4.2` is three steps of 4.2."""
    words, steps = iter((text or "").split()), list[float | None]()
    for word in words:
        times, step = (int(float(next(words, "0"))), next(words, "0")) if word == "g" else (1, word)
        steps += numbers(step) * min(times, count - len(steps))
    # Steps that are left out repeat the last, but the last character takes its own width.
    return [*islice(chain(steps, repeat(steps[-1] if steps else None)), max(count - 1, 0)), None]


def _written(values: list[float]) -> str:
    return " ".join(f"{value:f}" for value in values)

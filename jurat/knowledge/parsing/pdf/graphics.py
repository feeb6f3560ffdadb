"""What a page draws: runs of text, pictures, filled shapes, straight rules and curves."""

import ctypes
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfMatrix, raw

from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box
from jurat.knowledge.parsing.pdf.native import Results, address_of, native
from jurat.knowledge.parsing.pdf.tick_boxes import LARGEST_BOX, SmallShape

TRANSLUCENT = 230
_MAX_FORM_DEPTH = 64
# A map or a chart has more rules than any table, and following them all would only cost time.
_MAX_RULES = 4000
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)
_FILLED = (raw.FPDF_TEXTRENDERMODE_FILL, raw.FPDF_TEXTRENDERMODE_FILL_STROKE)

_Point = tuple[float, float]
Colour = list[int]
"""Red, green, blue and opacity, each up to 255."""


@dataclass(slots=True, eq=False)
class TextObject:
    handle: int
    order: int
    box: Box
    colour: Colour
    font: int
    unpainted: bool
    masked: bool
    """Whether a clip, a transparency or an outline style may keep it from showing."""
    outer: Any
    """The matrix of the forms that it is in, if any."""


@dataclass(slots=True)
class Patch:
    """An area that a picture or a shape paints."""

    order: int
    box: Box
    colour: Colour | None
    is_plain: bool = False
    """Whether its colour is sure to fill all of its box."""


@dataclass
class Graphics:
    texts: list[TextObject] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    pictures: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    """Level or upright lines: a table's borders, underlines, strike-outs."""
    shapes: list[Box] = field(default_factory=list)
    """What is more than a line or a box, such as a letter drawn as an outline."""
    curves: int = 0
    """The segments of those shapes."""
    small: list[SmallShape] = field(default_factory=list)
    faint: set[int] = field(default_factory=set)
    """The text objects in a translucent form, which their own colour does not show."""


def graphics_of(page: Any) -> Graphics:
    """Collects a page's graphics. Call it before loading the text: it reveals text that PDFium skips."""
    collector, handle = _Collector(), address_of(page.raw)
    count = native.FPDFPage_CountObjects(handle)
    collector.collect([native.FPDFPage_GetObject(handle, index) for index in range(count)], None, False, 0)
    return collector.graphics


class _Collector:
    def __init__(self) -> None:
        self.graphics = Graphics()
        self._order = 0
        self._bounds = Results(ctypes.c_float, 4)
        self._colour = Results(ctypes.c_uint, 4)

    def collect(self, objects: Iterable[int], outer: Any, masked: bool, depth: int) -> None:
        for item in objects:
            self._order += 1
            kind = native.FPDFPageObj_GetType(item)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                self._add_text(item, outer, masked)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._add_path(item, outer, masked)
            elif kind != raw.FPDF_PAGEOBJ_FORM:
                self.graphics.patches.append(Patch(self._order, box := self._box(item, outer), None))
                if kind == raw.FPDF_PAGEOBJ_IMAGE:
                    self.graphics.pictures.append(box)
            elif depth < _MAX_FORM_DEPTH:
                count = native.FPDFFormObj_CountObjects(item)
                inner = [native.FPDFFormObj_GetObject(item, index) for index in range(count)]
                first = len(self.graphics.texts)
                self.collect(inner, matrix_of(item, outer), masked or _is_masked(item), depth + 1)
                if self._fill(item)[3] < TRANSLUCENT:
                    self.graphics.faint.update(text.handle for text in self.graphics.texts[first:])

    def _add_text(self, item: int, outer: Any, masked: bool) -> None:
        box, colour = self._box(item, outer), self._fill(item)
        font, mode = native.FPDFTextObj_GetFont(item), native.FPDFTextObj_GetTextRenderMode(item)
        unpainted = mode in _UNPAINTED or (not colour[3] and mode == raw.FPDF_TEXTRENDERMODE_FILL)
        masked = masked or mode not in _FILLED or _is_masked(item)
        self.graphics.texts.append(TextObject(item, self._order, box, colour, font, unpainted, masked, outer))
        if box[2] - box[0] < 0.01 and not native.FPDFFont_GetIsEmbedded(font):
            _reveal(item)

    def _add_path(self, item: int, outer: Any, masked: bool) -> None:
        graphics, box = self.graphics, self._box(item, outer)
        segments = native.FPDFPath_CountSegments(item)
        fill, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
        native.FPDFPath_GetDrawMode(item, ctypes.byref(fill), ctypes.byref(stroked))
        is_followed = len(graphics.rules) < _MAX_RULES and segments < _MAX_RULES
        outlines = _outlines(item, segments, matrix_of(item, outer)) if is_followed else []
        graphics.rules += _rules(outlines, bool(stroked.value))
        if min(box[2] - box[0], box[3] - box[1]) > RULE_WIDTH:
            native.FPDFPageObj_GetStrokeWidth(item, ctypes.byref(width))
            if stroked.value and width.value > RULE_WIDTH:
                graphics.patches.append(Patch(self._order, box, None))
            elif fill.value:
                is_plain = _is_rectangle(outlines) and not masked and not _is_masked(item)
                graphics.patches.append(Patch(self._order, box, self._fill(item), is_plain))
            if max(box[2] - box[0], box[3] - box[1]) <= LARGEST_BOX:
                is_hollow = bool(stroked.value) and (not fill.value or min(self._fill(item)[:3]) > 240)
                graphics.small.append(SmallShape(box, _is_closed(item, segments), is_hollow))
        if segments > 8:
            graphics.curves += segments
            graphics.shapes.append(box)

    def _box(self, item: int, outer: Any) -> Box:
        native.FPDFPageObj_GetBounds(item, *self._bounds.addresses)
        box: Box = tuple(self._bounds.values[:]) if outer is None else outer.on_rect(*self._bounds.values)
        return box

    def _fill(self, item: int) -> Colour:
        is_set = native.FPDFPageObj_GetFillColor(item, *self._colour.addresses)
        return self._colour.values[:] if is_set else [0, 0, 0, 255]


def _is_masked(item: int) -> bool:
    # PDFium drops a rectangular clip that cuts nothing off.
    clips = native.FPDFClipPath_CountPaths(native.FPDFPageObj_GetClipPath(item))
    return bool(clips > 0 or native.FPDFPageObj_HasTransparency(item))


def _is_rectangle(outlines: list[list[_Point]]) -> bool:
    points = outlines[0] if len(outlines) == 1 else []
    sides = pairwise([*points, *points[:1]])
    return len(points) < 6 and len({*points}) == 4 and all(a[0] == b[0] or a[1] == b[1] for a, b in sides)


def _is_closed(path: int, segments: int) -> bool:
    """Whether a path is a ring, and not the strokes of a tick or a cross."""
    kinds = [
        native.FPDFPathSegment_GetType(native.FPDFPath_GetPathSegment(path, at)) for at in range(segments)
    ]
    return segments > 4 and (raw.FPDF_SEGMENT_BEZIERTO in kinds or segments % 5 == 0)


def _reveal(text: int) -> None:
    """Makes PDFium keep text with no width, such as a lone character in a font that is not installed.

    An outline gives it the width of its stroke.
    """
    native.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
    native.FPDFPageObj_SetStrokeWidth(text, 0.1)
    native.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)


def matrix_of(item: int, outer: Any) -> Any:
    matrix = raw.FS_MATRIX()
    native.FPDFPageObj_GetMatrix(item, ctypes.byref(matrix))
    own = PdfMatrix.from_raw(matrix)
    return own if outer is None else own.multiply(outer)


def _rules(outlines: list[list[_Point]], stroked: bool) -> Iterator[Box]:
    """Yields a path's rules: stroked lines, and filled boxes as thin as one. A wider box is shading."""
    for outline in outlines:
        for points in pairwise(outline) if stroked else [outline]:
            xs, ys = zip(*points, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= RULE_WIDTH < length:
                yield min(xs), min(ys), max(xs), max(ys)


def _outlines(path: int, segments: int, matrix: Any) -> list[list[_Point]]:
    outlines: list[list[_Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(segments):
        segment = native.FPDFPath_GetPathSegment(path, index)
        kind = native.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        native.FPDFPathSegment_GetPoint(segment, ctypes.byref(x), ctypes.byref(y))
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines

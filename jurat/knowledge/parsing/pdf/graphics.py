"""What a page draws besides text: pictures, straight rules and curves."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from pypdfium2 import PdfMatrix, raw

from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box

_MAX_FORM_DEPTH = 8
# A map or a chart has more rules than any table, and following them all would only cost time.
_MAX_RULES = 4000

_Point = tuple[float, float]


@dataclass
class Graphics:
    pictures: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    """Level or upright lines: a table's borders, underlines, strike-outs."""
    curves: int = 0
    """The segments of shapes that are more than a line or a box."""


def graphics_of(page: Any) -> Graphics:
    """Collects a page's graphics. Call it before loading the text: it reveals text that PDFium skips."""
    graphics = Graphics()
    objects = (raw.FPDFPage_GetObject(page.raw, index) for index in range(raw.FPDFPage_CountObjects(page)))
    _collect(objects, PdfMatrix(), graphics, 0)
    return graphics


def _collect(objects: Iterator[Any], outer: Any, graphics: Graphics, depth: int) -> None:
    for item in objects:
        kind = raw.FPDFPageObj_GetType(item)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            _reveal(item)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            graphics.pictures.append(_matrix(item, outer).on_rect(0, 0, 1, 1))
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            segments = raw.FPDFPath_CountSegments(item)
            graphics.curves += segments if segments > 8 else 0
            if len(graphics.rules) < _MAX_RULES and segments < _MAX_RULES:
                graphics.rules += _rules(item, segments, outer)
        elif kind == raw.FPDF_PAGEOBJ_FORM and depth < _MAX_FORM_DEPTH:
            inner = (raw.FPDFFormObj_GetObject(item, at) for at in range(raw.FPDFFormObj_CountObjects(item)))
            _collect(inner, _matrix(item, outer), graphics, depth + 1)


def _reveal(text: Any) -> None:
    """Makes PDFium keep text with no width, such as a lone character in a font that is not installed.

    An outline gives it the width of its stroke.
    """
    if raw.FPDFFont_GetIsEmbedded(raw.FPDFTextObj_GetFont(text)):
        return
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    raw.FPDFPageObj_GetBounds(text, left, bottom, right, top)
    if right.value - left.value < 0.01:
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_STROKE)
        raw.FPDFPageObj_SetStrokeWidth(text, 0.1)
        raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 0, 0)


def _matrix(item: Any, outer: Any) -> Any:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return PdfMatrix.from_raw(matrix).multiply(outer)


def _rules(path: Any, segments: int, outer: Any) -> Iterator[Box]:
    """Yields a path's rules: stroked lines, and filled boxes as thin as one. A wider box is shading."""
    fill, stroked = ctypes.c_int(), ctypes.c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroked)
    for outline in _outlines(path, segments, _matrix(path, outer)):
        for points in pairwise(outline) if stroked.value else [outline]:
            xs, ys = zip(*points, strict=True)
            thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
            if thickness <= RULE_WIDTH < length:
                yield min(xs), min(ys), max(xs), max(ys)


def _outlines(path: Any, segments: int, matrix: Any) -> list[list[_Point]]:
    outlines: list[list[_Point]] = []
    x, y = ctypes.c_float(), ctypes.c_float()
    for index in range(segments):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        kind = raw.FPDFPathSegment_GetType(segment)
        if kind == raw.FPDF_SEGMENT_BEZIERTO:
            return []
        if kind == raw.FPDF_SEGMENT_MOVETO or not outlines:
            outlines.append([])
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        outlines[-1].append(matrix.on_point(x.value, y.value))
    return outlines

"""Finds the parts of a page that show something its text layer does not hold."""

from dataclasses import dataclass

from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan, area_of, around, clipped
from jurat.knowledge.parsing.pdf.characters import PageFrame
from jurat.knowledge.parsing.pdf.graphics import Graphics
from jurat.knowledge.parsing.pdf.rendering import Rendering

_LARGE_SHARE = 0.08
_LETTERHEAD_SHARE = 0.15
_STAMP_SHARE = 0.08
# Some printer drivers draw letters as curves, each with many more segments than a rule or a box.
_OUTLINED_TEXT_CURVES = 4000
_OUTLINED_LINE_CURVES = 600
_UNREAD_INCHES = 3
_INLINE_HEIGHT = 24
_SEAL_SIZE = 144
_SCAN_SHARE = 0.15
LITTLE_TEXT = 200


@dataclass(frozen=True)
class Unread:
    area: Box
    is_gap: bool
    """Whether it is more than might be a signature or a logo, and so is a gap unless OCR reads it."""


def unread_in(
    graphics: Graphics, spans: dict[int, list[LayoutSpan]], scan_layer: list[Box], rendering: Rendering
) -> Unread | None:
    """Returns the area with a large bare picture, or with print that the text does not account for."""
    bounds = rendering.bounds
    left, bottom, right, top = bounds
    band = _LETTERHEAD_SHARE * (top - bottom)
    body = left, bottom + band, right, top - band
    margin = _STAMP_SHARE * (top - bottom)
    shown = _shown(graphics.pictures, bounds)
    # A letterhead reaches into the margin. What keeps within it may be a page's first or last lines.
    inset = {box for box in shown if bottom + margin <= box[1] and box[3] <= top - margin}
    pictures = [box for box in shown if clipped(box, body) or box in inset]
    if not scan_layer and (area := _bare_area(pictures, graphics, spans, bounds)):
        return Unread(area, is_gap=True)
    outlines = _shown(graphics.shapes, body) if graphics.curves > _OUTLINED_LINE_CURVES else []
    if not pictures and not outlines:
        return None
    # Loaded here because NumPy would slow the start of every PDF's parser.
    from jurat.knowledge.parsing.layout.ink import Ink

    ink, inch = Ink(rendering.textless), 72 * rendering.scale
    # Behind a page of text, the top and the foot of a picture are its letterhead.
    is_typed = not scan_layer and _text_over(bounds, spans, bounds) > 3 * LITTLE_TEXT
    ink.keep(map(rendering.pixels, [*_shown(pictures + outlines, body if is_typed else bounds), *inset]))
    ink.erase(rendering.pixels((x0 - 2, y0 - 2, x1 + 2, y1 + 2)) for x0, y0, x1, y1 in scan_layer)
    inked = [box for box in pictures + outlines if ink.has_any(rendering.pixels(box))]
    if outlines or sum(map(area_of, pictures)) > _SCAN_SHARE * area_of(bounds):
        # A scanner's own layer passes over signatures and seals.
        if ink.writing(inch) >= _UNREAD_INCHES * (2 if scan_layer else 1):
            return Unread(around(inked), is_gap=True)
    elif printed := [
        box
        for box in inked
        if max(box[2] - box[0], box[3] - box[1]) > _SEAL_SIZE
        and ink.writing(inch, rendering.pixels(box)) >= _UNREAD_INCHES
    ]:
        return Unread(around(printed), is_gap=True)
    inline = [
        box
        for box in pictures
        if box[3] - box[1] <= _INLINE_HEIGHT and ink.writing(inch, rendering.pixels(box))
    ]
    return Unread(around(inline), is_gap=False) if inline else None


def _bare_area(
    pictures: list[Box], graphics: Graphics, spans: dict[int, list[LayoutSpan]], bounds: Box
) -> Box | None:
    """Returns the box around large pictures with little text over them."""
    pictures = [box for box in pictures if _text_over(box, spans, bounds) < LITTLE_TEXT]
    if pictures and sum(map(area_of, pictures)) >= _LARGE_SHARE * area_of(bounds):
        area = around(pictures)
        # A background can be stored as strips, none of which has much text over it.
        tiled = len(pictures) > 1 and sum(map(area_of, pictures)) > 0.9 * area_of(area)
        return None if tiled and _text_over(area, spans, bounds) >= LITTLE_TEXT else area
    if graphics.curves > _OUTLINED_TEXT_CURVES and _text_over(bounds, spans, bounds) < LITTLE_TEXT:
        return bounds
    return None


def has_only_a_logo(graphics: Graphics, bounds: Box) -> bool:
    covered = sum(map(area_of, _shown(graphics.pictures, bounds)))
    return 0 < covered < 0.25 * _LARGE_SHARE * area_of(bounds) and graphics.curves <= _OUTLINED_TEXT_CURVES


def _shown(boxes: list[Box], bounds: Box) -> list[Box]:
    return [part for box in boxes if (part := clipped(box, bounds))]


def _text_over(box: Box, spans: dict[int, list[LayoutSpan]], bounds: Box) -> int:
    """Counts the characters over a box, except margin stamps and watermarks, which scans also carry."""
    count = 0
    for angle in (angle for angle in spans if angle % 90 == 0):
        frame = PageFrame(angle, bounds)
        start, top, end, bottom = frame.turned(box)
        top, bottom = max(top, _STAMP_SHARE * frame.height), min(bottom, (1 - _STAMP_SHARE) * frame.height)
        count += sum(
            len(span.text)
            for span in spans[angle]
            if start < (span.left + span.right) / 2 < end and top < span.top + span.size / 2 < bottom
        )
    return count

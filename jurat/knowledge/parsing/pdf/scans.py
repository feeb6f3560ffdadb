"""Finds the parts of a page that show something its text layer does not hold."""

from typing import Any

from PIL import Image

from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan
from jurat.knowledge.parsing.pdf.characters import PageFrame
from jurat.knowledge.parsing.pdf.graphics import Graphics

_LARGE_SHARE = 0.08
_LETTERHEAD_SHARE = 0.15
_STAMP_SHARE = 0.08
# Some printer drivers draw letters as curves, each with many more segments than a rule or a box.
_OUTLINED_TEXT_CURVES = 4000
_RENDER_PIXELS = 2000
LITTLE_TEXT = 200


def unread_area(graphics: Graphics, spans: dict[int, list[LayoutSpan]], bounds: Box) -> Box | None:
    """Returns the box around large pictures with no text over them, except letterheads and backgrounds."""
    band = _LETTERHEAD_SHARE * (bounds[3] - bounds[1])
    pictures = [
        box
        for box in _pictures(graphics, bounds)
        if box[3] > bounds[1] + band
        and box[1] < bounds[3] - band
        and _text_over(box, spans, bounds) < LITTLE_TEXT
    ]
    if pictures and sum(map(_area, pictures)) >= _LARGE_SHARE * _area(bounds):
        lefts, bottoms, rights, tops = zip(*pictures, strict=True)
        around = (min(lefts), min(bottoms), max(rights), max(tops))
        # A background can be stored as strips, none of which has much text over it.
        tiled = len(pictures) > 1 and sum(map(_area, pictures)) > 0.9 * _area(around)
        return None if tiled and _text_over(around, spans, bounds) >= LITTLE_TEXT else around
    if graphics.curves > _OUTLINED_TEXT_CURVES and _text_over(bounds, spans, bounds) < LITTLE_TEXT:
        return bounds
    return None


def render(page: Any, area: Box | None = None) -> Image.Image:
    width, height = page.get_size()
    bitmap = page.render(scale=_RENDER_PIXELS / max(width, height, 1))
    image: Image.Image = bitmap.to_pil()
    if area is None:
        return image
    converter = bitmap.get_posconv(page)
    xs, ys = zip(converter.to_bitmap(*area[:2]), converter.to_bitmap(*area[2:]), strict=True)
    return image.crop((min(xs), min(ys), max(xs) + 1, max(ys) + 1))


def has_only_a_logo(graphics: Graphics, bounds: Box) -> bool:
    covered = sum(map(_area, _pictures(graphics, bounds)))
    return 0 < covered < 0.25 * _LARGE_SHARE * _area(bounds) and graphics.curves <= _OUTLINED_TEXT_CURVES


def _pictures(graphics: Graphics, bounds: Box) -> list[Box]:
    shown = (
        (max(left, bounds[0]), max(bottom, bounds[1]), min(right, bounds[2]), min(top, bounds[3]))
        for left, bottom, right, top in graphics.pictures
    )
    return [box for box in shown if box[0] < box[2] and box[1] < box[3]]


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


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])

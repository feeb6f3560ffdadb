"""Finds the parts of a page that show something its text layer does not hold."""

from typing import Any

from PIL import Image
from pypdfium2 import raw

from jurat.knowledge.parsing.layout.spans import Span
from jurat.knowledge.parsing.pdf.characters import Box, Frame

_LARGE_SHARE = 0.08
_LETTERHEAD_SHARE = 0.15
_OUTLINED_TEXT_PATHS = 200
_RENDER_PIXELS = 2000
LITTLE_TEXT = 200


def unread_area(page: Any, spans: dict[int, list[Span]]) -> Box | None:
    """Around the large pictures that no text lies over. Logos, letterheads and backgrounds are left out."""
    bounds: Box = page.get_bbox()
    band = _LETTERHEAD_SHARE * (bounds[3] - bounds[1])
    pictures = [
        box
        for box in _pictures(page, bounds)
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
    if _text_over(bounds, spans, bounds) < LITTLE_TEXT and _has_outlined_text(page):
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


def has_only_a_logo(page: Any) -> bool:
    bounds: Box = page.get_bbox()
    covered = sum(map(_area, _pictures(page, bounds)))
    return 0 < covered < 0.25 * _LARGE_SHARE * _area(bounds) and not _has_outlined_text(page)


def _pictures(page: Any, bounds: Box) -> list[Box]:
    boxes = []
    for picture in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]):
        box, form = picture.get_bounds(), picture.container
        while form is not None:
            box, form = form.get_matrix().on_rect(*box), form.container
        box = (*map(max, box[:2], bounds[:2]), *map(min, box[2:], bounds[2:]))
        if box[0] < box[2] and box[1] < box[3]:
            boxes.append(box)
    return boxes


def _has_outlined_text(page: Any) -> bool:
    """Some printer drivers draw letters as curves, each with many more segments than a rule or a box."""
    paths = page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH])
    segments = (raw.FPDFPath_CountSegments(path) for path in paths)
    return bool(sum(count for count in segments if count > 8) > 20 * _OUTLINED_TEXT_PATHS)


def _text_over(box: Box, spans: dict[int, list[Span]], bounds: Box) -> int:
    count = 0
    for angle, found in spans.items():
        frame = Frame(angle, bounds)
        start, end = frame.along(*box)
        top, bottom = sorted((frame.down(*box[:2]), frame.down(*box[2:])))
        count += sum(
            len(span.text)
            for span in found
            if start < (span.left + span.right) / 2 < end and top < span.top + span.size / 2 < bottom
        )
    return count


def _area(box: Box) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])

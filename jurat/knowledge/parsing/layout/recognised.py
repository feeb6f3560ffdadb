"""Lays out what OCR found, and says what in the picture it cannot vouch for."""

import re
from collections import Counter
from dataclasses import replace
from statistics import median

from PIL import Image

from jurat.knowledge.parsing.composer import count_unspaced
from jurat.knowledge.parsing.layout.borders import TYPE_SIZE, with_tables
from jurat.knowledge.parsing.layout.found import Found, OwnText
from jurat.knowledge.parsing.layout.ink import Ink
from jurat.knowledge.parsing.layout.overprints import overlaid
from jurat.knowledge.parsing.layout.spans import (
    Box,
    BoxIndex,
    Layer,
    LayoutPage,
    LayoutSpan,
    area_of,
    bare,
    clipped,
    width_in_letters,
)
from jurat.knowledge.parsing.marks import marked, unmarked

ILLEGIBLE = "text that OCR could not make out"
CROSSED_OUT = "a scanned line in which some words are crossed out"
_SLANT = 0.17
_TILES = 4
_NUMBER = re.compile(r"\d[.,]?\d(?=[\s.,;)\u3000-\uffef]|$)")
_PROSE_OR_SUM = re.compile(r"[a-z]{3}|[$€£¥]")
_UNREAD_INCHES = 4


def without_watermarks(found: list[Found]) -> tuple[list[Found], list[Found]]:
    """Returns the lines, and apart what is slanted across them, large over them, or tiled among them."""
    long = [item for item in found if item.width > 1.5 * item.height]
    if not long:
        return found, []
    slopes = [item.slope for item in long if abs(item.slope) < _SLANT] or [item.slope for item in long]
    tilt, usual = median(slopes), median(item.height for item in long)
    level = [item for item in found if item not in long or abs(item.slope - tilt) < _SLANT]
    lines = BoxIndex((_middle(item), item) for item in level if item.height < 1.8 * usual)

    def crossed(item: Found) -> int:
        return len({id(other) for other in lines.overlapping(_middle(item, 0.15)) if other is not item})

    copies = Counter(item.text for item in level)
    tiled = {
        item.text for item in level if len(item.text) > 3 and copies[item.text] >= _TILES and crossed(item)
    }
    kept = [it for it in level if it.text not in tiled and not (it.height > 2.2 * usual and crossed(it) > 1)]
    return kept, [item for item in found if item not in kept]


def apart_from(found: list[Found], boxes: list[Box]) -> list[Found]:
    """Returns the lines that the boxes do not mostly cover."""
    index = BoxIndex((box, box) for box in boxes)

    def covered(line: Box) -> float:
        return sum(area_of(part) for box in set(index.overlapping(line)) if (part := clipped(box, line)))

    return [item for item in found if covered(_middle(item)) < 0.5 * area_of(_middle(item))]


def add_to(
    page: LayoutPage, found: list[Found], watermarks: list[Found], image: Image.Image, own: OwnText | None
) -> list[str]:
    """Adds a layer of the legible lines to the page, and returns what may be missing or misread."""
    doubts = []
    usual = median(item.height for item in found)
    ink = Ink(image)
    ink.erase(item.box for item in found + watermarks)
    ink.erase(own.accounted if own else ())
    found = apart_from(found, own.accounted) if own else found
    legible = [item for item in found if item.is_legible]
    # A line of ordinary type is about a fifth of an inch high.
    is_missed = ink.writing(5 * usual) >= _UNREAD_INCHES
    if is_missed or sum(item.width for item in legible) < 0.9 * sum(item.width for item in found):
        doubts.append(ILLEGIBLE)
    if not legible:
        return doubts
    tilt = median(item.slope for item in sorted(legible, key=lambda item: item.width)[len(legible) // 2 :])
    x, y = image.width / 2, image.height / 2
    level = image.transform(
        image.size,
        Image.Transform.AFFINE,
        (1, -tilt, tilt * y, tilt, 1, -tilt * x),
        Image.Resampling.BILINEAR,
        fillcolor="white",
    )
    scale = own.scale if own else TYPE_SIZE / max(0.8 * usual, 1)
    spans, ink = [], Ink(level)
    for order, item in enumerate(legible):
        across, down = (sum(axis) / 4 for axis in zip(*item.corners, strict=True))
        across, down = across + tilt * (down - y), down - tilt * (across - x)
        half, size = item.width / 2, max(0.8 * scale * item.height, 1)
        box = across - half, down - 0.45 * item.height, across + half, down + 0.45 * item.height
        struck = ink.struck_share(box)
        if _has_raised_digit(item.text, ink, box):
            doubts.append("a scanned number that may have been joined to a raised digit")
        if 0 < struck < 0.85:
            doubts.append(CROSSED_OUT)
        across, down, half = scale * across, scale * down, max(scale * half - 0.15 * size, 1)
        text = marked(item.text, struck=struck >= 0.85)
        spans.append(
            LayoutSpan(text, across - half, across + half, down - size / 2, down + size / 2, size, order)
        )
    if own:
        _add_among(page, spans, level, own)
    else:
        page.layers.append(Layer(with_tables(spans, level, scale), scale * image.height, recognised=True))
    return doubts


def _has_raised_digit(text: str, ink: Ink, box: Box) -> bool:
    """Whether a number ends where the line has a raised figure, which OCR reads as a level one."""
    is_chinese = count_unspaced(text) > 0
    if not is_chinese and not _PROSE_OR_SUM.search(text):
        return False
    length = width_in_letters(text)
    ends = [width_in_letters(text[: number.end()]) for number in _NUMBER.finditer(text)]
    marks = ink.raised_marks(box, is_chinese=is_chinese) if ends else []
    return any(abs(mark * length - end) < 2 + length / 30 for mark in marks for end in ends)


def _add_among(page: LayoutPage, spans: list[LayoutSpan], level: Image.Image, own: OwnText) -> None:
    """Sets the picture's lines and the page's own in one layer, so that typing on a scan fills its blank."""
    known = "".join(unmarked(span.text) for span in own.spans).replace(" ", "")
    spans = [span for span in spans if len(span.text) < 8 or span.text.replace(" ", "") not in known]
    if not spans:
        return
    read = "".join(span.text for span in spans).replace(" ", "")
    # A scan's own layer that is out of place is no hidden text.
    typed = [span for span in own.spans if unmarked(span.text) or not _is_mostly_in(bare(span.text), read)]
    x, y = own.origin
    is_scan = len(read) > len(known) and not any(span.ruled for span in typed)
    if is_scan or not typed:
        spans, apart = overlaid(spans, _moved(typed, -x, -y))
        spans = _moved(with_tables(spans, level, own.scale), x, y)
    else:
        size = median(span.size for span in spans)
        lines = with_tables([replace(span, size=size) for span in spans], level, own.scale)
        spans, apart = overlaid(typed, _moved(lines, x, y))
    own.spans.clear()
    page.layers.append(Layer(spans, own.height, recognised=is_scan))
    page.notes += [("margin", " ".join(span.text for span in apart))] if apart else []


def _is_mostly_in(text: str, other: str) -> bool:
    text = text.replace(" ", "")
    return sum(text[at : at + 6] in other for at in range(len(text))) > 0.85 * len(text)


def _moved(spans: list[LayoutSpan], x: float, y: float) -> list[LayoutSpan]:
    return [
        replace(it, left=it.left + x, right=it.right + x, top=it.top + y, bottom=it.bottom + y)
        for it in spans
    ]


def _middle(item: Found, trim: float = 0.3) -> Box:
    left, top, right, bottom = item.box
    down, half = (top + bottom) / 2, (0.5 - trim) * item.height
    return (
        left + trim * min(item.height, item.width),
        down - half,
        right - trim * min(item.height, item.width),
        down + half,
    )

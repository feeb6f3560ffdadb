"""Reads one page of a PDF, with OCR where it shows more than its text holds."""

import re
from typing import Any

from pypdfium2 import raw

from jurat.knowledge.parsing import ocr
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.layout.found import OwnText
from jurat.knowledge.parsing.layout.line_numbers import LineNumbers
from jurat.knowledge.parsing.layout.spans import Box, Layer, LayoutPage, LayoutSpan, around, clipped
from jurat.knowledge.parsing.marks import unmarked
from jurat.knowledge.parsing.pdf import scans
from jurat.knowledge.parsing.pdf.annotations import annotations_of, read_appearances
from jurat.knowledge.parsing.pdf.characters import PageFrame, PageText, WordReader
from jurat.knowledge.parsing.pdf.glyphs import Glyphs
from jurat.knowledge.parsing.pdf.graphics import graphics_of
from jurat.knowledge.parsing.pdf.rendering import Rendering
from jurat.knowledge.parsing.pdf.tick_boxes import drawn_boxes
from jurat.knowledge.parsing.pdf.visibility import Visibility
from jurat.knowledge.parsing.task import ParseTask

_FIELD_TYPE_SIZE = 10.0
_LAYER_MARGIN = 36
# One unknown shape at the start of a line is a bullet.
_UNDECODED = re.compile(r"[^\n]\ufffd|\ufffd\S")
_SPACE_IN_CHINESE = re.compile("(?<=[\u3001-\u9fff\uff00-\uffef]) (?=[\u3001-\u9fff\uff00-\uffef])")
_RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc]\W+[\u0590-\u08ff\ufb1d-\ufdcf\ufe70-\ufefc\d]"
)


class PageReader:
    def __init__(self, source: Any, page: LayoutPage, out: TextComposer, task: ParseTask) -> None:
        self.annotations = annotations_of(source)
        self._source = source
        self._page = page
        self._out = out
        self._task = task
        self._graphics = graphics_of(source)
        self._rendering = Rendering(source, self._graphics.texts, self.annotations)

    def read(self, has_layers: bool, line_numbers: LineNumbers) -> None:
        page, annotations, graphics, bounds = (
            self._page,
            self.annotations,
            self._graphics,
            self._rendering.bounds,
        )
        visibility = Visibility(graphics, annotations.covers, self._rendering, has_layers)
        textpage = self._source.get_textpage()
        read_appearances(self._source, page.number, textpage, annotations)
        graphics.pictures += annotations.pictures
        glyphs = Glyphs(textpage, graphics)
        marks = visibility.marks(glyphs)
        marks.struck = glyphs.within(annotations.struck)
        if marks.hidden:  # What is typed over covered words takes their place in the line.
            marks.stray |= marks.hidden & glyphs.within([box for _, box in annotations.typed])
        boxes = drawn_boxes(graphics.small, annotations.covers)
        text = WordReader(glyphs, bounds, graphics.rules + annotations.rules, marks).read(line_numbers, boxes)
        if visibility.scan_layer:
            _tidy_layer(text)
        is_garbled = text.unmapped > 0.3 * text.words
        if is_garbled and self._task.ocr and ocr.read_into(page, self._rendering.whole(), *self._reporting()):
            text = PageText()
        else:
            self._report_doubts(text, is_garbled)
        directions = sorted(text.spans, key=lambda angle: (angle % 90 > 0, -length_of(text.spans[angle])))
        main = directions[0] if directions else self._source.get_rotation()
        unread, layer = None, [box for box, _ in visibility.scan_layer]
        if layer and self._task.ocr and main % 90 == 0:
            self._check_layer(visibility.scan_layer, main)
        if not is_garbled and text.spans:
            unread = scans.unread_in(graphics, text.spans, layer, self._rendering)
        own = text.spans.setdefault(main, [])
        for value, box in annotations.typed:
            own.append(_placed(value, PageFrame(main, bounds).turned(box), own))
        if unread:
            self._read_picture(unread, main, own, layer)
        elif not directions and not is_garbled:
            self._read_scan(main, own, has_text=bool(text.notes))
        layers = []
        for angle in directions or [main]:
            spans = text.spans[angle]
            different = " ".join(dict.fromkeys(span.text for span in spans))
            if spans and (angle == main or len(different) >= scans.LITTLE_TEXT):
                layers.append(Layer(spans, PageFrame(angle, bounds).height))
            elif spans:
                page.notes.append(("margin", different))
        page.layers[:0] = layers
        page.notes += text.notes + annotations.notes

    def _report_doubts(self, text: PageText, is_garbled: bool) -> None:
        lines = "\n".join(span.text for spans in text.spans.values() for span in spans)
        lines = "" if lines.isascii() else unmarked(lines)
        if is_garbled or text.unmapped > max(10, 0.05 * text.words) or _UNDECODED.search(lines):
            self._gap("has text in a font that cannot be decoded")
        if _RIGHT_TO_LEFT.search(lines):
            self._gap("has right-to-left text, whose words may be out of order")

    def _read_scan(self, angle: int, own: list[LayoutSpan], has_text: bool) -> None:
        if not raw.FPDFPage_CountObjects(self._source) and not raw.FPDFPage_GetAnnotCount(self._source):
            return
        bounds = self._rendering.bounds
        if not self._recognise(bounds, angle, own, []) and not scans.has_only_a_logo(self._graphics, bounds):
            self._gap("has a picture that was not read" if has_text else "has no text")

    def _read_picture(
        self, unread: scans.Unread, angle: int, own: list[LayoutSpan], layer: list[Box]
    ) -> None:
        has_text = length_of(own) >= scans.LITTLE_TEXT
        is_read = self._recognise(unread.area, angle, own, layer)
        if unread.is_gap and not is_read and not (self._task.ocr and has_text):
            self._gap("has a picture that was not read")

    def _recognise(self, area: Box, angle: int, own: list[LayoutSpan], layer: list[Box]) -> bool:
        """Whether the area is accounted for: it is blank, or OCR read it."""
        rendering = self._rendering
        image = rendering.textless.crop(rendering.pixels(area))
        if angle % 90:
            return ocr.read_into(self._page, image, *self._reporting())
        frame = PageFrame(angle, rendering.bounds)
        accounted = [self._in_pixels(box, area, frame) for box in layer]
        text = (
            OwnText(own, frame.height, frame.turned(area)[:2], 1 / rendering.scale, accounted)
            if own
            else None
        )
        return ocr.read_into(self._page, image.rotate(-angle, expand=True), *self._reporting(), text)

    def _check_layer(self, layer: list[tuple[Box, str]], angle: int) -> None:
        rendering, frame = self._rendering, PageFrame(angle, self._rendering.bounds)
        left, bottom, right, top = around(box for box, _ in layer)
        margin = _LAYER_MARGIN
        if area := clipped((left - margin, bottom - margin, right + margin, top + margin), rendering.bounds):
            image = rendering.textless.crop(rendering.pixels(area)).rotate(-angle, expand=True)
            pieces = [(self._in_pixels(box, area, frame), text) for box, text in layer]
            for doubt in ocr.check_layer(image, pieces, self._task):
                self._gap(f"has {doubt}")

    def _in_pixels(self, box: Box, area: Box, frame: PageFrame) -> Box:
        """Returns where a box, and a little around it, is in the upright picture of an area."""
        (x, y, _, _), (x0, y0, x1, y1), scale = frame.turned(area), frame.turned(box), self._rendering.scale
        return (x0 - x - 2) * scale, (y0 - y - 2) * scale, (x1 - x + 2) * scale, (y1 - y + 2) * scale

    def _reporting(self) -> tuple[str, TextComposer, ParseTask]:
        return f"page {self._page.number}", self._out, self._task

    def _gap(self, reason: str) -> None:
        self._out.gap(f"page {self._page.number} {reason}")


def _tidy_layer(text: PageText) -> None:
    """Undoes the habits of OCR programs: codes that are their own characters, and spaces in Chinese."""
    text.unmapped = 0
    for span in (span for spans in text.spans.values() for span in spans):
        span.text = _SPACE_IN_CHINESE.sub("", span.text)


def _placed(text: str, box: Box, spans: list[LayoutSpan]) -> LayoutSpan:
    start, top, end, bottom = box
    middle = min((top + bottom) / 2, top + _FIELD_TYPE_SIZE)
    near = min(spans, key=lambda span: abs(span.top + span.size / 2 - middle), default=None)
    size = near.size if near else _FIELD_TYPE_SIZE
    top = near.top if near and abs(near.top + size / 2 - middle) < 0.7 * size else middle - size / 2
    return LayoutSpan(text, start, end, top, top + size, size, near.order if near else 0, typed=True)


def length_of(spans: list[LayoutSpan]) -> int:
    return sum(len(span.text) for span in spans)

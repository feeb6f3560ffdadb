"""Pictures of a page, with chosen text left out."""

import math
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from PIL import Image
from pypdfium2 import PdfBitmap, raw

from jurat.knowledge.parsing.layout.spans import Box
from jurat.knowledge.parsing.pdf.annotations import Annotations, hide_worded_annotations
from jurat.knowledge.parsing.pdf.graphics import TextObject
from jurat.knowledge.parsing.pdf.native import native

_PIXELS = 2000
Pixels = tuple[int, int, int, int]


class Rendering:
    """Draws a page as its own coordinates lie, whatever its rotation."""

    def __init__(self, page: Any, texts: list[TextObject], annotations: Annotations) -> None:
        self.bounds: Box = page.get_bbox()
        self._page = page
        self._texts = texts
        self._annotations = annotations
        left, bottom, right, top = self.bounds
        self.scale = _PIXELS / max(right - left, top - bottom, 1)
        _, _, right_edge, lower_edge = self.pixels(self.bounds)
        self._size = max(right_edge, 1), max(lower_edge, 1)

    def pixels(self, box: Box, origin: Pixels = (0, 0, 0, 0)) -> Pixels:
        """Returns where a box is in a picture of the page, or of the part of it at `origin`."""
        left, top, scale = self.bounds[0], self.bounds[3], self.scale
        return (
            math.floor((box[0] - left) * scale) - origin[0],
            math.floor((top - box[3]) * scale) - origin[1],
            math.ceil((box[2] - left) * scale) - origin[0],
            math.ceil((top - box[1]) * scale) - origin[1],
        )

    def draw(self, area: Pixels, without: Iterable[TextObject] = ()) -> Image.Image:
        width, height = max(area[2] - area[0], 1), max(area[3] - area[1], 1)
        bitmap = PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        handles = [text.handle for text in without]
        for handle in handles:
            native.FPDFPageObj_SetIsActive(handle, False)
        turns = -self._page.get_rotation() // 90 % 4
        raw.FPDF_RenderPageBitmap(bitmap, self._page, -area[0], -area[1], *self._size, turns, raw.FPDF_ANNOT)
        for handle in handles:
            native.FPDFPageObj_SetIsActive(handle, True)
        image: Image.Image = bitmap.to_pil()
        return image

    def whole(self) -> Image.Image:
        hide_worded_annotations(self._page, self._annotations)
        return self.draw((0, 0, *self._size))

    @cached_property
    def textless(self) -> Image.Image:
        """The page without what has been read as text. Its annotations stay hidden afterwards."""
        hide_worded_annotations(self._page, self._annotations)
        return self.draw((0, 0, *self._size), self._texts)

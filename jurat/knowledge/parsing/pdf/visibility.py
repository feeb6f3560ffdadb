"""Finds the text that a reader of the page cannot see.

Colours and positions only tell which text is in doubt. That text is drawn and then left out, and it is hidden
where the page looks the same both ways. So a plain page is never drawn, and white on a dark fill is visible.
"""

import ctypes
import math
import re
import zlib
from collections.abc import Iterator
from operator import attrgetter

from PIL import Image, ImageChops, ImageStat

from jurat.knowledge.parsing.layout.spans import Box, BoxIndex, area_of, around, clipped
from jurat.knowledge.parsing.pdf.glyphs import CharacterMarks, Glyphs
from jurat.knowledge.parsing.pdf.graphics import Colour, Graphics, TextObject, matrix_of
from jurat.knowledge.parsing.pdf.native import native
from jurat.knowledge.parsing.pdf.rendering import Pixels, Rendering

_TINY = 2.05
_NEAR_WHITE = 215
_ALIKE = 40
_CONTRAST = 18
_WATERMARK_CONTRAST = 4
_WATERMARK_HEIGHT = 14
_SPECK = 6
"""In pixels. A full stop is so small that rounding can move it out of its box."""
_MAX_PATCHES = 4000
_MAX_DRAWINGS = 4
_ORDER = attrgetter("order")
_OBJECT_STREAM = re.compile(rb"/ObjStm\b.{0,400}?stream\r?\n", re.S)


def may_have_layers(data: bytes) -> bool:
    """Whether the file may have layers that can be switched off. PDFium does not say."""
    if b"/OCProperties" in data:
        return True
    for stream in _OBJECT_STREAM.finditer(data) if b"/ObjStm" in data else ():
        packed = data[stream.end() : data.find(b"endstream", stream.end())]
        inflater = zlib.decompressobj()
        try:
            if b"/OCProperties" in inflater.decompress(packed, 2**22) or inflater.unconsumed_tail:
                return True
        except zlib.error:  # It is encrypted.
            return True
    return False


class Visibility:
    def __init__(self, graphics: Graphics, covers: list[Box], rendering: Rendering, has_layers: bool) -> None:
        """Call it before loading the text. `covers` are the annotations that may lie over some."""
        self._graphics = graphics
        self._rendering = rendering
        self._covered: set[TextObject] = set()
        self._tiny: set[TextObject] = set()
        self._doubtful = self._in_doubt(covers, has_layers or len(graphics.patches) > _MAX_PATCHES)
        self.scan_layer: list[tuple[Box, str]] = []
        """The unseen text that stands for what a picture shows, in the file's order."""

    def marks(self, glyphs: Glyphs) -> CharacterMarks:
        marks = CharacterMarks()
        texts = [text for text in self._doubtful if text.handle in glyphs.by_object]
        shown = {}
        for text in texts:
            indexes = [at for at in glyphs.by_object[text.handle] if glyphs.text[at].isprintable()]
            inside = [at for at in indexes if _is_inside(glyphs.cell(at), self._rendering.bounds)]
            is_tiny = text in self._tiny and not text.unpainted
            marks.stray.update(indexes if is_tiny else set(indexes).difference(inside))
            if inside and not is_tiny:
                shown[text] = inside
        unseen = {text: indexes for text, indexes in shown.items() if text.unpainted}
        unseen |= self._unseen({text: at for text, at in shown.items() if not text.unpainted}, glyphs)
        layer = self._scan_layer(unseen, glyphs)
        for text, indexes in unseen.items():
            if text not in layer:
                # A field's background covers the blank that it fills.
                hidden = [at for at in indexes if glyphs.text[at] != "_"]
                (marks.stray if text in self._tiny else marks.hidden).update(hidden)
        marks.hidden |= marks.stray
        return marks

    def _in_doubt(self, covers: list[Box], is_all: bool) -> list[TextObject]:
        patches = self._graphics.patches[:_MAX_PATCHES]
        painted = BoxIndex((patch.box, patch) for patch in patches)
        annotated = BoxIndex((box, box) for box in covers)
        left, bottom, right, top = self._rendering.bounds
        tiny = _TINY * min(1, max(right - left, top - bottom) / 600)
        doubtful = []
        for text in self._graphics.texts:
            x0, y0, x1, y1 = text.box
            is_doubtful = is_all or text.masked or text.unpainted
            if (x1 - x0 < 2 * tiny or y1 - y0 < 2 * tiny) and _is_tiny(text, tiny):
                self._tiny.add(text)
                is_doubtful = True
            may_blend = text.colour[0] > _NEAR_WHITE and min(text.colour[:3]) > _NEAR_WHITE
            core = _core(text.box) if patches else text.box
            for patch in sorted(painted.overlapping(core), key=_ORDER) if patches else ():
                if patch.order > text.order:
                    self._covered.add(text)
                    is_doubtful = True
                elif not patch.colour or _are_alike(patch.colour, text.colour):
                    may_blend = True
                elif patch.is_plain and clipped(core, patch.box) == core:
                    may_blend = False
            is_on_page = left <= x0 and x1 <= right and bottom <= y0 and y1 <= top
            if is_doubtful or may_blend or not is_on_page or (covers and annotated.overlapping(text.box)):
                doubtful.append(text)
        self._shift_retyped()
        return doubtful

    def _shift_retyped(self) -> None:
        """Moves what is typed over covered text by a hair, as PDFium drops a letter on top of its like."""
        covered = BoxIndex((text.box, text) for text in self._covered)
        for text in self._graphics.texts if self._covered else ():
            if text not in self._covered and covered.overlapping(_core(text.box)):
                own = matrix_of(text.handle, None)
                step = 0.08 * _font_size(text)
                native.FPDFPageObj_Transform(text.handle, 1, 0, 0, 1, step * own.a, step * own.b)

    def _unseen(self, texts: dict[TextObject, list[int]], glyphs: Glyphs) -> dict[TextObject, list[int]]:
        """Returns the characters that make no difference to how the page looks."""
        rendering = self._rendering
        boxes = [text.box for text in texts] + [
            glyphs.cell(at[end]) for at in texts.values() for end in (0, -1)
        ]
        if not boxes or not (box := clipped(around(boxes), rendering.bounds)):
            return {}
        area = rendering.pixels(box)
        page = rendering.draw(area)
        # PDFium leaves a second printing of the same words out of the text, but it would still show.
        repeats = BoxIndex((it.box, it) for it in self._graphics.texts if it.handle not in glyphs.by_object)
        unseen = {}
        for group in _apart(list(texts)):
            twins = [twin for text in group for twin in repeats.overlapping(_core(text.box))]
            difference = ImageChops.difference(page, rendering.draw(area, [*group, *twins]))
            changes = {
                least: difference.point([255 * (level >= least) for level in range(256)] * 3).convert("L")
                for least in {_contrast(text) for text in group}
            }
            for text in group:
                if indexes := list(
                    self._unchanged(text, texts[text], glyphs, page, changes[_contrast(text)], area)
                ):
                    unseen[text] = indexes
        return unseen

    def _unchanged(
        self,
        text: TextObject,
        indexes: list[int],
        glyphs: Glyphs,
        page: Image.Image,
        changes: Image.Image,
        area: Pixels,
    ) -> Iterator[int]:
        matrix = matrix_of(text.handle, text.outer)
        is_level = abs(matrix.a) >= abs(matrix.b)
        for index in indexes:
            x0, y0, x1, y1 = glyphs.outline(index)
            # A cover may leave a letter's tail showing, and the sides of its box touch its neighbours.
            dx, dy = ((x1 - x0) / 4, 0.0) if is_level else (0.0, (y1 - y0) / 4)
            box = self._rendering.pixels((x0, y0, x1, y1), area)
            ink, side = changes.crop(box).getbbox(), int(is_level)
            is_whole = ink is not None and ink[side + 2] - ink[side] >= 0.35 * (box[side + 2] - box[side] - 2)
            middle = self._rendering.pixels((x0 + dx, y0 + dy, x1 - dx, y1 - dy), area)
            if box[2] - box[0] <= _SPECK and box[3] - box[1] <= _SPECK:
                is_whole, middle = True, (box[0] - 1, box[1] - 1, box[2] + 1, box[3] + 1)
            if is_whole and changes.crop(middle).getbbox():
                continue
            if _is_drawn(text, glyphs.text[index]):
                yield index
                continue
            cell = page.crop(self._rendering.pixels(glyphs.cell(index), area))
            if min(cell.size) and _are_alike(ImageStat.Stat(cell).median, text.colour, _CONTRAST):
                yield index

    def _scan_layer(self, unseen: dict[TextObject, list[int]], glyphs: Glyphs) -> set[TextObject]:
        """Returns the unseen text that lies on printed letters, which is how a scan is made searchable."""
        graphics, rendering = self._graphics, self._rendering
        is_scan = sum(map(area_of, graphics.pictures)) > area_of(rendering.bounds) / 2
        boxes = {
            text: around([glyphs.cell(indexes[0]), glyphs.cell(indexes[-1])])
            for text, indexes in unseen.items()
            if text.unpainted
            or (is_scan and (text in self._covered or text.masked or min(text.colour[:3]) > _NEAR_WHITE))
        }
        if not boxes or not (graphics.pictures or graphics.shapes):
            return set()
        # Loaded here because NumPy would slow the start of every PDF's parser.
        from jurat.knowledge.parsing.layout.ink import Ink

        ink = Ink(rendering.textless)
        layer = {text for text, box in boxes.items() if ink.has_letters(rendering.pixels(box))}
        if 2 * sum(len(unseen[text]) for text in layer) > sum(len(unseen[text]) for text in boxes):
            # A scanner takes specks and rules for words too, and does not place every word exactly.
            layer |= {
                text
                for text, (x0, y0, x1, y1) in boxes.items()
                if len(unseen[text]) < 3 or ink.has_any(rendering.pixels((x0 - 3, y0 - 3, x1 + 3, y1 + 3)))
            }
        self.scan_layer = [
            (boxes[text], glyphs.text[unseen[text][0] : unseen[text][-1] + 1])
            for text in sorted(layer, key=_ORDER)
        ]
        return layer


def _apart(texts: list[TextObject]) -> list[list[TextObject]]:
    """Sorts text into a few groups in which none overlap, so that one's ink is not taken for another's."""
    groups: list[tuple[list[TextObject], BoxIndex[TextObject]]] = [
        ([], BoxIndex()) for _ in range(_MAX_DRAWINGS)
    ]
    for text in texts:
        core = _core(text.box)
        members, index = next((group for group in groups if not group[1].overlapping(core)), groups[-1])
        members.append(text)
        index.add(core, text)
    return [members for members, _ in groups if members]


def _core(box: Box) -> Box:
    margin = min(box[2] - box[0], box[3] - box[1]) / 4
    return box[0] + margin, box[1] + margin, box[2] - margin, box[3] - margin


def _is_inside(box: Box, bounds: Box) -> bool:
    return bounds[0] < (box[0] + box[2]) / 2 < bounds[2] and bounds[1] < (box[1] + box[3]) / 2 < bounds[3]


def _are_alike(one: Colour, other: Colour, within: int = _ALIKE) -> bool:
    return all(abs(one[channel] - other[channel]) < within for channel in range(3))


def _contrast(text: TextObject) -> int:
    """Returns the least change of colour that shows. Large letters show when they are fainter."""
    x0, y0, x1, y1 = text.box
    return _WATERMARK_CONTRAST if min(x1 - x0, y1 - y0) > _WATERMARK_HEIGHT else _CONTRAST


def _font_size(text: TextObject) -> float:
    size = ctypes.c_float()
    native.FPDFTextObj_GetFontSize(text.handle, ctypes.byref(size))
    return abs(size.value)


def _is_tiny(text: TextObject, tiny: float) -> bool:
    matrix, nominal = matrix_of(text.handle, text.outer), _font_size(text)
    width, height = nominal * math.hypot(matrix.a, matrix.b), nominal * math.hypot(matrix.c, matrix.d)
    # A Type 3 font has a scale of its own, and its letters are then larger than their size says.
    thickness = min(text.box[2] - text.box[0], text.box[3] - text.box[1])
    return bool((height <= tiny and thickness <= 1.25 * height) or width < 0.1 * height)


def _is_drawn(text: TextObject, character: str) -> bool:
    """Whether this machine has the character's shape. A reader's machine may have a font that it lacks."""
    return bool(
        native.FPDFFont_GetIsEmbedded(text.font)
        or native.FPDFFont_GetGlyphPath(text.font, ord(character), 10)
    )

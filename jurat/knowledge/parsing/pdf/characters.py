"""Reads a page's characters from PDFium into spans, a list for each direction of writing."""

import ctypes
import math
import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import raw

from jurat.knowledge.parsing.composer import is_unspaced, one_line
from jurat.knowledge.parsing.layout.spans import Span

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own coordinates."""

_LINE_END_HYPHENS = (0x2, 0xAD, 0xFFFE)
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b", re.I)
# Ligatures, and the radicals that some fonts map common Chinese characters to, would defeat a search.
_COMPATIBILITY = re.compile("[\ufb00-\ufb06\u2f00-\u2fdf]")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_SYMBOL_BULLET = re.compile("^[\uf000-\uf0ff]")


class Frame:
    """Turns the page so that text written at this angle is upright."""

    def __init__(self, degrees: int, page: Box) -> None:
        self._cos, self._sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        corners = [x * self._sin - y * self._cos for x in page[0::2] for y in page[1::2]]
        self._top = min(corners)
        self.height = max(corners) - self._top or 1.0

    def along(self, left: float, bottom: float, right: float, top: float) -> tuple[float, float]:
        middle = (left + right) * self._cos + (bottom + top) * self._sin
        length = abs((right - left) * self._cos) + abs((top - bottom) * self._sin)
        return (middle - length) / 2, (middle + length) / 2

    def down(self, x: float, y: float) -> float:
        return x * self._sin - y * self._cos - self._top


@dataclass
class PageText:
    spans: dict[int, list[Span]] = field(default_factory=dict)
    """By angle, in degrees."""
    words: int = 0
    unmapped: int = 0
    """Words in a font that does not say which characters its shapes are."""


def read_characters(textpage: Any, page: Box) -> PageText:
    return _Reader(textpage.raw, page).read()


class _Reader:
    def __init__(self, handle: Any, page: Box) -> None:
        self._handle = handle
        self._page = page
        self._text = PageText()
        self._frames: dict[int, Frame] = {}
        self._angle = 0
        self._span: Span | None = None
        self._reach = 0.0
        self._votes = 0

    def read(self) -> PageText:
        # Each call into PDFium is costly, so the font and the baseline are asked for once a word.
        handle, rect = self._handle, raw.FS_RECTF()
        frame, spaced, previous = Frame(0, self._page), True, (0.0, 0.0, 0.0, 0.0)
        for index in range(raw.FPDFText_CountChars(handle)):
            code = raw.FPDFText_GetUnicode(handle, index)
            character = "-" if code in _LINE_END_HYPHENS else chr(code) if 0 < code < 0x110000 else "\ufffd"
            if character.isspace():
                spaced = True
                if self._span and not raw.FPDFText_IsGenerated(handle, index):
                    self._reach += self._span.size * (1 if code == 0x3000 else 0.3)
                continue
            raw.FPDFText_GetLooseCharBox(handle, index, rect)
            box = (rect.left, rect.bottom, rect.right, rect.top)
            start, end = frame.along(*box)
            span = self._span
            in_line = abs(box[1] - previous[1]) < 1 or abs(box[0] - previous[0]) < 1 or box == previous
            if (
                span
                and not spaced
                and in_line
                and (box == previous or abs(start - span.right) < 0.25 * span.size)
            ):
                if span.text.endswith("__") and character != "_":
                    frame = self._word(index, character, box, spaced)
                else:
                    span.text += character
                    span.right = self._reach = max(span.right, end)
            elif not (span and span.text[-1] == character and _overprints(box, previous)):
                frame = self._word(index, character, box, spaced)
            spaced, previous = False, box
        self._text.spans = {
            angle: kept for angle, spans in self._text.spans.items() if (kept := _cleaned(spans))
        }
        return self._text

    def _word(self, index: int, character: str, box: Box, spaced: bool) -> Frame:
        angle, size = self._direction_and_size(index, box)
        frame = self._frames.get(angle) or self._frames.setdefault(angle, Frame(angle, self._page))
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        top, (start, end) = frame.down(x.value, y.value) - 0.8 * size, frame.along(*box)
        self._text.words += 1
        self._text.unmapped += (
            character == "\ufffd" or raw.FPDFText_HasUnicodeMapError(self._handle, index) == 1
        )
        span = self._span
        if (
            span
            and angle == self._angle
            and abs(top + 0.8 * size - span.top - 0.8 * span.size) < 0.6 * max(size, span.size)
            and span.right - span.size < start < self._reach + 0.9 * max(size, span.size)
            and not span.text.endswith("__")  # A form field's value goes after its blank.
        ):
            gap = (start - span.right) / size
            if is_unspaced(character) and is_unspaced(span.text[-1]):
                spaced = spaced and gap > 0.2 and (self._reach > span.right or gap > 0.45)
            elif spaced and self._reach == span.right and gap < 0.08:
                spaced = False
            span.text += " " + character if spaced else character
            span.right = max(span.right, end)
            span.bold = span.bold and self._is_bold(index)
            # A majority vote, so that a run-in caption or a footnote mark does not set the line's size.
            self._votes += 1 if abs(size - span.size) < 0.1 else -1
            if self._votes < 0 or (self._votes == 0 and size > span.size):
                span.top, span.bottom, span.size, self._votes = top, top + size, size, 1
        else:
            self._votes = 1
            span = Span(character, start, end, top, top + size, size, index, self._is_bold(index))
            self._text.spans.setdefault(angle, []).append(span)
        self._span, self._angle, self._reach = span, angle, span.right
        return frame

    def _direction_and_size(self, index: int, box: Box) -> tuple[int, float]:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        nominal = raw.FPDFText_GetFontSize(self._handle, index)
        degrees = math.degrees(math.atan2(matrix.b, matrix.a)) + (180 if nominal < 0 else 0)
        square = round(degrees / 90) * 90
        angle = (square if abs(degrees - square) < 10 else round(degrees)) % 360
        size = abs(nominal) * math.hypot(matrix.c, matrix.d)
        # Type 3 fonts have a scale of their own.
        drawn = box[2] - box[0] if angle % 180 == 90 else box[3] - box[1]
        return angle, max(size if drawn / 4 < size < 200 else drawn, 1.0)

    def _is_bold(self, index: int) -> bool:
        name = ctypes.create_string_buffer(128)
        raw.FPDFText_GetFontInfo(self._handle, index, name, len(name), None)
        return _BOLD_FONT.search(name.value) is not None


def _overprints(box: Box, previous: Box) -> bool:
    """Chinese typesetters make bold by printing a character several times, slightly shifted."""
    width, height = box[2] - box[0], box[3] - box[1]
    return abs(box[0] - previous[0]) < 0.2 * width and abs(box[1] - previous[1]) < 0.2 * height


def _cleaned(spans: list[Span]) -> list[Span]:
    kept: list[Span] = []
    for span in spans:
        # PDFium gives a character outside the basic plane as two halves.
        text = span.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        text = _COMPATIBILITY.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
        span.text = one_line(_PRIVATE.sub("\ufffd", _SYMBOL_BULLET.sub("•", text)))
        if span.text and not any(_absorbed(span, earlier) for earlier in kept[-8:]):
            kept.append(span)
    return kept


def _absorbed(span: Span, earlier: Span) -> bool:
    """Whether the span prints some of `earlier` again. If so, `earlier` takes what is new in it."""
    slack = 0.25 * span.size
    if abs(earlier.top - span.top) > slack or not earlier.left - slack < span.left < earlier.right - slack:
        return False
    if span.right < earlier.right + slack:
        return span.text in earlier.text
    if "_" not in earlier.text:
        shared = next((n for n in range(len(span.text), 0, -1) if earlier.text.endswith(span.text[:n])), 0)
        if shared:
            earlier.text, earlier.right = earlier.text + span.text[shared:], span.right
            return True
    return False

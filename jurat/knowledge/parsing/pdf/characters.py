"""Reads a page's words from PDFium, a list for each direction of writing.

Each call into PDFium is costly. So a word is placed by its first and last characters, and its font is
asked for only when its box is not level with the one before.
"""

import ctypes
import math
import re
from dataclasses import dataclass, field
from typing import Any

from pypdfium2 import raw

from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan, width_in_letters
from jurat.knowledge.parsing.layout.tables import ruled_rows
from jurat.knowledge.parsing.layout.words import LayoutWord, mark_struck, spans_of, strike_band

_HYPHENS = "\x02\xad\ufffe"
"""PDFium marks a hyphen at the end of a line, and puts no line break after it."""
_TOKEN = re.compile(rf"(\s*)(_{{2,}}|(?:[^\s_{_HYPHENS}]++|_(?!_))++[{_HYPHENS}]?|\S)")
_SHOWN = str.maketrans(f"{_HYPHENS}\0", "---\ufffd")
_MAY_OVERPRINT = re.compile(r"^([^_.])\1|([^\0-\x7f])\2")
_NUMBER_END = re.compile(r"\d(?!\d)|(?<=\d)\D")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx|-medi\b", re.I)


class PageFrame:
    """Turns the page so that text written at this angle is upright."""

    def __init__(self, degrees: int, page: Box) -> None:
        self._cos, self._sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        corners = [x * self._sin - y * self._cos for x in page[0::2] for y in page[1::2]]
        self._top = min(corners)
        self.height = max(corners) - self._top or 1.0

    def down(self, x: float, y: float) -> float:
        return x * self._sin - y * self._cos - self._top

    def turned(self, box: Box) -> Box:
        """Converts a page's (left, bottom, right, top) box to the text's (left, top, right, bottom)."""
        left, bottom, right, top = box
        if not self._sin:
            return left, -top - self._top, right, -bottom - self._top
        middle = (left + right) * self._cos + (bottom + top) * self._sin
        length = abs((right - left) * self._cos) + abs((top - bottom) * self._sin)
        upper, lower = sorted((self.down(left, bottom), self.down(right, top)))
        return (middle - length) / 2, upper, (middle + length) / 2, lower


@dataclass
class PageText:
    spans: dict[int, list[LayoutSpan]] = field(default_factory=dict)
    """The spans, by their angle in degrees."""
    words: int = 0
    unmapped: int = 0
    """Words in a font that does not say which characters its shapes are."""


class _Direction:
    def __init__(self, degrees: int, page: Box, rules: list[Box]) -> None:
        self.frame = PageFrame(degrees, page)
        self.rules = [] if degrees % 90 else [self.frame.turned(rule) for rule in rules]
        self.words: list[LayoutWord] = []


@dataclass(slots=True)
class _Style:
    """What the words of one line in one font share."""

    direction: _Direction
    top: float
    bottom: float
    baseline: float
    size: float
    unmapped: bool
    crossing: list[Box]
    """The rules that pass through the letters of this line."""


class CharacterReader:
    def __init__(self, handle: Any, page: Box, rules: list[Box]) -> None:
        self._handle = handle
        self._page = page
        self._rules = rules
        self._rect = raw.FS_RECTF()
        self._font_name = ctypes.create_string_buffer(128)
        self._directions: dict[int, _Direction] = {}
        self._style: _Style | None = None
        self._previous: LayoutWord | None = None
        self._text = PageText()

    def read(self) -> PageText:
        characters = self._characters()
        shown = characters.translate(_SHOWN)
        for token in _TOKEN.finditer(characters):
            start, end = token.span(2)
            if not self._take(shown[start:end], start, token[1]):
                for index in range(start, end):
                    self._take(shown[index], index, token[1] if index == start else "")
        for angle, direction in self._directions.items():
            mark_struck(direction.words, direction.rules)
            rows, words = ruled_rows(direction.words, direction.rules)
            if spans := spans_of(words) + rows:
                self._text.spans[angle] = spans
        return self._text

    def _characters(self) -> str:
        """Returns one character for each of PDFium's indexes, even where its own text leaves some out."""
        count = max(raw.FPDFText_CountChars(self._handle), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if raw.FPDFText_GetText(self._handle, 0, count, buffer) == count + 1:
            # It writes U+FFFE both for a hyphen at the end of a line and for a character that it lacks.
            return re.sub(
                "\ufffe",
                lambda mark: "\x02" if raw.FPDFText_IsHyphen(self._handle, mark.start()) else "\0",
                "".join(map(chr, buffer[:count])),
            )
        codes = (raw.FPDFText_GetUnicode(self._handle, index) for index in range(count))
        return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)

    def _take(self, text: str, index: int, spaces: str) -> bool:
        """Adds a word, or returns False if its characters are not adjacent and each must be placed."""
        box, style, previous = self._box(index), self._style, self._previous
        left, top, right, bottom = style.direction.frame.turned(box) if style else box
        if style is None or abs(top - style.top) + abs(bottom - style.bottom) > 0.01:
            style = self._style = self._style_at(index, box)
            left, top, right, bottom = style.direction.frame.turned(box)
            previous = None
        size = style.size
        if len(text) > 1:
            start, upper, end, lower = style.direction.frame.turned(self._box(index + len(text) - 1))
            left, right = min(left, start), max(right, end)
            if (
                abs(upper + lower - top - bottom) > 0.7 * size
                or self._leaves_line(text, index, style)
                or not _fits(text, (right - left) / size)
                or (style.crossing and any(left < rule[2] and rule[0] < right for rule in style.crossing))
            ):
                return False
        gap = (left - previous.right) / size if previous else math.inf
        # A line counts as bold only if all of it is, so after one plain word the font does not matter.
        bold = (previous is None or previous.bold or abs(gap) > 0.9) and self._is_bold(index)
        ordinary = spaces == " " and 0.1 < gap < 0.9 and text.isascii()
        typed = 0.3 if ordinary else self._typed_width(spaces, index)
        word = LayoutWord(text, left, right, style.baseline, size, index, bold, bool(spaces), typed)
        style.direction.words.append(word)
        self._previous = word
        self._text.words += 1
        self._text.unmapped += style.unmapped or text[0] == "\ufffd"
        return True

    def _leaves_line(self, text: str, index: int, style: _Style) -> bool:
        """Whether a number in the word is raised or lowered, or has a raised mark after it."""
        return any(
            abs(self._baseline(index + end.start(), style.direction) - style.baseline) > 0.06 * style.size
            for end in _NUMBER_END.finditer(text, 1)
        )

    def _baseline(self, index: int, direction: _Direction) -> float:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._handle, index, x, y)
        return direction.frame.down(x.value, y.value)

    def _box(self, index: int) -> Box:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._handle, index, rect)
        return rect.left, rect.bottom, rect.right, rect.top

    def _typed_width(self, spaces: str, end: int) -> float:
        """Returns the width of the spaces that the author typed, ignoring those that PDFium generates."""
        return sum(
            1.0 if space == "\u3000" else 0.3
            for index, space in enumerate(spaces, end - len(spaces))
            if space not in "\r\n" and not raw.FPDFText_IsGenerated(self._handle, index)
        )

    def _style_at(self, index: int, box: Box) -> _Style:
        angle, size = self._angle_and_size(index, box)
        if angle not in self._directions:
            self._directions[angle] = _Direction(angle, self._page, self._rules)
        direction = self._directions[angle]
        baseline = self._baseline(index, direction)
        upper, lower = strike_band(baseline, size)
        crossing = [rule for rule in direction.rules if rule[1] < lower and rule[3] > upper]
        unmapped = raw.FPDFText_HasUnicodeMapError(self._handle, index) == 1
        _, top, _, bottom = direction.frame.turned(box)
        return _Style(direction, top, bottom, baseline, size, unmapped, crossing)

    def _angle_and_size(self, index: int, box: Box) -> tuple[int, float]:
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
        raw.FPDFText_GetFontInfo(self._handle, index, self._font_name, len(self._font_name), None)
        return _BOLD_FONT.search(self._font_name.value) is not None


def _fits(text: str, ems: float) -> bool:
    """Returns whether a word's width is plausible. Too wide hides a gap, and too narrow is overprinted."""
    wide = width_in_letters(text) - len(text)
    narrow = len(text) - wide
    plausible = 0.8 * wide + 0.15 * narrow < ems < 1.12 * wide + 0.7 * narrow + 0.5
    return plausible and _MAY_OVERPRINT.search(text) is None

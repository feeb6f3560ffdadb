"""Reads a page's words from PDFium, a list for each direction of writing.

Each call into PDFium is costly. So a word is placed by its first and last characters, and its font is
asked for only when its box is not level with the one before and it is in another text object.
"""

import ctypes
import math
import re
from dataclasses import dataclass, field

from jurat.knowledge.parsing.composer import count_unspaced
from jurat.knowledge.parsing.layout.line_numbers import LineNumbers
from jurat.knowledge.parsing.layout.overprints import without_stray_hidden, without_watermarks
from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan, width_in_letters
from jurat.knowledge.parsing.layout.tables import ruled_rows
from jurat.knowledge.parsing.layout.words import LayoutWord, mark_struck, spans_of, strike_band
from jurat.knowledge.parsing.marks import Shift, marked
from jurat.knowledge.parsing.pdf.glyphs import CharacterMarks, Glyphs
from jurat.knowledge.parsing.pdf.graphics import TRANSLUCENT
from jurat.knowledge.parsing.pdf.native import Results, native
from jurat.knowledge.parsing.pdf.tick_boxes import set_among

_HYPHENS = "\x02\xad\ufffe"
"""PDFium marks a hyphen at the end of a line, and puts no line break after it."""
_TOKEN = re.compile(rf"(\s*)(_{{2,}}|(?:[^\s_{_HYPHENS}]++|_(?!_))++[{_HYPHENS}]?|\S)")
_SHOWN = str.maketrans(f"{_HYPHENS}\0", "---\ufffd")
_MAY_OVERPRINT = re.compile(r"([^\0-\x7f])\1")
_DIGIT = re.compile(r"\d")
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

    def along(self, x: float, y: float) -> float:
        return x * self._cos + y * self._sin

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
    notes: list[tuple[str, str]] = field(default_factory=list)
    words: int = 0
    unmapped: int = 0
    """Words in a font that does not say which characters its shapes are."""


class _Direction:
    def __init__(self, degrees: int, page: Box, rules: list[Box]) -> None:
        self.frame = PageFrame(degrees, page)
        self.is_slanted = degrees % 90 > 0
        self.rules = [] if self.is_slanted else [self.frame.turned(rule) for rule in rules]
        self.words: list[LayoutWord] = []


@dataclass(slots=True)
class _Style:
    """What the words of one line in one font share."""

    source: int
    """The text object."""
    direction: _Direction
    top: float
    bottom: float
    baseline: float
    size: float
    unmapped: bool
    pale: bool
    crossing: list[Box]
    """The rules that pass through the letters of this line."""


class WordReader:
    def __init__(self, glyphs: Glyphs, page: Box, rules: list[Box], marks: CharacterMarks) -> None:
        self._characters = glyphs.text
        self._glyphs = glyphs
        self._handle = glyphs.handle
        self._page = page
        self._rules = rules
        self._marks = marks
        self._numbers = Results(ctypes.c_float, 6)
        self._origin = Results(ctypes.c_double, 2)
        self._colour = Results(ctypes.c_uint, 4)
        self._font_name = ctypes.create_string_buffer(128)
        self._directions: dict[int, _Direction] = {}
        self._style: _Style | None = None
        self._previous: LayoutWord | None = None
        self._text = PageText()

    def read(self, line_numbers: LineNumbers, boxes: list[tuple[Box, str]]) -> PageText:
        marks = self._marks
        shown = self._characters.translate(_SHOWN)
        for token in _TOKEN.finditer(self._characters):
            start, end = token.span(2)
            pieces = marks.split(start, end) if marks.hidden or marks.struck else ((start, end),)
            for first, last in pieces:
                if not self._take(shown[first:last], first, token[1] if first == start else ""):
                    for index in range(first, last):
                        self._take(shown[index], index, token[1] if index == start else "")
        for angle, direction in self._directions.items():
            words = self._in_flow(direction.words, direction.is_slanted)
            for box, character in () if direction.is_slanted else boxes:
                set_among(words, direction.frame.turned(box), character)
            words = line_numbers.remove(words, direction.rules)
            mark_struck(words, direction.rules)
            rows, words = ruled_rows(words, direction.rules)
            if spans := spans_of(words) + rows:
                self._text.spans[angle] = spans
        return self._text

    def _in_flow(self, words: list[LayoutWord], slanted: bool) -> list[LayoutWord]:
        """Moves to the notes what would break into a sentence: watermarks, and some hidden text."""
        marks, notes = self._marks, self._text.notes
        for word in words if marks.hidden or marks.struck else ():
            word.hidden, word.struck = word.order in marks.hidden, word.order in marks.struck
        words, watermarks = without_watermarks(words, slanted)
        notes += [("watermark", text) for text in watermarks]
        if marks.hidden:
            words, hidden = without_stray_hidden(words, marks.stray)
            notes += [("hidden text", hidden)] if hidden else []
        return words

    def _take(self, text: str, index: int, spaces: str) -> bool:
        """Adds a word, or returns False if its characters are not adjacent and each must be placed."""
        box, style, previous = self._box(index), self._style, self._previous
        left, top, right, bottom = style.direction.frame.turned(box) if style else box
        moved = abs(top - style.top) + abs(bottom - style.bottom) if style else 0
        # A box is as high as its letter, so it is the text object that tells whether the font is the same.
        if style is None or (
            moved > 0.01
            and (moved > style.size or native.FPDFText_GetTextObject(self._handle, index) != style.source)
        ):
            style = self._style = self._style_at(index, box)
            left, top, right, bottom = style.direction.frame.turned(box)
            previous = None
        size = style.size
        if style.direction.is_slanted:
            # A slanted letter's box is upright, and says little of where the letter begins or ends.
            left = self._along(index, style.direction)
            right = max(left, self._along(index + len(text) - 1, style.direction))
            right += 0.5 * size * width_in_letters(text[-1])
        elif len(text) > 1:
            start, upper, end, lower = style.direction.frame.turned(self._box(index + len(text) - 1))
            left, right = min(left, start), max(right, end)
            if (
                abs(upper + lower - top - bottom) > 0.7 * size
                or (_DIGIT.search(text) and self._leaves_line(text, index, style))
                or not _fits(text, (right - left) / size)
                or (style.crossing and any(left < rule[2] and rule[0] < right for rule in style.crossing))
            ):
                return False
        elif not spaces and text.isdecimal() and self._is_raised_form(index, style):
            text = marked(text, shift=Shift.RAISED)
        gap = (left - previous.right) / size if previous else math.inf
        # A line counts as bold only if all of it is, so after one plain word the font does not matter.
        bold = (previous is None or previous.bold or abs(gap) > 0.9) and self._is_bold(index)
        ordinary = spaces == " " and 0.1 < gap < 0.9 and text.isascii()
        typed = 0.3 if ordinary else self._typed_width(spaces, index) if spaces else 0
        word = LayoutWord(
            text, left, right, style.baseline, size, index, bold, bool(spaces), typed, style.pale
        )
        style.direction.words.append(word)
        self._previous = word
        self._text.words += 1
        self._text.unmapped += style.unmapped or text[0] == "\ufffd"
        return True

    def _leaves_line(self, text: str, index: int, style: _Style) -> bool:
        """Whether a number in the word is raised or lowered, or has a raised mark after it."""
        return any(
            abs(self._baseline(index + end.start(), style.direction) - style.baseline) > 0.06 * style.size
            or (end[0].isdecimal() and self._is_raised_form(index + end.start(), style))
            for end in _NUMBER_END.finditer(text, 1)
        )

    def _is_raised_form(self, index: int, style: _Style) -> bool:
        """Whether a digit is set on the line in the raised shape that its font has for it."""
        _, top, _, bottom = style.direction.frame.turned(self._glyphs.outline(index))
        return style.baseline - bottom > 0.25 * style.size and 0.2 < (bottom - top) / style.size < 0.55

    def _baseline(self, index: int, direction: _Direction) -> float:
        native.FPDFText_GetCharOrigin(self._handle, index, *self._origin.addresses)
        return direction.frame.down(*self._origin.values[:])

    def _along(self, index: int, direction: _Direction) -> float:
        native.FPDFText_GetCharOrigin(self._handle, index, *self._origin.addresses)
        return direction.frame.along(*self._origin.values[:])

    def _box(self, index: int) -> Box:
        native.FPDFText_GetLooseCharBox(self._handle, index, self._numbers.addresses[0])
        left, top, right, bottom = self._numbers.values[:4]
        return left, bottom, right, top

    def _typed_width(self, spaces: str, end: int) -> float:
        """Returns the width of the spaces that the author typed, ignoring those that PDFium generates."""
        return sum(
            1.0 if space == "\u3000" else 0.3
            for index, space in enumerate(spaces, end - len(spaces))
            if space not in "\r\n" and not native.FPDFText_IsGenerated(self._handle, index)
        )

    def _style_at(self, index: int, box: Box) -> _Style:
        angle, size = self._angle_and_size(index, box)
        if angle not in self._directions:
            self._directions[angle] = _Direction(angle, self._page, self._rules)
        direction = self._directions[angle]
        baseline = self._baseline(index, direction)
        upper, lower = strike_band(baseline, size)
        crossing = [rule for rule in direction.rules if rule[1] < lower and rule[3] > upper]
        unmapped = native.FPDFText_HasUnicodeMapError(self._handle, index) == 1
        _, top, _, bottom = direction.frame.turned(box)
        source = native.FPDFText_GetTextObject(self._handle, index)
        pale = source in self._glyphs.faint or self._is_pale(index)
        return _Style(source, direction, top, bottom, baseline, size, unmapped, pale, crossing)

    def _is_pale(self, index: int) -> bool:
        if not native.FPDFText_GetFillColor(self._handle, index, *self._colour.addresses):
            return False
        red, green, blue, opacity = self._colour.values[:]
        return bool(0 < opacity < TRANSLUCENT or 120 < 0.3 * red + 0.59 * green + 0.11 * blue < 250)

    def _angle_and_size(self, index: int, box: Box) -> tuple[int, float]:
        native.FPDFText_GetMatrix(self._handle, index, self._numbers.addresses[0])
        a, b, c, d = self._numbers.values[:4]
        nominal = native.FPDFText_GetFontSize(self._handle, index)
        degrees = math.degrees(math.atan2(b, a)) + (180 if nominal < 0 else 0)
        square = round(degrees / 90) * 90
        angle = (square if abs(degrees - square) < 10 else round(degrees)) % 360
        size = abs(nominal) * math.hypot(c, d)
        # Type 3 fonts have a scale of their own.
        drawn = box[2] - box[0] if angle % 180 == 90 else box[3] - box[1]
        return angle, max(size if drawn / 4 < size < 200 else drawn, 1.0)

    def _is_bold(self, index: int) -> bool:
        native.FPDFText_GetFontInfo(self._handle, index, self._font_name, len(self._font_name), None)
        return _BOLD_FONT.search(self._font_name.value) is not None


def _fits(text: str, ems: float) -> bool:
    """Returns whether a word's width is plausible. Too wide hides a gap, and too narrow is overprinted."""
    is_doubled = text[0] == text[1] and text[0] not in "_."
    if text.isascii():  # A figure such as 44 is not printed twice if it has its full width.
        is_doubled = is_doubled and not (text.isdigit() and ems > 0.4 * len(text))
        return 0.15 * len(text) < ems < 0.7 * len(text) + 0.5 and not is_doubled
    wide = count_unspaced(text)
    narrow = len(text) - wide
    plausible = 0.8 * wide + 0.15 * narrow < ems < 1.12 * wide + 0.7 * narrow + 0.5
    return plausible and not is_doubled and _MAY_OVERPRINT.search(text) is None

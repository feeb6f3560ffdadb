"""A page's characters, one for each of PDFium's indexes."""

import ctypes
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

from jurat.knowledge.parsing.layout.spans import Box
from jurat.knowledge.parsing.pdf.graphics import Graphics
from jurat.knowledge.parsing.pdf.native import Results, address_of, native
from jurat.knowledge.parsing.symbols import in_unicode, is_symbol_font

_FAMILY = re.compile(r"(wingdings)[ -]?([23])|wingdings|webdings|zapfdingbats|symbol(?:mt)?\b")
_NOT_IN_SYMBOL = re.compile("[A-Za-z£³´¹»]")
"""The Symbol font has none of these, so in it they are codes that the file took for characters."""
# What a font's own code for a ligature looks like when it is taken for a character.
_ODD = re.compile(r"[^\0\x02\t\n\r -~\u0100-\uffff]|\r(?!\n)")
_SYMBOL_CLONES = ("standardsym", "symbolneu")
_PRIVATE = re.compile("[\uf020-\uf0ff]")


@dataclass
class CharacterMarks:
    """The indexes of the characters that are no terms."""

    hidden: set[int] = field(default_factory=set)
    stray: set[int] = field(default_factory=set)
    """Those of the hidden that take no room in a line, being tiny or off the page."""
    struck: set[int] = field(default_factory=set)

    def split(self, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yields the stretches of characters that are marked alike."""
        for _, alike in groupby(range(start, end), lambda at: (at in self.hidden, at in self.struck)):
            indexes = list(alike)
            yield indexes[0], indexes[-1] + 1


class Glyphs:
    def __init__(self, textpage: Any, graphics: Graphics) -> None:
        self.handle = address_of(textpage.raw)
        self.faint = graphics.faint
        self._sides = Results(ctypes.c_double, 4)
        self._rect = Results(ctypes.c_float, 4)
        self.text = _ODD.sub(self._unless_unmapped, self._characters())
        families = {font: _symbol_family(font) for font in {text.font for text in graphics.texts}}
        if any(families.values()) or _PRIVATE.search(self.text):
            self._translate({text.handle: families[text.font] for text in graphics.texts})

    @cached_property
    def by_object(self) -> dict[int, list[int]]:
        """The indexes of each text object's characters, but for spaces."""
        indexes = defaultdict(list)
        for character in re.finditer(r"\S", self.text):
            indexes[native.FPDFText_GetTextObject(self.handle, character.start())].append(character.start())
        return indexes

    def outline(self, index: int) -> Box:
        """Returns the box around a character's ink."""
        native.FPDFText_GetCharBox(self.handle, index, *self._sides.addresses)
        left, right, bottom, top = self._sides.values[:]
        return left, bottom, right, top

    def cell(self, index: int) -> Box:
        """Returns the room that a character takes in its line."""
        native.FPDFText_GetLooseCharBox(self.handle, index, self._rect.addresses[0])
        left, top, right, bottom = self._rect.values[:]
        return left, bottom, right, top

    def within(self, boxes: list[Box]) -> set[int]:
        """Returns the characters whose middle is in one of the boxes."""
        cells = {at: self.cell(at) for indexes in self.by_object.values() for at in indexes} if boxes else {}
        return {
            index
            for index, (left, bottom, right, top) in cells.items()
            if any(x0 < (left + right) / 2 < x1 and y0 < (bottom + top) / 2 < y1 for x0, y0, x1, y1 in boxes)
        }

    def _characters(self) -> str:
        """Returns one character for each of PDFium's indexes, even where its own text leaves some out."""
        count = max(native.FPDFText_CountChars(self.handle), 0)
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if native.FPDFText_GetText(self.handle, 0, count, buffer) == count + 1:
            # It writes U+FFFE both for a hyphen at the end of a line and for a character that it lacks.
            return re.sub(
                "\ufffe",
                lambda mark: "\x02" if native.FPDFText_IsHyphen(self.handle, mark.start()) else "\0",
                "".join(map(chr, buffer[:count])),
            )
        codes = (native.FPDFText_GetUnicode(self.handle, index) for index in range(count))
        return "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)

    def _unless_unmapped(self, odd: re.Match[str]) -> str:
        neighbours = odd.string[max(odd.start() - 1, 0) : odd.start()] + odd.string[odd.end() : odd.end() + 1]
        is_in_word = any("a" <= letter <= "z" for letter in neighbours)
        return "\0" if is_in_word and native.FPDFText_HasUnicodeMapError(self.handle, odd.start()) else odd[0]

    def _translate(self, families: dict[int, str]) -> None:
        characters = list(self.text)
        for handle, indexes in self.by_object.items():
            family = families.get(handle, "")
            for index in indexes:
                if _PRIVATE.match(code := characters[index]):
                    # Beside Wingdings 2's ticked box, this code is its empty one, and not Symbol's "≤".
                    is_box = code == "\uf0a3" and "\uf052" in self.text
                    drawn = in_unicode(code, family or "wingdings 2" * is_box)
                    # Only a symbol font's unknown shapes are ornaments. Another's may be ligatures.
                    characters[index] = code if drawn == "•" and not family else drawn
                elif _NOT_IN_SYMBOL.match(code) if family == "symbol" else family and code <= "\xff":
                    characters[index] = in_unicode(code, family)
        self.text = "".join(characters)


def _symbol_family(font: int) -> str:
    name = ctypes.create_string_buffer(128)
    native.FPDFFont_GetBaseFontName(font, name, len(name))
    base = name.value.decode("latin-1").lower().rpartition("+")[2]
    found = _FAMILY.match("symbol" if base.startswith(_SYMBOL_CLONES) else base)
    family = "" if not found else f"{found[1]} {found[2]}" if found[1] else found[0].removesuffix("mt")
    return family if is_symbol_font(family) else ""

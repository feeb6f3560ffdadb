"""Whether a shape in front of an Office file's text may cover some of it, or strike it out.

Only a layout would tell for sure. So the lines are estimated, and what is found is a gap and never a mark.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.layout.spans import bare, width_in_letters

EMU_PER_POINT = 12_700
LEADING = 1.25
_THICKEST_LINE = 4
_MARGIN = 72
_SENTENCE_END = re.compile(r"[^\W\d]{2}[\d\s]*[.;。；]\W*$")


@dataclass(frozen=True)
class Overlay:
    """An opaque shape or a line, in points from the top left corner of a paragraph."""

    left: float
    top: float
    width: float
    height: float
    is_blank: bool = False
    """Whether it shows nothing of its own. Another may be a signature, which lies over a short line."""

    @property
    def is_line(self) -> bool:
        return self.height < _THICKEST_LINE

    def from_page(self) -> "Overlay | None":
        """Takes one that is placed on the page to be at its paragraph, unless it is in the top margin."""
        if self.top + self.height <= _MARGIN:
            return None
        return Overlay(self.left, 6 * self.is_line, self.width, self.height, self.is_blank)

    def lies_over(self, paragraphs: Iterable[str], column: float = 450, size: float = 11) -> bool:
        """Whether it is over the words of the paragraph or of those after it."""
        top, slack = 0.0, size / 4
        for text in map(bare, paragraphs):
            if top + slack >= self.top + self.height:
                break
            length, bottom = min(_length(text, size), column), top + height_of(text, column, size)
            if self.top < bottom - slack and self.left < length - size and self.left + self.width > size:
                # A rule under a heading runs on past it, and one in a blank is for writing on.
                is_struck = self.is_line and self.left + self.width < 1.3 * length + size and "__" not in text
                if is_struck or (not self.is_line and (self.is_blank or is_sentence(text))):
                    return True
            top = bottom + size / 2
        return False


def height_of(text: str, column: float, size: float) -> float:
    return LEADING * size * max(math.ceil(_length(text, size) / max(column, size)), 1)


def is_sentence(text: str) -> bool:
    """Whether a paragraph is more than a heading or a line of a signature block."""
    letters = width_in_letters(text)
    return "__" not in text and (letters > 90 or (letters > 15 and bool(_SENTENCE_END.search(text))))


def report_cover(where: str, out: TextComposer) -> None:
    out.gap(f"a shape {where} may cover or cross out text, which was read as if it did not")


def report_pale_text(where: str, out: TextComposer) -> None:
    out.gap(f"text {where} is the colour of the page, and shows only if a shape is behind it")


def _length(text: str, size: float) -> float:
    return 0.48 * size * width_in_letters(text)

"""Whether a reader can make out text, from its size, its colour and what is behind it."""

import colorsys
import re
from dataclasses import dataclass
from functools import lru_cache

from jurat.knowledge.parsing.marks import Shift, marked
from jurat.knowledge.parsing.symbols import in_unicode

Colour = tuple[int, int, int]
Paint = tuple[Colour | None, ...]
"""The colours that text or a surface may have. None is one that is not known, and no colour is clear."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
CLEAR: Paint = ()
UNKNOWN: Paint = (None,)
PAPER: Paint = (WHITE,)
LEAST_POINTS = 3
FLAT_TWIPS = 40
"""A line or a row that is exactly this high, or less, shows no letters."""
_LEAST_DIFFERENCE = 20


@dataclass(frozen=True, slots=True)
class Font:
    name: str = ""
    points: float = 12
    ink: Paint = UNKNOWN
    struck: bool = False
    shift: Shift | None = None

    def written(self, text: str, behind: Paint, *, hidden: bool = False) -> str:
        """Returns the text as it shows in this font, with its marks."""
        hidden = hidden or self.points < LEAST_POINTS or blends(self.ink, behind)
        return marked(in_unicode(text, self.name), shift=self.shift, struck=self.struck, hidden=hidden)


@lru_cache(maxsize=1024)
def blends(ink: Paint, behind: Paint) -> bool:
    """Returns whether text is sure to be lost in its background. In doubt, it is taken to be seen."""
    if None in behind:  # Even clear text may be a window on a gradient, or stand for the words in a picture.
        return False
    return all(
        text is not None
        and surface is not None
        and all(abs(one - other) < _LEAST_DIFFERENCE for one, other in zip(text, surface, strict=True))
        for text in ink
        for surface in behind
    )


def from_hex(digits: str | None) -> Colour | None:
    """Returns the colour of RRGGBB or AARRGGBB."""
    if not re.fullmatch("(?:[0-9a-fA-F]{2}){3,4}", digits := digits or ""):
        return None
    red, green, blue = bytes.fromhex(digits[-6:])
    return red, green, blue


def relit(colour: Colour | None, factor: float, offset: float = 0) -> Colour | None:
    """Returns a colour with its lightness scaled and raised, as Office makes the shades of a theme."""
    if colour is None:
        return None
    hue, lightness, saturation = colorsys.rgb_to_hls(*(part / 255 for part in colour))
    red, green, blue = colorsys.hls_to_rgb(hue, min(max(lightness * factor + offset, 0), 1), saturation)
    return round(red * 255), round(green * 255), round(blue * 255)

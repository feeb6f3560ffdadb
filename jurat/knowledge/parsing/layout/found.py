"""What OCR finds in a picture, and what the page already holds as text."""

import math
from dataclasses import dataclass

from jurat.knowledge.parsing.layout.spans import Box, LayoutSpan, around

_LEGIBLE = 0.6


@dataclass(frozen=True)
class Found:
    corners: list[tuple[float, float]]
    """The corners of the text's box, clockwise from the top left."""
    text: str
    score: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])

    @property
    def box(self) -> Box:
        return around((x, y, x, y) for x, y in self.corners)

    @property
    def slope(self) -> float:
        return (self.corners[1][1] - self.corners[0][1]) / (self.width or 1)

    @property
    def is_legible(self) -> bool:
        return self.score >= _LEGIBLE and bool(self.text)


@dataclass(frozen=True)
class OwnText:
    """The text of the page that a picture is cut from, among which the picture's text is to be set."""

    spans: list[LayoutSpan]
    """Emptied when they have been set."""
    height: float
    origin: tuple[float, float]
    """Where the picture's top left corner is among the spans."""
    scale: float
    """Points to a pixel."""
    accounted: list[Box]
    """The parts of the picture, in pixels, that the spans already stand for."""

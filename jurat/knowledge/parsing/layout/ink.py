"""Tells from a picture's ink alone, without OCR, where it has writing."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from PIL import Image, ImageFilter

from jurat.knowledge.parsing.layout.spans import Box

_CONTRAST = 20
_STROKES_PER_INCH = 6
_SHORT_WORD, _LONGER_THAN_A_DASH = 1.4, 2.4
"""Lengths of a rule, in heights of its line."""


class Ink:
    def __init__(self, image: Image.Image) -> None:
        grey = image.convert("L")
        paper = np.asarray(grey.filter(ImageFilter.BoxBlur(8)), np.int16)
        self.dark = paper - np.asarray(grey) >= _CONTRAST

    def has_any(self, box: Box) -> bool:
        return bool(self.dark[_slices(box)].any())

    def has_letters(self, box: Box) -> bool:
        """Whether strokes run both ways all over the box, as they do not in a rule or a plain fill."""
        dark = self.dark[_slices(box)]
        return min(dark.shape) > 1 and all(
            np.diff(it, axis=1).any(axis=0).mean() > 0.12 for it in (dark, dark.T)
        )

    def keep(self, boxes: Iterable[Box]) -> None:
        kept = np.zeros_like(self.dark)
        for box in boxes:
            kept[_slices(box)] = True
        self.dark &= kept

    def erase(self, boxes: Iterable[Box]) -> None:
        for box in boxes:
            self.dark[_slices(box)] = False

    def writing(self, inch: float, box: Box | None = None) -> int:
        """Returns how many inches of lines of print there are. A signature, a seal or a photograph has few.

        A line is a band, as high as type is, in which every row of pixels crosses many strokes.
        """
        dark = self.dark[_slices(box)] if box else self.dark
        return max(_lines(dark, inch), _lines(dark.T, inch) // 2) if min(dark.shape) > 1 else 0

    def struck_share(self, box: Box) -> float:
        """Returns how much of a level line of text has a rule through its letters."""
        dark = self.dark[_slices(box)]
        rows = np.flatnonzero(dark.any(axis=1))
        if len(rows) < 8:
            return 0
        dark = dark[rows[0] : rows[-1] + 1]
        height, width = dark.shape
        struck, clear = np.zeros(width, bool), max(height // 6, 2)
        for row in range(int(0.35 * height), int(0.65 * height) + 1):
            for _, start, end in runs((dark[row] | dark[row - 1])[None], _SHORT_WORD * height):
                sides = dark[: max(row - clear, 0), start:end], dark[row + clear :, start:end]
                bare = ~np.vstack(sides).any(axis=0, keepdims=True)
                if end - start < _LONGER_THAN_A_DASH * height and runs(bare, height / 2):
                    continue  # A dash that touches its neighbours.
                if all(side.size and side.any(axis=0).mean() > 0.15 and side.mean() < 0.6 for side in sides):
                    struck[start:end] = True
        return float(struck.mean())

    def raised_marks(self, box: Box, *, is_chinese: bool) -> list[float]:
        """Returns how far along a level line, from 0 to 1, each figure that is set above it ends."""
        dark = self.dark[_slices(box)]
        glyphs = [
            (start, end, *np.flatnonzero(dark[:, start:end].any(axis=1))[[0, -1]])
            for _, start, end in runs(dark.any(axis=0)[None], 2)
        ]
        if len(glyphs) < 3:
            return []
        baseline = float(np.median([glyph[3] for glyph in glyphs]))
        capital = baseline - float(np.percentile([glyph[2] for glyph in glyphs], 15))
        first, last = glyphs[0][0], glyphs[-1][1]
        # A quotation mark is raised too, but is shorter. Chinese hangs below the line, with raised parts.
        rise, least, most = (0.34, 0.38, 0.58) if is_chinese else (0.28, 0.47, 2)
        return [
            (end - first) / (last - first)
            for _, end, top, bottom in glyphs
            if bottom < baseline - rise * capital and least * capital < bottom - top < most * capital
        ]


def runs(dark: Any, shortest: float) -> list[list[int]]:
    """Returns the row, start and end of each long dark stretch."""
    rows, edges = np.nonzero(np.diff(dark, axis=1, prepend=False, append=False))
    found = np.column_stack((rows[0::2], edges[0::2], edges[1::2]))
    long: list[list[int]] = found[found[:, 2] - found[:, 1] >= shortest].tolist()
    return long


def _lines(dark: Any, inch: float) -> int:
    strokes = dark[:, 1:] & ~dark[:, :-1]
    counts = np.add.reduceat(strokes, range(0, strokes.shape[1], max(int(inch), 1)), axis=1, dtype=np.int32)
    return sum(
        end - start < 0.4 * inch for _, start, end in runs(counts.T >= _STROKES_PER_INCH, 0.045 * inch)
    )


def _slices(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = (max(int(side), 0) for side in box)
    return slice(top, bottom), slice(left, right)

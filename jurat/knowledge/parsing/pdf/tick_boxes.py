"""Reads the tick boxes that are drawn with lines, as word processors and browsers print a form's."""

from dataclasses import dataclass, replace

from jurat.knowledge.parsing.layout.spans import Box, BoxIndex, width_in_letters
from jurat.knowledge.parsing.layout.words import LayoutWord

LARGEST_BOX = 18
_SMALLEST_BOX = 6
# A map or a chart has more small shapes than any form.
_MAX_SHAPES = 1000
_TICKS = {**dict.fromkeys("xX×✗✘", "☒"), **dict.fromkeys("√✓✔", "☑")}


@dataclass(frozen=True, slots=True)
class SmallShape:
    box: Box
    is_closed: bool
    is_hollow: bool
    """Whether it is an outline with only the page or white inside it."""


def drawn_boxes(shapes: list[SmallShape], annotations: list[Box]) -> list[tuple[Box, str]]:
    """Returns each box with its character. One under an annotation is left to that, which may tick it."""
    if not shapes or len(shapes) > _MAX_SHAPES:
        return []
    index, taken = BoxIndex((it.box, it) for it in shapes), BoxIndex((it, it) for it in annotations)
    boxes = []
    for shape in sorted(shapes, key=lambda it: it.box[0] - it.box[2]):
        left, bottom, right, top = shape.box
        side = right - left
        middle = left + side / 4, bottom + side / 4, right - side / 4, top - side / 4
        is_square = shape.is_closed and side >= _SMALLEST_BOX and abs(top - bottom - side) < 0.15 * side
        if is_square and not taken.overlapping(middle):
            inside = index.overlapping(middle)
            is_ticked = any(not it.is_closed or it.box[2] - it.box[0] < 0.75 * side for it in inside)
            if is_ticked or any(it.is_hollow for it in inside):
                taken.add(middle, middle)
                boxes.append((shape.box, "☒" if is_ticked else "☐"))
    return boxes


def set_among(words: list[LayoutWord], box: Box, character: str) -> None:
    """Adds a box to the line of the nearest word, unless it holds words itself or stands by none."""
    left, top, right, bottom = box
    line = [word for word in words if top < word.baseline - 0.3 * word.size < bottom]
    inside = [word for word in line if word.core[0] < right and left < word.core[2]]
    if len(inside) == 1 and inside[0].text in _TICKS:
        inside[0].text = _TICKS[inside[0].text]
    # A diagram's nodes are labelled with a letter or a figure.
    elif not inside and (labels := [it for it in line if width_in_letters(it.text) > 1]):
        near = min(labels, key=lambda word: max(word.left - right, left - word.right))
        if max(near.left - right, left - near.right) < 3 * near.size:
            word = replace(
                near, text=character, left=left, right=right, spaced=True, struck=False, hidden=False
            )
            words.insert(words.index(near) + (near.left < left), word)
            for after in line:
                after.spaced |= 0 <= after.left - left < 3 * near.size

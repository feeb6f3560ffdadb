"""Keeps, in plain text, the formatting that changes what a passage means."""

import re
import secrets
from bisect import bisect_left
from collections.abc import Callable, Iterator
from enum import Enum

from jurat.text.omissions import Omission, OmissionKind, merged, terms_in

# Each mark carries a key until the text is finished. It is made of noncharacters, and is new in each
# process, so that nothing in a file can pass for a mark and hide a clause from review.
_KEY = "".join(secrets.choice([chr(code) for code in range(0xFDD0, 0xFDEE)]) for _ in range(9))
_OPEN, _CLOSE = f"{_KEY}\ufdee", f"{_KEY}\ufdef"
_MARKS: dict[OmissionKind, tuple[str, str]] = {
    "hidden": (f"{_OPEN}⟦hidden: ", f"{_CLOSE}⟧"),
    "struck": (f"{_OPEN}~~", f"{_CLOSE}~~"),
}
_KINDS = {mark: kind for kind, pair in _MARKS.items() for mark in pair}
_MARK = re.compile("|".join(_KINDS))
_BOUNDARIES = [re.compile(rf"{closing}(\s*){opening}") for opening, closing in _MARKS.values()]
_KEYS = re.compile(f"{_OPEN}|{_CLOSE}")
# A letter alone is a note's mark or a power, and would read as "$500m". Ordinals such as "1st" stay.
_RAISED_LETTERS = dict(zip("abkmx", "ᵃᵇᵏᵐˣ", strict=True))


class Shift(Enum):
    """Superscript and subscript forms of digits and signs, which keep them apart from an adjacent number."""

    RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁽⁾"
    LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₍₎"

    @staticmethod
    def by(height: float, least: float = 1) -> "Shift | None":
        return None if abs(height) < least else Shift.RAISED if height > 0 else Shift.LOWERED


SHIFTS = {"superscript": Shift.RAISED, "subscript": Shift.LOWERED}
"""The shifts, by their names in Word and Excel."""
LEAST_HALF_POINTS = 4
"""The least offset that counts as a shift. Word nudges text by less, to level two fonts."""


def marked(text: str, *, shift: Shift | None = None, struck: bool = False, hidden: bool = False) -> str:
    """Returns text with its formatting. Struck or hidden text must then go through a `TextComposer`."""
    if shift:
        text = _shifted(text, shift)
    if struck:
        text = _enclosed(text, *_MARKS["struck"])
    return _enclosed(text, *_MARKS["hidden"]) if hidden else text


def joined(pieces: list[str]) -> str:
    """Joins pieces of text, merging neighbours that have the same mark."""
    text = "".join(pieces)
    for boundary in _BOUNDARIES if _KEY in text else ():
        text = boundary.sub(r"\1", text)
    return text


def has_marks(text: str) -> bool:
    return _KEY in text


def shown(text: str) -> str:
    """Returns marked text as people read it: `Pay within ~~30~~ 45 days`."""
    return _KEYS.sub("", text) if _KEY in text else text


def unmarked(text: str) -> str:
    """Returns marked text without its struck and hidden words: `Pay within 45 days`."""
    return shown(terms_in(text, 0, merged(text, omissions_in(text)))) if _KEY in text else text


def omissions_in(text: str) -> Iterator[Omission]:
    """Yields the span of each pair of marks. A mark that has lost its partner omits nothing."""
    opened: dict[OmissionKind, int] = {}
    for mark in _MARK.finditer(text):
        kind = _KINDS[mark[0]]
        if mark[0].startswith(_OPEN):
            opened[kind] = mark.start()
        elif kind in opened:
            yield Omission(kind, opened.pop(kind), mark.end())


def shown_offsets(text: str) -> Callable[[int], int]:
    """Returns a function from an offset in marked text to the same place in `shown(text)`."""
    keys = [key.start() for key in _KEYS.finditer(text)] if _KEY in text else []
    return lambda offset: offset - len(_OPEN) * bisect_left(keys, offset)


def _enclosed(text: str, opening: str, closing: str) -> str:
    text = text.replace(opening, "").replace(closing, "")
    words = text.strip()
    return text.replace(words, f"{opening}{words}{closing}", 1) if words else text


def _shifted(text: str, shift: Shift) -> str:
    if shift is Shift.RAISED and (letter := text.strip()) in _RAISED_LETTERS:
        return text.replace(letter, _RAISED_LETTERS[letter])
    forms = dict(zip("0123456789+-−–()", shift.value, strict=True))
    forms |= zip("０１２３４５６７８９", shift.value, strict=False)
    worded = any(map(str.isalpha, text))
    return "".join(sign if worded and not sign.isdigit() else forms.get(sign, sign) for sign in text)

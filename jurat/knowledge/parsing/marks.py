"""Keeps, in plain text, the formatting that changes what a passage means."""

import re
from enum import Enum

STRUCK = "~~"
"""Goes around text that is shown crossed out, so that a quotation cannot pass it off as a term."""
_HIDDEN, _END_HIDDEN = "⟦hidden: ", "⟧"
_HIDDEN_BOUNDARY = re.compile(rf"{_END_HIDDEN}(\s*){_HIDDEN}")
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
    if shift:
        text = _shifted(text, shift)
    if struck and text:
        text = f"{STRUCK}{text}{STRUCK}"
    if hidden and (words := text.strip()):
        text = text.replace(words, f"{_HIDDEN}{words}{_END_HIDDEN}", 1)
    return text


def joined(pieces: list[str]) -> str:
    """Joins pieces of text, merging neighbours that have the same mark."""
    return _HIDDEN_BOUNDARY.sub(r"\1", "".join(pieces)).replace(STRUCK * 2, "")


def _shifted(text: str, shift: Shift) -> str:
    if shift is Shift.RAISED and (letter := text.strip()) in _RAISED_LETTERS:
        return text.replace(letter, _RAISED_LETTERS[letter])
    forms = dict(zip("0123456789+-−–()", shift.value, strict=True))
    forms |= zip("０１２３４５６７８９", shift.value, strict=False)
    worded = any(map(str.isalpha, text))
    return "".join(sign if worded and not sign.isdigit() else forms.get(sign, sign) for sign in text)

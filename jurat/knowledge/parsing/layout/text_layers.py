"""Compares a scan's own text layer with what OCR reads in its picture.

Two programs never agree on every letter. So a slip passes, unless it is in a figure or a negation.
"""

import re
import unicodedata
from collections.abc import Iterator

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from jurat.knowledge.parsing.layout.found import Found
from jurat.knowledge.parsing.layout.recognised import apart_from
from jurat.knowledge.parsing.layout.spans import Box, BoxIndex
from jurat.text.negation import NEGATING_WORDS
from jurat.text.numerals import ENGLISH_NUMBER, HAN_NUMERALS

_CONFIDENT = 0.9
_COMPARED = re.compile(r"[^\W_]|[$€£¥%]|(?<=\d)[.,](?=\d)")
_TELLING = re.compile(rf"[\d.,$€£¥%{HAN_NUMERALS}不未没无非甲乙年月日]")
_TELLING_WORD = re.compile(rf"\b(?:{ENGLISH_NUMBER}|{NEGATING_WORDS})\b")
_LOOKALIKES = {("l", "1"), ("i", "1"), ("o", "0"), ("s", "5")}
_UNREAD_SCRIPT = re.compile("[\u0370-\u1dff\uac00-\ud7af]")
_SLACK = range(-6, 7)
_GRAM, _LONGEST_UNSHOWN = 5, 24


def difference(found: list[Found], layer: list[tuple[Box, str]]) -> str | None:
    """Returns the first words on which they differ. `layer` has each piece's box in the picture's pixels."""
    typed = _folded(" ".join(text for _, text in layer))
    if len(_UNREAD_SCRIPT.findall(typed)) > len(typed) / 10:
        return None
    pieces = BoxIndex((box, at) for at, (box, _) in enumerate(layer))
    # A layer passes over signatures and seals. More print than that beside it is read by OCR.
    beside = apart_from(found, [box for box, _ in layer])
    for line in found:
        if line.score >= _CONFIDENT and line not in beside:
            near = _letters(_folded(" ".join(layer[at][1] for at in sorted({*pieces.overlapping(line.box)}))))
            if _differs(_folded(line.text), near):
                return line.text
    return next(_unshown(typed, _letters(_folded(" ".join(line.text for line in found)))), None)


def _differs(line: str, near: str) -> bool:
    places = [letter.start() for letter in _COMPARED.finditer(line)]
    shown = _letters(line)
    if shown in near or not (place := fuzz.partial_ratio_alignment(shown, near)):
        return False
    starts = {max(place.dest_start + shift, 0) for shift in _SLACK}
    windows = [near[start : max(place.dest_end + shift, 0)] for start in sorted(starts) for shift in _SLACK]
    typed = min(windows, key=lambda it: (Levenshtein.distance(shown, it), abs(len(it) - len(shown))))
    words = [range(*word.span()) for word in _TELLING_WORD.finditer(line)]
    slips = 0.0
    for edit in Levenshtein.opcodes(shown, typed):
        start, end = edit.src_start, edit.src_end
        seen, stored = shown[start:end], typed[edit.dest_start : edit.dest_end]
        if edit.tag == "equal" or (
            len(seen) == len(stored) and {*zip(seen, stored, strict=True)} <= _LOOKALIKES
        ):
            continue
        if _TELLING.search(seen + stored) or any(
            places[at] in it for at in range(start, end) for it in words
        ):
            return True
        # Two letters more or fewer can be "no" or "un", and two characters are a Chinese word.
        slips += max(len(seen), len(stored)) * (1 if seen and stored and seen.isascii() else 1.5)
    return slips >= 3


def _unshown(typed: str, shown: str) -> Iterator[str]:
    """Yields long stretches of the layer that are nowhere in the picture."""
    places, letters = [letter.start() for letter in _COMPARED.finditer(typed)], _letters(typed)
    missing = "".join(" x"[letters[at : at + _GRAM] not in shown] for at in range(len(letters)))
    for stretch in re.finditer(f"x{{{_LONGEST_UNSHOWN},}}", missing):
        yield typed[places[stretch.start()] : places[stretch.end() - 1] + 1]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _letters(folded: str) -> str:
    return "".join(_COMPARED.findall(folded))

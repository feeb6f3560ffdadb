"""The label that opens a list's item or a clause: "(b)", "（三）", "4.2" or a bullet.

The patterns differ, since each caller pays differently for a mistake. Those that parsers and the chunker use
decide stored text and offsets, so a change to one needs a new parser or indexer version.
"""

import re
from typing import NamedTuple

from jurat.text.numerals import han_numeral, roman_numeral

# A line that opens so is not the wrapped end of the line before.
ITEM_START = re.compile(
    r"[(（]\w{1,4}[)）]|\w{1,3}[.)、]\s|\d+(?:\.\d+)+|[-•●▪*#|]|第\w{1,8}[编章节条]|[一二三四五六七八九十]+、"
)
# The same in the plain body of an email, where ">" quotes.
EMAIL_ITEM_START = re.compile(r"\s*(?:[>*•-]|\(?\w{1,3}[.)] |第\w+条)")
# A label that a page may set apart from its text, in a hanging indent.
HANGING_MARKER = re.compile(
    r"[•◦▪■●○‣·*–☐☒-]|\d{0,3}(?:\.\d{1,2})+\.?|[(（]?(?:\d{1,3}|[a-zA-Z]|[ivxIVX]{1,5})[.)）、]"
    r"|[(（][一二三四五六七八九十]+[)）]|[一二三四五六七八九十]+、|第\w{1,6}[条章节]"
    r"|(?i:section|article) [\dIVX.]+"
)
# What stands before a heading's words.
HEADING_NUMBER = re.compile(r"^[#\s]*(?:(?i:section|article|clause) )?(?:[\d.]+|第\w{1,8}?[章节条])\s*")
_MARKER = re.compile(
    r"(?P<bullet>[•●▪◦·]|[-*\u2013](?=\s))"
    r"|(?P<heading>#|第\w{1,8}?[编章节条]|(?i:section|article|clause) [\dIVX])"
    r"|(?P<parent>(?:\d+\.)+)(?P<child>\d+)(?![\d%])"
    r"|(?P<open>[(（]?)(?P<label>\d{1,3}|[A-Za-z]|[ivx]{2,5}"
    r"|[一二三四五六七八九十]{1,3})(?P<close>[)）、．]|\.(?!\w\.))"
)
_SEQUENCES = {
    "a": list("abcdefghijklmnopqrstuvwxyz"),
    "A": list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "i": [roman_numeral(number).lower() for number in range(1, 30)],
    "一": [han_numeral(number) for number in range(1, 40)],
}


class Marker(NamedTuple):
    style: str
    ordinal: int
    """The item's position, from 1. A bullet has 0."""
    numbers_clauses: bool = False
    """Whether clauses are numbered in this style too."""

    @property
    def following(self) -> "Marker":
        return self._replace(ordinal=self.ordinal and self.ordinal + 1)


def markers_of(sentence: str) -> list[Marker]:
    """Returns each reading of a sentence's label: "(i)" is the first numeral and the ninth letter."""
    match = _MARKER.match(sentence)
    if not match:
        return []
    if match["bullet"]:
        return [Marker(match["bullet"], 0)]
    if match["heading"]:
        # It is never the first of a list.
        return [Marker("heading", 2, numbers_clauses=True)]
    if match["parent"]:
        return [Marker(match["parent"], int(match["child"]), numbers_clauses=True)]
    label, bracketed = match["label"], match["close"] in ")）"
    shape = "()" if bracketed else "."
    if label.isdigit():
        return [Marker(f"1{shape}", int(label), not bracketed)]
    return [
        Marker(first + shape, labels.index(label) + 1, first == "一" and not bracketed)
        for first, labels in _SEQUENCES.items()
        if label in labels
    ]

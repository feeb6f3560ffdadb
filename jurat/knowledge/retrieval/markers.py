"""The label that opens a list's item or a clause: "(b)", "（三）", "4.2" or a bullet."""

import re
from typing import NamedTuple

_MARKER = re.compile(
    r"(?P<bullet>[•●▪◦·]|[-*\u2013](?=\s))"
    r"|(?P<heading>#|第\w{1,8}?[编章节条]|(?i:section|article|clause) [\dIVX])"
    r"|(?P<parent>(?:\d+\.)+)(?P<child>\d+)(?![\d%])"
    r"|(?P<open>[(（]?)(?P<label>\d{1,3}|[A-Za-z]|[ivx]{2,5}|[一二三四五六七八九十]{1,3})(?P<close>[)）、．]|\.(?!\w\.))"
)
_DIGITS = ["", *"一二三四五六七八九"]
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_SEQUENCES = {
    "a": list("abcdefghijklmnopqrstuvwxyz"),
    "A": list("ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
    "i": [tens + unit for tens in ("", "x", "xx") for unit in _UNITS][1:],
    "一": [tens + unit for tens in ("", "十", "二十", "三十") for unit in _DIGITS][1:],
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

"""Recognises headings and numbered clauses, and gives each a label and a depth."""

import re
from dataclasses import dataclass

from jurat.knowledge.extraction import Place, PlaceKind
from jurat.text.numerals import CARDINALS
from jurat.text.sections import HAN_NUMBER

_LABEL_LENGTH = 80
_WORD_NUMBER = f"(?i:{'|'.join(CARDINALS[:12])})"
_ORDINAL = rf"(?:\d{{1,4}}[A-Z]?(?:\.\d{{1,3}})*|[IVXLC]{{1,7}}|[A-Z](?:-\d+)?|{_WORD_NUMBER})"
_ENDS = r"(?=$|[\s.:：–—-])"
_PLAIN_RANK = 6

# A lower rank encloses a higher one, and each dot in a number adds one.
_SCHEMES = [
    (rank, re.compile(pattern))
    for rank, pattern in (
        (0, rf"(?i:schedule|exhibit|annex|annexure|appendix|attachment)\s+{_ORDINAL}{_ENDS}"),
        (0, rf"附[件录錄表]\s*(?:{HAN_NUMBER}|\d+|[A-Z])(?=$|[\s:：、])"),
        (1, rf"(?i:part|title)\s+{_ORDINAL}{_ENDS}|第\s*(?:{HAN_NUMBER}|\d+)\s*(?:分?[编編]|部分|篇)"),
        (2, rf"(?i:chapter)\s+{_ORDINAL}{_ENDS}|第\s*(?:{HAN_NUMBER}|\d+)\s*章"),
        (3, rf"第\s*(?:{HAN_NUMBER}|\d+)\s*[节節]"),
        (
            4,
            rf"(?i:article)\s+{_ORDINAL}{_ENDS}|第\s*(?:{HAN_NUMBER}|\d+(?:\.\d+)*)\s*[条條](?:之{HAN_NUMBER})?",
        ),
        (4, r"[IVX]{1,6}\.(?=\s+[A-Z]{2}|\s+[A-Z][a-z]+\b[^.]{0,60}$)"),
        (5, rf"(?:(?i:section|clause)\s+|§\s*){_ORDINAL}{_ENDS}|{HAN_NUMBER}(?=[、．])"),
        (
            _PLAIN_RANK,
            r"[1-9]\d?(?:\.\d{1,2}){1,5}(?=\.?(?:$|\s+[^\sa-z\d%|])|[.、]?[一-鿿])(?!\s*[万亿元倍米吨])",
        ),
        (_PLAIN_RANK, r"[1-9]\d{0,2}(?:\.(?=$|\s|[A-Z一-鿿])|(?=[、．]\D))"),
    )
]
_BARE_NUMBER = re.compile(r"[1-9]\d?(?=\s+[A-Z一-鿿][^.,;|，。；]{1,60}$)")
_REFERENCE = re.compile(r"\s+[a-z]|[的之规規所和及或至中第、，]|[约約]定[的，]")
_CONTENTS_ENTRY = re.compile(r"(?:\.{4}|…{2}|(?:\. ){4})\s*\d+$")
_CAPTION = re.compile(r"[^\W\d].*[^.,;，。；]$")
_MINOR_WORD = re.compile("an?|and|and/or|as|at|by|etc|for|from|in|into|of|on|or|the|to|upon|with|without")
_HAN = re.compile("[一-鿿]")
_TITLE_END = re.compile(r"[.:](?:\s|$)|[：】]|\s[–—]\s")


@dataclass(frozen=True, slots=True)
class _Number:
    text: str
    rest: str
    rank: int


def starts_clause(line: str) -> bool:
    return _number_of(line) is not None


class ClauseTracker:
    """Collects a text's clauses, in order."""

    def __init__(self) -> None:
        self._places: list[Place] = []
        self._open: tuple[int, str, int] | None = None
        self._ranks: list[int] = []
        self._top_number = 0
        self._awaits_title = False

    def heading(self, offset: int, text: str, level: int) -> None:
        """Adds a heading that the file marks as one. It encloses any clause known only by its number."""
        text = text.strip()
        if len(text) > 60 or text.endswith((".", ";", "。", "；")):
            # Law firms give heading styles to whole paragraphs, down to the items of a list.
            if number := _number_of(text) or _leading_digits(text):
                text = f"{number.text} {_title(number.rest)}"
            elif text.startswith(("(", "（")):
                return
        self._begin(offset, _shortened(text), level - 100)

    def line(self, offset: int, text: str, *, prominent: bool = False, numbered: bool = False) -> None:
        """Examines a paragraph that is not marked as a heading, and starts a clause if it opens one.

        A prominent one, in large or bold type, needs no number to be a heading. In a numbered one, the
        file itself says that the leading digits are a number.
        """
        text = text.strip()
        awaited, self._awaits_title = self._awaits_title, False
        number = _number_of(text) or self._next_bare_number(text, prominent)
        if numbered:
            number = number or _leading_digits(text)
        if number:
            if number.rank == _PLAIN_RANK and number.text.rstrip(".").isdigit():
                self._top_number = int(number.text.rstrip("."))
            self._begin(offset, _shortened(f"{number.text} {_title(number.rest)}"), number.rank)
            self._awaits_title = not number.rest
        elif awaited and self._open and _title(text) == text:
            start, label, depth = self._open
            self._open = (start, _shortened(f"{label} {text}"), depth)
        elif prominent and len(text) <= _LABEL_LENGTH and _CAPTION.search(text):
            self._begin(offset, _shortened(text), _PLAIN_RANK)

    def close(self, offset: int) -> list[Place]:
        """Ends the current clause, and returns the clauses so far. What follows is in no clause."""
        self._end(offset)
        places, self._places, self._ranks = self._places, [], []
        return places

    def _next_bare_number(self, text: str, prominent: bool) -> _Number | None:
        """Accepts a number with no dot if it is next or prominent: "3 Payment", but not "3 Harbour Road"."""
        match = _BARE_NUMBER.match(text)
        if match and (prominent or int(match[0]) == self._top_number + 1):
            return _Number(match[0], text[match.end() :].strip(), _PLAIN_RANK)
        return None

    def _begin(self, offset: int, label: str, rank: int) -> None:
        self._end(offset)
        self._ranks = [outer for outer in self._ranks if outer < rank] + [rank]
        self._open = (offset, label, len(self._ranks))
        self._awaits_title = False

    def _end(self, offset: int) -> None:
        if self._open:
            start, label, depth = self._open
            self._places.append(Place(PlaceKind.CLAUSE, start, offset, label, depth))
        self._open = None


def _number_of(line: str) -> _Number | None:
    for rank, scheme in _SCHEMES:
        if match := scheme.match(line):
            rest = line[match.end() :]
            if (rank < _PLAIN_RANK and _is_reference(match[0], rest)) or _CONTENTS_ENTRY.search(line[-40:]):
                return None
            dots = match[0].rstrip(".").count(".")
            return _Number(
                match[0], rest.lstrip(" \t\u3000\xa0.:：、．–—-"), _PLAIN_RANK + dots if dots else rank
            )
    return None


def _leading_digits(line: str) -> _Number | None:
    match = re.match(r"(\d+(?:\.\d+)*)\.? ", line)
    return _Number(match[1], line[match.end() :], _PLAIN_RANK + match[1].count(".")) if match else None


def _is_reference(number: str, rest: str) -> bool:
    """Returns whether the number only refers to a clause, as in "Section 4 survives" or "第十条规定的"."""
    return not re.fullmatch(HAN_NUMBER, number) and _REFERENCE.match(rest) is not None


def _title(rest: str) -> str:
    """Returns the caption that opens a clause, as in "Termination. Either party may...", or nothing."""
    rest = rest[:200]
    caption = _TITLE_END.split(rest, maxsplit=1)[0].lstrip("【").strip()
    if _HAN.search(caption):
        return caption if len(caption) <= 24 and not re.search("[，。；,;]", caption) else ""
    words = caption.split()
    capitalised = not any(word[0].islower() and not _MINOR_WORD.fullmatch(word) for word in words)
    whole_line = caption == rest and not rest.endswith((",", ";", " and", " or", " the"))
    if not words or words[0][0].islower() or len(words) > 10:
        return ""
    return caption if capitalised or whole_line or (len(words) <= 4 and len(rest) > len(caption) + 2) else ""


def _shortened(label: str) -> str:
    label = " ".join(label.split())
    return label if len(label) <= _LABEL_LENGTH else label[: _LABEL_LENGTH - 1].rstrip() + "…"

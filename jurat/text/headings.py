"""Reads the number and the caption of a heading: "Schedule 2", "第三章 总则", "4.2 Termination"."""

import re
from dataclasses import dataclass

from jurat.text.numerals import CARDINALS
from jurat.text.sections import HAN_NUMBER

_WORD_NUMBER = f"(?i:{'|'.join(CARDINALS[:12])})"
_ORDINAL = rf"(?:\d{{1,4}}[A-Z]?(?:\.\d{{1,3}})*|[IVXLC]{{1,7}}|[A-Z](?:-\d+)?|{_WORD_NUMBER})"
_ENDS = r"(?=$|[\s.:：–—-])"
PLAIN_RANK = 6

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
            rf"(?i:article)\s+{_ORDINAL}{_ENDS}|第\s*(?:{HAN_NUMBER}"
            rf"|\d+(?:\.\d+)*)\s*[条條](?:之{HAN_NUMBER})?",
        ),
        (4, r"[IVX]{1,6}\.(?=\s+[A-Z]{2}|\s+[A-Z][a-z]+\b[^.]{0,60}$)"),
        (5, rf"(?:(?i:section|clause)\s+|§\s*){_ORDINAL}{_ENDS}|{HAN_NUMBER}(?=[、．])"),
        (
            PLAIN_RANK,
            r"[1-9]\d?(?:\.\d{1,2}){1,5}(?=\.?(?:$|\s+[^\sa-z\d%|])|[.、]?[一-鿿])(?!\s*[万亿元倍米吨])",
        ),
        (PLAIN_RANK, r"[1-9]\d{0,2}(?:\.(?=$|\s|[A-Z一-鿿])|(?=[、．]\D))"),
    )
]
_BARE_NUMBER = re.compile(r"[1-9]\d?(?=\s+[A-Z一-鿿][^.,;|，。；]{1,60}$)")
_REFERENCE = re.compile(r"\s+[a-z]|[的之规規所和及或至中第、，]|[约約]定[的，]")
_CONTENTS_ENTRY = re.compile(r"(?:\.{4}|…{2}|(?:\. ){4})\s*\d+$")
_MINOR_WORD = re.compile("an?|and|and/or|as|at|by|etc|for|from|in|into|of|on|or|the|to|upon|with|without")
_HAN = re.compile("[一-鿿]")
_TITLE_END = re.compile(r"[.:](?:\s|$)|[：】]|\s[–—]\s")


@dataclass(frozen=True, slots=True)
class HeadingNumber:
    text: str
    rest: str
    rank: int


def starts_clause(line: str) -> bool:
    return heading_number(line) is not None


def bare_number(line: str) -> HeadingNumber | None:
    """Reads a number with no dot, which may open a clause, "3 Payment", or an address, "3 Harbour Road"."""
    match = _BARE_NUMBER.match(line)
    return HeadingNumber(match[0], line[match.end() :].strip(), PLAIN_RANK) if match else None


def heading_number(line: str) -> HeadingNumber | None:
    """Returns the number that opens a clause, unless the line only cites one or is in a table of contents."""
    for rank, scheme in _SCHEMES:
        if match := scheme.match(line):
            rest = line[match.end() :]
            if (rank < PLAIN_RANK and _is_reference(match[0], rest)) or _CONTENTS_ENTRY.search(line[-40:]):
                return None
            dots = match[0].rstrip(".").count(".")
            return HeadingNumber(
                match[0], rest.lstrip(" \t\u3000\xa0.:：、．–—-"), PLAIN_RANK + dots if dots else rank
            )
    return None


def leading_digits(line: str) -> HeadingNumber | None:
    match = re.match(r"(\d+(?:\.\d+)*)\.? ", line)
    return HeadingNumber(match[1], line[match.end() :], PLAIN_RANK + match[1].count(".")) if match else None


def _is_reference(number: str, rest: str) -> bool:
    """Returns whether the number only refers to a clause, as in "Section 4 survives" or "第十条规定的"."""
    return not re.fullmatch(HAN_NUMBER, number) and _REFERENCE.match(rest) is not None


def caption_of(rest: str) -> str:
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

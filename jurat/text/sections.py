"""Section numbers: the one that opens a clause, and those that a text refers to."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from jurat.text.numerals import han_number, roman_number

HAN_NUMBER = "[零〇一二三四五六七八九十百千两壹贰叁肆伍陆柒捌玖拾]{1,8}"
DOTTED_NUMBER = r"\d{1,3}(?:\.\d{1,3}){0,4}"
ROMAN_NUMBER = "[IVXL]{1,8}"

# "Clause 3.1 is deleted", "第十条规定的" and "1.5 million" open with a number that is not their own.
_OPENING = re.compile(
    rf"""[#*"“'‘\s]{{0,6}}(?:
      (?i:section|article|clause|paragraph|§)\s{{0,3}}(?P<named>{DOTTED_NUMBER}|{ROMAN_NUMBER})\b
        (?![,(]|\.\d|\s+[a-z(])
    | (?P<dotted>\d{{1,2}}(?:\.\d{{1,2}}|\.\d{{3}}(?=\.?\s+[\"“A-Z])){{1,4}})
        (?![\d%]|\.\d|\s+[a-z]|\s*[万亿元倍])
    | (?P<plain>\d{{1,3}})(?:[.)、．](?!\d)|(?<!\d{{3}})(?=[ \t]+[A-Z][A-Za-z ]{{2,50}}$))
    | 第\s?(?P<han>{HAN_NUMBER}|{DOTTED_NUMBER})\s?条(?![的之中第所和及、，]|[规约]定|[修变]|[予整全]|删除)
    | (?P<listed>{HAN_NUMBER})、
    )[\s.:：、．–—*-]*""",
    re.VERBOSE,
)
_UNPUNCTUATED = re.compile(r"[# ]*(?P<plain>\d{1,3}) (?=[A-Z])(?![A-Za-z.]{3,10},? \d{4})")
_BARE_NUMBER = re.compile(r"\d+(?:\.\d+)*|[IVX]+\b")
REFERENCE = re.compile(
    r"(?:(?<![A-Za-z])(?i:(?:sub-?)?(?:sections?|clauses?|articles?|paragraphs?)\s|(?:art|sec|cl|para)\.)"
    r"|§§?)\s{0,4}"
    r"(?P<latin>\d{1,5}(?:\.\d{1,4}|-\d{1,4}(?!\.\d)){0,4}[A-Za-z]?|[IVXLC]{1,8})(?![A-Za-z\d])"
    rf"|第\s?(?P<han>{HAN_NUMBER}|\d{{1,4}}(?:\.\d{{1,3}}){{0,4}})\s?条"
    r"(?P<inserted>之[一二三四五六七八九十])?"
)
# A reference may also open a line, where the text wraps.
ARTICLE_HEADING = re.compile(
    rf"^[ \t\u3000#*>]{{0,12}}(?!(?i:sub|cl|para))(?P<label>(?>{REFERENCE.pattern}))"
    r"(?(han)(?![的第、，。至和]|规定)|(?![ \t]+(?:[a-z]|\(\w+\) [a-z])|[,()]))",
    re.MULTILINE,
)


class Section(NamedTuple):
    start: int
    end: int
    number: str
    """The section's number in digits, such as `4.2`."""


def section_number(written: str) -> str:
    """Returns a section's number in digits, so that `IV`, `四` and `04` are all `4`."""
    if re.fullmatch(HAN_NUMBER, written):
        return str(han_number(written))
    if re.fullmatch("[IVXLC]+", written):
        return str(roman_number(written))
    parts = unicodedata.normalize("NFKC", written).upper().split(".")
    return ".".join(part.lstrip("0") or "0" for part in parts)


def opening_section(sentence: str, *, eager: bool = False) -> Section | None:
    """Returns the number that opens a clause. Its span takes in the punctuation that follows it.

    With `eager`, a space and a capital are enough, which also takes in some page numbers and addresses.
    """
    match = _OPENING.match(sentence) or (_UNPUNCTUATED.match(sentence) if eager else None)
    return Section(*match.span(), section_number(match[match.lastgroup or 0])) if match else None


def label_number(label: str) -> str | None:
    """Returns the number that opens a text known to be a clause's label, such as "Article IV Fees"."""
    if named := REFERENCE.match(label):
        return number_in(named)
    return section_number(bare[0]) if (bare := _BARE_NUMBER.match(label)) else None


def find_references(text: str) -> Iterator[Section]:
    """Yields each mention of a section, such as "clause 4.2", "§ 12" or "第十二条"."""
    return (Section(*match.span(), number_in(match)) for match in REFERENCE.finditer(text))


def number_in(match: re.Match[str]) -> str:
    """Returns the number of a match of `REFERENCE` or `ARTICLE_HEADING`."""
    return section_number(match["latin"] or match["han"]) + (match.groupdict().get("inserted") or "")


def follows(number: str, following: str) -> bool:
    """Whether one section may come straight after another: 4.2.1, 4.3, 5 and 5.1 all follow 4.2."""
    one, other = ([int(part) for part in it.split(".") if part] for it in (number, following))
    shared = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if shared is None:
        return len(other) > len(one) and max(other[len(one) :]) <= 1
    return other[shared] == one[shared] + 1 and max(other[shared + 1 :], default=0) <= 1

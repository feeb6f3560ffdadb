"""Finds where a contract's structure ends a sentence, though its punctuation does not."""

import re
from collections.abc import Iterator

from jurat.text.captions import is_capitalised, split_caption
from jurat.text.fields import is_labelled, is_row
from jurat.text.sections import DOTTED_NUMBER, HAN_NUMBER, ROMAN_NUMBER, follows, section_number
from jurat.text.sentences import Break, ends_sentence

REFERS = re.compile(
    r"(?i)(?:\b(?:(?:sub-?)?(?:section|clause|paragraph)s?|articles?|exhibit|schedule|annex|appendix"
    r"|version|no\.|under"
    r"|in|of|to|see|this|and|or|through|than|at)|[§$€£])\s{0,20}\Z"
)
"""Matches the end of the words before a number that only refers to a clause, or counts something."""

_LINE = re.compile(r"\S[^\n\r\f]*")
_LETTERED = re.compile(r"""\.["”)]?\s{1,40}+(?=\([a-z]{1,4}\)\s{1,20}["“]?[A-Z])""")
_NUMBERED = re.compile(
    rf"(?<!\S)(?=[\dAS第])(?:(?:ARTICLE|SECTION|Article|Section)\s{{1,3}}(?P<named>{DOTTED_NUMBER}"
    rf"|{ROMAN_NUMBER})[.:]?"
    r"|(?P<dotted>\d{1,2}(?:\.\d{1,2}){1,3})\.?|(?P<plain>\d{1,2})\."
    rf"""|第(?P<han>{HAN_NUMBER}|\d{{1,3}})条)\s{{1,20}}+(?:[-–—]\s)?(?=["“]?[A-Z一-鿿])"""
)
_CAPTION = re.compile(r"[A-Z]{3}|[A-Z][a-z-]{2,20}(?:\s(?:[A-Z][a-z-]{1,20}|of|and)){0,5}[.:]\s|[一-鿿]")


def find_breaks(text: str) -> Iterator[tuple[int, Break]]:
    """Yields a break around each row and field, and before each item and clause that runs in."""
    was_row = was_labelled = False
    for line in _LINE.finditer(text):
        row, labelled = is_row(line[0]), is_labelled(line[0])
        is_chinese = not line[0][0].isascii()
        if row or was_row or (labelled and was_labelled) or (is_chinese and (labelled or was_labelled)):
            yield line.start(), Break.PARAGRAPH
        # A line with a comma or a stop in it is prose, which may wrap.
        was_row, was_labelled = row, labelled and not re.search("[，。；]", line[0])
    for stop in _LETTERED.finditer(text):
        if ends_sentence(text, max(0, stop.start() - 12), stop.start(), "("):
            yield stop.end(), Break.SENTENCE
    yield from ((start, Break.SENTENCE) for start in _run_in_numbers(text))


def _run_in_numbers(text: str) -> Iterator[int]:
    """Yields where a number in mid-sentence is the next clause's, as 2.1 is in "2. FEES 2.1 Rates. The…"."""
    current = ""
    for match in _NUMBERED.finditer(text):
        number = section_number(match[match.lastgroup or 0])
        before = text[max(0, match.start() - 30) : match.start()]
        last = before.rstrip(" \t\xa0\u3000")[-1:]
        if REFERS.search(before) and not before.rstrip().endswith(("; and", "; or")):
            continue
        if last in ("", "\n", ".", "。"):
            current = number
        elif last != "|" and follows(current, number) and (last in ":;" or _has_caption(text, match.end())):
            current = number
            yield match.start()


def _has_caption(text: str, at: int) -> bool:
    caption = split_caption(text[at : at + 120])
    return bool(
        _CAPTION.match(text, at) or (caption.words and caption.body and is_capitalised(caption.words))
    )

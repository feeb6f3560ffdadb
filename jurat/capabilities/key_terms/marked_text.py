"""Rewrites a passage with its dates and periods as marks, so that short patterns can tell their roles."""

import re
from collections.abc import Mapping

from jurat.text.characters import fold, one_line
from jurat.text.dates import find_dates
from jurat.text.periods import WORKING_DAYS, find_period_mismatches, find_periods
from jurat.text.placeholders import REDACTION

DATE = r"<\d{4}-\d\d-\d\d>"
PERIOD = r"<P\d{1,4}[YMWD]\*?>"
"""A star marks business days."""
UNKNOWN = "<?>"
"""A figure that is redacted, blank, incomplete or ambiguous."""
PERIOD_OR_UNKNOWN = rf"(?:{PERIOD}|<\?>)"

_BLANK = re.compile(
    r"_{2,}|…+|\{[\w ]{1,60}\}|[\[【][ ·•●_.]{0,20}[\]】]|\[(?i:insert|date|number|x)[^\]]{0,40}\]"
    r"|(?<![\w./-])\d\d?/\d\d?/(?:\d\d){1,2}(?![\d/])|(?<= )\*{1,2}(?= (?:day|month|year))"
)
_AROUND_UNKNOWN = re.compile(
    r"(?:(?:19|20)\d{0,2} ?)?<\?>(?:[ ,/()-]{0,4}(?:<\?>|(?:business |calendar )?(?:day|week|month|year)s?\b"
    r"|个?[年月日天]))*"
)
_A_YEAR = re.compile(r"(?:(?<=term of )|(?<=period of )|(?<=for ))a year\b")
# "Not less than 60 nor more than 120 days" leaves out the first unit.
_WINDOW = re.compile(
    r"(?i)(?:less than|at least|between) (?:[a-z -]{3,30}\(\d{1,3}\)|\d{1,3})"
    r"(?=,? (?:nor|and|or|but)\b[a-z -]{1,50}\(?\d{1,3}\)? (day|month))"
)
_BRACKETS = re.compile(r" ?\([^()<]{0,120}\)")
_CHANGES = re.compile(r"chang|increas|reduc|extend|amend|shorten|postpon|调整|变更|修改|延长|缩短|改为")
_FORMER = re.compile(
    r"\bfrom <[^>]{1,12}> (?=to <)|,? (?:instead of|rather than|in place of) <[^>]{1,12}>"
    r"|[由从]原?[定来]?的?<[^>]{1,12}>(?=.{0,4}[为至到]<)"
)
_A_RANGE = re.compile(r"\b(?:period|term|years?) from <|> from <")


def marked(text: str, spelled_dates: Mapping[str, str] = {}) -> str:
    """Returns the text folded, with marks such as `<2026-03-03>` and `<P2Y>`, and no quotes or asides.

    `spelled_dates` has the values of dates such as 3/4/26, which only the whole contract can settle.
    """
    text = _A_YEAR.sub("one year", _WINDOW.sub(r"\g<0> \1s", one_line(text)))
    text = re.sub(r"\bhalf a year\b", "six months", text)
    found = [(*it[:2], f"<{it.value}>" if it.value.count("-") == 2 else UNKNOWN) for it in find_dates(text)]
    found += [(first.start, again.end, UNKNOWN) for first, again in find_period_mismatches(text)]
    for start, end, value in find_periods(text):
        found.append((start, end, f"<{value}{'*' if WORKING_DAYS.search(text, start, end) else ''}>"))
    for blank in (*REDACTION.finditer(text), *_BLANK.finditer(text)):
        found.append((*blank.span(), f"<{spelled_dates.get(blank[0], '?')}>"))
    kept: list[tuple[int, int, str]] = []
    for start, end, mark in found:
        if all(end <= other[0] or start >= other[1] for other in kept):
            kept.append((start, end, mark))
    folded, pieces, reached = re.sub("[<>]", " ", fold(text)), [], 0
    for start, end, mark in sorted(kept):
        pieces += [folded[reached:start], mark]
        reached = end
    joined = re.sub(r'["“”「」]|-{3,}', "", "".join([*pieces, folded[reached:]]))
    joined = _AROUND_UNKNOWN.sub(UNKNOWN, one_line(_BRACKETS.sub("", _BRACKETS.sub("", joined))))
    joined = re.sub(r"(?<=[一-鿿]) (?=<)|(?<=>) (?=[一-鿿])", "", joined)
    return _FORMER.sub("", joined) if _CHANGES.search(joined) and not _A_RANGE.search(joined) else joined


def value_of(mark: str) -> str:
    """Returns the ISO date or period in a mark."""
    return mark.strip("<>*")

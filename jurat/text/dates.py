"""The dates that a text states."""

import re
from collections.abc import Iterator
from datetime import date

from jurat.text.characters import fold
from jurat.text.mentions import Mention
from jurat.text.numerals import ORDINALS, han_number

_GAP = " {0,4}"
_SPACE = "[ \n]{1,6}"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAYS = [*ORDINALS, *(f"twenty {word}" for word in ORDINALS[:9]), "thirtieth", "thirty first"]
_DAY = rf"(?P<day>\d{{1,2}}|{'|'.join(_DAYS).replace(' ', '[ -]')})(?: ?(?:s ?t|n ?d|r ?d|t ?h))?"
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)(?!\d|[.,]\d{3})"
_ANY_YEAR = re.compile(r"(?:1[89]|2[01])\d\d|[一二][〇零o0九][〇零o0一二三四五六七八九]{2}")
_HAN_SMALL = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
# Where two overlap, the earlier form wins.
_DATES = tuple(
    re.compile(form, re.ASCII)
    for form in (
        rf"\b{_MONTH}{_GAP}(?:the )?{_DAY}(?:{_GAP},{_GAP}|\.?{_SPACE}){_YEAR}",
        rf"\b(?<!\d\.){_DAY}(?:{_SPACE}day)?(?:{_SPACE}of)?[ -]{{0,4}}{_MONTH}{_GAP}[,-]?{_GAP}{_YEAR}",
        rf"\b{_MONTH}(?: of|,)?{_SPACE}{_YEAR}",
        rf"(?<![\w./-]){_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d|[-/.]\d)",
        rf"(?<!\d)(?P<year>{_ANY_YEAR.pattern}){_GAP}年{_GAP}(?P<month>{_HAN_SMALL}){_GAP}月"
        rf"(?:{_GAP}(?P<day>{_HAN_SMALL}){_GAP}[日号])?",
    )
)
# With two digits for its year, "1.2.10" is a section and "10-12-14" may be a code.
_NUMERIC_DATE = re.compile(
    r"(?<![\w./-])(\d\d?)([-/.])(\d\d?)\2(?P<year>(?:1[89]|2[01])\d\d|(?<=/)\d\d(?!\w))(?!\d|,\d{3}|[-/.]\d)",
    re.ASCII,
)
_SHORT_DATE = re.compile(rf"(?<![\w./-])(?P<day>\d\d?)-{_MONTH}-(?P<year>\d\d)(?![\w/-])", re.ASCII)
_CENTURY_ENDS = 70
_AROUND_A_YEAR = 50


def find_dates(text: str) -> list[Mention]:
    """Returns ISO days and months, in order. 03/04/2024 is read only if the text shows its order."""
    folded = fold(text)
    found: list[Mention] = []
    for start, end in _near_years(folded):
        taken: set[int] = set()
        for form in _DATES:
            for match in form.finditer(folded, start, end):
                if not taken.isdisjoint(range(*match.span())):
                    continue
                # "30 February 2024" is not a way to say February.
                taken.update(range(*match.span()))
                parts = match.groupdict()
                if value := _iso(parts["year"], parts["month"], parts.get("day")):
                    found.append(Mention(*match.span(), value))
    for match in _SHORT_DATE.finditer(folded):
        if value := _iso(match["year"], match["month"], match["day"]):
            found.append(Mention(*match.span(), value))
    return sorted([*found, *_numeric_dates(folded, found)])


def _near_years(folded: str) -> Iterator[tuple[int, int]]:
    start = end = 0
    for year in _ANY_YEAR.finditer(folded):
        if year.start() - _AROUND_A_YEAR > end:
            yield start, end
            start = year.start() - _AROUND_A_YEAR
        end = year.end() + _AROUND_A_YEAR
    yield start, end


def _numeric_dates(folded: str, spelled: list[Mention]) -> Iterator[Mention]:
    matches = list(_NUMERIC_DATE.finditer(folded))
    readings = [(_iso(it["year"], it[3], it[1]), _iso(it["year"], it[1], it[3])) for it in matches]
    known = {mention.value for mention in spelled}
    orders = {
        order
        for both in readings
        for order in (0, 1)
        if both[order] and both[0] != both[1] and (both[1 - order] is None or both[order] in known)
    }
    orders |= {order for order, hint in enumerate(("dd/mm/yy", "mm/dd/yy")) if matches and hint in folded}
    for match, both in zip(matches, readings, strict=True):
        possible = {value for value in both if value}
        if len(possible) == 2 and len(orders) == 1:
            possible = {both[order] or "" for order in orders}
        if len(possible) == 1:
            yield Mention(*match.span(), possible.pop())


def _iso(year: str, month: str, day: str | None) -> str | None:
    number = _MONTHS.index(month[:3]) + 1 if month[:3] in _MONTHS else _whole(month)
    year = year if year.isascii() else re.sub("[o0]", "〇", year)
    if len(year) == 2:
        year = ("20" if int(year) < _CENTURY_ENDS else "19") + year
    try:
        value = date(_whole(year), number, _whole(day) if day else 1).isoformat()
    except ValueError:
        return None
    return value if day else value[:7]


def _whole(number: str) -> int:
    if not number.isascii():
        return int(han_number(number))
    return int(number) if number.isdigit() else _DAYS.index(number.replace("-", " ")) + 1

"""Compares a claim's dates, amounts, periods and counts with a passage's."""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple

from jurat.text.amounts import find_amounts
from jurat.text.characters import fold
from jurat.text.dates import find_dates
from jurat.text.numerals import find_numbers
from jurat.text.periods import days_in, find_periods


class FigureMatch(Enum):
    AGREES = auto()
    SILENT = auto()
    CONFLICTS = auto()


class ClaimFigure(NamedTuple):
    start: int
    end: int
    unit: str
    """The unit. Only figures with the same unit are compared."""
    low: Decimal
    high: Decimal
    """The upper end of its range. A month runs from its first day to its last."""
    bound: str
    """The comparison that the words beside it make, or `=`."""


_COUNTED = re.compile(r" ?([a-z]{3,}|[台件个名人套份吨箱次辆])")
_BEFORE = {
    bound: re.compile(rf"(?:{words})\s*\Z", re.IGNORECASE)
    for bound, words in {
        "<=": r"at most|up to|not? (?:more|later) than|not (?:to )?exceed|on or before|within"
        r"|不[得应]?(?:超过|高于|晚于|迟于)|最多",
        ">=": r"at least|not? (?:less|fewer|earlier) than|on or after|不[得应]?(?:少于|低于|早于)|至少",
        "<": r"(?:less|fewer|earlier) than|\bunder|below|before|少于|低于|早于",
        ">": r"(?:more|later) than|\bover|above|exceeds?|after|超过|高于|晚于",
    }.items()
}
_AFTER = {"<=": re.compile("[之以]?[前内]|以下"), ">=": re.compile("[之以]?后|以上")}
_REACH = 24


def figures_of(text: str) -> list[ClaimFigure]:
    return [
        ClaimFigure(start, end, unit, Decimal(low), Decimal(high), _bound(text, start, end))
        for start, end, unit, low, high in sorted(_found(text))
    ]


def without_figures(text: str) -> str:
    for figure in reversed(figures_of(text)):
        text = f"{text[: figure.start]} {text[figure.end :]}"
    return text


def fit(claimed: list[ClaimFigure], stated: list[ClaimFigure]) -> FigureMatch:
    fits = set()
    for figure in claimed:
        each = {_compare(figure, it) for it in stated if it.unit == figure.unit}
        fits.add(
            FigureMatch.AGREES
            if FigureMatch.AGREES in each
            else FigureMatch.CONFLICTS
            if each == {FigureMatch.CONFLICTS}
            else FigureMatch.SILENT
        )
    return next((it for it in (FigureMatch.CONFLICTS, FigureMatch.SILENT) if it in fits), FigureMatch.AGREES)


def _compare(claimed: ClaimFigure, stated: ClaimFigure) -> FigureMatch:
    same = claimed.low <= stated.low and stated.high <= claimed.high
    below, above = stated.high < claimed.low, stated.low > claimed.high
    if claimed.bound == "=" or stated.bound != "=":
        # Two limits are two terms: "within 30 days" does not bear out "within 60 days".
        opposed = {claimed.bound[0], stated.bound[0]} == {"<", ">"}
        if same:
            return FigureMatch.CONFLICTS if opposed else FigureMatch.AGREES
        return FigureMatch.CONFLICTS if (below or above) and not opposed else FigureMatch.SILENT
    if same:
        return FigureMatch.AGREES if claimed.bound.endswith("=") else FigureMatch.CONFLICTS
    if not below and not above:
        return FigureMatch.SILENT
    return FigureMatch.AGREES if below == claimed.bound.startswith("<") else FigureMatch.CONFLICTS


def _found(text: str) -> Iterator[tuple[int, int, str, str, str]]:
    dates, amounts, periods = find_dates(text), find_amounts(text), find_periods(text)
    for start, end, value in dates:
        digits = value.replace("-", "")
        yield start, end, "date", f"{digits}01"[:8], f"{digits}31"[:8]
    for start, end, value in amounts:
        number, _, unit = value.replace("%", " %").partition(" ")
        yield start, end, unit, number, number
    for start, end, value in periods:
        size = value.strip("PTH") if value.startswith("PT") and int(value.strip("PTH")) % 24 else None
        days = str(Decimal(size) / 24 if size else days_in(value))
        yield start, end, "period", days, days
    taken = {at for it in (*dates, *amounts, *periods) for at in range(it.start, it.end)}
    for start, end, count, _ in find_numbers(fold(text)):
        is_free = (
            text[start].isdigit() and start not in taken and not text.endswith(("(", "（", "第"), 0, start)
        )
        if is_free and count is not None and count == int(count) and (noun := _COUNTED.match(text, end)):
            yield start, end, noun[1].removesuffix("s"), str(count), str(count)


def _bound(text: str, start: int, end: int) -> str:
    before = (it for it, words in _BEFORE.items() if words.search(text, max(start - _REACH, 0), start))
    return next(before, None) or next((it for it, words in _AFTER.items() if words.match(text, end)), "=")

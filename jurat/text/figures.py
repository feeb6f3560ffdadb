"""Finds a text's figures with their units, and checks that a source supports each figure of a claim."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from jurat.text.amounts import currencies_in, find_amounts
from jurat.text.characters import fold, normalized
from jurat.text.dates import find_dates
from jurat.text.numerals import Number, find_numbers, plain
from jurat.text.periods import WORKING_DAYS, find_periods, time_units_in
from jurat.text.sections import find_references, opening_section
from jurat.text.sentences import split_sentences

_MEASURES = {
    "minute": "minutes?|mins?|分钟",
    "second": "seconds?|秒",
    "kg": "kgs?|kilo(?:gram)?s?|公斤",
    "gram": "grams?|克",
    "tonne": "(?:metric )?ton(?:ne)?s?|吨",
    "lb": "lbs?|pounds?",
    "km": "km|kilomet(?:re|er)s?|公里",
    "mile": "miles?",
    "metre": "m|met(?:re|er)s?|米",
    "foot": "ft|feet|foot",
    "m2": r"m 2|sq\.? ?m|square met(?:re|er)s?|平方?米",
    "ft2": r"sq\.? ?ft|square f(?:ee|oo)t",
    "litre": "lit(?:re|er)s?|升",
    "cent": "cents?|pence",
    "basis point": "bps?|basis points?|个基点",
    **{size: size for size in ("mb", "gb", "tb")},
}
_MEASURE = {unit: re.compile(rf"\)?[ -]?(?:{words})(?![a-z]| 2\b)") for unit, words in _MEASURES.items()}
# Looser than `find_periods`, as in "12 contract months" and "net 30".
_TIME = re.compile(
    r"\)?[ -]?(?:(?!(?:per|a|an|each|every|in|of|for|the|or|and)\b)[a-z]+(?<!s) ){0,2}"
    r"(hour|day|week|month|year)s?\b"
)
_NET = re.compile(r"(?<=\bnet[ -])\d{1,3}(?![\d,]|\.\d)")
_NOUN = re.compile(r"\)? (?!was\b|has\b|this\b|plus\b|unless\b)[a-z]{2,}s\b|[台件个名人套份箱次辆]")
# The unit of a table's cell is in its header, and that of "30 or 60 days" is after the last number.
_IN_A_CELL = re.compile(r"(?:^|[|,;:：(\t\n]) *\Z")
_CELL_ENDS = re.compile(r" *(?:[|,;)\t\r\n]|\.?\Z)")
_IN_A_RANGE = re.compile(
    r"\)? ?(?:or|to|and|[-–~/,、至到或(]) ?\(?[\d一二三四五六七八九十]|,? (?:or|to) [a-z-]+ \(?\d"
)
_SOME_DOLLARS = re.compile(
    r"\$[^a-z]*(?:[a-z]{1,2}|[a-z]+illion|thousand)?|[^$]*(?<!us )(?<!s\. )(?<!states )dollars?"
)
_DOLLARS = ("USD", "CAD", "AUD", "HKD", "SGD", "NZD", "TWD")
_SMALLER_UNITS = {"Y": (12, "M"), "W": (7 * 24, "H"), "D": (24, "H")}


class Figure(NamedTuple):
    value: str
    """The value in a standard form, or as it is written if it cannot be told."""
    unit: str
    """A currency, `%`, a unit of time or another measure. Otherwise `date`, `section`, `count` for a number
    of things, `open` where the unit stands elsewhere, or empty."""


def unsupported_figures(claim: str, source: str) -> list[Figure]:
    """Returns the figures of a claim that the source does not state with the same value and unit."""
    stated: set[Figure] = set()
    for figure, written in _figures(source, has_clauses=True):
        stated.update(_implied(figure, written))
    named = (
        currencies_in(source)
        | time_units_in(source)
        | ({"%"} if re.search("[%％]|per ?cent", source) else set())
    )
    named |= {
        unit for unit, words in _MEASURES.items() if re.search(rf"(?i)(?<![a-z])(?:{words})(?![a-z])", source)
    }
    return [
        figure
        for figure, written in _figures(claim, has_clauses=False)
        # A bare "one" or "一" is more often grammar than a figure.
        if written not in ("one", "一") and stated.isdisjoint(_accepted(figure, written, named))
    ]


def in_digits(text: str) -> str:
    """Returns the folded text with each number as a word of digits, so that `thirty` and `30` are alike."""
    folded = fold(normalized(text)).replace("百分之", "%")
    pieces, reached = [], 0
    for start, end, value, _ in find_numbers(folded):
        pieces += [folded[reached:start], folded[start:end] if value is None else plain(value)]
        reached = end
    return " ".join([*pieces, folded[reached:]])


def _implied(figure: Figure, written: str) -> Iterator[Figure]:
    """Yields what a source's figure supports: itself, and its less specific forms."""
    value, unit = figure
    yield _in_smallest_unit(figure)
    if unit == "date":
        yield Figure(value[:7], unit)
        yield from (Figure(str(int(part)), "") for part in value.split("-"))
    elif unit == "section":
        yield Figure(value.partition(".")[0], unit)
        if "." in value:
            yield Figure(value, "")
    else:
        yield Figure(value, "")
    if unit in ("", "open"):
        yield Figure(value, "count")
        yield Figure(value, "section")
    if unit == "open" and not re.fullmatch(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?", written):
        # Commas and spaces also part the cells of a row.
        for cell in re.findall(r"\d{1,20}(?:\.\d{1,6})?", written) if re.search("[, ]", written) else ():
            yield from (Figure(plain(Decimal(cell)), it) for it in ("", "open", "count"))


def _accepted(figure: Figure, written: str, named: set[str]) -> Iterator[Figure]:
    """Yields each figure of a source that would support this one."""
    value, unit = figure
    yield Figure(value, "") if unit == "open" else _in_smallest_unit(figure)
    units = _DOLLARS if unit == "USD" and _SOME_DOLLARS.fullmatch(written) else (unit,)
    yield from (Figure(value, it) for it in units)
    if not named.isdisjoint(it.removeprefix("working ") for it in units):
        yield Figure(value, "open")


def _in_smallest_unit(figure: Figure) -> Figure:
    """Makes a year twelve months and a week seven days. A month is no number of days."""
    factor, unit = _SMALLER_UNITS.get(figure.unit, (0, ""))
    return Figure(str(int(figure.value) * factor), unit) if factor else figure


def _figures(text: str, *, has_clauses: bool) -> Iterator[tuple[Figure, str]]:
    """Yields each figure with its words. Where two readings overlap, the earlier kind wins."""
    text = normalized(text)
    folded, taken = fold(text), bytearray(len(text))
    numbers = ((it.start, it.end, _bare(text, folded, it)) for it in find_numbers(folded))
    for found in (_with_units(text, has_clauses), numbers):
        for start, end, figure in found:
            if not any(taken[start:end]):
                taken[start:end] = b"\1" * (end - start)
                yield figure, folded[start:end].strip()


def _with_units(text: str, has_clauses: bool) -> Iterator[tuple[int, int, Figure]]:
    for start, end, value in find_dates(text):
        yield start, end, Figure(value, "date")
    for start, end, value in find_references(text):
        yield start, end, Figure(value, "section")
    for start, end, value in find_amounts(text):
        yield start, end, Figure(*value.replace("%", " %").split())
    for start, end, value in find_periods(text):
        working = "working " if WORKING_DAYS.search(text, start, end) and value[-1] in "DH" else ""
        yield start, end, Figure(value.strip("PTYMWDH"), working + value[-1])
    for start, end, _ in split_sentences(text) if has_clauses else ():
        if opening := opening_section(text[start:end]):
            yield start, start + opening.end, Figure(opening.number, "section")


def _bare(text: str, folded: str, number: Number) -> Figure:
    start, end = number.start, number.end
    value = folded[start:end] if number.value is None else plain(number.value)
    if len(value) <= 3 and value.isdecimal() and not number.may_be_two:
        if time := _TIME.match(folded, end):
            return Figure(value, ("working " if WORKING_DAYS.search(time[0]) else "") + time[1][0].upper())
        if _NET.match(folded, start):
            return Figure(value, "D")
    if unit := next((unit for unit, words in _MEASURE.items() if words.match(folded, end)), None):
        return Figure(value, unit)
    if _NOUN.match(folded, end) and not re.fullmatch(r"(?:19|20)\d\d|.*\..*", folded[start:end]):
        return Figure(value, "count")
    in_a_cell = (start == 0 or _IN_A_CELL.search(text, max(0, start - 8), start)) and _CELL_ENDS.match(
        text, end
    )
    return Figure(value, "open" if in_a_cell or number.may_be_two or _IN_A_RANGE.match(folded, end) else "")

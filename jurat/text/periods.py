"""The periods of time that a text states."""

import re
from collections.abc import Iterator
from decimal import Decimal

from jurat.text.characters import fold
from jurat.text.mentions import Mention
from jurat.text.numerals import ENGLISH_NUMBER, english_number, find_numbers

WORKING_DAYS = re.compile(r"(?i)business|working|banking|trading|工作日")

_UNIT = re.compile(
    rf"(?: {{0,4}}\([ \x22]?(?P<again>\d{{1,4}}|{ENGLISH_NUMBER})[ \x22]?\)|(?<=one) \([il]\))?"
    r"(?:[ -]{1,4}(?:(?:calendar|business|working|consecutive|full|clear|additional|successive"
    r"|further|more|contract|subsequent) ){0,2}"
    r"(?P<english>hour|day|week|month|year)s?\b"
    r"| ?(?P<counted>个半?)?(?:工作|自然|日历|公历)?"
    r"(?P<chinese>小时|日(?![期元])|天|周年|周|星期|月|年(?![度级]))"
    r"(?P<half>半)?)",
    re.ASCII,
)
_DESIGNATORS = {"hour": "H", "day": "D", "week": "W", "month": "M", "year": "Y"} | dict(
    zip(("小时", "日", "天", "周", "星期", "月", "年", "周年"), "HDDWWMYY", strict=True)
)
_ANY_UNIT = re.compile("|".join(_DESIGNATORS))
_HALVES = {"Y": (12, "M"), "M": (30, "D"), "W": (7, "D"), "D": (24, "H")}
_DAYS = {"Y": 365, "M": 30, "W": 7, "D": 1}
_IN_A_CALENDAR = re.compile(r"(?:第|(?<!个)月|每[周季]度?|[同某这该任]) ?\Z")


def find_periods(text: str) -> list[Mention]:
    """Returns ISO 8601 durations, in order.

    Business days count as days. A period whose words and figures differ is left out.
    """
    folded = fold(text)
    if not _ANY_UNIT.search(folded):
        return []
    halves = (Mention(*it.span(), "P6M") for it in re.finditer("半(?<![上下前后]半)年(?!度)", folded))
    return sorted([*(first for first, again in _periods(folded) if not again), *halves])


def find_period_mismatches(text: str) -> list[tuple[Mention, Mention]]:
    """Returns the periods that are given in both words and figures, where the two differ."""
    return [(first, again) for first, again in _periods(fold(text)) if again]


def time_units_in(text: str) -> set[str]:
    """Returns the ISO 8601 letter of each unit of time that the text names, with or without a number."""
    return {_DESIGNATORS[word] for word in _ANY_UNIT.findall(fold(text))}


def _periods(folded: str) -> Iterator[tuple[Mention, Mention | None]]:
    """Yields each period, and its repetition in brackets if that differs."""
    reached = 0
    for start, end, count, may_be_two in find_numbers(folded):
        unit = _UNIT.match(folded, end)
        if start < reached or not unit or count is None or may_be_two:
            continue
        word = unit["english"] or unit["chinese"]
        if count >= (1000 if word in ("年", "year") else 10_000) or (word == "月" and not unit["counted"]):
            continue
        if unit["chinese"] and _IN_A_CALENDAR.search(folded, max(0, start - 4), start):
            continue
        half = Decimal("0.5") if unit["half"] or unit["counted"] == "个半" else 0
        value, reached = _duration(count + half, _DESIGNATORS[word]), unit.end()
        repeated = unit["again"]
        if (
            repeated
            and (again := Decimal(repeated) if repeated.isdigit() else english_number(repeated)) != count
        ):
            other = Mention(unit.start("again") - 1, reached, _duration(again, _DESIGNATORS[word]))
            yield Mention(start, end, value), other
        else:
            yield Mention(start, reached, value), None


def _duration(count: Decimal, designator: str) -> str:
    if count % 1 and designator in _HALVES:
        factor, designator = _HALVES[designator]
        count *= factor
    return f"P{'T' * (designator == 'H')}{round(count)}{designator}"


def days_in(period: str) -> int:
    """Returns a period's length for comparisons: twelve months are 365 days, and hours are rounded up."""
    days = 0
    for count, designator in re.findall(r"(\d+)([YMWDH])", period):
        if designator == "M":
            days += int(count) // 12 * 365 + int(count) % 12 * 30
        else:
            days += -(-int(count) // 24) if designator == "H" else int(count) * _DAYS[designator]
    return days

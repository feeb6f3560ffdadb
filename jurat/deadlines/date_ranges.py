"""Reads the days that a request is about, as in "in the next 90 days", "before March" or "下个季度"."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY, add_period, last_day
from jurat.text.characters import fold, one_line
from jurat.text.dates import find_dates
from jurat.text.numerals import han_number
from jurat.text.periods import find_periods

PERIOD = r"<(P\d{1,4}[YMWD])>"
MONTHS = "january|february|march|april|may|june|july|august|september|october|november|december"
SOON = re.compile(
    r"\b(?:soon|shortly|upcoming|coming up|imminent|about to|near future)\b|即将|快要?到|将要|近期|最近|马上"
)

_IN_WORDS = {
    r"\b(?:a )?(?:few|couple(?: of)?|several) (?=day|week|month|year)|(?<=coming )(?=(?:week|month)s)": "3 ",
    r"\b(?:a )?fortnight": "14 days",
    r"\bhalf(?: a |.)year": "6 months",
    r"\bwithin the (?=week|month|quarter|year)": "this ",
    r"\ba (?=(?:day|week|month|year)\b)": "1 ",
    r"(?<=\d)d\b": " days",
    r"几(?=个月|天|周|年)": "3",
    r"(?:两|2)个季度|\b(?:two|2) quarters": " 6 months",
    r"一个季度|\ba quarter": " 3 months",
}
_AHEAD = re.compile(
    r"(?:\b(?:next|coming|upcoming|following|within|in|inside|under|less than)(?: the)?|未来|今后"
    rf"|接下来的?|近) ?{PERIOD}"
    r"(?! ?(?:of|after|before|prior|following|from)\b(?! now| today)|'?s?'? notice| terms?\b| periods?\b)"
    rf"|(?<![后前起]){PERIOD}[之以]?内"
)
_BEHIND = re.compile(rf"(?:\b(?:last|past|previous)|过去的?) ?{PERIOD}")
_UNITS = {"week": "P1W", "month": "P1M", "quarter": "P3M", "year": "P1Y"}
_HAN_UNITS = {"周": "week", "星期": "week", "月": "month", "季度": "quarter", "年": "year"}
_STEPS = {"next": 1, "coming": 1, "下": 1, "明": 1, "last": -1, "上": -1, "去": -1}
_NUMBER = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
_YEAR = r"(?:19|2[01])\d\d"
_NAMED = re.compile(
    r"<(?P<iso>\d{4}-\d\d(?:-\d\d)?)>"
    r"|(?P<near>\btoday\b|\btomorrow\b|今天|明天|后天)"
    rf"|(?:(?P<whose>{_YEAR}|[今明去])年的?)?(?:第?(?P<han_quarter>[一二三四1-4])季度|(?P<half>[上下])半年"
    rf"|(?P<han_month>{_NUMBER})月份?(?:(?P<han_day>{_NUMBER})[日号])?)"
    r"|\b(?:q(?P<quarter>[1-4])|(?P<nth>first|second|third|fourth) quarter"
    rf"|h(?P<h>[12]))\b(?: of)? ?(?P<of>{_YEAR})?"
    rf"|\b(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<month>{MONTHS})\b(?<!which may)(?<!s may)"
    r"(?: (?P<late_day>\d\d?)(?:st|nd|rd|th)?\b)?"
    r"|(?P<the>the )?\b(?P<step>this|next|coming|last|current|end of(?: the)?) (?P<unit>week|month"
    r"|quarter|year)\b"
    r"|\b(?P<closing>month|quarter|year).end\b"
    r"|(?P<han_step>[本这今下明上去])一?个?(?P<han_unit>周|星期|月|季度|年)"
    r"|(?P<han_closing>月|季度|年)[底末内]"
    rf"|(?<![\d-])(?P<year>{_YEAR})(?![\d-])年?"
)
_UP_TO = re.compile(r"\b(?:before|by|until|till|through|up to|now (?:and|to)) (?:the )?(?:end of )?\Z")
_HAN_UP_TO = re.compile(r"[底末]?(?:[之以]?前|为止)")


class DateRange(NamedTuple):
    start: date
    end: date


def marked(request: str) -> str:
    """Returns a request folded, with its dates and periods as marks such as `<2027-03>` and `<P90D>`."""
    text = re.sub("[<>]", " ", fold(one_line(request)))
    for words, plain in _IN_WORDS.items():
        text = re.sub(words, plain, text)
    text = one_line(text)
    dates = find_dates(text)
    periods = [
        it for it in find_periods(text) if not any(it.start < at.end and at.start < it.end for at in dates)
    ]
    for start, end, value in sorted([*dates, *periods], reverse=True):
        text = f"{text[:start]}<{value}>{text[end:]}"
    return re.sub(r"(?<=[一-鿿]) (?=[<\d])|(?<=[>\d]) (?=[一-鿿])", "", text)


def range_in(words: str, today: date) -> DateRange | None:
    """Returns the days that marked words name, or None if they name none."""
    try:
        if ahead := _AHEAD.search(words):
            return DateRange(today, add_period(today, ahead[1] or ahead[2]))
        if behind := _BEHIND.search(words):
            return DateRange(add_period(today, behind[1], -1), today)
        named = list(named_days(words, today))
    except (ValueError, OverflowError):
        return None
    if not named:
        return None
    (match, (start, end)), last = named[0], named[-1][1]
    before, after = words[: match.start()], words[match.end() :]
    if len(named) > 1:
        return DateRange(min(start, last.start), max(end, last.end))
    if _UP_TO.search(before) or _HAN_UP_TO.match(after):
        # "Before March" leaves March out. "By March" and "before the end of March" do not.
        is_end = match["closing"] or match["han_closing"] or "end of" in match[0]
        if start < end and not is_end and (before.endswith("before ") or re.match("[之以]?前", after)):
            end = start - ONE_DAY
        return DateRange(today if today <= end else date.min, end)
    if re.search(r"\b(?:after|since|from) \Z", before) or re.match("[之以]?后|起|以来", after):
        return DateRange(start, max(today, last_day(end + ONE_DAY, "P1Y")))
    return DateRange(start, end)


def named_days(words: str, today: date) -> Iterator[tuple[re.Match[str], DateRange]]:
    """Yields each day, month, quarter or year that marked words name. One with no year is the next."""
    for match in _NAMED.finditer(words):
        yield match, _span(match, today)


def _span(match: re.Match[str], today: date) -> DateRange:
    if iso := match["iso"]:
        return _lasting(date.fromisoformat(f"{iso}-01"[:10]), "P1D" if iso.count("-") == 2 else "P1M")
    if near := match["near"]:
        return _lasting(today + timedelta({"tomorrow": 1, "明天": 1, "后天": 2}.get(near, 0)), "P1D")
    if match["year"]:
        return _lasting(date(int(match["year"]), 1, 1), "P1Y")
    if unit := match["unit"] or match["closing"] or _HAN_UNITS.get(match["han_unit"] or match["han_closing"]):
        months = {"year": today.month - 1, "quarter": (today.month - 1) % 3}.get(unit, 0)
        first = (
            today - timedelta(today.weekday())
            if unit == "week"
            else today.replace(today.year, today.month - months, 1)
        )
        step = _STEPS.get(match["step"] or match["han_step"], 0)
        span = _lasting(add_period(first, _UNITS[unit], step), _UNITS[unit])
        # "In the next month" runs from today, and "next month" does not.
        return DateRange(today, add_period(today, _UNITS[unit])) if match["the"] and step == 1 else span
    month, day, length = _within_a_year(match)
    whose = match["whose"] or match["of"] or ""
    year = int(whose) if whose.isdigit() else today.year + _STEPS.get(whose, 0)
    span = _lasting(date(year, month, day), length)
    return span if whose or span.end >= today else _lasting(date(year + 1, month, day), length)


def _within_a_year(match: re.Match[str]) -> tuple[int, int, str]:
    """Returns the first month and day, and the length, of a part of a year."""
    if quarter := match["han_quarter"] or match["quarter"] or match["nth"]:
        number = (
            ["first", "second", "third", "fourth"].index(quarter) + 1 if match["nth"] else _whole(quarter)
        )
        return number * 3 - 2, 1, "P3M"
    if half := match["half"] or match["h"]:
        return 1 if half in "上1" else 7, 1, "P6M"
    month = MONTHS.split("|").index(match["month"]) + 1 if match["month"] else _whole(match["han_month"])
    day = match["day"] or match["late_day"] or match["han_day"]
    return (month, _whole(day), "P1D") if day else (month, 1, "P1M")


def _whole(number: str) -> int:
    return int(number if number.isascii() else han_number(number))


def _lasting(first: date, period: str) -> DateRange:
    return DateRange(first, last_day(first, period))

"""Calendar arithmetic on ISO 8601 periods, as contracts count them."""

import re
from calendar import monthrange
from datetime import date, timedelta

PERIOD = re.compile(r"P(?=\d)(?:(\d{1,3})Y)?(?:(\d{1,4})M)?(?:(\d{1,4})W)?(?:(\d{1,5})D)?")
ONE_DAY = timedelta(days=1)


def add_period(day: date, period: str, times: int = 1) -> date:
    """Returns the day that many periods later, or earlier if `times` is negative.

    A month with no such day gives its last, so a month after 31 January is the end of February.
    """
    months, days = _parts(period)
    return _add_months(day, months * times) + timedelta(days * times)


def last_day(start: date, period: str, times: int = 1) -> date:
    """Returns the last day of a term that includes its first: a year from 14 September ends on the 13th.

    Where the last month has no day to match the first, the term runs to that month's end.
    """
    months, days = _parts(period)
    matching = _add_months(start, months * times)
    return (matching if matching.day < start.day else matching - ONE_DAY) + timedelta(days * times)


def month_end(day: date) -> date:
    return day.replace(day=monthrange(day.year, day.month)[1])


def period_between(start: date, end: date) -> str | None:
    """Returns the length of a term from its first day to its last, or None if it ends before it starts.

    A term that ends on an anniversary is as many years long as one that ends on its eve.
    """
    if end < start:
        return None
    about = (end.year - start.year) * 12 + end.month - start.month
    for months in (about, about + 1):
        if months and end in (last_day(start, f"P{months}M"), _add_months(start, months)):
            return _written(months, 0)
    months = max(it for it in range(about + 1) if last_day(start, f"P{it}M") <= end)
    return _written(months, (end - last_day(start, f"P{months}M")).days)


def sum_periods(first: str, second: str) -> str:
    (months, days), (more_months, more_days) = _parts(first), _parts(second)
    return _written(months + more_months, days + more_days)


def _parts(period: str) -> tuple[int, int]:
    """Returns a period's months and days."""
    if not (match := PERIOD.fullmatch(period)):
        raise ValueError(f"{period!r} is not a period of years, months, weeks or days")
    years, months, weeks, days = (int(part or 0) for part in match.groups())
    return years * 12 + months, weeks * 7 + days


def _written(months: int, days: int) -> str:
    counts = zip((*divmod(months, 12), days), "YMD", strict=True)
    return "P" + ("".join(f"{count}{unit}" for count, unit in counts if count) or "0D")


def _add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))

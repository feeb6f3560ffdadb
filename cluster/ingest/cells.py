"""Reads the typed cells of a manifest, as spreadsheets save them in different countries."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import Any, Literal

DateOrder = Literal["day first", "month first"]

_TYPES = ("text", "number", "boolean", "date", "list")
_TRUE = "true yes 1 是 wahr vrai verdadero verdadeiro vero waar"
_FALSE = "false no 0 否 falsch faux falso onwaar"
_BOOLEANS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)
_MIDNIGHT = r"(?:[ T]0?0:00(?::00)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年](\d\d?)[-/.月](\d\d?)日?{_MIDNIGHT}")
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}){_MIDNIGHT}")
_NUMBER = re.compile(
    r"(?P<whole>[-+]?(?:\d+|[1-9]\d{0,2}(?P<group>[., '’])\d{3}(?:(?P=group)\d{3})*))"
    r"(?:(?P<point>[.,])(?P<fraction>\d+))?"
)
_THOUSAND_OR_FRACTION = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")


def date_order(column: Iterable[str]) -> DateOrder | None:
    """Returns which of the day and the month comes first in a column's dates, if they show it and agree."""
    orders: set[DateOrder] = set()
    for parts in filter(None, (_YEAR_LAST.fullmatch(_plain(cell)) for cell in column)):
        if int(parts[3]) > 12:
            orders.add("month first")
        elif int(parts[1]) > 12 or parts[2] == ".":
            orders.add("day first")
    return orders.pop() if len(orders) == 1 else None


def typed(cell: str, kind: str, delimiter: str, order: DateOrder | None) -> Any:
    """Returns a cell's value. Raises ValueError, with the remedy, for one that has no one meaning."""
    if kind not in _TYPES:
        raise ValueError(f"{kind!r} is no type; choose from {', '.join(_TYPES)}")
    if not cell or kind == "text":
        return cell or None
    if kind == "list":
        return [item.strip() for item in re.split("[;；]", cell) if item.strip()]
    cell = _plain(cell)
    if kind == "boolean":
        if cell.lower() not in _BOOLEANS:
            raise ValueError(f"write {cell!r} as true or false")
        return _BOOLEANS[cell.lower()]
    return _date(cell, order) if kind == "date" else _number(cell, delimiter)


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).replace("−", "-").strip()


def _date(cell: str, order: DateOrder | None) -> str:
    if parts := _YEAR_FIRST.fullmatch(cell):
        return date(*map(int, parts.groups())).isoformat()
    if order and (parts := _YEAR_LAST.fullmatch(cell)):
        day, month = (parts[1], parts[3]) if order == "day first" else (parts[3], parts[1])
        return date(int(parts[4]), int(month), int(day)).isoformat()
    raise ValueError(f"write the date {cell!r} with the year first, as 2026-01-31")


def _number(cell: str, delimiter: str) -> int | float:
    # Where commas separate the cells, a dot is the decimal point. Otherwise 1.234 may be over a thousand.
    if (either := _THOUSAND_OR_FRACTION.fullmatch(cell)) and (either[1] == "," or delimiter == ";"):
        raise ValueError(
            f"write the number {cell!r} with no thousands separator, or with another decimal place"
        )
    parts = _NUMBER.fullmatch(cell)
    if not parts or (parts["group"] and parts["group"] == parts["point"]):
        raise ValueError(f"write the number {cell!r} with no unit or exponent, as 1234.5")
    whole = parts["whole"].replace(parts["group"] or " ", "")
    return float(f"{whole}.{parts['fraction']}") if parts["point"] else int(whole)

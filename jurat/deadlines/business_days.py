"""Counts business days: weekdays that are no public holiday in the place whose law governs."""

import re
from datetime import date
from functools import lru_cache

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY

_SATURDAY = 5
_FEDERATIONS = ("US", "CA", "AU", "GB")
# The register's names for places that the library knows by another.
_CODES = {
    r"香港|hong kong": ("HK", None),
    "澳门": ("MO", None),
    "台湾": ("TW", None),
    r"中国|中华人民共和国|china|\bprc\b": ("CN", None),
    "新加坡": ("SG", None),
    "england|united kingdom|英格兰|英国": ("GB", "ENG"),
    "korea": ("KR", None),
    "czech": ("CZ", None),
}


@lru_cache(256)
def _region(place: str) -> tuple[str, str | None] | None:
    import holidays
    from holidays.registry import COUNTRIES

    for pattern, region in _CODES.items():
        if re.search(pattern, place, re.IGNORECASE):
            return region
    for country in _FEDERATIONS:
        if state := holidays.country_holidays(country).subdivisions_aliases.get(place):
            return country, state
    named = COUNTRIES.get(place.lower().replace(" ", "_"))
    return (named[1], None) if named else None


@lru_cache(1024)
def _holidays(place: str, year: int) -> frozenset[date]:
    import holidays

    if not (region := _region(place)):
        return frozenset()
    # A state may work on a national holiday, and its banks will not.
    return frozenset(
        day for state in {region[1], None} for day in holidays.country_holidays(region[0], state, year)
    )


def has_holidays(place: str) -> bool:
    """Whether the public holidays of this place are known."""
    return bool(place and _region(place))


def is_business_day(day: date, place: str) -> bool:
    return day.weekday() < _SATURDAY and not (place and day in _holidays(place, day.year))


def business_days_before(day: date, count: int, place: str) -> date:
    """Returns the business day that is `count` of them before `day`."""
    while count:
        day -= ONE_DAY
        count -= is_business_day(day, place)
    return day

"""Validates a value that a person types for a key term, and puts it in the term's standard form."""

import re
import unicodedata
from collections.abc import Sequence

from jurat.capabilities.key_terms.contract_types import CONTRACT_TYPES
from jurat.capabilities.key_terms.date_arithmetic import PERIOD
from jurat.capabilities.key_terms.terms import EVERGREEN, PERPETUAL, Renewal, TermName, TermValue
from jurat.infra.errors import InvalidInput
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.periods import WORKING_DAYS, find_periods

_LONGEST = 500
_MOST_PARTIES = 50
DATES = (TermName.AGREEMENT_DATE, TermName.EFFECTIVE_DATE, TermName.EXPIRY_DATE)
PERIODS = {
    TermName.INITIAL_TERM: (EVERGREEN, PERPETUAL),
    TermName.RENEWAL_TERM: (EVERGREEN,),
    TermName.RENEWAL_NOTICE: (),
    TermName.TERMINATION_NOTICE: (),
    TermName.PAYMENT_TERMS: (),
}
"""The terms that are periods, each with the words that may stand in for one."""
_CHOICES = {TermName.RENEWAL: tuple(map(str, Renewal)), TermName.CONTRACT_TYPE: CONTRACT_TYPES}


def parse_value(name: TermName, typed: str | Sequence[str]) -> TermValue:
    """Returns the value in its standard form. Parties are a list, or one text with `;` between them."""
    if name is TermName.PARTIES:
        given = re.split("[;；\n]", typed) if isinstance(typed, str) else typed
        names = tuple(dict.fromkeys(_line(name, it) for it in given if it.strip()))
        if not 0 < len(names) <= _MOST_PARTIES:
            raise InvalidInput(f"Give from 1 to {_MOST_PARTIES} parties, with a semicolon between them.")
        return names
    if not isinstance(typed, str):
        raise InvalidInput(f"`{name}` takes one value, not a list.")
    text = _line(name, typed)
    word = re.sub("[ -]", "_", text.lower())
    if name in _CHOICES:
        if word not in _CHOICES[name]:
            raise InvalidInput(f"`{name}` is one of {', '.join(_CHOICES[name])}, and {text!r} is not.")
        return word
    if name in DATES:
        return _date(text)
    if name in PERIODS:
        return word if word in PERIODS[name] else _period(text, PERIODS[name])
    return text


def _line(name: TermName, typed: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(typed.split()))
    if not 0 < len(text) <= _LONGEST or not text.isprintable():
        raise InvalidInput(f"`{name}` takes from 1 to {_LONGEST} printable characters.")
    return text


def _date(text: str) -> str:
    day = _whole(text, find_dates(text))
    if day.count("-") != 2:
        raise InvalidInput(f"{text!r} is not one certain day. Write it as year-month-day, like 2027-09-13.")
    return day


def _period(text: str, words: tuple[str, ...]) -> str:
    if WORKING_DAYS.search(text):
        raise InvalidInput(f"A period counts calendar days. Give the calendar days that {text!r} may take.")
    period = _whole(text, find_periods(text)) or text.upper()
    if not PERIOD.fullmatch(period):
        examples = ", ".join(("90 days", "P6M", "P1Y", *words))
        raise InvalidInput(f"{text!r} is not one period. Write it like one of these: {examples}.")
    return period


def _whole(text: str, mentions: list[Mention]) -> str:
    """Returns the value of the mention that is all of the text, or an empty text."""
    return next((it.value for it in mentions if (it.start, it.end) == (0, len(text))), "")

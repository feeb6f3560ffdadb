"""Reads an amount that is stated in a contract's own fees, such as "twice the annual fees"."""

import re
from dataclasses import dataclass
from decimal import Decimal

from jurat.text.amounts import find_amounts
from jurat.text.characters import fold
from jurat.text.numerals import find_numbers
from jurat.text.periods import days_in, find_periods

_FEES = re.compile(
    r"\b(?:fees?|charges|payments|rent|royalties|commissions?|compensation|consideration|price|paid|payable"
    r"|invoiced|received|contract (?:value|sum|amount))\b"
    r"|费|价款|总价|货款|租金|报酬|合同[总金]+额|款项|已支?付"
)
_TIMES_AFTER = re.compile(r"(?: ?\([\d.]+ ?x?\))? ?(?:times\b|[x×](?![a-z])|倍)")
_TIMES = re.compile(r"\b(twice|double|triple|half)\b")
_MULTIPLES = {"twice": "2", "double": "2", "triple": "3", "half": "0.5"}
_A_YEAR = re.compile(r"\b(?:annual|yearly|year)\b|年")
_A_MONTH = re.compile(r"\b(?:monthly|month)\b|月")


@dataclass(frozen=True)
class Fees:
    multiple: Decimal
    months: Decimal | None
    """The months whose fees are meant. None for all the fees, or those of one order."""

    def excess_over(self, limit: "Fees") -> Decimal | None:
        """Returns the excess over a limit, or None if only one of the two names a period."""
        if (self.months is None) != (limit.months is None):
            return None
        return self.multiple * (self.months or 1) - limit.multiple * (limit.months or 1)


def fees_in(text: str) -> Fees | None:
    """Returns the multiple of fees that a phrase states, or None if it does not speak of fees."""
    folded = fold(text)
    if not _FEES.search(folded):
        return None
    return Fees(_multiple(text, folded), _months(text, folded))


def _multiple(text: str, folded: str) -> Decimal:
    for number in find_numbers(folded):
        if number.value is not None and _TIMES_AFTER.match(folded, number.end):
            return number.value
    for amount in find_amounts(text):
        if amount.value.endswith("%"):
            return Decimal(amount.value[:-1]) / 100
    word = _TIMES.search(folded)
    return Decimal(_MULTIPLES[word[1]] if word else 1)


def _months(text: str, folded: str) -> Decimal | None:
    if periods := find_periods(text):
        return Decimal(round(days_in(periods[0].value) * 12 / 365))
    return Decimal(12) if _A_YEAR.search(folded) else Decimal(1) if _A_MONTH.search(folded) else None

"""The numbers that a text states, so that `30`, `thirty` and `三十` are one figure."""

import re
import unicodedata
from decimal import Decimal

from jurat.capabilities.numerals import ENGLISH_NUMERALS, HAN_NUMERALS, SCALES, english_number, han_number

_FIGURE = re.compile(
    rf"(?P<digits>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)(?:\s?(?P<scale>{'|'.join(SCALES)}))?"
    rf"|\b(?P<words>(?:{ENGLISH_NUMERALS})"
    rf"(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )(?:{ENGLISH_NUMERALS}))*)\b"
    rf"|(?P<han>[{HAN_NUMERALS}]+)"
)


def figures_in(text: str) -> set[Decimal]:
    return set(map(_value, _FIGURE.finditer(_folded(text))))


def claimed_in(text: str) -> set[Decimal]:
    """Leaves out a bare `one` or `一`, which is more often grammar than a figure."""
    return {_value(found) for found in _FIGURE.finditer(_folded(text)) if found[0] not in ("one", "一")}


def in_digits(text: str) -> str:
    return _FIGURE.sub(lambda found: f" {_value(found).normalize():f} ", _folded(text))


def normalized(text: str) -> str:
    """NFKC, which by itself would turn `$500¹` into `$5001`."""
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹₀-₉]+", r" \g<0> ", text))


def _folded(text: str) -> str:
    return normalized(text).lower().replace("百分之", "%")


def _value(found: re.Match[str]) -> Decimal:
    if digits := found["digits"]:
        return Decimal(digits.replace(",", "")[:100]) * SCALES.get(found["scale"], 1)
    return english_number(found["words"]) if found["words"] else han_number(found["han"])

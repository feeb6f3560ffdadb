"""The numbers that a text states, so that `30`, `thirty` and `三十` are one figure."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_DIGITS = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 20 + 10 * place for place, word in enumerate(_TENS.split())}
    | {
        word: value
        for words in ("零一二三四五六七八九", "〇壹贰叁肆伍陆柒捌玖")
        for value, word in enumerate(words)
    }
    | {"两": 2}
)
_UNITS = {"十": 10, "拾": 10, "百": 100, "佰": 100, "千": 1000, "仟": 1000, "hundred": 100}
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}

_WORDS = "|".join(word for word in (*_DIGITS, *_UNITS, *_SCALES) if word.isascii())
_HAN = "".join(word for word in (*_DIGITS, *_UNITS, *_SCALES) if not word.isascii())
_FIGURE = re.compile(
    rf"(?P<digits>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)(?:\s?(?P<scale>{'|'.join(_SCALES)}))?"
    rf"|\b(?P<words>(?:{_WORDS})(?:(?:[ -]|(?<=hundred) and |(?<=thousand) and )(?:{_WORDS}))*)\b"
    rf"|(?P<han>[{_HAN}]+)"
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
        return Decimal(digits.replace(",", "")[:100]) * _SCALES.get(found["scale"], 1)
    if words := found["words"]:
        return Decimal(_spelled(re.findall(rf"\b(?:{_WORDS})\b", words)))
    # A year is read digit by digit.
    if len(han := found["han"]) > 2 and all(character in _DIGITS for character in han):
        return Decimal("".join(str(_DIGITS[character]) for character in han))
    return Decimal(_spelled(han))


def _spelled(words: Iterable[str]) -> int:
    total = group = digits = 0
    for word in words:
        if word in _DIGITS:
            digits += _DIGITS[word]
        elif word in _UNITS:
            group, digits = group + (digits or 1) * _UNITS[word], 0
        else:
            total, group, digits = total + (group + digits or 1) * _SCALES[word], 0, 0
    return total + group + digits

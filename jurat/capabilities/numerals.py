"""Numbers spelled out in English or Chinese."""

import re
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
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "万": 10**4, "亿": 10**8}

ENGLISH_NUMERALS = "|".join(word for word in (*_DIGITS, *_UNITS, *SCALES) if word.isascii())
HAN_NUMERALS = "".join(word for word in (*_DIGITS, *_UNITS, *SCALES) if not word.isascii())


def english_number(words: str) -> Decimal:
    return Decimal(_spelled(re.findall(rf"\b(?:{ENGLISH_NUMERALS})\b", words)))


def han_number(characters: str) -> Decimal:
    # A year is read digit by digit.
    if len(characters) > 2 and all(character in _DIGITS for character in characters):
        return Decimal("".join(str(_DIGITS[character]) for character in characters))
    return Decimal(_spelled(characters))


def _spelled(words: Iterable[str]) -> int:
    total = group = digits = 0
    for word in words:
        if word in _DIGITS:
            digits += _DIGITS[word]
        elif word in _UNITS:
            group, digits = group + (digits or 1) * _UNITS[word], 0
        else:
            total, group, digits = total + (group + digits or 1) * SCALES[word], 0, 0
    return total + group + digits

"""Numbers in digits, in English words, in Chinese characters and in Roman numerals."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth"
    " fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
# Both lists run from 1 to 20.
CARDINALS, ORDINALS = [*_SMALL.split()[1:], "twenty"], _RANKS.split()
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
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12, "万": 10**4, "亿": 10**8}
SCALES |= {"lakh": 10**5, "crore": 10**7}
SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "mio": 10**6, "b": 10**9, "bn": 10**9}
_ROMAN = {
    "M": 1000, "CM": 900, "D": 500, "CD": 400, "C": 100, "XC": 90, "L": 50, "XL": 40,
    "X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1,
}  # fmt: skip

HAN_NUMERALS = "".join(word for word in (*_DIGITS, *_UNITS, *SCALES) if not word.isascii())
_WORD = rf"(?:{'|'.join(word for word in (*_DIGITS, *_UNITS, *SCALES) if word.isascii())})\b"
# "Twenty one" and "two hundred" are one number, and "two one-year terms" has two.
_JOIN = (
    r"(?:(?<=ty)|(?<=hundred)|(?<=thousand)|(?<=illion)|(?<=lakh)|(?<=crore))[ -]{1,3}"
    r"|(?<!ty)(?<!red)(?<!sand)(?<!ion)(?<!lakh)(?<!crore)[ -]{1,3}(?=hundred|thousand|\w+illion|lakh|crore)"
)
ENGLISH_NUMBER = (
    rf"\b(?=[zotfsen]){_WORD}"
    rf"(?:(?:{_JOIN}|(?:(?<=hundred)|(?<=thousand)|(?<=illion))(?:,? and |, )){_WORD}){{0,20}}"
    r"(?: and (?:one|a)[ -]half\b)?"
)
_IN_DIGITS = r"\d{1,3}(?:[ '，]\d{3}(?!\d|,\d{3})){1,5}(?:[.,]\d+)?|(?:(?<![^ $£€(])\.)?\d+(?:[.,]\d+)*"
# What follows the first digits of "3万5千" or "1亿2000万".
_HAN_SCALES = (
    r"[百千万亿]{1,3}(?!分之)(?:零?(?:\d{1,4}|[一二两三四五六七八九])[十百千万]{1,2}){0,6}"
    r"(?:零?\d{1,4}(?=[美港欧日]?元))?"
)
_NUMBER = re.compile(
    rf"(?=[\d.{HAN_NUMERALS}]|\b[zotfsen][nweohil])(?:(?P<digits>{_IN_DIGITS})"
    r"(?:[ -]?(?P<scale>hundred|thousand|[mb]illion|trillion|lakh|crore)s?\b|(?P<short>k|m[mn]?|bn?)\b"
    rf"| ?(?P<rest>{_HAN_SCALES}))?|(?P<words>{ENGLISH_NUMBER})"
    rf"|(?P<han>[{HAN_NUMERALS}]+)(?:点(?P<decimals>[零〇一二三四五六七八九]{{1,4}})(?P<times>[万亿])?)?)",
    re.ASCII,
)
_POINT_DECIMAL = re.compile(r"(?:\d*|\d{1,3}(?:[ ',，]\d{3})+|\d\d?(?:,\d\d)+,\d{3})(?:\.\d+)?")
_COMMA_DECIMAL = re.compile(r"(?:\d+|\d{1,3}(?:[ .']\d{3})+)(?:,\d\d?)?")
_MAY_BE_TWO = re.compile(r"\d+,\d\d?|\d+[ ，][1-9]\d\d(?:\.\d+)?")
_LEFT_OVER_BEFORE = re.compile(
    rf"(?<=\d[/⁄点万亿])|(?<=[{HAN_NUMERALS}]点)|(?:(?<=\d[ ,，])|(?<=\d, ))0\d\d(?!\d)"
)
_LEFT_OVER_AFTER = re.compile(r"\d| ?[¼-¾⅐-⅞]| \d[/⁄]\d(?![\d/])|(?<=\d)[ ,，]{1,2}0\d\d(?!\d)", re.ASCII)
# "三万五" is 35,000 in speech, and in "十万一次付清" the last numeral belongs to the next word.
_CLIPPED = re.compile(r"[百千万亿][一二两三四五六七八九1-9]\Z")
_LONGEST = 24


class Number(NamedTuple):
    start: int
    end: int
    value: Decimal | None
    """The number's value. None if it cannot be told, as when digits are left over beside it."""
    may_be_two: bool
    """Whether it may be two numbers, as `12 500` and `12,50` are in a list or a table."""


def find_numbers(folded: str) -> Iterator[Number]:
    """Yields every number of a text that has been through `fold`, in order. No digit is left out."""
    for match in _NUMBER.finditer(folded):
        start, end = match.span()
        is_unclear = (
            (end - start > _LONGEST and not match["words"])
            or (not match["words"] and _LEFT_OVER_BEFORE.match(folded, start))
            or (not (match["words"] or match["han"]) and _LEFT_OVER_AFTER.match(folded, end))
            or _CLIPPED.search(match[0])
        )
        may_be_two = bool(_MAY_BE_TWO.fullmatch(match["digits"] or ""))
        yield Number(start, end, None if is_unclear else _value(match), may_be_two)


def _value(match: re.Match[str]) -> Decimal | None:
    if words := match["words"]:
        whole, half, _ = re.sub("and (?:one|a)[ -]half", "+", words).partition("+")
        return english_number(whole) + (Decimal("0.5") if half else 0)
    if match["han"]:
        decimals = "".join(str(_DIGITS[digit]) for digit in match["decimals"] or "")
        return (han_number(match["han"]) + Decimal(f"0.{decimals}0")) * SCALES.get(match["times"], 1)
    if _POINT_DECIMAL.fullmatch(digits := match["digits"]):
        plain = re.sub(r"[^\d.]", "", digits)
    elif _COMMA_DECIMAL.fullmatch(digits):
        plain = re.sub(r"[^\d,]", "", digits).replace(",", ".")
    else:
        return None
    if match["short"]:
        return Decimal(plain) * SHORT_SCALES[match["short"]]
    return _total([plain, *re.findall(r"[a-z]+|\d+|.", match["scale"] or match["rest"] or "")])


def english_number(words: str) -> Decimal:
    return _total(re.findall(rf"\b{_WORD}", words))


def han_number(characters: str) -> Decimal:
    # A year is read digit by digit.
    if len(characters) > 2 and all(character in _DIGITS for character in characters):
        return Decimal("".join(str(_DIGITS[character]) for character in characters))
    return _total(characters)


def roman_number(letters: str) -> int:
    values = [_ROMAN[letter] for letter in letters]
    return sum(-it if it < then else it for it, then in zip(values, [*values[1:], 0], strict=True))


def roman_numeral(number: int) -> str:
    letters = ""
    for letter, value in _ROMAN.items():
        count, number = divmod(number, value)
        letters += letter * count
    return letters


def han_numeral(number: int, digits: str = "零一二三四五六七八九", units: str = "十百千") -> str:
    """Writes a number from 1 to 9,999 in Chinese characters."""
    text = ""
    for power, digit in zip(reversed(range(len(str(number)))), map(int, str(number)), strict=True):
        if digit:
            text += digits[digit] + (units[power - 1] if power else "")
        elif not text.endswith(digits[0]):
            text += digits[0]
    return re.sub("^一十", "十", text.rstrip(digits[0]))


def plain(value: Decimal) -> str:
    """Writes a number with no exponent, separator or trailing zero."""
    return f"{value.normalize():f}"


def _total(words: Iterable[str]) -> Decimal:
    total = group = digits = Decimal(0)
    for word in words:
        if word in _UNITS:
            group, digits = group + (digits or 1) * _UNITS[word], Decimal(0)
        elif word in SCALES:
            # A larger scale multiplies all that came before it, as in "一万亿".
            lower, total = (total, Decimal(0)) if total < SCALES[word] else (Decimal(0), total)
            total += (lower + group + digits or 1) * SCALES[word]
            group = digits = Decimal(0)
        else:
            digits += _DIGITS[word] if word in _DIGITS else Decimal(word)
    return total + group + digits

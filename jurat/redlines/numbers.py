"""Writes a number the way that another one is written: in digits, English words, 汉字 or 大写."""

import re
from decimal import Decimal

from jurat.text.characters import fold
from jurat.text.numerals import CARDINALS, SCALES, SHORT_SCALES, han_numeral, plain

_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ENGLISH_SCALES = ((10**9, "billion"), (10**6, "million"), (1000, "thousand"), (100, "hundred"))
_ORDINARY, _FINANCIAL = ("零一二三四五六七八九", "十百千"), ("零壹贰叁肆伍陆柒捌玖", "拾佰仟")
_IN_DIGITS = re.compile(r"(?P<whole>\d{1,3}(?:,\d{3})+|\d+)(?:\.(?P<decimals>\d+))?(?P<scale>[ -]?\D+)?")
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")


def written_like(model: str, value: Decimal, *, is_counted: bool = False) -> str | None:
    """Returns a value in a number's style, or None if that cannot express it.

    `is_counted` says that a Chinese measure follows, before which two is 两.
    """
    folded = fold(model)
    if folded[0].isdigit():
        digits = _in_digits(model, folded, value)
        return digits and (digits if model[0].isascii() else digits.translate(_FULL_WIDTH))
    whole, _, decimals = plain(value).partition(".")
    if folded[0].isascii():
        if decimals not in ("", "5") or not int(whole):
            return None
        words = _english(int(whole)) + (" and one-half" if decimals else "")
        if model.isupper():
            return words.upper()
        return words.title().replace(" And ", " and ") if model[0].isupper() else words
    signs = _FINANCIAL if re.search(f"[{_FINANCIAL[0][1:]}{_FINANCIAL[1]}]", folded) else _ORDINARY
    if is_counted and value == 2 and signs is _ORDINARY:
        return "两"
    point = "点" + "".join(signs[0][int(it)] for it in decimals) if decimals else ""
    return _chinese(int(whole), signs) + point


def _in_digits(model: str, folded: str, value: Decimal) -> str | None:
    if not (parts := _IN_DIGITS.fullmatch(folded)):
        return None
    is_grouped = "," in parts["whole"] or (len(parts["whole"]) < 4 and folded.isascii())
    if parts["scale"]:
        scale = (SCALES | SHORT_SCALES).get(parts["scale"].strip(" -"))
        if scale and value >= scale and not value * 100 % scale:
            return plain(value / scale) + model[parts.start("scale") :]
    keeps_cents = not parts["scale"] and parts["decimals"] == "00"
    number = value.quantize(Decimal("0.01")) if keeps_cents else value.normalize()
    return f"{number:,f}" if is_grouped else f"{number:f}"


def _english(number: int) -> str:
    for scale, word in _ENGLISH_SCALES:
        if number >= scale:
            rest = f" {_english(number % scale)}" if number % scale else ""
            return f"{_english(number // scale)} {word}{rest}"
    if number <= len(CARDINALS):
        return CARDINALS[number - 1]
    return _TENS[number // 10 - 2] + (f"-{CARDINALS[number % 10 - 1]}" if number % 10 else "")


def _chinese(number: int, signs: tuple[str, str]) -> str:
    for scale, word in ((10**8, "亿"), (10**4, "万")):
        if number >= scale:
            high, low = divmod(number, scale)
            rest = re.sub("^十", "一十", _chinese(low, signs)) if low else ""
            return _chinese(high, signs) + word + ("零" if 0 < low < scale // 10 else "") + rest
    return han_numeral(number, *signs) or "零"

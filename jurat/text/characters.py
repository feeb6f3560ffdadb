"""Classes of characters, the width of a text, and the folded forms that patterns are matched against."""

import re
import unicodedata
from typing import Literal

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HAN_RUN = re.compile(f"[{HAN}]+")
# One Chinese character says about as much as this many letters of English.
HAN_WIDTH = 3

_FOLD = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；："}
    | {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
    | {code: code - 0xFEE0 + 32 for code in range(ord("Ａ"), ord("Ｚ") + 1)}
    # Arabic, Persian, Devanagari and Thai digits.
    | {zero + digit: ord("0") + digit for zero in (0x660, 0x6F0, 0x966, 0xE50) for digit in range(10)}
    | dict.fromkeys(map(ord, "\t\n\r\f\xa0\u2009\u202f\u3000"), ord(" "))
    | str.maketrans("○￥￡‐‑’貳參陸萬億兩圓圆個", "〇¥£--'贰叁陆万亿两元元个")
)
# `str.translate` takes a lookup for each character of a text that is not all ASCII.
_FOLD_ASCII = bytes(_FOLD.get(code, code) if code < 128 else code for code in range(256))
_FOLDED_BEYOND_ASCII = re.compile(f"[{''.join(chr(code) for code in _FOLD if code > 127)}]+")
_BREAK_BETWEEN_DIGITS = re.compile(r"[\t\n\r\f](?<=\d.)(?=\d)", re.DOTALL)
_ENGLISH_OPENING = re.compile(r"\W*[A-Za-z]")
_LOWER_CASE_WORD = re.compile(r"(?<![A-Za-z])[a-z]{2,}")
_SPACING = re.compile(r"[\s\x00-\x08\ud800-\udfff]+")


def width(text: str) -> int:
    """Returns the length in characters of English."""
    if text.isascii():
        return len(text)
    return len(text) + (HAN_WIDTH - 1) * sum(map(len, HAN_RUN.findall(text)))


def fold(text: str) -> str:
    """Returns the text at the same offsets, in lower case and half width, with plain spaces.

    A tab or a line break between two digits becomes a newline, since it never groups thousands.
    """
    return "\n".join(map(_folded, _BREAK_BETWEEN_DIGITS.split(text)))


def _folded(text: str) -> str:
    lowered = text.encode(errors="surrogatepass").translate(_FOLD_ASCII).decode(errors="surrogatepass")
    return lowered if text.isascii() else _FOLDED_BEYOND_ASCII.sub(lambda it: it[0].translate(_FOLD), lowered)


def normalized(text: str) -> str:
    """Returns the text in NFKC, but keeps `$500¹` and `1½` from turning into `$5001` and `11⁄2`."""
    return unicodedata.normalize("NFKC", re.sub("[⁰¹²³⁴-⁹₀-₉¼-¾⅐-⅞]+", r" \g<0> ", text))


def one_line(text: str) -> str:
    """Returns the text with one space for each run of spaces, line breaks and control characters."""
    return _SPACING.sub(" ", text).strip()


def language_to_answer(message: str) -> Literal["en", "zh"]:
    """Returns the language for a reply: Chinese if the message has any, unless as a name among English."""
    is_english = not HAN_RUN.search(message) or (
        _ENGLISH_OPENING.match(message) and len(_LOWER_CASE_WORD.findall(message)) >= 2
    )
    return "en" if is_english else "zh"

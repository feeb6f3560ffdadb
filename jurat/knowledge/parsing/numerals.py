"""Spells the automatic number of a list item, by Word's names for the formats."""

import re

from jurat.text.numerals import CARDINALS, ORDINALS, han_numeral, roman_numeral

_SEQUENCES = {
    "cardinalText": [word.title() for word in CARDINALS],
    "ordinalText": [word.title() for word in ORDINALS],
    "ideographTraditional": list("甲乙丙丁戊己庚辛壬癸"),
    "ideographZodiac": list("子丑寅卯辰巳午未申酉戌亥"),
    "ideographEnclosedCircle": [chr(0x3220 + index) for index in range(10)],
    "decimalEnclosedCircle": [chr(0x2460 + index) for index in range(20)],
    "decimalEnclosedCircleChinese": [chr(0x2460 + index) for index in range(20)],
    "decimalEnclosedParen": [chr(0x2474 + index) for index in range(20)],
    "decimalEnclosedFullstop": [chr(0x2488 + index) for index in range(20)],
}
_COUNTING = ("chineseCounting", "japaneseCounting", "taiwaneseCounting")


def spell(number: int, style: str) -> str:
    if style == "none":
        return ""
    if style == "decimalZero":
        return f"{number:02}"
    if not 0 < number < 10_000:
        return str(number)
    if number <= len(_SEQUENCES.get(style, ())):
        return _SEQUENCES[style][number - 1]
    if style.startswith(_COUNTING):
        return han_numeral(number)
    match style:
        case "upperRoman" | "lowerRoman":
            return roman_numeral(number) if style == "upperRoman" else roman_numeral(number).lower()
        case "upperLetter" | "lowerLetter":
            repeats, index = divmod(number - 1, 26)
            return chr(ord("A" if style == "upperLetter" else "a") + index) * (repeats + 1)
        case "ordinal":
            suffix = None if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
            return f"{number}{suffix or 'th'}"
        case "chineseLegalSimplified":
            return han_numeral(number, "零壹贰叁肆伍陆柒捌玖", "拾佰仟")
        case "ideographLegalTraditional":
            return han_numeral(number, "零壹貳參肆伍陸柒捌玖", "拾佰仟")
        case "ideographDigital" | "taiwaneseDigital":
            return "".join("〇一二三四五六七八九"[int(digit)] for digit in str(number))
    return str(number)


def as_cited(number: str) -> str:
    """Drops the final dot of a number such as "2.1.", since a contract cites that clause as "2.1"."""
    return number[:-1] if re.fullmatch(r"(?:\d+\.){2,}", number) else number

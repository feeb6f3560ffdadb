"""The sums of money and the rates that a text states."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from jurat.text.characters import fold
from jurat.text.mentions import Mention
from jurat.text.numerals import (
    ENGLISH_NUMBER,
    HAN_NUMERALS,
    SHORT_SCALES,
    Number,
    english_number,
    find_numbers,
    han_number,
    plain,
)

_GAP = " {0,4}"
_CODES = "usd eur gbp cny jpy hkd sgd aud cad chf inr nzd krw sek nok dkk twd brl mxn zar aed"
_SIGNS = {code: code.upper() for code in _CODES.split()} | {
    **dict.fromkeys(("us$", "us $", "u.s.$", "u.s. $", "usd$", "usd $", "$", "美元"), "USD"),
    **dict.fromkeys(("rmb", "rmb¥", "人民币", "人民币¥", "¥"), "CNY"),
    **dict.fromkeys(("hk$", "港币"), "HKD"),
    **dict.fromkeys(("c$", "ca$", "cad$", "cad $", "cdn$", "cdn $"), "CAD"),
    **dict.fromkeys(("a$", "au$", "aud$", "aud $"), "AUD"),
    **dict.fromkeys(("₹", "rs", "rs."), "INR"),
    **{"s$": "SGD", "nz$": "NZD", "nt$": "TWD", "r$": "BRL", "jp¥": "JPY", "£": "GBP", "€": "EUR"},
}
_NAMES = {code: code.upper() for code in _CODES.split()} | {
    **dict.fromkeys(("dollar", "us dollar", "u.s. dollar", "united states dollar", "美元", "美金"), "USD"),
    **dict.fromkeys(("pounds sterling", "british pound", "英镑"), "GBP"),
    **dict.fromkeys(("rmb", "yuan", "renminbi", "元", "元人民币", "人民币"), "CNY"),
    **dict.fromkeys(("hong kong dollar", "港元", "港币", "元港币"), "HKD"),
    **dict.fromkeys(("yen", "japanese yen", "日元"), "JPY"),
    **dict.fromkeys(("euro", "欧元", "€"), "EUR"),
    **{"canadian dollar": "CAD", "australian dollar": "AUD", "singapore dollar": "SGD", "swiss franc": "CHF"},
    **{"pound": "GBP", "rupee": "INR"},
}
_POINT_GROUPS_THOUSANDS = {"EUR", "SEK", "NOK", "DKK", "BRL"}
_PARTS = {"百": 1, "千": 10, "万": 100}


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_SIGN = re.compile(rf"(?<![a-z])({_any_of(_SIGNS)})(?:\(?[大小]写\)?)?[:：]?{_GAP}\Z")
_NAME = re.compile(
    rf"\)?{_GAP}(?:and (?:no|00)/100 )?({_any_of(_NAMES)})(?:(?<![a-z])|s?(?![a-z]))"
    rf"(?:零?([{HAN_NUMERALS}])角)?(?:零?([{HAN_NUMERALS}])分(?![期别批]))?(?:整|正(?![式常在]))?"
)
_CENTS = re.compile(rf",? and ({ENGLISH_NUMBER}) cents?\b| and (\d\d)/100\b")
_PER_CENT = re.compile(r" ?(?:%|‰)|\)? (?:per ?cent|percentage points?)\b")
_PART_OF = re.compile(r"([百千万])分之 ?\Z")
_FRACTION = re.compile(r"(?:half of |quarter of |tenths? of )\Z")
_IN_FIGURES = re.compile(r"\D{0,14}(?<!and )\d")
_RESTATES = re.compile(r" {0,3}[(,，]? {0,2}(?:即|[大小]写[:：]?)? {0,2}")
_SPACED_SCALE = re.compile(r" (m[mn]?|mio|bn)(?![\w-])")
_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}\.(\d{3})")
# The scale of "$1-2 million" belongs to both of its numbers.
_SHARED_SCALE = re.compile(
    r"(?<=\d) ?(?:[-–~至到]|to) ?[\d.]{1,6} ?(?:(?:[mb]illion|thousand|k|mm?|bn)\b|[万亿])"
)
_LABELLED = re.compile(r"\b(?:clause|section|item|no\.|tier|level|phase|year|month|option) \Z")
_CURRENCY = re.compile(rf"(?<![a-z])({_any_of(_SIGNS | _NAMES)})(?:(?<![a-z])|s?(?![a-z]))")


def find_amounts(text: str) -> list[Mention]:
    """Returns money ("5000 USD") and rates ("1.5%"), in order.

    Words and figures that agree are one mention. An amount whose value cannot be told is left out.
    """
    folded = fold(text)
    found: list[Mention] = []
    for mention in _amounts(folded):
        if found and _restates(folded, found[-1], mention) and _agree(found[-1], mention):
            first = found.pop()
            closed = folded.startswith(")", mention.end) and "(" in folded[first.end : mention.start]
            # A bare sign says less than a currency's name: "ten Canadian dollars ($10)".
            value = mention.value if first.value.endswith("USD") else first.value
            mention = Mention(first.start, mention.end + closed, value)
        found.append(mention)
    return found


def find_amount_mismatches(text: str) -> list[tuple[Mention, Mention]]:
    """Returns the amounts that are given in both words and figures, where the two differ."""
    folded = fold(text)
    return [
        (first, second)
        for first, second in pairwise(_amounts(folded))
        if _restates(folded, first, second)
        and re.search("[(即写]", folded[first.end : second.end])
        and first.value.lstrip("0123456789.") == second.value.lstrip("0123456789.")
        and not _agree(first, second)
    ]


def currencies_in(text: str) -> set[str]:
    """Returns the code of each currency that the text names, with or without a sum."""
    return {_SIGNS.get(name) or _NAMES[name] for name in _CURRENCY.findall(fold(text))}


def _agree(first: Mention, second: Mention) -> bool:
    return first.value.split()[0] == second.value.split()[0]


def _restates(folded: str, first: Mention, second: Mention) -> bool:
    in_figures = [bool(_IN_FIGURES.match(folded, it.start, it.end)) for it in (first, second)]
    return in_figures[0] != in_figures[1] and bool(_RESTATES.fullmatch(folded, first.end, second.start))


def _amounts(folded: str) -> Iterator[Mention]:
    reached = 0
    for number in find_numbers(folded):
        if number.start < reached or number.value is None:
            continue
        if mention := _rate(folded, number, number.value) or _money(folded, number, number.value, reached):
            reached = mention.end
            yield mention


def _rate(folded: str, number: Number, value: Decimal) -> Mention | None:
    start, end = number.start, number.end
    if number.may_be_two and "," not in folded[start:end]:
        return None
    if part := _PART_OF.search(folded, max(0, start - 4), start):
        return Mention(part.start(), end, f"{plain(value / _PARTS[part[1]])}%")
    sign = _PER_CENT.match(folded, end)
    if not sign or _FRACTION.search(folded, max(0, start - 12), start):
        return None
    return Mention(start, sign.end(), f"{plain(value / (10 if '‰' in sign[0] else 1))}%")


def _money(folded: str, number: Number, value: Decimal, reached: int) -> Mention | None:
    start, end = number.start, number.end
    written = folded[start:end]
    if written[-1].isdigit() and (scale := _SPACED_SCALE.match(folded, end)):
        value, end = value * SHORT_SCALES[scale[1]], scale.end()
    sign, name = _SIGN.search(folded, max(reached, start - 14), start), _NAME.match(folded, end)
    if name and sign and name[0].startswith(")"):
        name = None
    currency = _SIGNS[sign[1]] if sign else None
    if name:
        # Pounds are also a weight.
        if (
            name[1] == "pound"
            and not sign
            and not folded[name.end() : name.end() + 6].lstrip().startswith(("(£", "(gbp"))
        ):
            return None
        if not currency or name[1] not in ("元", "dollar"):
            currency = _NAMES[name[1]]
        value += han_number(name[2] or "") / 10 + han_number(name[3] or "") / 100
        end = name.end()
        if written[0].islower() and (cents := _CENTS.match(folded, end)):
            value += (english_number(cents[1]) if cents[1] else Decimal(cents[2])) / 100
            end = cents.end()
    elif written in HAN_NUMERALS and len(written) == 1:
        return None
    if not currency or _is_ambiguous(folded, number, sign[1] if sign else "", currency):
        return None
    return Mention(sign.start() if sign else start, end, f"{plain(value)} {currency}")


def _is_ambiguous(folded: str, number: Number, sign: str, currency: str) -> bool:
    """Whether an amount is ambiguous, as "$10 200", "Tier 1 500 EUR", "EUR 1.250" or "$1-2 million"."""
    if number.may_be_two:
        return sign == "$" or bool(_LABELLED.search(folded, max(0, number.start - 9), number.start))
    if decimals := _THREE_DECIMALS.fullmatch(folded, number.start, number.end):
        return currency in _POINT_GROUPS_THOUSANDS or decimals[1] == "000"
    return bool(_SHARED_SCALE.match(folded, number.end))

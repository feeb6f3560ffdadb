"""The dates, amounts and periods that a text states, in English or Chinese, each in one standard form."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from jurat.capabilities.numerals import ENGLISH_NUMERALS, HAN_NUMERALS, SCALES, english_number, han_number


class Mention(NamedTuple):
    start: int
    end: int
    value: str


# One character for one, so that offsets hold.
_FOLD = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F) if chr(code) not in "，；："}
    | {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}
    | {code: code - 0xFEE0 + 32 for code in range(ord("Ａ"), ord("Ｚ") + 1)}
    | dict.fromkeys(map(ord, "\t\n\r\f\xa0\u2009\u202f\u3000"), ord(" "))
    | str.maketrans("○￥￡‐‑’貳參陸萬億兩圓圆個", "〇¥£--'贰叁陆万亿两元元个")
)
_GAP = " {0,4}"
_SPACE = " {1,6}"
_FIGURES = r"(?<![\d.])(?<!\d,)(?:\d{1,3}(?:,\d{3}){1,5}|\d{1,15})(?:\.\d{1,6})?(?!\d|[.,]\d)"
_WORD = rf"(?:{ENGLISH_NUMERALS})\b"
_WORDS = (
    rf"\b(?=[zotfsen]){_WORD}"
    rf"(?:(?:[ -]{{1,3}}|(?:(?<=hundred)|(?<=thousand)|(?<=illion))(?:,? and |, )){_WORD}){{0,20}}"
    r"(?: and (?:one|a)[ -]half\b)?"
)
_HAN = rf"(?<![{HAN_NUMERALS}\d点])[{HAN_NUMERALS}]{{1,24}}(?:点[零〇一二三四五六七八九]{{1,4}}[万亿]?)?"

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_FIRST_NINE = "first second third fourth fifth sixth seventh eighth ninth"
_TEENS = "tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth"
_ORDINALS = {
    word: day
    for day, word in enumerate(
        [
            *f"{_FIRST_NINE} {_TEENS} twentieth".split(),
            *(f"twenty {word}" for word in _FIRST_NINE.split()),
            *("thirtieth", "thirty first"),
        ],
        1,
    )
}
_DAY = rf"(?P<day>\d{{1,2}}|{'|'.join(_ORDINALS).replace(' ', '[ -]')})(?: ?(?:st|nd|rd|th))?"
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d)(?!\d|[.,]\d{3})"
_ANY_YEAR = re.compile(r"(?:1[89]|2[01])\d\d|[一二][〇零o0九][〇零o0一二三四五六七八九]{2}")
_HAN_SMALL = r"\d{1,2}|[一二三四五六七八九十]{1,3}"
# Where two overlap, the earlier form wins.
_DATES = tuple(
    re.compile(form, re.ASCII)
    for form in (
        rf"\b{_MONTH}{_GAP}(?:the )?{_DAY}(?:{_GAP},{_GAP}|{_SPACE}){_YEAR}",
        rf"\b(?<!\d\.){_DAY}(?:{_SPACE}day)?(?:{_SPACE}of)?[ -]{{0,4}}{_MONTH}{_GAP}[,-]?{_GAP}{_YEAR}",
        rf"\b{_MONTH}(?: of|,)?{_SPACE}{_YEAR}",
        rf"(?<![\w./-]){_YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)(?!\d|[-/.]\d)",
        rf"(?<!\d)(?P<year>{_ANY_YEAR.pattern}){_GAP}年{_GAP}(?P<month>{_HAN_SMALL}){_GAP}月"
        rf"(?:{_GAP}(?P<day>{_HAN_SMALL}){_GAP}[日号])?",
    )
)
_NUMERIC_DATE = re.compile(rf"(?<![\w./-])(\d\d?)([-/.])(\d\d?)\2{_YEAR}(?![-/.]\d)", re.ASCII)
_AROUND_A_YEAR = 50

_CODES = "usd eur gbp cny jpy hkd sgd aud cad chf inr nzd krw sek nok dkk twd brl mxn zar aed"
_SIGNS = {code: code.upper() for code in _CODES.split()} | {
    **dict.fromkeys(("us$", "us $", "u.s.$", "u.s. $", "usd$", "usd $", "$", "美元"), "USD"),
    **dict.fromkeys(("rmb", "rmb¥", "人民币", "人民币¥", "¥"), "CNY"),
    **dict.fromkeys(("hk$", "港币"), "HKD"),
    **dict.fromkeys(("c$", "ca$", "cad$", "cad $", "cdn$", "cdn $"), "CAD"),
    **dict.fromkeys(("a$", "au$", "aud$", "aud $"), "AUD"),
    **{
        "s$": "SGD",
        "nz$": "NZD",
        "nt$": "TWD",
        "r$": "BRL",
        "jp¥": "JPY",
        "£": "GBP",
        "€": "EUR",
        "₹": "INR",
    },
}
_NAMES = {code: code.upper() for code in _CODES.split()} | {
    **dict.fromkeys(("dollar", "us dollar", "u.s. dollar", "united states dollar", "美元", "美金"), "USD"),
    **dict.fromkeys(("pounds sterling", "british pound", "英镑"), "GBP"),
    **dict.fromkeys(("rmb", "yuan", "renminbi", "元", "元人民币", "人民币"), "CNY"),
    **dict.fromkeys(("hong kong dollar", "港元", "港币", "元港币"), "HKD"),
    **dict.fromkeys(("yen", "japanese yen", "日元"), "JPY"),
    **dict.fromkeys(("euro", "欧元", "€"), "EUR"),
    **{"canadian dollar": "CAD", "australian dollar": "AUD", "singapore dollar": "SGD", "swiss franc": "CHF"},
    "pound": "GBP",
}
_SHORT_SCALES = SCALES | {"k": 10**3, "m": 10**6, "mm": 10**6, "bn": 10**9, "千": 10**3}
_SHORT_SCALES |= {"百万": 10**6, "千万": 10**7}
_PARTS = {"百": 1, "千": 10, "万": 100}


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_NUMBER = re.compile(
    rf"(?=[\d{HAN_NUMERALS}]|\b[zotfsen][nweohil])"
    rf"(?:(?P<figures>{_FIGURES})(?: ?(?P<scale>(?:thousand|million|billion)\b|[百千]?万|亿|千(?=元))"
    rf"|(?P<short>k|mm?|bn)\b)?|(?P<words>{_WORDS})|(?P<han>{_HAN}))",
    re.ASCII,
)
_SIGN = re.compile(rf"(?<![a-z])({_any_of(_SIGNS)})(?:\(?[大小]写\)?)?[:：]?{_GAP}\Z")
_NAME = re.compile(
    rf"\)?{_GAP}(?:and (?:no|00)/100 )?({_any_of(_NAMES)})(?:(?<![a-z])|s?(?![a-z]))"
    rf"(?:零?([{HAN_NUMERALS}])角)?(?:零?([{HAN_NUMERALS}])分(?![期别批]))?(?:整|正(?![式常在]))?"
)
_CENTS = re.compile(rf",? and ({_WORDS}) cents?\b| and (\d\d)/100\b")
_PER_CENT = re.compile(r" ?(?:%|‰)|\)? (?:per ?cent|percentage points?)\b")
_PART_OF = re.compile(r"([百千万])分之 ?\Z")
_FRACTION = re.compile(r"(?:\d/|half of |quarter of |tenths? of )\Z")
_IN_FIGURES = re.compile(r"\D{0,14}(?<!and )\d")
_RESTATES = re.compile(r" {0,3}[(,，]? {0,2}(?:即|[大小]写[:：]?)? {0,2}")

_UNIT = re.compile(
    rf"(?:{_GAP}\( ?(?P<again>\d{{1,4}}|{_WORDS}) ?\))?"
    r"(?:[ -]{1,4}(?:(?:calendar|business|working|consecutive|full|clear|additional|successive) ){0,2}"
    r"(?P<english>hour|day|week|month|year)s?\b"
    r"| ?(?P<counted>个半?)?(?:工作|自然|日历|公历)?"
    r"(?P<chinese>小时|日(?![期元])|天|周年|周|星期|月|年(?![度级]))"
    r"(?P<half>半)?)",
    re.ASCII,
)
_DESIGNATORS = {"hour": "H", "day": "D", "week": "W", "month": "M", "year": "Y"} | dict(
    zip(("小时", "日", "天", "周", "星期", "月", "年", "周年"), "HDDWWMYY", strict=True)
)
_ANY_UNIT = re.compile("|".join(_DESIGNATORS))
_HALVES = {"Y": (12, "M"), "M": (30, "D"), "W": (7, "D"), "D": (24, "H")}
_DAYS = {"Y": 365, "M": 30, "W": 7, "D": 1}
_IN_A_CALENDAR = re.compile(r"(?:第|(?<!个)月|每[周季]度?|[同某这该任]) ?\Z")


def find_dates(text: str) -> list[Mention]:
    """ISO days and months, in order. 03/04/2024 is read only if the text shows which comes first."""
    folded = text.translate(_FOLD)
    found: list[Mention] = []
    for start, end in _near_years(folded):
        taken: set[int] = set()
        for form in _DATES:
            for match in form.finditer(folded, start, end):
                if not taken.isdisjoint(range(*match.span())):
                    continue
                # "30 February 2024" is not a way to say February.
                taken.update(range(*match.span()))
                parts = match.groupdict()
                if value := _iso(parts["year"], parts["month"], parts.get("day")):
                    found.append(Mention(*match.span(), value))
    return sorted([*found, *_numeric_dates(folded, found)])


def _near_years(folded: str) -> Iterator[tuple[int, int]]:
    start = end = 0
    for year in _ANY_YEAR.finditer(folded):
        if year.start() - _AROUND_A_YEAR > end:
            yield start, end
            start = year.start() - _AROUND_A_YEAR
        end = year.end() + _AROUND_A_YEAR
    yield start, end


def _numeric_dates(folded: str, spelled: list[Mention]) -> Iterator[Mention]:
    matches = list(_NUMERIC_DATE.finditer(folded))
    readings = [(_iso(it["year"], it[3], it[1]), _iso(it["year"], it[1], it[3])) for it in matches]
    known = {mention.value for mention in spelled}
    orders = {
        order
        for both in readings
        for order in (0, 1)
        if both[order] and both[0] != both[1] and (both[1 - order] is None or both[order] in known)
    }
    orders |= {order for order, hint in enumerate(("dd/mm/yy", "mm/dd/yy")) if matches and hint in folded}
    for match, both in zip(matches, readings, strict=True):
        possible = {value for value in both if value}
        if len(possible) == 2 and len(orders) == 1:
            possible = {both[order] or "" for order in orders}
        if len(possible) == 1:
            yield Mention(*match.span(), possible.pop())


def _iso(year: str, month: str, day: str | None) -> str | None:
    number = _MONTHS.index(month[:3]) + 1 if month[:3] in _MONTHS else _whole(month)
    year = year if year.isascii() else re.sub("[o0]", "〇", year)
    try:
        value = date(_whole(year), number, _whole(day) if day else 1).isoformat()
    except ValueError:
        return None
    return value if day else value[:7]


def _whole(number: str) -> int:
    if not number.isascii():
        return int(han_number(number))
    return int(number) if number.isdigit() else _ORDINALS[number.replace("-", " ")]


def find_amounts(text: str) -> list[Mention]:
    """Money ("5000 USD") and rates ("1.5%"), in order. Words and figures that agree are one mention."""
    folded = text.translate(_FOLD)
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


def find_mismatches(text: str) -> list[tuple[Mention, Mention]]:
    """Amounts and periods given in both words and figures, where the two differ."""
    folded = text.translate(_FOLD)
    amounts = list(_amounts(folded))
    pairs = [
        (first, second)
        for first, second in pairwise(amounts)
        if _restates(folded, first, second)
        and re.search("[(即写]", folded[first.end : second.end])
        and first.value.lstrip("0123456789.") == second.value.lstrip("0123456789.")
        and not _agree(first, second)
    ]
    return sorted(pairs + [(first, again) for first, again in _periods(folded) if again])


def _agree(first: Mention, second: Mention) -> bool:
    return first.value.split()[0] == second.value.split()[0]


def _restates(folded: str, first: Mention, second: Mention) -> bool:
    in_figures = [bool(_IN_FIGURES.match(folded, it.start, it.end)) for it in (first, second)]
    return in_figures[0] != in_figures[1] and bool(_RESTATES.fullmatch(folded, first.end, second.start))


def _amounts(folded: str) -> Iterator[Mention]:
    reached = 0
    for number in _NUMBER.finditer(folded):
        if number.start() >= reached and (
            mention := _rate(folded, number) or _money(folded, number, reached)
        ):
            reached = mention.end
            yield mention


def _rate(folded: str, number: re.Match[str]) -> Mention | None:
    start, end = number.span()
    if part := _PART_OF.search(folded, max(0, start - 4), start):
        return Mention(part.start(), end, f"{_plain(_value(number) / _PARTS[part[1]])}%")
    sign = _PER_CENT.match(folded, end)
    if not sign or _FRACTION.search(folded, max(0, start - 12), start):
        return None
    return Mention(start, sign.end(), f"{_plain(_value(number) / (10 if '‰' in sign[0] else 1))}%")


def _money(folded: str, number: re.Match[str], reached: int) -> Mention | None:
    start, end = number.span()
    sign, name = _SIGN.search(folded, max(reached, start - 14), start), _NAME.match(folded, end)
    if name and sign and name[0].startswith(")"):
        name = None
    value, currency = _value(number), _SIGNS[sign[1]] if sign else None
    if name:
        # Pounds are also a weight.
        if (
            name[1] == "pound"
            and not sign
            and not re.match(r" ?\((?:£|gbp)", folded[name.end() : name.end() + 6])
        ):
            return None
        if not currency or name[1] not in ("元", "dollar"):
            currency = _NAMES[name[1]]
        value += han_number(name[2] or "") / 10 + han_number(name[3] or "") / 100
        end = name.end()
        if number["words"] and (cents := _CENTS.match(folded, end)):
            value, end = (
                value + (english_number(cents[1]) if cents[1] else Decimal(cents[2])) / 100,
                cents.end(),
            )
    elif number["han"] and len(number["han"]) == 1:
        return None
    return Mention(sign.start() if sign else start, end, f"{_plain(value)} {currency}") if currency else None


def _value(number: re.Match[str]) -> Decimal:
    if figures := number["figures"]:
        return Decimal(figures.replace(",", "")) * _SHORT_SCALES.get(number["scale"] or number["short"], 1)
    if words := number["words"]:
        whole, half, _ = re.sub("and (?:one|a)[ -]half", "+", words).partition("+")
        return english_number(whole) + (Decimal("0.5") if half else 0)
    whole, _, rest = number["han"].partition("点")
    fraction = "".join(str(han_number(digit)) for digit in rest.rstrip("万亿"))
    return (han_number(whole) + Decimal(f"0.{fraction}0")) * SCALES.get(rest[-1:], 1)


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}"


def find_periods(text: str) -> list[Mention]:
    """ISO 8601 durations, in order. Business days count as days. Where words and figures differ, neither."""
    folded = text.translate(_FOLD)
    if not _ANY_UNIT.search(folded):
        return []
    halves = (Mention(*it.span(), "P6M") for it in re.finditer("半(?<![上下前后]半)年(?!度)", folded))
    return sorted([*(first for first, again in _periods(folded) if not again), *halves])


def _periods(folded: str) -> Iterator[tuple[Mention, Mention | None]]:
    """Each period, and its repetition in brackets if that differs."""
    reached = 0
    for number in _NUMBER.finditer(folded):
        start, end = number.span()
        unit = _UNIT.match(folded, end)
        if start < reached or not unit or number["short"]:
            continue
        count, word = _value(number), unit["english"] or unit["chinese"]
        if count >= (1000 if word in ("年", "year") else 10_000) or (word == "月" and not unit["counted"]):
            continue
        if unit["chinese"] and _IN_A_CALENDAR.search(folded, max(0, start - 4), start):
            continue
        half = Decimal("0.5") if unit["half"] or unit["counted"] == "个半" else 0
        value, reached = _duration(count + half, _DESIGNATORS[word]), unit.end()
        repeated = unit["again"]
        if (
            repeated
            and (again := Decimal(repeated) if repeated.isdigit() else english_number(repeated)) != count
        ):
            other = Mention(unit.start("again") - 1, reached, _duration(again, _DESIGNATORS[word]))
            yield Mention(start, end, value), other
        else:
            yield Mention(start, reached, value), None


def _duration(count: Decimal, designator: str) -> str:
    if count % 1 and designator in _HALVES:
        factor, designator = _HALVES[designator]
        count *= factor
    return f"P{'T' * (designator == 'H')}{round(count)}{designator}"


def days_in(period: str) -> int:
    """For comparing periods: twelve months are a year of 365 days, and hours are rounded up to days."""
    days = 0
    for count, designator in re.findall(r"(\d+)([YMWDH])", period):
        if designator == "M":
            days += int(count) // 12 * 365 + int(count) % 12 * 30
        else:
            days += -(-int(count) // 24) if designator == "H" else int(count) * _DAYS[designator]
    return days

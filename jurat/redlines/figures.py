"""Changes one period, sum or rate of a sentence to a playbook's limit, and nothing else of the sentence."""

import re
from collections.abc import Iterator
from decimal import Decimal

from jurat.capabilities.clause_review.figures import figure_of, figures_like
from jurat.capabilities.playbooks.fees import fees_in
from jurat.capabilities.playbooks.schema import quantity_of
from jurat.redlines.numbers import written_like
from jurat.text.amounts import find_amount_mismatches, find_amounts
from jurat.text.characters import fold
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.numerals import find_numbers
from jurat.text.periods import WORKING_DAYS, days_in, find_period_mismatches, find_periods

_UNITS = {"Y": ("year", "年"), "M": ("month", "个月"), "W": ("week", "周"), "D": ("day", "日")}
_UNITS["H"] = ("hour", "小时")
# A month is no exact number of days, so only the units of one family convert.
_SIZES = {"Y": ("months", 12), "M": ("months", 1), "W": ("hours", 168), "D": ("hours", 24), "H": ("hours", 1)}
_ENGLISH_UNIT = re.compile(
    r"(?i)(?P<gap>[ -]+)(?P<kind>(?:\w+ )*)(?P<unit>hour|day|week|month|year)(?P<s>s?)"
)
_KIND_OF_DAY = re.compile(r"(?i)(?:business|working|calendar|clear|contract) ")
_NOUN = re.compile(r"(?i) (?:\w+ ){0,1}?(?:terms?|periods?|extensions?|renewals?|warranty|notice period)\b")
_POSSESSIVE = re.compile(r"(['’])[sS]?(?= )")
_ARTICLE = re.compile(r"(?i)\b(a)n? \Z")
_VOWEL = re.compile(r"(?i)eigh|eleven|8|1[18]\b")
_NET = re.compile(r"(?<=\bnet[ -])\d{1,3}\b(?![,.]\d|%| ?days)")
_PART = re.compile(r"([百千万])分之 ?\Z")
_PARTS = {"百": 1, "千": 10, "万": 100}
_UNTIL = re.compile(r"(?:\b(?:to|until|through|end\w*|expir\w+|terminat\w+)\b[^,;]{0,20}|[至到]) ?\Z")
_REFERS_BACK = re.compile(r"(?:\b(?:such|said|that|this|the|those)(?: \w+)? |该|此|[上前]述的?)\Z")
_NEAR = 25


def with_limit(sentence: str, limit: str, following: str = "") -> Iterator[str]:
    """Yields the sentence with each of its figures of the limit's kind changed to the limit, in turn.

    A figure is passed over if the sentence, or what is `following` it, states it again in another way.
    """
    quantity = _quantity(sentence, limit)
    if not quantity or find_period_mismatches(sentence) or find_amount_mismatches(sentence):
        return
    for figure in _figures(sentence, quantity):
        if _is_stated_again(sentence, figure, following):
            continue
        changed: str | None = sentence
        for mention in reversed(figure):
            restate = _with_period if quantity.startswith("P") else _with_amount
            changed = changed and restate(changed, mention, quantity, limit)
        if changed and changed != sentence:
            yield changed


def states_a_figure(sentence: str, limit: str) -> bool:
    return bool(_figures(sentence, quantity_of(limit) or "P"))


def _quantity(sentence: str, limit: str) -> str | None:
    """Returns the limit's value. For a cap in fees that is their months, if neither side has a multiple."""
    if not (fees := fees_in(limit)) or (find_amounts(limit) and fees.multiple == 1):
        return quantity_of(limit)
    own = fees_in(sentence)
    return f"P{fees.months}M" if fees.months and own and own.multiple == fees.multiple else None


def _figures(sentence: str, quantity: str) -> list[list[Mention]]:
    """Returns the figures of a quantity's kind. One such as 六十日（60日） has two mentions."""
    folded = fold(sentence)
    if quantity.startswith("P"):
        nets = (Mention(*it.span(), f"P{it[0]}D") for it in _NET.finditer(folded))
        mentions = sorted([*find_periods(sentence), *nets])
    else:
        mentions = [it for it in find_amounts(sentence) if _unit(it.value) == _unit(quantity)]
    figures: list[list[Mention]] = []
    for mention in mentions:
        last = figures[-1][-1] if figures else None
        if last and last.value == mention.value and folded[last.end : mention.start].strip() == "(":
            figures[-1].append(mention)
        else:
            figures.append([mention])
    return figures


def _unit(amount: str) -> str:
    return amount.lstrip("0123456789.")


def _is_stated_again(sentence: str, figure: list[Mention], following: str) -> bool:
    """Whether other words would contradict a changed figure: a gloss, an end date or a reference to it."""
    start, end, value = figure[0].start, figure[-1].end, figure[0].value
    folded, text = fold(sentence), f"{sentence} {following}"
    numbers = [it for it in find_numbers(folded) if not start <= it.start < end]
    glosses = [folded[end : it.start] for it in numbers if 0 <= it.start - end < _NEAR]
    is_bracketed = folded[:start].endswith("(") or folded[start:end].count(")") > folded[start:end].count("(")
    if any(re.fullmatch(r"[^,.;，；]*[(即][^()]*", it) for it in glosses):
        return True
    if is_bracketed and any(0 <= start - it.end < _NEAR for it in numbers):
        return True
    if not value.startswith("P"):
        return False
    if any(_UNTIL.search(folded, 0, it.start) for it in find_dates(sentence)):
        return True
    again = (it for it in find_periods(text) if it.start >= end and days_in(it.value) == days_in(value))
    return any(_REFERS_BACK.search(fold(text), 0, it.start) for it in again)


def _with_period(sentence: str, mention: Mention, period: str, limit: str) -> str | None:
    written = sentence[mention.start : mention.end]
    before, after = sentence[: mention.start], sentence[mention.end :]
    numbers = list(find_numbers(fold(written)))
    if "半" in written:
        written, numbers = "一", list(find_numbers("一"))
    head_end = numbers[-1].end + fold(written).startswith(")", numbers[-1].end)
    head, tail = written[:head_end], written[head_end:]
    count, unit, own_unit = Decimal(period.strip("PTYMWDH")), period[-1], mention.value[-1]
    is_working = bool(WORKING_DAYS.search(limit))
    is_alike = is_working == bool(WORKING_DAYS.search(tail)) and all(
        it.value % 1 == 0 for it in numbers if it.value
    )
    (family, size), (own_family, own_size) = _SIZES[unit], _SIZES[own_unit]
    if is_alike and family == own_family and not count * size % own_size:
        count, unit = count * size / own_size, own_unit
    keeps_unit = is_alike and unit == own_unit
    if english := _ENGLISH_UNIT.fullmatch(tail):
        was_one = numbers[0].value == 1
        is_adjective = "-" in english["gap"] or (not english["s"] and (not was_one or _NOUN.match(after)))
        plural = "" if count == 1 or is_adjective else "s"
        kind = _KIND_OF_DAY.sub("", english["kind"]) + ("business " if is_working else "")
        words = english["kind"] + english["unit"] if keeps_unit else kind + _UNITS[unit][0]
        tail = english["gap"] + (f"{words}{plural}".upper() if tail.isupper() else words + plural)
        if possessive := _POSSESSIVE.match(after):
            after = (
                possessive[1] + ("" if plural else "S" if tail.isupper() else "s") + after[possessive.end() :]
            )
    elif not tail and head.isascii():
        if not keeps_unit:
            return None
    elif not (keeps_unit and tail):
        tail = " " * tail.startswith(" ") + ("个工作日" if is_working else _UNITS[unit][1])
    for number in reversed(numbers):
        is_counted = not tail.lstrip().startswith("日")
        if not (new := written_like(head[number.start : number.end], count, is_counted=is_counted)):
            return None
        head = head[: number.start] + new + head[number.end :]
    if article := _ARTICLE.search(before):
        before = before[: article.start()] + article[1] + ("n " if _VOWEL.match(head) else " ")
    read = [it.value for it in find_periods(head + (tail or " days"))]
    return before + head + tail + after if list(map(days_in, read)) == [days_in(period)] else None


def _with_amount(sentence: str, mention: Mention, amount: str, limit: str) -> str | None:
    written, value = sentence[mention.start : mention.end], Decimal(amount.split()[0].rstrip("%"))
    before, after = sentence[: mention.start], sentence[mention.end :]
    if not amount.endswith("%"):
        new = _restated(written, value)
        return before + new + after if new and [it.value for it in find_amounts(new)] == [amount] else None
    wanted = figure_of(limit)

    def exact(text: str) -> int:
        figures = figures_like(wanted, text, about_notice=False)
        levels = (it.size == value and not wanted.times_a_year for it in figures)
        return sum(
            is_level or it.excess_over(wanted) == 0 for it, is_level in zip(figures, levels, strict=True)
        )

    # Their rate may run by the year where the limit runs by the month.
    rates = [value * wanted.times_a_year / it for it in (1, 12, 52, 365)] if wanted.times_a_year else []
    for rate in (value, *rates):
        new = None if rate * 10_000 % 1 else _restated(written, rate)
        if new and len(find_amounts(new)) == 1 and exact(before + new + after) > exact(sentence):
            return before + new + after
    return None


def _restated(written: str, value: Decimal) -> str | None:
    """Returns a sum or a rate with the value in each of its numbers: the words and the digits alike."""
    folded = fold(written)
    for start, end, _, _ in reversed(list(find_numbers(folded))):
        if folded.startswith("分之", end):
            continue
        model, own, lead = written[start:end], value, ""
        if part := _PART.search(folded, 0, start):
            sign = next((it for it in (part[1], *_PARTS) if not value * _PARTS[it] % 1), part[1])
            start, own, lead = part.start(), value * _PARTS[sign], f"{sign}分之"
        elif folded[end:].lstrip().startswith("‰"):
            own = value * 10
        if not (new := written_like(model, own)):
            return None
        written = written[:start] + lead + new + written[end:]
    return written

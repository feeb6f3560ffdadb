"""Extracts a sentence's periods, sums and rates, in a form that compares with a playbook's limit."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import pairwise

from jurat.text.amounts import find_amounts
from jurat.text.characters import HAN_RUN
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.periods import WORKING_DAYS, days_in, find_periods
from jurat.text.placeholders import REDACTION

_ENDLESS = re.compile(
    r"(?i)(?<!not )(?<!不)(?:\bperpetu\w+|\bindefinite\w*|\bforever\b|without limit (?:of|in) time"
    r"|永久|无限期|长期有效)"
)
_NOTICE_AFTER = re.compile(
    r"(?i)[\W]{0,3}s?\s*(?:of\s+)?(?:prior|before|advance|in advance|written|notice)|前"
    r"|\s+(?:from|after)\s+(?:the\s+)?(?:(?:date|receipt)\s+of\s+)?(?:(?:the|such)\s+)?notice"
)
_NOTICE_BEFORE = re.compile(
    r"(?i)(?:notice\s+(?:period\s+)?(?:of|is|shall be)(?:\s+\w+){0,3}|提前(?:至少)?|满前)\s*$"
)
_NOTIFYING = re.compile(
    r"(?is)(?:noti[cf]|inform|advise|\btell|\btold|report|\bunless\b|通知|告知)(?!.*(?:renewed|extended|续))"
)
_A_TERM_AFTER = re.compile(r"(?i)\s*(?:renewal\s+)?(?:periods?|terms?)\b")
_A_SUM_AFTER = re.compile(r"(?i)(?:['’]s?|\s+of)\s+(?:rent|fees|salary|charges)|的?(?:租金|工资|服务费|费用)")
_A_MARGIN = re.compile(
    r"(?i)\b(?:prime|base|reference|bank)\s+(?:lending\s+)?rate|\b(?:libor|sofr|euribor|cpi|lpr)\b|基准利率"
)
_BY_SO_MUCH = re.compile(
    r"(?i)\b(?:extend|increas|reduc|shorten|decreas)\w*[^.;]{0,60}?\b(?:by|for)\b"
    r"|(?:延长|顺延|增加|缩短|减少|提高|降低)(?![至到为])"
)
_SHORTHAND = re.compile(
    r"(?i)\bnet[\s-](?P<days>\d{1,3})\b(?![,.]\d|%)|month[\s-]to[\s-]month|monthly\s+(?:renewal|term|period)s?"
    r"|(?P<year>year[\s-]to[\s-]year|annual\s+(?:renewal|term|period|extension)s?"
    r"|renew\w*\s+(?:\w+ly\s+)?(?:annually|yearly|(?:each|every)\s+year)|逐年"
    r"|on\s+an?\s+(?:annual|yearly)\s+basis)|(?P<half>half\s+a\s+year)"
)
_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
_ANNIVERSARY = re.compile(
    rf"(?i)(?<![\w-])(?:({'|'.join(_ORDINALS)})|(\d\d?)(?:st|nd|rd|th))\s(?:\([^()]{{1,8}}\)\s)?anniversary"
    r"(?!\s+of\s+the\s+(?:expir|terminat|last|end))"
)
_UNTIL_TERMINATED = re.compile(
    r"(?i)\b(?:continue|remain)s?\s(?:(?!\buntil\b|\bfor\b|\bthrough\b)[^;]){0,80}"
    r"\b(until\s+(?:it\s+is\s+|otherwise\s+|its\s+)?terminat(?:ed|ion(?!\s+(?:of|or|date)\b)))\b"
)
_LOOKS_BACK = re.compile(r"(?i)\b(?:preceding|previous|last|past)\s+$")
_MONTH = 365.25 / 12
_UNTIL = re.compile(r"(?i)\b(?:to|until|through|end(?:s|ing)?|expir\w+|terminat\w+|conclud\w+)\b|[至到]")
_PER_AFTER = re.compile(
    r"(?i)(?:\s?\([^()]{1,20}\))?[^,;.%]{0,70}?\b(?:(?:per|a|each|every)\s+(?:\w+\s+)?(day|week|month|year"
    r"|annum)\b"
    r"|(daily|weekly|monthly|annually))"
)
_PER_BEFORE = re.compile(
    r"(?i)(?:每(?:\w{2}[一1])?|按)([日天周月年])|([日月年])利?[率息]|\b(daily|weekly|monthly|annual)\b"
)
_A_CEILING = re.compile(r"(?i)累计|总额|上限|最高|\bup to\b|\bcapped\b|in (?:the )?(?:aggregate|total)")
_TIMES_A_YEAR = dict(zip("dwmya日天周月年", (365, 52, 12, 1, 1, 365, 365, 52, 12, 1), strict=True))
_RATES = {
    365: ("{} a day", "每日{}"),
    52: ("{} a week", "每周{}"),
    12: ("{} a month", "每月{}"),
    1: ("{} a year", "每年{}"),
}


@dataclass(frozen=True)
class ClauseFigure:
    words: str
    unit: str
    """`days`, `%` or a currency's code."""
    size: Decimal
    times_a_year: int | None = None
    """How often the rate applies in a year, if it is daily, weekly, monthly or yearly."""
    is_margin: bool = False
    """Whether it may be on top of a published rate, which the contract does not give."""

    def excess_over(self, limit: "ClauseFigure") -> Decimal | None:
        """Returns the excess over a limit, or None if they do not compare, as 0.1% a day and 30% in all."""
        if self.unit != limit.unit or self.is_margin != limit.is_margin:
            return None
        if self.times_a_year and limit.times_a_year:
            return self.size * self.times_a_year - limit.size * limit.times_a_year
        return self.size - limit.size if (self.times_a_year or 1) == (limit.times_a_year or 1) else None


def is_relative(text: str) -> bool:
    """Whether a text gives a change and not its result, as "extended by two years" does."""
    return _BY_SO_MUCH.search(text) is not None


def figure_of(limit: str) -> ClauseFigure:
    return _figure(limit, (find_periods(limit) or find_amounts(limit))[0])


def figures_like(limit: ClauseFigure, text: str, *, about_notice: bool) -> list[ClauseFigure]:
    if limit.unit == "days":
        figures = [_figure(text, it) for it in _periods(text, about_notice)]
        if not about_notice and (endless := _ENDLESS.search(text)):
            figures.append(ClauseFigure(f"“{endless[0]}”", "days", Decimal("Infinity")))
        return figures if about_notice else figures + _between_dates(text) or _in_shorthand(text)
    figures = [_figure(text, it) for it in _without_former(text, find_amounts(text))]
    figures = [it for it in figures if (it.unit == "%") == (limit.unit == "%")]
    if limit.unit != "%":
        return figures
    # A running rate and its ceiling often share a sentence, and a limit is about one of them.
    alike = [it for it in figures if bool(it.times_a_year) == bool(limit.times_a_year)]
    if limit.times_a_year:
        return alike or figures
    return [it for it in figures if it.excess_over(limit) is not None] or figures


def without_an_end(text: str) -> list[ClauseFigure]:
    """Returns an endless period if a term runs until somebody terminates it."""
    found = None if find_dates(text) or REDACTION.search(text) else _UNTIL_TERMINATED.search(text)
    return [ClauseFigure(f"“{' '.join(found[1].split())}”", "days", Decimal("Infinity"))] if found else []


def _figure(text: str, mention: Mention) -> ClauseFigure:
    words = " ".join(text[mention.start : mention.end].split())
    if mention.value.startswith("P"):
        days = Decimal(days_in(mention.value))
        return ClauseFigure(words, "days", days * 7 / 5 if WORKING_DAYS.search(words) else days)
    number, _, unit = mention.value.replace("%", " %").partition(" ")
    times = _times_a_year(text, mention) if unit == "%" else None
    is_margin = unit == "%" and bool(_A_MARGIN.search(text))
    return ClauseFigure(
        _RATES[times][bool(HAN_RUN.search(text))].format(words) if times else words,
        unit,
        Decimal(number),
        times,
        is_margin,
    )


def _in_shorthand(text: str) -> list[ClauseFigure]:
    """Returns a period that is written without a number or a unit, as "net 30" and "year to year" are."""
    if found := _ANNIVERSARY.search(text):
        years = int(found[2]) if found[2] else _ORDINALS.index(found[1].lower()) + 1
        return [ClauseFigure(" ".join(found[0].split()), "days", Decimal(365 * years))]
    if not (found := _SHORTHAND.search(text)):
        return []
    days = found["days"] or (365 if found["year"] else 182 if found["half"] else 30)
    return [ClauseFigure(" ".join(found[0].split()), "days", Decimal(days))]


def _between_dates(text: str) -> list[ClauseFigure]:
    figures = []
    for first, last in pairwise(it for it in find_dates(text) if it.value.count("-") == 2):
        days = (date.fromisoformat(last.value) - date.fromisoformat(first.value)).days
        if days > 0 and _UNTIL.search(text, first.end, last.start):
            # Neither leap days nor the way the last day is counted may take five years past five years.
            months = round(days / _MONTH)
            days = days_in(f"P{months}M") if months > 2 and abs(days - months * _MONTH) <= 2 else days
            words = " – ".join(" ".join(text[it.start : it.end].split()) for it in (first, last))
            figures.append(ClauseFigure(words, "days", Decimal(days)))
    return figures


def _times_a_year(text: str, rate: Mention) -> int | None:
    per = _PER_AFTER.match(text, rate.end)
    if not per and (earlier := list(_PER_BEFORE.finditer(text, 0, rate.start))):
        per = None if _A_CEILING.search(text, earlier[-1].end(), rate.start) else earlier[-1]
    return _TIMES_A_YEAR[per[per.lastindex or 0][0].lower()] if per else None


def _periods(text: str, about_notice: bool) -> list[Mention]:
    """Returns either the notice periods or the others, since both often share a sentence."""
    periods = [it for it in _without_former(text, find_periods(text)) if not _A_SUM_AFTER.match(text, it.end)]
    notices = [
        it
        for it in periods
        if _NOTICE_AFTER.match(text, it.end) or _NOTICE_BEFORE.search(text, max(0, it.start - 60), it.start)
    ]
    if about_notice:
        return notices or [
            it
            for it in periods
            if not _A_TERM_AFTER.match(text, it.end)
            and _NOTIFYING.search(text, max(0, it.start - 160), it.start)
        ]
    return [
        it
        for it in periods
        if it not in notices and not _LOOKS_BACK.search(text, max(0, it.start - 15), it.start)
    ]


def _without_former(text: str, mentions: list[Mention]) -> list[Mention]:
    """Drops a figure that is being replaced, like the first in "from two years to five years"."""
    return [
        it
        for it, then in zip(mentions, [*mentions[1:], None], strict=False)
        if not (then and re.fullmatch(r"\s*(?:to|\w{0,2}[为至到])\s*", text[it.end : then.start]))
        or not re.search(r"(?:from|由|从)\s*$", text[max(0, it.start - 8) : it.start])
    ]

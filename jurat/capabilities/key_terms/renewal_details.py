"""Reads what a renewal's dates depend on, beyond its kind, its length and its least notice."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import pairwise
from typing import Literal

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY
from jurat.capabilities.key_terms.marked_text import DATE, PERIOD, UNKNOWN, value_of
from jurat.capabilities.key_terms.notices import is_ceiling, is_notice, notice_periods
from jurat.capabilities.key_terms.passages import Passage, Sources
from jurat.capabilities.key_terms.renewal_kinds import RENEWS
from jurat.capabilities.key_terms.terms import TermDetail
from jurat.capabilities.tasks import Span
from jurat.text.characters import fold, one_line
from jurat.text.dates import find_dates
from jurat.text.numerals import find_numbers
from jurat.text.periods import days_in, find_period_mismatches

_CONDITION = re.compile(
    r"(?<!is )(?<!be )(?<!has )(?<!been )(?<!as )\bprovided(?!,? (?:in|for|by|herein|to|at|below|above"
    r"|however"
    r"|(?:that )?n?either)\b)|so long as|subject to \w+ (?:meet|achiev)"
)
_ADJECTIVES = r"(?:(?:additional|successive|further|consecutive|subsequent|more|such|automatic|renewal),? )"
_BEFORE_A_COUNT = re.compile(
    r"(?:\b(?:for|up to|maximum of|more than|only|to)|[续延超过以限多][期约签租]?) ?\Z"
)
_AFTER_A_COUNT = re.compile(
    rf" {_ADJECTIVES}*(?:(?:{PERIOD}|annual|yearly) {_ADJECTIVES}*)?(?:term|period|renewal|extension"
    r"|time)s?\b"
    r"|次(?![续顺延])"
)
_IN_A_WORD = re.compile(r"\b(?:(twice)|only (?:\w+ ){0,2}once|renew\w* once|once only|a single)\b")
_AGAIN = re.compile(
    r"successive|consecutive|\b(?:terms|periods|renewals|extensions)\b(?<!same terms)(?! and cond)|\bevery\b"
    r"|\b(?:each|any) (?:\w+ ){0,2}(?:renewal|extension|term|year|anniversary|time)|then.current"
    r"|at a time|annual"
    r"|year.to.year|month.to.month|subsequent|每|类推|不限|逐"
)
_NO_LATER = re.compile(
    rf"(?:\b(?:not|no event|no case)\b[^<;]{{0,80}}\b(?:beyond|past)"
    rf"|(?:最[长迟晚]|不得?超过)[^<，。]{{0,6}}) ?({DATE})"
)
_IN_ALL = re.compile(
    r"(?:\b(?:total|aggregate|maximum|overall) (?:\w+ ){0,2}(?:term|duration|period)\b[^<;]{0,50}"
    rf"|(?:总|累计)[^<，。]{{0,12}})({PERIOD})|({PERIOD}) in (?:total|all|the aggregate)"
)


_BY_A_DAY = re.compile(
    r"\bnoti[cf][^.;]{0,120}?\b(?:on or before|by|not? later than|(?P<before>before|prior to)) (?:the )?"
    r"(?P<day><[\d-]{10}>|[a-z]+ \d\d?\b(?:st|nd|rd|th)?|\d\d?(?:st|nd|rd|th)? (?:day )?(?:of )?[a-z]+)"
)
_BY_A_HAN_DAY = re.compile(r"(?P<day>(?:\d{4}年)?\d\d?月\d\d?日)之?前[^。；;]{0,30}(?:通知|提出)")
_OR = re.compile(r"[^<;]{0,50}\b(?:or|and)\b[^<;]{0,40}")
_ANOTHER_RIGHT = re.compile(r"at any time|breach|default|convenience|cause|\bcur(?:e|ed)\b")
_YEAR_END = re.compile(
    r"(?:the )?(?:(?:end|last day|close) of (?:[\w-]+ ){0,3}calendar year|december 31|31(?:st)? december)"
)
_ANOTHER_DAY = re.compile(
    r"(?:the )?(?:(?:start|beginning|commencement|end|close|(?:first|last) day) of (?:[\w-]+ ){0,2}"
    r"(?:(?:calendar|fiscal|financial|academic|school|last|final) (?:year|quarter|month)|season)"
    r"|(?:\d\d?\w{0,2} (?:of )?)?(?:january|february|march|april|may|june|july|august|september|october"
    r"|november|december)\b)"
)
_BEFORE_ITS_FLOOR = re.compile(rf",? (?:nor|and|or|but)[a-z ]{{1,24}}{PERIOD}|[至到]{PERIOD}")
_TO_END = re.compile(
    rf"terminat(?:e|ed|ion)\b(?:(?!renew|extend)[^.;<]){{0,120}}{PERIOD}|{PERIOD}[^.;<]{{0,40}}terminat"
)
_TERMINATED = re.compile(
    r"\b(?:agreement|contract|lease) (?:is|shall be|will be|stands)(?: hereby)? (?:terminated|cancell?ed)"
    r"|\b(?:hereby|agree to) terminate the (?:[\w-]+ ){0,3}(?:agreement|contract|lease)"
    r"|(?:合同|协议)[》”]?(?:[于自][^，。]{0,16})?(?:提前终止|解除)"
    r"|同意[^，。]{0,20}(?:解除|终止)原?(?:合同|协议|《)"
)
_NOT_NOW = re.compile(r"\b(?:if|unless|until|may|when|in the event)\b|如|若|有权|可以|除非")
_NOTICE = re.compile(r"noti[cf]|advis|inform|request|elect|exercis|通知|提出|告知|申请")


def limits_of(clause: Passage, beside: Sequence[Passage]) -> TermDetail:
    """Returns the limits on an automatic renewal, from its sentence and the sentences around it."""
    about = [clause.marked, *(it.marked for it in beside if RENEWS.search(it.marked))]
    words = " ".join(about)
    counts = {count for each in about for count in _counts(each)}
    # The marked text has lost what stood in brackets.
    counts |= {2 if it[1] else 1 for it in _IN_A_WORD.finditer(f"{words} {clause.text.lower()}")}
    # One renewal may be followed by others: "for one further year, and then from year to year".
    goes_on = counts == {1} and re.search(r"successive|year.to.year|month.to.month|at a time|每|类推", words)
    most = counts.pop() if len(counts) == 1 and not goes_on else None
    last, in_all = _NO_LATER.search(clause.marked), _IN_ALL.search(words)
    ends_by = last[1] if last else in_all and (in_all[1] or in_all[2])
    return TermDetail(
        is_conditional=bool(_CONDITION.search(clause.marked)),
        most_renewals=most,
        may_renew_once=not (most or ends_by or _AGAIN.search(words)),
        ends_by=value_of(ends_by) if ends_by else None,
    )


def _counts(words: str) -> list[int]:
    """Returns each number of renewals that a sentence states, as in "for up to two further terms"."""
    if not (renews := RENEWS.search(words)):
        return []
    return [
        int(count)
        for start, end, count, _ in find_numbers(words)
        if count
        and _BEFORE_A_COUNT.search(words, 0, start)
        and _AFTER_A_COUNT.match(words, end)
        and (end > renews.start() or "renewal" in words)
    ]


def notice_day(clause: Sequence[Passage]) -> tuple[str, Span] | None:
    """Returns the day by which a clause wants notice, as in "by 1 October of each year", and where."""
    for passage in filter(lambda it: RENEWS.search(it.marked), clause):
        if not (match := _BY_A_DAY.search(passage.marked) or _BY_A_HAN_DAY.search(fold(passage.text))):
            continue
        is_yearly = "<" not in (written := match["day"]) and "年" not in written
        # Any year serves to read a day that has none.
        in_a_year = f"{written} 2001" if written.isascii() else f"2001年{written}"
        dated = find_dates(in_a_year if is_yearly else value_of(written))
        if dated and dated[0].value.count("-") == 2:
            day = date.fromisoformat(dated[0].value) - ONE_DAY * bool(match.groupdict().get("before"))
            return f"{day:%m-%d}" if is_yearly else day.isoformat(), passage.span
    return None


def is_notice_to_end(passage: Passage) -> bool:
    """Whether a passage's notice is one that ends the contract, and so none by which a party renews it."""
    return bool(_TO_END.search(passage.marked))


def notice_detail(passage: Passage, marks: Sequence[str]) -> TermDetail | None:
    """Returns how to count a notice. `marks` are the least notices that the passage gives."""
    words = passage.marked
    if not _NOTICE.search(words) and "unless" not in words:
        return None
    marks = [*marks, *_alternatives(words, marks)]
    stated = {value_of(it) for it in marks if it != UNKNOWN}
    if UNKNOWN in marks:
        # "Sixty (90) days" is one of the two. A redacted period could be any.
        doubted = {it.value for pair in find_period_mismatches(passage.text) for it in pair}
        stated = doubted and doubted | stated
    longest = max(sorted(stated), key=days_in, default=None)
    ceilings = [
        value_of(it[0])
        for it in re.finditer(PERIOD, words)
        if is_ceiling(words, it) and (is_notice(words, it) or _BEFORE_ITS_FLOOR.match(words, it.end()))
    ]
    own = "(?:{})".format("|".join(map(re.escape, marks)))
    return TermDetail(
        notice=longest,
        has_several=len(stated) > 1,
        counts_from=_counted_from(words, own),
        earliest_notice=next((it for it in ceilings if longest and days_in(it) > days_in(longest)), None),
        says_within=bool(re.search(rf"\bwithin (?:the )?{own}|{own}[之以]?内", words)),
        business_days=any("*" in it for it in marks),
        clear_days=bool(re.search(r"(?i)\bclear (?:\w+ )?days", passage.text)),
    )


def _alternatives(words: str, marks: Sequence[str]) -> list[str]:
    """Returns the notices that stand beside one of `marks`, as in "30 days, or for Supplier 90 days"."""
    return [
        mark
        for first, second in pairwise(notice_periods(words))
        if (first[0] in marks or second[0] in marks)
        and _OR.fullmatch(words, first.end(), second.start())
        and not _ANOTHER_RIGHT.search(words, max(0, first.start() - 80), second.end() + 40)
        for mark in (first[0], second[0])
    ]


def _counted_from(words: str, mark: str) -> Literal["term_end", "year_end", "other"]:
    """Tells what the period that the pattern `mark` matches is counted back from."""
    before = re.search(rf"{mark}[^<;]{{0,40}}?\b(?:before|prior to|in advance of) ([^,;.]{{0,60}})", words)
    if before and _YEAR_END.match(before[1]):
        return "year_end"
    return "other" if before and _ANOTHER_DAY.match(before[1]) else "term_end"


def terminations(sources: Sources) -> list[Span]:
    """Returns the amendments' sentences that seem to end the contract."""
    return [
        sources.passage(at, document).span
        for document, contract in enumerate(sources.contracts[1:], 1)
        for at in range(len(contract.sentences))
        if _TERMINATED.search(words := one_line(fold(contract.quote(at)))) and not _NOT_NOW.search(words)
    ]

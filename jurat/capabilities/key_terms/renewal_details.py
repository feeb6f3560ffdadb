"""Reads what a renewal's dates depend on, beyond its kind, its length and its least notice."""

import re
from collections.abc import Sequence
from datetime import date

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY
from jurat.capabilities.key_terms.marked_text import DATE, PERIOD, UNKNOWN, value_of
from jurat.capabilities.key_terms.notices import CEILING, is_notice
from jurat.capabilities.key_terms.passages import Passage
from jurat.capabilities.key_terms.renewal_kinds import RENEWS
from jurat.capabilities.key_terms.terms import TermDetail
from jurat.capabilities.tasks import Span
from jurat.text.dates import find_dates
from jurat.text.numerals import find_numbers
from jurat.text.periods import days_in, find_period_mismatches

_CONDITION = re.compile(
    r"\bprovided(?! (?:in|for|by|herein|to|at|below|above|however)|, however)|so long as|subject to \w+ "
    r"(?:meet|achiev)"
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
    r"|\b(?:each|any) (?:\w+ ){0,2}(?:renewal|extension|term|year|anniversary)|then.current|at a time|annual"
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
    r"|(?P<han><[\d-]{10}>|(?<![\d年])\d\d?月\d\d?日)之?前[^。；]{0,30}(?:通知|提出)"
)
_NOTICE = re.compile(r"noti[cf]|advis|inform|request|elect|exercis|通知|提出|告知|申请")


def limits_of(clause: Passage, beside: Sequence[Passage]) -> TermDetail:
    """Returns the limits on an automatic renewal, from its sentence and the sentences around it."""
    about = [clause.marked, *(it.marked for it in beside if RENEWS.search(it.marked))]
    words = " ".join(about)
    counts = {count for each in about for count in _counts(each)}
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
    counts = [
        int(count)
        for start, end, count, _ in find_numbers(words)
        if count
        and _BEFORE_A_COUNT.search(words, 0, start)
        and _AFTER_A_COUNT.match(words, end)
        and (end > renews.start() or "renewal" in words)
    ]
    return counts + [2 if it[1] else 1 for it in _IN_A_WORD.finditer(words)]


def notice_day(clause: Sequence[Passage]) -> tuple[str, Span] | None:
    """Returns the day by which a clause wants notice, as in "by 1 October of each year", and where."""
    for passage in clause:
        if RENEWS.search(passage.marked) and (match := _BY_A_DAY.search(passage.marked)):
            written = match["day"] or match["han"]
            # Any year serves to read a day that has none.
            dated = find_dates(
                value_of(written)
                if "<" in written
                else f"{written} 2001"
                if match["day"]
                else f"2001年{written}"
            )
            if dated and dated[0].value.count("-") == 2:
                day = (date.fromisoformat(dated[0].value) - ONE_DAY * bool(match["before"])).isoformat()
                return day if "<" in written else day[5:], passage.span
    return None


def notice_detail(passage: Passage, marks: Sequence[str]) -> TermDetail | None:
    """Returns how to count a notice. `marks` are the least notices that the passage gives."""
    if not _NOTICE.search(passage.marked) and "unless" not in passage.marked:
        return None
    doubted = [it.value for pair in find_period_mismatches(passage.text) for it in pair]
    stated = [value_of(it) for it in marks if it != UNKNOWN]
    words = passage.marked
    ceilings = [
        value_of(it[0])
        for it in re.finditer(PERIOD, words)
        if CEILING.search(words, 0, it.start()) and (is_notice(words, it) or len(stated) == 1)
    ]
    longest = max(doubted and doubted + stated if UNKNOWN in marks else stated, key=days_in, default=None)
    return TermDetail(
        notice=longest,
        earliest_notice=next((it for it in ceilings if longest and days_in(it) > days_in(longest)), None),
        business_days=any("*" in it for it in marks),
        clear_days=bool(re.search(r"(?i)\bclear (?:\w+ )?days", passage.text)),
    )

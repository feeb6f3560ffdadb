"""Picks the notice periods out of a marked passage, and turns a period's mark into a key term."""

import re
from collections.abc import Sequence

from jurat.capabilities.key_terms.marked_text import PERIOD, PERIOD_OR_UNKNOWN, UNKNOWN, value_of
from jurat.capabilities.key_terms.passages import Passage, key_term
from jurat.capabilities.key_terms.terms import KeyTerm
from jurat.capabilities.key_terms.working import Wording
from jurat.text.periods import days_in

_PERIOD = re.compile(PERIOD_OR_UNKNOWN)
_NOTICE_AFTER = re.compile(
    r"'?s?'?,? (?:of )?(?:(?!unless|until|terms?\b|periods?\b|by|upon|with|if|and|each)[\w-]+,? ){0,3}noti"
    r"|(?: or more|,? (?:nor|and|or|but)[a-z ]{1,20}<P\w+>)?,? (?:prior|before|in advance|ahead|preceding"
    r"|(?:of|from) the (?:end|expir\w+|renewal))\b"
    r"|[之以]?前|的?(?:书面)?通知"
)
_NOTICE_BEFORE = re.compile(
    r"(?:noti(?:ce|fication)(?: period)?(?: [\w-]+){0,8}? (?:of|is|be|to)|notice[\w ]{0,20}:)"
    r"(?: (?:at least|not? less than|a minimum of))? \Z|(?:提前|(?:届满|到期|期满|终止)之?日?前)"
    r"(?:至少|不少于|的|<P\w+>[至到])?\Z"
    r"|通知期限?[^，。]{0,8}[为至:：]\Z"
)
_WINDOW = re.compile(rf"(?:between |前)({PERIOD})(?: and |[至到])({PERIOD})")
_CEILING = re.compile(r"(?:(?:more|earlier|sooner|greater) than|between .{1,25} and) \Z")
_CHANGED_TO = re.compile(
    r"(?:\b(?:chang|increas|reduc|extend|amend|shorten|lengthen|revis)\w*[^<;]{0,80}? to(?: be| read)?"
    rf"|(?:调整|变更|修改|延长|缩短|改)[为至到]) ?({PERIOD_OR_UNKNOWN})"
)


def notice_periods(words: str) -> list[re.Match[str]]:
    """Returns the marks of the least notice that must be given, without the ceiling of a window."""
    return [it for it in _PERIOD.finditer(words) if is_notice(words, it) and not is_ceiling(words, it)]


def is_ceiling(words: str, period: re.Match[str]) -> bool:
    """Whether a period is the longer end of a window for notice."""
    for window in _WINDOW.finditer(words):
        if period.start() in (window.start(1), window.start(2)):
            return period[0] == max(window.groups(), key=days_in)
    return bool(_CEILING.search(words, max(0, period.start() - 40), period.start()))


def is_notice(words: str, period: re.Match[str]) -> bool:
    before = _NOTICE_BEFORE.search(words, max(0, period.start() - 100), period.start())
    if re.search(r"(?<!notice )\b(?:terms?|periods?) of \Z", words[: period.start()]):
        before = None
    return bool(before or _NOTICE_AFTER.match(words, period.end()))


def changed_to(passage: Passage) -> str | None:
    """Returns the mark of the period that an amendment puts in place of another, if it gives just one."""
    found = _CHANGED_TO.findall(passage.marked) if passage.is_amended else []
    return found[0] if len(found) == 1 else None


def one_period(found: Sequence[tuple[str, Passage]], say: Wording) -> KeyTerm:
    """Returns the period that these marks agree on, or no value if they differ or one is hidden."""
    marks, spans = list(dict.fromkeys(mark for mark, _ in found)), [it.span for _, it in found]
    if UNKNOWN in marks:
        return key_term(None, spans, [say("blank")])
    if len(marks) > 1:
        return key_term(None, spans, [say("several", say.listed([value_of(it) for it in marks]))])
    return key_term(value_of(marks[0]), spans, [say("business_days") if "*" in marks[0] else None])

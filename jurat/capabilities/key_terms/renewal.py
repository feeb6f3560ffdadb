"""Reads whether a contract renews, for how long, and what notice stops it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from jurat.capabilities.key_terms.marked_text import PERIOD_OR_UNKNOWN, UNKNOWN, value_of
from jurat.capabilities.key_terms.notices import changed_to, is_notice, notice_periods, one_period
from jurat.capabilities.key_terms.passages import Passage, Sources, Topic, key_term
from jurat.capabilities.key_terms.renewal_details import (
    is_notice_to_end,
    limits_of,
    notice_day,
    notice_detail,
)
from jurat.capabilities.key_terms.renewal_kinds import AUTOMATIC, FURTHER_TERMS, RENEWS, kind_of
from jurat.capabilities.key_terms.terms import (
    EVERGREEN,
    PERPETUAL,
    KeyTerm,
    KeyTerms,
    Renewal,
    TermDetail,
    TermName,
    TermValue,
)

_RENEWAL = Topic(
    "renewal",
    labels=re.compile(
        r"(?:auto(?:matic)?[ -]?)?renew(?:al|s)?(?: (?:term|period)s?)?|(?:自动)?续[期约签租](?:期限)?"
    ),
    words=re.compile(
        r"automatic\w* (?:be )?(?:renew|extend)|(?<!not to )renews?\b|successive|option to extend"
        r"|automatic renewal|自动[续延顺]|不再续"
    ),
)
_LENGTH = replace(_RENEWAL, words=re.compile(rf"{_RENEWAL.words.pattern}|renewal (?:term|period)|续期期限"))
_NOTICE = Topic(
    "renewal-notice",
    labels=re.compile(
        r"(?:non-? ?)?renewal notice.*|notice (?:of|to stop|for) (?:non-?)?renewal|不?续[期约]通知期?限?"
    ),
    words=re.compile(r"^(?=.*(?:noti[cf]|通知|提出))(?=.*(?:renew|续|顺延)).*<"),
)

_AFTER_THE_TERM = re.compile("thereafter|after the initial|after that|and indefinitely")
_NAMES_A_RENEWAL = re.compile(
    r"(?:renewal|extension|extended|successive) (?:terms?|periods?)|each renewal|每次续|续期"
)
_PERIOD = re.compile(PERIOD_OR_UNKNOWN)
_BEFORE_A_LENGTH = re.compile(
    r"(?:\b(?:for|of|by|additional|successive|further|another|consecutive|each|on an?|more|every|equal to"
    r"|(?<!of the )subsequent|one|two|three|an?|be|is|renewal|period)[,:]?|:) \Z"
    r"|(?:续[期约签租展]?|顺延|延长|延续|展期|每次|为|期限?|[:：])\Z"
)
_AFTER_A_LENGTH = re.compile(r" (?:terms?|periods?|increments?|extensions?|renewals?|basis|each|at a time)\b")
_IN_WORDS = {
    "P1Y": re.compile(
        r"year.to.year|\bannual(?:ly)?\b|yearly|every year|(?:additional|another|further) year|逐年"
    ),
    "P1M": re.compile(r"month.to.month|monthly|(?:an additional|another|a further) month|逐月"),
    EVERGREEN: re.compile(r"indefinite|不定期|无固定期限"),
}
_UNTIL_ENDED = re.compile(
    r"\b(?:continu|remain)\w*(?: (?:in|full|force|and|effect|thereafter|automatically|unless))* until "
    r"(?:it is )?(?:terminated|(?:either|a|one) party)"
)
_LIKE_TERM = re.compile(
    r"(?:same|equal|like|equivalent) (?:length|duration|periods?\b|term\b)|equal (?:in \w+ )?to the "
    r"(?:initial|\w+ing)"
    r"|additional (?:subscription|initial) (?:periods|terms)|相同期限|同等期限|期限与.{0,8}相同"
)
_ABOUT_STOPPING = re.compile(
    r"renew|extend|extension|expir|\bend of|then.current|such notice|续|届满|到期|期满"
)
_BEFORE_THE_END = re.compile(
    r"[^<]{0,60}\b(?:prior to|before|in advance of) (?:\w+ ){0,3}(?:end|expir|anniv|renew)"
)
_NOT_RENEWING = re.compile(r"non-? ?renewal|not to (?:renew|extend)|不再?续")
_LATER = re.compile(r"thereafter|after (?:that|which)|subsequent|and then|[此其之以]后")
_OTHER_NOTICE = re.compile(r"breach|default|price|\bfees?\b|insur|discuss|negotiat|违约|价格")


def renewal_terms(sources: Sources, term: KeyTerm, corrected: KeyTerm | None) -> KeyTerms:
    """Returns the kind of renewal, its length and the notice that stops it.

    `term` is the initial term, and `corrected` the kind that a person gave.
    """
    say, reader = sources.say, _RenewalReader(sources, term.value)
    own = [sources.passage(sources.contract.at(it.start)) for it in term.spans if not it.document][:1]
    found, stopping = sources.clause(_RENEWAL), sources.clause(_NOTICE)
    passages = [*found, *own, *(it for passage in own for it in sources.beside(passage, in_section=False))]
    kind = sources.term(_RENEWAL, reader.kind, passages, to_read=found)
    if kind.value in (None, Renewal.NONE):
        lacking = key_term(None, kind.spans, [say("no_notice_needed") if kind.value else kind.working])
        stated = (
            None if kind.value else sources.term(_LENGTH, reader.length, [it for it in found if it.is_field])
        )
        length = stated if stated and stated.value else lacking
        return {TermName.RENEWAL: kind, TermName.RENEWAL_TERM: length, TermName.RENEWAL_NOTICE: lacking}
    clause = [replace(it, is_found=True) for it in passages if it.span in kind.spans][:1]
    clause += [it for passage in clause for it in sources.beside(passage)]
    meaning = sources.contract.definition_of("Renewal Term")
    defined = [sources.passage(meaning.sentence)] if meaning else []
    length = sources.term(
        _LENGTH, reader.length, _around(clause, [it for it in found if kind_of(it) or it.is_field] + defined)
    )
    is_automatic = (corrected or kind).value == Renewal.AUTOMATIC
    on_notice = [it for it in _around(clause, stopping) if is_automatic or not is_notice_to_end(it)]
    notice = sources.term(_NOTICE, reader.notice, on_notice)
    if kind.value == Renewal.AUTOMATIC and length.value and not any(it.document for it in length.spans):
        length = length.model_copy(update={"detail": _two_lengths(clause)})
    # A day that the agreement names does not outlast an amendment of the notice.
    if not any(it.document for it in notice.spans) and (named := notice_day(clause)):
        detail = (notice.detail or TermDetail()).model_copy(update={"notice_by": named[0]})
        notice = key_term(notice.value, [*notice.spans, named[1]], [notice.working], detail)
    if not is_automatic:
        to_renew = say("notice_to_renew", notice.value) if notice.value else None
        steps = [say("no_notice_needed"), to_renew]
        notice = key_term(None, [*kind.spans, *notice.spans[:1]], steps, notice.detail)
    return {TermName.RENEWAL: kind, TermName.RENEWAL_TERM: length, TermName.RENEWAL_NOTICE: notice}


def _around(clause: list[Passage], others: list[Passage]) -> list[Passage]:
    """Returns the renewal clause after the others that are fields, and before the rest that are on it."""
    later = (it for it in others if it.is_found or _NOT_RENEWING.search(it.marked))
    return [*(it for it in others if it.is_field), *clause, *later]


def _lengths(words: str, start: int = 0) -> list[tuple[int, str]]:
    """Returns the place and the mark of each period that reads as a term's length."""
    return [
        (it.start(), it[0])
        for it in _PERIOD.finditer(words, start)
        if not is_notice(words, it)
        and (_BEFORE_A_LENGTH.search(words, 0, it.start()) or _AFTER_A_LENGTH.match(words, it.end()))
    ]


def _two_lengths(clause: Sequence[Passage]) -> TermDetail | None:
    """Returns the lengths of a clause that renews once for one period, and thereafter for another."""
    renewing = (it for it in sorted(clause, key=lambda it: it.span.start) if kind_of(it) is Renewal.AUTOMATIC)
    words = " ".join(it.marked for it in renewing)
    if not (renews := re.search(r"renew|automatic|自动", words)):
        return None
    marks = _lengths(words, renews.start())
    if not (marks and (later := _LATER.search(words, marks[0][0]))):
        return None
    then = [(at, value_of(mark)) for at, mark in marks if at > later.start()]
    then += [
        (it.start(), value) for value, form in _IN_WORDS.items() if (it := form.search(words, later.end()))
    ]
    if not then or min(then)[1] in (value_of(marks[0][1]), EVERGREEN) or UNKNOWN in words:
        return None
    return TermDetail(lengths=(value_of(marks[0][1]), min(then)[1]))


class _RenewalReader:
    def __init__(self, sources: Sources, initial_term: TermValue | None) -> None:
        self._sources, self._say, self._initial_term = sources, sources.say, initial_term

    def kind(self, passages: Sequence[Passage]) -> KeyTerm | None:
        is_endless = self._initial_term in (EVERGREEN, PERPETUAL)
        kinds = [(it, kind_of(it)) for it in passages if not is_endless or RENEWS.search(it.marked)]
        # A clause that says "unless extended by agreement" may go on to renew by itself.
        ranked = sorted(
            (not it.is_amended, not it.is_field, list(Renewal).index(kind), not it.is_found, place)
            for place, (it, kind) in enumerate(kinds)
            if kind
        )
        if not ranked:
            return None
        passage, kind = kinds[ranked[0][-1]]
        if kind is not Renewal.AUTOMATIC:
            return key_term(str(kind), [passage.span])
        limits = limits_of(passage, self._sources.beside(passage))
        steps = [self._say("conditional") if limits.is_conditional else None]
        return key_term(str(kind), [passage.span], steps, limits)

    def length(self, passages: Sequence[Passage]) -> KeyTerm | None:
        for passage in passages:
            words = passage.marked
            anchors = [it for form in (RENEWS, AUTOMATIC, FURTHER_TERMS) if (it := form.search(words))]
            anchor = min(anchors, key=re.Match.start, default=None) or _AFTER_THE_TERM.search(words)
            if not anchor or not (passage.is_found or _NAMES_A_RENEWAL.search(words)):
                continue
            marks = _lengths(words, anchor.start())
            if not marks and not _NOTICE.words.search(words) and (changed := changed_to(passage)):
                marks = [(0, changed)]
            # "It shall extend for three years and then renew for one" has the first term too.
            renews = re.search("renew|automatic|successive|additional|自动", words)
            spelled = [
                (it.start(), value)
                for value, form in _IN_WORDS.items()
                if (it := form.search(words, anchor.start()))
            ]
            later = [it for it in marks if renews and it[0] > renews.start()]
            marks = later if later or (renews and spelled and min(spelled)[0] > renews.start()) else marks
            if spelled and not (marks and marks[0][0] < min(spelled)[0] + 40):
                return key_term(min(spelled)[1], [passage.span])
            if marks:
                return one_period([(marks[0][1], passage)], self._say)
            if _LIKE_TERM.search(words) and str(self._initial_term).startswith("P"):
                return key_term(self._initial_term, [passage.span], [self._say("like_term")])
            if _UNTIL_ENDED.search(words) and not FURTHER_TERMS.search(words) and "renew" not in words:
                return key_term(EVERGREEN, [passage.span])
        return None

    def notice(self, passages: Sequence[Passage]) -> KeyTerm | None:
        for passage in passages:
            words = passage.marked
            if not (passage.is_found or (_ABOUT_STOPPING.search(words) and not _OTHER_NOTICE.search(words))):
                continue
            notices = notice_periods(words)
            # A sentence may also give the notice for ending the contract at any time.
            marks = [
                it[0] for it in [it for it in notices if _BEFORE_THE_END.match(words, it.end())] or notices
            ]
            if passage.is_field and not marks and _NOTICE.labels.match(words):
                marks = _PERIOD.findall(words)
            if not marks and _NOTICE.words.search(words) and (changed := changed_to(passage)):
                marks = [changed]
            if marks:
                term = one_period([(mark, passage) for mark in marks], self._say)
                return term.model_copy(update={"detail": notice_detail(passage, marks)})
        return None

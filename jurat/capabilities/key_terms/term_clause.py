"""Reads one statement of a contract's term: its start, its length and its end."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from jurat.capabilities.key_terms.contract_dates import ContractDates
from jurat.capabilities.key_terms.date_arithmetic import last_day, period_between
from jurat.capabilities.key_terms.date_phrases import DateReader, WorkedDate
from jurat.capabilities.key_terms.marked_text import DATE, PERIOD_OR_UNKNOWN, UNKNOWN, value_of
from jurat.capabilities.key_terms.passages import Passage, Sources, Topic
from jurat.capabilities.key_terms.terms import EVERGREEN, PERPETUAL
from jurat.capabilities.tasks import Span

_KINDS = (
    "initial|original|contract|agreement|subscription|lease|licen[cs]e|services?|supply|order|minimum|m?nda"
)
_HAN_TERM = "(?:合同|协议|租赁|服务|合作|许可|订阅|经销|代理|委托|借款)的?(?:有效)?期[限间]?|有效期限?|租期"
_LAST_DAY = r"(?:(?:expir\w+|end|termination) date|last day of the term)"
TERM = Topic(
    "term",
    labels=re.compile(
        rf"(?:(?:{_KINDS}) ){{0,2}}(?:term|duration)(?: of (?:the |this )?(?:{_KINDS}))?"
        rf"|(?:(?:{_KINDS}) ){{1,2}}period|initial \w+ (?:term|period)|(?:(?:{_KINDS}|term) )?{_LAST_DAY}"
        rf"|{_HAN_TERM}|期限|(?:到期|终止|截止|结束)日期?"
    ),
    words=re.compile(
        rf"(?:\b(?:(?:the|its|initial) (?:(?:{_KINDS}) )?(?:term|duration)|{_LAST_DAY}|term (?:shall )?means?"
        r"|(?:subscription|contract) period|extend the (?:[\w-]+ ){0,2}(?:agreement|contract|lease))\b"
        r"(?<!during the term)"
        r"|(?<!of the )\b(?:agreement|contract|lease),?(?: (?:is|shall|will|now|be|hereby|further))*"
        r" (?:extended|renewed|expires?|continue|remain|terminates?|ends?)\b"
        rf"|{_HAN_TERM}|到期日|(?:合同|协议).{{0,6}}(?:延长|续期|顺延))"
        r"(?:(?!notice|通知).)*<[^>]+>(?!.{0,24}notice)"
    ),
)
_DEFINED = ("Initial Term", "Term", "Subscription Term", "Contract Period", "Expiration Date", "Expiry Date")
_GRACE_DAYS = 31
"""How far a stated end may be from the computed one before the clause is taken to contradict itself."""

_SUBJECT = re.compile(
    r"(?<!under )(?<!to )(?<!of )(?<!in )(?<!with )(?<!by )(?<!during )(?<!for )(?<!after )\b(?:"
    r"(?:this|the) (?:[\w-]+ ){0,3}?(?:agreement|contract|lease|licen[cs]e|amendment|order|sow|\w?nda"
    r"|engagement|employment|appointment|subscription|tenancy)\b"
    rf"|(?:the|this|its) (?:(?:{_KINDS}|effective|cooperation|first) ){{0,2}}(?:terms?|duration)\b"
    rf"|the (?:(?:{_KINDS}) ){{1,2}}period|the {_LAST_DAY})"
    rf"|\A\W*(?:[\w.]+[.)] |[\d.]+ )?(?:(?:{_KINDS}) ){{0,2}}(?:terms?|period|duration|{_LAST_DAY}|it)\b"
    rf"|(?:initial|original) (?:term|period)|\b(?:term|(?:{_KINDS}) period) (?:shall )?mean|for a term of"
    rf"|{_HAN_TERM}|本(?:合同|协议)|到期日"
)
_IS_EXPLICIT = re.compile(
    r"\b(?:agreement|contract|lease|term|duration|period|date|subscription|employment|\w?nda|it),?"
    r"(?: (?:hereof|shall|will|automatically|initially))* (?:(?:be|is|are) (?:for|valid|good|in |effective"
    r"|from|an? "
    r"(?:term|period)|<)|ha(?:s|ve) an? (?:\w+ )?(?:term|duration)|(?:becomes?|takes?|comes?) "
    r"(?:into |to an )?e[fn]"
    r"|(?:start|commence|begin|continue|remain|stay|last|run|expire|end|lapse|terminate|mean|bind)s?\b)"
    rf"|(?<!报价)(?<!保函)(?<!证书)(?:{_HAN_TERM})|到期日|内有效|固定期限|\b(?:lets?|leases?"
    rf"|demises?)\b.{{0,200}}for a term of"
)
_NAMES_THE_TERM = re.compile(r"""(?i)\([a-z, ]{0,30}["“](?:initial )?term["”]\)""")
_HEADING = re.compile(r"(?i)(?:term|duration)(?: of (?:the |this )?(?:agreement|contract))?")
_STARTS_OR_LASTS = re.compile(r"\b(?:runs?|lasts?|continues?|expires?)(?: for| until| on)? \Z")
_ANOTHER_PERIOD = re.compile(
    r"surviv|warrant|probation|\bmay (?:\w+ ){0,3}terminat|(?:after|following|from) (?:\w+ ){0,4}(?:terminat"
    r"|expir)"
    r"|renewal (?:term|period)|(?:obligations?|dut(?:y|ies)) (?:of (?:confiden|non)|under|with respect)"
    r"|terminate (?:\w+ )?(?:if|in the event)|(?:during|for) the (?:initial )?term|confidential between"
    r"|(?:confidential|proprietary) information"
    r"|保密期|保密义务|质保|保修|试用期|免租|(?:终止|解除|届满|期满)[前后]|期[限间]?内(?!有效)|的前\Z"
)
_CEASES = re.compile(r"\bceases? to (?:be effective|be in (?:force|effect)|have (?:any )?effect|apply)")
_ASIDE = re.compile(
    r"\b(?:unless(?! and until)|except|subject to)\b"
    r"(?:(?!\b(?:shall|will|this agreement (?:shall|will|is|con\w+))\b)[^,;<])*"
)
_AFTERWARDS = re.compile(
    r"\b(?:(?<!terminate )(?<!expire )automatic|renew|successive|provided|after which|may be extended"
    r"|extendable"
    r"|thereafter,? (?:shall|will|it|this|the|for|until|on)|and (?:then|thereafter|indefinitely)"
    r"|and (?:shall|will) (?:then|thereafter))|[，；,;](?:期满|到期|届满|其中|如|若|除非|试用)|自动"
    r"|(?<![持继连])续"
)
_FIXES_AN_END = re.compile(
    r"throughout the initial term|"
    rf"<P|<\?>|anniversary|calendar year|{_LAST_DAY}|\b(?:until|through|to|expires?|ends?)\b.*<|[至到]<|>.*<"
)
_ENDS_ON = re.compile(
    r"\b(?:until|till|through|thru|expir(?:es?|ing)|end(?:s|ing)?|terminat(?:es?|ing)|conclud\w+|lapses?)\b"
    r"(?! date| this| the agreement)(?:,? (?:automatically|without (?:further )?notice|on its terms))*"
    r"|\bto\b(?=(?: and including)?(?: the)? (?:<|\w+ anniversary|end of))"
    rf"|{_LAST_DAY}(?: [a-z]+){{0,6}}?(?: (?:is|be)(?= the| <)| means?|:)|(?<=>) ?[-–—~](?= ?<)"
    rf"|截[至止]到?|至|到(?=<)|(?:到期|终止|结束|截止)日期?[为:：]|于(?={DATE}(?:到期|届满|终止))"
)
_EITHER = re.compile(
    r"\bthe (?:(?P<later>lat(?:er|est)|longer)|earli(?:er|est)|first|sooner|shorter)(?: to occur)? of\b"
    r"|whichever (?:\w+ ){1,2}(?:(?P<last>lat\w+|longer)|earl\w+|first|sooner)"
)
_LENGTH = re.compile(
    r"(?:(?:\b(?:for|of|be|(?<!that )(?<!which )is|means?|term|continues?|lasts?|runs?|valid|to"
    r"|(?P<ends>expires?|ends?|ending|terminates?|until))|:)"
    r"(?: (?:an?|the|initial|initially|minimum|fixed|at least|automatically))* |[为期限间共计效起:：]|\A)"
    rf"(?P<length>{PERIOD_OR_UNKNOWN})"
    r"(?!'?s?'? (?:\w+ ){0,3}notice| prior| before|[ -]anniversary|前|内(?!有效))"
    rf"|\b(?:an?|initial) (?P<adjective>{PERIOD_OR_UNKNOWN}) (?:initial )?(?:term|period)"
)
_COUNTED_FROM = re.compile(
    r"(?: (?:initial )?(?:term|period))?,? (?:(?:which shall |to )?(?:commenc|begin|start)\w*"
    r"|from(?: and after)?"
    r"|after|following|as of|as from|effective)\b|[，,]?[自从]"
)
_EVERGREEN = re.compile(
    r"\buntil (?:it is |this agreement is |otherwise |such time as it is )?"
    r"(?:terminat(?:ed|ion(?! of| or))|cancell?ed)|until (?:either|a|one) party|indefinite|unlimited "
    r"(?:period|term)"
    r"|month.to.month|\bat.will\b|无固定期限|不定期|长期有效|持续有效"
)
_PERPETUAL = re.compile(r"perpetu|forever|永久")
_UNTIL_AN_EVENT = re.compile(
    r"\b(?:until|so long as|(?:expire|end|terminate)s? (?:on|upon|when)|duration of)\b|之日止|为止"
)


@dataclass(frozen=True)
class Term:
    start: WorkedDate
    end: WorkedDate
    length: str | None
    spans: tuple[Span, ...]
    is_computed: bool = False
    """Whether the length comes from the two dates."""


def term_passages(sources: Sources) -> list[Passage]:
    """Returns what the agreement's passages say of its first term, best first."""
    defined = filter(None, map(sources.contract.definition_of, _DEFINED))
    passages = [*sources.clause(TERM), *(sources.passage(it.sentence) for it in defined)]
    return [it for it in map(first_term, passages) if _is_about_the_term(sources, it)]


def first_term(passage: Passage) -> Passage:
    """Returns a passage without its exceptions, and without what it says comes after the first term."""
    words = _ASIDE.sub("", _CEASES.sub("expire", passage.marked))
    cuts = (it.start() for it in _AFTERWARDS.finditer(words) if _FIXES_AN_END.search(words, 0, it.start()))
    return replace(passage, marked=words[: next(cuts, None)])


def spanning(start: WorkedDate, end: WorkedDate, spans: tuple[Span, ...]) -> Term:
    length = period_between(start.day, end.day) if start.day and end.day else None
    return Term(start, end, length, spans, is_computed=bool(length))


def _is_about_the_term(sources: Sources, passage: Passage) -> bool:
    lead = passage.marked.partition("<")[0]
    if passage.is_field or _NAMES_THE_TERM.search(passage.text):
        return True
    contract = sources.contracts[passage.span.document]
    heading = contract.sentences[contract.at(passage.span.start)].heading
    is_headed = _HEADING.fullmatch(heading) and (passage.is_found or _STARTS_OR_LASTS.search(lead))
    is_stated = _SUBJECT.search(re.split(r"\buntil the (?:earli|lat)", lead)[0]) and (
        passage.is_found or _IS_EXPLICIT.search(passage.marked)
    )
    renews = re.search(r"\brenew|自动|续[期约签租]", lead)
    return bool((is_headed or is_stated) and not renews and not _ANOTHER_PERIOD.search(lead))


class TermReader:
    def __init__(self, sources: Sources, dates: ContractDates) -> None:
        self._sources, self._dates, self._say = sources, dates, sources.say

    def first_of(self, passages: Sequence[Passage]) -> Term | None:
        """Returns the term of the first passage that states one. A date is preferred to an event."""
        terms = ((it, term) for it in passages if (term := self.read(it)))
        best, first = next(terms, (None, None))
        if not (best and first) or first.end.day or (first.length and not best.is_field):
            return first
        dated = (it for passage, it in terms if it.end.day and passage.is_found >= best.is_found)
        return next(dated, first)

    def read(self, passage: Passage, known_start: WorkedDate | None = None) -> Term | None:
        """Returns the term that a passage from `first_term` states, or None if it states none."""
        words, spans = passage.marked, (passage.span,)
        beside = [] if passage.is_amended else self._beside(passage)
        starts = filter(None, map(self._dates.start_in, (passage, *beside)))
        start = next(starts, None) or known_start or self._dates.term_start()
        length = _LENGTH.search(words)
        period = (length["length"] or length["adjective"]) if length else None
        either = _EITHER.search(words)
        if length and (counted := _COUNTED_FROM.match(words, length.end())):
            reader = self._reader(words, start)
            found = reader.at(counted.end())
            start = found[0] if found else reader.unfixed()
            # "It ends a year after the last delivery" gives no length.
            if not found and (length["ends"] or either):
                return Term(start, start, None, spans)
        start = self._dates.as_corrected(start)
        end = self.end_in(passage, start, length.end() if length else -1)
        if period and not end:
            ranges = (it for it in beside if re.search(f"{DATE}.{{0,30}}{DATE}", it.marked))
            end = next(filter(None, (self.end_in(it, start) for it in ranges)), None)
        if either:
            return self._either(passage, either, start, period, end)
        if period == UNKNOWN and not (end and end.day):
            return Term(start, self._no_day("blank"), None, spans)
        if period and period != UNKNOWN and "*" not in period:
            return self._lasting(start, value_of(period), end, spans)
        if end:
            return spanning(start, end, spans)
        if _PERPETUAL.search(words) or _EVERGREEN.search(words):
            endless = PERPETUAL if _PERPETUAL.search(words) else EVERGREEN
            return Term(start, self._no_day(endless), endless, spans)
        is_open = passage.is_found and _UNTIL_AN_EVENT.search(words)
        return Term(start, self._no_day("event"), None, spans) if is_open else None

    def end_in(self, passage: Passage, start: WorkedDate, length_end: int = -1) -> WorkedDate | None:
        """Returns the end that a passage names, other than by the length that stops at `length_end`."""
        reader = self._reader(passage.marked, start)
        ends = [
            found[0].citing(passage.span)
            for cue in _ENDS_ON.finditer(passage.marked)
            if (found := reader.at(cue.end())) and not cue.end() < length_end <= found[1]
        ]
        # "Until the date hereof" is about something that went before.
        ends = [it for it in ends if not it.day or it.day != start.day]
        return next((it for it in ends if it.day), ends[0] if ends else None)

    def end_after(self, start: WorkedDate, length: str) -> WorkedDate:
        """Returns the last day of a term of that length."""
        if length in (EVERGREEN, PERPETUAL):
            return self._no_day(length)
        if not start.day:
            return start
        day = last_day(start.day, length)
        return start.then(day, self._say("runs", start.day, length, day))

    def _beside(self, passage: Passage) -> list[Passage]:
        """Returns the neighbours that may give the term's start or its dates."""
        return [
            it
            for it in map(first_term, self._sources.beside(passage))
            if not passage.is_field
            and (_is_about_the_term(self._sources, it) or re.match(rf"(?:from |[自从])?{DATE}", it.marked))
        ]

    def _either(
        self,
        passage: Passage,
        either: re.Match[str],
        start: WorkedDate,
        period: str | None,
        end: WorkedDate | None,
    ) -> Term:
        """Returns a term that ends with the earlier, or the later, of two things."""
        spans, is_prefix = (passage.span,), either[0].startswith("the")
        if end and end.day and is_prefix:
            return spanning(start, end, spans)
        if either["later"] or either["last"]:
            return Term(start, self._no_day("ends_later"), None, spans)
        reader = self._reader(passage.marked[either.end() :], start)
        days = [it for it, _ in reader.all() if it.day and (not start.day or it.day > start.day)]
        if period and period != UNKNOWN:
            term = self._lasting(start, value_of(period), None, spans)
        elif fixed := min(days, key=lambda it: it.day or date.max, default=None if is_prefix else end):
            term = spanning(start, fixed, spans)
        else:
            return Term(start, reader.unfixed(), None, spans)
        return replace(term, end=term.end.then(term.end.day, self._say("ends_sooner")))

    def _lasting(
        self, start: WorkedDate, period: str, end: WorkedDate | None, spans: tuple[Span, ...]
    ) -> Term:
        computed = self.end_after(start, period)
        if not (end and end.day):
            return Term(start, computed, period, spans)
        if computed.day and abs((computed.day - end.day).days) > _GRACE_DAYS:
            conflict = self._say("conflict", period, start.day, end.day)
            return Term(start, WorkedDate(None, (*start.spans, *end.spans), (conflict,)), None, spans)
        return Term(start, end, period, spans)

    def _reader(self, words: str, start: WorkedDate) -> DateReader:
        return DateReader(words, self._dates, lambda: start)

    def _no_day(self, reason: str) -> WorkedDate:
        return WorkedDate(None, steps=(self._say(reason),))

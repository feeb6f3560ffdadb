"""Gives a contract's initial term and expiry date, after its amendments and a person's corrections."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from jurat.capabilities.families.preambles import read_preamble
from jurat.capabilities.key_terms.contract_dates import ContractDates
from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY, PERIOD, add_period, last_day, sum_periods
from jurat.capabilities.key_terms.date_phrases import WorkedDate
from jurat.capabilities.key_terms.passages import Passage, Sources, key_term
from jurat.capabilities.key_terms.term_clause import TERM, Term, TermReader, first_term, spanning
from jurat.capabilities.key_terms.terms import KeyTerm, KeyTerms, TermName, TermValue

_NAMES = (TermName.INITIAL_TERM, TermName.EXPIRY_DATE)
_LATE_EXTENSION = "P3M"
"""An extension that is signed longer than this after the first term may extend a renewal of it."""

_EXTENDS = re.compile(r"\b(?:extend|renew)|延[长期]|顺延|续[期签租约]")
_EXTENDS_BY = re.compile(
    r"(?:\b(?:extend|renew)\w*[^.;<]{0,100}?\b(?:by|for)(?: [a-z]+){0,5}?|(?:延[长期]|顺延|续[期签租约])"
    r"(?:期限)?为?) ?"
    r"<(?P<period>P\d{1,4}[YMWD])>"
)
_NOT_NOW = re.compile(r"automatic|successive|\bmay\b|\boption|\bthereafter|自动|有权|可以")


class Duration:
    def __init__(self, sources: Sources, dates: ContractDates) -> None:
        self._sources, self._dates, self._say = sources, dates, sources.say
        self._reader = TermReader(sources, dates)

    def key_terms(
        self, passages: Sequence[Passage], corrected: Mapping[TermName, TermValue | None]
    ) -> KeyTerms:
        """Returns the initial term and the expiry date that the passages of `term_passages` give."""
        sources, original = self._sources, self._reader.first_of(passages)
        before = self._stated(original) if original else dict.fromkeys(_NAMES, sources.unread(passages))
        changes = sources.changes(TERM, before[TermName.INITIAL_TERM].spans[:1])
        term = original
        if changes:
            term = self._reader.first_of([first_term(it) for it in changes.kept])
            current = original
            for passage in changes.new:
                if (amended := self._amended(current, passage)) or TERM.words.search(passage.marked):
                    term = current = amended
        if by_a_person := self._corrected(term, corrected):
            return self._stated(by_a_person)
        if not changes:
            return before
        if not term:
            return {name: sources.changed_unreadably(changes, before[name]) for name in _NAMES}
        return {
            name: sources.as_amended(it, changes, before[name]) for name, it in self._stated(term).items()
        }

    def _amended(self, term: Term | None, passage: Passage) -> Term | None:
        """Returns the term after one passage of an amendment, or None if it cannot be told."""
        start, spans = term.start if term else self._dates.term_start(), (passage.span,)
        extends = _EXTENDS_BY.search(passage.marked)
        if not extends or _NOT_NOW.search(passage.marked, 0, extends.end()):
            stated = first_term(passage)
            if re.search(r"automatic|successive|自动", stated.marked):
                return None
            new = self._reader.read(stated, start)
            # An extension's own start is not the term's.
            return (
                spanning(start, new.end, spans)
                if new and new.end.day and _EXTENDS.search(stated.marked)
                else new
            )
        rest, period = replace(passage, marked=passage.marked[extends.start() :]), extends["period"]
        if (end := self._reader.end_in(rest, start)) and end.day:
            return spanning(start, end, spans)
        if (resumed := self._dates.start_in(rest)) and resumed.day and resumed.day != (term and term.end.day):
            return spanning(start, self._reader.end_after(resumed, period), spans)
        if not (term and term.end.day):
            is_period = term and PERIOD.fullmatch(term.length or "")
            return replace(term, length=sum_periods(is_period[0], period)) if term and is_period else None
        signed = read_preamble(self._sources.contracts[passage.span.document].text).dates
        if signed and signed[0].value > add_period(term.end.day, _LATE_EXTENSION).isoformat():
            return None
        day = last_day(term.end.day + ONE_DAY, period)
        end = term.end.then(day, self._say("extended", term.end.day, period, day))
        return spanning(start, end.citing(passage.span), spans)

    def _corrected(self, term: Term | None, corrected: Mapping[TermName, TermValue | None]) -> Term | None:
        """Returns the term that follows from a person's length or expiry, or None if they change nothing."""
        length, expiry = (corrected.get(name) for name in _NAMES)
        start, spans = (term.start, term.spans) if term else (self._dates.term_start(), ())
        if isinstance(length, str):
            end = self._reader.end_after(start, length)
            steps = (self._say("corrected", TermName.INITIAL_TERM, length), *end.steps)
            return Term(start, replace(end, steps=steps), length, spans)
        if isinstance(expiry, str) and (not term or term.is_computed or not term.length):
            steps = (self._say("corrected", TermName.EXPIRY_DATE, expiry),)
            return spanning(start, WorkedDate(date.fromisoformat(expiry), steps=steps), spans)
        return None

    def _stated(self, term: Term) -> KeyTerms:
        start, end = term.start, term.end
        if term.is_computed:
            steps = [*start.steps, *end.steps, self._say("runs_between", start.day, end.day)]
            length = key_term(term.length, [*term.spans, *start.spans, *end.spans], steps)
        elif term.length and PERIOD.fullmatch(term.length):
            length = KeyTerm(value=term.length, spans=term.spans)
        else:
            length = key_term(term.length, term.spans, start.steps if end.day else end.steps)
        expiry = key_term(end.day.isoformat() if end.day else None, [*term.spans, *end.spans], end.steps)
        return dict(zip(_NAMES, (length, expiry), strict=True))

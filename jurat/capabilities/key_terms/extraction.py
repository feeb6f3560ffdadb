"""Extracts the key terms of a contract, as its amendments leave them."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache

from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.key_terms.contract_dates import ContractDates
from jurat.capabilities.key_terms.contract_types import NOT_A_CONTRACT, contract_type_of, playbook_for
from jurat.capabilities.key_terms.date_phrases import WorkedDate
from jurat.capabilities.key_terms.duration import Duration
from jurat.capabilities.key_terms.forum import FORUM_ITEM, forum
from jurat.capabilities.key_terms.governing_law import governing_law
from jurat.capabilities.key_terms.liability_cap import liability_cap
from jurat.capabilities.key_terms.passages import Sources, key_term
from jurat.capabilities.key_terms.payment import payment_terms
from jurat.capabilities.key_terms.renewal import renewal_terms
from jurat.capabilities.key_terms.renewal_details import terminations
from jurat.capabilities.key_terms.term_clause import term_passages
from jurat.capabilities.key_terms.termination import termination_notice
from jurat.capabilities.key_terms.terms import KeyTerm, KeyTerms, TermDetail, TermName, TermValue
from jurat.capabilities.playbooks.schema import PlaybookItem, starters
from jurat.capabilities.tasks import Span, Task

_IN_CHINESE = {"forum": "disputes", "renewal-notice": "renewal"}
_UNAMENDABLE = (TermName.CONTRACT_TYPE, TermName.PARTIES, TermName.AGREEMENT_DATE)


def extract_key_terms(
    task: Task,
    finder: ClauseFinder,
    corrected: Mapping[TermName, TermValue | None] = {},
    wanted: Collection[TermName] = tuple(TermName),
) -> KeyTerms:
    """Returns the wanted terms, and any that are worked out together with them.

    `corrected` has a person's values, from which other terms are then computed.
    """
    given = {name: KeyTerm(value=value) for name, value in corrected.items()}
    sources = Sources(task, finder, lambda item: _items(item, kind == "nda", sources.say.language))
    stated = given.get(TermName.CONTRACT_TYPE) or _contract_type(sources)
    kind = stated.value
    if kind == NOT_A_CONTRACT:
        lacking = dict.fromkeys(TermName, KeyTerm(working=sources.say("no_contract")))
        return lacking | {TermName.CONTRACT_TYPE: stated} | given
    terms = {TermName.CONTRACT_TYPE: stated}
    terms |= {name: read(sources) for name, read in _STANDING_ALONE.items() if name in wanted}
    if not terms.keys() >= set(wanted):
        terms |= _dates_and_periods(sources, corrected, given.get(TermName.RENEWAL))
    if any(amendment.gaps for amendment in task.texts[1:]):
        terms |= {name: _in_doubt(sources, it) for name, it in terms.items() if name not in _UNAMENDABLE}
    return {name: given.get(name, terms[name]) for name in TermName if name in terms}


def _dates_and_periods(
    sources: Sources, corrected: Mapping[TermName, TermValue | None], renewal: KeyTerm | None
) -> KeyTerms:
    """Returns the terms of the contract's duration, each of which may rest on the others."""
    term_clause = term_passages(sources)
    dates = ContractDates(sources, term_clause, corrected)
    terms = {
        TermName.AGREEMENT_DATE: _date(dates.agreement()),
        TermName.EFFECTIVE_DATE: _date(dates.effective()),
        **Duration(sources, dates).key_terms(term_clause, corrected),
    }
    terms |= renewal_terms(sources, terms[TermName.INITIAL_TERM], renewal)
    if ending := terminations(sources):
        expiry, doubt = terms[TermName.EXPIRY_DATE], TermDetail(may_be_terminated=True)
        steps = [expiry.working, sources.say("terminated")]
        terms[TermName.EXPIRY_DATE] = key_term(expiry.value, [*expiry.spans, *ending], steps, doubt)
    return terms


@cache
def _items(item: str, is_nda: bool, language: str) -> list[PlaybookItem]:
    """Returns the starters' items that find a clause: an NDA's own, and then the commercial one."""
    if language == "zh":
        item = _IN_CHINESE.get(item, item)
    elif item == FORUM_ITEM.id:
        return [FORUM_ITEM]
    playbooks = [playbook_for(kind, language) for kind in (("nda", None) if is_nda else (None,))]
    return [it for name in playbooks for it in starters()[name].items if it.id == item]


def _contract_type(sources: Sources) -> KeyTerm:
    contract = sources.contract
    kind = contract_type_of(contract)
    # The part that was not read may be the contract.
    if not kind or (kind == NOT_A_CONTRACT and sources.task.texts[0].gaps):
        return KeyTerm(working=sources.say("type_unsure"))
    opening = range(min(20, len(contract.sentences)))
    titled = (at for at in opening if contract.title and contract.title[:20] in contract.quote(at))
    sentence = contract.sentences[next(titled, 0)]
    return key_term(kind, [Span(document=0, start=sentence.start, end=sentence.end)])


def _parties(sources: Sources) -> KeyTerm:
    parties = sources.contract.parties
    spans = [sources.span_of(party.start, party.end) for party in parties]
    is_garbled = any(re.match(r"(?i)(?:among|between|and)\s", it.name) for it in parties)
    if is_garbled or not sources.contract.parties_are_sure:
        return key_term(None, spans, [sources.say("parties_unsure")])
    return key_term(tuple(party.name for party in parties), spans)


_STANDING_ALONE: dict[TermName, Callable[[Sources], KeyTerm]] = {
    TermName.PARTIES: _parties,
    TermName.TERMINATION_NOTICE: termination_notice,
    TermName.LIABILITY_CAP: liability_cap,
    TermName.PAYMENT_TERMS: payment_terms,
    TermName.GOVERNING_LAW: governing_law,
    TermName.FORUM: forum,
}


def _date(worked: WorkedDate) -> KeyTerm:
    return key_term(worked.day.isoformat() if worked.day else None, worked.spans, worked.steps)


def _in_doubt(sources: Sources, term: KeyTerm) -> KeyTerm:
    if not term.value:
        return term.model_copy(update={"detail": None})
    return key_term(None, term.spans, [sources.say("amendment_unread", term.value)])

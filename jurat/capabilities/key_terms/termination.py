"""Reads the notice on which a party may end a contract without cause."""

import re
from collections.abc import Sequence

from jurat.capabilities.clause_review.sides import Viewpoint, summed
from jurat.capabilities.key_terms.marked_text import PERIOD_OR_UNKNOWN
from jurat.capabilities.key_terms.notices import changed_to, notice_periods, one_period
from jurat.capabilities.key_terms.passages import Passage, Sources, Topic, key_term
from jurat.capabilities.key_terms.terms import KeyTerm

_TERMINATION = Topic(
    "termination-for-convenience",
    labels=re.compile(r"termination (?:notice(?: period)?|for convenience|without cause)|解[除约]通知期限?"),
    words=re.compile(
        r"^(?!.*(?:renew|breach|违约|续))(?=.*(?:terminat|解除|终止))(?=.*(?:notice|convenience|通知))"
    ),
)
_ENDS = re.compile(r"termina[tb]|cancel|\bend\b|解除|终止")
_NO_CAUSE = re.compile(
    r"convenience|without (?:any )?(?:cause|reason)|(?:any|no) reason|无[需须]理由|任何理由|随时"
)
_CAUSE = re.compile(
    r"breach|default|insolven|bankrupt|\bfor cause|\bfail|\bif\b|in the event|force majeure|change "
    r"(?:of|in) control"
    r"|renew|following the sale|(?:end|expiration|expiry) of the (?:initial|then|term)(?!.{0,20}any time)"
    r"|违约|违反|逾期|不可抗力|续"
)
_ALTERNATIVE = re.compile(
    r"[;；]|,? (?:and/)?or (?=immediately|upon|if|at any other|without|for )|, (?=on <|provided)"
)
_OWN_GROUND = re.compile(r"\bor \(\w{1,3}\) (?:upon|on|at any other time)\b")
_EITHER_PARTY = re.compile(r"\b(?:either|both|each)\b(?! (?:in|of the following))|任何一方|双方均")
_DENIED = re.compile(
    r"neither party (?:may|shall)|\b(?:may|shall) not (?:be )?terminat|no right to terminat|不得[^，。]{0,8}"
    r"(?:解除|终止)"
)


def termination_notice(sources: Sources) -> KeyTerm:
    say = sources.say

    def read(passages: Sequence[Passage]) -> KeyTerm | None:
        found = [(mark, it) for it in passages for mark in _notices(it)]
        if not found:
            clause = [it for it in passages if it.is_found]
            is_denied = clause and all(_DENIED.search(it.marked[:80]) for it in clause)
            return key_term(None, [clause[0].span], [say("may_not_end")]) if is_denied else None
        if found[0][1].is_amended or found[0][1].is_field:
            found = [it for it in found if it[1] == found[0][1]]
        found = [it for it in found if it[1].is_found] or found
        term = one_period(found, say)
        holders = _holders(sources, [it for _, it in found]) if term.value else None
        return key_term(term.value, term.spans, [holders, term.working])

    return sources.term(_TERMINATION, read)


def _holders(sources: Sources, passages: Sequence[Passage]) -> str | None:
    """Returns the sentence that says who may end the contract, if that can be told."""
    contract, item = sources.contract, sources.items(_TERMINATION.item)[-1]
    holders = {
        party
        for party in contract.everyone
        for passage in passages
        if summed(Viewpoint(contract, frozenset({party})).bearings(item, passage.text)).benefits
        in ("us", "both")
    }
    if holders == contract.everyone:
        return sources.say("anyone_may_end")
    # "Either A or B" may name a party by a short name that the reading does not know.
    if any(_EITHER_PARTY.search(it.marked.partition("terminat")[0]) for it in passages):
        return None
    return sources.say("may_end", names) if (names := sources.names_of(holders)) else None


def _notices(passage: Passage) -> list[str]:
    """Returns the marks of the notices in those parts of a passage that ask for no cause."""
    words = passage.marked
    if passage.is_field:
        return re.findall(PERIOD_OR_UNKNOWN, words)
    if not _ENDS.search(words) or not (passage.is_found or _NO_CAUSE.search(words)):
        return []
    parts = [it for it in _ALTERNATIVE.split(words) if not _DENIED.search(it)]
    marks = [it[0] for part in parts if _NO_CAUSE.search(part) for it in notice_periods(part)]
    if not marks and parts and (not _CAUSE.search(parts[0]) or _OWN_GROUND.search(passage.text)):
        marks = [it[0] for part in parts if not _CAUSE.search(part) for it in notice_periods(part)]
    return marks or list(filter(None, [changed_to(passage)]))

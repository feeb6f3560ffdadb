"""Answers yes or no from one sentence that bears on the question."""

import re
from typing import NamedTuple

from jurat.capabilities.questions.parsed_question import Mood, ParsedQuestion
from jurat.capabilities.questions.sides import Mode, PartyDuty, Sides
from jurat.text.negation import NEGATING_WORDS

_DENIES = re.compile(
    rf"(?:\b(?:{NEGATING_WORDS}|nor)\b[^,;]{{0,40}}|\bnon-? ?|(?:不|无|非|没有)[^，；]{{0,3}})\Z"
)
_REMOVED = re.compile(
    r"\b(?:is|are|be) (?:hereby )?(?:deleted|removed|revoked)\W*(?:in its entirety\W*)?$|no longer appl|删除"
    r"|删去|不再适用"
)
_NEGATIVE_QUESTION = re.compile(
    r"\b(?:not|never|no(?![- ]solicit| reason)|un(?:limited|capped))\b|n't|non-?exclusive|非独|非排"
    r"|不(?:能|可以|需要|会)(?=.*吗)"
)
_UNLESS_AGREED = re.compile(
    r"(?:without|unless|subject to|only with|except with)[^.;]{0,70}(?:consent|approval)|未经|须经"
    r"|事先[^。；]{0,8}同意"
)
_IF_AGREED = re.compile(
    r"\b(?:with|subject to)\b[^.;]{0,120}(?:consent|approval)|(?<![未不])经[^。；]{0,12}同意"
)
_WITHOUT_CONSENT = re.compile(r"without[^.;]{0,60}(?:consent|approval)|无[需须][^。；]{0,12}同意")
_SAVE = re.compile(r"\b(?:except|unless|other than|provided|save)\b|除")
_ONLY_IF = re.compile(
    r"\b(?:if|in the event|only|subject to|in connection with"
    r"|to (?:an?|any|its) (?:\w+ )?(?:affiliate|successor))"
)


class YesOrNo(NamedTuple):
    yes: bool
    implied: bool = False
    """Whether it is inferred from a right or duty given only to the other side. A stated answer wins."""


def verdict_of(query: ParsedQuestion, sides: Sides, said: str) -> YesOrNo | None:
    if _NEGATIVE_QUESTION.search(query.asked):
        return None
    if _REMOVED.search(said):
        return YesOrNo(False) if query.mood is not Mood.BARRED else None
    verdicts = {_at(query, sides.stance(said, at), said, at) for at in query.actions(said) if at < len(said)}
    stated = {it for it in verdicts if it and not it.implied} or {it for it in verdicts if it}
    return stated.pop() if len(stated) == 1 else None


def _at(query: ParsedQuestion, stance: PartyDuty, said: str, action: int) -> YesOrNo | None:
    theirs = bool(query.side and stance.side and not query.side & stance.side)
    if query.mood in (Mood.EXISTS, Mood.HOLDS) or (query.mood is Mood.BARRED and query.about("competition")):
        return None if theirs else _holds(query, stance, said, action)
    if stance.mode is None or (query.side and stance.side is None and stance.mode is not Mode.FORBIDS):
        return None
    if query.mood is Mood.MUST and not query.about("consent"):
        return _must(query, stance.mode, theirs)
    # A clause that forbids "except to an affiliate" may allow just what is asked.
    if (
        query.words
        and (exception := _SAVE.search(said))
        and any(it in said[exception.end() :] for it in query.words)
    ):
        return None
    allowed = _may(query, stance.mode, theirs, said)
    if not allowed or query.mood is Mood.MAY:
        return allowed
    if query.mood is Mood.MUST and not (
        allowed.yes or _UNLESS_AGREED.search(said) or _IF_AGREED.search(said)
    ):
        return None
    return None if allowed.implied else YesOrNo(not allowed.yes)


def _may(query: ParsedQuestion, mode: Mode, theirs: bool, said: str) -> YesOrNo | None:
    if theirs:
        return (
            YesOrNo(False, implied=True)
            if mode is Mode.ALLOWS and query.about("termination", "audit")
            else None
        )
    with_consent = query.mood is Mood.MAY and bool(_IF_AGREED.search(query.asked))
    if mode is Mode.FORBIDS:
        if re.search(
            r"not (?:apply|be (?:construed|deemed|unreasonably))", said
        ) and not _UNLESS_AGREED.search(said):
            return None
        return YesOrNo(with_consent and bool(_UNLESS_AGREED.search(said)))
    if mode is not Mode.ALLOWS:
        return None
    if _IF_AGREED.search(said) and not _WITHOUT_CONSENT.search(said):
        return YesOrNo(with_consent)
    if query.about("assignment", "subcontracting") and not query.words and _ONLY_IF.search(said):
        return None
    return YesOrNo(True)


def _must(query: ParsedQuestion, mode: Mode, theirs: bool) -> YesOrNo | None:
    if theirs:
        return (
            YesOrNo(False, implied=True)
            if mode is Mode.OBLIGES and query.about("insurance", "indemnity")
            else None
        )
    if mode is Mode.ALLOWS or (mode is Mode.FORBIDS and any(it.restricts for it in query.topics)):
        return None
    return YesOrNo(mode is Mode.OBLIGES)


def _holds(query: ParsedQuestion, stance: PartyDuty, said: str, action: int) -> YesOrNo | None:
    if query.about("cap"):
        lifted = re.search(
            r"\bnothing\b|not apply|not (?:be )?(?:limited|capped)|unlimited|不适用|不[设受]", said
        )
        return None if lifted else YesOrNo(True)
    if any(topic.restricts for topic in query.topics):
        return YesOrNo(True)
    denied = bool(_DENIES.search(said, max(0, action - 50), action))
    if query.mood is Mood.EXISTS and query.about("assignment", "subcontracting", "subletting"):
        return YesOrNo(True) if re.search("clause|provision|条款", query.asked) else None
    if not query.topics and (denied or _DENIES.search(said[-50:])) != (stance.mode is Mode.FORBIDS):
        return None
    if not denied and (stance.mode in (Mode.FORBIDS, Mode.FREE) or said.startswith("nothing")):
        return None
    # That a party may do something does not say that it does.
    return (
        None
        if stance.mode is Mode.ALLOWS and query.mood is Mood.HOLDS and not denied
        else YesOrNo(not denied)
    )

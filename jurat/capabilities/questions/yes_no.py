"""Answers yes or no: from the sides of a clause's finding, or from the provisions of one statement."""

import re
from collections.abc import Iterable

from jurat.capabilities.clause_review import provisions
from jurat.capabilities.clause_review.provisions import Provision, provisions_of
from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.questions.parsed_question import Mood, ParsedQuestion, Parties
from jurat.capabilities.questions.subjects import Subject
from jurat.capabilities.tasks import Candidate, Side
from jurat.text.negation import NEGATING_WORDS
from jurat.text.reading import Reading

_NEGATIVE_QUESTION = re.compile(
    r"\b(?:not|never|no(?![- ](?:solicit|reason|cause|fault|poach|hire|challenge|licen))"
    r"|un(?:limited|capped))\b|n't|non-?exclusive|非独|非排|不(?:能|可以|需要|会)(?=.*吗)"
)
_DENIES = re.compile(
    rf"(?:\b(?:{NEGATING_WORDS}|nor)\b[^,;]{{0,40}}|\bnon-? ?|(?:不|无|非|没有)[^，；]{{0,3}})\Z"
)
_CONSENT = re.compile(r"consent|approval|permission|sign-off|同意|批准")
_IF_AGREED = re.compile(
    r"\b(?:with|subject to)\b[^.;]{0,120}(?:consent|approval)|(?<![未不])经[^。；]{0,12}同意"
)
_QUALIFIED = re.compile(
    r"\b(?:if|when|in the event|only|subject to|in connection with|mutual(?:ly)? (?:\w+ )?agree"
    r"|to (?:an?|any|its) (?:\w+ )?(?:affiliate|successor))|的，|如果|协商一致"
)
_EXCEPTION = re.compile(r"\b(?:except|unless|other than|provided|save)\b|除")
_PASSIVE = re.compile(
    r"\b(?:be|get|^(?:are|is) (?:we|they|the \w+(?: party)?)) "
    r"(?!(?:allow|permitt|entitl|requir|oblig\w*|insur|committ)ed)\w+ed\b|被"
)
_RECEIVES = re.compile(r"\b(?:get|receive|entitled|charge|claim|recover|collect)\b|收取|获得|主张")
_BEARS = re.compile(
    r"\b(?:give|pay|owe|carry|provide|bound|indemnif\w+|share|committed|liable|subject to)\b|支付|承担|负有"
)
_A_CLAUSE = re.compile(r"\b(?:clause|provision|section)s?\b|条款|约定")
_MUTUAL = re.compile(r"\b(?:mutual|reciprocal|two-way)\b|相互|对等")


def is_negative(question: ParsedQuestion) -> bool:
    """Whether a bare yes or no could be taken either way."""
    return bool(_NEGATIVE_QUESTION.search(question.asked))


def by_sides(question: ParsedQuestion, subject: Subject, finding: Candidate, quoted: str) -> bool | None:
    """Answers from a clause that was found, and reviewed with the side that is asked about as "us"."""
    asked, mood = question.asked, question.mood
    if _MUTUAL.search(asked):
        return finding.binds and finding.binds == "both"
    only_permits = subject.kind == "restriction" and finding.benefits and not finding.binds
    if mood is Mood.EXISTS and question.side is None:
        is_named = (
            subject.kind or _A_CLAUSE.search(asked) or question.words <= words_of(" ".join(subject.title))
        )
        return True if is_named and not only_permits else None
    bound, favoured = _covers(question, finding.binds), _covers(question, finding.benefits)
    is_passive = bool(_PASSIVE.search(asked))
    match subject.kind:
        case "right" if mood is Mood.MAY:
            return bound if is_passive else favoured
        case "duty" if mood is not Mood.BARRED and finding.binds:
            if is_passive or _RECEIVES.search(asked):
                return favoured
            return bound if mood is Mood.MUST or (mood is not Mood.MAY and _BEARS.search(asked)) else None
        # That a clause restricts the other side does not show that we are free.
        case "restriction" if bound:
            if mood is Mood.MAY:
                return bool(_IF_AGREED.search(asked) and _CONSENT.search(quoted))
            if mood is Mood.BARRED or (
                mood is Mood.MUST and _CONSENT.search(asked) and _CONSENT.search(quoted)
            ):
                return True
    return None


def by_provisions(question: ParsedQuestion, contract: Reading, statement: str) -> bool | None:
    """Answers from a statement that has the question's words, if its provisions on the matter agree."""
    found = acting(question, contract, statement, question.side or frozenset())
    answers = {_of_one(question, it, statement.lower()) for it in found} - {None}
    return answers.pop() if len(answers) == 1 else None


def acting(question: ParsedQuestion, contract: Reading, statement: str, ours: Parties) -> list[Provision]:
    """Returns a statement's provisions that name the action asked about: the question's earliest word."""
    found = provisions_of(contract, statement, ours)
    for word in _in_order(question):
        if naming := [it for it in found if _place(word, it.text) is not None]:
            return naming
    return []


def _in_order(question: ParsedQuestion) -> Iterable[str]:
    words = question.words - words_of("consent approval permission 同意 批准") or question.words
    return sorted(words, key=lambda word: (_place(word, question.asked) or 0, word))


def _place(word: str, text: str) -> int | None:
    # A stem may end in a letter that the word lacks.
    found = re.search(f"(?<![a-z]){re.escape(word.removesuffix('i'))}", text)
    return found.start() if found else None


def _covers(question: ParsedQuestion, side: Side | None) -> bool | None:
    """Whether a side, seen by whoever is asked about, includes them. None if that cannot be told."""
    if side is None:
        return None
    if question.side is None or side == "both":
        return True
    return side == "us" if question.side else None


def _of_one(question: ParsedQuestion, provision: Provision, said: str) -> bool | None:
    is_forbidden = provision.mood is provisions.Mood.MUST_NOT
    is_general = question.side is None or (is_forbidden and not provision.actors and not provision.owners)
    if question.mood in (Mood.EXISTS, Mood.HOLDS):
        return _holds(question, provision) if is_general or _covers(question, provision.actor) else None
    if not (is_general or _covers(question, provision.actor)):
        return None
    asks_consent = bool(_CONSENT.search(question.asked))
    if question.mood is Mood.MUST and not asks_consent:
        if provision.mood is provisions.Mood.MUST:
            return True
        return False if provision.mood is provisions.Mood.NEED_NOT else None
    # A clause that forbids "except to an affiliate" may allow just what is asked.
    if (exception := _EXCEPTION.search(said)) and question.words & words_of(said[exception.end() :]):
        return None
    needs_consent = bool(_CONSENT.search(said) if is_forbidden else _IF_AGREED.search(said))
    if not is_forbidden and (provision.mood is not provisions.Mood.MAY or _QUALIFIED.search(said)):
        return None
    is_free = not (is_forbidden or needs_consent)
    if question.mood is Mood.MAY:
        return is_free or (needs_consent and bool(_IF_AGREED.search(question.asked)))
    return None if question.mood is Mood.MUST and not (is_free or needs_consent) else not is_free


def _holds(question: ParsedQuestion, provision: Provision) -> bool | None:
    places = [_place(word, provision.text) for word in question.words]
    # That a party may do something, or may not, does not say that it does.
    if None in places or provision.mood is provisions.Mood.MAY or provision.text.startswith("nothing"):
        return None
    is_denied = any(_DENIES.search(provision.text, max(0, at - 50), at) for at in places if at)
    is_negative = provision.mood in (provisions.Mood.MUST_NOT, provisions.Mood.NEED_NOT)
    if question.mood is Mood.EXISTS and is_negative:
        return None
    return None if is_negative and not is_denied else not is_denied

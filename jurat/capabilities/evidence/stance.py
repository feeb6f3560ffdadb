"""Decides whether a passage that is about a claim supports it, contradicts it, or leaves it open."""

import math
import re
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from jurat.capabilities.evidence.figures import FigureMatch, figures_of, fit, without_figures
from jurat.capabilities.matching.assertions import (
    Assertion,
    Force,
    WordRole,
    assertions_of,
    disclaims_a_duty,
    predicate_of,
    topic_terms,
    verbs_of,
)
from jurat.capabilities.tasks import FindingStatus
from jurat.knowledge.indexing.terms import Language, language_of


class Stance(NamedTuple):
    status: FindingStatus
    reason: str


_SAME = Stance(FindingStatus.FOR, "It says the same.")
_THEIRS = Stance(FindingStatus.AGAINST, "It says this of the other party.")
_OF_A_PLACE = topic_terms("law court arbitration 法律 法院 仲裁")
_OF_ONE = frozenset({"own", "承担"})


def _pairs(listed: str) -> list[tuple[re.Pattern[str], ...]]:
    """Compiles `a|b/c|d` word pairs to patterns. "Exclusive" does not match inside "non-exclusive"."""
    return [
        tuple(
            re.compile(rf"(?<![a-z非])(?<!non-)(?<!non )(?:{side})(?:s|e?d)?(?![a-z])", re.IGNORECASE)
            for side in pair.split("/")
        )
        for pair in listed.split()
    ]


_OPPOSITES = _pairs(
    r"""accept|approve/reject increase|raise|rose/decrease|reduce|lower|fell include/exclude
    exclusive/non.?exclusive refundable/non.?refundable transferable/non.?transferable revocable/irrevocable
    limited|capped/unlimited|uncapped valid/invalid|void lawful|legal/unlawful|illegal paid/unpaid|outstanding
    on.time|timely/late|delayed complete/incomplete intact|undamaged|sound/damaged|defective|broken
    pass/failed written|in.writing/oral|orally|verbal|verbally temporary/permanent|perpetual
    solvent/insolvent comply|complied/breached|violated mandatory/optional survive/lapse|cease
    weekly/monthly monthly/quarterly monthly/annually|yearly quarterly/annually|yearly
    增加|提高|上调/减少|降低|下调 有效/失效|作废 按时|按期|如期|准时/逾期|迟延|延迟|延期 完好/损坏|破损
    书面/口头 独占|排他/非独占|非排他 合法/违法|非法 有偿/无偿|免费 履约|遵守/违约|违反 盈利/亏损
    每月|按月/每季|按季 每月|按月/每年|按年 每季|按季/每年|按年"""
)
_PARTIES = _pairs(
    r"""buyer|purchaser|customer|client/seller|supplier|vendor|provider|contractor
    tenant|lessee/landlord|lessor licensee/licensor borrower/lender employee/employer
    recipient|receiving.party/discloser|disclosing.party
    plaintiff|claimant/defendant|respondent party.a/party.b 甲方/乙方 买方|买受人/卖方|出卖人
    承租人|承租方/出租人|出租方 借款人/贷款人|出借人 原告/被告 接收方/披露方"""
)
_ONLY = re.compile(r"(?<!not )\b(?:only|sole|solely|exclusively)\b|(?<!不)仅|只", re.IGNORECASE)
_RESTRICTS = re.compile(rf"{_ONLY.pattern}|\b(?:except|other than)\b|除", re.IGNORECASE)
_OPEN_LIST = re.compile(r"(?:[,、][^,、]{1,30})+?(?:\b(?:and|or)\b|[和及或等])|not limited to|不限于")
_NAME = re.compile(
    r"(?P<after>\b[a-z]+ |, |[在由向于交至])"
    r"(?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)*|\w{2}(?=[市省县]|仲裁委|人民法院))"
)
_LOCATES = ("of ", "in ", "at ", *"在由向于交至")
_DEFINED = re.compile(r"\b[A-Z][a-z]+(?: [A-Z][a-z]+)+|(?<=[a-z,] )[A-Z][a-z]+")
_PASSIVE = re.compile(r"\b(?:be|been|is|are|was|were) \w+ by (?:the )?\Z|[被由]\Z", re.IGNORECASE)
_OBJECT = re.compile(r"\b(?:to|of|from|with|by|for) (?:the )?\Z|[向给经对]\Z", re.IGNORECASE)
_UNLESS = re.compile(r"\bunless\b|除非", re.IGNORECASE)
_SOMETIMES = re.compile(r"\b(?:some|certain|sometimes)\b|某些|部分", re.IGNORECASE)
_FREELY = re.compile(r"\bwithout\b|未经|无需|自由", re.IGNORECASE)

# The weight of a defined term, which is in many passages that do not say what the claim does.
NAMED = 0.3
# Lengths in terms beyond the claim's. In a long clause with no "shall" or "may", a "not" is ambiguous.
SHORT = 4
LONG = 10
# The largest share, by weight, of a claim's details or conditions that a passage may lack.
MOST_LACKING = 0.6

Weigh = Callable[[str], float]


class ParsedClaim:
    def __init__(self, text: str, weigh: Weigh, is_known: Callable[[str], bool]) -> None:
        """Parses a claim. `weigh` gives a term's rarity, and `is_known` whether any document has it."""
        self.text = text
        self.terms = topic_terms(without_figures(text))
        self._weigh = weigh
        roles = (it[0] for pair in _PARTIES for party in pair for it in party.finditer(text))
        self._roles = topic_terms(" ".join(it for it in roles if not it.endswith("s")))
        self._named = topic_terms(" ".join(_DEFINED.findall(text))) | self._roles
        self._known = frozenset(filter(is_known, self.terms))
        self._figures = figures_of(text)
        parts = assertions_of(text)
        self._asserted = [it for it in parts if it.role is WordRole.MAIN] or parts[:1]
        self._conditions = frozenset().union(*(it.terms for it in parts if it.role is WordRole.CONDITION))
        places = (it["name"] for it in _NAME.finditer(text) if it["after"] in _LOCATES)
        self._strangers = topic_terms(" ".join(places)) - self._known - self._roles

    def share_in(self, terms: frozenset[str]) -> float:
        return self._weight(self.terms & terms) / (self._weight(self.terms) or 1)

    def stance_of(self, passage: str) -> Stance | None:
        parts = assertions_of(passage)
        if not parts or not self._asserted:
            return None
        stances = [self._stance_on(claimed, parts, passage) for claimed in self._asserted]
        against = [it for it in stances if it and it.status is FindingStatus.AGAINST]
        return against[0] if against else stances[0] if all(stances) else None

    def _stance_on(self, claimed: Assertion, parts: list[Assertion], passage: str) -> Stance | None:
        stated = self._counterpart(claimed, parts)
        if stated is None:
            return None
        if _other_actor(claimed.text, _rule_of(stated, parts).text, passage):
            return _THEIRS if self._falls_to_one(claimed, stated) else None
        opposite = _opposite_in(claimed.text, stated.text)
        agrees = (claimed.negated == stated.negated) != bool(opposite)
        terms = _context_of(stated, parts) | topic_terms(opposite)
        lacking = self._lacking(claimed.terms, terms)
        # A name that the documents use elsewhere is a defined term, unless it is that of a law or a court.
        is_a_place = lacking & self._strangers or (lacking and claimed.terms & _OF_A_PLACE)
        if is_a_place and agrees and not claimed.negated and _renames(claimed.text, stated.text, lacking):
            return Stance(FindingStatus.AGAINST, "It gives another name.")
        if self._is_on_another_matter(claimed, lacking, terms):
            return None
        figures = fit(self._figures, figures_of(stated.text))
        if figures is FigureMatch.SILENT:
            figures = fit(self._figures, figures_of(passage))
        if figures is FigureMatch.CONFLICTS:
            differs = agrees and not claimed.negated and not lacking
            return (
                Stance(FindingStatus.AGAINST, "It gives another date, amount or number.") if differs else None
            )
        if claimed.negated and not stated.negated and _ONLY.search(stated.text):
            # "Only for the project" is "not for anything but the project".
            return _SAME if _RESTRICTS.search(self.text) and figures is FigureMatch.AGREES else None
        if not agrees:
            denies = self._denies(claimed, stated, parts, opposite)
            return Stance(FindingStatus.AGAINST, "It says the opposite.") if denies else None
        if _ONLY.search(claimed.text) and not _ONLY.search(stated.text):
            wider = (
                not lacking and predicate_of(claimed) & predicate_of(stated) and _OPEN_LIST.search(passage)
            )
            return Stance(FindingStatus.AGAINST, "It names others too.") if wider else None
        return None if figures is FigureMatch.SILENT or self._overstates(claimed, stated, passage) else _SAME

    def _counterpart(self, claimed: Assertion, parts: list[Assertion]) -> Assertion | None:
        """Returns the part most like the claim, of those with the same action or its opposite."""
        done = predicate_of(claimed) & self.terms or claimed.terms
        details = self._details(claimed)

        def is_excepted(part: Assertion) -> bool:
            if details:
                return not details.isdisjoint(topic_terms(part.text))
            return bool(_SOMETIMES.search(self.text) or done & topic_terms(part.text))

        def likeness(part: Assertion) -> tuple[bool, float, bool]:
            weight = self._weight(claimed.terms & part.terms)
            return part.role is WordRole.EXCEPTION, weight, part.role is WordRole.MAIN

        alike = [
            it
            for it in parts
            if (done & it.terms or _opposite_in(claimed.text, it.text))
            and _compare(claimed, it)
            and (it.role is not WordRole.EXCEPTION or is_excepted(it))
            and (claimed.force is not Force.LIBERTY or done & (verbs_of(it) | verbs_of(_rule_of(it, parts))))
        ]
        return max(alike, key=likeness, default=None)

    def _denies(self, claimed: Assertion, stated: Assertion, parts: list[Assertion], opposite: str) -> bool:
        """Whether one clause denies all that is claimed. A stray "not" is common in a long sentence."""
        if self._lacking(claimed.terms - self._named, stated.terms | topic_terms(opposite)):
            return False
        own = topic_terms(opposite).union(*(it.terms for it in parts))
        if self._lacking(self.terms - self._roles - (self._named - self._known), own):
            return False
        excepting = any(it.role is WordRole.EXCEPTION or _UNLESS.match(it.text) for it in parts)
        forbids = stated.negated and stated.force in (Force.DUTY, Force.LIBERTY)
        if claimed.force is Force.LIBERTY and not claimed.negated and (excepting or not forbids):
            return False
        if Force.PLAIN in (claimed.force, stated.force) and len(stated.terms) > len(claimed.terms) + LONG:
            return False
        done = predicate_of(claimed)
        return bool(opposite or not (done and predicate_of(stated)) or done & verbs_of(stated))

    def _falls_to_one(self, claimed: Assertion, stated: Assertion) -> bool:
        """Whether the claim can hold for only one party, as owning or bearing something can."""
        same = not self._lacking(claimed.terms - self._roles, stated.terms)
        return same and bool(claimed.terms & _OF_ONE) and not (claimed.negated or stated.negated)

    def _is_on_another_matter(
        self, claimed: Assertion, lacking: frozenset[str], stated: frozenset[str]
    ) -> bool:
        """Whether a passage lacks too much of the claim. Only a long English one may be a paraphrase."""
        is_short = len(stated) <= len(claimed.terms) + SHORT
        if any(it in self._strangers or is_short or not it.isascii() for it in lacking - self._roles):
            return True
        for wanted in (self._details(claimed), self._conditions - self._named):
            if self._weight(self._lacking(wanted, stated)) > MOST_LACKING * self._weight(wanted):
                return True
        # Without the "cyber" of "cyber insurance", it is on another insurance.
        pairs = pairwise(topic_terms(word) - self._named for word in claimed.text.split())
        return any(one & lacking and two & stated for one, two in pairs)

    def _details(self, claimed: Assertion) -> frozenset[str]:
        """Returns the claim's terms beyond who does what."""
        return claimed.terms & self.terms - predicate_of(claimed) - self._named

    def _lacking(self, claimed: frozenset[str], stated: frozenset[str]) -> frozenset[str]:
        """Returns the claimed terms that are not stated. A Chinese word counts if its characters are."""
        return frozenset(
            term
            for term in claimed & self.terms - stated
            if len(term) > 1 and (term.isascii() or term in self._strangers or not stated.issuperset(term))
        )

    def _overstates(self, claimed: Assertion, stated: Assertion, passage: str) -> bool:
        if claimed.negated:
            return False
        choices = predicate_of(stated)
        # "Shall accept or reject" is no duty to accept.
        if (
            claimed.force is Force.DUTY
            and claimed.text.isascii()
            and choices & self.terms
            and choices - self.terms
        ):
            return True
        if (
            claimed.force is Force.LIBERTY
            and stated.force is Force.DUTY
            and predicate_of(claimed).isdisjoint(choices)
        ):
            return True
        unconditional = _FREELY.search(self.text) and not _FREELY.search(passage)
        return bool(unconditional) or (claimed.force, stated.force) == (Force.DUTY, Force.LIBERTY)

    def _weight(self, terms: Iterable[str]) -> float:
        return math.fsum(self._weigh(term) * (NAMED if term in self._named else 1) for term in terms)


def _rule_of(part: Assertion, parts: list[Assertion]) -> Assertion:
    """Returns the main clause that an exception belongs to, or else the part itself."""
    rules = [it for it in parts[: parts.index(part)] if it.role is WordRole.MAIN]
    return rules[-1] if rules and part.role is WordRole.EXCEPTION else part


def _context_of(part: Assertion, parts: list[Assertion]) -> frozenset[str]:
    """Returns the terms of a part's main clause, with that clause's conditions and exceptions."""
    starts = [at for at, it in enumerate(parts) if it.role is WordRole.MAIN][1:]
    at = parts.index(part)
    # A Chinese clause leaves out what its neighbours have said.
    if language_of(part.text) is Language.EN:
        first = max((it for it in starts if it <= at), default=0)
        parts = parts[first : min((it for it in starts if it > at), default=len(parts))]
    return frozenset().union(*(it.terms for it in parts))


def _compare(claimed: Assertion, stated: Assertion) -> bool:
    """Whether two assertions are comparable: a condition, duty or right shows nothing of what happened."""
    if stated.role is WordRole.CONDITION and claimed.role is not WordRole.CONDITION:
        return False
    if stated.role is WordRole.PROVISO and claimed.force is not Force.DUTY:
        return False
    if stated.role is WordRole.EXCEPTION and not stated.negated and claimed.force is not Force.LIBERTY:
        return False
    forces = {claimed.force, stated.force}
    if Force.PAST in forces and forces & {Force.DUTY, Force.LIBERTY}:
        return False
    if disclaims_a_duty(claimed) != disclaims_a_duty(stated):
        other = stated if disclaims_a_duty(claimed) else claimed
        return other.force is not Force.LIBERTY and not other.negated
    return True


def _opposite_in(claimed: str, stated: str) -> str:
    """The claim's word whose opposite is stated in its place, if there is one."""
    for pair in _OPPOSITES:
        for ours, theirs in (pair, pair[::-1]):
            word = ours.search(claimed)
            if word and theirs.search(stated) and not ours.search(stated) and not theirs.search(claimed):
                return word[0]
    return ""


def _renames(claimed: str, stated: str, lacking: frozenset[str]) -> bool:
    """Whether the passage lacks only a place that the claim names, and has another in its stead."""
    return any(
        lacking <= topic_terms(ours[0])
        and ours["after"] in _LOCATES
        and any(it["after"] == ours["after"] and it["name"] not in claimed for it in _NAME.finditer(stated))
        for ours in _NAME.finditer(claimed)
    )


def _other_actor(claimed: str, clause: str, passage: str) -> bool:
    """Whether one party acts in the claim, and the opposite party in the clause or else its passage."""
    for pair in _PARTIES:
        actor = _actor(clause, pair)
        if {_actor(claimed, pair), _actor(passage, pair) if actor is None else actor} == {0, 1}:
            return True
    return False


def _actor(text: str, pair: tuple[re.Pattern[str], ...]) -> int | None:
    named = sorted(
        (it.start(), side)
        for side, party in enumerate(pair)
        for it in party.finditer(text)
        if not text.startswith(("'s", "’s"), it.end())
    )
    agents = [side for start, side in named if _PASSIVE.search(text, max(start - 32, 0), start)]
    subjects = [side for start, side in named if not _OBJECT.search(text, max(start - 12, 0), start)]
    if named and agents and not _PASSIVE.search(text, 0, named[0][0]):
        agents = []
    return next(iter(agents + subjects), None)

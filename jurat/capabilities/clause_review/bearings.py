"""The rules by which one provision binds or frees a side, for each form of clause."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from jurat.capabilities.clause_review.clause_types import ClauseType, Form
from jurat.capabilities.clause_review.grammar.provision import (
    EACH,
    PARTY,
    THEM,
    UNKNOWN,
    US,
    WHICHEVER,
    Mood,
    Provision,
    opposite,
    side_of,
)
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Side

_REACH = 100
"""How many characters after "may" the act that is allowed is named within."""
NAMED = re.compile(f"[{US}{THEM}{UNKNOWN}]")
_CONSENT = r"(?:consent|approval|permission|authori[sz]ation)"
_NEEDS_CONSENT = re.compile(
    rf"\b(?:with|subject to|upon|after|requires?|needs?|obtain\w*|only if) (?:\S+ ){{0,5}}?{_CONSENT}"
    rf"|(?<![不未无])(?<!无需)(?<!无须)(?:经|征得|取得).{{0,12}}(?:同意|批准|许可)"
)
_VOID_WITHOUT_CONSENT = re.compile(
    rf"without .{{0,60}}{_CONSENT}.{{0,120}}\b(?:void|invalid|breach)|\b(?:un|non-?)assignable"
)
_CONSENTER = re.compile(
    rf"{_CONSENT} (?:in writing )?(?:of|from|by) ({PARTY})|({PARTY})'s (?:[\w,]+ ){{0,4}}{_CONSENT}"
    rf"|经({PARTY})"
)
_EXCEPT = re.compile(r"\b(?:except|other than|save|excluding)\b")
_A_SPECIAL_CASE = re.compile(
    r"affiliat|subsidiar|parent|successor|merge|acqui|substantially all|in connection with|\bif\b"
    r"|\bto an?y? (?!third|person)"
    r"|关联|合并|子公司"
)
_ONLY = re.compile(r"\b(?:only|solely|exclusively|not to)\b|^.{0,60}\b(?:not|no|none)\b|仅|只")
PAYS = re.compile(
    r"(?P<pays>\b(?:pays?|remit|reimburse|make (?:\S+ ){0,4}payments?|shares?|split|owes?|credit|refund|bear"
    r"|incur|settle"
    r"|compensate|forfeit|be (?:charged|assessed|liable|responsible|subject|invoiced|billed))\b|支付|承担"
    r"|赔偿|付[清款]|缴纳|偿付)"
    r"|(?<!an )(?<!the )(?<!of )(?<!each )(?<!such )(?<!any )(?<!'s )(?<!from )(?<!after )"
    r"\b(?:invoice|charge|bill|deduct|retain|keep|receive|earn|recover|collect|impose|assess|claim|entitled"
    r"|be paid)s?\b"
    r"|收取|扣除|要求|加收|主张"
)
_PAID_TO = re.compile(
    r"\b(?:paid|payable|payments?|due|owed|owing|made|remitted)(?: \w+){0,2}? (?:(?P<to>to)|by"
    rf"|from) ({PARTY})"
)
_ENABLES = re.compile(
    r"(?:[\w,]+ ){0,4}?(?:permit|allow|grant|give|offer|afford|authori[sz]e|license|provide|submit to"
    r"|cooperate|make|keep|maintain"
    r"|notify|first|negotiate|contribute)s?\b|.{0,12}(?:允许|配合|接受|授予|给予|提供|优先)"
)
_GIVES_NOTICE = re.compile(r"(?:give|provide)s? (?:\S+ ){0,7}?notice|notify")
_CHANGES_HANDS = re.compile(
    r"\b(?:control|ownership|merger|acquisition|sale|assets|stock|shares|securities|equity|capital|interests?"
    r"|power|management)"
    r"(?: \(.{0,40}\))?(?: event| transaction)? (?:of|in|involving|affecting|with respect to) (?:either "
    rf"|any )?({PARTY})"
    rf"|({PARTY}) (?:(?!of |to |about |upon |on |if |after )\w+ ){{0,2}}?(?:undergo|experienc|suffer|merge"
    r"|consolidat|sells? (?:all|sub)|acquired"
    r"|sold\b"
    r"|(?:subject (?:of|to) )?(?:a )?change (?:of|in)|controlled|ceases to be)"
    rf"|\b(?:owns|controls|manages|acquires) ({PARTY})"
    rf"|({PARTY})'s (?:\w+ ){{0,3}}?(?:assets|stock|shares|ownership|control|equity|securities|merger)"
    rf"|({PARTY})(?:的|发生|出现)?.{{0,4}}(?:控制权|实际控制人|控股股东|股权|合并|被收购)"
)
_GRANTS = re.compile(
    r"(?:[\w,]+ ){0,6}?(?:grant|appoint|licen[sc]e|engage|designate|give|retain)"
    r"|.{0,12}(?:授予|授权|指定|委托|许可)"
)
_DEALS_ONLY = re.compile(
    r"exclusively|exclusive basis|requirements|as (?:its|the|their) (?:sole|exclusive)|独家|排他|唯一"
)
_ANYONE_ELSE = re.compile(
    r"third[ -]part|\b(?:an)?others?\b|\belse|\bonly\b|\bsolely|compet|第三[方人]|其他|仅|只"
)
_ENDS_IF = re.compile(r"(?:[\w,]+ ){0,5}terminate\b.*\b(?:if|in the event|should)\b")
_COUNTS_AS = re.compile(r"be (?:considered|deemed)|constitute")
_IMPAIRS = re.compile(r"\b(?:impair|derogate|infringe|interfere|prejudice)\b.{0,60}exclusiv")
_ITS_OWN_COSTS = re.compile(r"(?:bear|pay|be responsible for) (?:\w+ ){0,3}(?:tax(?:es)?|own)\b")
_GIVES = re.compile(
    r"indemnif|defend|warrant|guarantee|represent|carry|maintain|赔偿|保证"
    r"|(?:provide|offer|give|make) (?:\S+ ){0,3}(?:warrant|guarant|indemn|credit|refund|insur)"
)
_BY_AGREEMENT = re.compile(
    r"\b(?:by|upon|with|on) (?:\w+ ){0,2}(?:mutual (?:\w+ )?(?:agreement|consent|understanding)"
    rf"|(?:agreement|consent) of (?:both )?{EACH})|协商一致|{EACH}(?:协商|同意)"
    r"|\b(?:be negotiated|negotiate (?:\w+ ){0,5}(?:extension|renewal))\b"
)
_BY_ITSELF = re.compile(r"automatic|\bunless\b|\bterminat|自动")
_FOR_SOMEONE = re.compile(r"(?:(?:indemnif(?:y|ies)|defends?|holds?|harmless|and),? )+(?:the|any|each|its)\b")
_ASSIGNS = re.compile(r".{0,80}?(?:\bassign|\btransfer|转让)")
_DISCLOSES_ON_TERMS = re.compile(
    r"(?:disclose|share|reveal)\b.*\b(?:only|solely|need|to the extent|required|order)\b"
)
_PAYS_A_PARTY = re.compile(rf"\b(?:pays?|remits?) (?:to )?([{US}{THEM}])(?!'s| ?[(,]| and | or )")
_TAKES_OUT_COVER = re.compile(r"\b(?:obtain|carry|maintain|provide|procure) (?:\S+ ){0,4}insurance")
_A_DUTY_OF_CONFIDENCE = re.compile(r"confiden|obligations|保密")


class Effect(Enum):
    BINDS = auto()
    FREES = auto()
    """It says that the side is not bound: a permission, where the clause would be a restriction."""
    EXCLUDES = auto()
    """It excludes kinds of loss, where the clause would be a cap."""


@dataclass(frozen=True)
class Bearing:
    """How one provision bears on the side that a clause of its kind would bind."""

    side: Side | None
    effect: Effect = Effect.BINDS
    is_firm: bool = True
    """False where the side is only implied, so that a sentence which names one outweighs it."""
    is_outright: bool = True
    """False for a permission that is only an exception, such as to assign to a successor."""
    words: str = ""
    """The provision's text."""
    is_direct: bool = False
    """Whether a party is the subject and the clause's act is named with its verb."""

    @property
    def binds_both(self) -> bool:
        return self.is_firm and self.effect is Effect.BINDS and self.side == "both"


def bearing_of(kind: ClauseType, provision: Provision) -> Bearing | None:
    """Returns how a provision bears on the sides, by the rule for the clause's form."""
    if kind.verb and provision.actors and not kind.verb.match(provision.predicate):
        return None
    return _RULES.get(kind.form, _of_any)(kind, provision)


def is_direct(kind: ClauseType, provision: Provision) -> bool:
    words = provision.predicate[:_REACH].partition(" without ")[0]
    return bool(provision.actors and kind.act and kind.act.search(words))


def of_a_permitted_disclosure(item: PlaybookItem | None, provision: Provision) -> Bearing | None:
    """Reads leave to disclose on terms as part of that party's duty, unless a position takes a side."""
    if not item or (item.position and item.position.bound_side) or provision.mood is not Mood.MAY:
        return None
    return (
        Bearing(provision.actor)
        if provision.actor and _DISCLOSES_ON_TERMS.match(provision.predicate)
        else None
    )


def is_beside_the_act(kind: ClauseType, provision: Provision) -> bool:
    """Whether a party's verb is for another act, and the clause's own is only in a condition or an aside."""
    if not (kind.act and provision.actors) or provision.is_passive:
        return False
    is_of_the_verb = kind.form in (Form.RESTRICTION, Form.PAYMENT, Form.EXCLUSIVITY)
    reach = _REACH if provision.mood is Mood.MAY else None
    return is_of_the_verb and not kind.act.search(provision.predicate[:reach])


def _of_any(_: ClauseType, provision: Provision) -> Bearing | None:
    if provision.mood in (Mood.MAY, Mood.NEED_NOT) or provision.receives:
        return Bearing(opposite(provision.actor))
    if provision.actors:
        return None if _only_introduces(provision) else Bearing(provision.actor)
    granted = re.search(rf"\b(?:granted|given|licensed|reserved) (?:\w+ )?to ({PARTY})", provision.text)
    return Bearing(opposite(side_of(granted[1] if granted else provision.owners)), is_firm=False)


def _only_introduces(provision: Provision) -> bool:
    """Whether a verb only reports what follows, as "acknowledges that" does."""
    return provision.mood is Mood.STATES and bool(
        re.match(r"(?:acknowledge|understand|recogni[sz]e|that\b|and\b|as follows|$)", provision.predicate)
    )


def _of_a_restriction(kind: ClauseType, provision: Provision) -> Bearing | None:
    consenter = _CONSENTER.search(provision.text)
    side = provision.actor or side_of(provision.owners)
    if not side and consenter and consenter[consenter.lastindex or 0] != UNKNOWN:
        side = opposite(side_of(consenter[consenter.lastindex or 0]))
    if provision.mood is Mood.MUST_NOT:
        return (
            Bearing(side, Effect.FREES, is_outright=False) if _is_excepted(kind, provision) else Bearing(side)
        )
    if provision.mood is Mood.MAY and _ENDS_IF.match(provision.predicate):
        return Bearing(opposite(provision.actor), is_firm=False)
    if _NEEDS_CONSENT.search(provision.text) and provision.mood is not Mood.NEED_NOT:
        return Bearing(side)
    if provision.mood in (Mood.MAY, Mood.NEED_NOT):
        is_exception = (
            provision.is_proviso
            or _A_SPECIAL_CASE.search(provision.text)
            or is_beside_the_act(kind, provision)
        )
        return Bearing(side, Effect.FREES, is_outright=not is_exception)
    if _VOID_WITHOUT_CONSENT.search(provision.text):
        return Bearing(side, is_firm=False)
    if side and _ONLY.search(provision.predicate):
        return Bearing(side, is_firm=" not to" in provision.predicate)
    return None


def _of_an_exclusivity(kind: ClauseType, provision: Provision) -> Bearing | None:
    if not (kind.act and kind.act.search(provision.text)):
        return _of_a_restriction(kind, provision) if _ANYONE_ELSE.search(provision.predicate) else None
    if provision.mood is Mood.MUST_NOT:
        # A promise not to impair the other side's exclusive rights gives it none.
        return None if _IMPAIRS.search(provision.predicate) else _of_a_restriction(kind, provision)
    if provision.mood is Mood.MAY and not kind.act.search(provision.predicate[:_REACH]):
        return None
    if provision.predicate.startswith(("retain", "reserve", "own")):
        return None
    is_plain = provision.mood is Mood.MAY or provision.receives or not provision.actors
    is_granted = _GRANTS.match(provision.predicate) or _DEALS_ONLY.search(provision.predicate)
    return _of_any(kind, provision) if is_plain or is_granted else None


def _is_excepted(kind: ClauseType, provision: Provision) -> bool:
    """Whether a ban names the act only among its exceptions."""
    exception = _EXCEPT.search(provision.predicate)
    if not (kind.act and exception) or kind.act.search(
        provision.head + provision.predicate[: exception.start()]
    ):
        return False
    return exception.start() > 0 and bool(kind.act.search(provision.predicate))


def _of_a_duty(kind: ClauseType, provision: Provision) -> Bearing | None:
    if provision.triggers and kind.act and not kind.act.search(provision.predicate):
        return Bearing(side_of(provision.triggers), is_firm=False)
    if provision.mood is Mood.NEED_NOT or (
        provision.mood is Mood.MUST_NOT
        and (_GIVES.match(provision.predicate) or _TAKES_OUT_COVER.search(provision.predicate))
    ):
        return Bearing(provision.actor, Effect.FREES)
    if _FOR_SOMEONE.match(provision.predicate) and _names_only_the_actor(provision):
        return Bearing(None, is_firm=False)
    if provision.predicate.startswith(("invoice", "charge", "bill")):
        return _of_a_payment(kind, provision)
    if provision.mood is Mood.MAY:
        return Bearing(opposite(provision.actor), is_firm=False) if not kind.act else None
    if provision.actors and provision.is_passive and provision.predicate.startswith("be received"):
        return Bearing(opposite(provision.actor))
    if not provision.actors:
        return Bearing(side_of(provision.owners), is_firm=False)
    return _of_any(kind, provision)


def _names_only_the_actor(provision: Provision) -> bool:
    return provision.actors in (US, THEM) and set(re.findall(PARTY, provision.text)) <= {provision.actors}


def _of_a_payment(_: ClauseType, provision: Provision) -> Bearing | None:
    effect = Effect.FREES if provision.mood in (Mood.NEED_NOT, Mood.MUST_NOT) else Effect.BINDS
    verb = PAYS.search(provision.predicate)
    if _ITS_OWN_COSTS.match(provision.predicate):
        return None
    if provision.actors and provision.is_passive:
        is_taken = verb and not verb["pays"] and verb[0] != "be paid"
        return Bearing(opposite(provision.actor) if is_taken else provision.actor, effect)
    payee = _PAYS_A_PARTY.search(provision.predicate) if provision.actor in ("us", "them") else None
    # Nobody pays itself, so a subject that seems to was misread. Two other parties may pay each other.
    if payee and (payee[1] == US or provision.actor == "us"):
        return Bearing("them" if payee[1] == US else "us", effect, is_direct=True)
    if (
        provision.mood is Mood.MUST
        and provision.actors
        and verb
        and not verb["pays"]
        and verb.start() > _REACH / 3
    ):
        return None
    if provision.actors and (provision.receives or (verb and not verb["pays"])):
        return Bearing(opposite(provision.actor), effect)
    if provision.actors and (verb or provision.mood is Mood.NEED_NOT):
        return Bearing(provision.actor, effect)
    if charged := re.search(rf"\b(?:charged|invoiced|billed) to ({PARTY})", provision.text):
        return Bearing(side_of(charged[1]))
    if paid := _PAID_TO.search(provision.text):
        return Bearing(opposite(side_of(paid[2])) if paid["to"] else side_of(paid[2]))
    return None if provision.actors else Bearing(side_of(provision.triggers), is_firm=False)


def _of_a_right(kind: ClauseType, provision: Provision) -> Bearing | None:
    act = kind.act.search(provision.text) if kind.act else None
    if provision.mood is Mood.MAY:
        if not kind.act and _NEEDS_CONSENT.search(provision.text):
            return Bearing(opposite(provision.actor), Effect.FREES)
        if kind.act and provision.actors and not kind.act.search(provision.predicate[:_REACH]):
            is_an_escape = _ANYONE_ELSE.search(provision.predicate)
            return None if is_an_escape else Bearing(opposite(provision.actor), is_firm=False)
        return Bearing(opposite(provision.actor))
    if provision.mood is Mood.MUST_NOT:
        return Bearing(opposite(provision.actor), Effect.FREES)
    if act and (by := re.compile(rf"\w*(?: \w+){{0,3}}? by ({PARTY})").match(provision.text, act.end())):
        return Bearing(opposite(side_of(by[1])))
    if provision.receives or (provision.actors and provision.predicate.startswith("have ")):
        return Bearing(opposite(provision.actor))
    is_given = act and re.search(rf"\b(?:give|provide|allow|permit|grant) {PARTY}", provision.predicate)
    if provision.actors and (is_given or _ENABLES.match(provision.predicate)):
        # Whoever gives notice of an audit or a termination holds the right.
        return None if _GIVES_NOTICE.match(provision.predicate) else Bearing(provision.actor)
    if provision.actors and not kind.act and not _only_introduces(provision):
        return Bearing(opposite(provision.actor), is_firm=False)
    return None


def _of_a_renewal(_: ClauseType, provision: Provision) -> Bearing:
    if _BY_AGREEMENT.search(provision.text) and not _BY_ITSELF.search(provision.text):
        return Bearing("both", Effect.FREES)
    if option := re.search(
        rf"\bat ({PARTY})'s (?:\w+ ){{0,3}}(?:option|election|discretion)"
        rf"|(?:option|election|discretion) of ({PARTY})",
        provision.text,
    ):
        return Bearing(opposite(side_of(option[1] or option[2])))
    return Bearing(opposite(provision.actor) if provision.mood is Mood.MAY and provision.actors else "both")


def _of_a_change_of_control(kind: ClauseType, provision: Provision) -> Bearing | None:
    changed = "".join(it[it.lastindex or 0] for it in _CHANGES_HANDS.finditer(provision.text))
    if provision.mood is not Mood.MUST and _COUNTS_AS.match(provision.predicate):
        return Bearing(side_of(changed), Effect.FREES)
    if _ASSIGNS.match(provision.predicate) and provision.mood in (Mood.MAY, Mood.MUST_NOT):
        return _of_a_restriction(kind, provision)
    if provision.mood is Mood.NEED_NOT or (provision.mood is Mood.MUST_NOT and not provision.actors):
        return Bearing(provision.actor, Effect.FREES)
    if changed:
        return Bearing(side_of(changed))
    if provision.mood is Mood.MAY:
        return Bearing(opposite(provision.actor), is_firm=False)
    return Bearing(provision.actor, is_firm=" in its " in provision.predicate)


def _of_an_excuse(_: ClauseType, provision: Provision) -> Bearing | None:
    excused = (provision.actors if provision.mood is Mood.NEED_NOT else "") or provision.owners
    failing = set(re.findall(f"({PARTY})'s (?:failure|inability|delay)", provision.head))
    if len(failing) > 1 and not provision.actors:
        excused = "".join(failing)
    if side := side_of(excused):
        return Bearing(opposite(side))
    is_anyones = EACH in provision.text or WHICHEVER in provision.text or not NAMED.search(provision.text)
    return Bearing("both", is_firm=False) if is_anyones else None


def _of_a_mutual_term(_: ClauseType, provision: Provision) -> Bearing:
    is_one_sides = _A_DUTY_OF_CONFIDENCE.search(provision.text) and provision.mood is not Mood.MAY
    return Bearing((is_one_sides and side_of(provision.actors or provision.owners)) or "both")


_RULES: dict[Form, Callable[[ClauseType, Provision], Bearing | None]] = {
    Form.RESTRICTION: _of_a_restriction,
    Form.DUTY: _of_a_duty,
    Form.PAYMENT: _of_a_payment,
    Form.RIGHT: _of_a_right,
    Form.EXCLUSIVITY: _of_an_exclusivity,
    Form.CONTROL: _of_a_change_of_control,
    Form.EXCUSE: _of_an_excuse,
    Form.RENEWAL: _of_a_renewal,
    Form.MUTUAL: _of_a_mutual_term,
}

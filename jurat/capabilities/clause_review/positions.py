"""Checks a clause's words and figures against a position's conditions. In doubt there is no verdict."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from jurat.capabilities.clause_review.clause_types import Form, type_of
from jurat.capabilities.clause_review.figures import figure_of, figures_like, is_relative, without_an_end
from jurat.capabilities.clause_review.keyword_match import has_wording, phrases_of, spelled
from jurat.capabilities.clause_review.liability import Cap
from jurat.capabilities.clause_review.negatives import denials, denies_the_clause
from jurat.capabilities.clause_review.passages import ClausePassage
from jurat.capabilities.playbooks.fees import fees_in
from jurat.capabilities.playbooks.schema import PlaybookItem, parts_of, quantity_of
from jurat.text.characters import HAN_RUN
from jurat.text.definitions import Definition
from jurat.text.periods import find_periods

_NOTICE = re.compile(r"(?i)notice|notif|通知")
_RENEWS = re.compile(
    r"(?i)\brenew(?!als)|\bautomatic\s(?!terminat)|\bautomatically (?:be )?(?:ext|cont)|\bbe extended"
    r"|\bsuccessive|续[期约签租展]|顺延"
    r"|自动延"
)
_A_FIRST_TERM = re.compile(r"(?i)\bterm\b.{0,30}\b(?:be|is)\b.*\b(?:with|and)\s(?:an?\s)?$", re.DOTALL)
_THE_FIRST_TERM = re.compile(r"(?i)\b(?:initial|original|first) (?:\S+ ){1,3}(?:term|period)")
_A_FLOOR = re.compile(
    r"(?i)\b(?:longer|later|greater|last)\s+(?:to\s+\w+\s+)?of\b"
    r"|whichever\s+(?:\w+\s+)?(?:later|longer|last)\b|较[晚长]者"
)
_A_LATER_START = re.compile(
    r"(?i)\b(?:commenc|begin|start)\w*(?:\s+(?!and\b|end|until\b)\w+){0,8}?\s+later\s+of\b"
)
_DURING_THE_TERM = re.compile(r"(?i)\b(?:during|throughout)\s+the\s+(?:\w+\s+)?term\b")
_AFTERWARDS = re.compile(r"(?i)after|following|beyond|surviv|period|until|terminat|expir|\bfor\s+\W|\*")
_WITHOUT_NOTICE = re.compile(r"(?i)\bwithout\s+(?:\w+\s+){0,2}notice|无[需须].{0,6}通知")
_AT_ONCE = re.compile(
    r"(?i)\bimmediate|\bforthwith|\bany ?time|without (?:\w+ )?notice|随时|立即"
    r"|\b(?:up)?on (?:prior )?written notice\b(?!.*(?:\d|_|below|provided|accordance|reasonable))"
)
_A_PERIOD_UNREAD = re.compile(
    r"(?i)\b(?:days?|weeks?|months?|years?|period|section|clause|article|schedule)\b|[日天月年条]|\*"
)


@dataclass(frozen=True)
class PositionVerdict:
    met: bool | None
    reason: str
    """The key of its explanation in `summaries`."""
    wanted: str = ""
    stated: str = ""
    passage: ClausePassage | None = None
    definition: Definition | None = None
    """The defined term, in the agreement, that the stated figure came from."""


def outcome_of(verdicts: Iterable[PositionVerdict]) -> bool | None:
    """Returns false if any verdict is, or else none if any is open."""
    outcomes = {verdict.met for verdict in verdicts}
    return False if False in outcomes else None if None in outcomes else True


def verdicts_on(
    item: PlaybookItem, passages: list[ClausePassage], caps_in: Callable[[ClausePassage], list[Cap]]
) -> list[PositionVerdict]:
    """Returns a verdict for each condition of the item's position."""
    if not (position := item.position) or not position.has_conditions:
        return []
    passages = [it for it in passages if _bears_on(item, it)]
    verdicts = [_says(wording, passages, wanted=True) for wording in position.must_say]
    if position.bound_side:
        verdicts = [replace(it, met=False, reason="waives") if _waives_notice(it) else it for it in verdicts]
    own = [it for it in passages if not it.is_neighbour]
    if item.look_for and not type_of(item).act and own and not any(has_the_wording(item, it) for it in own):
        # Nothing but the finder vouches for such a passage, so only its own words can settle a condition.
        verdicts = [it if it.passage in own else replace(it, met=None) for it in verdicts]
    verdicts += [_says(wording, passages, wanted=False) for wording in position.must_not_say]
    for bound, limit in (("at_most", position.at_most), ("at_least", position.at_least)):
        if limit and _is_on_a_cap(item, limit):
            verdicts.append(
                _cap_within(bound, limit, {it: caps_in(it) for it in passages if not it.is_neighbour})
            )
        elif limit:
            verdicts.append(_within(item, bound, limit, passages))
    return verdicts


def _waives_notice(verdict: PositionVerdict) -> bool:
    """Whether the notice that a position wants is what the clause does without."""
    is_denied = verdict.reason == "denies" and _NOTICE.search(verdict.stated)
    return bool(
        is_denied
        and verdict.passage
        and not verdict.passage.is_context
        and _WITHOUT_NOTICE.search(verdict.passage.text)
    )


def _bears_on(item: PlaybookItem, passage: ClausePassage) -> bool:
    if passage.is_context and item.ignore:
        text = spelled(passage.text)
        return not any(has_wording(text, wording) for wording in item.ignore)
    kind = type_of(item)
    return not (denies_the_clause(item, passage.text) or (kind.is_a_term and not kind.is_about(passage.text)))


def _says(wording: str, passages: list[ClausePassage], *, wanted: bool) -> PositionVerdict:
    verdicts = [it for passage in passages if (it := _said_in(passage, wording, wanted))]
    if not verdicts:
        return PositionVerdict(not wanted, "does_not_say", wanted=_shortened(wording))
    # One party may be free of what binds the other.
    denied = [it for it in verdicts if it.reason == "denies" and it.passage and not it.passage.is_context]
    sure = [it for it in verdicts if it.met is not None]
    return ((denied if wanted else []) or sure or verdicts)[0]


def _shortened(wording: str) -> str:
    return " … ".join(" / ".join(part[:3]) for part in parts_of(wording))


def _listed(figures: list[str]) -> str:
    return ("、" if any(map(HAN_RUN.search, figures)) else ", ").join(list(dict.fromkeys(figures))[:4])


def _article(passage: ClausePassage) -> str:
    return passage.section.partition(".")[0]


def _said_in(passage: ClausePassage, wording: str, wanted: bool) -> PositionVerdict | None:
    text, said, is_denied = spelled(passage.text), [], False
    for phrases, written in zip(phrases_of(wording), parts_of(wording), strict=True):
        found = [
            (denied, name)
            for phrase, name in zip(phrases, written, strict=True)
            for denied in denials(phrase, text)
        ]
        if not found:
            return None
        denied, name = min(found, key=lambda it: it[0])
        said.append(name)
        is_denied |= denied
    reason = "said" if passage.is_doubtful else "denies" if is_denied else "says"
    return PositionVerdict(
        wanted if reason == "says" else None, reason, stated=" … ".join(said), passage=passage
    )


def _within(item: PlaybookItem, bound: str, limit: str, passages: list[ClausePassage]) -> PositionVerdict:
    about_notice = bool(
        _NOTICE.search(f"{item.title} {item.question} {item.position and item.position.says}")
    )
    wanted, kind = figure_of(limit), type_of(item)
    # The finder's first sentence is not always the one on the point.
    passages = sorted(
        passages,
        key=lambda it: not (it.is_amended or (not it.is_neighbour and kind.names_the_act(it.statement))),
    )
    stating = [
        (passage, figures)
        for passage in passages
        if (
            figures := figures_like(
                wanted, _on_the_point(item, passage.text, about_notice), about_notice=about_notice
            )
        )
    ]
    if not stating and kind.is_a_term and wanted.unit == "days":
        stating = [(it, endless) for it in passages[:1] if (endless := without_an_end(it.text))]
    if not stating:
        is_a_length = bound == "at_most" and kind.form is Form.RESTRICTION and wanted.unit == "days"
        if is_a_length and passages and _ends_with_the_term(passages):
            return PositionVerdict(True, "with_the_term", passage=passages[0])
        is_notice = bound == "at_least" and about_notice and wanted.unit == "days"
        if is_notice and passages and _takes_no_notice(passages[0]):
            return PositionVerdict(False, "no_notice", limit, passage=passages[0])
        return PositionVerdict(None, "no_quantity", limit)
    own = [(it, figures) for it, figures in stating if not (it.is_doubtful or it.is_neighbour)]
    if not own or own[0][0] is not passages[0]:
        own = [(it, figures) for it, figures in stating if it.is_meaning and not it.is_doubtful] or own
    passage, first = (own or stating)[0]
    words = _listed([it.words for it in first[:4]])
    is_in_place = passage.is_amended or passage.is_meaning or _article(passage) == _article(passages[0])
    if kind.form is Form.DUTY and not (passage.is_amended or passage.is_meaning):
        is_in_place &= kind.names_the_act(passage.statement)
    if not own or not (is_in_place or has_the_wording(item, passage)):
        return PositionVerdict(None, "said" if passage.is_doubtful else "elsewhere", limit, words, passage)
    if passage.is_amended and is_relative(passage.text):
        return PositionVerdict(None, "relative", limit, words, passage)
    own = [(it, each) for it, each in own if it is passage or _is_rival(item, passage, it)]
    figures = [figure for _, each in own for figure in each]
    if bound == "at_least" and not wanted.times_a_year:
        # "99.9% in each month" is a level to keep, and does not add up as a running charge does.
        figures = [replace(it, times_a_year=None) for it in figures]
    outcomes = [
        None if excess is None else excess <= 0 if bound == "at_most" else excess >= 0
        for excess in (it.excess_over(wanted) for it in figures)
    ]
    if passage.is_amended and set(outcomes[: len(first)]) == {False}:
        outcomes = [False]
    if len(set(outcomes)) > 1 or (met := outcomes[0]) is None:
        words = _listed([it.words for it in figures])
        return PositionVerdict(None, "incomparable", limit, words, passage)
    if (
        met
        and bound == "at_most"
        and wanted.unit == "days"
        and not about_notice
        and _A_FLOOR.search(_A_LATER_START.sub("", passage.text))
    ):
        return PositionVerdict(None, "floor", limit, words, passage)
    return PositionVerdict(met, f"{bound}_{'met' if met else 'broken'}", limit, words, passage)


def _on_the_point(item: PlaybookItem, text: str, about_notice: bool) -> str:
    """Returns the part of a sentence that is on the first term, or on renewals, where it covers both."""
    form = type_of(item).form
    if about_notice or form not in (Form.MUTUAL, Form.RENEWAL) or not (renews := _RENEWS.search(text)):
        return text
    before, after = text[: renews.start()], _THE_FIRST_TERM.sub(" ", text[renews.start() :])
    if form is Form.RENEWAL:
        return after if find_periods(after) or _A_FIRST_TERM.search(before) else text
    return before


def _is_rival(item: PlaybookItem, best: ClausePassage, other: ClausePassage) -> bool:
    """Whether another passage's figure is on the same point, by its statement or the item's wording."""
    if other.qualifies:
        return True
    if other.is_context and not (best.is_context or type_of(item).names_the_act(other.text)):
        return False
    if other.is_amended or not item.look_for or other.statement == best.statement:
        return True
    return has_the_wording(item, other) and (best.is_context or not other.is_context)


def has_the_wording(item: PlaybookItem, passage: ClausePassage) -> bool:
    return any(has_wording(spelled(passage.statement), wording) for wording in item.look_for)


def _ends_with_the_term(passages: list[ClausePassage]) -> bool:
    """Whether a restriction lasts only while the contract does, with no words that may prolong it."""
    is_prolonged = any(it.is_doubtful or _AFTERWARDS.search(it.statement) for it in passages)
    return bool(_DURING_THE_TERM.search(passages[0].statement)) and not is_prolonged


def _takes_no_notice(passage: ClausePassage) -> bool:
    """Whether a right may be used at once, with no period that is hidden or stated elsewhere."""
    words = passage.statement
    return bool(_AT_ONCE.search(words)) and not (passage.is_doubtful or _A_PERIOD_UNREAD.search(words, 12))


def _is_on_a_cap(item: PlaybookItem, limit: str) -> bool:
    quantity = quantity_of(limit)
    if type_of(item).form is not Form.CAP:
        return quantity is None
    return fees_in(limit) is not None or " " in (quantity or "")


def _cap_within(bound: str, limit: str, caps: dict[ClausePassage, list[Cap]]) -> PositionVerdict:
    stating = [(passage, cap) for passage, own in caps.items() for cap in own if not cap.is_unlimited]
    if not stating:
        return PositionVerdict(None, "no_quantity", limit)
    in_force = [(passage, cap) for passage, cap in stating if not passage.is_doubtful]
    passage, first = (in_force or stating)[0]
    outcomes = {_cap_meets(bound, limit, cap) for _, cap in in_force}
    if len(outcomes) != 1 or (met := outcomes.pop()) is None:
        return PositionVerdict(None, "incomparable" if in_force else "said", limit, first.words, passage)
    reason = f"{bound}_{'met' if met else 'broken'}"
    return PositionVerdict(met, reason, limit, first.words, passage, first.definition)


def _cap_meets(bound: str, limit: str, cap: Cap) -> bool | None:
    """Compares a cap with a limit. Of "the greater of" two amounts, one that is high enough settles it."""
    excesses: list[Decimal | None] = []
    fees, (size, _, currency) = fees_in(limit), (quantity_of(limit) or "").partition(" ")
    if cap.sum:
        own, _, unit = cap.sum.partition(" ")
        excesses.append(Decimal(own) - Decimal(size) if unit == currency else None)
    if cap.fees:
        excesses.append(cap.fees.excess_over(fees) if fees and not currency else None)
    outcomes = {None if it is None else it <= 0 if bound == "at_most" else it >= 0 for it in excesses}
    settling = (cap.picks == "greater") == (bound == "at_least")
    if cap.picks and (settling in outcomes or len(excesses) < 2):
        return settling if settling in outcomes else None
    return outcomes.pop() if len(outcomes) == 1 else None

"""Judges whether a clause meets a playbook's position. In doubt, the verdict is that it cannot tell."""

import re
from dataclasses import dataclass

from jurat.capabilities.clause_review.amended_clause import ClausePassage
from jurat.capabilities.clause_review.figures import figure_of, figures_like, is_relative
from jurat.capabilities.clause_review.keyword_match import has_wording, phrases_of, spelled
from jurat.capabilities.clause_review.negatives import denials, denies_the_clause
from jurat.capabilities.playbooks.schema import PlaybookItem, parts_of, quantity_of

_NOTICE = re.compile(r"(?i)notice|notif|通知")


@dataclass(frozen=True)
class PositionVerdict:
    met: bool | None
    reason: str
    """The key of its explanation in `summaries`."""
    wanted: str = ""
    stated: str = ""
    passage: ClausePassage | None = None


def verdicts_on(item: PlaybookItem, passages: list[ClausePassage]) -> list[PositionVerdict]:
    """Returns a verdict for each condition of the item's position."""
    if not (position := item.position) or not position.has_conditions:
        return []
    passages = [it for it in passages if _bears_on(item, it)]
    verdicts = [_says(wording, passages, wanted=True) for wording in position.must_say]
    verdicts += [_says(wording, passages, wanted=False) for wording in position.must_not_say]
    about_notice = bool(_NOTICE.search(f"{item.title} {item.question} {position.says}"))
    for bound, limit in (("at_most", position.at_most), ("at_least", position.at_least)):
        if limit:
            verdicts.append(_within(bound, limit, passages, about_notice))
    return verdicts


def _bears_on(item: PlaybookItem, passage: ClausePassage) -> bool:
    if passage.is_context and item.ignore:
        text = spelled(passage.text)
        return not any(has_wording(text, wording) for wording in item.ignore)
    return not denies_the_clause(item, passage.text)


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


def _within(bound: str, limit: str, passages: list[ClausePassage], about_notice: bool) -> PositionVerdict:
    if quantity_of(limit) is None:
        return PositionVerdict(None, "no_quantity", limit)
    wanted = figure_of(limit)
    stating = [
        (passage, figures)
        for passage in passages
        if (figures := figures_like(wanted, passage.text, about_notice=about_notice))
    ]
    if not stating:
        return PositionVerdict(None, "no_quantity", limit)
    own = [(it, figures) for it, figures in stating if not (it.is_doubtful or it.is_neighbour)]
    passage, first = (own or stating)[0]
    words = ", ".join(dict.fromkeys(it.words for it in first[:4]))
    if not own or not (passage.is_amended or _article(passage) == _article(passages[0])):
        return PositionVerdict(None, "said" if passage.is_doubtful else "elsewhere", limit, words, passage)
    if passage.is_amended and is_relative(passage.text):
        return PositionVerdict(None, "relative", limit, words, passage)
    figures = [figure for _, each in own for figure in each]
    outcomes = [
        None if excess is None else excess <= 0 if bound == "at_most" else excess >= 0
        for excess in (it.excess_over(wanted) for it in figures)
    ]
    if passage.is_amended and set(outcomes[: len(first)]) == {False}:
        outcomes = [False]
    if len(set(outcomes)) > 1 or (met := outcomes[0]) is None:
        words = ", ".join(list(dict.fromkeys(it.words for it in figures))[:4])
        return PositionVerdict(None, "incomparable", limit, words, passage)
    return PositionVerdict(met, f"{bound}_{'met' if met else 'broken'}", limit, words, passage)

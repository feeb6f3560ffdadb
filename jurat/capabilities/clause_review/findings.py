"""Combines a provider's clause candidates in each text of a family into one result for each item."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING

from jurat.capabilities.clause_review.amended_clause import AmendedClause
from jurat.capabilities.clause_review.amendments import changes_in
from jurat.capabilities.clause_review.approved_wording import WordingJudge
from jurat.capabilities.clause_review.candidates import ClauseCandidate, ClauseLocator
from jurat.capabilities.clause_review.clause_types import type_of
from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract
from jurat.capabilities.clause_review.fallbacks import with_fallback
from jurat.capabilities.clause_review.judgement import NOT_A_PARTY, Judgement, judge
from jurat.capabilities.clause_review.keyword_match import languages_of, matches_of, under_heading
from jurat.capabilities.clause_review.negatives import denies_the_clause
from jurat.capabilities.clause_review.passages import ClausePassage
from jurat.capabilities.clause_review.positions import PositionVerdict, outcome_of
from jurat.capabilities.clause_review.sides import Viewpoint, viewpoints
from jurat.capabilities.clause_review.summaries import say
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Ask, Candidate, FindingStatus, Span, Task
from jurat.knowledge.indexing.terms import Language, is_foreign
from jurat.text.outline import is_void
from jurat.text.placeholders import BLANK, REDACTION, UNTICKED

if TYPE_CHECKING:
    from jurat.capabilities.clause_review.starter_models import ClauseFinder

_SURELY_ABSENT = 0.05
"""A required clause that was not found departs only if its chance of being there is below this."""
_BY_SIDE = ("binds_them", "binds_both", "benefits_us", "benefits_both", "says")
_BEFORE_A_FIGURE = re.compile(
    r"(?i)(?:[$£€¥]|\b(?:within|than|least|(?:minimum|period|amount|sum) of|equal to|up to))\W*$"
)
_AFTER_A_FIGURE = re.compile(
    r"(?i)\W{0,3}(?:%|\(|per ?cent|of\b|(?:business |calendar )?(?:day|month|year|unit|dollar)"
    r"|after\b|before|prior|following|in advance|(?:written )?notice|per\b|个?[日天月年元])"
)


def items_of(asks: Sequence[Ask]) -> list[PlaybookItem]:
    return [
        it if isinstance(it, PlaybookItem) else PlaybookItem.model_construct(id=it.id, question=it.question)
        for it in asks
    ]


def review(
    task: Task,
    readings: Sequence[ParsedContract],
    locate: ClauseLocator,
    taught: Mapping[str, Collection[Language]] = {},
) -> list[Candidate]:
    """Returns a result for each item. `taught` has the languages in which labels showed each clause."""
    changes = [changes_in(reading) if document else [] for document, reading in enumerate(readings)]
    views = viewpoints(readings[0], task.our_names) if readings else []
    by_wording, candidates = WordingJudge(readings, changes, views, task.our_names), []
    for item in items_of(task.asks):
        amended, nearest, chance, located = AmendedClause(), [], 0.0, []
        for document, reading in enumerate(readings):
            candidate = locate(item, document) if reading.sentences else ClauseCandidate()
            if not candidate.is_sure and reading.redacted:
                named = under_heading(item, reading)
                if in_place := tuple(at for at in reading.redacted if named[at] >= 0.5):
                    candidate = ClauseCandidate(in_place[:1], is_sure=True)
            if not (candidate.sentences or document) and (trace := _trace_of(item, reading)) is not None:
                candidate = ClauseCandidate(nearest=trace, chance=max(candidate.chance, _SURELY_ABSENT))
            chance = chance if document else candidate.chance
            located.append(candidate)
            if document:
                amended.amend(document, reading, changes[document], candidate)
            else:
                amended.begin(item, reading, candidate)
            if (at := next(iter(candidate.sentences), candidate.nearest)) is not None:
                sentence = reading.sentences[at]
                nearest.append(Span(document=document, start=sentence.start, end=sentence.end))
        known = {*languages_of(item), *taught.get(item.id, ())}
        unread = [
            "foreign" if is_foreign(reading.languages, known) else "not_read" if text.gaps else ""
            for text, reading in zip(task.texts, readings, strict=True)
        ]
        if amended.clause:
            result_for = partial(_judged, amended, views, bool(task.our_names), any(unread[1:]))
        else:
            why = next(filter(None, unread), "")
            is_cover_page = bool(readings) and readings[0].is_cover_page
            result_for = partial(_absent, amended, nearest, chance, why, is_cover_page)
        result = with_fallback(item, result_for)
        candidates.append(result if any(unread) or not located else by_wording.settled(item, result, located))
    return candidates


def _judged(
    amended: AmendedClause,
    views: Sequence[Viewpoint],
    is_party_given: bool,
    may_be_amended: bool,
    item: PlaybookItem,
) -> Candidate:
    judgement = judge(item, amended, views, is_party_given=is_party_given)
    return _present(item, amended, judgement, may_be_amended)


def review_with(finder: "ClauseFinder", task: Task) -> list[Candidate]:
    """Reviews a task's items with the starters' shipped models, or by wording where none covers an item."""
    contracts = [parse_contract(text.text) for text in task.texts]
    return review(
        task,
        contracts,
        lambda item, document: finder.find(item, contracts[document], is_amendment=document > 0),
        {item.id: finder.languages(item) for item in items_of(task.asks)},
    )


def _trace_of(item: PlaybookItem, reading: ParsedContract) -> int | None:
    """Returns a sentence with a required clause's wording or heading, which puts its absence in doubt."""
    if not item.position or item.position.clause != "required":
        return None
    marks, is_ignored = matches_of(item, reading)
    signs = (marks + (under_heading(item, reading) == 1)) * (reading.is_body & ~is_ignored)
    for at in sorted(map(int, signs.nonzero()[0]), key=lambda at: -signs[at]):
        if not (is_void(reading.quote(at)) or denies_the_clause(item, reading.quote(at))):
            return at
    return None


def _absent(
    amended: AmendedClause,
    nearest: list[Span],
    chance: float,
    why_unread: str,
    is_cover_page: bool,
    item: PlaybookItem,
) -> Candidate:
    status = FindingStatus.NOT_READ if why_unread else FindingStatus.NOT_FOUND
    summary = say(item, why_unread or status)
    if amended.changes:
        nearest = [amended.changes[0], *amended.former[:1]]
        summary = say(item, "deleted") + (say(item, "unread") if why_unread else "")
    is_required = item.position is not None and item.position.clause == "required"
    is_surely_absent = amended.changes or (chance < _SURELY_ABSENT and not is_cover_page)
    met = False if is_required and not why_unread and is_surely_absent else None
    if is_cover_page and not amended.changes:
        summary += say(item, "cover_page")
    elif is_required and not why_unread:
        summary += say(item, "required" if met is False else "maybe_missed")
    shown = nearest if amended.changes else nearest[:1]
    return Candidate(
        ask=item.id, status=status, position_met=met, summary=summary.strip(), nearest=tuple(shown)
    )


def _meets_whatever_is_hidden(verdicts: list[PositionVerdict], best: ClausePassage) -> bool:
    """Whether a clause meets its position by whom it binds or by words in sight, and only figures are hidden.

    Hidden words elsewhere cannot undo the other party's duty, but they may bind us as well.
    """
    if not (verdicts and all(it.met and it.reason.removeprefix("only_") in _BY_SIDE for it in verdicts)):
        return False
    texts = [it.passage.text for it in verdicts if it.passage]
    texts += [best.text] * any(it.reason.startswith("only_") for it in verdicts)
    return all(
        _BEFORE_A_FIGURE.search(text, max(0, mark.start() - 30), mark.start())
        or _AFTER_A_FIGURE.match(text, mark.end())
        for text in texts
        for mark in REDACTION.finditer(text)
    )


def _present(
    item: PlaybookItem, amended: AmendedClause, judgement: Judgement, may_be_amended: bool
) -> Candidate:
    is_denied = all(denies_the_clause(item, passage.text) for passage in amended.clause)
    is_other = not any(
        type_of(item).is_about(it.statement) or REDACTION.search(it.text) or it.is_amended
        for it in amended.passages
        if not it.is_neighbour
    )
    is_unticked = bool(UNTICKED.match(amended.clause[0].text))
    is_plain = judgement.is_plain and not amended.changes
    is_sure = (amended.is_sure or is_plain) and not (is_denied or is_other or is_unticked)
    verdicts = judgement.verdicts if is_sure else []
    decisive = [verdict.passage for verdict in verdicts if verdict.passage]
    is_redacted = any(REDACTION.search(passage.text) for passage in (amended.clause[0], *decisive))
    if any(verdict.reason in ("no_quantity", "does_not_say") for verdict in verdicts):
        hiding = [passage for passage in amended.passages if REDACTION.search(passage.text)]
        decisive, is_redacted = decisive + hiding[:1], is_redacted or bool(hiding)
    hides_only_a_figure = is_redacted and _meets_whatever_is_hidden(verdicts, amended.clause[0])
    is_redacted &= not hides_only_a_figure
    status = (
        FindingStatus.UNCLEAR
        if not is_sure
        else FindingStatus.REDACTED
        if is_redacted
        else FindingStatus.FOUND
    )
    if is_redacted:
        # What is hidden may be the missing words, or another figure. Only a breach in plain sight counts.
        verdicts = [verdict for verdict in verdicts if verdict.met is False and verdict.passage]
    met = outcome_of(verdicts) if verdicts or status is FindingStatus.FOUND else None
    reasons = [say(item, it.reason, it.wanted, it.stated) for it in verdicts if it.met is met][:2]
    leaned_on = [amended.clause[0], *decisive, *(it for it in amended.passages if it.is_meaning)]
    if is_unticked or (met and item.position and any(BLANK.search(it.text) for it in leaned_on)):
        met, reasons = None, [say(item, "blank")]
    if may_be_amended:
        met, reasons = None, [*reasons, say(item, "amendment_unread")]
    summary = [
        say(item, status) if status is not FindingStatus.FOUND or not verdicts else "",
        say(item, "negative") if is_denied else say(item, "another_subject") if is_other else "",
        say(item, "amended") if amended.changes else "",
        *reasons,
        say(item, "hidden_figure") if hides_only_a_figure else "",
    ]
    # A twin that settles the verdict comes after the finder's sentences, which are surer to be the clause.
    cited = [*(it for it in decisive if not it.is_context), *amended.clause, *decisive]
    meanings = [Span(document=0, start=it.start, end=it.end) for v in verdicts if (it := v.definition)]
    spans = [*amended.changes, *(it.span for it in cited), *meanings, *amended.former[:1]]
    return Candidate(
        ask=item.id,
        status=status,
        position_met=met if item.position else None,
        binds=judgement.sides.binds if is_sure else None,
        benefits=judgement.sides.benefits if is_sure else None,
        not_a_party=any(it.reason == NOT_A_PARTY for it in verdicts),
        summary="".join(summary).strip(),
        spans=tuple(dict.fromkeys(spans)),
    )

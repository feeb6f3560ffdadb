"""Answers a question on a known subject from the key term or the finding that a review gives."""

import re
from dataclasses import replace

from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.questions.family import Family, Statement
from jurat.capabilities.questions.open_questions import as_amended, holding, read_value, shares_of
from jurat.capabilities.questions.parsed_question import ParsedQuestion
from jurat.capabilities.questions.replies import Reply, found, unclear
from jurat.capabilities.questions.router import Route
from jurat.capabilities.questions.subjects import Subject, subjects
from jurat.capabilities.questions.summaries import joined, say
from jurat.capabilities.questions.term_answers import answer_by_term
from jurat.capabilities.questions.values import yes_or_no
from jurat.capabilities.questions.yes_no import by_sides, is_negative
from jurat.capabilities.tasks import Candidate, FindingStatus, Side

_CONDITION = re.compile(r"\bif\b|如果")
_RUNNERS_UP = 3
_NEARLY_ALL = 0.75
_LONGEST_PLAIN = 8
"""The most content words of a plain question. A longer one describes its subject, and does not narrow it."""


def subject_of(question: ParsedQuestion, route: Route) -> Subject:
    """Returns the route's subject, or the one that has the detail asked for, such as its notice."""
    asking = route.subject.asking
    return next((subjects()[asking[it]] for it in question.details if it in asking), route.subject)


def answer_on_subject(question: ParsedQuestion, route: Route, family: Family) -> Reply | None:
    """Returns the answer, or None where the subject's clause cannot give it and a search should."""
    subject = subject_of(question, route)
    item = family.item_for(subject)
    if not (item or subject.term):
        return None
    # With nobody asked about, any party will do to tell the sides apart.
    viewer = question.side or family.naming.ours or frozenset({0})
    finding = family.finding(item, family.naming.names_of(viewer)) if item else None
    reply = _by_term(question, subject, family, finding) or _by_finding(
        question, subject, family, finding, viewer
    )
    unmet = _unmet(question, route, family, reply)
    if unmet and (not route.is_sure or _is_answered_elsewhere(question, family, unmet)):
        return None
    if not reply.spans and reply.value is None:
        # A condition in other words than the subject's may belong to another clause.
        is_doubtful = not route.is_sure or (unmet and _CONDITION.search(question.asked))
        return None if is_doubtful else _absent(question, subject, item, family, reply)
    if reply.value and not reply.is_quotation and (unmet or not route.is_sure):
        title = subject.title_in(question.language)
        stated = say(question.language, "is", title, reply.value) if question.type != "yes_no" else ""
        summary = joined(stated, say(question.language, "on_the_subject"))
        return Reply(FindingStatus.UNCLEAR, summary=summary, spans=reply.spans)
    return reply


def _unmet(question: ParsedQuestion, route: Route, family: Family, reply: Reply) -> set[str]:
    """Returns the question's words that belong neither to its subject nor to the cited clause."""
    if len(question.words) > _LONGEST_PLAIN:
        return set()
    cited = family.statements_in(reply.spans)
    return {
        word
        for word in route.extra & question.words
        if not any(it.at in holding(word, family.contracts[it.document]) for it in cited)
    }


def _is_answered_elsewhere(question: ParsedQuestion, family: Family, unmet: set[str]) -> bool:
    """Whether another sentence has nearly all of the question's words, so that it asks something narrower."""
    return any(
        at in holding(word, family.contracts[document])
        for (document, at), share in shares_of(question, family)
        if share >= _NEARLY_ALL
        for word in unmet
    )


def _by_term(
    question: ParsedQuestion, subject: Subject, family: Family, finding: Candidate | None
) -> Reply | None:
    if not subject.term:
        return None
    clause = finding.spans if finding else ()
    if subject.kind == "right" and question.side and finding and finding.benefits == "them":
        return unclear(question, "theirs", *clause)
    return answer_by_term(question, subject, subject.term, family, clause)


def _by_finding(
    question: ParsedQuestion,
    subject: Subject,
    family: Family,
    finding: Candidate | None,
    viewer: frozenset[int],
) -> Reply:
    if not finding:
        has_gaps = any(text.gaps for text in family.task.texts)
        return Reply(FindingStatus.NOT_READ if has_gaps else FindingStatus.NOT_FOUND)
    if not finding.spans:
        return Reply(finding.status, nearest=finding.nearest)
    if subject.term or finding.status is FindingStatus.UNCLEAR:
        return unclear(question, "on_the_subject", *finding.spans)
    side = finding.benefits if subject.kind == "right" else finding.binds if subject.kind else None
    names = _names(family, viewer, side)
    whom = say(question.language, "both") if side == "both" else "; ".join(names)
    sides = say(question.language, "benefits" if subject.kind == "right" else "binds", whom) if whom else ""
    if question.type == "yes_no" and not is_negative(question):
        quoted = " ".join(map(family.task.quote, finding.spans)).lower()
        if (yes := by_sides(question, subject, finding, quoted)) is not None:
            return found(yes_or_no(yes), finding.spans, sides)
    if question.type == "party" and names and question.side is None:
        return found("; ".join(names), finding.spans)
    reply = _from_the_clause(question, family, finding)
    if question.side and side == "them" and subject.kind == "right" and not reply.is_quotation:
        reply = unclear(question, "theirs")
    spans = tuple(dict.fromkeys((*reply.spans, *finding.spans)))
    return replace(reply, summary=joined(reply.summary if not reply.value else "", sides), spans=spans)


def _from_the_clause(question: ParsedQuestion, family: Family, finding: Candidate) -> Reply:
    """Reads the value from the clause's statements, as its latest amendment leaves them."""
    statements = family.statements_in(finding.spans)
    latest = max((it.document for it in statements), default=0)
    own = [it for it in statements if it.document == latest]
    replies = [reply for it in own if (reply := read_value(question, family, it))]
    if latest and not replies and (earlier := [it for it in statements if it.document < latest]):
        return as_amended(question, family, earlier[0], own)
    if not replies:
        return unclear(question, "no_value")
    values = {it.value for it in replies if it.value}
    return unclear(question, "rivals") if len(values) > 1 and not replies[0].is_quotation else replies[0]


def _names(family: Family, viewer: frozenset[int], side: Side | None) -> tuple[str, ...]:
    everyone = family.contract.everyone
    parties = {"us": viewer, "them": everyone - viewer, "both": everyone}[side] if side else frozenset()
    return family.naming.names_of(parties)


def _absent(
    question: ParsedQuestion, subject: Subject, item: PlaybookItem | None, family: Family, reply: Reply
) -> Reply | None:
    # An NDA's items were learned from NDAs, and say little of another contract's silence.
    if item and item is subject.item_in("nda") and item is not subject.item_in(family.starter):
        return None
    language = question.language
    if reply.status is FindingStatus.NOT_READ:
        return replace(reply, summary=say(language, "not_read"))
    if any(span.document for span in reply.nearest[:1]) and len(reply.nearest) > 1:
        return unclear(question, "amended", *reply.nearest)
    if item and (runner_up := _runner_up(question, item, family)):
        stated = read_value(question, family, runner_up) if question.type == "yes_no" else None
        return stated if stated and stated.value == "no" else unclear(question, "runner_up", runner_up.span)
    recall = family.finder.recall(item) if item else None
    missed = (
        say(language, "missed", round(100 * (1 - recall))) if recall is not None and recall < 0.995 else ""
    )
    return replace(reply, summary=joined(say(language, "not_seen"), missed))


def _runner_up(question: ParsedQuestion, item: PlaybookItem, family: Family) -> Statement | None:
    """Returns a sentence with every word of the question that nearly passed for the clause, or denies it."""
    having = set(range(len(family.contract.sentences))) if question.words else set()
    for word in question.words:
        having = having and having & holding(word, family.contract)
    if not having:
        return None
    scores = family.finder.scores(item, family.contract)
    best = sorted(range(len(scores)), key=lambda at: -scores[at])[:_RUNNERS_UP]
    best += sorted(at for word in question.words for at in family.contract.postings.get(f"non{word}", ()))
    return next(
        (family.statement(0, at) for at in best if at in having and family.contract.is_body[at]), None
    )

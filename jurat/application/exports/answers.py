"""The parts of a report that somebody asked for: answers to questions, written sections, and lists."""

from collections.abc import Iterator
from itertools import chain

from jurat.application.exports.findings import is_unseen, tone_of, with_separators
from jurat.application.exports.outline import Block, Cell, Heading, Notice, Paragraph, Table, cell_of, present
from jurat.application.exports.review_index import ReviewIndex
from jurat.capabilities.tasks import FindingStatus
from jurat.matters.content import Column, Row
from jurat.matters.verdicts import is_rejected

_LIST_ORDER = ["timeline", "events", "disputes", "evidence", "statement_check", "statutes", "cases"]


def questions_of(review: ReviewIndex) -> list[Column]:
    """Returns the user's own questions, and the items of each playbook that takes no position at all."""
    judging = {name for it in review.grid if it.position for name in it.playbooks or [None]}
    return [
        it
        for it in review.grid
        if not it.position
        and (it.capability != "clause_review" or not judging >= {*(it.playbooks or [None])})
    ]


def answers(review: ReviewIndex) -> Iterator[Block]:
    if review.contracts and (questions := questions_of(review)):
        yield Heading(review.say("answers"))
        for column in questions:
            caption = Paragraph("" if column.question == column.title else column.question, lead=column.title)
            rows = [
                [cell_of(row.document), _answer(review, row, column)]
                for row in review.content.rows
                if column.applies_to(row)
            ]
            yield Table((), (27, 73), rows, caption=caption)
        if any(is_unseen(entry) for it in questions for entry in review.in_column(it.id)):
            yield Paragraph(review.say("gaps.no_proof"), "note")


def _answer(review: ReviewIndex, row: Row, column: Column) -> Cell:
    say, words = review.say, review.words
    if (entry := review.cell(row.id, column.id)) is None:
        return cell_of(say("not_reviewed"), "caution")
    cited = () if is_rejected(entry) else entry.conclusion.citations
    value = with_separators(words.value(entry, column))
    answer = (
        value
        if value and entry.conclusion.status is FindingStatus.FOUND
        else say.joined([words.status(entry), value])
    )
    if cited and (place := words.source(cited[0], row.document)):
        answer = say("aside", answer, place)
    if entry.conclusion.status is FindingStatus.UNCLEAR and not is_rejected(entry):
        answer = say.joined([answer, say.summary(entry)], "colon")
    # With no value to give, the clause is the answer.
    _, quoted = words.clause(entry, column, row.document) if cited and not value else ("", [])
    return [Paragraph(answer, tone=tone_of(entry, column)), *quoted, *words.remarks(entry, in_brief=True)]


def sections(review: ReviewIndex) -> Iterator[Block]:
    say = review.say
    columns = [it.id for it in review.content.columns if it.capability == "report"]
    for entry in chain(*map(review.in_column, columns)):
        conclusion = entry.conclusion
        yield Heading(review.title_of(entry))
        if is_rejected(entry):
            yield Paragraph(say("section.rejected"), tone="muted")
        elif conclusion.status in (FindingStatus.NOT_READ, FindingStatus.NO_PROVIDER):
            failed = Paragraph(say("section.failed"), "strong", "caution")
            yield Notice("caution", present([failed, Paragraph(say.message(conclusion.summary))]))
        else:
            yield from present(map(Paragraph, conclusion.summary.split("\n")))
            for number, quotation in enumerate(conclusion.citations, 1):
                text, source = review.words.quoted(quotation)
                yield from (Paragraph(f"[{number}] {text.text}", "quote"), source)
        yield from review.words.remarks(entry)


def lists(review: ReviewIndex) -> Iterator[Block]:
    say = review.say
    columns = [it for it in review.content.columns if not it.in_grid and it.capability != "report"]
    for column in sorted(columns, key=lambda it: [*_LIST_ORDER, it.capability].index(it.capability)):
        entries = sorted(review.in_column(column.id), key=is_rejected)
        is_claim = column.capability == "evidence"
        yield Heading(say.named("list.claim", column.title) if is_claim else column.title)
        if column.question != column.title:
            yield from present([Paragraph(column.question)])
        if not entries:
            yield Paragraph(say("list.empty"), tone="muted")
            continue
        if is_claim:
            entries.sort(key=lambda it: (is_rejected(it), it.conclusion.status is not FindingStatus.FOR))
            sides = [it.conclusion.status for it in entries if not is_rejected(it)]
            yield Paragraph(
                say("list.sides", sides.count(FindingStatus.FOR), sides.count(FindingStatus.AGAINST))
            )
        first = "list.date" if column.capability in ("timeline", "events") else "finding"
        rows = [review.words.in_full(it, column) for it in entries]
        yield Table((say(first), say("evidence")), (28, 72), rows)

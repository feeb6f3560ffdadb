"""The part of a report that says what was not read, not seen or not judged."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from jurat.application.exports.outline import Block, Cell, Heading, Paragraph, Table, cell_of, present
from jurat.application.exports.review_index import ReviewIndex
from jurat.matters.content import Column
from jurat.matters.verdicts import Verdict

_MOST_NAMED = 3


def gaps(review: ReviewIndex) -> Iterator[Block]:
    say, coverage = review.say, review.content.readiness
    yield Heading(say("gaps"))
    yield from list(unread(review)) or [Paragraph(say("gaps.all_read"))]
    if hidden := say.joined(coverage.with_hidden_text, "semicolon"):
        yield Paragraph(say("hidden_text.means", hidden), tone="caution")
    left_out = (say("aside", it.document, say(f"left_out.{it.cause}")) for it in coverage.left_out)
    if files := say.joined(left_out, "semicolon"):
        yield Paragraph(say.named("left_out", files))
    if contracts := say.joined(review.without_us, "semicolon"):
        yield Paragraph(say.named("gaps.not_a_party", contracts), tone="caution")
    yield from _unjudged(review)
    yield from _unseen(review)


def unread(review: ReviewIndex) -> Iterator[Block]:
    say, coverage = review.say, review.content.readiness
    found = [(it.document, it.reason) for it in coverage.missing]
    found += [
        (row.document, reason)
        for row in review.content.rows
        for reason in row.missing
        if not any(
            it.reason in reason and (it.document == row.document or it.document in reason)
            for it in coverage.missing
        )
    ]
    found += [(document, say("excluded")) for document in coverage.excluded]
    if found:
        yield Paragraph(say("unread.means"))
        rows = [[cell_of(document), cell_of(say.message(reason))] for document, reason in found]
        yield Table((say("document"), say("reason")), (40, 60), rows, small=True)
    if coverage.pending:
        yield Paragraph(say("pending", coverage.pending))
    if coverage.acknowledged_by:
        yield Paragraph(
            say("pair", say("acknowledged", coverage.acknowledged_by), coverage.acknowledgement or "")
        )
    elif coverage.outcome != "READY":
        yield Paragraph(say("unacknowledged"), "strong", "caution")


def _may_be_required(column: Column) -> bool:
    """Whether to name each contract that lacks the clause. An old product does not say if it is required."""
    return column.required is not False


def _unjudged(review: ReviewIndex) -> Iterator[Block]:
    """Names each contract's open items, and the required clauses that it may lack."""
    say, rows = review.say, []
    for row, verdicts in review.verdicts.items():
        titles: dict[Verdict, list[str]] = defaultdict(list)
        for column, verdict in verdicts:
            if verdict.is_open or (verdict is Verdict.NOT_SEEN and _may_be_required(column)):
                titles[verdict].append(column.title)
        named = {
            verdict: say("gaps.every_item")
            if len(it) == len(verdicts) > _MOST_NAMED
            else say.joined(it, "semicolon")
            for verdict, it in titles.items()
        }
        if Verdict.CHANGED in named:
            named[Verdict.CHANGED] = say("gaps.items", len(titles[Verdict.CHANGED]))
        unseen = cell_of(named.pop(Verdict.NOT_SEEN, ""))
        left: Cell = [
            Paragraph(it if verdict is Verdict.OPEN else say.named(f"gaps.{verdict}", it))
            for verdict, it in named.items()
        ]
        if titles:
            rows.append([cell_of(review.contracts[row]), left, unseen])
    if rows:
        is_known = all(it.required is not None for it in review.grid if it.position)
        header = say("contract"), say("gaps.open"), say("gaps.required" if is_known else "gaps.unseen")
        yield Paragraph(say("gaps.unjudged"))
        yield Table(header, (28, 36, 36), rows, small=True)


def _unseen(review: ReviewIndex) -> Iterator[Block]:
    """Counts the unseen clauses that a contract need not have, and says how often a clause is missed."""
    say = review.say
    unseen = [
        (row, column, verdict)
        for row, verdicts in review.verdicts.items()
        for column, verdict in verdicts
        if verdict in (Verdict.NOT_SEEN, Verdict.MISSING)
    ]
    counts = Counter(
        column.title
        for _, column, verdict in unseen
        if verdict is Verdict.NOT_SEEN and not _may_be_required(column)
    )
    is_one = len(review.contracts) == 1
    names = say.joined((it if is_one else say("aside", it, n) for it, n in counts.most_common()), "semicolon")
    recalls = [entry.provenance.recall for row, column, _ in unseen if (entry := review.cell(row, column.id))]
    missed = [1 - it for it in recalls if it is not None]
    warning = [say("gaps.no_proof") if unseen else ""]
    if missed:
        least, most = min(missed), max(missed)
        warning.append(say("gaps.missed", least, most) if round(most - least, 2) else say("missed", most))
    if None in recalls:
        warning.append(say("gaps.unmeasured" if missed else "missed.unknown"))
    others = names and say("gaps.optional.one" if is_one else "gaps.optional", names)
    yield from present([Paragraph(others, "note"), Paragraph(say.joined(warning, "space"))])

"""The part of a report that says where the contracts depart from the playbook, the gravest first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from jurat.application.exports.outline import Block, Cell, Heading, Paragraph, Table, cell_of, present
from jurat.application.exports.review_index import ReviewIndex
from jurat.capabilities.tasks import Severity
from jurat.matters.content import Column, Entry
from jurat.matters.verdicts import Verdict, departs, verdict_of

_SEVERITIES: tuple[Severity | None, ...] = ("high", "medium", "low", None)


def red_flags(review: ReviewIndex, *, with_glance: bool) -> Iterator[Block]:
    say, verdicts = review.say, [it for row in review.verdicts.values() for it in row]
    if not verdicts:
        return
    counts = Counter(column.severity for column, verdict in verdicts if verdict.departs)
    met, total = sum(verdict.meets for _, verdict in verdicts), counts.total()
    missing = sum(verdict is Verdict.MISSING for _, verdict in verdicts)
    unjudged = len(verdicts) - met - total
    sentences = [
        say("flags.checked" if total else "flags.none", len(verdicts), total),
        say("flags.missing", missing) if missing else "",
        say("flags.met", met),
        say("flags.unjudged", unjudged, say("gaps")) if unjudged else "",
    ]
    yield Heading(say("flags"))
    yield Paragraph(say.joined(sentences, "space"))
    if with_glance and len(review.contracts) > 1:
        yield _glance(review, [it for it in _SEVERITIES if counts[it]])
    for severity in filter(counts.get, _SEVERITIES):
        # A product from before severities has none.
        if severity or len(counts) > 1:
            yield Heading(say("aside", say(f"severity.{severity}"), counts[severity]), 2)
        for column in review.columns.values():
            entries = (it for it in review.in_column(column.id) if it.row and departs(it))
            if column.severity == severity and (rows := [[it] for it in _flags(review, column, entries)]):
                position = say.named("position", column.position) if column.position else ""
                yield Table((), (100,), rows, caption=Paragraph(position, lead=column.title))


def _glance(review: ReviewIndex, severities: list[Severity | None]) -> Table:
    """Names each contract's gravest red flags and counts the rest, with the worst contract first."""
    say, lines = review.say, []
    gravest, *lesser = severities or [None]
    for row, verdicts in review.verdicts.items():
        flags = [(column, verdict) for column, verdict in verdicts if verdict.departs]
        met = sum(verdict.meets for _, verdict in verdicts)
        titles = [
            say("aside", column.title, say("glance.unseen")) if verdict is Verdict.MISSING else column.title
            for column, verdict in flags
            if column.severity == gravest
        ]
        counts = [sum(column.severity == it for column, _ in flags) for it in lesser]
        cells = [
            cell_of(review.contracts[row]),
            cell_of(say.joined(titles, "semicolon"), "bad") or cell_of("–", "muted"),
            *(cell_of(str(it)) for it in counts),
            cell_of(str(len(verdicts) - met - len(flags)), "caution"),
            cell_of(str(met)),
        ]
        lines.append(([len(titles), *counts], cells))
    lines.sort(key=lambda line: line[0], reverse=True)
    first = f"severity.{gravest}" if gravest else "flags"
    names = ["contract", first, *(f"glance.{it}" for it in lesser), "glance.unjudged", "glance.met"]
    widths = [*(8 if it == "medium" else 5 for it in lesser), 10, 5]
    return Table(list(map(say, names)), (27, 73 - sum(widths), *widths), [it for _, it in lines], small=True)


def _flags(review: ReviewIndex, column: Column, entries: Iterable[Entry]) -> Iterator[Cell]:
    """Gives a cell to each quoted clause, and one to all the contracts in which the clause was not seen."""
    say, words = review.say, review.words
    unseen: dict[str, list[str]] = defaultdict(list)
    for entry in entries:
        assert entry.row
        contract, remarks = review.contracts[entry.row], words.remarks(entry, in_brief=True)
        fallback = words.fallback(entry, column)
        if verdict_of(entry, column) is Verdict.MISSING and not remarks:
            unseen[fallback].append(contract)
            continue
        place, quoted = words.clause(entry, column, contract)
        summary = say.summary(entry) or words.status(entry)
        head = Paragraph(say.joined([place and say("place", place), summary], "space"), lead=contract)
        yield [head, *quoted, *present([Paragraph(fallback, tone="caution")]), *remarks]
    for fallback, contracts in unseen.items():
        names = Paragraph(say.joined(contracts, "semicolon"), lead=say("flags.unseen"))
        yield present([names, Paragraph(fallback, tone="caution")])

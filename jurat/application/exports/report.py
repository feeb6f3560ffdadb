"""Composes a report's outline: what it says, and in which order."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC
from itertools import chain
from uuid import UUID

from jurat.application.exports.differences import differences
from jurat.application.exports.findings import (
    FindingWording,
    departs,
    is_open,
    is_rejected,
    is_unqualified,
    moment,
    present,
)
from jurat.application.exports.labels import Labels
from jurat.application.exports.outline import (
    Block,
    Cell,
    Heading,
    Notice,
    Outline,
    Paragraph,
    Table,
    Tone,
    one_line,
    shortened,
)
from jurat.capabilities.tasks import FindingStatus
from jurat.matters.content import Column, Entry, Flag, ReportData, Row, Validity, titles_of

_TONES: dict[Validity, Tone] = {
    Validity.DRAFT: "caution",
    Validity.VALID: "good",
    Validity.UNCHECKED: "caution",
    Validity.STALE: "bad",
    Validity.PURGED: "bad",
}
_LIST_ORDER = ["timeline", "events", "disputes", "evidence", "statement_check", "statutes", "cases"]


def _cell(text: str, tone: Tone = "plain") -> Cell:
    return present([Paragraph(text, tone=tone)])


def _name(text: str) -> Cell:
    return present([Paragraph(text, "strong")])


def _subject(text: str) -> str:
    return shortened(one_line(text), 44)


class ReportComposer:
    def __init__(self, report_data: ReportData) -> None:
        self._report_data = report_data
        self._content = content = report_data.content
        self.say = Labels(content.language)
        self.words = FindingWording(self.say)
        titles = titles_of(content.columns)
        self.columns = {it.id: it.model_copy(update={"title": titles[it.id]}) for it in content.columns}
        self._own_titles = {it.id: it.title for it in content.columns}
        self.playbooks = list(
            dict.fromkeys(filter(None, [content.playbook, *(it.playbook for it in content.rows)]))
        )
        self.contracts = {row.id: row.document for row in content.rows}
        self.grid = [it for it in self.columns.values() if it.in_grid and it.capability != "report"]
        self.cells = {(entry.row, entry.column): entry for entry in content.entries if entry.row}
        self._by_column: dict[str, list[Entry]] = defaultdict(list)
        for entry in content.entries:
            self._by_column[entry.column].append(entry)

    def _columns_of(self, row: Row) -> list[Column]:
        return [it for it in self.grid if it.applies_to(row)]

    def report(self) -> Outline:
        parts = self._departures(), self._overview(), self._by_contract(), self._lists(), self._items()
        return self._outline(chain(self._front(), *parts))

    def without_the_grid(self) -> Outline:
        return self._outline(chain(self._front(), self._departures(), self._lists(), self._items()))

    def _outline(self, blocks: Iterator[Block]) -> Outline:
        say, receipt, validity = self.say, self._report_data.receipt, self._report_data.validity
        version = say("version", receipt.version) if receipt else say("not_admitted")
        return Outline(
            language=self._content.language,
            kind=say("kind"),
            title=one_line(self._content.matter),
            status=f"{say(validity)} · {version}",
            tone=_TONES[validity],
            watermark=say(validity) if validity is Validity.DRAFT else None,
            contents=say("contents"),
            as_of=self._report_data.as_of.astimezone(UTC),
            blocks=list(blocks),
        )

    def _front(self) -> Iterator[Block]:
        unread = list(self._unread())
        yield from self._status_block(is_complete=not unread)
        yield from self._flagged()
        if hidden := self.say.joined(self._content.readiness.with_hidden_text, "semicolon"):
            yield Notice("caution", [Paragraph(self.say("hidden_text.means", hidden))])
        yield from unread
        yield from self._sections()

    def _status_block(self, *, is_complete: bool) -> Iterator[Block]:
        say, content, report_data = self.say, self._content, self._report_data
        tone, as_of = _TONES[report_data.validity], moment(report_data.as_of)
        paragraphs = [
            Paragraph(say(report_data.validity), "strong", tone),
            Paragraph(say(f"{report_data.validity}.means", as_of)),
            Paragraph("" if is_complete else say("incomplete", say("unread"))),
        ]
        yield Notice(tone, present(paragraphs))
        facts = {
            "party": content.party or (say("no_party") if any(it.position for it in self.grid) else None),
            "playbook": say.joined(self.playbooks),
            "scope": say("scope.counts", len(content.rows), len(self.grid), content.readiness.total),
            "left_out": say.joined(
                (say("aside", it.document, say(f"left_out.{it.cause}")) for it in content.readiness.left_out),
                "semicolon",
            ),
            "as_of": as_of,
        }
        if receipt := report_data.receipt:
            admitted = [say("version", receipt.version), receipt.admitted_by, moment(receipt.admitted_at)]
            facts |= {
                "admitted": say.joined(admitted),
                "receipt": say("aside", receipt.id, receipt.tenant),
                "content_hash": receipt.content_hash,
                "input_hash": receipt.input_hash,
            }
        rows = [[_cell(say(name), "muted"), _cell(fact)] for name, fact in facts.items() if fact]
        yield Table((), (18, 82), rows)

    def _title(self, entry: Entry) -> str:
        column = self.columns[entry.column]
        return (column.capability == "report" and entry.conclusion.value) or column.title

    def _flagged(self) -> Iterator[Block]:
        groups: dict[UUID | None, dict[str, list[tuple[Entry, Flag]]]] = {}
        for entry in self._content.entries:
            for flag in entry.flags:
                groups.setdefault(entry.row, {}).setdefault(self.words.cause(flag), []).append((entry, flag))
        if groups:
            yield Heading(self.say("flagged"))
        for row in sorted(groups, key=lambda row: row is None):
            yield Heading(self.contracts[row] if row else self.say("whole_matter"), 2)
            for cause, flagged in groups[row].items():
                yield Paragraph(cause, "strong", "bad")
                yield from self._changes(flagged)

    def _changes(self, flagged: list[tuple[Entry, Flag]]) -> Iterator[Block]:
        say, rows = self.say, []
        others: dict[str, list[str]] = {"affected": [], "unchanged": []}
        for entry, flag in flagged:
            changes = [change for change in flag.changes if change.cited_text != "unchanged"]
            for change in changes:
                removed = Paragraph(say("removed"), tone="bad")
                now = Paragraph(change.after, "quote") if change.after else removed
                before = Paragraph(change.before or say("purged"), "quote")
                edits = say.joined(differences(change.before, change.after or ""), "semicolon")
                edited = Paragraph(edits and say.named("edits", edits), "strong", "bad")
                rows.append([_name(self._title(entry)), [before], present([now, edited])])
            if not changes:
                others["unchanged" if flag.changes else "affected"].append(self._title(entry))
        if rows:
            yield Table((say("item"), say("before"), say("after")), (18, 41, 41), rows, compares=True)
        for name, titles in others.items():
            if titles:
                yield Paragraph(say.named(name, say.joined(dict.fromkeys(titles), "semicolon")))

    def _unread(self) -> Iterator[Block]:
        say, coverage = self.say, self._content.readiness
        gaps = [(it.document, it.reason) for it in coverage.missing]
        gaps += [
            (row.document, reason)
            for row in self._content.rows
            for reason in row.missing
            if not any(
                unread.reason in reason and (unread.document == row.document or unread.document in reason)
                for unread in coverage.missing
            )
        ]
        gaps += [(document, say("excluded")) for document in coverage.excluded]
        if not gaps and not coverage.pending and coverage.outcome == "READY":
            return
        yield Heading(say("unread"))
        if gaps:
            yield Paragraph(say("unread.means"))
            rows = [[_cell(document), _cell(reason)] for document, reason in gaps]
            yield Table((say("document"), say("reason")), (40, 60), rows)
        if coverage.pending:
            yield Paragraph(say("pending", coverage.pending))
        if coverage.acknowledged_by:
            yield Paragraph(say("acknowledged", coverage.acknowledged_by), "strong")
            yield from present([Paragraph(coverage.acknowledgement or "", "quote")])
        elif coverage.outcome != "READY":
            yield Paragraph(say("unacknowledged"), "strong", "caution")

    def _sections(self) -> Iterator[Block]:
        for entry in self._content.entries:
            if self.columns[entry.column].capability != "report":
                continue
            conclusion = entry.conclusion
            yield Heading(self._title(entry))
            if is_rejected(entry):
                yield Paragraph(self.say("section.rejected"), tone="muted")
            elif conclusion.status in (FindingStatus.NOT_READ, FindingStatus.NO_PROVIDER):
                failed = Paragraph(self.say("section.failed"), "strong", "caution")
                yield Notice("caution", present([failed, Paragraph(conclusion.summary)]))
            else:
                yield from present(map(Paragraph, conclusion.summary.split("\n")))
                for number, quotation in enumerate(conclusion.citations, 1):
                    text, source = self.words.quoted(quotation)
                    yield from (Paragraph(f"[{number}] {text.text}", "quote"), source)
            yield from self.words.remarks(entry)

    def _finding(self, entry: Entry, *, in_brief: bool = False) -> list[Cell]:
        column = self.columns[entry.column]
        return [
            self.words.verdict(entry, column) + self.words.remarks(entry),
            self.words.evidence(entry, column, in_brief=in_brief),
        ]

    def _departures(self) -> Iterator[Block]:
        say = self.say
        departing = {it: list(filter(departs, self._by_column[it.id])) for it in self.grid}
        total = sum(map(len, departing.values()))
        judged = [
            self.cells.get((row.id, it.id))
            for row in self._content.rows
            for it in self._columns_of(row)
            if it.position
        ]
        if not judged and not total:
            return
        yield Heading(say("departures"))
        yield Paragraph(say("departures.count", total) if total else say("departures.none"))
        if unknown := sum(not it or is_rejected(it) or it.conclusion.position_met is None for it in judged):
            yield Paragraph(say("departures.unknown", unknown))
        for column, entries in departing.items():
            rows = [
                [_name(self.contracts[it.row]), *self._finding(it, in_brief=True)] for it in entries if it.row
            ]
            if rows:
                yield Heading(column.title, 2)
                if column.position:
                    yield Paragraph(say.named("position", column.position))
                header = say("contract"), say("finding"), say("evidence")
                yield Table(header, (22, 24, 54), rows, _subject(column.title))

    def _overview(self) -> Iterator[Block]:
        if len(self.contracts) < 2 or not self.grid:
            return
        say, rows = self.say, []
        for row in self._content.rows:
            columns = self._columns_of(row)
            entries = [self.cells[row.id, it.id] for it in columns if (row.id, it.id) in self.cells]
            statuses = [it.conclusion.status for it in entries if not is_rejected(it)]
            counts: list[tuple[int, Tone]] = [
                (statuses.count(FindingStatus.FOUND), "plain"),
                (statuses.count(FindingStatus.NOT_FOUND), "plain"),
                (sum(map(is_open, entries)) + len(columns) - len(entries), "caution"),
                (sum(map(is_rejected, entries)), "plain"),
                (sum(map(departs, entries)), "bad"),
                (sum(bool(it.flags) for it in entries), "bad"),
            ]
            name = [Paragraph(row.document), *present([Paragraph(self.kind(row), "note")])]
            rows.append([name, *(_cell(str(n), tone if n else "muted") for n, tone in counts)])
        names = ("contract", "status.found", "status.not_found", "open", "rejected", "departs", "affected")
        yield Heading(say("overview"))
        yield Table([say(name) for name in names], (33, 10, 12, 9, 13, 12, 11), rows)
        yield Paragraph(say("open.means"), "note")

    def kind(self, row: Row) -> str:
        """Names a contract's type and playbook."""
        say = self.say
        facts = {
            "contract_type": row.contract_type and say(f"type.{row.contract_type}"),
            "playbook": row.playbook,
        }
        return " · ".join(say.named(name, fact) for name, fact in facts.items() if fact)

    def family(self, row: Row) -> list[Paragraph]:
        say, paragraphs = self.say, present([Paragraph(self.kind(row), "note")])
        for member in row.members:
            if member.document != row.document:
                link = say.named(f"member.{member.relation}", member.document)
                paragraphs.append(
                    Paragraph(link if member.confirmed else say("aside", link, say("unconfirmed")))
                )
        hidden = (it.document for it in row.members if it.has_hidden_text)
        paragraphs += [Paragraph(say.named("hidden_text", it), tone="caution") for it in hidden]
        return paragraphs + [Paragraph(say.named("not_read.part", it), tone="caution") for it in row.missing]

    def _by_contract(self) -> Iterator[Block]:
        if not self.grid or not self.contracts:
            return
        say = self.say
        yield Heading(say("by_contract"))
        for row in self._content.rows:
            yield Heading(row.document, 2)
            yield from self.family(row)
            rows = [
                [_name(self._own_titles[column.id]), *self._finding(entry)]
                if (entry := self.cells.get((row.id, column.id)))
                else [_name(self._own_titles[column.id]), _cell(say("not_reviewed"), "caution"), []]
                for column in self._columns_of(row)
            ]
            yield Table(
                (say("item"), say("finding"), say("evidence")), (18, 24, 58), rows, _subject(row.document)
            )

    def _lists(self) -> Iterator[Block]:
        say = self.say
        columns = [it for it in self._content.columns if not it.in_grid and it.capability != "report"]
        for column in sorted(columns, key=lambda it: [*_LIST_ORDER, it.capability].index(it.capability)):
            entries = sorted(self._by_column[column.id], key=is_rejected)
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
            yield Table((say(first), say("evidence")), (28, 72), [self._finding(it) for it in entries])

    def _items(self) -> Iterator[Block]:
        say = self.say
        if self.grid:
            yield Heading(say("items"))
        groups = {"": self.grid}
        if len(self.playbooks) > 1:
            groups = {"": [it for it in self.grid if not it.playbooks]}
            groups |= {name: [it for it in self.grid if name in it.playbooks] for name in self.playbooks}
        for playbook, columns in groups.items():
            if not columns:
                continue
            if playbook:
                yield Heading(say.named("playbook", playbook), 2)
            rows = [
                [_name(self._own_titles[it.id]), _cell(it.question), _cell(it.position or "")]
                for it in columns
            ]
            yield Table((say("item"), say("asked"), say("position")), (22, 44, 34), rows)
        if any(map(is_unqualified, self._content.entries)):
            yield Paragraph(say("unqualified.means"), "note")

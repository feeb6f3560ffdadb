"""A draft's or a product's findings, arranged for the parts of its report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from uuid import UUID

from jurat.application.exports.findings import FindingWording
from jurat.application.exports.labels import Labels
from jurat.application.exports.methods import Tally
from jurat.application.exports.outline import Paragraph, present
from jurat.matters.content import Column, Content, Entry, Row, titles_of
from jurat.matters.verdicts import Verdict, verdict_of


class ReviewIndex:
    def __init__(self, content: Content, entries: Mapping[UUID, Entry]) -> None:
        """It keeps no entry, so that a report of any length needs little memory."""
        self.content, self._entries = content, entries
        self.say = Labels(content.language)
        self.words = FindingWording(self.say)
        titles = titles_of(content.columns)
        self.columns = {it.id: it.model_copy(update={"title": titles[it.id]}) for it in content.columns}
        """Each has a title that tells it from another playbook's item of the same name."""
        self.grid = [it for it in content.columns if it.in_grid and it.capability != "report"]
        self.playbooks = list(
            dict.fromkeys(filter(None, [content.playbook, *(it.playbook for it in content.rows)]))
        )
        self.contracts = {row.id: row.document for row in content.rows}
        self._ids: dict[str, dict[UUID | None, list[UUID]]] = defaultdict(lambda: defaultdict(list))
        self.tally = Tally()
        self._marked: list[UUID] = []
        strangers: dict[UUID, None] = {}
        for entry in entries.values():
            self._ids[entry.column][entry.row].append(entry.id)
            self.tally.add(entry)
            if entry.flags or entry.previous:
                self._marked.append(entry.id)
            if entry.row and entry.conclusion.not_a_party:
                strangers[entry.row] = None
        self.without_us = [self.contracts[it] for it in strangers]
        """The contracts among whose parties ours was not found."""
        self.verdicts = {row.id: self._verdicts_of(row) for row in content.rows}
        """How each row stands on each item that has a position, or that a person found it to breach."""

    def entries(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def marked(self) -> Iterator[Entry]:
        """Yields the entries that have a flag, or an earlier decision beside them."""
        return (self._entries[it] for it in self._marked)

    def in_column(self, column: str) -> Iterator[Entry]:
        return (self._entries[it] for ids in self._ids[column].values() for it in ids)

    def cell(self, row: UUID, column: str) -> Entry | None:
        ids = self._ids[column].get(row)
        return self._entries[ids[-1]] if ids else None

    def columns_of(self, row: Row) -> list[Column]:
        return [it for it in self.grid if it.applies_to(row)]

    def _verdicts_of(self, row: Row) -> list[tuple[Column, Verdict]]:
        found = [(it, verdict_of(self.cell(row.id, it.id), it)) for it in self.columns_of(row)]
        return [(column, verdict) for column, verdict in found if column.position or verdict.departs]

    def title_of(self, entry: Entry) -> str:
        column = self.columns[entry.column]
        return (column.capability == "report" and entry.conclusion.value) or column.title

    def relatives(self, row: Row) -> list[str]:
        """Names a contract's amendments, its copies and what it replaced."""
        say, others = self.say, [it for it in row.members if it.document != row.document]
        links = [(say.named(f"member.{it.relation}", it.document), it.confirmed) for it in others]
        return [
            link if is_confirmed else say("aside", link, say("unconfirmed")) for link, is_confirmed in links
        ]

    def description(self, row: Row) -> list[Paragraph]:
        """Gives a contract's type, playbook and family, and what of it was not read."""
        say = self.say
        facts = {
            "contract_type": row.contract_type and say.contract_type(row.contract_type),
            "playbook": row.playbook,
        }
        kind = " · ".join(say.named(name, fact) for name, fact in facts.items() if fact)
        gaps = [say.named("hidden_text", it.document) for it in row.members if it.has_hidden_text]
        gaps += [say.named("not_read.part", say.message(it)) for it in row.missing]
        return [
            *present([Paragraph(kind, "note")]),
            *map(Paragraph, self.relatives(row)),
            *(Paragraph(it, tone="caution") for it in gaps),
        ]

"""A draft in figures, added up from its rows: what it has found, and what keeps it from being admitted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from uuid import UUID

from pydantic import BaseModel

from jurat.infra.digests import digest_of
from jurat.matters.acknowledgements import Acknowledgement
from jurat.matters.columns import REPORT
from jurat.matters.content import Column, Content, Coverage
from jurat.matters.grid_index import GridIndex, IndexedRow, Obstacle
from jurat.matters.snapshot import MatterSnapshot

REPORT_COLUMN = Column(id=REPORT, title="Report", capability="report", in_grid=False)

_MESSAGES: dict[Obstacle, str] = {
    "blocked": "No document of the matter has been read.",
    "pending": "Documents still being read: {}. Wait for them.",
    "empty": "The matter asks nothing. Give it a playbook, a question or a claim.",
    "flagged": "Findings that rest on something that has changed: {}. Review the matter again.",
    "unreviewed": "Findings still to be made: {}. Review the matter.",
    "report": "Sections of the report that are out of date: {}. Write the report again, or reject them.",
    "links": "Proposed links between documents: {}. Confirm or reject each.",
    "ask_more": "Findings on which someone asked for more: {}. Review the matter again, or decide them.",
    "undecided": "Findings with no decision: {}. Accept, modify or reject each.",
    "partial": "Documents not read in full, or lacking their base: {}. A person must acknowledge that.",
}


class Blocker(BaseModel, frozen=True, use_attribute_docstrings=True):
    cause: Obstacle
    count: int
    detail: str
    outside_grid: dict[str, int] = {}
    """How many of these findings have no row, by their column. The grid does not show them."""


@dataclass(frozen=True, eq=False)
class RowSummary(IndexedRow):
    statuses: Counter[str]
    obstacles: Counter[Obstacle]
    """The findings that are still to be made or decided, by cause."""
    digest: str
    """A digest of its findings and their latest decisions."""
    conclusions: Sequence[UUID]
    """What a report is written from: each finding, or the decision that corrected or rejected it."""
    read_at: int
    """The matter's latest row revision when it was read."""
    has_sections: bool
    """Whether it has sections of the report, shown or not, which a change in any row may outdate."""
    is_self_contained: bool
    """Whether it rests only on what its family reads today, so that no other document can change it."""


@dataclass(frozen=True)
class DraftSummary:
    snapshot: MatterSnapshot
    acknowledgement: Acknowledgement | None
    rows: Mapping[UUID | None, RowSummary]
    """The rows in order, and last, under None, the findings about the whole matter."""
    statuses: Counter[str]
    obstacles: Counter[Obstacle]

    @classmethod
    def of(
        cls,
        snapshot: MatterSnapshot,
        acknowledgement: Acknowledgement | None,
        rows: Mapping[UUID | None, RowSummary],
    ) -> Self:
        return cls(snapshot, None, {}, Counter(), Counter()).updated(snapshot, acknowledgement, rows)

    def updated(
        self,
        snapshot: MatterSnapshot,
        acknowledgement: Acknowledgement | None,
        changed: Mapping[UUID | None, RowSummary],
    ) -> Self:
        """Returns it with some rows replaced, added or dropped, without adding up the others again."""
        rows, replaced = {**self.rows, **changed}, [*changed]
        if snapshot is not self.snapshot:
            known, rows = rows, {it: rows[it] for it in (*snapshot.playbooks, None)}
            replaced += known.keys() - rows.keys() if len(known) > len(rows) else ()
        statuses, obstacles = self.statuses.copy(), self.obstacles.copy()
        for row in replaced:
            if was := self.rows.get(row):
                statuses.subtract(was.statuses)
                obstacles.subtract(was.obstacles)
            if now := rows.get(row):
                statuses.update(now.statuses)
                obstacles.update(now.obstacles)
        return type(self)(snapshot, acknowledgement, rows, +statuses, +obstacles)

    @cached_property
    def coverage(self) -> Coverage:
        by = self.acknowledgement
        update = {"acknowledged_by": by.author, "acknowledgement": by.reason} if by else {}
        return self.snapshot.coverage.model_copy(update=update)

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        asked = tuple(spec.column for spec in self.snapshot.specs)
        has_report = any(it.column == REPORT for it in self.rows[None].findings)
        return (*asked, REPORT_COLUMN) if has_report else asked

    @property
    def head(self) -> Content:
        """The draft's content without its entries."""
        matter = self.snapshot.matter
        return Content(
            matter=matter.name,
            party="; ".join(matter.terms.our_names) or None,
            playbook=matter.terms.playbook,
            language=self.snapshot.language,
            readiness=self.coverage,
            columns=self.columns,
            rows=self.snapshot.rows,
            entries=(),
        )

    @property
    def index(self) -> GridIndex:
        return GridIndex(self.columns, self.snapshot.rows, self.rows)

    @cached_property
    def input_hash(self) -> str:
        """A digest of all that a product would be made from. An acknowledgement does not change it."""
        return digest_of(self.snapshot.digest, self.columns, [it.digest for it in self.rows.values()])

    @cached_property
    def blockers(self) -> list[Blocker]:
        counts, coverage = self.obstacles.copy(), self.coverage
        counts["blocked"], counts["pending"] = coverage.outcome == "BLOCKED", coverage.pending
        counts["empty"] = not (self.snapshot.specs or self.snapshot.matter.terms.playbook_by_type)
        counts["links"] = len(self.snapshot.unconfirmed)
        counts["partial"] = 0 if self.acknowledgement or coverage.pending else len(coverage.missing)
        return [
            Blocker(
                cause=cause,
                count=counts[cause],
                detail=message.format(counts[cause]),
                outside_grid=Counter(it.column for it in self.rows[None].findings if it.obstacle == cause),
            )
            for cause, message in _MESSAGES.items()
            if counts[cause]
        ]

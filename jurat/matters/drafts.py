"""A matter's draft: its current findings, or those of some rows, against its snapshot."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self
from uuid import UUID

from jurat.capabilities.tasks import FindingStatus
from jurat.documents import renames
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.matters import acknowledgements, findings
from jurat.matters.acknowledgements import Acknowledgement
from jurat.matters.changes import change_between
from jurat.matters.columns import REPORT, ColumnSpec, split_inputs
from jurat.matters.content import (
    Conclusion,
    Content,
    DecisionSummary,
    Entry,
    Flag,
    PreviousDecision,
)
from jurat.matters.findings import ERASED, Slot, StoredFinding
from jurat.matters.grid_index import IndexedFinding, Obstacle
from jurat.matters.matters import Matter
from jurat.matters.snapshot import CitedVersions, MatterSnapshot
from jurat.matters.summaries import REPORT_COLUMN, DraftSummary, RowSummary


@dataclass(frozen=True)
class Draft:
    snapshot: MatterSnapshot
    rows: Sequence[UUID | None]
    """The rows that it covers. None stands for the whole matter's own findings."""
    stored: Sequence[StoredFinding]
    earlier: CitedVersions
    last_decided: Mapping[UUID, StoredFinding]
    """For each finding, itself or the one before it, with the last decision that was no `ask_more`."""
    acknowledgement: Acknowledgement | None = None
    written_from: str | None = None
    """The whole draft's `conclusions_digest`, for a part of it that has sections of the report."""

    @classmethod
    async def of(cls, tx: Transaction, matter: Matter, *, with_text: bool = True) -> Self:
        snapshot = await MatterSnapshot.of(tx, matter)
        stored = await findings.current(tx, matter.id, with_text=with_text)
        last = await findings.last_decided(tx, stored) if with_text else {}
        earlier = await CitedVersions.of_findings(tx, [*stored, *last.values()])
        rows = [*snapshot.playbooks, None]
        return cls(snapshot, rows, stored, earlier, last, await acknowledgements.find(tx, snapshot))

    @classmethod
    async def of_findings(
        cls, tx: Transaction, snapshot: MatterSnapshot, stored: Sequence[StoredFinding]
    ) -> Self:
        last = await findings.last_decided(tx, stored)
        earlier = await CitedVersions.of_findings(tx, [*stored, *last.values()])
        return cls(snapshot, [*dict.fromkeys(it.row_id for it in stored)], stored, earlier, last)

    @classmethod
    async def of_rows(cls, tx: Transaction, snapshot: MatterSnapshot, rows: Sequence[UUID | None]) -> Self:
        stored = await findings.of_rows(tx, snapshot.matter.id, rows)
        return replace(await cls.of_findings(tx, snapshot, stored), rows=rows)

    @classmethod
    async def of_row(cls, tx: Transaction, snapshot: MatterSnapshot, row: UUID | None) -> Self:
        """Returns the part of the draft for one row, after the findings of any row whose place it took."""
        rows: list[UUID | None] = [row]
        if row and (family := snapshot.families.get(row)):
            former = await renames.former_selves(tx, [*family.predecessors, family.head.id])
            rows = [*former, *family.predecessors, row]
        stored = [it for each in rows for it in await findings.of_row(tx, snapshot.matter.id, each)]
        return await cls.of_findings(tx, snapshot, stored)

    def spec_of(self, slot: Slot) -> ColumnSpec | None:
        return self.snapshot.specs_of(slot[0]).get(slot[1])

    @cached_property
    def by_slot(self) -> dict[Slot, list[StoredFinding]]:
        grouped = defaultdict(list)
        for finding in self.stored:
            grouped[finding.slot].append(finding)
        return dict(grouped)

    def slots_of(self, row: UUID | None) -> list[Slot]:
        return [(row, key) for key in self.snapshot.specs_of(row)]

    @cached_property
    def slots(self) -> list[Slot]:
        return [slot for row in self.rows for slot in self.slots_of(row)]

    @cached_property
    def findings(self) -> list[StoredFinding]:
        """The findings that answer something that is still asked, in reading order."""
        return [it for slot in (*self.slots, (None, REPORT)) for it in self.by_slot.get(slot, ())]

    @property
    def conclusions(self) -> list[UUID]:
        return _conclusions(self.findings)

    @cached_property
    def conclusions_digest(self) -> str:
        """A digest of the conclusions that a report is written from. Accepting one does not change it."""
        return self.written_from or digest_of(self.conclusions)

    def flags_of(self, finding: StoredFinding) -> tuple[Flag, ...]:
        spec = self.spec_of(finding.slot)
        exhaustive = finding.provenance.exhaustive
        flags = self.snapshot.flags_of(finding.row_id, finding.basis, self.earlier, exhaustive=exhaustive)
        if finding.predates_correction:
            flags = (*flags, Flag(cause="correction"))
        if spec is None:
            return flags if finding.inputs == self.conclusions_digest else (*flags, Flag(cause="findings"))
        if finding.inputs == spec.inputs:
            return flags
        is_same_item = split_inputs(finding.inputs)[0] == split_inputs(spec.inputs)[0]
        return *flags, Flag(cause="party" if is_same_item else "question")

    def is_overtaken(self, finding: StoredFinding) -> bool:
        """Whether what is unread or omitted of a finding's documents has changed since it was made."""
        by, row = finding.provenance, finding.row_id
        took_omitted_text = not by.omits and self.snapshot.has_omitted_text(row)
        return by.exhaustive and (took_omitted_text or by.gaps != self.snapshot.gaps_of(row))

    def conclusion_of(self, finding: StoredFinding) -> Conclusion:
        """Returns what a finding says now. To accept a `not_found` by itself says that no clause is there."""
        if self.earlier.has_lost(finding.basis):
            return ERASED
        said, spec = finding.conclusion, self.spec_of(finding.slot)
        said = said.renumbered(spec.fallback_keys if spec else ())
        is_confirmed = finding.kind == "accept" and not (finding.bulk or finding.is_corrected)
        if is_confirmed and spec and said.status is FindingStatus.NOT_FOUND and said.position_met is None:
            return said.model_copy(update={"position_met": spec.met_if_absent})
        return said

    def _decision_of(self, finding: StoredFinding) -> DecisionSummary | None:
        decision, is_lost = finding.decision, self.earlier.has_lost(finding.basis)
        return decision.model_copy(update={"reason": ""}) if decision and is_lost else decision

    def _previous_of(self, finding: StoredFinding) -> PreviousDecision | None:
        last = self.last_decided.get(finding.id)
        if (
            last is None
            or last.decision_id == finding.decision_id
            or not (decision := self._decision_of(last))
        ):
            return None
        was = self.conclusion_of(last)
        change = change_between(was, self.conclusion_of(finding))
        return PreviousDecision(decision=decision, conclusion=was, corrected=last.is_corrected, change=change)

    def entry_of(self, finding: StoredFinding) -> Entry:
        spec = self.spec_of(finding.slot)
        return Entry(
            id=finding.id,
            row=finding.row_id,
            column=spec.column.id if spec else finding.column_id,
            conclusion=self.conclusion_of(finding),
            provenance=finding.provenance,
            basis=tuple(finding.basis),
            decision=self._decision_of(finding),
            overruled=finding.overruled,
            previous=self._previous_of(finding),
            flags=self.flags_of(finding),
        )

    @cached_property
    def reportable(self) -> list[StoredFinding]:
        """The findings, without any report section that is out of date and was rejected."""
        return [
            finding
            for finding in self.findings
            if not (finding.column_id == REPORT and finding.kind == "reject" and self.flags_of(finding))
        ]

    def content(self) -> Content:
        return self.summary.head.model_copy(update={"entries": tuple(map(self.entry_of, self.reportable))})

    @cached_property
    def summary(self) -> DraftSummary:
        return DraftSummary.of(self.snapshot, self.acknowledgement, self.row_summaries())

    def row_summaries(self, read_at: int = 0) -> dict[UUID | None, RowSummary]:
        by_row = defaultdict(list)
        for finding in self.reportable:
            by_row[finding.row_id].append(finding)
        return {row: self._summary_of(row, by_row[row], read_at) for row in self.rows}

    def _summary_of(self, row: UUID | None, found: Sequence[StoredFinding], read_at: int) -> RowSummary:
        indexed, today = list(map(self._indexed, found)), {*self.snapshot.source_versions(row)}
        obstacles = Counter(it.obstacle for it in indexed if it.obstacle)
        obstacles["unreviewed"] += sum(slot not in self.by_slot for slot in self.slots_of(row))
        return RowSummary(
            indexed,
            Counter(it.status for it in found),
            obstacles,
            digest_of([(it.id, it.decision_id) for it in found]),
            _conclusions(found),
            read_at,
            has_sections=(row, REPORT) in self.by_slot,
            is_self_contained=all(today.issuperset(it.basis) for it in found),
        )

    def _indexed(self, finding: StoredFinding) -> IndexedFinding:
        column = spec.column if (spec := self.spec_of(finding.slot)) else REPORT_COLUMN
        said, is_flagged = self.conclusion_of(finding), bool(self.flags_of(finding))
        obstacle = self._obstacle_of(finding, is_flagged=is_flagged)
        return IndexedFinding.of(finding.id, column, said, finding.kind, obstacle, is_flagged=is_flagged)

    def _obstacle_of(self, finding: StoredFinding, *, is_flagged: bool) -> Obstacle | None:
        if is_flagged:
            return "report" if finding.column_id == REPORT else "flagged"
        if self.is_overtaken(finding):
            return "unreviewed"
        if finding.kind in (None, "ask_more"):
            return "ask_more" if finding.kind else "undecided"
        return None


def _conclusions(found: Sequence[StoredFinding]) -> list[UUID]:
    return [
        it.decision_id if it.decision_id and (it.is_corrected or it.kind == "reject") else it.id
        for it in found
        if it.column_id != REPORT
    ]

"""The steps of a review. Each row is committed by itself, so a repeat does only what is left."""

import time
from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.provider_runner import (
    ProviderOutput,
    ProviderRunner,
)
from jurat.application.review.review_state import ReviewState
from jurat.application.review.text_changes import TextComparer
from jurat.application.review.texts import DocumentChanged, LoadedText, TextLoader
from jurat.capabilities.definitions import DEFINITIONS, Capability
from jurat.capabilities.key_terms.terms import TermName, TermValue
from jurat.capabilities.tasks import FindingStatus
from jurat.documents import versions
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Transaction
from jurat.infra.errors import JuratError
from jurat.infra.phrases import Phrases
from jurat.matters import columns, decisions, documents, findings, matters
from jurat.matters.cache import MatterCache
from jurat.matters.columns import OF_LAW, ColumnSpec
from jurat.matters.content import Conclusion, Quotation
from jurat.matters.drafts import Draft
from jurat.matters.families import Family
from jurat.matters.findings import NewFinding
from jurat.matters.snapshot import MatterSnapshot
from jurat.matters.succession import Succession
from jurat.register import corrections
from jurat.runtime.context import all_of
from jurat.security import Action, Lock
from jurat.tenancy import AccessControl
from jurat.tools import ToolContext

READING_WAIT_S = 3000
WHOLE = "matter"
"""The row id for findings about the whole matter."""
# Each batch takes a snapshot of the whole matter, so their number must not grow with it.
_MOST_BATCHES = 50
_TRIES = 3
# While documents are being read, a review looks for new ones between turns of this length.
_TURN_S, _POLL_S = 3, 1
_ROWS_AT_ONCE = 4
_SUMMARIES = Phrases("list finding", {"counted": "{} listed. Documents read: {}."})


@dataclass
class ReviewSteps:
    access: AccessControl
    text_loader: TextLoader
    provider_runner: ProviderRunner
    family_detector: FamilyDetector
    cache: MatterCache
    points: CommitPoints

    async def plan(self, context: ToolContext, name: str) -> list[list[str]]:
        """Returns the rows that need work, in batches, once every document is read."""
        await self._default_to_types(context, name)
        await self._review_while_reading(context, name)
        async with self.access.reading(context.principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            draft = await Draft.of(auth.tx, matter, with_text=False)
            state = await ReviewState.of(auth.tx, context.principal, context.usage_context, draft.snapshot)
        rows = [str(row) for row in draft.snapshot.playbooks if state.due(draft, row)]
        batches = [rows[start::_MOST_BATCHES] for start in range(min(len(rows), _MOST_BATCHES))]
        return [[WHOLE], *batches] if state.due(draft, None) else batches

    async def _review_while_reading(self, context: ToolContext, name: str) -> None:
        """Reviews each contract whose text is there, until no document is left to read.

        A row that a later document changes, as an amendment does, is due again when the plan is made.
        """
        deadline, tried = time.monotonic() + READING_WAIT_S, set[UUID]()
        ready: deque[UUID] = deque()

        async def take_rows(state: ReviewState, until: float) -> None:
            while ready and time.monotonic() < until:
                tried.add(row := ready.popleft())
                try:
                    await self._review(context, state, row)
                except JuratError as error:
                    # The row's own step tries again.
                    if not error.retryable:
                        raise

        while time.monotonic() < deadline:
            await self.family_detector.settle(context.principal, name, 0 if ready else _POLL_S)
            state = await self._open(context, name)
            if not state.snapshot.coverage.pending:
                return
            # An amendment's agreement may be among those still to be read.
            families = ((row, state.snapshot.families[row]) for row in state.snapshot.playbooks)
            ready = deque(row for row, it in families if not (row in tried or it.is_pending or it.lacks_base))
            await all_of(take_rows(state, time.monotonic() + _TURN_S) for _ in range(_ROWS_AT_ONCE))

    async def _default_to_types(self, context: ToolContext, name: str) -> None:
        """Gives each contract the playbook for its type, if the review would otherwise have nothing to do."""
        async with self.access.writing(context.principal) as auth:
            matter = await matters.edit(auth, name)
            if await columns.asks_nothing(auth.tx, matter):
                await matters.change_terms(auth, matter, playbook_by_type=True)

    async def review(self, context: ToolContext, name: str, rows: Sequence[UUID | None]) -> int:
        """Reviews some rows, and returns the number of findings made."""
        state, count = await self._open(context, name), 0
        for row in rows:
            for tries_left in reversed(range(_TRIES)):
                try:
                    count += await self._review(context, state, row)
                    break
                except DocumentChanged:
                    if not tries_left:
                        raise
                    await self.family_detector.settle(context.principal, name, READING_WAIT_S)
                    state = await self._open(context, name)
        return count

    async def _open(self, context: ToolContext, name: str) -> ReviewState:
        async with self.access.reading(context.principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            return await ReviewState.of(
                auth.tx, context.principal, context.usage_context, await self.cache.snapshot(auth.tx, matter)
            )

    async def _review(self, context: ToolContext, state: ReviewState, row: UUID | None) -> int:
        snapshot = state.snapshot
        if row is not None and row not in snapshot.playbooks:
            return 0
        families = [snapshot.families[row]] if row else list(snapshot.families.values())
        if any(family.is_pending for family in families):
            raise DocumentChanged("A document of the matter is still being read.")
        async with self.access.reading(context.principal) as auth:
            draft = await Draft.of_row(auth.tx, snapshot, row)
            corrected = await _corrected_terms(auth.tx, snapshot, row)
        if not (due := state.due(draft, row)):
            return 0
        if any(it.created_at > state.opened_at for it in draft.stored):
            raise DocumentChanged("Another review, which may know more, has done this row meanwhile.")
        material = replace(await state.material(self.text_loader, row, families), corrected=corrected)
        read = list(material.texts)
        self.points.reached(Point.ROW_READ)
        candidates = []
        outputs = []
        for specs, call in await state.calls(self.provider_runner, row, material, due):
            by_ask = await self.provider_runner.provide(*call)
            outputs += [(spec, by_ask[spec.ask.id if spec.ask else None]) for spec in specs]
        for spec, provided in outputs:
            new = _candidates(snapshot, row, spec, provided, len(read))
            if notes := [it.reason for it in draft.by_slot.get(new[0].slot, ()) if it.kind == "ask_more"]:
                words = " ".join(filter(None, notes)) or spec.column.question
                new[0] = _with_nearest(new[0], await self.provider_runner.passages(material, words))
            candidates += new
        succession = await self._succession(draft, row, families, read, {spec.key for spec in due})
        await self._commit(context, draft, row, candidates, succession, corrected)
        self.points.reached(Point.ROW_COMMITTED)
        return len(candidates)

    async def _succession(
        self, draft: Draft, row: UUID | None, families: list[Family], read: list[LoadedText], keys: set[str]
    ) -> Succession:
        heirs: dict[UUID | None, UUID] = {it.document_id: it.heir_id for it in draft.earlier.renamed.values()}
        replaced = [it for it in draft.stored if it.column_id in keys]
        # A renamed contract's decisions count as those of its row today.
        last = {
            it.id: replace(decided, row_id=heirs.get(decided.row_id, decided.row_id))
            for it in replaced
            if (decided := draft.last_decided.get(it.id))
        }
        today = {it.id: it.version_id for family in families for it in family.operative}
        if row:
            today |= dict.fromkeys(families[0].predecessors, families[0].head.version_id)
        tenant, compute = draft.snapshot.matter.tenant_id, self.provider_runner.compute
        comparer = TextComparer(self.text_loader, compute, tenant, draft.earlier, read, today)
        return Succession(replaced, last, await comparer.since([*last.values()]))

    async def _commit(
        self,
        context: ToolContext,
        draft: Draft,
        row: UUID | None,
        new: list[NewFinding],
        succession: Succession,
        corrected: Mapping[TermName, TermValue | None],
    ) -> None:
        slots = {it.slot for it in new}
        basis = {version for it in new for version in it.basis}
        async with self.access.writing(context.principal) as auth:
            tx, matter = auth.tx, await matters.edit(auth, draft.snapshot.matter.name)
            if context.check_fence:
                await context.check_fence(tx)
            await documents.drawn_on(tx, matter, Lock.SHARE)
            live = await versions.searchable(tx, basis)
            old = [it for it in await findings.of_row(tx, matter.id, row) if it.slot in slots]
            seen = {(it.id, it.decision_id) for it in draft.stored if it.slot in slots}
            if (
                matter.id != draft.snapshot.matter.id
                or sum(it.current for it in live.values()) < len(basis)
                or {(it.id, it.decision_id) for it in old} != seen
                or await _corrected_terms(tx, draft.snapshot, row) != corrected
            ):
                raise DocumentChanged(
                    "A document, finding or decision changed while its row was being reviewed."
                )
            lists = {key for key, it in draft.snapshot.specs_of(row).items() if not _is_single(it)}
            successors = succession.successors(
                new, await findings.decided_on(tx, matter.id, row, basis), lists
            )
            await findings.retire(tx, [it.id for it in old])
            ids = await findings.add(tx, matter.id, context.run_id, [it.finding for it in successors])
            await decisions.carry(tx, dict(zip(ids, successors, strict=True)))


async def _corrected_terms(
    tx: Transaction, snapshot: MatterSnapshot, row: UUID | None
) -> dict[TermName, TermValue | None]:
    """Returns a contract's corrections in the register, if a question is asked of it."""
    if row is None or all(it.capability is not Capability.QUESTION for it in snapshot.specs_of(row).values()):
        return {}
    version = snapshot.families[row].head.version_id
    return (await corrections.values_for(tx, [version])).get(version, {})


def _is_single(spec: ColumnSpec) -> bool:
    return DEFINITIONS[spec.capability].offers == "one for each ask"


def _with_nearest(finding: NewFinding, more: Sequence[Quotation]) -> NewFinding:
    conclusion = finding.conclusion
    nearest = dict.fromkeys((*more, *conclusion.nearest))
    shown = [it for it in nearest if it not in conclusion.citations and it.version_id in finding.basis]
    return replace(finding, conclusion=conclusion.model_copy(update={"nearest": tuple(shown)}))


def _candidates(
    snapshot: MatterSnapshot, row: UUID | None, spec: ColumnSpec, provided: ProviderOutput, read: int
) -> list[NewFinding]:
    """Builds a column's findings. A list's first stands for its completeness, and each item for itself.

    An item rests only on what it cites.
    """
    conclusions, provenance = provided.conclusions, provided.provenance
    cited_only = provenance.model_copy(update={"exhaustive": False})
    of_all = provenance.model_copy(
        update={"gaps": snapshot.gaps_of(row), "omits": snapshot.has_omitted_text(row)}
    )
    whole = NewFinding((row, spec.key), spec.inputs, snapshot.source_versions(row), findings.ERASED, of_all)
    if spec.capability in OF_LAW:
        whole = replace(whole, basis=[], provenance=cited_only)
    if _is_single(spec) or not all(it.citations for it in conclusions):
        return [replace(whole, conclusion=conclusions[0])]
    outcome = FindingStatus.FOUND if conclusions else FindingStatus.NOT_FOUND
    status = FindingStatus.NOT_READ if provenance.partial else outcome
    counted = _SUMMARIES(snapshot.language, "counted", len(conclusions), read)
    summary = "" if spec.capability in OF_LAW else counted
    items = [
        replace(
            whole,
            basis=sorted({cited.version_id for cited in conclusion.quotations}),
            conclusion=conclusion,
            provenance=cited_only,
            place=place,
        )
        for place, conclusion in enumerate(conclusions, 1)
    ]
    if items and spec.capability in OF_LAW and not provenance.partial:
        return items
    return [replace(whole, conclusion=Conclusion(status=status, summary=summary)), *items]

"""Human decisions on findings, and admission once all are decided."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from jurat.application.review.texts import LoadedText, TextLoader
from jurat.application.review.views import MatterViews
from jurat.capabilities.definitions import CITING, DEFINITIONS, violation_of
from jurat.capabilities.quoting import find_quote
from jurat.capabilities.tasks import FindingStatus, Side
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.errors import Conflict, InvalidInput, NotFound
from jurat.infra.ids import VersionId, id_for
from jurat.infra.names import check_text
from jurat.matters import acknowledgements, admission, decisions, findings, matters
from jurat.matters.admission import AdmissionRequest, NewProduct
from jurat.matters.cache import MatterCache
from jurat.matters.content import Conclusion, DecisionKind, Entry, Quotation, Receipt
from jurat.matters.decisions import Decision
from jurat.matters.drafts import Draft
from jurat.matters.findings import StoredFinding
from jurat.matters.snapshot import MatterSnapshot
from jurat.matters.succession import Passage
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl
from jurat.tools import ToolContext

_TEXTS_AT_ONCE = 25
_CORRECTIONS = {"status", "value", "summary", "position_met", "fallback", "binds", "benefits", "quotes"}
_WITHOUT_CLAUSE = (
    FindingStatus.NOT_FOUND,
    FindingStatus.NOT_READ,
    FindingStatus.UNCLEAR,
    FindingStatus.NO_PROVIDER,
)


class Quote(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    quote: str = Field(min_length=1, max_length=20_000)
    document: str | None = None
    start: int | None = None
    """The quote's offset. It or `document` picks the place when the same words occur more than once."""


class DecisionRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    decision: DecisionKind
    reason: str = ""
    """The reason for the decision. For `ask_more`, what to look for."""
    after: UUID | Literal["none"] | None = None
    """The id of the latest decision that you saw. If someone has decided since, the request is refused."""
    status: FindingStatus | None = None
    """For `modify`, as are all the fields below. Omitted ones stay, unless the status changes."""
    value: str | None = None
    summary: str | None = Field(default=None, max_length=20_000)
    position_met: bool | None = None
    fallback: int | None = Field(default=None, ge=0)
    """The number of the fallback that the clause meets, which makes it a departure. 0 for none."""
    binds: Side | None = None
    """Who bears the clause's duty, restriction or loss."""
    benefits: Side | None = None
    """Who has the clause's right or protection."""
    quotes: list[Quote] | None = Field(default=None, max_length=20)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if (self.decision == "modify") != bool(self.model_dump(include=_CORRECTIONS, exclude_none=True)):
            raise ValueError(
                "`modify`, and no other decision, gives a status, value, summary, position, fallback, side"
                " or quotes"
            )
        if self.fallback and self.position_met:
            raise ValueError("a clause that meets only a fallback departs from the position")
        return self


class Accepted(BaseModel, frozen=True):
    accepted: int
    skipped: int
    """How many were skipped as already decided, flagged, overruled or replaced."""


class FindingHistory(BaseModel, frozen=True):
    finding: Entry
    offered: Conclusion
    """The provider's conclusion, before any correction."""
    earlier: list[Entry]
    decisions: list[Decision]


def _open_finding(draft: Draft, id: UUID, kind: DecisionKind) -> StoredFinding:
    found = next((it for it in draft.findings if it.id == id), None)
    if found is None:
        raise Conflict("This finding was replaced, or is no longer asked for. Look at the matter again.")
    if draft.flags_of(found) and kind != "reject":
        raise Conflict("Something that this finding rests on has changed. Review the matter again first.")
    return found


def _located(given: Quote, texts: Sequence[LoadedText]) -> Quotation:
    places = [
        (loaded, span)
        for loaded in texts
        if given.document in (None, loaded.text.name)
        for span in find_quote(loaded.extraction.text, given.quote)
        if given.start in (None, span[0])
    ]
    if len(places) == 1:
        return places[0][0].quotation_of_source(*places[0][1])
    if not places:
        raise InvalidInput(
            f"{given.quote[:80]!r} is not in this finding's documents. Copy the words exactly."
        )
    where = "; ".join(f"{loaded.text.name} at {span[0]}" for loaded, span in places[:5])
    raise InvalidInput(
        f"{given.quote[:80]!r} occurs in several places: {where}. Quote more, or give `start`."
    )


def _overlap(some: Sequence[Quotation], others: Sequence[Quotation]) -> bool:
    return any(Passage(it.version_id, it.start, it.end).overlaps(other) for it in some for other in others)


def _corrected(
    draft: Draft, finding: StoredFinding, request: DecisionRequest, quoted: tuple[Quotation, ...] | None
) -> Conclusion:
    was, spec = draft.conclusion_of(finding), draft.spec_of(finding.slot)
    status = request.status or (
        FindingStatus.FOUND if quoted and was.status in _WITHOUT_CLAUSE else was.status
    )
    kept = was if status == was.status else Conclusion(status=status)
    citations = (was.citations if status in CITING else ()) if quoted is None else quoted
    changes = request.model_dump(include=_CORRECTIONS - {"status", "quotes"}, exclude_none=True)
    if quoted and was.summary == finding.proposed.summary and not _overlap(quoted, was.citations):
        # The provider's reasons were for the passage that it had chosen.
        changes.setdefault("summary", "")
        changes.setdefault("fallback", 0)
    keys = spec.fallback_keys if spec else []
    if request.fallback:
        if request.fallback > len(keys):
            raise InvalidInput(f"There is no fallback {request.fallback}. This item has {len(keys)}.")
        if spec and status is FindingStatus.NOT_FOUND and spec.met_if_absent:
            raise InvalidInput("A contract without this clause meets the position, and needs no fallback.")
        changes["position_met"] = False
    if spec and request.status is FindingStatus.NOT_FOUND and kept.position_met is None:
        changes.setdefault("position_met", spec.met_if_absent)
    if changes.keys() & {"position_met", "summary", "binds", "benefits"}:
        changes["not_a_party"] = False
    corrected = kept.model_copy(
        update={**changes, "citations": citations, "nearest": () if citations else was.nearest}
    )
    corrected = corrected.meeting(corrected.fallback or None, keys)
    is_listed = spec and DEFINITIONS[spec.capability].offers != "one for each ask" and not was.citations
    if spec is None or is_listed:
        if request.status or request.quotes is not None:
            raise InvalidInput("Only the words of this finding can be modified.")
    elif fault := violation_of(
        DEFINITIONS[spec.capability], spec.ask, corrected.status, corrected.value, len(citations)
    ):
        raise InvalidInput(f"The correction would leave {fault}.")
    return corrected


@dataclass
class DecisionService:
    access: AccessControl
    text_loader: TextLoader
    matter_views: MatterViews
    cache: MatterCache
    points: CommitPoints

    async def history(self, principal: Principal, name: str, id: UUID) -> FindingHistory:
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name)
            found = await findings.history(auth.tx, matter.id, id)
            draft = await self.cache.part(auth.tx, await self.cache.snapshot(auth.tx, matter), found)
            kept = [it.id for it in found if not draft.earlier.has_lost(it.basis)]
            recorded = await decisions.of_findings(auth.tx, kept)
        first, *rest = map(draft.entry_of, found)
        offered = found[0].proposed if id in kept else findings.ERASED
        return FindingHistory(finding=first, offered=offered, earlier=rest, decisions=recorded)

    async def decide(
        self, principal: Principal, name: str, id: UUID, request: DecisionRequest, key: str | None
    ) -> Decision:
        quoted, decision = None, id_for(principal.user_id, key)
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            finding = await findings.get(auth.tx, matter.id, id)
            if done := await decisions.earlier(auth.tx, decision, id, request.decision, request.reason):
                return done
            snapshot = await self.cache.snapshot(auth.tx, matter)
        if request.quotes is not None:
            texts = await self.text_loader.of_versions(principal, _labels(snapshot, finding))
            quoted = await asyncio.to_thread(
                lambda: tuple(_located(it, texts) for it in request.quotes or ())
            )
        async with self.access.writing(principal) as auth:
            snapshot = await self.cache.locked_snapshot(auth.tx, await matters.edit(auth, name))
            if done := await decisions.earlier(auth.tx, decision, id, request.decision, request.reason):
                return done
            stored = await findings.by_ids(auth.tx, snapshot.matter.id, [id])
            draft = await self.cache.part(auth.tx, snapshot, [it for it in stored if it.current])
            finding = _open_finding(draft, id, request.decision)
            if request.after not in (None, finding.decision_id or "none"):
                raise Conflict(f"{finding.author} has decided this finding since you looked. Look again.")
            corrected = _corrected(draft, finding, request, quoted) if request.decision == "modify" else None
            if request.decision == "accept" and finding.corrected:
                # What they were shown, and accept, is the correction.
                corrected = finding.conclusion
            return await decisions.record(auth, decision, id, request.decision, request.reason, corrected)

    async def accept(self, principal: Principal, name: str, ids: Sequence[UUID], reason: str) -> Accepted:
        async with self.access.writing(principal) as auth:
            matter, wanted = await matters.edit(auth, name), set(ids)
            snapshot = await self.cache.locked_snapshot(auth.tx, matter)
            stored = await findings.by_ids(auth.tx, matter.id, wanted)
            if unknown := wanted - {it.id for it in stored}:
                raise NotFound(f"The matter has no finding {min(unknown)}.")
            undecided = [it for it in stored if it.current and not (it.kind or it.overruled)]
            draft = await self.cache.part(auth.tx, snapshot, undecided)
            open_ = [it.id for it in draft.findings if not draft.flags_of(it)]
            await decisions.accept_in_bulk(auth, matter.id, open_, reason)
        return Accepted(accepted=len(open_), skipped=len(wanted) - len(open_))

    async def acknowledge(self, principal: Principal, name: str, input_hash: str, reason: str) -> None:
        async with self.access.writing(principal) as auth:
            snapshot = await self.cache.locked_snapshot(auth.tx, await matters.edit(auth, name))
            if (await self.cache.summary(auth.tx, snapshot)).input_hash != input_hash:
                raise Conflict(
                    "The matter has changed since you looked. Read it again, for its new `input_hash`."
                )
            await acknowledgements.record(auth, snapshot, reason)

    async def admit(
        self,
        principal: Principal,
        name: str,
        proposal: AdmissionRequest,
        key: str | None,
        context: ToolContext | None = None,
    ) -> Receipt:
        """Admits a matter as a work product. Quotations are checked first, to keep the transaction short."""
        key = key and check_text("An Idempotency-Key", key, 255)
        await self.matter_views.family_detector.settle(principal, name, action=Action.WRITE)
        async with self.access.reading(principal) as auth:
            tx, matter = auth.tx, await matters.open_matter(auth, name, Action.WRITE)
            if receipt := await admission.earlier(tx, matter, key, proposal):
                return receipt
            snapshot = await self.cache.snapshot(tx, matter)
            admission.check(summary := await self.cache.summary(tx, snapshot), proposal)
            product = NewProduct(summary.head, summary.input_hash)
            async for entries in self.cache.all_entries(tx, snapshot, None):
                await asyncio.to_thread(product.add, entries)
        cited = list(product.bindings)
        for start in range(0, len(cited), _TEXTS_AT_ONCE):
            part = cited[start : start + _TEXTS_AT_ONCE]
            await asyncio.to_thread(
                product.verify, part, await self.text_loader.texts(principal.tenant_id, part)
            )
        self.points.reached(Point.CITATIONS_VERIFIED)
        async with self.access.writing(principal) as auth:
            if context and context.check_fence:
                await context.check_fence(auth.tx)
            receipt = await admission.admit(auth, self.cache, name, key, proposal, product)
        self.points.reached(Point.ADMISSION_COMMITTED)
        return receipt


def _labels(snapshot: MatterSnapshot, finding: StoredFinding) -> dict[VersionId, str]:
    """Returns the names of the documents that a correction of this finding may quote."""
    labels = {it.version_id: it.document for it in finding.proposed.citations}
    basis, included = {*finding.basis}, snapshot.documents.included
    return labels | {it.version_id: it.label for it in included if it.version_id in basis and it.is_read}

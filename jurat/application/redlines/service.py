"""Shows a contract's redline, records what a reviewer does with each edit, and gives the file."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal, Self
from uuid import UUID

from anyio import to_process
from pydantic import AwareDatetime, BaseModel, Field, model_validator

from jurat.application.documents.reader import DocumentReader
from jurat.application.llm.preflight import Preflight
from jurat.application.llm.structured_call import StructuredCaller
from jurat.application.redlines.builder import BuiltRedline, RedlineSource, build
from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.texts import LoadedText, TextLoader
from jurat.capabilities.playbooks.schema import MAX_FALLBACKS, PlaybookItem
from jurat.infra.errors import ChangedMeanwhile, Conflict, InvalidInput, NotFound
from jurat.infra.names import MAX_NAME_CHARACTERS, check_path, check_text
from jurat.infra.phrases import Language
from jurat.matters import matters
from jurat.matters.cache import MatterCache
from jurat.matters.content import Entry
from jurat.matters.documents import MatterDocument
from jurat.matters.drafts import Draft
from jurat.matters.families import Family
from jurat.matters.snapshot import MatterSnapshot
from jurat.models.chat.typed import MalformedReply
from jurat.redlines import choices
from jurat.redlines.choices import EditAddress
from jurat.redlines.edits import ChoiceKind, Redline, RedlineChoice, RedlineEdit
from jurat.redlines.plan import ReviewedContract
from jurat.redlines.word.tracker import writable
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl
from jurat.text.characters import one_line

MAX_WORDING = 8000


class NotReviewed(Conflict):
    code = "not-reviewed"


class NoSafeEdit(Conflict):
    code = "no-safe-edit"


class RedlineSubject(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    document: str
    """The contract's name in the matter."""
    author: str | None = Field(default=None, max_length=MAX_NAME_CHARACTERS)
    """The name that the other side sees on the changes. By default, the matter's party."""
    language: Language | None = None
    """The language of `why`. By default, the matter's."""


class RedlineChoiceRequest(RedlineSubject, frozen=True, use_attribute_docstrings=True):
    choice: ChoiceKind
    """`proposed` goes back to Jurat's own edit, `comment` leaves the text alone, and `drop` says nothing."""
    wording: str | None = Field(default=None, max_length=MAX_WORDING)
    """What the edit's `before` should become. Empty deletes it."""
    fallback: int | None = Field(default=None, ge=1, le=MAX_FALLBACKS)
    comment: str | None = Field(default=None, max_length=4000)
    """A comment for the other side, in place of the playbook's."""
    after: AwareDatetime | Literal["none"] | None = None
    """The `at` of the choice that you saw. If someone has chosen since, the request is refused."""

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        for kind, given in (("wording", self.wording), ("fallback", self.fallback)):
            if (self.choice == kind) != (given is not None):
                raise ValueError(f"the choice `{kind}`, and no other, takes a `{kind}`")
        return self


class RedlineDraftRequest(RedlineSubject, frozen=True, use_attribute_docstrings=True):
    instruction: str = Field(default="", max_length=2000)
    """What the draft should achieve, beyond meeting the position."""


class _Drafted(BaseModel, frozen=True, extra="forbid"):
    wording: str


@dataclass(frozen=True)
class _Loaded:
    source: RedlineSource
    snapshot: MatterSnapshot
    document: MatterDocument

    def item_of(self, finding: UUID) -> PlaybookItem:
        for item, entry in self.source.contract.findings:
            if entry.id == finding:
                return item
        raise _no_edit(finding)

    def address(self, built: BuiltRedline, finding: UUID) -> EditAddress:
        return EditAddress(
            self.snapshot.matter.id, self.document.id, self.document.version_id, built.keys[finding]
        )


@dataclass
class RedlineService:
    access: AccessControl
    family_detector: FamilyDetector
    cache: MatterCache
    text_loader: TextLoader
    document_reader: DocumentReader
    structured_caller: StructuredCaller
    preflight: Preflight

    async def built(
        self, principal: Principal, name: str, subject: RedlineSubject, action: Action = Action.READ
    ) -> BuiltRedline:
        return await _build((await self._load(principal, name, subject, action)).source)

    async def export(self, principal: Principal, name: str, subject: RedlineSubject) -> BuiltRedline:
        built = await self.built(principal, name, subject)
        # Building takes a while, in which the right to read can end.
        async with self.access.writing(principal) as auth:
            matter = await matters.open_matter(auth, name)
            await auth.audit("matter.exported", matter.id, format="redline", **trace_of(built.redline))
        return built

    async def choose(
        self, principal: Principal, name: str, finding: UUID, request: RedlineChoiceRequest
    ) -> Redline:
        """Records a choice. One whose edit could not be written safely is refused, and changes nothing."""
        loaded = await self._load(principal, name, request, Action.WRITE)
        keys = loaded.item_of(finding).fallback_keys
        if request.fallback and request.fallback > len(keys):
            raise InvalidInput(f"The item has no fallback {request.fallback}. It has {len(keys)}.")
        wording = request.wording and _cleaned("The wording", request.wording)
        choice = RedlineChoice(
            kind=request.choice,
            wording=wording,
            fallback=request.fallback,
            fallback_key=keys[request.fallback - 1] if request.fallback else None,
            comment=request.comment and writable(check_text("A comment", request.comment, 4000)).strip(),
            from_model=wording in loaded.source.contract.drafts.values(),
            by=principal.user,
            at=datetime.now(UTC),
        )
        built = await _build(loaded.source, {finding: choice})
        edit = _edit_of(built, finding)
        _check(edit, choice)
        async with self.access.writing(principal) as auth:
            await matters.edit(auth, name)
            address = loaded.address(built, finding)
            chosen, _ = await choices.of_document(auth.tx, address.matter_id, address.document_id)
            if (latest := chosen.get(address.key)) and request.after not in (None, latest.at):
                raise ChangedMeanwhile(f"{latest.by} has changed this edit since you looked. Look again.")
            await choices.record(auth, address, edit, choice)
        return built.redline

    async def draft(
        self, principal: Principal, name: str, finding: UUID, request: RedlineDraftRequest
    ) -> RedlineEdit:
        """Has a chat model draft an edit's wording. The file is unchanged until a person chooses it."""
        loaded = await self._load(principal, name, request, Action.WRITE)
        built, position = await _build(loaded.source), loaded.item_of(finding).position
        edit, instruction = _edit_of(built, finding), check_text("An instruction", request.instruction)
        await self.preflight.admit(principal, "redline", instruction)
        # The note and the fallbacks are left out, or the model might repeat them to the other side.
        shown = {
            "subject": edit.title,
            "clause": edit.before or None,
            "we_are": loaded.source.contract.our_names,
            "position": position and position.model_dump(exclude={"wording"}, exclude_defaults=True),
            "approved_wording": edit.options[0].wording if position else None,
            "instruction": instruction,
            "language": built.language,
        }
        read = [loaded.document.version_id]
        drafted = await self.structured_caller.ask(principal, "redline", shown, _Drafted, read=read)
        wording = one_line(writable(drafted.wording))
        if not 0 < len(wording) <= MAX_WORDING:
            raise MalformedReply("The model's draft is empty or too long. Try again, or write the wording.")
        async with self.access.writing(principal) as auth:
            await matters.edit(auth, name)
            await choices.record_draft(auth, loaded.address(built, finding), edit, wording)
        return edit.model_copy(update={"draft": wording})

    async def _load(
        self, principal: Principal, name: str, subject: RedlineSubject, action: Action
    ) -> _Loaded:
        await self.family_detector.await_job(principal, name)
        async with self.access.reading(principal) as auth:
            snapshot = await self.cache.snapshot(auth.tx, await matters.open_matter(auth, name, action))
            family, document = _place_of(snapshot, check_path(subject.document))
            draft = await Draft.of_row(auth.tx, snapshot, family.head.id)
            chosen, drafts = await choices.of_document(auth.tx, snapshot.matter.id, document.id)
        specs = snapshot.specs_of(family.head.id)
        items = {key: it.ask for key, it in specs.items() if isinstance(it.ask, PlaybookItem)}
        if not items:
            raise NotReviewed(f"No playbook reviews {document.label}. Choose one, and review the matter.")
        stored = [
            (item, it) for key, item in items.items() for it in draft.by_slot.get((family.head.id, key), ())
        ]
        findings = [(item, draft.entry_of(it)) for item, it in stored]
        outdated = NotReviewed(f"{document.label} is not reviewed as it now stands. Review the matter first.")
        if len(findings) < len(items) or any(entry.flags for _, entry in findings):
            raise outdated
        (text,) = await self.text_loader.of_versions(principal, {document.version_id: document.label})
        findings = [(item, _found_again(entry, text, outdated)) for item, entry in findings]
        _, pieces = await self.document_reader.original(principal, document.version_id)
        our_names, is_amendment = (
            snapshot.matter.terms.our_names,
            family.lacks_base or document != family.head,
        )
        source = RedlineSource(
            document.label,
            ReviewedContract(
                document.version_id, text.text.text, is_amendment, our_names, findings, chosen, drafts
            ),
            await asyncio.to_thread(b"".join, pieces),
            max(it.created_at for _, it in stored),
            subject.author and _cleaned("An author", subject.author),
            subject.language or snapshot.language,
        )
        return _Loaded(source, snapshot, document)


def trace_of(redline: Redline) -> dict[str, object]:
    """Returns what the audit log keeps of a file: its hash, and each edit's finding, decision and choice."""
    edits = [
        {
            "finding": str(it.finding),
            "decision": it.decision and str(it.decision.id),
            "kind": it.kind,
            "chosen_by": it.choice and it.choice.by,
        }
        for it in redline.edits
    ]
    return {"sha256": redline.sha256, "version": str(redline.version_id), "edits": edits}


async def _build(source: RedlineSource, trying: dict[UUID, RedlineChoice] | None = None) -> BuiltRedline:
    return await to_process.run_sync(build, source, trying or {}, cancellable=True)


def _found_again(entry: Entry, text: LoadedText, outdated: NotReviewed) -> Entry:
    """Moves a finding's quotations to their place in the text, which a newer parser may have read."""
    citations = []
    for it in entry.conclusion.citations:
        if it.version_id == text.version_id and text.extraction.text[it.start : it.end] != it.quote:
            if text.extraction.text.count(it.quote) != 1:
                raise outdated
            start = text.extraction.text.index(it.quote)
            it = text.quotation_of_source(start, start + len(it.quote))
        citations.append(it)
    conclusion = entry.conclusion.model_copy(update={"citations": tuple(citations)})
    return entry.model_copy(update={"conclusion": conclusion})


def _place_of(snapshot: MatterSnapshot, label: str) -> tuple[Family, MatterDocument]:
    if label not in snapshot.by_label:
        raise NotFound(f"The matter has no document named {label!r}.")
    family, relative = snapshot.places[snapshot.by_label[label]]
    if relative.part not in ("base", "amends"):
        raise Conflict(f"{label} is reviewed as {family.head.label}. Ask for that one's redline.")
    return family, relative.document


def _cleaned(what: str, text: str) -> str:
    return one_line(writable(one_line(check_text(what, text, MAX_WORDING))))


def _no_edit(finding: UUID) -> NotFound:
    return NotFound(f"The redline has no edit for the finding {finding}. Read the redline again.")


def _edit_of(built: BuiltRedline, finding: UUID) -> RedlineEdit:
    if finding not in built.keys:
        raise _no_edit(finding)
    return next(it for it in built.redline.edits if it.finding == finding)


def _check(edit: RedlineEdit, choice: RedlineChoice) -> None:
    if choice.kind == "wording" and choice.wording == edit.before:
        raise InvalidInput(
            "That wording changes nothing. Choose `comment` or `drop` to leave the text as it is."
        )
    if choice.kind == "fallback" and edit.meets_fallback == choice.fallback:
        raise NoSafeEdit("The clause already meets that fallback. Drop the edit to accept it.")
    if choice.kind in ("wording", "fallback") and edit.why:
        remedy = (
            "Write the wording yourself, or comment." if choice.kind == "fallback" else "Comment instead."
        )
        raise NoSafeEdit(f"{edit.why} {remedy}")

"""Settles each departure's edit: the proposal, then the reviewer's choice, then what the file allows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from uuid import UUID

from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import FindingStatus
from jurat.infra.digests import digest_of
from jurat.infra.ids import VersionId
from jurat.infra.phrases import Language
from jurat.matters.content import Entry, Quotation
from jurat.redlines import sentences
from jurat.redlines.edits import EditKind, RedlineChoice, RedlineEdit, RedlineOption
from jurat.redlines.labels import explanation, say
from jurat.redlines.markup import Markup, Point, hunks_of, pieces_of
from jurat.redlines.proposals import Proposal, Proposer, Span
from jurat.text.amounts import find_amounts
from jurat.text.characters import one_line
from jurat.text.periods import find_periods


@dataclass(frozen=True)
class ReviewedContract:
    """One document of a matter's row, and the row's findings of clauses."""

    version_id: VersionId
    text: str
    is_amendment: bool
    our_names: tuple[str, ...]
    findings: Sequence[tuple[PlaybookItem, Entry]]
    choices: Mapping[str, RedlineChoice]
    """The reviewers' choices, by each edit's key."""
    drafts: Mapping[str, str]


@dataclass
class PlannedEdit:
    item: PlaybookItem
    entry: Entry
    citation: Quotation | None
    proposal: Proposal
    key: str
    """A digest of the item, the clause's words and our side. A choice holds while these are unchanged."""
    choice: RedlineChoice | None = None

    @property
    def is_chosen(self) -> bool:
        return self.choice is not None and self.choice.kind in ("wording", "fallback")


class RedlinePlan:
    def __init__(
        self, contract: ReviewedContract, markup: Markup | None, trying: Mapping[UUID, RedlineChoice] = {}
    ) -> None:
        """`trying` has choices that are not stored yet, by finding."""
        self._contract, self._proposer = contract, Proposer(contract.text, contract.our_names)
        standing = [
            it for it in contract.findings if not (it[1].decision and it[1].decision.kind == "reject")
        ]
        self._first_sentences = {
            entry.id: self._cited(entry)[:1]
            for _, entry in standing
            if entry.conclusion.status is FindingStatus.FOUND
        }
        departing = [it for it in standing if it[1].conclusion.position_met is False and self._is_here(it[1])]
        self.edits = [self._planned(item, entry, trying.get(entry.id)) for item, entry in departing]
        for edit in self.edits:
            if markup and (obstacle := markup.obstacle(edit.proposal)):
                edit.proposal = edit.proposal.withheld(obstacle)
        self._withhold_overlaps()
        self.edits.sort(key=lambda it: it.proposal.span or (len(contract.text), 0))

    @property
    def our_name(self) -> str | None:
        """The name by which we are a party. Another company of our group must not be named to them."""
        names, contract = self._contract.our_names, self._proposer.contract
        return (
            names[0] if len(names) == 1 else next((it for it in names if contract.party_indexes([it])), None)
        )

    @property
    def points(self) -> list[Point]:
        """All that goes to the other side."""
        kept = (it for it in self.edits if it.proposal.kind != "dropped")
        return [Point(it.proposal, it.item.title or it.item.id, self._comment(it)) for it in kept]

    def shown(self, edit: PlannedEdit, language: Language) -> RedlineEdit:
        item, proposal, fill = edit.item, edit.proposal, self._proposer.names.fill
        positions = [(None, item.position), *enumerate(item.fallbacks, 1)]
        return RedlineEdit(
            finding=edit.entry.id,
            decision=edit.entry.decision,
            item=item.id,
            title=item.title or item.id,
            severity=item.severity,
            kind=proposal.kind,
            citation=edit.citation,
            before=self._words(proposal.span),
            after=None if proposal.after is None else one_line(proposal.after),
            pieces=pieces_of(self._contract.text, proposal),
            comment=self._comment(edit),
            reason=proposal.reason,
            why=proposal.reason and explanation(proposal.reason, language),
            options=[
                RedlineOption(fallback=number, says=it.says, wording=fill(it.wording) or it.wording or None)
                for number, it in positions
                if it
            ],
            meets_fallback=edit.entry.conclusion.fallback,
            note=item.note,
            choice=edit.choice,
            draft=self._contract.drafts.get(edit.key),
        )

    def listed(self, edit: PlannedEdit, language: Language) -> RedlineEdit:
        """Returns an edit for an issues list, where a sentence must read the same in each of its rows."""
        shown, span, text = self.shown(edit, language), edit.proposal.span, self._contract.text
        if not (span and edit.proposal.kind == "figure"):
            return shown
        (start, end), words = span, text[slice(*span)]
        hunks = (hunk for it in self.edits for hunk in hunks_of(text, it.proposal))
        for it in sorted((it for it in hunks if start <= it.start and it.end <= end), reverse=True):
            words = words[: it.start - start] + it.text + words[it.end - start :]
        return shown.model_copy(update={"after": one_line(words)})

    def _words(self, span: Span | None) -> str:
        return one_line(self._contract.text[slice(*span)]) if span else ""

    def _own(self, entry: Entry) -> list[Quotation]:
        return [it for it in entry.conclusion.citations if it.version_id == self._contract.version_id]

    def _cited(self, entry: Entry) -> list[int]:
        return self._proposer.sentences_in((it.start, it.end) for it in self._own(entry))

    def _is_here(self, entry: Entry) -> bool:
        """Whether a departure is in this document's redline. An amendment has only those it states."""
        return not self._contract.is_amendment or bool(self._own(entry))

    def _planned(self, item: PlaybookItem, entry: Entry, trying: RedlineChoice | None) -> PlannedEdit:
        proposal, cited = self._proposal(item, entry, None), self._cited(entry)
        clause = [self._words(sentences.words_of(self._proposer.contract, at)) for at in sorted(cited)]
        key = digest_of(item.id, clause, sorted(self._contract.our_names))
        if choice := trying or self._contract.choices.get(key):
            proposal = self._as_chosen(item, entry, proposal, choice)
        start, end = proposal.span or (0, 0)
        own = sorted(self._own(entry), key=lambda it: not (it.start < end and start < it.end))
        return PlannedEdit(item, entry, next(iter(own), None), proposal, key, choice)

    def _as_chosen(
        self, item: PlaybookItem, entry: Entry, proposal: Proposal, choice: RedlineChoice
    ) -> Proposal:
        match choice.kind:
            case "drop":
                return Proposal("dropped", proposal.span)
            case "comment":
                return proposal.withheld(None)
            case "wording" if proposal.span:
                kind: EditKind = "replace" if choice.wording else "delete"
                return Proposal(kind, proposal.span, choice.wording or "", offer=choice.wording)
            case "wording":
                return Proposal("insert", None, choice.wording, offer=choice.wording)
            case "fallback":
                numbers = [at for at, it in enumerate(item.fallback_keys, 1) if it == choice.fallback_key]
                if not numbers:
                    return proposal.withheld("fallback_gone")
                return self._proposal(
                    item, entry, choice.fallback if choice.fallback in numbers else numbers[0]
                )
        return proposal

    def _proposal(self, item: PlaybookItem, entry: Entry, fallback: int | None) -> Proposal:
        """Returns the edit that would make a clause meet the position, or one of its fallbacks."""
        conclusion, cited, position = entry.conclusion, self._cited(entry), item.position
        if fallback:
            wording = item.fallbacks[fallback - 1].wording
            position = item.fallback_positions[fallback - 1].model_copy(update={"wording": wording})
        span = sentences.words_of(self._proposer.contract, cited[0]) if cited else None
        if any(it.version_id != self._contract.version_id for it in conclusion.quotations[:1]):
            return Proposal("comment", span, reason="amended")
        if position and conclusion.status is FindingStatus.NOT_FOUND and not cited:
            return self._proposer.for_missing(item, position.wording)
        if not (position and cited and conclusion.status is FindingStatus.FOUND):
            return Proposal("comment", span, reason="unsure")
        taken = {at for id, own in self._first_sentences.items() if id != entry.id for at in own}
        proposal = self._proposer.for_clause(item, position, cited, taken)
        if fallback and proposal.after is None and proposal.reason == "unsure":
            return self._in_place_of_the_position(item, entry, position.wording) or proposal
        # An amendment's sentence is an instruction, which a clause's wording cannot replace.
        is_reworded = proposal.after is not None and proposal.kind != "figure"
        return proposal.withheld("unsure") if self._contract.is_amendment and is_reworded else proposal

    def _in_place_of_the_position(self, item: PlaybookItem, entry: Entry, wording: str) -> Proposal | None:
        """Puts a fallback's wording where the position's would safely go, if it cannot be judged itself."""
        if not (item.position and wording):
            return None
        position = item.position.model_copy(update={"wording": wording})
        proposal = self._proposal(item.model_copy(update={"position": position}), entry, None)
        return None if proposal.kind == "figure" else proposal

    def _withhold_overlaps(self) -> None:
        """Leaves only comments where two edits touch the same words, unless a person chose one of the two."""
        reach = [(it, self._reach(it)) for it in self.edits]
        for (one, ours), (other, theirs) in combinations(reach, 2):
            if any(a < d and c < b for a, b in ours for c, d in theirs):
                for edit, rival in ((one, other), (other, one)):
                    if rival.is_chosen or not edit.is_chosen:
                        edit.proposal = edit.proposal.withheld("overlap")

    def _reach(self, edit: PlannedEdit) -> list[Span]:
        """Returns the words that an edit changes. Approved wording claims its whole sentence."""
        proposal = edit.proposal
        spans = [(it.start, it.end) for it in hunks_of(self._contract.text, proposal)]
        is_whole = proposal.kind in ("replace", "delete") and not (
            edit.choice and edit.choice.kind == "wording"
        )
        return [*spans, proposal.span] if is_whole and proposal.span else spans

    def _comment(self, edit: PlannedEdit) -> str:
        proposal, choice, language = edit.proposal, edit.choice, self._proposer.language
        is_edited = proposal.after is not None
        if choice and choice.comment is not None and (choice.comment or is_edited):
            return choice.comment
        if proposal.reason == "incorporates":
            return say("elsewhere", language)
        # The playbook's comment argues for the position, and may contradict what is offered in its place.
        comment, kind = edit.item.comment, choice and choice.kind
        if kind == "fallback" or (kind == "wording" and (find_periods(comment) or find_amounts(comment))):
            comment = ""
        if is_edited:
            return comment or say("changed", language)
        is_missing = edit.entry.conclusion.status is FindingStatus.NOT_FOUND
        parts = [
            say("missing", language) if is_missing else "" if comment else say("discuss", language),
            comment,
            proposal.offer and say("offer", language, one_line(proposal.offer)),
        ]
        return (" " * (language == "en")).join(filter(None, parts))

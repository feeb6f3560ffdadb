"""Applies a contract's amendments to one clause, giving the text that is in force."""

import re
from dataclasses import dataclass, field, replace

from jurat.capabilities.clause_review.amendments import (
    AmendmentChange,
    ChangeKind,
    deletes_a_section,
    is_about_itself,
)
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.keyword_match import spelled, topic_of
from jurat.capabilities.clause_review.passages import (
    ClausePassage,
    Kinship,
    meanings_of,
    others_of,
    passages_of,
    referred_to,
)
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Span

_REMOVALS = (ChangeKind.DELETE, ChangeKind.REPLACE)
_PROLONGS = re.compile(
    r"(?i)\bextend\s+(?:the|this)\s+(?:agreement|contract)"
    r"|(?:agreement|contract)\s+is\s+(?:hereby\s+)?extended"
    r"|(?:合同|协议)延长"
)
_OF_THE_TERM = re.compile(r"(?i)\b(?:term|duration)\b|^(?:合同|协议|租赁|服务)?(?:期限|有效期)")


@dataclass
class AmendedClause:
    passages: list[ClausePassage] = field(default_factory=list)
    """The passages in force, the latest first."""
    others: list[ClausePassage] = field(default_factory=list)
    """Uncited sentences of the agreement that may be more of the clause."""
    changes: list[Span] = field(default_factory=list)
    """Where amendments change the clause, the latest first."""
    former: list[Span] = field(default_factory=list)
    is_sure: bool = False

    @property
    def clause(self) -> list[ClausePassage]:
        return [passage for passage in self.passages if not passage.is_context]

    def begin(self, item: PlaybookItem, reading: ParsedContract, candidate: ClauseCandidate) -> None:
        # The first text is itself an amendment where the agreement is missing.
        kept = [at for at in candidate.sentences if not deletes_a_section(reading.quote(at))]
        self.passages, self.is_sure = passages_of(0, reading, kept), candidate.is_sure
        if self.passages:
            self.passages += meanings_of(item, 0, reading, kept) + referred_to(item, 0, reading, kept)
        self.others = others_of(item, 0, reading, kept, candidate.likely)

    def amend(
        self,
        document: int,
        reading: ParsedContract,
        changes: list[AmendmentChange],
        candidate: ClauseCandidate,
    ) -> None:
        seen = candidate.sentences if candidate.is_sure or not (self.clause or self.changes) else ()
        for change in changes:
            first, last = reading.sentences[change.sentences[0]], reading.sentences[change.sentences[-1]]
            span = Span(document=document, start=first.start, end=last.end)
            is_seen = any(at in change.sentences for at in seen)
            is_new = not self.clause
            self.others = [
                replace(it, is_doubtful=True) if _touches(change, it) else it
                for it in self.others
                if not (change.kind in _REMOVALS and _touches(change, it) and _covers(change, it))
            ]
            if self._apply(change, span, is_seen):
                self.changes.insert(0, span)
                self.is_sure = (
                    candidate.is_sure if is_new else self.is_sure or (is_seen and candidate.is_sure)
                )
        taken = {at for change in changes for at in change.sentences}
        free = [at for at in seen if at not in taken and not is_about_itself(reading.quote(at))]
        if added := [it for it in passages_of(document, reading, free) if not it.is_context]:
            self.is_sure = candidate.is_sure
            self.changes[:0] = [passage.span for passage in added]
            earlier = [replace(passage, is_doubtful=True) for passage in self.passages]
            self.passages = [replace(passage, is_amended=True) for passage in added] + earlier

    def _apply(self, change: AmendmentChange, span: Span, is_seen: bool) -> bool:
        touched = [passage for passage in self.passages if _touches(change, passage)]
        if is_seen and not change.sections and not touched:
            touched = self.passages
        if change.kind is ChangeKind.SWAP:
            if self._swap(change, touched if change.sections else self.passages):
                return True
            if not is_seen:
                return False
        is_clause = any(not passage.is_context for passage in touched)
        if not is_clause and (not is_seen or change.kind is ChangeKind.DELETE):
            if change.kind in _REMOVALS:
                self.passages = [passage for passage in self.passages if passage not in touched]
            return False
        gone = [it for it in touched if change.kind in _REMOVALS and _covers(change, it)]
        self.former[:0] = [passage.span for passage in gone if not passage.is_context]
        self.passages = [
            replace(it, is_doubtful=True) if change.kind is not ChangeKind.ADD and it in touched else it
            for it in self.passages
            if it not in gone
        ]
        if change.kind is ChangeKind.DELETE:
            self.is_sure &= len(gone) == len(touched)
            return True
        if gone and not is_seen and not self.clause and not _is_alike(change.new, gone):
            self.is_sure = False
        section = change.sections[0] if change.sections else touched[0].section if touched else ""
        heading = touched[0].heading if touched else ""
        self.passages.insert(
            0, ClausePassage(span, change.new, change.new, section, heading, is_amended=True)
        )
        return True

    def _swap(self, change: AmendmentChange, passages: list[ClausePassage]) -> bool:
        swapped = {}
        for passage in passages:
            if (text := _swapped(change, passage.text)) != passage.text:
                swapped[passage] = replace(
                    passage,
                    text=text,
                    statement=_swapped(change, passage.statement),
                    is_context=False,
                    kinship=Kinship.CLAUSE,
                    is_amended=True,
                )
        if not change.sections and all(passage.is_context for passage in swapped):
            return False
        self.passages = [*swapped.values(), *(it for it in self.passages if it not in swapped)]
        return bool(swapped)


def _swapped(change: AmendmentChange, text: str) -> str:
    for old, new in change.swaps:
        if words := r"\s+".join(map(re.escape, old.strip(" .,;").split())):
            alone = rf"(?i)(?<![a-z0-9]){words}(?![a-z0-9])" if old.isascii() else words
            text = new.join(re.split(alone, text))
    return text


def _within(inner: str, outer: str) -> bool:
    return bool(inner) and f"{inner}.".startswith(f"{outer}.")


def _covers(change: AmendmentChange, passage: ClausePassage) -> bool:
    return not change.sections or any(_within(passage.section, section) for section in change.sections)


def _touches(change: AmendmentChange, passage: ClausePassage) -> bool:
    if change.sections:
        # Subsections are told apart only where each starts a sentence, so `5` may hold `5.b`.
        return any(_within(passage.section, it) or _within(it, passage.section) for it in change.sections)
    if _PROLONGS.search(change.subject) and _OF_THE_TERM.search(passage.heading):
        return True
    heading = topic_of(passage.heading)
    return bool(heading) and all(term in spelled(change.subject) for term in heading)


def _is_alike(new: str, former: list[ClausePassage]) -> bool:
    """Whether new text is on the old text's subject, since a section's number may be reused."""
    before = {term for passage in former for term in topic_of(f"{passage.heading} {passage.text}")}
    after = set(topic_of(new))
    return len(before & after) >= max(1, min(len(before), len(after)) / 4)

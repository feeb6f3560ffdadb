"""Decides which decisions pass to the findings that a review makes anew. None is dropped unseen."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from difflib import SequenceMatcher
from uuid import UUID

from jurat.capabilities.tasks import FindingStatus
from jurat.infra.ids import VersionId
from jurat.matters.columns import split_inputs
from jurat.matters.content import Conclusion, Quotation
from jurat.matters.findings import NewFinding, StoredFinding

_ALIKE = 0.6
_ABSENT = (FindingStatus.NOT_FOUND, FindingStatus.NOT_MENTIONED)


@dataclass(frozen=True)
class Passage:
    version_id: VersionId
    start: int
    end: int

    def overlaps(self, cited: Quotation) -> bool:
        return self.version_id == cited.version_id and self.start < cited.end and cited.start < self.end


@dataclass(frozen=True)
class TextChanges:
    """How today's texts differ from those on which some findings were decided."""

    kept: Mapping[Quotation, Quotation]
    """Today's place of each earlier quotation whose clause reads the same, and has not been amended since."""
    changed: Sequence[Passage] = ()
    """What is new or reworded."""
    added: Sequence[Passage] = ()
    """What says more than before: new terms, and old ones that were reworded beyond their figures."""
    unplaced: Sequence[Passage] = ()
    """The terms of a new amendment that do not say which clause they change."""


@dataclass(frozen=True)
class Successor:
    finding: NewFinding
    inherits: StoredFinding | None = None
    """The earlier finding whose decision stands for this one."""
    correction: Conclusion | None = None
    """That decision's correction, with its quotations in today's texts."""


def _verdict(conclusion: Conclusion) -> Hashable:
    return conclusion.status, conclusion.value, conclusion.position_met


def _words(citations: Iterable[Quotation]) -> frozenset[tuple[str, str]]:
    return frozenset((it.document, " ".join(it.quote.split())) for it in citations)


def _gist(conclusion: Conclusion) -> Hashable:
    return _verdict(conclusion), _words(conclusion.citations)


def _is_asked_the_same(old: StoredFinding, new: NewFinding) -> bool:
    """Whether the item is unchanged, and the party is unchanged, has gained names, or made no difference."""
    (item, names), (new_item, new_names) = split_inputs(old.inputs), split_inputs(new.inputs)
    if item != new_item or names <= new_names:
        return item == new_item
    was, now = old.conclusion, new.conclusion
    if old.is_corrected:
        return was.position_met is None and not (was.binds or was.benefits)
    return (was.binds, was.benefits) == (now.binds, now.benefits)


def _may_be_overtaken(old: StoredFinding, changes: TextChanges, cited: Sequence[Quotation]) -> bool:
    """Whether new terms may undo a verdict that reassures. `cited` is what the row's new findings quote."""
    was = old.conclusion
    if was.status in _ABSENT and was.position_met is not False:
        # Whoever decides a finding that quotes the new words does not look in them for this item.
        return not old.bulk and old.kind != "reject" and bool(changes.added or changes.unplaced)
    return bool(was.position_met) and any(not any(map(it.overlaps, cited)) for it in changes.unplaced)


def _stands(old: StoredFinding, new: NewFinding, changes: TextChanges, cited: Sequence[Quotation]) -> bool:
    """Whether the decision on `old` holds for `new`. `cited` is what the row's new findings quote."""
    was, offered, now = old.conclusion, old.proposed, new.conclusion
    if (
        not old.stored
        or not _is_asked_the_same(old, new)
        or any(it not in changes.kept for it in (*was.citations, *offered.citations))
        or any(passage.overlaps(it) for it in now.citations for passage in changes.changed)
        or _may_be_overtaken(old, changes, cited)
    ):
        return False
    if set(old.basis) != set(new.basis):
        # That a list is complete, or that some text may go unread, was judged of other documents.
        is_unread = (
            new.provenance.gaps not in (None, old.provenance.gaps) or now.status is FindingStatus.NOT_READ
        )
        if is_unread or not (old.row_id or was.citations):
            return False
    if old.is_corrected:
        # A provider that has changed its mind about the same words has seen something else change.
        is_new_method = (old.provenance.version, old.inputs) != (new.provenance.version, new.inputs)
        return is_new_method or _verdict(now) in (_verdict(offered), _verdict(was))
    quotes_the_same = _words(changes.kept[it] for it in offered.citations) == _words(now.citations)
    return old.slot == new.slot and _verdict(offered) == _verdict(now) and quotes_the_same


def _likeness(old: Conclusion, new: Conclusion) -> float:
    was, now = old.citations, new.citations
    if not (was and now and was[0].document == now[0].document):
        return 0
    return SequenceMatcher(None, was[0].quote[:1000], now[0].quote[:1000], autojunk=False).ratio()


@dataclass(frozen=True)
class Succession:
    replaced: Sequence[StoredFinding]
    """The current findings of the row, and of any row whose place it took."""
    last_decided: Mapping[UUID, StoredFinding]
    """For each of those, itself or a finding before it, with the last decision that was no `ask_more`."""
    changes: Mapping[UUID, TextChanges] = field(default_factory=dict)
    """What has changed since each of those decisions, by the id of its finding."""

    def successors(
        self, new: Sequence[NewFinding], decided: Sequence[StoredFinding], lists: Collection[str]
    ) -> list[Successor]:
        """Gives each new finding the decision that it inherits, or else the one to show beside it.

        `decided` may be older: when a wrong link is rejected, a row rests again on just what people judged.
        `lists` are the columns that hold several findings.
        """
        exact = {(it.slot, _gist(it.proposed), it.inputs, frozenset(it.basis)): it for it in decided}
        cited = [quotation for it in new for quotation in it.conclusion.citations]
        successors = []
        for finding, old in zip(new, self._pairs(new, lists), strict=True):
            last = old and self.last_decided.get(old.id)
            is_refused = any(it and it.is_refused for it in (old, last))
            same = exact.pop(
                (finding.slot, _gist(finding.conclusion), finding.inputs, frozenset(finding.basis)), None
            )
            # A decision that did not stand, or was set aside, gets another chance only on other texts.
            is_live = old and old.kind != "ask_more" and (old.kind or set(old.basis) != set(finding.basis))
            if last and is_live and _stands(last, finding, self.changes[last.id], cited):
                successors.append(Successor(finding, last, _moved(last, finding, self.changes[last.id])))
            elif same and same.kind != "ask_more" and (same.is_refused or not is_refused):
                successors.append(Successor(finding, same, same.conclusion if same.is_corrected else None))
            else:
                previous = last.decision_id if last else None
                successors.append(Successor(replace(finding, overruled=is_refused, previous_id=previous)))
        return successors

    def _pairs(self, new: Sequence[NewFinding], lists: Collection[str]) -> list[StoredFinding | None]:
        """Returns the finding that each new one replaces: that of its cell, or the same item of its list.

        Of several in one column, it is the one that was decided last.
        """

        def key(column: str, conclusion: Conclusion) -> Hashable:
            return column, column in lists and bool(conclusion.citations) and _gist(conclusion)

        def age(old: StoredFinding) -> tuple[float, datetime]:
            decided = old if old.kind else self.last_decided.get(old.id)
            return decided.decided_at.timestamp() if decided else 0, old.created_at

        left = {key(it.column_id, self._today(it)): it for it in sorted(self.replaced, key=age)}
        paired = [left.pop(key(it.slot[1], it.conclusion), None) for it in new]
        for old in (it for it in left.values() if it.is_refused and it.column_id in lists):
            was, free = (
                self._today(old),
                [at for at, it in enumerate(new) if not paired[at] and it.slot == old.slot],
            )
            likeness, at = max(((_likeness(was, new[at].conclusion), at) for at in free), default=(0, 0))
            if likeness > _ALIKE:
                paired[at] = old
        return paired

    def _today(self, old: StoredFinding) -> Conclusion:
        """Returns what a finding proposed, quoting today's texts and names where its clauses are kept."""
        kept = self.changes[self.last_decided[old.id].id].kept if old.id in self.last_decided else {}
        return old.proposed.model_copy(
            update={"citations": [kept.get(it, it) for it in old.proposed.citations]}
        )


def _moved(old: StoredFinding, new: NewFinding, changes: TextChanges) -> Conclusion | None:
    if not old.is_corrected:
        return None
    citations = tuple(changes.kept[it] for it in old.conclusion.citations)
    nearest = () if citations else new.conclusion.nearest
    return old.conclusion.model_copy(update={"citations": citations, "nearest": nearest})

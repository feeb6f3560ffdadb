"""Compares the texts on which findings were decided with those that a review has just read."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar
from uuid import UUID

from jurat.application.review.texts import LoadedText, TextLoader
from jurat.capabilities.clause_review.revisions import compare_amended, compare_versions
from jurat.capabilities.compute_tasks import Compute, ComputeContext
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId, TenantId, VersionId
from jurat.knowledge import texts
from jurat.knowledge.extraction import Unreadable
from jurat.matters.content import Quotation
from jurat.matters.findings import StoredFinding
from jurat.matters.snapshot import CitedVersions
from jurat.matters.succession import Passage, TextChanges

Result = TypeVar("Result")


def _call(function: Callable[[], Result], _: ComputeContext) -> Result:
    return function()


@dataclass
class TextComparer:
    text_loader: TextLoader
    compute: Compute
    tenant: TenantId
    earlier: CitedVersions
    read: Sequence[LoadedText]
    """Today's texts. For a row, the base agreement and then its amendments."""
    successors: Mapping[DocumentId, VersionId]
    """The version that is read today for each document."""

    async def since(self, decided: Sequence[StoredFinding]) -> dict[UUID, TextChanges]:
        """Returns what has changed since each finding was decided, by its id."""
        groups = defaultdict(list)
        for finding in decided:
            groups[frozenset(finding.basis) if finding.row_id else None].append(finding)
        changes: dict[UUID, TextChanges] = {}
        for group in groups.values():
            changes |= dict.fromkeys((it.id for it in group), await self._compare(group))
        return changes

    async def _compare(self, group: Sequence[StoredFinding]) -> TextChanges:
        quoted = {cited for it in group for cited in (*it.conclusion.citations, *it.proposed.citations)}
        today, is_row = {it.version_id: it for it in self.read}, group[0].row_id is not None
        basis = {version for it in group for version in it.basis}
        # The law on a claim is quoted from documents that the review does not read.
        standing = {it for it in basis if it in today or not (is_row or self.earlier.flag_of(it))}
        kept = {it: it for it in quoted if it.version_id in standing}
        changed, added, followed = [], [], set(standing)
        for version in basis.intersection(self.earlier.known) - standing:
            successor = self.successors.get(self.earlier.known[version].document_id)
            its_quoted = [it for it in quoted if it.version_id == version]
            if successor not in today or not (old := await self._text(version, its_quoted)):
                continue
            now, places = (
                today[successor],
                {it: (it.start, it.end) for it in its_quoted if it.text_hash == old[0]},
            )
            compare = partial(compare_versions, old[1], now.extraction.blanked, {*places.values()})
            found = await self._run(compare)
            kept |= {
                it: now.quotation_of_source(*found.kept[at]) for it, at in places.items() if at in found.kept
            }
            changed += [Passage(successor, *it) for it in found.changed]
            added += [Passage(successor, *it) for it in found.added]
            followed.add(successor)
        new = {at: Passage(it.version_id, 0, len(it.text.text)) for at, it in enumerate(self.read)}
        new = {at: it for at, it in new.items() if it.version_id not in followed}
        changed += new.values()
        if not (is_row and new) or 0 in new:
            return TextChanges(kept, changed, added, [*new.values()] if is_row else [])
        in_base = [it for it in kept if kept[it].version_id == self.read[0].version_id]
        clauses = [[(kept[it].start, kept[it].end)] for it in in_base]
        amended = await self._run(
            partial(compare_amended, [it.extraction.blanked for it in self.read], [*new], clauses)
        )
        touched = {it for it, clause in zip(in_base, amended.clauses, strict=True) if clause}
        return TextChanges(
            {old: now for old, now in kept.items() if old not in touched},
            changed,
            added + [Passage(self.read[at].version_id, *it) for at, it in amended.added],
            [Passage(self.read[at].version_id, *it) for at, it in amended.unplaced],
        )

    async def _run(self, function: Callable[[], Result]) -> Result:
        return await self.compute.run(partial(_call, function))

    async def _text(self, version: VersionId, quoted: Sequence[Quotation]) -> tuple[str, str] | None:
        """Returns the hash and the blanked text of an earlier version, or None if it cannot be had."""
        with suppress(NotFound, Unreadable, texts.NotReadYet):
            async with self.text_loader.database.tenant(self.tenant) as tx:
                wanted = quoted[0].text_hash if quoted else None
                text_hash = await texts.text_hash_of(tx, self.earlier.known[version], wanted)
            loaded = await self.text_loader.earlier_texts(self.tenant, [(version, text_hash)])
            return next(((text_hash, it.blanked) for it in loaded.values()), None)
        return None

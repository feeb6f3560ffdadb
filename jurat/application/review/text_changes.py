"""Compares the texts on which findings were decided with those that a review has just read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from uuid import UUID

from jurat.application.review.texts import LoadedText, TextLoader
from jurat.capabilities.clause_review.revisions import compare_amended, compare_versions
from jurat.capabilities.compute_tasks import Compute
from jurat.documents import Version
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId, TenantId, VersionId
from jurat.knowledge import texts
from jurat.knowledge.extraction import Unreadable
from jurat.matters.content import Quotation
from jurat.matters.findings import StoredFinding
from jurat.matters.snapshot import CitedVersions
from jurat.matters.succession import Passage, TextChanges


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
        changed: list[Passage] = []
        added: list[Passage] = []
        followed = set(standing)
        for version in basis - standing:
            if not (was := self._openable(version)):
                continue
            successor = self.successors.get(was.document_id)
            its_quoted = [it for it in quoted if it.version_id == version]
            if successor in today and (found := await self._revised(was, today[successor], its_quoted)):
                kept |= found.kept
                changed += found.changed
                added += found.added
                followed.add(successor)
        new = {at: Passage(it.version_id, 0, len(it.text.text)) for at, it in enumerate(self.read)}
        new = {at: it for at, it in new.items() if it.version_id not in followed}
        changed += new.values()
        if not (is_row and new) or 0 in new:
            return TextChanges(kept, changed, added, [*new.values()] if is_row else [])
        in_base = [it for it in kept if kept[it].version_id == self.read[0].version_id]
        clauses = [[(kept[it].start, kept[it].end)] for it in in_base]
        family = [it.extraction.blanked for it in self.read]
        amended = await self.compute.run(lambda _: compare_amended(family, [*new], clauses))
        touched = {it for it, clause in zip(in_base, amended.clauses, strict=True) if clause}
        return TextChanges(
            {old: now for old, now in kept.items() if old not in touched},
            changed,
            added + [Passage(self.read[at].version_id, *it) for at, it in amended.added],
            [Passage(self.read[at].version_id, *it) for at, it in amended.unplaced],
        )

    def _openable(self, version: VersionId) -> Version | None:
        """Returns a version that can be opened. If its file was renamed, it is of the new document."""
        known, former = self.earlier.known, self.earlier.renamed.get(version)
        if former is None:
            return known.get(version)
        same = known.get(version) or (known.get(former.twin_id) if former.twin_id else None)
        return replace(same, document_id=former.heir_id) if same else None

    async def _revised(
        self, was: Version, now: LoadedText, quoted: Sequence[Quotation]
    ) -> TextChanges | None:
        """Compares an earlier version with today's. Returns None if the earlier text cannot be had."""
        try:
            async with self.text_loader.database.tenant(self.tenant) as tx:
                text_hash = await texts.text_hash_of(tx, was, quoted[0].text_hash if quoted else None)
            loaded = await self.text_loader.earlier_texts(self.tenant, [(was.version_id, text_hash)])
        except (NotFound, Unreadable, texts.NotReadYet):
            return None
        if not loaded:
            return None
        before, after = loaded[was.version_id, text_hash].blanked, now.extraction.blanked
        places = {it: (it.start, it.end) for it in quoted if it.text_hash == text_hash}
        found = await self.compute.run(lambda _: compare_versions(before, after, {*places.values()}))
        return TextChanges(
            {it: now.quotation_of_source(*found.kept[at]) for it, at in places.items() if at in found.kept},
            [Passage(now.version_id, *it) for it in found.changed],
            [Passage(now.version_id, *it) for it in found.added],
        )

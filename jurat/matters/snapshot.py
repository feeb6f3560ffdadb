"""A snapshot of a matter's columns, documents and links, from which earlier findings are flagged.

These flags are derived from the documents as they are, and not stored, so none can be missed or come late.
"""

from collections import Counter, defaultdict
from collections.abc import Collection as Many
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from statistics import mode
from typing import Literal, Self
from uuid import UUID

from jurat.capabilities.playbooks import versions as playbook_versions
from jurat.documents import Version, links, renames, versions
from jurat.documents.links import Link
from jurat.documents.renames import FormerVersion
from jurat.infra import revisions
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.names import composed
from jurat.matters import columns
from jurat.matters.columns import ColumnSpec
from jurat.matters.content import Coverage, Flag, LeftOut, Row, Unread
from jurat.matters.documents import MatterDocument
from jurat.matters.families import Family, Relative, families_of, is_pending, linked_to
from jurat.matters.findings import StoredFinding
from jurat.matters.listings import MatterDocuments
from jurat.matters.matters import Matter, examined_topic
from jurat.matters.playbooks import playbooks_of
from jurat.security import Lock


@dataclass(frozen=True)
class CitedVersions:
    """The present state of the versions that findings rest on."""

    known: Mapping[VersionId, Version]
    """The versions that can still be opened."""
    searchable: Many[VersionId]
    renamed: Mapping[VersionId, FormerVersion] = field(default_factory=dict)
    """The versions of deleted documents whose file lives on under another name."""

    @classmethod
    async def of(cls, tx: Transaction, bases: Many[VersionId]) -> Self:
        searchable = (await versions.searchable(tx, bases)).keys()
        renamed = {
            it.version_id: it for it in await renames.of_versions(tx, {*bases} - searchable) if it.has_heir
        }
        twins = filter(None, (it.twin_id for it in renamed.values()))
        return cls(await versions.openable(tx, [*bases, *twins]), searchable, renamed)

    @classmethod
    async def of_findings(cls, tx: Transaction, findings: Sequence[StoredFinding]) -> Self:
        return await cls.of(tx, {version for finding in findings for version in finding.basis})

    def has_lost(self, basis: Sequence[VersionId]) -> bool:
        return any(it not in self.known and it not in self.renamed for it in basis)

    def flag_of(self, version: VersionId) -> Flag | None:
        was = self.known.get(version)
        if was is None or version not in self.searchable:
            return Flag(cause="withdrawn", document=was.document if was else None, version_id=version)
        return None if was.current else Flag(cause="new_version", document=was.document, version_id=version)


@dataclass(frozen=True, eq=False)
class MatterSnapshot:
    matter: Matter
    language: Literal["en", "zh"]
    specs: Sequence[ColumnSpec]
    documents: MatterDocuments
    links: Sequence[Link]
    families: Mapping[UUID, Family]
    """All that the matter reads. Claims and analyses draw on those that are no contracts too."""
    playbooks: Mapping[UUID, str | None]
    """The families that are rows of the grid, each with its playbook."""
    read_at: tuple[int, ...] = (0, 0)
    """The revisions of its documents' examination, and of the links."""

    @classmethod
    async def of(
        cls, tx: Transaction, matter: Matter, lock: Lock = Lock.NONE, earlier: Self | None = None
    ) -> Self:
        """Reads a matter. With an `earlier` snapshot of it, it reads and regroups only what has changed."""
        terms, read_at = matter.terms, await revisions.current(tx, examined_topic(matter.id), links.TOPIC)
        if earlier and (earlier.matter.terms != terms or earlier.read_at[0] > read_at[0]):
            earlier = None
        found = await MatterDocuments.of(tx, matter, lock, earlier.documents if earlier else None)
        if earlier:
            linked, families = await earlier._regrouped(tx, found.included, read_at[1])
        else:
            linked = await links.of_documents(tx, [it.id for it in found.included])
            families = families_of(found.included, linked)
        playbooks = playbooks_of(terms, families)
        names = dict.fromkeys(filter(None, [terms.playbook, *sorted(filter(None, playbooks.values()))]))
        used = {name: (await playbook_versions.current(tx, name)).playbook for name in names}
        voices = [terms.playbook] if terms.playbook else filter(None, playbooks.values())
        language = terms.language or mode([used[it].language for it in voices] or ["en"])
        specs = await columns.of_matter(tx, matter, used)
        by_head: dict[UUID, Family] = {it.head.id: it for it in families}
        return cls(matter, language, specs, found, linked, by_head, playbooks, read_at)

    async def _regrouped(
        self, tx: Transaction, included: Sequence[MatterDocument], links_at: int
    ) -> tuple[list[Link], list[Family]]:
        """Returns the links and the families of these documents, with the families that stand as they are."""
        # A document that was not read again is the same object, and addresses are the cheapest to compare.
        before, now = ({id(it): it for it in each} for each in (self.documents.included, included))
        gone, new = ({one[it] for it in one.keys() - other} for one, other in [(before, now), (now, before)])
        changed, linked = {it.id for it in gone ^ new}, list(self.links)
        if links_at != self.read_at[1]:
            linked = await links.of_documents(tx, [it.id for it in included])
        elif changed:
            read = await links.of_documents(tx, [it.id for it in new - gone])
            linked = links.in_order([it for it in linked if it.source_id not in changed] + read)
        if linked != self.links:
            changed.update(
                end for it in {*linked} ^ {*self.links} for end in (it.source_id, it.target_id) if end
            )
        if not (affected := linked_to(changed, linked)):
            return linked, [*self.families.values()]
        families = [it for it in self.families.values() if it.head.id not in affected]
        families += families_of(
            [it for it in included if it.id in affected], [it for it in linked if it.source_id in affected]
        )
        return linked, sorted(families, key=attrgetter("head.label"))

    @cached_property
    def digest(self) -> str:
        return digest_of(self.matter.id, self.matter.terms, self.coverage, self.rows)

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(self.families[id].row(playbook) for id, playbook in self.playbooks.items())

    @cached_property
    def row_of(self) -> dict[UUID, UUID]:
        """The row of each member of a family, and of each deleted document whose heir is one."""
        heads: dict[UUID, UUID] = {
            id: it.head.id for id, (it, _) in self.places.items() if it.head.id in self.playbooks
        }
        heirs = (it for it in self.documents.included if it.former_selves and it.id in heads)
        return heads | {former: heads[it.id] for it in heirs for former in it.former_selves}

    @cached_property
    def documents_of_rows(self) -> dict[UUID, list[UUID]]:
        """The reverse of `row_of`."""
        found = defaultdict(list)
        for document, row in self.row_of.items():
            found[row].append(document)
        return dict(found)

    @cached_property
    def by_label(self) -> dict[str, DocumentId]:
        """Each member of a family by its name in the matter, as it was given and in composed form."""
        named = {it.document.label: id for id, (_, it) in self.places.items()}
        return {composed(name): id for name, id in named.items()} | named

    def row_named(self, name: str) -> UUID:
        """Returns the row of a contract, or of one of its amendments or copies."""
        document = self.by_label.get(name) or self.by_label.get(composed(name))
        if document is None or document not in self.row_of:
            raise NotFound(f"The matter has no contract named {name!r}.")
        return self.row_of[document]

    @cached_property
    def playbook_counts(self) -> Counter[str]:
        return Counter(filter(None, self.playbooks.values()))

    @cached_property
    def specs_by_playbook(self) -> dict[str | None, dict[str, ColumnSpec]]:
        """The columns of the grid for each playbook, by their keys."""
        grid = [it for it in self.specs if it.column.in_grid]
        return {
            name: {it.key: it for it in grid if not it.column.playbooks or name in it.column.playbooks}
            for name in set(self.playbooks.values())
        }

    def specs_of(self, row: UUID | None) -> Mapping[str, ColumnSpec]:
        """Returns the columns that apply to a row, or with None to the whole matter, by their keys."""
        if row is None:
            return self._lists
        return self.specs_by_playbook[self.playbooks[row]] if row in self.playbooks else {}

    @cached_property
    def _lists(self) -> dict[str, ColumnSpec]:
        return {it.key: it for it in self.specs if not it.column.in_grid}

    @cached_property
    def places(self) -> dict[DocumentId, tuple[Family, Relative]]:
        return {it.document.id: (family, it) for family in self.families.values() for it in family.relatives}

    @cached_property
    def _whole(self) -> list[VersionId]:
        return [version for family in self.families.values() for version in family.basis]

    def source_versions(self, row: UUID | None) -> list[VersionId]:
        if row is None:
            return self._whole
        return self.families[row].basis if row in self.families else []

    @cached_property
    def unconfirmed(self) -> list[Link]:
        return [it.link for _, it in self.places.values() if it.link and it.link.state == "PROPOSED"]

    @cached_property
    def coverage(self) -> Coverage:
        included = [relative.document for _, relative in self.places.values()]
        missing = (
            *self.documents.absent,
            *(it for family in self.families.values() for it in family.missing),
            *(Unread(document=it.label, reason=it.loss) for it in included if it.loss),
        )
        rowless = [it for family, it in self.places.values() if family.head.id not in self.playbooks]
        is_blocked = not any(document.is_read for document in included)
        return Coverage(
            outcome="BLOCKED" if is_blocked else "PARTIAL" if missing else "READY",
            total=len(included) + len(self.documents.absent),
            pending=sum(map(is_pending, self.documents.included)),
            missing=missing,
            excluded=tuple(self.documents.excluded),
            with_hidden_text=tuple(it.label for it in included if it.has_hidden_text),
            left_out=(
                *(LeftOut(document=it, cause="note") for it in self.documents.notes),
                *(LeftOut(document=it.document.label, cause="not_a_contract") for it in rowless),
            ),
        )

    @cached_property
    def gaps_digest(self) -> str:
        """A digest of what is unread, so that an acknowledgement covers only these gaps and versions."""
        unread = [family.basis for family in self.families.values() if family.missing]
        return digest_of(self.coverage.missing, unread)

    def gaps_of(self, row: UUID | None) -> str | None:
        """Returns a digest of what is unread of a row's documents, or None if all is read."""
        missing = self.families[row].missing if row else self.coverage.missing
        return digest_of(list(missing))[:16] if missing else None

    def has_omitted_text(self, row: UUID | None) -> bool:
        """Whether a row's documents have struck or hidden text, which earlier releases took for terms."""
        families = [self.families[row]] if row else self.families.values()
        return any(it.has_omitted_text for family in families for it in family.operative)

    def may_be_amended(self, rows: Sequence[Row]) -> bool:
        """Whether a document outside these rows may amend them: it is unread, or lacks its base."""
        known = {member.version_id for row in rows for member in row.members}
        return self.coverage.pending > 0 or any(
            (family.lacks_base or not family.head.is_read) and family.head.version_id not in known
            for family in self.families.values()
        )

    def _flag_of_dropped(self, version: VersionId, earlier: CitedVersions) -> Flag:
        """Returns the flag for a version that a finding rested on, and that its row no longer reads."""
        was = earlier.known.get(version)
        if was is None or was.document_id not in self.places:
            return Flag(cause="withdrawn", document=was.document if was else None, version_id=version)
        family, relative = self.places[was.document_id]
        if relative.document.version_id != version:
            return Flag(cause="new_version", document=relative.document.label, version_id=version)
        return Flag(
            cause="superseded" if relative.part == "superseded" else "family", document=family.head.label
        )

    def is_current(self, row: UUID | None, basis: Sequence[VersionId]) -> bool:
        """Whether a row reads just these versions today, so that nothing that rests on them has a flag."""
        return self.source_versions(row) == [*basis]

    def flags_of(
        self, row: UUID | None, basis: Sequence[VersionId], earlier: CitedVersions, *, exhaustive: bool
    ) -> tuple[Flag, ...]:
        if not exhaustive:
            return tuple(filter(None, map(earlier.flag_of, basis)))
        today = set(self.source_versions(row))
        flags = [self._flag_of_dropped(version, earlier) for version in basis if version not in today]
        if new := today.difference(basis):
            seen = {earlier.known[it].document_id for it in basis if it in earlier.known}
            flags += [
                Flag(
                    cause="amendment" if relative.part == "amends" else "new_document",
                    document=relative.document.label,
                )
                for family in (self.families.values() if row is None else [self.families[row]])
                for relative in family.relatives
                # One that is still being read may prove to be a mere copy.
                if relative.document.version_id in new
                and relative.document.id not in seen
                and not is_pending(relative.document)
            ]
        return tuple(dict.fromkeys(flags))

"""Groups a matter's documents into families by their links. A proposed link counts until it is rejected."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from jurat.documents.links import Link
from jurat.infra.ids import DocumentId, VersionId
from jurat.knowledge.readiness import ReadStatus
from jurat.matters.content import FamilyMember, Row, Unread
from jurat.matters.documents import MatterDocument

Part = Literal["base", "amends", "duplicate", "superseded"]

NO_BASE = "It is an amendment, and its base agreement is not in the matter."


@dataclass(frozen=True)
class Relative:
    document: MatterDocument
    part: Part
    link: Link | None


@dataclass
class Family:
    head: MatterDocument
    lacks_base: bool
    relatives: list[Relative] = field(default_factory=list)
    _rows: dict[str | None, Row] = field(default_factory=dict, init=False, compare=False, repr=False)

    @cached_property
    def operative(self) -> list[MatterDocument]:
        """The documents that a review reads: the base agreement, and then its amendments in order."""
        amendments = [it.document for it in self.relatives if it.part == "amends"]
        is_dated = all(document.date for document in amendments)
        is_numbered = all(document.ordinal for document in amendments)

        def place(document: MatterDocument) -> tuple[object, ...]:
            name = re.sub(r"\d+", lambda number: number[0].zfill(12), document.name.casefold())
            return is_dated and document.date, is_numbered and document.ordinal, name

        return [self.head, *sorted(amendments, key=place)]

    @property
    def predecessors(self) -> list[DocumentId]:
        """The copies and superseded agreements. Each may have been a row of its own, with decisions."""
        return [it.document.id for it in self.relatives if it.part in ("duplicate", "superseded")]

    @cached_property
    def basis(self) -> list[VersionId]:
        return [document.version_id for document in self.operative]

    @cached_property
    def missing(self) -> list[Unread]:
        unread = [Unread(document=it.label, reason=it.why) for it in self.operative if it.why]
        return [*unread, Unread(document=self.head.label, reason=NO_BASE)] if self.lacks_base else unread

    @property
    def is_pending(self) -> bool:
        return any(is_pending(document) for document in self.operative)

    def row(self, playbook: str | None) -> Row:
        if playbook not in self._rows:
            self._rows[playbook] = self._row(playbook)
        return self._rows[playbook]

    def _row(self, playbook: str | None) -> Row:
        members = [
            FamilyMember(
                document=relative.document.label,
                version_id=relative.document.version_id,
                relation=relative.part,
                confirmed=not relative.link or relative.link.state == "CONFIRMED",
                has_hidden_text=relative.document.has_hidden_text,
            )
            for relative in self.relatives
        ]
        missing = tuple(f"{it.document}: {it.reason}" for it in self.missing)
        return Row(
            id=self.head.id,
            document=self.head.label,
            members=tuple(members),
            missing=missing,
            contract_type=self.head.contract_type,
            playbook=playbook,
        )


def is_pending(document: MatterDocument) -> bool:
    return document.status is ReadStatus.PENDING or (document.is_read and document.digest is None)


class _Tree:
    """A forest of documents. Each one's parent is its first valid link that makes no cycle."""

    def __init__(self, documents: dict[DocumentId, MatterDocument], links: Sequence[Link]) -> None:
        self._parents: dict[DocumentId, tuple[DocumentId, Link]] = {}
        live = [it for it in links if it.state != "REJECTED"]
        held = [(it, it.target_id) for it in live if it.target_id and it.target_id in documents]
        # A copy of an amendment is a duplicate before it is an amendment.
        for link, target in held:
            if link.relation == "duplicate" and _are_copies(
                documents[link.source_id], documents[target], link
            ):
                self._join(link.source_id, target, link)
        for link, target in held:
            if link.relation == "amends":
                self._join(link.source_id, target, link)
        for link, target in sorted(held, key=lambda it: _age(documents[it[0].source_id])):
            if link.relation == "supersedes":
                self._replace(target, link)

    def path_of(self, document: DocumentId) -> list[tuple[DocumentId, Link]]:
        """Returns a document's ancestors, each with its link, up to the head of its family."""
        path = []
        while document in self._parents:
            path.append(self._parents[document])
            document = path[-1][0]
        return path

    def _join(self, child: DocumentId, parent: DocumentId, link: Link) -> None:
        if child not in self._parents and child not in (parent, *(it for it, _ in self.path_of(parent))):
            self._parents[child] = (parent, link)

    def _replace(self, old: DocumentId, link: Link) -> None:
        """Puts a restatement in the place of `old`, or of whatever has already replaced that."""
        while old in self._parents and self._parents[old][1].relation != "amends":
            old = self._parents[old][0]
        if old in (link.source_id, *(it for it, _ in self.path_of(link.source_id))):
            return
        if amended := self._parents.pop(old, None):
            self._join(link.source_id, *amended)
        self._join(old, link.source_id, link)


def _age(document: MatterDocument) -> tuple[str, datetime]:
    return document.date or document.uploaded_at.date().isoformat(), document.uploaded_at


def _part_of(document: MatterDocument, path: Sequence[tuple[MatterDocument, Link]]) -> Part:
    if not path:
        return "base"
    if (relation := path[0][1].relation) != "amends":
        return "duplicate" if relation == "duplicate" else "superseded"
    # An amendment may still name an agreement that was restated. A restatement absorbs only earlier ones.
    restated = [it.date for it, link in path if link.relation == "supersedes" and it.date]
    return "superseded" if document.date and restated and document.date < max(restated) else "amends"


def _are_copies(one: MatterDocument, other: MatterDocument, link: Link) -> bool:
    """Whether two documents have the same words, or a person confirmed these versions as duplicates."""
    if one.digest is not None and one.digest == other.digest:
        return True
    return link.state == "CONFIRMED" and max(one.uploaded_at, other.uploaded_at) < link.changed_at


def families_of(included: Sequence[MatterDocument], links: Sequence[Link]) -> list[Family]:
    """Returns the families that have a member in the matter's scope, sorted by name."""
    documents = {document.id: document for document in included}
    standalone = {it.source_id for it in links if it.target_id is None and it.state == "REJECTED"}
    links = [
        link
        for link in links
        if (link.relation, link.state) != ("amends", "PROPOSED") or link.source_id not in standalone
    ]
    amendments = {it.source_id for it in links if it.relation == "amends" and it.state != "REJECTED"}
    tree = _Tree(documents, links)
    paths = {id: [(documents[parent], link) for parent, link in tree.path_of(id)] for id in documents}
    families = {
        id: Family(it, id in amendments - standalone) for id, it in documents.items() if not paths[id]
    }
    for document in included:
        path = paths[document.id]
        relative = Relative(document, _part_of(document, path), path[0][1] if path else None)
        families[path[-1][0].id if path else document.id].relatives.append(relative)
    for family in families.values():
        family.relatives.sort(key=lambda it: it.part != "base")
    chosen = [it for it in families.values() if any(each.document.is_chosen for each in it.relatives)]
    return sorted(chosen, key=lambda family: family.head.label)


def linked_to(documents: Iterable[DocumentId], links: Sequence[Link]) -> set[DocumentId]:
    """Returns these documents and all that a chain of links joins to them, which make whole families."""
    neighbours = defaultdict(list)
    for link in links:
        if link.target_id:
            neighbours[link.source_id].append(link.target_id)
            neighbours[link.target_id].append(link.source_id)
    found = set(waiting := list(documents))
    while waiting:
        new = [it for it in neighbours[waiting.pop()] if it not in found]
        found.update(new)
        waiting += new
    return found

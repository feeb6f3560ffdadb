"""Groups a matter's documents by their links. A proposed link counts until a person rejects it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from jurat.documents.links import Link
from jurat.infra.ids import DocumentId, VersionId
from jurat.knowledge.readiness import Status
from jurat.matters.content import Member, Row, Unread
from jurat.matters.papers import Paper

Part = Literal["base", "amends", "duplicate", "superseded"]

NO_BASE = "It is an amendment, and its base agreement is not in the matter."


@dataclass(frozen=True)
class Relative:
    paper: Paper
    part: Part
    link: Link | None


@dataclass
class Family:
    head: Paper
    lacks_base: bool
    relatives: list[Relative] = field(default_factory=list)

    @property
    def operative(self) -> list[Paper]:
        """What a review reads: the base agreement, and then its amendments in order."""
        amendments = [it.paper for it in self.relatives if it.part == "amends"]
        if not all(paper.date for paper in amendments):
            return [self.head, *amendments]
        return [self.head, *sorted(amendments, key=lambda paper: paper.date or "")]

    @property
    def basis(self) -> list[VersionId]:
        return [paper.version_id for paper in self.operative]

    @property
    def missing(self) -> list[Unread]:
        unread = [Unread(document=it.label, reason=it.why) for it in self.operative if it.why]
        return unread + [Unread(document=self.head.label, reason=NO_BASE)][: self.lacks_base]

    @property
    def is_pending(self) -> bool:
        return any(is_pending(paper) for paper in self.operative)

    @property
    def row(self) -> Row:
        members = [
            Member(
                document=it.paper.label,
                version_id=it.paper.version_id,
                relation=it.part,
                confirmed=not it.link or it.link.state == "CONFIRMED",
            )
            for it in self.relatives
        ]
        missing = tuple(f"{it.document}: {it.reason}" for it in self.missing)
        return Row(id=self.head.id, document=self.head.label, members=tuple(members), missing=missing)


def is_pending(paper: Paper) -> bool:
    return paper.status is Status.PENDING or (paper.is_read and paper.digest is None)


def _parents(
    papers: dict[DocumentId, Paper], links: Sequence[Link]
) -> dict[DocumentId, tuple[DocumentId, Link]]:
    """Each document follows its first link that holds, and closes no circle."""
    parents: dict[DocumentId, tuple[DocumentId, Link]] = {}
    # A copy of an amendment is a duplicate before it is an amendment.
    for link in sorted(links, key=lambda it: it.relation != "duplicate"):
        if link.state == "REJECTED" or link.target_id is None or link.target_id not in papers:
            continue
        child, parent = link.source_id, link.target_id
        if link.relation == "supersedes":
            child, parent = parent, child
        if link.relation == "duplicate" and not _are_copies(papers[child], papers[parent], link):
            continue
        ancestor = parent
        while ancestor in parents and ancestor != child:
            ancestor = parents[ancestor][0]
        if child not in parents and ancestor != child:
            parents[child] = (parent, link)
    return parents


def _are_copies(one: Paper, other: Paper, link: Link) -> bool:
    """A person may call a scan the duplicate of its original, but only until either gets a new version."""
    if one.digest is not None and one.digest == other.digest:
        return True
    return link.state == "CONFIRMED" and max(one.uploaded_at, other.uploaded_at) < link.changed_at


def families_of(included: Sequence[Paper], links: Sequence[Link]) -> list[Family]:
    """By name."""
    papers = {paper.id: paper for paper in included}
    parents = _parents(papers, links)
    standalone = {it.source_id for it in links if it.target_id is None and it.state == "REJECTED"}
    amendments = {it.source_id for it in links if it.relation == "amends" and it.state != "REJECTED"}
    families = {
        id: Family(it, id in amendments - standalone) for id, it in papers.items() if id not in parents
    }
    for paper in included:
        head, relations = paper.id, []
        while head in parents:
            head, link = parents[head]
            relations.append(link.relation)
        part: Part = "amends" if relations else "base"
        if relations[:1] == ["duplicate"]:
            part = "duplicate"
        elif "supersedes" in relations:
            part = "superseded"
        families[head].relatives.append(Relative(paper, part, parents[paper.id][1] if relations else None))
    for family in families.values():
        family.relatives.sort(key=lambda it: it.part != "base")
    return sorted(families.values(), key=lambda family: family.head.label)

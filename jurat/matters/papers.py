"""A matter's documents as they are today, and how far each has been read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from jurat.capabilities.profiles import Profile
from jurat.documents import Collection, catalogue, collections
from jurat.infra.database import Transaction
from jurat.infra.errors import TooLarge
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.paging import Window
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.readiness import Status, standings
from jurat.matters.content import Unread
from jurat.matters.matters import Matter
from jurat.security import Lock

MAX_DOCUMENTS = 5000


@dataclass(frozen=True)
class Paper:
    id: DocumentId
    collection: str
    name: str
    label: str
    """Its name, after its collection's where the matter reviews several."""
    version_id: VersionId
    uploaded_at: datetime
    status: Status
    why: str | None
    digest: str | None
    """None until it has been examined for links."""
    date: str | None

    @property
    def is_read(self) -> bool:
        return self.status in (Status.READ, Status.PARTLY_READ)


@dataclass(frozen=True)
class Papers:
    included: Sequence[Paper]
    """In the order in which they were uploaded."""
    excluded: Sequence[str]
    absent: Sequence[Unread]


@dataclass(frozen=True)
class _Examined:
    version_id: VersionId
    digest: str
    date: str | None


@dataclass(frozen=True)
class _Profiled:
    version_id: VersionId
    profile: str


async def drawn_on(tx: Transaction, matter: Matter, lock: Lock = Lock.NONE) -> list[Collection | None]:
    """For each of the terms' sources."""
    found = {it.id: it for it in await collections.by_ids(tx, matter.collections, lock)}
    return [found.get(id) for id in matter.collections[: len(matter.terms.sources)]]


async def of_matter(tx: Transaction, matter: Matter, lock: Lock = Lock.NONE) -> Papers:
    drawn = zip(matter.terms.sources, await drawn_on(tx, matter, lock), strict=True)
    sources = [(source, collection) for source, collection in drawn if source.role == "documents"]
    examined = {
        it.version_id: it
        for it in await tx.rows(
            _Examined, "SELECT version_id, digest, date FROM profiles WHERE matter_id = %(id)s", id=matter.id
        )
    }
    included: list[Paper] = []
    excluded, absent = [], []
    for source, collection in sources:
        if collection is None:
            absent.append(Unread(document=source.collection, reason="The collection was deleted."))
            continue
        listed = await catalogue.listed(tx, collection, source.scope, Window(limit=MAX_DOCUMENTS))
        if listed.next or len(included) + len(listed.items) > MAX_DOCUMENTS:
            raise TooLarge(f"A matter may review {MAX_DOCUMENTS:,} documents. Narrow its sources.")
        documents = {it.document: it for it in listed.items}
        serving, _ = await generations.active(tx, collection.id)
        for standing in await standings(tx, collection, serving, source.scope):
            label = f"{collection.name}/{standing.name}" if len(sources) > 1 else standing.name
            if (document := documents.get(standing.name)) is None:
                absent.append(Unread(document=label, reason=standing.why or ""))
            elif standing.status is Status.EXCLUDED:
                excluded.append(label)
            else:
                known = examined.get(document.version_id)
                paper = Paper(
                    document.id,
                    collection.name,
                    standing.name,
                    label,
                    document.version_id,
                    document.uploaded_at,
                    standing.status,
                    standing.why and standing.why.removesuffix(" Search uses an earlier version."),
                    known.digest if known else None,
                    known.date if known else None,
                )
                included.append(paper)
    return Papers(sorted(included, key=lambda paper: paper.uploaded_at), excluded, absent)


async def profiles_of(tx: Transaction, matter: Matter, papers: Sequence[Paper]) -> dict[VersionId, str]:
    rows = await tx.rows(
        _Profiled,
        "SELECT version_id, profile FROM profiles"
        " WHERE matter_id = %(id)s AND version_id = ANY(%(versions)s)",
        id=matter.id,
        versions=[paper.version_id for paper in papers],
    )
    return {row.version_id: row.profile for row in rows}


async def keep_profiles(tx: Transaction, matter: Matter, profiles: dict[VersionId, Profile]) -> None:
    await tx.run_many(
        "INSERT INTO profiles (matter_id, version_id, digest, date, profile)"
        " VALUES (%(matter)s, %(version)s, %(digest)s, %(date)s, %(profile)s) ON CONFLICT DO NOTHING",
        [
            {
                "matter": matter.id,
                "version": version,
                "digest": profile.digest,
                "date": profile.date,
                "profile": profile.model_dump_json(),
            }
            for version, profile in profiles.items()
        ],
    )

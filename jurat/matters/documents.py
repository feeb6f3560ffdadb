"""A document of a matter: how far it has been read, and what examining it has shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from jurat.capabilities.families.profiles import DocumentProfile
from jurat.capabilities.key_terms.contract_types import NOT_A_CONTRACT
from jurat.documents import Collection, collections
from jurat.infra import revisions
from jurat.infra.database import Transaction
from jurat.infra.ids import DocumentId, VersionId
from jurat.knowledge.readiness import ReadStatus
from jurat.matters.matters import Matter, examined_topic
from jurat.security import Lock

MAX_DOCUMENTS = 5000


@dataclass(frozen=True)
class MatterDocument:
    id: DocumentId
    collection: str
    name: str
    label: str
    """Its name, prefixed by its collection's if the matter reviews several."""
    version_id: VersionId
    uploaded_at: datetime
    status: ReadStatus
    why: str | None
    digest: str | None
    """The hash of its words. None until it has been examined for links."""
    date: str | None
    ordinal: int | None
    is_chosen: bool
    """Whether it is in the source's scope. If not, it counts only as a relative of one that is."""
    contract_type: str | None = None
    language: Literal["en", "zh"] | None = None
    """None until it has been classified."""
    has_hidden_text: bool = False
    has_omitted_text: bool = False
    loss: str | None = None
    """What to do if its original is lost. Its text is still reviewed, but nobody can open the file."""
    former_selves: tuple[DocumentId, ...] = ()
    """The deleted documents whose place it has taken, under another name."""

    @property
    def is_read(self) -> bool:
        return self.status in (ReadStatus.READ, ReadStatus.PARTLY_READ)


@dataclass(frozen=True)
class Classification:
    contract_type: str | None
    language: Literal["en", "zh"]


@dataclass(frozen=True)
class Examined:
    version_id: VersionId
    digest: str
    date: str | None
    ordinal: int | None
    contract_type: str | None
    language: Literal["en", "zh"] | None


@dataclass(frozen=True)
class _Decided:
    document_id: DocumentId
    contract_type: str | None
    language: str | None


@dataclass(frozen=True)
class _Profiled:
    version_id: VersionId
    profile: str


async def drawn_on(tx: Transaction, matter: Matter, lock: Lock = Lock.NONE) -> list[Collection | None]:
    """Returns the collection of each of the matter's sources, or None where it was deleted."""
    found = {it.id: it for it in await collections.by_ids(tx, matter.collections, lock)}
    return [found.get(id) for id in matter.collections[: len(matter.terms.sources)]]


async def examined(tx: Transaction, matter: Matter, versions: list[VersionId]) -> dict[VersionId, Examined]:
    rows = await tx.rows(
        Examined,
        "SELECT version_id, digest, date, ordinal, contract_type, language FROM profiles"
        " WHERE matter_id = %(id)s AND version_id = ANY(%(versions)s)",
        id=matter.id,
        versions=versions,
    )
    return {row.version_id: row for row in rows}


async def profiles_of(
    tx: Transaction, matter: Matter, members: Sequence[MatterDocument]
) -> dict[VersionId, DocumentProfile]:
    rows = await tx.rows(
        _Profiled,
        "SELECT version_id, profile FROM profiles"
        " WHERE matter_id = %(id)s AND version_id = ANY(%(versions)s)",
        id=matter.id,
        versions=[member.version_id for member in members],
    )
    return {row.version_id: DocumentProfile.model_validate_json(row.profile) for row in rows}


async def keep_profiles(tx: Transaction, matter: Matter, profiles: dict[VersionId, DocumentProfile]) -> None:
    await tx.run_many(
        "INSERT INTO profiles (matter_id, version_id, digest, date, ordinal, profile)"
        " VALUES (%(matter)s, %(version)s, %(digest)s, %(date)s, %(ordinal)s, %(profile)s)"
        " ON CONFLICT DO NOTHING",
        [
            {"matter": matter.id, "version": version, "profile": profile.model_dump_json()}
            | profile.model_dump(include={"digest", "date", "ordinal"})
            for version, profile in profiles.items()
        ],
    )
    revisions.advance(tx, examined_topic(matter.id))


async def keep_classifications(
    tx: Transaction, matter: Matter, classified: Mapping[MatterDocument, Classification]
) -> None:
    """Stores types. A contract keeps its type, and so its playbook, once a person has decided on it."""
    decided = await tx.rows(
        _Decided,
        """
        SELECT DISTINCT ON (v.document_id) v.document_id, p.contract_type, p.language
        FROM profiles p JOIN versions v ON v.id = p.version_id
        WHERE p.matter_id = %(id)s AND v.document_id = ANY(%(documents)s) AND EXISTS (
            SELECT FROM findings f JOIN decisions d ON d.finding_id = f.id
            WHERE (f.matter_id, f.row_id) = (p.matter_id, v.document_id) AND NOT d.bulk)
        ORDER BY v.document_id, p.language IS NULL, v.number DESC
        """,
        id=matter.id,
        documents=[it.id for it in classified],
    )
    earlier, rows = {it.document_id: it for it in decided}, []
    for document, found in classified.items():
        was, kind = earlier.get(document.id), found.contract_type
        if was and (was.language == found.language or kind == NOT_A_CONTRACT):
            kind = was.contract_type
        rows.append(
            {"id": matter.id, "version": document.version_id, "type": kind, "language": found.language}
        )
    await tx.run_many(
        "UPDATE profiles SET contract_type = %(type)s, language = %(language)s"
        " WHERE (matter_id, version_id) = (%(id)s, %(version)s) AND language IS NULL",
        rows,
    )
    revisions.advance(tx, examined_topic(matter.id))

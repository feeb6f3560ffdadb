"""Finds what was read from any version, current or not, and records the texts that a comparison reads."""

from dataclasses import dataclass

from psycopg.types.json import Jsonb

from jurat.documents import Version
from jurat.infra.database import Transaction
from jurat.infra.ids import VersionId
from jurat.knowledge.extraction import Extraction


@dataclass(frozen=True)
class Preparation:
    digest: str
    used_ocr: bool


async def preparation_of(tx: Transaction, version: Version, text_hash: str) -> Preparation | None:
    """Returns a preparation that gave this text. Its file has the text's pages and clauses."""
    return await tx.first(
        Preparation,
        "SELECT digest, strpos(reading, '+ocr') > 0 AS used_ocr FROM preparations"
        " WHERE (version_id, text_hash) = (%(id)s, %(hash)s) ORDER BY reading DESC",
        id=version.version_id,
        hash=text_hash,
    )


async def record(tx: Transaction, version: VersionId, read: Extraction, *, is_rejected_form: bool) -> None:
    """Records a text whose blob is stored, so that citations of it resolve while the version is kept."""
    await tx.run(
        "INSERT INTO texts (version_id, text_hash, omitted, is_rejected_form)"
        " SELECT id, %(hash)s, %(omitted)s, %(rejected)s FROM versions WHERE id = %(id)s"
        " ON CONFLICT DO NOTHING",
        id=version,
        hash=read.text_hash,
        omitted=Jsonb([[it.kind, it.start, it.end] for it in read.omitted]),
        rejected=is_rejected_form,
    )

"""Finds what was read from any version, current or not, and records the texts that a comparison reads."""

from dataclasses import dataclass

from psycopg.types.json import Jsonb

from jurat.documents import Version
from jurat.infra.database import Transaction
from jurat.infra.ids import VersionId
from jurat.knowledge.extraction import PARSER_VERSION, Extraction


@dataclass(frozen=True)
class Preparation:
    digest: str
    reading: str

    @property
    def used_ocr(self) -> bool:
        return self.reading.endswith("+ocr")

    @property
    def is_by_todays_parser(self) -> bool:
        return self.reading.removesuffix("+ocr") == str(PARSER_VERSION)


async def preparation_of(tx: Transaction, version: Version, text_hash: str) -> Preparation | None:
    """Returns a preparation that gave this text. Its file has the text's pages and clauses."""
    return await tx.first(
        Preparation,
        "SELECT digest, reading FROM preparations"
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

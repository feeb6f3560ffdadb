"""Every blob of every tenant, for backups and `jurat doctor`: which are needed, intact, and whose."""

import asyncio
import io
import json
import zipfile
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

import pydantic_core
from psycopg import Connection
from psycopg.rows import class_row
from pydantic import BaseModel

from cluster.local.connection import open_database
from jurat.capabilities.playbooks import learned_models
from jurat.infra.blobs import BlobDamaged, BlobLost, Blobs
from jurat.infra.errors import Misconfigured
from jurat.infra.ids import TenantId
from jurat.infra.settings import Settings
from jurat.knowledge.integrity import inventory, losses
from jurat.knowledge.integrity.inventory import Kind, StoredFile
from jurat.runtime.values import run_folder

Needed = Mapping[str, StoredFile | None]
"""By key. None stands for a blob that belongs to no document or index."""

_THREADS = 8
_NAMES_SHOWN = 10
_REBUILT = "Jurat tries to rebuild it."
_PUT_BACK = "Put it back from a backup."
_OF_VERSION = """
    SELECT c.name, d.name || ', version ' || v.number FROM versions v JOIN documents d ON d.id = v.document_id
    JOIN collections c ON c.id = d.collection_id WHERE (v.tenant_id, v.id) = (%s, %s)
"""
_OF_SEGMENT = """
    SELECT c.name, d.name FROM entries e JOIN documents d ON d.id = e.document_id
    JOIN collections c ON c.id = d.collection_id WHERE (e.tenant_id, e.segment_id) = (%s, %s) AND e.live
    ORDER BY d.name
"""
_OF_PLAYBOOK = "SELECT NULL, playbook FROM learned_models WHERE (tenant_id, id) = (%s, %s)"
# What a kind of file is called, the remedy, and a query for its collection and its owners' names.
_KINDS: dict[str, tuple[str, str, str | None]] = {
    Kind.ORIGINAL: ("The original", "Send the same file again.", _OF_VERSION),
    Kind.TEXT: ("The extracted text", _REBUILT, _OF_VERSION),
    Kind.PREPARED: ("The prepared file", _REBUILT, _OF_VERSION),
    Kind.SEGMENT: ("An index segment", _REBUILT, _OF_SEGMENT),
    "learned": ("The learned model", "`jurat playbook learn` makes it again.", _OF_PLAYBOOK),
    "runs": ("A run's large result", _PUT_BACK, None),
    "receipts": ("A tool's large result", _PUT_BACK, None),
    "audit": ("A copy of the audit log's head", "The next audited change replaces the latest.", None),
}


class LostFile(BaseModel, frozen=True):
    key: str
    tenant: str
    what: str
    collection: str | None
    names: list[str]
    """The documents, or the playbook, that it belongs to."""
    remedy: str

    def __str__(self) -> str:
        more = len(self.names) - _NAMES_SHOWN
        names = "; ".join(self.names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
        place = "/".join(filter(None, [self.tenant, self.collection]))
        owner = f" of {names}" if names else ""
        return f"{place}: {self.what}{owner} is missing or damaged. {self.remedy} ({self.key})"


def tenants(connection: Connection) -> list[str]:
    return [tenant for (tenant,) in connection.execute("SELECT tenant_id::text FROM tenants")]


def needed(connection: Connection) -> Needed:
    """Returns the blobs that the database names."""
    files = connection.cursor(row_factory=class_row(StoredFile)).execute(inventory.FILES)
    models = connection.execute("SELECT tenant_id, id FROM learned_models WHERE NOT retired")
    receipts = connection.execute("SELECT blob FROM receipts WHERE blob IS NOT NULL")
    journals = connection.cursor().stream(
        """SELECT tenant_id, run_id, events FROM journal WHERE strpos(events, '"stored":') > 0"""
    )
    results = [
        f"{run_folder(tenant, run)}/{event['stored']['sha256']}"
        for tenant, run, events in journals
        for event in pydantic_core.from_json(events)
        if "stored" in event
    ]
    others = [
        *(learned_models.key_of(tenant, model) for tenant, model in models),
        *(key for (key,) in receipts),
        *results,
    ]
    return {**dict.fromkeys(others), **{file.key: file for file in files}}


def check_store(listed: Collection[str], wanted: Needed) -> None:
    """Raises if the store has no file at all: it is the wrong one, and must not pass for a total loss."""
    if wanted and not listed:
        raise Misconfigured(
            f"The blob store has none of the {len(wanted):,} files that the database names."
            " Check JURAT_S3_URL and JURAT_DATA."
        )


def folder_of(key: str) -> str:
    return key.split("/")[1]


def _is_audit_head(key: str) -> bool:
    return folder_of(key) == "audit" and key.endswith(".json")


def _test_zip(data: bytes) -> None:
    if name := zipfile.ZipFile(io.BytesIO(data)).testzip():
        raise zipfile.BadZipFile(name)


def check(blobs: Blobs, key: str, wanted: Needed) -> None:
    """Reads a whole blob, and raises BlobLost unless it is intact."""
    if file := wanted.get(key):
        return file.check(blobs)
    folder = folder_of(key)
    with blobs.open(key, key.rpartition("/")[2] if folder == "runs" else None) as content:
        has_hash = content.has_hash
    if not has_hash and folder == "learned":
        blobs.load(key, _test_zip)
    elif not has_hash and (folder == "receipts" or _is_audit_head(key)):
        blobs.load(key, json.loads)
    return None


def is_a_loss(error: BlobLost, wanted: Needed) -> bool:
    """Whether the error is a real loss. No row names an audit head's copy, and a newer may replace it."""
    return error.key in wanted or (isinstance(error, BlobDamaged) and _is_audit_head(error.key))


def find_lost(connection: Connection, blobs: Blobs) -> tuple[int, list[LostFile]]:
    """Checks every blob. Returns how many there are, and the lost ones."""
    wanted = needed(connection)
    listed = {blob.key for tenant in tenants(connection) for blob in blobs.under(tenant)}
    check_store(listed, wanted)
    keys = listed.union(wanted)

    def error_of(key: str) -> BlobLost | None:
        try:
            check(blobs, key, wanted)
        except BlobLost as error:
            return error
        return None

    with ThreadPoolExecutor(_THREADS) as threads:
        errors = [error for error in threads.map(error_of, keys) if error and is_a_loss(error, wanted)]
    # Merges and purges have gone on meanwhile.
    wanted = needed(connection) if errors else {}
    return len(keys), described(connection, [it.key for it in errors if is_a_loss(it, wanted)], wanted)


def known_losses(connection: Connection) -> list[LostFile]:
    """Returns the lost files that the platform has met and not yet repaired."""
    rows = connection.execute(
        "SELECT coalesce(version_id, segment_id), key, is_beyond_repair FROM lost_files"
    )
    recorded = rows.fetchall()
    files = connection.cursor(row_factory=class_row(StoredFile)).execute(
        f"SELECT * FROM ({inventory.FILES}) f WHERE owner = ANY(%s)", [[owner for owner, *_ in recorded]]
    )
    wanted = {file.key: file for file in files}
    stuck = {key for _, key, is_beyond_repair in recorded if is_beyond_repair}
    remedy = {"remedy": "It could not be rebuilt. Send the original again, or put it back from a backup."}
    return [
        lost.model_copy(update=remedy) if lost.key in stuck and lost.remedy == _REBUILT else lost
        for lost in described(connection, [key for _, key, _ in recorded if key in wanted], wanted)
    ]


def described(connection: Connection, keys: Iterable[str], wanted: Needed) -> list[LostFile]:
    tenant_names: dict[str, str] = dict(connection.execute("SELECT tenant_id::text, name FROM tenants"))
    found = []
    for key in sorted(keys):
        tenant, folder, owner, *_ = key.split("/")
        what, remedy, query = _KINDS[file.kind if (file := wanted.get(key)) else folder]
        rows = connection.execute(query, [tenant, owner]).fetchall() if query else []
        found.append(
            LostFile(
                key=key,
                tenant=tenant_names[tenant],
                what=what,
                collection=rows[0][0] if rows else None,
                names=[name for _, name in rows],
                remedy=remedy,
            )
        )
    return found


def start_repairs(settings: Settings, lost: Iterable[LostFile]) -> None:
    """Tells the platform of these losses, and has it look again at each that it already knows."""

    async def tell() -> None:
        async with open_database(settings) as database:
            for key in [it.key for it in lost if folder_of(it.key) in ("versions", "segments")]:
                async with database.tenant(TenantId(UUID(key.partition("/")[0]))) as tx:
                    if file := await inventory.file_at(tx, key):
                        await losses.record(tx, file)
            async with database.statement() as system:
                affected = await system.values("SELECT DISTINCT tenant_id FROM lost_files")
            for tenant in affected:
                async with database.tenant(tenant) as tx:
                    await losses.retry_all(tx)

    asyncio.run(tell())

"""One snapshot of the database, and every blob that it refers to. No blob is deleted meanwhile."""

import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from itertools import starmap

import psycopg

from cluster.backups import tables
from cluster.backups.archive import KEY, Archive, Manifest
from jurat.documents.versions import original_key
from jurat.infra.blobs import PIECE_BYTES, BlobMissing, Blobs
from jurat.infra.connections import blobs_of
from jurat.infra.database import BACKUP_LOCK
from jurat.infra.errors import Misconfigured, Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import LOCK as MIGRATION_LOCK
from jurat.infra.settings import Settings
from jurat.knowledge.lifecycle.preparations import text_key
from jurat.knowledge.lifecycle.sealing import segment_key


def _copy(blobs: Blobs, archive: Archive, keys: Iterable[str]) -> None:
    def one(key: str) -> None:
        try:
            with blobs.open(key) as source, archive.adding(f"blobs/{key}") as file:
                shutil.copyfileobj(source, file, PIECE_BYTES)
        except BlobMissing:
            # Under the lock, only what no row refers to can go: a failed upload, or a superseded audit head.
            return

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(one, keys))


def _tenants(connection: psycopg.Connection) -> list[str]:
    return [it for (it,) in connection.execute("SELECT tenant_id::text FROM tenants")]


def _needed(connection: psycopg.Connection) -> set[str]:
    """The originals, texts and segments of all that is not deleted."""
    kept = "JOIN documents d ON (d.tenant_id, d.id) = (v.tenant_id, v.document_id) WHERE d.deleted_at IS NULL"
    texts = "SELECT v.tenant_id, v.id, text_hash FROM texts JOIN versions v ON v.id = texts.version_id"
    return {
        *starmap(original_key, connection.execute(f"SELECT v.tenant_id, v.id FROM versions v {kept}")),
        *starmap(text_key, connection.execute(f"{texts} {kept}")),
        *starmap(segment_key, connection.execute("SELECT tenant_id, id FROM segments WHERE NOT retired")),
    }


def take(settings: Settings, archive: Archive, *, with_key: bool) -> Manifest:
    assert settings.database_url
    blobs, mark = blobs_of(settings), Keyring(settings.key_file).derive("installation")
    url = settings.database_url.get_secret_value()
    try:
        with archive.beginning(), psycopg.connect(url, autocommit=True, connect_timeout=10) as connection:
            connection.execute(
                f"SELECT pg_advisory_lock_shared({MIGRATION_LOCK}), pg_advisory_lock({BACKUP_LOCK})"
            )
            if not connection.execute("SELECT FROM installation WHERE master_key_mark = %s", [mark]).rowcount:
                raise Misconfigured(
                    "The database was set up with another master key than the one that is named."
                )
            tables.let_owner_read(connection)
            # Before the snapshot: a signed head that is ahead of its log would show the log as cut back.
            _copy(
                blobs,
                archive,
                [it.key for tenant in _tenants(connection) for it in blobs.under(f"{tenant}/audit")],
            )
            with connection.transaction():
                connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                ((revision, now),) = connection.execute("SELECT version_num, now() FROM alembic_version")
                keys = [it.key for tenant in _tenants(connection) for it in blobs.under(tenant)]
                sequences, needed = tables.copy_out(connection, archive), _needed(connection)
            connection.execute(f"SELECT pg_advisory_unlock_shared({MIGRATION_LOCK})")
            _copy(blobs, archive, [it for it in keys if it.split("/")[1] != "audit"])
            if lacking := needed - archive.under("blobs").keys():
                raise Misconfigured(
                    f"No backup: the blob store lacks {len(lacking):,} of the {len(needed):,} files that"
                    f" the database names, such as {min(lacking)}. Check JURAT_S3_URL and JURAT_DATA."
                )
            # The lock lasts as long as the connection. Had that dropped, blobs could have gone.
            connection.execute("SELECT")
            if with_key:
                with archive.adding(KEY) as file:
                    file.write(settings.key_file.read_bytes())
            return archive.finish(
                Manifest(
                    release=version("jurat"),
                    revision=revision,
                    taken_at=now,
                    key_mark=mark.hex(),
                    sequences=sequences,
                )
            )
    except (psycopg.Error, OSError) as error:
        raise Unavailable(f"No backup was made: {error}") from error

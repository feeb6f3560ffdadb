"""Takes a backup: one snapshot of the database, and every blob it refers to. No blob is deleted meanwhile."""

import shutil
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version

import psycopg

from cluster.backups import tables
from cluster.backups.archive import KEY, Archive, BackupManifest
from cluster.local import stored_files
from cluster.local.stored_files import Needed, tenants
from jurat.infra import poolers
from jurat.infra.blobs import PIECE_BYTES, BlobLost, Blobs, FolderBlobs
from jurat.infra.connections import blobs_of
from jurat.infra.database import BACKUP_LOCK
from jurat.infra.errors import Misconfigured, Unavailable
from jurat.infra.keyring import Keyring
from jurat.infra.migrations import LOCK as MIGRATION_LOCK
from jurat.infra.settings import Settings


def _copy(blobs: Blobs, archive: Archive, keys: Iterable[str], needed: Needed) -> list[str]:
    """Copies the blobs as they are stored, and keeps the copies that are intact. Returns the lost keys."""
    copies = FolderBlobs(archive.folder / "blobs")

    def one(key: str) -> str | None:
        try:
            with blobs.open_unchecked(key) as source, archive.adding(f"blobs/{key}") as file:
                shutil.copyfileobj(source, file, PIECE_BYTES)
            stored_files.check(copies, key, needed)
        except BlobLost as error:
            archive.discard(f"blobs/{key}")
            # Under the lock, only what no row refers to can go: a failed upload, or a superseded audit head.
            return key if stored_files.is_a_loss(error, needed) else None
        return None

    with ThreadPoolExecutor(8) as threads:
        return [key for key in threads.map(one, keys) if key]


def take(settings: Settings, archive: Archive, *, with_key: bool) -> BackupManifest:
    assert settings.database_url
    blobs, mark = blobs_of(settings), Keyring(settings.key_file).mark
    url = settings.database_url.get_secret_value()
    try:
        with (
            archive.beginning(),
            poolers.lock_holder(url) as locks,
            poolers.connect(url, autocommit=True) as connection,
        ):
            locks.execute(f"SELECT pg_advisory_xact_lock({BACKUP_LOCK})")
            locks.execute(f"SAVEPOINT copying_rows; SELECT pg_advisory_xact_lock_shared({MIGRATION_LOCK})")
            if not connection.execute("SELECT FROM installation WHERE master_key_mark = %s", [mark]).rowcount:
                raise Misconfigured(
                    "The database was set up with another master key than the one that is named."
                )
            tables.let_owner_read(connection)
            # Before the snapshot: a signed head that is ahead of its log would show the log as cut back.
            heads = [it.key for tenant in tenants(connection) for it in blobs.under(f"{tenant}/audit")]
            lost = _copy(blobs, archive, heads, {})
            with connection.transaction():
                connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
                ((revision, now),) = connection.execute("SELECT version_num, now() FROM alembic_version")
                keys = {it.key for tenant in tenants(connection) for it in blobs.under(tenant)}
                sequences, needed = tables.copy_out(connection, archive), stored_files.needed(connection)
            locks.execute("ROLLBACK TO copying_rows")  # Releases the migration lock.
            stored_files.check_store(keys, needed)
            rest = [key for key in keys.union(needed) if stored_files.folder_of(key) != "audit"]
            missing = stored_files.described(connection, lost + _copy(blobs, archive, rest, needed), needed)
            # The lock lasts as long as the connection. Had that dropped, blobs could have gone.
            locks.execute("SELECT")
            if with_key:
                with archive.adding(KEY) as file:
                    file.write(settings.key_file.read_bytes())
            return archive.finish(
                BackupManifest(
                    release=version("jurat"),
                    revision=revision,
                    taken_at=now,
                    key_mark=mark.hex(),
                    sequences=sequences,
                    missing=missing,
                )
            )
    except (psycopg.Error, OSError) as error:
        raise Unavailable(f"No backup was made: {error}") from error

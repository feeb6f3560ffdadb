"""Restores a backup into empty stores. The rows commit last, all at once."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import psycopg
from pydantic import SecretStr

from cluster.backups import tables
from cluster.backups.archive import KEY, Archive, BackupManifest
from cluster.local import data_folder, ports, preparation, stored_files
from cluster.local.private_files import write_private
from cluster.local.processes import ProcessTable
from cluster.local.servers.postgres import Postgres
from cluster.local.servers.programs import provide
from jurat.infra.connections import blobs_of
from jurat.infra.errors import Conflict, Misconfigured, Unavailable
from jurat.infra.keyring import Keyring, fingerprint
from jurat.infra.migrations import migrate
from jurat.infra.settings import Settings


@contextmanager
def running_database(settings: Settings, say: Callable[[str], None]) -> Iterator[Settings]:
    """Yields settings that name a database, and runs the embedded one meanwhile if they named none."""
    if settings.database_url:
        yield settings
        return
    processes = ProcessTable(settings.data / "run" / "processes.json")
    server = Postgres(settings.data, ports.free_block(1)[0], processes)
    try:
        server.start(provide(server.package, settings.cache, say))
        yield settings.model_copy(update={"database_url": SecretStr(server.url)})
    finally:
        processes.stop_all()


def _check_empty(url: str) -> None:
    try:
        with psycopg.connect(url, connect_timeout=10) as connection:
            if connection.execute("SELECT FROM pg_tables WHERE schemaname = current_schema()").rowcount:
                raise Conflict("The database is not empty. Restore into a new one, or a new --data folder.")
    except psycopg.Error as error:
        raise Unavailable(f"The database cannot be used: {error}") from error


def _keyring(settings: Settings, archive: Archive, manifest: BackupManifest) -> Keyring:
    mark, own = bytes.fromhex(manifest.key_mark), archive.folder / KEY
    remedy = (
        f"It needs the key of {manifest.taken_at:%Y-%m-%d} ({fingerprint(mark)}), even if that was rotated"
        f" since. Name it in JURAT_MASTER_KEY_FILE{f': it is in {own}' if own.exists() else ''}."
    )
    if not settings.key_file.exists():
        if not own.exists():
            raise Misconfigured(f"This backup holds no master key. {remedy}")
        write_private(settings.key_file, own.read_bytes())
    if (keyring := Keyring(settings.key_file)).mark != mark:
        raise Misconfigured(
            f"{settings.key_file} is not the master key that this backup was made with. {remedy}"
        )
    return keyring


def restore(settings: Settings, archive: Archive, say: Callable[[str], None]) -> tuple[BackupManifest, int]:
    """Restores the backup, and returns its manifest and how many runs are unfinished."""
    manifest = archive.check()
    with data_folder.holding(settings.data), running_database(settings, say) as settings:
        assert settings.database_url
        _check_empty(url := settings.database_url.get_secret_value())
        keyring, blobs = _keyring(settings, archive, manifest), blobs_of(settings, create=True)
        files = archive.under("blobs")
        # Another install would go on changing them, and this one would delete what that one adds.
        for tenant in {key.partition("/")[0] for key in files}:
            if any(it.key not in files for it in blobs.under(tenant)):
                raise Conflict(
                    "The blob store holds later files of these tenants. Name a new bucket or prefix."
                )

        def put(key: str) -> None:
            with files[key].open("rb") as source:
                blobs.put(key, source, files[key].stat().st_size)

        with ThreadPoolExecutor(8) as threads:
            list(threads.map(put, files))
        rows = partial(tables.copy_in, archive.under("tables"), manifest.sequences)
        migrate(url, keyring, filling=(manifest.revision, rows))
        stored_files.start_repairs(settings, manifest.missing)
        return manifest, asyncio.run(preparation.note_restore(settings))

"""Replaces the master key of a stopped install.

The database changes in one transaction. The steps after it can be repeated, and a second run with the same
two keys does only those.
"""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psycopg
from psycopg.sql import SQL, Identifier

from cluster.backups.restorer import running_database
from cluster.local import data_folder, instances
from cluster.local.connection import open_database
from cluster.local.private_files import secret_in, write_private
from jurat.application.notifications import webhooks
from jurat.infra import migrations, poolers
from jurat.infra.connections import blobs_of, cache_of
from jurat.infra.database import DatabaseRole
from jurat.infra.errors import Conflict, InvalidInput, Misconfigured, Unavailable
from jurat.infra.keyring import Keyring, fingerprint
from jurat.infra.settings import Settings
from jurat.security import audit, audit_signer, signing_keys
from jurat.tenancy import all_tenants

# Each column that holds sealed values, with the SQL for the context that its owner seals them under.
SEALED = {
    ("billing_settings", "sealed"): "'billing settings'",
    ("callbacks", "sealed_key"): "concat('callback ', id)",
    ("data_sources", "sealed_login"): "concat('data source ', tenant_id, ' ', name)",
    ("documents", "sealed_password"): "tenant_id::text",
    ("former_keys", "sealed"): "concat('former keys ', tenant_id)",
    ("login_settings", "sealed"): "'login settings'",
    ("operator_models", "sealed_key"): "concat('model key operator ', name)",
    ("secrets", "sealed"): "concat('secret ', tenant_id, ' ', name)",
    ("speech_providers", "sealed_key"): "concat('speech key ', tenant_id, ' ', user_id, ' ', name)",
    ("tenant_models", "sealed_key"): "concat('model key ', tenant_id, ' ', name)",
}
_TABLES = {table for table, _ in SEALED} | {"audit_heads", "logins", "model_requests", "tenants"}
_EVENT, _GENERATED = "master_key.rotated", "master.key.new"
_RUNNING = "Jurat is running. Stop it, on every node, and then rotate the key. Nothing was changed."


@dataclass
class Rotation:
    old_key_file: Path
    resealed: int | None = None
    """None if an earlier run had already changed the database."""
    faults: list[str] = field(default_factory=list)
    """What the old key did not open or had not signed. It is left as it was."""


def rotate(settings: Settings, new_key_file: Path | None, say: Callable[[str], None]) -> Rotation:
    """Rotates the master key. A generated key's file is replaced; files the operator named are only read."""
    if settings.master_key_file and not new_key_file:
        raise InvalidInput(
            "JURAT_MASTER_KEY_FILE names a key of your own, so give the new one with --to."
            " `openssl rand -hex 32 > FILE` makes one."
        )
    if instances.running_in(settings.data):
        raise Conflict(_RUNNING)
    if not (settings.database_url or (settings.data / "postgres").exists()):
        raise Misconfigured(f"{settings.data} holds no database. Give --data, or set JURAT_DATABASE_URL.")
    with data_folder.holding(settings.data), running_database(settings, say) as settings:
        old, rotation = Keyring(settings.key_file), Rotation(settings.key_file)
        if new_key_file is None:
            secret_in(new_key_file := settings.key_file.with_name(_GENERATED))
        if (new := Keyring(new_key_file)).mark == old.mark:
            raise InvalidInput(f"{new_key_file} holds the same key as {settings.key_file}.")
        os.sync()  # The new key must be on the disk before anything depends on it.
        assert settings.database_url
        _change_database(settings.database_url.get_secret_value(), old, new, rotation)
        asyncio.run(_change_other_stores(settings.model_copy(update={"master_key_file": new_key_file}), old))
        if settings.master_key_file is None:
            rotation.old_key_file = _install(new_key_file, settings.key_file, old)
        return rotation


def _change_database(url: str, old: Keyring, new: Keyring, rotation: Rotation) -> None:
    roles = [DatabaseRole.of(kind, url, old).role for kind in ("app", "system")]
    try:
        with poolers.connect(url, autocommit=True) as connection:
            if poolers.is_pooled(connection):
                raise Misconfigured(
                    "A rotation holds a lock for its session, which a pooler such as PgBouncer does not keep."
                    " Stop the pooler, and name PostgreSQL itself in JURAT_DATABASE_URL for this command."
                )
            if (mark := migrations.key_mark(connection)) == new.mark:
                return
            if mark is None:
                raise Misconfigured("Jurat has not used this database, so it has no key to rotate.")
            _check_stopped(connection, roles)
            migrations.migrate(url, old)
            # A start and a backup wait for this lock, and a process that has started cannot log in.
            connection.execute("SELECT pg_advisory_lock(%s)", [migrations.LOCK])
            migrations.check_master_key(connection, old)
            with _logins_refused(connection, roles), connection.transaction():
                with _every_row(connection):
                    _check_unused(connection, old, new)
                    _keep_callback_keys(connection, old)
                    _reseal(connection, old, new, rotation)
                    _retire_signing_keys(connection, old, new, rotation)
                    connection.execute("DELETE FROM logins")
                    # Keyed hashes of models' API keys, against which the old key could test guesses.
                    connection.execute("DELETE FROM model_requests")
                connection.execute("UPDATE installation SET master_key_mark = %s", [new.mark])
                migrations.ensure_roles(connection, url, new)
                _check_stopped(connection, roles)
    except psycopg.Error as error:
        raise Unavailable(f"The rotation did not finish. Run the same command again. {error}") from error


def _check_stopped(connection: psycopg.Connection, roles: list[str]) -> None:
    """Raises if a process of Jurat's is connected, since it would go on sealing with the old key."""
    connection.execute("SELECT pg_stat_clear_snapshot()")
    if connection.execute("SELECT FROM pg_stat_activity WHERE usename = ANY(%s)", [roles]).rowcount:
        raise Conflict(_RUNNING)


@contextmanager
def _logins_refused(connection: psycopg.Connection, roles: list[str]) -> Iterator[None]:
    """Refuses the roles' logins meanwhile. After a crash, the next start or rotation allows them again."""
    for role in roles:
        connection.execute(SQL("ALTER ROLE {} NOLOGIN").format(Identifier(role)))
    try:
        yield
    finally:
        for role in roles:
            connection.execute(SQL("ALTER ROLE {} LOGIN").format(Identifier(role)))


@contextmanager
def _every_row(connection: psycopg.Connection) -> Iterator[None]:
    """Turns off row-level security, which binds the owner too, and triggers, which would count new seals."""
    connection.execute("SET LOCAL row_security = off")  # An error, where rows would otherwise be hidden.
    for table in sorted(_TABLES):
        connection.execute(f"ALTER TABLE {table} NO FORCE ROW LEVEL SECURITY, DISABLE TRIGGER USER")
    yield
    for table in sorted(_TABLES):
        connection.execute(f"ALTER TABLE {table} FORCE ROW LEVEL SECURITY, ENABLE TRIGGER USER")


def _check_unused(connection: psycopg.Connection, old: Keyring, new: Keyring) -> None:
    for tenant, records in connection.execute(
        "SELECT tenant_id, array_agg(sealed) FROM former_keys GROUP BY 1"
    ):
        used = [it.audit for it in signing_keys.open_former(old, tenant, records)]
        if signing_keys.public_hex(new, "audit chain", tenant) in used:
            raise InvalidInput("The new key was retired by an earlier rotation. Make a fresh one.")


def _keep_callback_keys(connection: psycopg.Connection, old: Keyring) -> None:
    """Stores each key that was derived until now, since its receiver holds it."""
    derived = connection.execute("SELECT id FROM callbacks WHERE sealed_key IS NULL").fetchall()
    connection.cursor().executemany(
        "UPDATE callbacks SET sealed_key = %s WHERE id = %s",
        [(webhooks.seal_derived_key(old, id), id) for (id,) in derived],
    )


def _reseal(connection: psycopg.Connection, old: Keyring, new: Keyring, rotation: Rotation) -> None:
    rotation.resealed = 0
    for (table, column), context_sql in SEALED.items():
        changes = []
        query = f"SELECT ctid, {column}, {context_sql} FROM {table} WHERE {column} IS NOT NULL"
        for row, sealed, context in connection.execute(query):
            try:
                changes.append((new.seal(old.unseal(sealed, context=context), context=context), row))
            except Misconfigured:
                rotation.faults.append(f"The old key does not open {table}.{column} ({context}).")
        connection.cursor().executemany(f"UPDATE {table} SET {column} = %s WHERE ctid = %s", changes)
        rotation.resealed += len(changes)


def _retire_signing_keys(
    connection: psycopg.Connection, old: Keyring, new: Keyring, rotation: Rotation
) -> None:
    tenants = "SELECT tenant_id, name, head, now() FROM tenants LEFT JOIN audit_heads USING (tenant_id)"
    for tenant, name, head, now in connection.execute(tenants).fetchall():
        connection.execute(
            "INSERT INTO former_keys (tenant_id, sealed) VALUES (%s, %s)",
            [tenant, signing_keys.seal_former(old, new, tenant, now)],
        )
        if head and (signed := audit_signer.signed_again(head, tenant, old, new)):
            connection.execute("UPDATE audit_heads SET head = %s WHERE tenant_id = %s", [signed, tenant])
        elif head:
            rotation.faults.append(f"The old key did not sign the audit log of the tenant {name}.")


async def _change_other_stores(settings: Settings, old: Keyring) -> None:
    """Signs the audit heads in the blobs again, records the rotation, and drops the sealed cached replies."""
    new = Keyring(settings.key_file)
    name = fingerprint(new.mark)
    async with open_database(settings) as database:
        chain = audit_signer.AuditSigner(database, blobs_of(settings), new)
        async with database.system() as system:
            tenants = await all_tenants(system)
        for tenant in tenants:
            await asyncio.to_thread(chain.sign_copies_again, tenant, old)
            async with database.tenant(tenant) as tx:
                if not await audit.subjects(tx, _EVENT, "key", name):
                    await audit.record(tx, None, _EVENT, tenant, key=name)
    if settings.redis_url:
        cache = cache_of(settings)
        for tenant in tenants:
            await cache.clear(tenant)  # If Redis is away, they expire within a minute.
        await cache.close()


def _install(new_key_file: Path, key_file: Path, old: Keyring) -> Path:
    """Puts the new key in place, and returns where the old one is kept for the backups that need it."""
    write_private(
        retired := key_file.with_name(f"master.key.retired-{fingerprint(old.mark)}"), key_file.read_bytes()
    )
    if new_key_file == key_file.with_name(_GENERATED):
        new_key_file.replace(key_file)
    else:
        write_private(key_file, new_key_file.read_bytes())
    os.sync()
    return retired

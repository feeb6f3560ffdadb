"""Copies the database's rows out and in. Migrations make the schema and its roles, under any name."""

import gzip
from collections.abc import Mapping
from pathlib import Path

from psycopg import Connection
from psycopg.sql import SQL, Identifier

from cluster.backups.archive import Archive
from jurat.infra.blobs import PIECE_BYTES

_TABLES = """
    SELECT relname FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'
    AND relname NOT IN ('alembic_version', 'installation')
"""
_COLUMNS = """
    SELECT attname FROM pg_attribute WHERE attrelid = quote_ident(%s)::regclass
    AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum
"""


def names(connection: Connection) -> list[str]:
    return [name for (name,) in connection.execute(_TABLES)]


def let_owner_read(connection: Connection) -> None:
    """Lets the owner read every row. Row-level security would otherwise give it empty tables to back up."""
    unreadable = connection.execute(
        f"{_TABLES} AND row_security_active(oid)"
        " AND NOT EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid AND polname = 'backup'"
        "                 AND current_user::text::regrole::oid = ANY(polroles))"
    )
    for (name,) in unreadable.fetchall():
        connection.execute(
            SQL(
                "DROP POLICY IF EXISTS backup ON {0}; CREATE POLICY backup ON {0} FOR SELECT TO CURRENT_USER"
                " USING (true)"
            ).format(Identifier(name))
        )


def copy_out(connection: Connection, archive: Archive) -> dict[str, int]:
    """Copies the tables out within the caller's snapshot, and returns each sequence's value."""
    for name in names(connection):
        # Under row-level security, a plain COPY would include generated columns.
        columns = SQL(", ").join(Identifier(it) for (it,) in connection.execute(_COLUMNS, [name]))
        query = SQL("COPY (SELECT {} FROM {}) TO STDOUT (HEADER)").format(columns, Identifier(name))
        with (
            archive.adding(f"tables/{name}.gz") as file,
            gzip.GzipFile(fileobj=file, mode="wb", compresslevel=1) as packed,
            connection.cursor().copy(query) as rows,
        ):
            packed.writelines(rows)
    used = "SELECT sequencename, last_value FROM pg_sequences WHERE schemaname = current_schema()"
    return {name: value for name, value in connection.execute(used) if value is not None}


def copy_in(files: Mapping[str, Path], sequences: Mapping[str, int], connection: Connection) -> None:
    """Loads the tables with triggers off, since they would count the ledger twice.

    Foreign keys are taken off, and checked as they are put back.
    """
    tables = list(map(Identifier, names(connection)))
    forced = [Identifier(name) for (name,) in connection.execute(f"{_TABLES} AND relforcerowsecurity")]
    keys = connection.execute(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint"
        " WHERE contype = 'f' AND connamespace = current_schema()::regnamespace"
    ).fetchall()
    for table in tables:
        connection.execute(
            SQL("ALTER TABLE {} NO FORCE ROW LEVEL SECURITY, DISABLE TRIGGER USER").format(table)
        )
    for table, key, _ in keys:
        connection.execute(f"ALTER TABLE {table} DROP CONSTRAINT {key}")
    for name, path in files.items():
        table = Identifier(name.removesuffix(".gz"))
        connection.execute(SQL("TRUNCATE {}").format(table))
        with (
            gzip.open(path) as packed,
            connection.cursor().copy(SQL("COPY {} FROM STDIN (HEADER MATCH)").format(table)) as rows,
        ):
            while piece := packed.read(PIECE_BYTES):
                rows.write(piece)
    for table, key, definition in keys:
        connection.execute(f"ALTER TABLE {table} ADD CONSTRAINT {key} {definition}")
    for table in tables:
        connection.execute(SQL("ALTER TABLE {} ENABLE TRIGGER USER").format(table))
    for table in forced:
        connection.execute(SQL("ALTER TABLE {} FORCE ROW LEVEL SECURITY").format(table))
    for name, value in sequences.items():
        connection.execute("SELECT setval(quote_ident(%s), %s)", [name, value])
    connection.execute("ANALYZE")

"""Puts a release's fixture into a database and a data folder of its own, as if it had stopped yesterday."""

import json
import shutil
import uuid
from datetime import datetime
from ipaddress import ip_network
from pathlib import Path
from unittest.mock import patch

import psycopg
from pydantic import SecretStr

from cluster.backups import restorer, tables
from cluster.backups.archive import Archive
from cluster.local import data_folder

REVISIONS = sorted(it.name.partition(".")[0] for it in Path(__file__).parent.glob("*.tar.xz"))
# Long enough for every lease and reservation to end, and for a daily plan's next credits to fall due.
OUTAGE = "25 hours"


class Stored:
    def __init__(self, revision, stores, home):
        self.files = home / "fixture"
        shutil.unpack_archive(Path(__file__).with_name(f"{revision}.tar.xz"), self.files, filter="data")
        self.facts = json.loads((self.files / "facts.json").read_bytes())
        self.name, server = f"release_{uuid.uuid4().hex[:8]}", stores.database_url.get_secret_value()
        with psycopg.connect(server, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {self.name}")
        self.url = server.removesuffix("jurat") + self.name
        own = {"data": home / "data", "database_url": SecretStr(self.url)}
        self.settings = stores.model_copy(update=own | {"egress_allow": (ip_network("127.0.0.1/32"),)})

    def sql(self, statement, *parameters):
        with psycopg.connect(self.url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None

    def load(self):
        """Leaves the stores as the release left them, not yet migrated."""
        with data_folder.holding(self.settings.data):
            shutil.copytree(self.files / "data" / "blobs", self.settings.data / "blobs", dirs_exist_ok=True)
            shutil.copy(self.files / "data" / "master.key", self.settings.key_file)
        dump = (self.files / "database.sql").read_text(encoding="utf-8")
        with psycopg.connect(self.url) as connection:
            for role in ("app", "system"):
                connection.execute(f"CREATE ROLE {self.name}_{role}")
                dump = dump.replace(f"jurat_{role}", f"{self.name}_{role}")
            connection.execute(dump + "; RESET ALL")
            self._move_to_today(connection)
        return self

    def restore(self):
        copy_in = tables.copy_in

        def copy_in_as_of_today(files, sequences, connection):
            copy_in(files, sequences, connection)
            self._move_to_today(connection)

        with patch.object(tables, "copy_in", copy_in_as_of_today):
            restorer.restore(self.settings, Archive(self.files / "backup"), print)
        return self

    def _move_to_today(self, connection):
        """Moves every stored time by the same amount, but those that the audit chain's hashes cover."""
        taken_at = json.loads((self.files / "backup" / "backup.json").read_bytes())["taken_at"]
        connection.execute("SET LOCAL session_replication_role = replica")
        for table, column in connection.execute(
            "SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'"
            " AND data_type = 'timestamp with time zone' AND table_name <> 'audit_log'"
        ).fetchall():
            connection.execute(
                f'UPDATE {table} SET "{column}" = "{column}" + (now() - %s::interval - %s)',
                [OUTAGE, datetime.fromisoformat(taken_at)],
            )
        # A time that is more than a few minutes past is rightly missed, so these come just now.
        connection.execute("UPDATE schedules SET due_at = now() WHERE due_at IS NOT NULL")
        connection.execute("UPDATE firings SET due_at = now()")
        connection.execute("SET LOCAL session_replication_role = DEFAULT")

"""PostgreSQL in the data folder: on loopback only, with a generated password, and no Unix socket."""

import os
import pwd
import shutil
import signal
from pathlib import Path
from typing import Any

import psycopg

from cluster.local.ports import HOST
from cluster.local.private_files import secret_in, write_private
from cluster.local.servers.programs import POSTGRESQL
from cluster.local.servers.server import EmbeddedServer, failure

_OPTIONS = {
    "listen_addresses": HOST,
    "unix_socket_directories": "",
    "max_connections": "300",
    # These would put documents' names in the log, where no purge finds them.
    "log_error_verbosity": "terse",
    "log_min_error_statement": "panic",
}


def _account() -> pwd.struct_passwd | None:
    """Returns the account to run PostgreSQL as if this is root, which it refuses."""
    if os.geteuid() != 0:
        return None
    accounts = {account.pw_name: account for account in pwd.getpwall()}
    return accounts.get("jurat") or accounts.get("postgres") or pwd.getpwnam("nobody")


class Postgres(EmbeddedServer):
    name = "postgres"
    package = POSTGRESQL

    @property
    def url(self) -> str:
        return self._url("jurat")

    def _url(self, database: str) -> str:
        password = secret_in(self._data / "secrets" / "postgres.password")
        return f"postgresql://postgres:{password}@{HOST}:{self._port}/{database}"

    def _launch(self, programs: Path) -> None:
        folder = self._data / "postgres"
        if not folder.exists():
            self._initialise(programs, folder)
        # The process table has ended any earlier server, and after a reboot this file may name a stranger.
        (folder / "postmaster.pid").unlink(missing_ok=True)
        options = [f"--{name}={value}" for name, value in {**_OPTIONS, "port": self._port}.items()]
        self._run([programs / "postgres", *options], folder)

    def _initialise(self, programs: Path, folder: Path) -> None:
        draft = folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        password = draft / "password"
        write_private(password, secret_in(self._data / "secrets" / "postgres.password"))
        self._give_to_account(password)
        with password.open("rb") as source:
            # initdb wants an empty folder, and reads the password through its standard input.
            password.unlink()
            options = [
                "--auth=scram-sha-256",
                "--pwfile=/dev/stdin",
                "--username=postgres",
                "--encoding=UTF8",
            ]
            locale = ["--no-locale", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"]
            if self._run([programs / "initdb", *options, *locale], draft, stdin=source).wait():
                raise failure("PostgreSQL's folder could not be set up", self._log)
        draft.rename(folder)

    @staticmethod
    def _give_to_account(path: Path) -> None:
        if (account := _account()) and path.stat().st_uid != account.pw_uid:
            for each in (path, *path.rglob("*")):
                os.chown(each, account.pw_uid, account.pw_gid)

    def _run(self, command: list[str | Path], folder: Path, **options: Any) -> Any:
        self._give_to_account(folder)
        location = str(folder)
        if account := _account():
            # That account may not pass through the folders above. It starts inside, and finds it so.
            location = "/proc/self/cwd"
            options |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        env = {"PGDATA": location, "LC_ALL": "C", "TZ": "UTC"}
        return self._processes.start(
            self.name, command, log=self._log, env=env, stop_signal=signal.SIGINT, cwd=folder, **options
        )

    def _answers(self) -> bool:
        try:
            with psycopg.connect(self._url("postgres"), connect_timeout=2, autocommit=True) as connection:
                if not connection.execute("SELECT FROM pg_database WHERE datname = 'jurat'").rowcount:
                    connection.execute("CREATE DATABASE jurat")
        except psycopg.OperationalError as error:
            if "password authentication failed" in str(error):
                raise failure("secrets/postgres.password does not fit this database", self._log) from error
            return False
        return True

"""The runner's journal of calls begun and ended, each written to disk beforehand."""

import sqlite3
from pathlib import Path
from uuid import UUID, uuid4

from filelock import FileLock, Timeout

from jurat.effects.runners.protocol import RunnerReply
from jurat.infra.errors import Conflict

KEPT_DAYS = 30


class RunnerJournal:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = FileLock(folder / "lock", blocking=False, thread_local=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise Conflict("A runner of yours is already running on this computer. Stop it first.") from None
        self._database = sqlite3.connect(
            folder / "journal.sqlite", isolation_level=None, check_same_thread=False
        )
        self._database.executescript(f"""
            PRAGMA secure_delete = ON;
            CREATE TABLE IF NOT EXISTS journal (id TEXT NOT NULL);
            INSERT INTO journal SELECT '{uuid4()}' WHERE NOT EXISTS (SELECT * FROM journal);
            CREATE TABLE IF NOT EXISTS deeds (key TEXT PRIMARY KEY, reply TEXT, at DEFAULT CURRENT_TIMESTAMP);
            UPDATE deeds SET reply = NULL WHERE at < datetime('now', '-{KEPT_DAYS} days');
        """)
        self.id = UUID(self._database.execute("SELECT id FROM journal").fetchone()[0])

    def find(self, key: UUID) -> RunnerReply | None:
        found = self._database.execute("SELECT reply FROM deeds WHERE key = ?", [str(key)]).fetchone()
        if found and found[0] is None:
            return RunnerReply(
                id=key, ending="interrupted", detail="the runner stopped before it was known to end"
            )
        return RunnerReply.model_validate_json(found[0]) if found else None

    def begin(self, key: UUID) -> None:
        self._database.execute("INSERT INTO deeds (key) VALUES (?)", [str(key)])

    def end(self, key: UUID, reply: RunnerReply) -> None:
        sql = "INSERT OR REPLACE INTO deeds (key, reply) VALUES (?, ?)"
        self._database.execute(sql, [str(key), reply.model_dump_json()])

    def close(self) -> None:
        self._database.close()
        self._lock.release()

"""Transactions, either inside one tenant's row-level security or under the role that spans tenants."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, Self
from uuid import UUID

import psycopg
import pydantic_core
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import AsyncRowFactory
from psycopg.sql import SQL
from psycopg.types.json import Json
from psycopg_pool import PoolTimeout

from jurat.infra.cached_plans import CachedPlans
from jurat.infra.errors import DiskFull, Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.infra.lookups import LookupPipeline, Lookups
from jurat.infra.pools import Connection, Pool
from jurat.infra.queries import Params, Queries
from jurat.infra.signals import Signals

BACKUP_LOCK = 0x6A757261746B


@dataclass(frozen=True)
class DatabaseRole:
    """One of the two roles that the running product uses. Neither owns a table or bypasses row security."""

    role: str
    password: str
    conninfo: str

    @classmethod
    def of(cls, kind: Literal["app", "system"], url: str, keyring: Keyring) -> Self:
        # Roles belong to the whole server, so two installs on one server need names of their own.
        role = f"{conninfo_to_dict(url)['dbname']}_{kind}"
        password = keyring.derive(f"database role {role}").hex()
        return cls(role, password, make_conninfo(url, user=role, password=password, connect_timeout=5))


class Transaction(Queries):
    """Reads and writes on one connection."""

    def __init__(self, connection: Connection, opened_with: Any = None) -> None:
        self._connection = connection
        self.opened_with = opened_with
        """The value that its `opening` statement gave."""
        self._deferred: defaultdict[str, list[Params]] = defaultdict(list)
        self.due_jobs: set[str] = set()
        """The kinds of the jobs that are due once it commits."""

    def defer(self, sql: str, row: Params) -> None:
        """Queues `sql` to run in the commit's round trip. `{rows}` stands for all its rows, as JSON."""
        self._deferred[sql].append(row)

    async def commit(self) -> None:
        if not self._deferred:
            return await self._connection.commit()
        # In one order everywhere, so that two commits never wait for each other's locks.
        statements = [
            SQL(sql).format(rows=Json(rows, pydantic_core.to_json))
            for sql, rows in sorted(self._deferred.items())
        ]
        await self._connection.execute(SQL("; ").join([*statements, SQL("COMMIT")]), prepare=False)
        return None

    async def run(self, sql: str, /, **params: Any) -> int:
        return (await self._connection.execute(sql, params)).rowcount

    async def insert(self, table: str, /, on_conflict: str = "", returning: str = "true", **row: Any) -> Any:
        """Inserts a row given by column. Returns the value of `returning`, or None if nothing was written."""
        values = ", ".join(f"%({column})s" for column in row)
        conflict = on_conflict and f"ON CONFLICT {on_conflict}"
        sql = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values}) {conflict} RETURNING {returning}"
        return await self.value(sql, **row)

    async def upsert(self, table: str, key: str, /, returning: str = "true", **row: Any) -> Any:
        """Inserts a row, or updates the other given columns of the row with the same `key` columns."""
        changes = ", ".join(f"{it} = excluded.{it}" for it in row if it not in key.split(", "))
        return await self.insert(table, f"({key}) DO UPDATE SET {changes}", returning, **row)

    async def run_many(self, sql: str, rows: list[dict[str, Any]]) -> None:
        async with self._connection.cursor() as cursor:
            await cursor.executemany(sql, rows)

    async def _fetch(self, sql: str, params: Params, factory: AsyncRowFactory[Any]) -> list[Any]:
        return await (await self._connection.cursor(row_factory=factory).execute(sql, params)).fetchall()


class Database:
    def __init__(
        self, url: str, keyring: Keyring, *, connections: int = 4, redis_url: str | None = None
    ) -> None:
        self.job_signals = Signals(redis_url, "jurat.jobs")
        """Wakes job runners after a commit. NOTIFY would make all such commits queue for one lock."""
        self._app = Pool(DatabaseRole.of("app", url, keyring).conninfo, connections)
        self._system = Pool(DatabaseRole.of("system", url, keyring).conninfo, max(2, connections // 2))
        self._plans = CachedPlans()
        self._lookups = LookupPipeline(partial(self._connected, self._app))

    async def open(self) -> None:
        await self._app.open()
        await self._system.open()

    async def check(self) -> None:
        """Raises `Unavailable` unless both roles can run a statement."""
        for pool in (self._system, self._app):
            async with self._using(pool, "SELECT"):
                pass

    async def check_health(self) -> None:
        """Raises `Unhealthy` if only a new process can reach PostgreSQL again."""
        await self._app.check_health()
        await self._system.check_health()

    async def is_being_backed_up(self) -> bool:
        """Returns whether a backup is running. If none is, unreferenced blobs are safe to delete."""
        async with self.statement() as system:
            return not await system.value(f"SELECT pg_try_advisory_xact_lock_shared({BACKUP_LOCK})")

    async def close(self) -> None:
        await self._app.close()
        await self._system.close()
        await self.job_signals.close()

    def tenant(
        self, tenant: TenantId, *, snapshot: bool = False, opening: str = ""
    ) -> AbstractAsyncContextManager[Transaction]:
        """Opens a transaction that sees only one tenant's rows.

        With `snapshot`, every statement sees the same moment and none may write. `opening` is a first
        statement with no parameters, which costs no round trip of its own.
        """
        mode = "ISOLATION LEVEL REPEATABLE READ, READ ONLY" if snapshot else ""
        # Written into the text to save a round trip. Parsed again, so that it can only be a UUID.
        begin = f"BEGIN {mode}; SET LOCAL jurat.tenant = '{UUID(int=tenant.int)}'; {opening}"
        return self._using(self._app, begin)

    def lookups(self, tenant: TenantId) -> Lookups:
        """Returns the cheapest way to read a few of one tenant's rows. Each query sees its own moment."""
        return Lookups(self._lookups, tenant)

    def system(self) -> AbstractAsyncContextManager[Transaction]:
        """Opens a transaction across tenants: for credential lookup, new tenants, and finding work."""
        return self._using(self._system, "BEGIN")

    def statement(self) -> AbstractAsyncContextManager[Transaction]:
        """Opens an autocommit connection across tenants, on which a statement costs one round trip."""
        return self._using(self._system, None)

    @asynccontextmanager
    async def _using(self, pool: Pool, begin: str | None) -> AsyncIterator[Transaction]:
        async with self._connected(pool) as connection:
            opened_with = None
            if begin:
                cursor = await (await connection.execute(begin.encode(), prepare=False)).set_result(-1)
                if cursor.rowcount > 0 and cursor.description:
                    (opened_with,) = await anext(cursor)
            yield (tx := Transaction(connection, opened_with))
            await tx.commit()
            if tx.due_jobs:
                self.job_signals.hint(tx.due_jobs, within_s=0.02)

    @asynccontextmanager
    async def _connected(self, pool: Pool) -> AsyncIterator[Connection]:
        """Lends a connection, and turns the driver's outages into Jurat's errors."""
        task = asyncio.current_task()
        cancellations = task.cancelling() if task else 0
        try:
            connection = await pool.borrow()
            try:
                await self._plans.expire(connection)
                yield connection
            finally:
                await pool.give_back(connection)
        except psycopg.errors.DiskFull as error:
            raise DiskFull("PostgreSQL's disk is full. Try again when the operator has made room.") from error
        except PoolTimeout as error:
            raise Unavailable("No connection to PostgreSQL could be had in time. Try again.") from error
        except psycopg.OperationalError as error:
            # If the server vanished without hanging up, each idle connection would fail one more request.
            await pool.replace_broken()
            raise Unavailable("PostgreSQL did not complete the request. Try again shortly.") from error
        finally:
            # The driver can swallow a cancellation that arrives together with a reply.
            if task and task.cancelling() > cancellations:
                raise asyncio.CancelledError

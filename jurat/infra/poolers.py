"""Connections that work through a pooler such as PgBouncer, which lends a session for one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg

# A pooler makes up the process id that it gives a client at login.
_SERVER_PROCESS = "SELECT pg_backend_pid()"


def connect(url: str, *, autocommit: bool = False, timeout_s: int = 10) -> psycopg.Connection[Any]:
    """Opens a connection that prepares no statement, since that would outlive its transaction."""
    return psycopg.connect(url, autocommit=autocommit, connect_timeout=timeout_s, prepare_threshold=None)


def is_pooled(connection: psycopg.Connection[Any]) -> bool:
    return connection.execute(_SERVER_PROCESS).fetchone() != (connection.info.backend_pid,)


async def stop_preparing_if_pooled(connection: psycopg.AsyncConnection[Any]) -> None:
    if await (await connection.execute(_SERVER_PROCESS)).fetchone() != (connection.info.backend_pid,):
        connection.prepare_threshold = None


@contextmanager
def lock_holder(url: str) -> Iterator[psycopg.Connection[Any]]:
    """Opens a transaction to hold advisory locks. A session's lock would be left behind in a pooler."""
    with connect(url) as connection:
        connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield connection

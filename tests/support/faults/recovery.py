"""What has to be true again once the faults have stopped."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import psycopg

from tests.support.faults.documents import Probe

_LEFTOVERS = {
    "failed jobs": "jobs WHERE error IS NOT NULL",
    "overdue jobs": "jobs WHERE free_at < now() - interval '3 s'",
    "unchained audit entries": "audit_log WHERE position IS NULL AND at < now() - interval '5 s'",
    "deleted documents": "documents WHERE deleted_at IS NOT NULL",
    "retired segments": "segments WHERE retired",
    "ingest backlog": "backlog",
    "unfinished runs": "runs WHERE status IN ('CREATED', 'RUNNING')",
    "lost files": "lost_files",
}
_OPEN_TRANSACTIONS = (
    "pg_stat_activity WHERE state = 'idle in transaction' AND state_change < now() - interval '3 s'"
)


async def _has_none(url: str, rows: str) -> bool:
    with suppress(psycopg.OperationalError):
        async with await psycopg.AsyncConnection.connect(url) as connection:
            return not (await connection.execute(f"SELECT FROM {rows} LIMIT 1")).rowcount
    return False


def database_probes(url: str, tenants: list[str]) -> dict[str, Probe]:
    """Returns checks that the tenants' background work has all been done."""
    theirs = f"tenant_id IN (SELECT tenant_id FROM tenants WHERE name IN {tuple(tenants)})"
    probes: dict[str, Probe] = {
        name: partial(_has_none, url, f"(SELECT tenant_id FROM {rows}) found WHERE {theirs}")
        for name, rows in _LEFTOVERS.items()
    }
    return probes | {"open transactions": partial(_has_none, url, _OPEN_TRANSACTIONS)}


async def still_failing(seconds: float, *stages: Callable[[], Mapping[str, Probe]]) -> list[str]:
    """Repeats each probe until it passes, one stage after another. Returns those left after `seconds`."""
    passed = set()

    async def repeat(name: str, probe: Probe) -> None:
        while not await probe():  # noqa: ASYNC110
            await asyncio.sleep(1)
        passed.add(name)

    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            for stage in stages:
                await asyncio.gather(*(repeat(*it) for it in stage().items()))
    return [name for stage in stages for name in stage() if name not in passed]

"""The gauges that are read from PostgreSQL at each request for the metrics."""

from dataclasses import dataclass

from jurat.effects.classes import IN_DOUBT
from jurat.infra import jobs
from jurat.infra.database import Database
from jurat.infra.metrics import DEAD_JOBS, OPEN_BREAKERS, QUEUE_AGE, QUEUE_DEPTH, UNKNOWN_OUTCOMES

_QUEUES = {"runs": "runs", "ingest": "backlog", "reconciliation": "actions", "jobs": "jobs"}


@dataclass(frozen=True)
class _Queue:
    depth: int
    age: float


async def gauges(database: Database) -> dict[str, float]:
    found: dict[str, float] = {}
    async with database.statement() as system:
        for name, table in _QUEUES.items():
            queue = await system.one(
                _Queue,
                "SELECT count(*) AS depth, coalesce(extract(epoch FROM now() - min(due_at)), 0)::float8"
                f" AS age FROM {table} WHERE due_at <= now()",
            )
            found |= {QUEUE_DEPTH.series((name,)): queue.depth, QUEUE_AGE.series((name,)): queue.age}
        found[DEAD_JOBS.series(())] = sum((await jobs.count_dead(system)).values())
        for state in IN_DOUBT:
            sql = "SELECT count(*) FROM actions WHERE state = %(state)s"
            found[UNKNOWN_OUTCOMES.series((state,))] = await system.value(sql, state=state.value)
        for owner in ("tenant", "operator"):
            sql = f"SELECT count(*) FROM {owner}_models WHERE open_until > now()"
            found[OPEN_BREAKERS.series((owner,))] = await system.value(sql)
    return found

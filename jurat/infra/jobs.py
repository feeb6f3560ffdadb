"""The job queue: one row for each piece of background work, unique on (tenant, kind, key).

A job is enqueued in the transaction that makes it necessary, and is run at least once by a `JobRunner`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import TenantId
from jurat.infra.pagination import Page, PageRequest

When = datetime | timedelta
"""A time, or a delay on the database's clock."""

LEASE = timedelta(seconds=10)
PAUSES_S = (1, 2, 4, 8, 15, 30, 30, 30, 30)
"""The backoff after each consecutive failure. A job that fails once more is dead."""
DEAD_PAUSE_S = 600
"""The pause between retries of a dead job, which go on so that none is lost to an outage."""

_INSERT = """
    INSERT INTO jobs AS j (tenant_id, kind, key, payload, due_at)
    SELECT DISTINCT ON (1, 2, 3) coalesce(tenant, current_setting('jurat.tenant', true)::uuid), kind, key,
           payload, coalesce(at, now() + delay * interval '1 second')
    FROM json_to_recordset({rows})
         AS (tenant uuid, kind text, key text, payload jsonb, at timestamptz, delay float8)
    ORDER BY 1, 2, 3, 5 ON CONFLICT (tenant_id, kind, key) DO
"""
_ENQUEUE = _INSERT + "UPDATE SET due_at = least(j.due_at, excluded.due_at), payload = excluded.payload"
_ENSURE = _INSERT + "NOTHING"


@dataclass(frozen=True)
class Job:
    id: UUID
    tenant_id: TenantId
    kind: str
    key: str
    payload: Any
    attempts: int
    """The attempts since its last success, including this one."""
    was_abandoned: bool
    """Whether the lease of its last attempt ran out."""
    age: timedelta
    lease: UUID

    @property
    def subject(self) -> UUID:
        """Returns the key as a UUID, for job kinds whose keys are ids."""
        return UUID(self.key)


@dataclass(frozen=True)
class DeadJob:
    id: UUID
    tenant_id: TenantId
    tenant: str
    kind: str
    key: str
    attempts: int
    error: str
    failed_at: datetime


def _time(when: When | None) -> dict[str, object]:
    if isinstance(when, timedelta):
        return {"at": None, "delay": when.total_seconds()}
    return {"at": when, "delay": None}


def enqueue(
    tx: Transaction, kind: str, key: object = "", *, when: When = timedelta(), payload: Any = None
) -> None:
    """Makes the job due by `when`, as the transaction commits. If it is running, it runs once more.

    The earliest time and the latest payload prevail. A payload is JSON, and holds no document's text.
    """
    tx.defer(_ENQUEUE, {"kind": kind, "key": str(key), "payload": payload, **_time(when)})
    if when == timedelta():
        tx.due_jobs.add(kind)


def ensure(tx: Transaction, kind: str, *, when: When = timedelta(), tenant: TenantId | None = None) -> None:
    """Enqueues the tenant's one job of this kind, unless it exists.

    It takes no lock and wakes no runner, so it suits what every request does. A job that is just ending can
    miss the change, so the kind needs a sweep.
    """
    tx.defer(_ENSURE, {"tenant": tenant, "kind": kind, "key": "", **_time(when)})


async def due_kinds(system: Transaction, kinds: list[str]) -> list[str]:
    return await system.values(
        "SELECT k FROM unnest(%(kinds)s::text[]) k"
        " WHERE (SELECT min(free_at) FROM jobs WHERE kind = k) <= now()",
        kinds=kinds,
    )


async def claim(
    system: Transaction, kind: str, running: Mapping[UUID, TenantId], *, most: int, share: int
) -> list[Job]:
    """Leases up to `most` due jobs, the tenants taking turns, so that none has over `share` running.

    The recursion skips through the index from one tenant to the next, so that a long queue costs nothing.
    """
    return await system.rows(
        Job,
        """
        WITH RECURSIVE queues(tenant) AS (
            (SELECT tenant_id FROM jobs WHERE kind = %(kind)s ORDER BY tenant_id LIMIT 1)
            UNION ALL
            SELECT (SELECT tenant_id FROM jobs WHERE kind = %(kind)s AND tenant_id > q.tenant
                    ORDER BY tenant_id LIMIT 1)
            FROM queues q WHERE q.tenant IS NOT NULL
        ), picked AS MATERIALIZED (
            SELECT j.id AS chosen, j.lease IS NOT NULL AS was_abandoned FROM queues q,
            LATERAL (SELECT cardinality(array_positions(%(tenants)s::uuid[], q.tenant)) AS busy) b,
            LATERAL (SELECT id, free_at, lease FROM jobs
                     WHERE kind = %(kind)s AND tenant_id = q.tenant AND free_at <= now()
                       AND id <> ALL(%(running)s::uuid[])
                     ORDER BY free_at LIMIT greatest(%(share)s - busy, 0) FOR UPDATE SKIP LOCKED) j
            ORDER BY busy + row_number() OVER (PARTITION BY q.tenant ORDER BY j.free_at), random()
            LIMIT %(most)s
        )
        UPDATE jobs SET due_at = NULL, lease = gen_random_uuid(), leased_until = now() + %(lease)s,
                        attempts = attempts + 1
        FROM picked WHERE id = chosen
        RETURNING id, tenant_id, kind, key, payload, attempts, was_abandoned, now() - created_at AS age, lease
        """,
        kind=kind,
        running=list(running),
        tenants=list(running.values()),
        most=most,
        share=share,
        lease=LEASE,
    )


async def renew(system: Transaction, running: list[Job]) -> None:
    await system.run(
        "UPDATE jobs SET leased_until = now() + %(lease)s WHERE id IN ("
        " SELECT id FROM jobs WHERE id = ANY(%(ids)s) AND lease = ANY(%(leases)s) FOR UPDATE SKIP LOCKED)",
        ids=[job.id for job in running],
        leases=[job.lease for job in running],
        lease=LEASE,
    )


async def finish(system: Transaction, job: Job, again: When | None) -> None:
    """Deletes the job, unless it is to run `again` or was enqueued while it ran."""
    mine = {"id": job.id, "lease": job.lease}
    if again is None and await system.run(
        "DELETE FROM jobs WHERE (id, lease) = (%(id)s, %(lease)s) AND due_at IS NULL", **mine
    ):
        return
    await system.run(
        "UPDATE jobs SET lease = NULL, leased_until = NULL, attempts = 0, error = NULL, died_at = NULL,"
        " due_at = least(due_at, %(at)s::timestamptz, now() + %(delay)s::float8 * interval '1 second')"
        " WHERE (id, lease) = (%(id)s, %(lease)s)",
        **mine,
        **_time(again),
    )


async def fail(system: Transaction, job: Job, error: str) -> None:
    """Records a failure and schedules a retry with backoff, or marks the job dead."""
    is_dead = job.attempts > len(PAUSES_S)
    await system.run(
        "UPDATE jobs SET lease = NULL, leased_until = NULL, error = %(error)s,"
        " died_at = CASE WHEN %(is_dead)s THEN now() END, due_at = now() + %(pause)s * interval '1 second'"
        " WHERE (id, lease) = (%(id)s, %(lease)s)",
        id=job.id,
        lease=job.lease,
        error=error.replace("\0", "")[:1000],
        is_dead=is_dead,
        pause=DEAD_PAUSE_S if is_dead else PAUSES_S[job.attempts - 1],
    )


async def release(system: Transaction, job: Job) -> None:
    """Gives the job back without counting the attempt."""
    await system.run(
        "UPDATE jobs SET lease = NULL, leased_until = NULL, attempts = attempts - 1, due_at = now()"
        " WHERE (id, lease) = (%(id)s, %(lease)s)",
        id=job.id,
        lease=job.lease,
    )


async def dead(system: Transaction, paging: PageRequest) -> Page[DeadJob]:
    """Lists the dead jobs of every tenant."""
    rows = await system.rows(
        DeadJob,
        "SELECT id, tenant_id, t.name AS tenant, kind, key, attempts, error, died_at AS failed_at"
        " FROM jobs JOIN tenants t USING (tenant_id) WHERE died_at IS NOT NULL AND id > %(first)s"
        " ORDER BY id LIMIT %(limit)s",
        first=paging.after_id or UUID(int=0),
        **paging.params,
    )
    return paging.page(rows, lambda job: str(job.id))


async def count_dead(system: Transaction) -> dict[str, int]:
    """Counts the dead jobs of each kind that has any."""
    return await system.mapping("SELECT kind, count(*) FROM jobs WHERE died_at IS NOT NULL GROUP BY kind")


async def retry(system: Transaction, job: UUID | None) -> int:
    """Makes a dead job, or all with None, due at once with its attempts restored. Returns how many."""
    revived = await system.run(
        "UPDATE jobs SET due_at = now(), attempts = 0, died_at = NULL"
        " WHERE died_at IS NOT NULL AND id = coalesce(%(id)s, id)",
        id=job,
    )
    if job and not revived:
        raise NotFound(f"There is no dead job {job}. It may have succeeded since.")
    return revived

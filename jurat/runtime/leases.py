"""Leases on runs. A worker has one lease for all its runs, and each claim raises that run's fence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

import pydantic_core

from jurat.infra.database import Transaction
from jurat.infra.ids import KeyId, RunId, TenantId, UserId


@dataclass(frozen=True)
class ClaimedRun:
    tenant_id: TenantId
    id: RunId
    user_id: UserId
    key_id: KeyId
    session: str | None
    graph: str
    brief: str
    fence: int
    signals: int
    cancelled: bool
    created: float

    @cached_property
    def name(self) -> str:
        return str(self.id)


@dataclass(frozen=True)
class RunLease:
    id: RunId
    fence: int
    signals: int
    cancelled: bool


async def renew(system: Transaction, worker: UUID, seconds: float) -> list[RunLease]:
    """Renews the worker's lease, and returns the runs that the database says it holds."""
    return await system.rows(
        RunLease,
        """
        WITH renewed AS (
            INSERT INTO run_workers VALUES (%(worker)s, now() + %(seconds)s * interval '1 second')
            ON CONFLICT (id) DO UPDATE SET leased_until = excluded.leased_until)
        SELECT id, fence, signals, cancelled FROM runs WHERE worker = %(worker)s
        """,
        worker=worker,
        seconds=seconds,
    )


async def claim(
    system: Transaction, worker: UUID, shares: Mapping[TenantId, int], share: int, most: int
) -> list[ClaimedRun]:
    """Claims the oldest due runs of each tenant, up to its entry in `shares` or else `share`.

    The recursion skips through the index from one tenant to the next, so that a long queue costs nothing.
    """
    return await system.rows(
        ClaimedRun,
        """
        WITH RECURSIVE queues(tenant) AS (
            (SELECT tenant_id FROM runs WHERE due_at IS NOT NULL ORDER BY tenant_id LIMIT 1)
            UNION ALL
            SELECT (SELECT tenant_id FROM runs WHERE due_at IS NOT NULL AND tenant_id > q.tenant
                    ORDER BY tenant_id LIMIT 1)
            FROM queues q WHERE q.tenant IS NOT NULL
        ), picked AS (
            SELECT r.place FROM queues q, LATERAL (
                SELECT ctid AS place, due_at FROM runs WHERE tenant_id = q.tenant AND due_at <= now()
                ORDER BY due_at LIMIT coalesce((%(shares)s::jsonb ->> q.tenant::text)::int, %(share)s)
                FOR NO KEY UPDATE SKIP LOCKED) r
            ORDER BY row_number() OVER (PARTITION BY q.tenant ORDER BY r.due_at), r.due_at LIMIT %(most)s
        )
        UPDATE runs SET worker = %(worker)s, fence = fence + 1, due_at = NULL, status = 'RUNNING'
        WHERE ctid = ANY(ARRAY(SELECT place FROM picked))
        RETURNING tenant_id, id, user_id, key_id, session, graph, brief, fence, signals, cancelled,
                  extract(epoch FROM created_at)::float8 AS created
        """,
        worker=worker,
        shares=pydantic_core.to_json({str(tenant): each for tenant, each in shares.items()}).decode(),
        share=share,
        most=most,
    )


_REQUEUE = """
    UPDATE runs SET worker = NULL, fence = fence + 1, due_at = now() WHERE (tenant_id, id) IN (
        SELECT tenant_id, id FROM runs r WHERE worker IS NOT NULL AND {} FOR NO KEY UPDATE SKIP LOCKED)
"""


async def give_back(system: Transaction, worker: UUID, runs: Sequence[RunLease]) -> int:
    return await system.run(
        _REQUEUE.format(
            "worker = %(worker)s"
            " AND (id, fence) IN (SELECT * FROM unnest(%(ids)s::uuid[], %(fences)s::bigint[]))"
        ),
        worker=worker,
        ids=[run.id for run in runs],
        fences=[run.fence for run in runs],
    )


async def sweep(system: Transaction) -> int:
    """Puts the runs of workers whose lease has ended back in the queue. Any number of sweeps may overlap."""
    return await system.run(
        "WITH forgotten AS (DELETE FROM run_workers WHERE leased_until < now() - interval '1 hour')"
        + _REQUEUE.format(
            "NOT EXISTS (SELECT FROM run_workers w WHERE w.id = r.worker AND w.leased_until > now())"
        )
    )


async def resign(system: Transaction, worker: UUID) -> None:
    await system.run("DELETE FROM run_workers WHERE id = %(worker)s", worker=worker)

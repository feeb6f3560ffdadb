"""Relays a worker's call to a runner's connection, and the reply back, through PostgreSQL."""

from contextlib import aclosing, suppress
from dataclasses import dataclass
from uuid import UUID

from jurat.effects.runners.protocol import RELAY_S, RunnerReply, RunnerRequest
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import Unavailable
from jurat.infra.ids import TenantId
from jurat.infra.jobs import Job
from jurat.infra.signals import Signals
from jurat.infra.tasks import shielded

ABANDONED = "runner_calls WHERE deadline < now() - interval '10 s'"


def topic_of(connection_or_call: UUID) -> str:
    return f"runner/{connection_or_call}"


@dataclass(frozen=True)
class Unanswered:
    was_taken: bool


@dataclass(frozen=True)
class _Row:
    reply: str | None
    taken: bool


async def ask(
    database: Database, signals: Signals, tenant: TenantId, connection: UUID, call: RunnerRequest
) -> RunnerReply | Unanswered:
    """Queues a call for the runner and awaits its reply. Gives up as soon as the connection is gone."""
    is_awaited = """
        SELECT reply IS NULL AND deadline > clock_timestamp() AND EXISTS (
            SELECT FROM runners WHERE connection = c.connection AND online_until > clock_timestamp())
        FROM runner_calls c WHERE id = %(id)s
    """
    found = None
    try:
        async with database.tenant(tenant) as tx:
            await tx.run(
                "INSERT INTO runner_calls (id, connection, action_id, request, deadline)"
                f" VALUES (%(id)s, %(connection)s, %(action)s, %(request)s,"
                f" clock_timestamp() + interval '{RELAY_S} s')",
                id=call.id,
                connection=connection,
                action=call.key,
                request=call.model_dump_json(),
            )
        signals.hint([topic_of(connection)])
        async with aclosing(signals.wakeups(topic_of(call.id))) as wakeups:
            async for _ in wakeups:
                with suppress(Unavailable):
                    async with database.tenant(tenant) as tx:
                        if not await tx.value(is_awaited, id=call.id):
                            break
    finally:
        with suppress(Unavailable):
            found = await shielded(_withdraw(database, tenant, call.id))
    if found and found.reply:
        return RunnerReply.model_validate_json(found.reply)
    return Unanswered(was_taken=found is None or found.taken)


async def _withdraw(database: Database, tenant: TenantId, call: UUID) -> _Row | None:
    async with database.tenant(tenant) as tx:
        return await tx.first(
            _Row, "DELETE FROM runner_calls WHERE id = %(id)s RETURNING reply, taken", id=call
        )


async def take(tx: Transaction, connection: UUID) -> list[RunnerRequest]:
    """Claims the connection's new calls. Each is given out once, and committed as taken before it is sent."""
    requests = await tx.values(
        "UPDATE runner_calls SET taken = true WHERE connection = %(id)s AND NOT taken"
        " AND deadline > clock_timestamp() RETURNING request",
        id=connection,
    )
    return list(map(RunnerRequest.model_validate_json, requests))


async def withdrawn(tx: Transaction, connection: UUID) -> list[UUID]:
    return await tx.values(
        "SELECT a.id FROM runner_calls c JOIN actions a ON a.id = c.action_id"
        " WHERE connection = %(id)s AND taken AND reply IS NULL AND withdrawn",
        id=connection,
    )


async def answer(tx: Transaction, connection: UUID, reply: RunnerReply) -> None:
    await tx.run(
        "UPDATE runner_calls SET reply = %(reply)s WHERE (id, connection) = (%(id)s, %(connection)s)",
        id=reply.id,
        connection=connection,
        reply=reply.model_dump_json(),
    )


async def drop_abandoned(database: Database, job: Job) -> None:
    """Deletes the calls whose worker died. They can hold a document's text."""
    async with database.tenant(job.tenant_id) as tx:
        await tx.run(f"DELETE FROM {ABANDONED}")

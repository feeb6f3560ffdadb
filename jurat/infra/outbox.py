"""The transactional outbox: events that are committed together with the change that they report."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.ids import TenantId

NOTICE_JOB = "notice"


async def publish(tx: Transaction, topic: str, subjects: Sequence[UUID]) -> None:
    await tx.run(
        "INSERT INTO outbox (topic, subject) SELECT %(topic)s, unnest(%(subjects)s::uuid[])",
        topic=topic,
        subjects=list(subjects),
    )


def notify(tx: Transaction, topic: str, subject: UUID) -> None:
    """Enqueues the job that tells the tenant's callbacks, and any approvers, of an event."""
    jobs.enqueue(tx, NOTICE_JOB, uuid4(), payload={"topic": topic, "subject": subject})


async def announce(tx: Transaction, topic: str, subject: UUID) -> None:
    """Enqueues the notification of an event, but only if a callback listens for its topic."""
    if await tx.run("SELECT FROM outbox_listeners WHERE topic = %(topic)s", topic=topic):
        notify(tx, topic, subject)


async def listen_for(tx: Transaction, topics: Sequence[str]) -> None:
    await tx.run("DELETE FROM outbox_listeners")
    await tx.run(
        "INSERT INTO outbox_listeners (topic) SELECT unnest(%(topics)s::text[])", topics=list(topics)
    )


async def tenants_with_news(system: Transaction, topic: str) -> list[TenantId]:
    return await system.values("SELECT DISTINCT tenant_id FROM outbox WHERE topic = %(topic)s", topic=topic)


async def take(tx: Transaction, topic: str, limit: int) -> list[UUID]:
    """Removes the oldest events and returns their subjects. A rollback puts them back."""
    return await tx.values(
        """
        DELETE FROM outbox WHERE id IN (
            SELECT id FROM outbox WHERE topic = %(topic)s ORDER BY id LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
        RETURNING subject
        """,
        topic=topic,
        limit=limit,
    )

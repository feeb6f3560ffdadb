"""Enqueues the notification of an event to a tenant's callbacks, in the transaction that causes it."""

from collections.abc import Sequence
from uuid import UUID, uuid4

from jurat.infra import jobs
from jurat.infra.database import Transaction

NOTICE_JOB = "notice"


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

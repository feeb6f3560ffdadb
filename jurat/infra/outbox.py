"""News from one owner to a later one, committed with the change that it tells of."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.ids import TenantId


async def publish(tx: Transaction, topic: str, subjects: Sequence[UUID]) -> None:
    await tx.run(
        "INSERT INTO outbox (topic, subject) SELECT %(topic)s, unnest(%(subjects)s::uuid[])",
        topic=topic,
        subjects=list(subjects),
    )


async def announce(tx: Transaction, topic: str, subject: UUID) -> None:
    """As `publish`, for news that is worth a row only where the tenant listens for it."""
    await tx.run(
        "INSERT INTO outbox (topic, subject) SELECT topic, %(subject)s FROM outbox_listeners"
        " WHERE topic = %(topic)s",
        topic=topic,
        subject=subject,
    )


async def listen_for(tx: Transaction, topics: Sequence[str]) -> None:
    await tx.run("DELETE FROM outbox_listeners")
    await tx.run(
        "INSERT INTO outbox_listeners (topic) SELECT unnest(%(topics)s::text[])", topics=list(topics)
    )


@dataclass(frozen=True)
class Waiting:
    tenant_id: TenantId
    topic: str


async def waiting(system: Transaction, topics: Sequence[str]) -> list[Waiting]:
    return await system.rows(
        Waiting,
        "SELECT DISTINCT tenant_id, topic FROM outbox WHERE topic = ANY(%(topics)s)",
        topics=list(topics),
    )


async def tenants_with_news(system: Transaction, topic: str) -> list[TenantId]:
    return await system.values("SELECT DISTINCT tenant_id FROM outbox WHERE topic = %(topic)s", topic=topic)


async def take(tx: Transaction, topic: str, limit: int) -> list[UUID]:
    """The subjects of the oldest news. It comes back if the transaction that acts on it does not commit."""
    return await tx.values(
        """
        DELETE FROM outbox WHERE id IN (
            SELECT id FROM outbox WHERE topic = %(topic)s ORDER BY id LIMIT %(limit)s FOR UPDATE SKIP LOCKED)
        RETURNING subject
        """,
        topic=topic,
        limit=limit,
    )

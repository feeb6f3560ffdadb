"""News from one owner to a later one, committed with the change that it tells of."""

from collections.abc import Sequence
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.ids import TenantId


async def publish(tx: Transaction, topic: str, subjects: Sequence[UUID]) -> None:
    await tx.run(
        "INSERT INTO outbox (topic, subject) SELECT %(topic)s, unnest(%(subjects)s::uuid[])",
        topic=topic,
        subjects=list(subjects),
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

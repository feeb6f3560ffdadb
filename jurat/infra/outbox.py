"""The transactional outbox: events that are committed together with the change that they report."""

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


async def tenants_with_events(system: Transaction, topic: str) -> list[TenantId]:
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

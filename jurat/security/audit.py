"""The append-only record of changes. It holds ids, never a document's name or text."""

from uuid import UUID

from psycopg.types.json import Jsonb

from jurat.infra.database import Transaction
from jurat.infra.ids import UserId


async def record(tx: Transaction, actor: UserId | None, event: str, subject: UUID, **detail: object) -> None:
    """`actor` is None for the operator and for Jurat's own upkeep."""
    await tx.run(
        "INSERT INTO audit_log (actor, event, subject, detail)"
        " VALUES (%(actor)s, %(event)s, %(subject)s, %(detail)s)",
        actor=actor,
        event=event,
        subject=subject,
        detail=Jsonb({name: str(value) for name, value in detail.items()}),
    )

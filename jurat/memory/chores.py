"""The sessions whose facts or summary may need work, which is done after their runs have ended."""

from dataclasses import dataclass
from datetime import timedelta

from jurat.infra.database import Transaction
from jurat.infra.ids import KeyId, SessionId, TenantId

_LEASE = timedelta(minutes=5)


@dataclass(frozen=True)
class Chore:
    tenant_id: TenantId
    session_id: SessionId
    key_id: KeyId
    turns_shown: int | None
    """How many turns its graph shows whole. None if it wants no summary."""
    asked: int


async def ask(tx: Transaction, session: SessionId, key: KeyId, turns_shown: int | None) -> None:
    await tx.run(
        "INSERT INTO memory_chores AS c (session_id, key_id, turns_shown) VALUES (%(id)s, %(key)s, %(shown)s)"
        " ON CONFLICT (tenant_id, session_id) DO UPDATE"
        " SET key_id = %(key)s, turns_shown = %(shown)s, asked = c.asked + 1",
        id=session,
        key=key,
        shown=turns_shown,
    )


async def claim(system: Transaction, most: int) -> list[Chore]:
    return await system.rows(
        Chore,
        "UPDATE memory_chores SET due_at = now() + %(lease)s WHERE (tenant_id, session_id) IN ("
        " SELECT tenant_id, session_id FROM memory_chores WHERE due_at <= now()"
        " ORDER BY due_at LIMIT %(most)s FOR UPDATE SKIP LOCKED)"
        " RETURNING tenant_id, session_id, key_id, turns_shown, asked",
        lease=_LEASE,
        most=most,
    )


async def finish(tx: Transaction, chore: Chore) -> None:
    """One that was asked for again meanwhile is due at once."""
    sql = "DELETE FROM memory_chores WHERE (session_id, asked) = (%(id)s, %(asked)s)"
    if not await tx.run(sql, id=chore.session_id, asked=chore.asked):
        await tx.run("UPDATE memory_chores SET due_at = now() WHERE session_id = %(id)s", id=chore.session_id)

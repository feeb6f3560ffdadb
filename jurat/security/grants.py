"""Grants: a person's approval of one exact action. A grant never replaces authorization."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.security.transactions import AuthorizedTransaction


@dataclass(frozen=True)
class Approved:
    """What a grant is bound to."""

    action: UUID
    hash: str
    tool_version: str


@dataclass(frozen=True)
class Grant:
    id: UUID
    approver: str
    is_expired: bool
    is_revoked: bool


async def add(auth: AuthorizedTransaction, grant: UUID, approved: Approved, expires_at: datetime) -> None:
    await auth.tx.insert(
        "grants",
        on_conflict="DO NOTHING",
        id=grant,
        action_id=approved.action,
        action_hash=approved.hash,
        tool_version=approved.tool_version,
        approver=auth.principal.user,
        expires_at=expires_at,
    )


async def revoke(tx: Transaction, grant: UUID) -> None:
    await tx.run("UPDATE grants SET revoked_at = now() WHERE id = %(id)s AND revoked_at IS NULL", id=grant)


async def locked(tx: Transaction, approved: Approved) -> list[Grant]:
    """Returns the action's grants, locked so that none is revoked before the transaction ends."""
    return await tx.rows(
        Grant,
        "SELECT id, approver, expires_at <= clock_timestamp() AS is_expired,"
        " revoked_at IS NOT NULL AS is_revoked FROM grants"
        " WHERE (action_id, action_hash, tool_version) = (%(action)s, %(hash)s, %(tool_version)s) FOR SHARE",
        **vars(approved),
    )

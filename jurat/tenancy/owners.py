"""Ensures that every tenant keeps an owner who can log in."""

from dataclasses import dataclass
from typing import Self

from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.ids import UserId
from jurat.tenancy.accounts import CAN_LOG_IN


class LastOwner(Conflict):
    code = "last-owner"

    @classmethod
    def of(cls, tenant: str) -> Self:
        return cls(
            f"The tenant {tenant!r} must keep an owner who can log in, and this is the last one."
            " First make someone else an owner, who has a password or single sign-on."
        )


@dataclass(frozen=True)
class Dependent:
    tenant: str
    members: int


async def dependents(tx: Transaction, user: UserId) -> list[Dependent]:
    """Returns the tenants that the user owns, and in which no other owner can log in.

    In a tenant's transaction only that tenant is looked at. The caller holds their epochs exclusively.
    """
    return await tx.rows(
        Dependent,
        f"""
        SELECT t.name AS tenant, (SELECT count(*) FROM memberships WHERE tenant_id = t.tenant_id) AS members
        FROM memberships own JOIN tenants t USING (tenant_id)
        WHERE own.user_id = %(user)s AND own.role = 'owner' AND NOT EXISTS (
            SELECT FROM memberships m JOIN users u ON u.id = m.user_id
            WHERE m.tenant_id = t.tenant_id AND m.role = 'owner' AND u.id <> %(user)s AND {CAN_LOG_IN})
        ORDER BY t.name
        """,
        user=user,
    )


async def check_replaceable(tx: Transaction, owner: UserId) -> None:
    """Raises unless the transaction's tenant can do without this owner."""
    can_log_in = await tx.value(f"SELECT {CAN_LOG_IN} FROM users u WHERE id = %(id)s", id=owner)
    if can_log_in and (found := await dependents(tx, owner)):
        raise LastOwner.of(found[0].tenant)
    # A tenant that only programs use has owners with keys alone.
    if not await tx.value(
        "SELECT count(*) FROM memberships JOIN users u ON u.id = user_id"
        " WHERE role = 'owner' AND u.id <> %(id)s AND NOT u.disabled",
        id=owner,
    ):
        raise Conflict("A tenant must keep an owner. Make someone else an owner first.")

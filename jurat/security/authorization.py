"""The one function that decides whether a principal may do something."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Self
from uuid import UUID

from jurat.infra.errors import Forbidden, NotFound, Unauthenticated
from jurat.infra.ids import KeyId, SpaceId, TenantId, UserId
from jurat.security import cedar
from jurat.security.cedar import TENANT, CedarVerdict, Entity
from jurat.security.policies import Policy


class Role(StrEnum):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"
    VIEWER = "viewer"

    def at_most(self, ceiling: "Role") -> "Role":
        return max(self, ceiling, key=list(Role).index)


class Action(StrEnum):
    READ = "read"
    WRITE = "write"
    CONFIGURE = "configure"
    MANAGE_MEMBERS = "manage_members"
    MANAGE_OWNERS = "manage_owners"
    MANAGE_POLICY = "manage_policy"
    RECONCILE = "reconcile"
    READ_AUDIT = "read_audit"


# A suspended tenant can still take its data, and shut out someone whom it no longer trusts.
_WHILE_SUSPENDED = (Action.READ, Action.READ_AUDIT, Action.MANAGE_MEMBERS, Action.MANAGE_OWNERS)


class EpochMoved(Unauthenticated):
    """The principal was looked up before a change of roles or policy, and must be looked up again."""


class Suspended(Forbidden):
    code = "suspended"

    @classmethod
    def because(cls, reason: str) -> Self:
        return cls(f"The operator has suspended this tenant, which can now only read: {reason}")


@dataclass(frozen=True)
class SpaceRole:
    space: str
    role: Role


@dataclass(frozen=True)
class Principal:
    """The holder of a key or login, with their roles as of one security epoch of their tenant."""

    tenant_id: TenantId
    tenant: str
    user_id: UserId
    user: str
    key_id: KeyId
    role: Role
    space_roles: Mapping[SpaceId, SpaceRole]
    """The principal's role in each space that admits them."""
    epoch: int
    policy: Policy
    ceiling: Role = Role.OWNER
    """The highest role that the key's scopes allow. `role` and `space_roles` are already capped by it."""
    expires_at: datetime | None = None
    login: UUID | None = None
    login_ends: datetime | None = None
    suspended_for: str | None = None

    @property
    def is_admin(self) -> bool:
        return self.role in (Role.OWNER, Role.ADMIN)

    @property
    def writable_spaces(self) -> list[str]:
        """The names of the spaces in which their role, the policy and the tenant's state allow a write."""
        roles = () if self.suspended_for else self.space_roles.values()
        return sorted(it.space for it in roles if may(self.policy, self.user, Action.WRITE, it))


def user_of(name: str, role: str) -> Entity:
    return Entity("User", name, {"role": str(role)})


@lru_cache(maxsize=16_384)
def _verdict(rules: str, user: str, role: Role, action: Action, space: str | None) -> CedarVerdict:
    # No rule may stop an owner from changing the rules.
    rules = "" if action is Action.MANAGE_POLICY else rules
    return cedar.ask(rules, user_of(user, role), action, TENANT if space is None else Entity("Space", space))


def may(policy: Policy, user: str, action: Action, space_role: SpaceRole) -> bool:
    return _verdict(policy.in_force, user, space_role.role, action, space_role.space).allowed


def forbidden_by(rule: str, what: str) -> Forbidden:
    return Forbidden(f"The tenant's policy forbids {what}: {rule[:200]}.")


def authorize(
    principal: Principal, epoch: int, action: Action, space: SpaceId | None, *, absent: str = "Not found."
) -> None:
    """Raises unless `principal` may do `action` in `space`, or in the whole tenant when that is None.

    An object in a space that they cannot see must look like one that does not exist, so the refusal is
    `absent`, the message that a missing object gets.
    """
    if principal.epoch != epoch:
        raise EpochMoved("The tenant's roles changed during the request. Send it again.")
    if (ends := principal.expires_at or principal.login_ends) and ends <= datetime.now(UTC):
        raise Unauthenticated("The key or login has expired.")
    if space is not None and space not in principal.space_roles:
        raise NotFound(absent)
    if principal.suspended_for and action not in _WHILE_SUSPENDED:
        raise Suspended.because(principal.suspended_for)
    space_role = space and principal.space_roles[space]
    role, place = (space_role.role, space_role.space) if space_role else (principal.role, None)
    allowed, rule = _verdict(principal.policy.in_force, principal.user, role, action, place)
    verb = "read the audit log" if action is Action.READ_AUDIT else action.replace("_", " ")
    if rule:
        raise forbidden_by(rule, f"{principal.user} to {verb} here")
    if not allowed:
        able = " or ".join(other for other in Role if _verdict("", "", other, action, None).allowed)
        message = f"The role {role} may not {verb} here. That needs: {able}."
        if principal.ceiling is not Role.OWNER:
            message += f" This key's scopes allow at most {principal.ceiling}."
        raise Forbidden(message)

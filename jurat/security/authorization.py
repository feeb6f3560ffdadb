"""The one function that decides whether a principal may do something."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import yaml

import configs
from jurat.infra.errors import Forbidden, NotFound, Unauthenticated
from jurat.infra.ids import KeyId, SpaceId, TenantId, UserId


class Role(StrEnum):
    OWNER = "owner"
    ADMIN = "admin"
    MEMBER = "member"
    VIEWER = "viewer"


class Action(StrEnum):
    READ = "read"
    WRITE = "write"
    CONFIGURE = "configure"
    MANAGE_MEMBERS = "manage_members"
    MANAGE_OWNERS = "manage_owners"


_GRANTS = {
    Role(role): frozenset(map(Action, actions))
    for role, actions in yaml.safe_load((configs.FOLDER / "roles.yaml").read_bytes()).items()
}


@dataclass(frozen=True)
class Principal:
    """Who holds a key, and their roles as they stood at one epoch of their tenant."""

    tenant_id: TenantId
    tenant: str
    user_id: UserId
    user: str
    key_id: KeyId
    role: Role
    space_roles: Mapping[SpaceId, Role]
    """Every space that the principal can see."""
    epoch: int


def authorize(
    principal: Principal, epoch: int, action: Action, space: SpaceId | None, *, absent: str = "Not found."
) -> None:
    """Raises unless `principal` may do `action` in `space`, or in the whole tenant when that is None.

    An object in a space that they cannot see must look like one that does not exist, so the refusal is
    `absent`, the message that a missing object gets.
    """
    if principal.epoch != epoch:
        raise Unauthenticated("The tenant's roles changed during the request. Send it again.")
    role = principal.role if space is None else principal.space_roles.get(space)
    if role is None:
        raise NotFound(absent)
    if action not in _GRANTS[role]:
        able = " or ".join(other for other in Role if action in _GRANTS[other])
        raise Forbidden(f"The role {role} may not {action.replace('_', ' ')} here. That needs: {able}.")

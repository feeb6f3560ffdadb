"""Keeps a rename from taking a space, a tool or a secret out of the policy's reach. Its rules go by name."""

from typing import Literal

from jurat.infra.errors import Conflict
from jurat.security import cedar
from jurat.security.authorization import Action
from jurat.security.transactions import AuthorizedTransaction


def check_rename(
    auth: AuthorizedTransaction, kind: Literal["Space", "Tool", "Secret"], old: str, new: str
) -> None:
    """Raises if the policy names either, unless it names both and the caller could change it anyway."""
    policy = auth.principal.policy

    def treatment(name: str) -> tuple[bool, bool]:
        is_exempt = kind == "Tool" and name in policy.exempt_tools
        return cedar.mentions(policy.in_force, cedar.Entity(kind, name)), is_exempt

    before, after = treatment(old), treatment(new)
    if before != after or (any(before) and not auth.may(Action.MANAGE_POLICY)):
        raise Conflict(
            f"The policy names {(old if any(before) else new)!r}, so renaming would change what it allows."
            f" An owner must first give {old!r} and {new!r} the same rules there, and can then rename it."
        )

"""Spaces divide a tenant's collections. One is shared by everyone; the others admit named members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput, NotFound
from jurat.infra.ids import SpaceId, UserId
from jurat.infra.names import check_name
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Acting, Action, Role, advance_epoch
from jurat.tenancy import members

EVERYONE = "everyone"


@dataclass(frozen=True)
class Space:
    name: str
    members: dict[str, str]
    """Roles by user. The tenant's owners and admins belong without being listed."""


async def ensure_everyone(tx: Transaction) -> None:
    await tx.run(
        "INSERT INTO spaces (name, everyone) VALUES (%(n)s, true) ON CONFLICT DO NOTHING", n=EVERYONE
    )


async def open_space(acting: Acting, name: str, action: Action) -> SpaceId:
    absent = f"There is no space named {name!r}."
    found = await acting.tx.value("SELECT id FROM spaces WHERE name = %(n)s", n=check_name("space", name))
    if found is None:
        raise NotFound(absent)
    acting.authorize(action, SpaceId(found), absent=absent)
    return SpaceId(found)


async def create(acting: Acting, name: str) -> None:
    acting.authorize(Action.MANAGE_MEMBERS)
    made = await acting.tx.value(
        "INSERT INTO spaces (name) VALUES (%(name)s) ON CONFLICT DO NOTHING RETURNING id",
        name=check_name("space", name),
    )
    if made:
        await advance_epoch(acting.tx)
        await acting.audit("space.created", made)


async def listed(acting: Acting, window: PageRequest) -> Page[Space]:
    return await among(acting.tx, acting.visible_spaces, window)


async def among(tx: Transaction, visible: Sequence[SpaceId] | None, window: PageRequest) -> Page[Space]:
    """Lists the `visible` spaces or, for the operator, all of the tenant's if that is None."""
    rows = await tx.rows(
        Space,
        """
        SELECT s.name, (SELECT coalesce(jsonb_object_agg(u.name, m.role), '{}')
                        FROM space_members m JOIN users u ON u.id = m.user_id
                        WHERE m.space_id = s.id) AS members
        FROM spaces s WHERE coalesce(s.id = ANY(%(visible)s::uuid[]), true) AND s.name > %(after)s
        ORDER BY s.name LIMIT %(limit)s
        """,
        visible=visible,
        **window.params,
    )
    return window.page(rows, lambda space: space.name)


async def open_seats(acting: Acting, name: str) -> SpaceId:
    space = await open_space(acting, name, Action.MANAGE_MEMBERS)
    if name == EVERYONE:
        raise InvalidInput(f"In {EVERYONE!r} each member has their tenant role. Change that instead.")
    return space


async def seat(tx: Transaction, user: UserId, roles: Mapping[str, Role]) -> None:
    """Gives the user these roles in spaces where they have none yet. The caller advances the epoch."""
    await tx.run_many(
        "INSERT INTO space_members (space_id, user_id, role)"
        " SELECT id, %(user)s, %(role)s FROM spaces WHERE name = %(name)s ON CONFLICT DO NOTHING",
        [{"user": user, "name": name, "role": str(role)} for name, role in roles.items()],
    )


async def change_member(acting: Acting, name: str, user: str, role: Role | None) -> None:
    """Gives a member of the tenant a role in the space or, with None, takes it away."""
    space = await open_seats(acting, name)
    user_id = await members.named(acting.tx, user)
    place = {"space": space, "user": user_id}
    await acting.tx.run(
        "DELETE FROM space_members WHERE (space_id, user_id) = (%(space)s, %(user)s)", **place
    )
    if role is not None:
        await acting.tx.run(
            "INSERT INTO space_members (space_id, user_id, role) VALUES (%(space)s, %(user)s, %(role)s)",
            role=role.value,
            **place,
        )
    await members.withdraw_invitations(acting.tx, acting.principal.user_id, user_id, role, name)
    await advance_epoch(acting.tx)
    await acting.audit("space.member_changed", space, user=user_id, role=role)

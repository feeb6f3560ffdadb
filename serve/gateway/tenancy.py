"""The caller's tenant: its members, spaces, invitations, keys and tickets."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Header
from pydantic import BaseModel, Field

from jurat.infra.ids import KeyId
from jurat.infra.keyring import Keyring
from jurat.infra.names import EMAIL_PATTERN
from jurat.infra.pagination import Page
from jurat.security import Role
from jurat.tenancy import Gate, invitations, keys, members, spaces
from jurat.tenancy.tokens import Ticket, Tokens
from serve.gateway.authentication import address_digest
from serve.gateway.requests import Caller, Paged, keyed_router


class CallerIdentity(BaseModel, frozen=True):
    tenant: str
    user: str
    role: Role


class Assignment(BaseModel, frozen=True, extra="forbid"):
    role: Role


class RoleChange(Assignment, frozen=True, use_attribute_docstrings=True):
    keep_space_roles: bool = False
    """By default a demotion also lowers the member's higher roles in spaces to the new one."""


class Address(BaseModel, frozen=True, extra="forbid"):
    email: str | None = Field(pattern=EMAIL_PATTERN)


class TicketRequest(BaseModel, frozen=True, extra="forbid"):
    url: str = Field(pattern=r"^/v1/[^#]*$", max_length=8000, description="A path, with any query.")


class Ticketed(BaseModel, frozen=True):
    url: str
    expires_in: int = Ticket.lifetime_s


def routes(gate: Gate, keyring: Keyring) -> APIRouter:
    router = keyed_router("tenancy")

    @router.get("/me")
    async def identify(caller: Caller) -> CallerIdentity:
        return CallerIdentity(tenant=caller.tenant, user=caller.user, role=caller.role)

    @router.get("/members")
    async def list_members(caller: Caller, window: Paged) -> Page[members.Member]:
        async with gate.reading(caller) as acting:
            return await members.listed(acting, window)

    @router.put("/members/{user}", status_code=204)
    async def assign_role(caller: Caller, user: str, body: RoleChange) -> None:
        async with gate.administering(caller) as acting:
            await members.change(acting, user, body.role, keep_space_roles=body.keep_space_roles)

    @router.delete("/members/{user}", status_code=204)
    async def remove_member(caller: Caller, user: str) -> None:
        async with gate.administering(caller) as acting:
            await members.change(acting, user, None)

    @router.put("/members/{user}/email", status_code=204)
    async def set_email(caller: Caller, user: str, body: Address) -> None:
        """Sets the address at which a member is told of approvals. Members set their own."""
        async with gate.writing(caller) as acting:
            await members.set_email(acting, user, body.email)

    @router.get("/spaces")
    async def list_spaces(caller: Caller, window: Paged) -> Page[spaces.Space]:
        async with gate.reading(caller) as acting:
            return await spaces.listed(acting, window)

    @router.put("/spaces/{space}", status_code=204)
    async def create_space(caller: Caller, space: str) -> None:
        async with gate.administering(caller) as acting:
            await spaces.create(acting, space)

    @router.put("/spaces/{space}/members/{user}", status_code=204)
    async def admit_to_space(caller: Caller, space: str, user: str, body: Assignment) -> None:
        async with gate.administering(caller) as acting:
            await spaces.change_member(acting, space, user, body.role)

    @router.delete("/spaces/{space}/members/{user}", status_code=204)
    async def remove_from_space(caller: Caller, space: str, user: str) -> None:
        async with gate.administering(caller) as acting:
            await spaces.change_member(acting, space, user, None)

    @router.get("/keys")
    async def list_keys(caller: Caller, window: Paged) -> Page[keys.KeyRecord]:
        async with gate.reading(caller) as acting:
            return await keys.listed(acting, window)

    @router.post("/keys", status_code=201)
    async def create_key(
        caller: Caller, body: keys.KeyRequest, idempotency_key: Annotated[str | None, Header()] = None
    ) -> keys.NewKey:
        async with gate.writing(caller) as acting:
            return await keys.create(acting, keyring, body, idempotency_key)

    @router.delete("/keys/{key}", status_code=204)
    async def revoke_key(caller: Caller, key: UUID) -> None:
        async with gate.administering(caller) as acting:
            await keys.revoke(acting, KeyId(key))

    @router.post("/tickets", status_code=201)
    async def create_ticket(caller: Caller, body: TicketRequest) -> Ticketed:
        """Returns a URL with a ticket, for a browser's streams and downloads, which cannot send a header."""
        path, _, query = body.url.partition("?")
        address = address_digest(path, query)
        ticket = Ticket(tenant=caller.tenant_id, key=caller.key_id, login=caller.login, address=address)
        return Ticketed(url=f"{path}?{query}{'&' if query else ''}ticket={Tokens(keyring).issue(ticket)}")

    @router.post("/invitations", status_code=201)
    async def invite(
        caller: Caller,
        body: invitations.InvitationTerms,
        idempotency_key: Annotated[str | None, Header()] = None,
    ) -> invitations.IssuedInvitation:
        async with gate.writing(caller) as acting:
            return await invitations.create(acting, keyring, body, idempotency_key)

    @router.get("/invitations")
    async def list_invitations(caller: Caller, window: Paged) -> Page[invitations.Invitation]:
        async with gate.reading(caller) as acting:
            return await invitations.listed(acting, window)

    @router.delete("/invitations/{invitation}", status_code=204)
    async def withdraw_invitation(caller: Caller, invitation: UUID) -> None:
        async with gate.writing(caller) as acting:
            await invitations.withdraw(acting, invitation)

    return router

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
from jurat.tenancy import AccessControl, invitations, keys, members, spaces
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


def routes(access: AccessControl, keyring: Keyring, tokens: Tokens) -> APIRouter:
    router = keyed_router("tenancy")

    @router.get("/me")
    async def identify(caller: Caller) -> CallerIdentity:
        return CallerIdentity(tenant=caller.tenant, user=caller.user, role=caller.role)

    @router.get("/members")
    async def list_members(caller: Caller, window: Paged) -> Page[members.Member]:
        async with access.reading(caller) as auth:
            return await members.listed(auth, window)

    @router.put("/members/{user}", status_code=204)
    async def assign_role(caller: Caller, user: str, body: RoleChange) -> None:
        async with access.administering(caller) as auth:
            await members.change(auth, user, body.role, keep_space_roles=body.keep_space_roles)

    @router.delete("/members/{user}", status_code=204)
    async def remove_member(caller: Caller, user: str) -> None:
        async with access.administering(caller) as auth:
            await members.change(auth, user, None)

    @router.put("/members/{user}/email", status_code=204)
    async def set_email(caller: Caller, user: str, body: Address) -> None:
        """Sets the address at which a member is told of approvals. Members set their own."""
        async with access.writing(caller) as auth:
            await members.set_email(auth, user, body.email)

    @router.get("/spaces")
    async def list_spaces(caller: Caller, window: Paged) -> Page[spaces.Space]:
        async with access.reading(caller) as auth:
            return await spaces.listed(auth, window)

    @router.put("/spaces/{space}", status_code=204)
    async def create_space(caller: Caller, space: str) -> None:
        async with access.administering(caller) as auth:
            await spaces.create(auth, space)

    @router.put("/spaces/{space}/members/{user}", status_code=204)
    async def admit_to_space(caller: Caller, space: str, user: str, body: Assignment) -> None:
        async with access.administering(caller) as auth:
            await spaces.change_member(auth, space, user, body.role)

    @router.delete("/spaces/{space}/members/{user}", status_code=204)
    async def remove_from_space(caller: Caller, space: str, user: str) -> None:
        async with access.administering(caller) as auth:
            await spaces.change_member(auth, space, user, None)

    @router.get("/keys")
    async def list_keys(caller: Caller, window: Paged) -> Page[keys.KeyRecord]:
        async with access.reading(caller) as auth:
            return await keys.listed(auth, window)

    @router.post("/keys", status_code=201)
    async def create_key(
        caller: Caller, body: keys.KeyRequest, idempotency_key: Annotated[str | None, Header()] = None
    ) -> keys.NewKey:
        async with access.writing(caller) as auth:
            return await keys.create(auth, keyring, body, idempotency_key)

    @router.delete("/keys/{key}", status_code=204)
    async def revoke_key(caller: Caller, key: UUID) -> None:
        async with access.administering(caller) as auth:
            await keys.revoke(auth, KeyId(key))

    @router.post("/tickets", status_code=201)
    async def create_ticket(caller: Caller, body: TicketRequest) -> Ticketed:
        """Returns a URL with a ticket, for a browser's streams and downloads, which cannot send a header."""
        path, _, query = body.url.partition("?")
        address = address_digest(path, query)
        ticket = Ticket(tenant=caller.tenant_id, key=caller.key_id, login=caller.login, address=address)
        return Ticketed(url=f"{path}?{query}{'&' if query else ''}ticket={tokens.issue(ticket)}")

    @router.post("/invitations", status_code=201)
    async def invite(
        caller: Caller,
        body: invitations.InvitationTerms,
        idempotency_key: Annotated[str | None, Header()] = None,
    ) -> invitations.IssuedInvitation:
        async with access.writing(caller) as auth:
            return await invitations.create(auth, keyring, body, idempotency_key)

    @router.get("/invitations")
    async def list_invitations(caller: Caller, window: Paged) -> Page[invitations.Invitation]:
        async with access.reading(caller) as auth:
            return await invitations.listed(auth, window)

    @router.delete("/invitations/{invitation}", status_code=204)
    async def withdraw_invitation(caller: Caller, invitation: UUID) -> None:
        async with access.writing(caller) as auth:
            await invitations.withdraw(auth, invitation)

    return router

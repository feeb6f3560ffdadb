"""The caller's tenant: its members, spaces and keys."""

from typing import Annotated
from uuid import UUID

from fastapi import APIRouter, Header
from pydantic import BaseModel, Field

from jurat.infra.ids import KeyId
from jurat.infra.keyring import Keyring
from jurat.infra.names import EMAIL_PATTERN
from jurat.infra.paging import Page
from jurat.security import Role
from jurat.tenancy import Gate, keys, members, spaces
from serve.gateway.requests import Caller, Paged, keyed_router


class Identity(BaseModel, frozen=True):
    tenant: str
    user: str
    role: Role


class Assignment(BaseModel, frozen=True, extra="forbid"):
    role: Role


class Address(BaseModel, frozen=True, extra="forbid"):
    email: str | None = Field(pattern=EMAIL_PATTERN)


class KeyRequest(BaseModel, frozen=True, extra="forbid"):
    name: str


def routes(gate: Gate, keyring: Keyring) -> APIRouter:
    router = keyed_router("tenancy")

    @router.get("/me")
    async def identify(caller: Caller) -> Identity:
        return Identity(tenant=caller.tenant, user=caller.user, role=caller.role)

    @router.get("/members")
    async def list_members(caller: Caller, window: Paged) -> Page[members.Member]:
        async with gate.reading(caller) as acting:
            return await members.listed(acting, window)

    @router.put("/members/{user}", status_code=204)
    async def assign_role(caller: Caller, user: str, body: Assignment) -> None:
        async with gate.administering(caller) as acting:
            await members.change(acting, user, body.role)

    @router.delete("/members/{user}", status_code=204)
    async def remove_member(caller: Caller, user: str) -> None:
        async with gate.administering(caller) as acting:
            await members.change(acting, user, None)

    @router.put("/members/{user}/email", status_code=204)
    async def set_email(caller: Caller, user: str, body: Address) -> None:
        """Where the member is told of approvals. Members set their own."""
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
        caller: Caller, body: KeyRequest, idempotency_key: Annotated[str | None, Header()] = None
    ) -> keys.NewKey:
        async with gate.writing(caller) as acting:
            return await keys.create(acting, keyring, body.name, idempotency_key)

    @router.delete("/keys/{key}", status_code=204)
    async def revoke_key(caller: Caller, key: UUID) -> None:
        async with gate.administering(caller) as acting:
            await keys.revoke(acting, KeyId(key))

    return router

"""For operators: users, tenants, and how people log in."""

from fastapi import APIRouter
from pydantic import BaseModel

from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.tenancy import login_settings, operators
from jurat.tenancy.accounts import Account
from jurat.tenancy.login_settings import LoginSettings
from jurat.tenancy.operators import Tenant
from serve.gateway.documents import Reason
from serve.gateway.requests import Paged, Person, operator_router


class UserChange(BaseModel, frozen=True, extra="forbid"):
    operator: bool | None = None
    disabled: bool | None = None


def routes(database: Database, keyring: Keyring) -> APIRouter:
    router = operator_router("operator")

    @router.get("/users")
    async def list_users(paging: Paged) -> Page[Account]:
        async with database.statement() as system:
            return await operators.users(system, paging)

    @router.patch("/users/{user}")
    async def change_user(who: Person, user: str, body: UserChange) -> Account:
        async with database.system() as system:
            return await operators.change_user(system, who.account.id, user, **body.model_dump())

    @router.get("/tenants")
    async def list_tenants(paging: Paged) -> Page[Tenant]:
        async with database.statement() as system:
            return await operators.tenants(system, paging)

    @router.put("/tenants/{tenant}/suspension", status_code=204)
    async def suspend_tenant(who: Person, tenant: str, body: Reason) -> None:
        async with database.system() as system:
            await operators.suspend(system, who.account.id, tenant, body.reason)

    @router.delete("/tenants/{tenant}/suspension", status_code=204)
    async def resume_tenant(who: Person, tenant: str) -> None:
        async with database.system() as system:
            await operators.suspend(system, who.account.id, tenant, None)

    @router.get("/login-settings")
    async def read_login_settings() -> LoginSettings:
        async with database.statement() as system:
            return await login_settings.current(system, keyring)

    @router.patch("/login-settings")
    async def change_login_settings(who: Person, body: LoginSettings) -> LoginSettings:
        async with operators.changing(database, who.account.id, "login_settings.changed") as system:
            return await login_settings.change(system, keyring, body)

    return router

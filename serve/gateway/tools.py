"""Tools, the secrets that their headers refer to, and data sources."""

from typing import Annotated

from fastapi import APIRouter, Header
from pydantic import BaseModel, SecretStr

from jurat.effects import secrets, versions
from jurat.effects.definitions import HttpDefinition
from jurat.infra.keyring import Keyring
from jurat.infra.paging import Page
from jurat.tenancy import Gate
from jurat.tools import Toolbox, ToolSpec, data_sources
from serve.gateway.requests import Caller, Paged, keyed_router


class SecretValue(BaseModel, frozen=True, extra="forbid"):
    value: SecretStr


def routes(gate: Gate, keyring: Keyring, toolbox: Toolbox) -> APIRouter:
    router = keyed_router("tools")

    @router.get("/tools")
    async def list_tools(caller: Caller, window: Paged) -> Page[ToolSpec]:
        return await toolbox.page(caller, window)

    @router.post("/tools", status_code=201)
    async def register_tool(
        caller: Caller, body: HttpDefinition, idempotency_key: Annotated[str | None, Header()] = None
    ) -> versions.ToolVersion:
        async with gate.writing(caller) as acting:
            return await versions.register(acting, body, toolbox.built_in_names, idempotency_key)

    @router.get("/tools/{name}")
    async def describe_tool(caller: Caller, name: str) -> ToolSpec:
        return (await toolbox.describe(caller, [name]))[0]

    @router.get("/tools/{name}/versions")
    async def list_tool_versions(caller: Caller, name: str, window: Paged) -> Page[versions.ToolVersion]:
        async with gate.reading(caller) as acting:
            return await versions.history(acting, name, window)

    @router.delete("/tools/{name}", status_code=204)
    async def remove_tool(caller: Caller, name: str) -> None:
        async with gate.writing(caller) as acting:
            await versions.remove(acting, name)

    @router.get("/secrets")
    async def list_secrets(caller: Caller, window: Paged) -> Page[secrets.SecretRecord]:
        async with gate.reading(caller) as acting:
            return await secrets.listed(acting, window)

    @router.put("/secrets/{name}", status_code=204)
    async def store_secret(caller: Caller, name: str, body: SecretValue) -> None:
        async with gate.writing(caller) as acting:
            await secrets.store(acting, keyring, name, body.value.get_secret_value())

    @router.delete("/secrets/{name}", status_code=204)
    async def remove_secret(caller: Caller, name: str) -> None:
        async with gate.writing(caller) as acting:
            await secrets.remove(acting, name)

    @router.get("/data-sources")
    async def list_data_sources(caller: Caller, window: Paged) -> Page[data_sources.DataSource]:
        async with gate.reading(caller) as acting:
            return await data_sources.listed(acting, window)

    @router.put("/data-sources/{name}", status_code=204)
    async def store_data_source(caller: Caller, name: str, body: data_sources.SourceDefinition) -> None:
        async with gate.writing(caller) as acting:
            await data_sources.store(acting, keyring, name, body)

    @router.delete("/data-sources/{name}", status_code=204)
    async def remove_data_source(caller: Caller, name: str) -> None:
        async with gate.writing(caller) as acting:
            await data_sources.remove(acting, name)

    return router

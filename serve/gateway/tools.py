"""Tools, the secrets that their headers refer to, and data sources."""

from typing import Annotated, Any

from fastapi import APIRouter, Header
from pydantic import BaseModel, SecretStr

from jurat.effects import mcp_servers, secrets, versions
from jurat.effects.definitions import CallPolicy, Registrable
from jurat.effects.mcp_servers import ImportedTools, McpServers, ServerAddress
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.tenancy import AccessControl
from jurat.tools import Toolbox, ToolSpec, data_sources
from serve.gateway.requests import Caller, Paged, keyed_router


class SecretValue(BaseModel, frozen=True, extra="forbid"):
    value: SecretStr


def routes(access: AccessControl, keyring: Keyring, toolbox: Toolbox, servers: McpServers) -> APIRouter:
    router = keyed_router("tools")

    @router.get("/tools")
    async def list_tools(caller: Caller, window: Paged) -> Page[ToolSpec]:
        return await toolbox.page(caller, window)

    @router.post("/tools", status_code=201)
    async def register_tool(
        caller: Caller, body: Registrable, idempotency_key: Annotated[str | None, Header()] = None
    ) -> dict[str, Any]:
        """Registers a tool, and returns its definition with its `version` and its calls' `guarantee`.

        A name that is taken keeps the safeguards that the body leaves out, and cannot get a lower class.
        """
        async with access.writing(caller) as auth:
            return (await versions.register(auth, body, toolbox.built_in_names, idempotency_key)).shown()

    @router.patch("/tools/{name}")
    async def edit_tool(caller: Caller, name: str, body: dict[str, Any]) -> dict[str, Any]:
        """Changes the given fields of the tool's definition. Null puts one back to its default."""
        async with access.writing(caller) as auth:
            return (await versions.edit(auth, name, body)).shown()

    @router.put("/tools/{name}/handling")
    async def class_tool(caller: Caller, name: str, body: CallPolicy) -> dict[str, Any]:
        """Changes a tool's effect class or safeguards, as its next version. Fields not given stay."""
        async with access.writing(caller) as auth:
            return (await versions.reclass(auth, name, body)).shown()

    @router.get("/mcp-servers")
    async def list_mcp_servers(caller: Caller) -> Page[mcp_servers.McpServer]:
        async with access.reading(caller) as auth:
            return Page(await mcp_servers.listed(auth), None)

    @router.put("/mcp-servers/{name}")
    async def take_in_mcp_server(caller: Caller, name: str, body: ServerAddress) -> ImportedTools:
        """Registers the server's tools as NAME_TOOL. Send it again to follow the server's changes."""
        return await servers.take_in(caller, name, body)

    @router.delete("/mcp-servers/{name}", status_code=204)
    async def remove_mcp_server(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await mcp_servers.remove(auth, name)

    @router.get("/tools/{name}")
    async def describe_tool(caller: Caller, name: str) -> ToolSpec:
        return (await toolbox.describe(caller, [name]))[0]

    @router.get("/tools/{name}/versions")
    async def list_tool_versions(caller: Caller, name: str, window: Paged) -> Page[dict[str, Any]]:
        async with access.reading(caller) as auth:
            page = await versions.history(auth, name, window)
        return Page([version.shown() for version in page.items], page.next)

    @router.delete("/tools/{name}", status_code=204)
    async def remove_tool(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await versions.remove(auth, name)

    @router.get("/secrets")
    async def list_secrets(caller: Caller, window: Paged) -> Page[secrets.SecretRecord]:
        async with access.reading(caller) as auth:
            return await secrets.listed(auth, window)

    @router.put("/secrets/{name}", status_code=204)
    async def store_secret(caller: Caller, name: str, body: SecretValue) -> None:
        async with access.writing(caller) as auth:
            await secrets.store(auth, keyring, name, body.value.get_secret_value())

    @router.delete("/secrets/{name}", status_code=204)
    async def remove_secret(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await secrets.remove(auth, name)

    @router.get("/data-sources")
    async def list_data_sources(caller: Caller, window: Paged) -> Page[data_sources.DataSource]:
        async with access.reading(caller) as auth:
            return await data_sources.listed(auth, window)

    @router.put("/data-sources/{name}", status_code=204)
    async def store_data_source(caller: Caller, name: str, body: data_sources.SourceDefinition) -> None:
        async with access.writing(caller) as auth:
            await data_sources.store(auth, keyring, name, body)

    @router.delete("/data-sources/{name}", status_code=204)
    async def remove_data_source(caller: Caller, name: str) -> None:
        async with access.writing(caller) as auth:
            await data_sources.remove(auth, name)

    return router

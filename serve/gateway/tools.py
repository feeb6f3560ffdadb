"""Tools, the secrets that their headers refer to, and data sources."""

from typing import Annotated, Any

from fastapi import APIRouter, Header
from pydantic import BaseModel, SecretStr

from jurat.effects import mcp_servers, secrets, versions
from jurat.effects.definitions import Handling, Registrable
from jurat.effects.mcp_servers import Imported, McpServers, ServerAddress
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.tenancy import Gate
from jurat.tools import Toolbox, ToolSpec, data_sources
from serve.gateway.requests import Caller, Paged, keyed_router


class SecretValue(BaseModel, frozen=True, extra="forbid"):
    value: SecretStr


def routes(gate: Gate, keyring: Keyring, toolbox: Toolbox, servers: McpServers) -> APIRouter:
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
        async with gate.writing(caller) as acting:
            return (await versions.register(acting, body, toolbox.built_in_names, idempotency_key)).shown()

    @router.patch("/tools/{name}")
    async def edit_tool(caller: Caller, name: str, body: dict[str, Any]) -> dict[str, Any]:
        """Changes the given fields of the tool's definition. Null puts one back to its default."""
        async with gate.writing(caller) as acting:
            return (await versions.edit(acting, name, body)).shown()

    @router.put("/tools/{name}/handling")
    async def class_tool(caller: Caller, name: str, body: Handling) -> dict[str, Any]:
        """Changes a tool's effect class or safeguards, as its next version. Fields not given stay."""
        async with gate.writing(caller) as acting:
            return (await versions.reclass(acting, name, body)).shown()

    @router.get("/mcp-servers")
    async def list_mcp_servers(caller: Caller) -> Page[mcp_servers.McpServer]:
        async with gate.reading(caller) as acting:
            return Page(await mcp_servers.listed(acting), None)

    @router.put("/mcp-servers/{name}")
    async def take_in_mcp_server(caller: Caller, name: str, body: ServerAddress) -> Imported:
        """Registers the server's tools as NAME_TOOL. Send it again to follow the server's changes."""
        return await servers.take_in(caller, name, body)

    @router.delete("/mcp-servers/{name}", status_code=204)
    async def remove_mcp_server(caller: Caller, name: str) -> None:
        async with gate.writing(caller) as acting:
            await mcp_servers.remove(acting, name)

    @router.get("/tools/{name}")
    async def describe_tool(caller: Caller, name: str) -> ToolSpec:
        return (await toolbox.describe(caller, [name]))[0]

    @router.get("/tools/{name}/versions")
    async def list_tool_versions(caller: Caller, name: str, window: Paged) -> Page[dict[str, Any]]:
        async with gate.reading(caller) as acting:
            page = await versions.history(acting, name, window)
        return Page([version.shown() for version in page.items], page.next)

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

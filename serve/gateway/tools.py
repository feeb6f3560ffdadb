"""Tools, the secrets that their headers refer to, and data sources."""

from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, SecretStr

from jurat.application.runs import renames
from jurat.effects import mcp_servers, secret_renames, secrets, versions
from jurat.effects.definitions import CallPolicy, Registrable
from jurat.effects.mcp_servers import ImportedTools, McpServers, ServerAddress
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page
from jurat.tools import Toolbox, ToolSpec, data_sources
from serve.gateway.requests import Caller, Key, Paged, Reading, Replaces, Writing, keyed_router
from serve.gateway.tenancy import NewName


class SecretValue(BaseModel, frozen=True, extra="forbid"):
    value: SecretStr


def routes(keyring: Keyring, toolbox: Toolbox, servers: McpServers) -> APIRouter:
    router = keyed_router("tools")

    @router.get("/tools")
    async def list_tools(caller: Caller, paging: Paged) -> Page[ToolSpec]:
        return await toolbox.page(caller, paging)

    @router.post("/tools", status_code=201)
    async def register_tool(auth: Writing, body: Registrable, key: Key = None) -> dict[str, Any]:
        """Registers a tool, and returns its definition with its `version` and its calls' `guarantee`.

        A name that is taken keeps the safeguards that the body leaves out, and cannot get a lower class.
        """
        return (await versions.register(auth, body, toolbox.built_in_names, key)).shown()

    @router.patch("/tools/{name}")
    async def edit_tool(
        auth: Writing, name: str, body: dict[str, Any], replaces: Replaces = None
    ) -> dict[str, Any]:
        """Changes the given fields of the tool's definition. Null puts one back to its default."""
        return (await versions.edit(auth, name, body, replaces)).shown()

    @router.put("/tools/{name}/name")
    async def rename_tool(auth: Writing, name: str, body: NewName) -> dict[str, Any]:
        """Renames a tool. Each saved agent that names it gets a version with the new name."""
        return (await renames.rename_tool(auth, name, body.name, toolbox.built_in_names)).shown()

    @router.get("/tool-definitions")
    async def list_tool_definitions(auth: Reading) -> Page[dict[str, Any]]:
        """Lists the registered tools in full, with their addresses. It is for owners and admins."""
        return Page([tool.shown() for tool in await versions.definitions(auth)], None)

    @router.put("/tools/{name}/handling")
    async def class_tool(auth: Writing, name: str, body: CallPolicy) -> dict[str, Any]:
        """Changes a tool's effect class or safeguards, as its next version. Fields not given stay."""
        return (await versions.reclass(auth, name, body)).shown()

    @router.get("/mcp-servers")
    async def list_mcp_servers(auth: Reading) -> Page[mcp_servers.McpServer]:
        return Page(await mcp_servers.listed(auth), None)

    @router.put("/mcp-servers/{name}")
    async def take_in_mcp_server(caller: Caller, name: str, body: ServerAddress) -> ImportedTools:
        """Registers the server's tools as NAME_TOOL. Send it again to follow the server's changes."""
        return await servers.import_tools(caller, name, body)

    @router.delete("/mcp-servers/{name}", status_code=204)
    async def remove_mcp_server(auth: Writing, name: str) -> None:
        await mcp_servers.remove(auth, name)

    @router.get("/tools/{name}")
    async def describe_tool(caller: Caller, name: str) -> ToolSpec:
        return (await toolbox.describe(caller, [name]))[0]

    @router.get("/tools/{name}/versions")
    async def list_tool_versions(auth: Reading, name: str, paging: Paged) -> Page[dict[str, Any]]:
        page = await versions.history(auth, name, paging)
        return Page([version.shown() for version in page.items], page.next)

    @router.delete("/tools/{name}", status_code=204)
    async def remove_tool(auth: Writing, name: str) -> None:
        await versions.remove(auth, name)

    @router.get("/secrets")
    async def list_secrets(auth: Reading, paging: Paged) -> Page[secrets.SecretRecord]:
        return await secrets.listed(auth, paging)

    @router.put("/secrets/{name}", status_code=204)
    async def store_secret(auth: Writing, name: str, body: SecretValue) -> None:
        await secrets.store(auth, keyring, name, body.value.get_secret_value())

    @router.patch("/secrets/{name}", status_code=204)
    async def rename_secret(auth: Writing, name: str, body: NewName) -> None:
        """Renames a secret. Each tool that refers to it gets a version with the new name."""
        await secret_renames.rename_secret(auth, keyring, name, body.name)

    @router.delete("/secrets/{name}", status_code=204)
    async def remove_secret(auth: Writing, name: str) -> None:
        await secrets.remove(auth, name)

    @router.get("/data-sources")
    async def list_data_sources(auth: Reading, paging: Paged) -> Page[data_sources.DataSource]:
        return await data_sources.listed(auth, paging)

    @router.put("/data-sources/{name}", status_code=204)
    async def store_data_source(auth: Writing, name: str, body: data_sources.SourceDefinition) -> None:
        await data_sources.store(auth, keyring, name, body)

    @router.delete("/data-sources/{name}", status_code=204)
    async def remove_data_source(auth: Writing, name: str) -> None:
        await data_sources.remove(auth, name)

    return router

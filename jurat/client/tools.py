"""A tenant's tools, their secrets and data sources, and the record of what they did."""

import json
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from jurat.client.connection import Resource, escaped


class Tool(BaseModel, frozen=True):
    name: str
    version: str
    description: str
    parameters: dict[str, Any]
    effect_class: str
    timeout_s: float
    guarantee: str


class McpTools(BaseModel, frozen=True):
    tools: list[Tool]
    skipped: dict[str, str]


class Effect(BaseModel, frozen=True):
    id: str
    run: str
    position: str
    tool: str
    tool_version: str
    effect_class: str
    hash: str
    state: str
    attempts: int
    status: int | None
    detail: str | None
    finding: str | None
    remote_id: str | None
    resolution: dict[str, Any] | None
    compensates: str | None
    created_at: datetime


class Tools(Resource):
    def listed(self) -> list[Tool]:
        return self._connection.fetch_all(Tool, "/v1/tools")

    def register(self, name: str, *, effect_class: str, retry_safety: str, **options: Any) -> Tool:
        """Registers a tool. `options` are the other fields of POST /v1/tools, such as `kind` and `url`."""
        body = {"name": name, "effect_class": effect_class, "retry_safety": retry_safety, **options}
        return self._connection.fetch(Tool, "POST", "/v1/tools", body=body)

    def edit(self, name: str, /, **fields: Any) -> Tool:
        """Changes these fields of a tool and keeps the others. None puts one back to its default."""
        return self._connection.fetch(Tool, "PATCH", f"/v1/tools/{escaped(name)}", content=json.dumps(fields))

    def reclass(self, name: str, *, effect_class: str, retry_safety: str, **options: Any) -> Tool:
        body = {"effect_class": effect_class, "retry_safety": retry_safety, **options}
        return self._connection.fetch(Tool, "PUT", f"/v1/tools/{escaped(name)}/handling", body=body)

    def add_mcp_server(self, name: str, url: str, headers: dict[str, str] | None = None) -> McpTools:
        body = {"url": url, "headers": headers}
        return self._connection.fetch(McpTools, "PUT", f"/v1/mcp-servers/{escaped(name)}", body=body)

    def remove(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/tools/{escaped(name)}")

    def store_secret(self, name: str, value: str) -> None:
        self._connection.send("PUT", f"/v1/secrets/{escaped(name)}", body={"value": value})

    def secret_names(self) -> list[str]:
        return [secret["name"] for secret in self._connection.pages("/v1/secrets")]

    def rename_secret(self, name: str, to: str) -> None:
        self._connection.send("PATCH", f"/v1/secrets/{escaped(name)}", body={"name": to})

    def remove_secret(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/secrets/{escaped(name)}")

    def store_data_source(
        self, name: str, *, host: str, database: str, user: str, password: str, **options: Any
    ) -> None:
        """Saves a SQL data source. `options` are `port`, `sslmode`, `description` and `space`."""
        body = {"host": host, "database": database, "user": user, "password": password, **options}
        self._connection.send("PUT", f"/v1/data-sources/{escaped(name)}", body=body)

    def data_source_names(self) -> list[str]:
        return [source["name"] for source in self._connection.pages("/v1/data-sources")]

    def remove_data_source(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/data-sources/{escaped(name)}")

    def effects(self, run: str | None = None, state: str | None = None) -> list[Effect]:
        return self._connection.fetch_all(Effect, "/v1/effects", run=run, state=state)

    def resolve(self, effect: str, *, executed: bool, reason: str, **options: Any) -> Effect:
        """Settles a write in doubt. `options` are `attempts`, `remote_id`, `result` and `resend`."""
        body = {"executed": executed, "reason": reason, **options}
        return self._connection.fetch(Effect, "POST", f"/v1/effects/{escaped(effect)}/resolution", body=body)

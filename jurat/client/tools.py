"""A tenant's tools, their secrets and data sources, and the record of what they did."""

import json
from datetime import datetime
from typing import Any

from pydantic import BaseModel

from jurat.client.connection import Connection, escaped


class Tool(BaseModel, frozen=True):
    name: str
    version: str
    description: str
    parameters: dict[str, Any]
    effect_class: str
    timeout_s: float


class Effect(BaseModel, frozen=True):
    id: str
    run: str
    position: str
    tool: str
    tool_version: str
    effect_class: str
    state: str
    attempts: int
    status: int | None
    detail: str | None
    created_at: datetime


class Tools:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def listed(self) -> list[Tool]:
        return [Tool(**tool) for tool in self._connection.pages("/v1/tools")]

    def register(
        self, name: str, *, method: str, url: str, effect_class: str, retry_safety: str, **options: Any
    ) -> Tool:
        """`options` are the other fields of POST /v1/tools, such as `parameters` and `headers`."""
        body = {"name": name, "kind": "http", "method": method, "url": url, **options}
        body |= {"effect_class": effect_class, "retry_safety": retry_safety}
        return Tool(**json.loads(self._connection.send("POST", "/v1/tools", body=body)))

    def remove(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/tools/{escaped(name)}")

    def store_secret(self, name: str, value: str) -> None:
        self._connection.send("PUT", f"/v1/secrets/{escaped(name)}", body={"value": value})

    def secret_names(self) -> list[str]:
        return [secret["name"] for secret in self._connection.pages("/v1/secrets")]

    def remove_secret(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/secrets/{escaped(name)}")

    def store_data_source(
        self, name: str, *, host: str, database: str, user: str, password: str, **options: Any
    ) -> None:
        """`options` are `port`, `sslmode`, `description` and `space`."""
        body = {"host": host, "database": database, "user": user, "password": password, **options}
        self._connection.send("PUT", f"/v1/data-sources/{escaped(name)}", body=body)

    def data_source_names(self) -> list[str]:
        return [source["name"] for source in self._connection.pages("/v1/data-sources")]

    def remove_data_source(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/data-sources/{escaped(name)}")

    def effects(self, run: str | None = None) -> list[Effect]:
        return [Effect(**effect) for effect in self._connection.pages("/v1/effects", run=run)]

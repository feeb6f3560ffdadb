"""A tenant's model providers and prompts."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from jurat.client.connection import Resource, escaped
from jurat.client.replies import Reply


class Provider(Reply, frozen=True):
    name: str
    owner: Literal["tenant", "operator"]
    base_url: str | None
    model: str
    roles: list[str]
    has_key: bool
    priority: int
    revision: int
    breaker: Literal["CLOSED", "OPEN", "HALF_OPEN"]
    failures: int
    last_failure: str | None
    in_use: bool


class ConnectionCheck(Reply, frozen=True):
    ok: bool
    error: str | None = None


class AddedProvider(Provider, frozen=True):
    check: ConnectionCheck | None


class ModelSettings(Reply, frozen=True):
    use_operator_models: bool


class ModelUsage(Reply, frozen=True):
    model: str
    owner: Literal["tenant", "operator"]
    role: str
    attempts: int
    failed: int
    cancelled: int
    estimated: int
    prompt_tokens: int
    completion_tokens: int


class PromptVersion(Reply, frozen=True):
    name: str
    version: str
    text: str


class Prompt(Reply, frozen=True):
    name: str
    active: dict[str, int]


class Models(Resource):
    def add(
        self,
        name: str,
        base_url: str,
        model: str,
        *,
        api_key: str | None = None,
        roles: Sequence[str] = ("chat",),
        idempotency_key: str | None = None,
        **options: Any,
    ) -> AddedProvider:
        """Adds a model provider, or replaces the one of that name. `check` tells how a test call went."""
        body = {"name": name, "base_url": base_url, "model": model, "api_key": api_key, "roles": list(roles)}

        return self._connection.fetch(
            AddedProvider, "POST", "/v1/models", body=body | options, idempotency_key=idempotency_key
        )

    def check(self, name: str) -> ConnectionCheck:
        """Makes a test call to one of the tenant's own providers."""
        return self._connection.fetch(ConnectionCheck, "POST", f"/v1/providers/{escaped(name)}/check")

    def providers(self) -> list[Provider]:
        return self._connection.fetch_all(Provider, "/v1/providers")

    def rotate_key(self, name: str, api_key: str) -> Provider:
        return self._connection.fetch(
            Provider, "PUT", f"/v1/providers/{escaped(name)}/key", body={"api_key": api_key}
        )

    def remove(self, name: str) -> None:
        self._connection.send("DELETE", f"/v1/providers/{escaped(name)}")

    def settings(self) -> ModelSettings:
        return self._connection.fetch(ModelSettings, "GET", "/v1/model-settings")

    def configure(self, *, use_operator_models: bool) -> ModelSettings:
        """Chooses whether the tenant's prompts may go to the operator's models."""
        body = {"use_operator_models": use_operator_models}
        return self._connection.fetch(ModelSettings, "PUT", "/v1/model-settings", body=body)

    def usage(self, *, run: str | None = None, since: str | None = None) -> list[ModelUsage]:
        return self._connection.fetch_all(ModelUsage, "/v1/usage/models", run=run, since=since)


class Prompts(Resource):
    def all(self) -> list[Prompt]:
        return self._connection.fetch_all(Prompt, "/v1/prompts")

    def read(self, name: str, version: str) -> PromptVersion:
        return PromptVersion.model_validate_json(self._send("GET", name, f"versions/{escaped(version)}"))

    def save(self, name: str, text: str) -> PromptVersion:
        return PromptVersion.model_validate_json(self._send("POST", name, "versions", body={"text": text}))

    def diff(self, name: str, old: str, new: str) -> str:
        return self._send("GET", name, "diff", params={"old": old, "new": new}).decode()

    def activate(self, name: str, version: str) -> Prompt:
        return Prompt.model_validate_json(self._send("POST", name, "activate", body={"version": version}))

    def split(self, name: str, shares: Mapping[str, int]) -> Prompt:
        return Prompt.model_validate_json(self._send("POST", name, "split", body={"shares": dict(shares)}))

    def roll_back(self, name: str) -> Prompt:
        return Prompt.model_validate_json(self._send("POST", name, "rollback"))

    def _send(self, method: str, name: str, path: str, **options: Any) -> bytes:
        return self._connection.send(method, f"/v1/prompts/{escaped(name)}/{path}", **options)

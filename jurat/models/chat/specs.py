"""The validated input with which an operator or a tenant registers a provider."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field, JsonValue, SecretStr

from jurat.infra.errors import InvalidInput
from jurat.infra.field_errors import validated
from jurat.models.chat.messages import ModelRole

Dialect = Literal["generic", "openai", "deepseek"]
_DIALECTS: dict[str, Dialect] = {"api.openai.com": "openai", "api.deepseek.com": "deepseek"}
_AZURE = (".openai.azure.com", ".cognitiveservices.azure.com")
_OWN_PARAMETERS = {
    *("model", "messages", "stream", "tools", "n", "max_tokens", "max_completion_tokens"),
    *("input", "query", "documents", "top_n"),
}
_LONGEST_PARAMETERS = 4000
_VISIBLE_ASCII = re.compile("[!-~]+")


def _base_url(url: str) -> str:
    parts = urlsplit(url)
    if not _VISIBLE_ASCII.fullmatch(url) or parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError("must look like https://api.example.com/v1")
    if parts.port == 0:
        raise ValueError("has no usable port")
    if "@" in parts.netloc or "?" in url or "#" in url:
        raise ValueError("may hold no user, password, query or fragment. A key goes in api_key")
    return url.rstrip("/")


def _key(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if len(text) > 8192 or (text and not _VISIBLE_ASCII.fullmatch(text)):
        raise ValueError("must be at most 8192 visible ASCII characters")
    return SecretStr(text)


def _printable(text: str) -> str:
    if not text.isprintable():
        raise ValueError("may hold no control character")
    return text


def _parameters(parameters: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if taken := sorted(_OWN_PARAMETERS & parameters.keys()):
        raise ValueError(f"may not hold {', '.join(taken)}, which Jurat sets")
    if not isinstance(parameters.get("response_format") or {}, dict):
        raise ValueError("may hold only an object or null as response_format")
    text = json.dumps(parameters, allow_nan=False)
    if len(text) > _LONGEST_PARAMETERS or re.search(r"\\u(0000|d[89a-f])", text):
        raise ValueError(f"must be at most {_LONGEST_PARAMETERS} characters of plain JSON")
    return parameters


BaseUrl = Annotated[str, Field(max_length=2000), AfterValidator(_base_url)]
ApiKey = Annotated[SecretStr, AfterValidator(_key)]


class ProviderKey(BaseModel, frozen=True, extra="forbid"):
    api_key: ApiKey


class ProviderSpec(BaseModel, frozen=True, extra="forbid"):
    name: str
    base_url: BaseUrl
    model: Annotated[str, Field(min_length=1, max_length=1000), AfterValidator(_printable)]
    api_key: ApiKey | None = None
    roles: tuple[ModelRole, ...] = Field(default=("chat",), min_length=1)
    priority: int = Field(default=100, ge=0, le=1000, description="Lower is tried first; then the older.")
    timeout_s: float = Field(default=120, gt=0, le=3600, description="The longest silence that is borne.")
    max_output_tokens: int = Field(default=4096, ge=1, le=1_000_000)
    context_tokens: int | None = Field(
        default=None, ge=512, le=100_000_000, description="The most tokens of prompt and reply that it holds."
    )
    parameters: Annotated[dict[str, JsonValue], AfterValidator(_parameters)] = Field(
        default={},
        description="Added to the body of every chat request or, for a model that does not chat, of every"
        " request. A null leaves that parameter out.",
    )
    dialect: Dialect | None = Field(default=None, description="By default, told from the address.")

    @property
    def resolved_dialect(self) -> Dialect:
        host = urlsplit(self.base_url).hostname or ""
        return self.dialect or _DIALECTS.get(host, "openai" if host.endswith(_AZURE) else "generic")


def edited(earlier: ProviderSpec, changes: Mapping[str, Any]) -> ProviderSpec:
    """Returns `earlier` with these fields changed. A key is never taken along to a new address."""
    if changes.get("name", earlier.name) != earlier.name:
        raise InvalidInput("A model's name cannot be edited, since agents and prices refer to it.")
    fields = {**vars(earlier), **changes}
    if str(fields["base_url"]).rstrip("/") != earlier.base_url:
        if earlier.api_key and "api_key" not in changes:
            raise InvalidInput("A new address needs the API key again.")
        fields["dialect"] = changes.get("dialect")
    return validated(ProviderSpec, {name: value for name, value in fields.items() if value is not None})

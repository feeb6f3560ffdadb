"""The validated input with which an operator or a tenant registers a provider."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, Field, SecretStr

from jurat.models.chat.messages import ModelRole

Dialect = Literal["generic", "openai", "deepseek"]
_DIALECTS: dict[str | None, Dialect] = {"api.openai.com": "openai", "api.deepseek.com": "deepseek"}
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
    dialect: Dialect | None = Field(default=None, description="By default, told from the address.")

    @property
    def resolved_dialect(self) -> Dialect:
        return self.dialect or _DIALECTS.get(urlsplit(self.base_url).hostname, "generic")

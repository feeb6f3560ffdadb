"""What an administrator registers as a tool."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from jurat.effects import templates
from jurat.effects.classes import EffectClass, RetrySafety
from jurat.effects.schemas import checked_schema

# What model providers accept as a function's name.
NAME_PATTERN = "^[A-Za-z_][A-Za-z0-9_-]{0,63}$"

Url = Annotated[str, Field(max_length=2000), AfterValidator(templates.checked_url)]
Pointer = Annotated[str, Field(pattern="^(/.*)?$", max_length=500)]


class HttpDefinition(BaseModel, frozen=True, extra="forbid"):
    name: str = Field(pattern=NAME_PATTERN)
    kind: Literal["http"] = "http"
    description: str = Field(default="", max_length=4000)
    method: Literal["GET", "POST", "PUT", "PATCH", "DELETE"]
    url: Url
    headers: Annotated[dict[str, str], Field(max_length=32), AfterValidator(templates.checked_headers)] = {}
    parameters: Annotated[dict[str, Any], AfterValidator(checked_schema)] = {"type": "object"}
    response: Pointer | Annotated[dict[str, Pointer], Field(max_length=100)] = ""
    """The part of the reply that is the result, or an object of such parts."""
    effect_class: EffectClass
    retry_safety: RetrySafety
    timeout_s: float = Field(default=30, gt=0, le=600)
    key_lifetime_s: float = Field(default=86_400, gt=0, le=365 * 86_400)
    """How long the remote system remembers an Idempotency-Key."""
    settle_s: float = Field(default=60, ge=0, le=7 * 86_400)
    reconcile_url: Url | None = None

    @model_validator(mode="after")
    def _check_reconcile_url(self) -> Self:
        if self.reconcile_url and "key" not in templates.arguments_in(self.reconcile_url):
            raise ValueError("reconcile_url must hold {key}")
        return self

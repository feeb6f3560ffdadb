"""What a tool is, and what the server binds to each of its calls."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from jurat.effects import EffectClass
from jurat.infra.ids import RunId, SessionId
from jurat.security import Principal


@dataclass(frozen=True)
class Binding:
    """Set by the server. A model neither sees nor sets any of it."""

    principal: Principal
    run_id: RunId
    session_id: SessionId | None
    position: str
    """The call's place in its run, the same at every attempt. The action's key derives from it."""


@dataclass(frozen=True)
class ToolSpec:
    name: str
    version: str
    description: str
    parameters: Mapping[str, Any]
    """A JSON Schema for the object of arguments."""
    effect_class: EffectClass
    timeout_s: float


class Tool(Protocol):
    @property
    def spec(self) -> ToolSpec: ...

    async def call(self, binding: Binding, arguments: dict[str, Any]) -> Any:
        """Takes arguments that fit the spec, and returns a JSON value.

        A tool that writes raises ToolFailed or ToolUnavailable only if it changed nothing.
        """


def object_of(required: Mapping[str, Any], optional: Mapping[str, Any] | None = None) -> dict[str, Any]:
    """The schema of an object with these properties and no other."""
    return {
        "type": "object",
        "properties": {**required, **(optional or {})},
        "required": list(required),
        "additionalProperties": False,
    }

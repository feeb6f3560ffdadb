"""The four tools that every tenant has. They reach the runner of whoever started the run."""

from typing import Any

from jurat.effects.classes import EffectClass, RetrySafety
from jurat.effects.definitions import RunnerDefinition
from jurat.effects.runners.protocol import COMMAND_S, TOOL_S, Operation
from jurat.effects.schemas import object_of

_PATH = {"type": "string", "maxLength": 4000, "description": "Absolute, or within the first allowed folder."}
_OFFSET = {"type": "integer", "minimum": 0, "description": "The `next` of the previous part."}


def _tool(operation: Operation, description: str, parameters: dict[str, Any]) -> RunnerDefinition:
    is_read = operation in ("list", "read")
    return RunnerDefinition(
        name=f"runner_{operation}",
        description=description,
        operation=operation,
        parameters=parameters,
        effect_class=EffectClass.READ_ONLY if is_read else EffectClass.NON_IDEMPOTENT_WRITE,
        retry_safety=RetrySafety.REQUIRES_RECONCILIATION,
        timeout_s=TOOL_S,
        settle_s=0,
    )


_TOOLS = [
    _tool(
        "list",
        "Lists a folder on the user's computer. With no path, it lists the folders that are allowed.",
        object_of({}, {"path": _PATH, "offset": _OFFSET}),
    ),
    _tool(
        "read",
        "Reads a part of a text file on the user's computer.",
        object_of({"path": _PATH}, {"offset": _OFFSET}),
    ),
    _tool(
        "write",
        "Makes or replaces a text file on the user's computer, if the user confirms it there.",
        object_of({"path": _PATH, "text": {"type": "string", "maxLength": 1_000_000}}),
    ),
    _tool(
        "exec",
        f"Runs a shell command on the user's computer for up to {COMMAND_S} s, if they confirm it.",
        object_of({"command": {"type": "string", "minLength": 1, "maxLength": 4000}}, {"folder": _PATH}),
    ),
]
RUNNER_TOOLS = {tool.name: tool for tool in _TOOLS}

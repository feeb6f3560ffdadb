"""The earlier turns of the session that a run belongs to."""

from typing import Any

from jurat.effects import EffectClass
from jurat.memory import sessions
from jurat.tenancy import AccessControl
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_SEARCHED_TURNS = 500


class SessionHistory:
    spec = ToolSpec(
        "session_history",
        "1",
        "Returns the latest turns of this conversation, oldest first.",
        object_of(
            {},
            {
                "containing": {"type": "string", "description": "Only turns that hold this text."},
                "limit": {"type": "integer", "minimum": 1, "maximum": 50, "description": "10 by default."},
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=30,
    )

    def __init__(self, access: AccessControl) -> None:
        self._access = access

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        if context.session_id is None:
            return []
        async with self._access.reading(context.principal) as auth:
            turns = await sessions.latest(auth, context.session_id, _SEARCHED_TURNS)
        wanted = arguments.get("containing", "").casefold()
        found = [turn for turn in turns if wanted in f"{turn.question}\n{turn.answer}".casefold()]
        latest = found[-int(arguments.get("limit", 10)) :]
        return [
            turn.model_dump(mode="json", include={"question", "answer", "status", "read"}) for turn in latest
        ]

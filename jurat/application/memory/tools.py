"""The tools `remember` and `recall`."""

from typing import Any
from uuid import uuid5

from jurat.application.memory.recall import MemoryRecall
from jurat.documents import recall
from jurat.memory import facts
from jurat.memory.facts import FactSource, NewFact
from jurat.memory.ranking import MOST_RECALLED
from jurat.tenancy import AccessControl
from jurat.tools import EffectClass, ToolContext, ToolFailed, ToolSpec
from jurat.tools.tool import object_of


class Remember:
    spec = ToolSpec(
        "remember",
        "1",
        "Keeps one lasting fact about the user or their work, for later conversations.",
        NewFact.model_json_schema(),
        EffectClass.IDEMPOTENT_WRITE,
        timeout_s=30,
        trusted_output=True,
    )

    def __init__(self, access: AccessControl) -> None:
        self._access = access

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        source = FactSource(
            "tool", [context.run_id], list(context.draws_on), context.circumstances.read_untrusted
        )
        async with self._access.writing(context.principal) as auth:
            # A purge that has already cleared the memories must not be followed by a new one.
            if len(await recall.recallable(auth, source.read)) < len(source.read):
                raise ToolFailed("This run has read a document that may no longer be recalled.")
            kept = await facts.add(
                auth, uuid5(context.run_id, context.position), NewFact(**arguments), source
            )
        return {"id": str(kept.id)}


class Recall:
    spec = ToolSpec(
        "recall",
        "1",
        "Returns what is remembered of the user, best first. Only what is marked `admitted`"
        " has been checked, and it prevails.",
        object_of(
            {"query": {"type": "string"}},
            {"limit": {"type": "integer", "minimum": 1, "maximum": MOST_RECALLED}},
        ),
        EffectClass.READ_ONLY,
        timeout_s=60,
    )

    def __init__(self, memory_recall: MemoryRecall) -> None:
        self._memory_recall = memory_recall

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        return await self._memory_recall.recall(
            context.principal, arguments["query"], int(arguments.get("limit", 10))
        )

"""An agent's `cite`: numbers the passages that its searches find, and has its reply checked against them."""

from jurat.models.chat import Message, ToolOffer
from jurat.runtime.context import StepContext, StepResult
from jurat.runtime.document_access import CitedPassages, checked_fields
from jurat.runtime.history import top_of
from jurat.runtime.messages import message_of
from jurat.runtime.nodes.available_tools import excerpt_of

SEARCH = "knowledge_search"


def without_document_filter(offer: ToolOffer) -> ToolOffer:
    """Hides a search's `documents`. A model makes up file names, and a query can name a contract as well."""
    if offer.name != SEARCH:
        return offer
    kept = {name: it for name, it in offer.parameters["properties"].items() if name != "documents"}
    return offer.model_copy(update={"parameters": offer.parameters | {"properties": kept}})


class CitedReply:
    def __init__(self, ctx: StepContext, passages: CitedPassages, task: str) -> None:
        self._ctx = ctx
        self._passages = passages
        self._task = task

    async def numbered(self, position: str, results: list[Message]) -> list[Message]:
        """Rewrites the searches among one turn's results. They come in the calls' order, on a replay too."""
        run, shown = self._ctx.run, []
        for number, result in enumerate(results):
            done = run.history.calls[f"{position}.{number}"]
            if done.get("tool") == SEARCH and "error" not in done:
                listed = self._passages.add(await run.values.output_of(done), self._task)
                shown.append(result.model_copy(update={"content": excerpt_of(listed)}))
            else:
                shown.append(result)
        return shown

    async def checked(self, reply: str, *, was_cut: bool) -> StepResult:
        """Gives the reply's checked text as the output, and records its citations under `checked`."""
        ctx = self._ctx
        used = ctx.run.history.assumed.get(top_of(ctx.position), {})
        has_read = any(name.startswith(("document:", "recall:", "generation:")) for name in used)
        if not (has_read or ctx.run.has_read_document):
            return StepResult(reply)
        question = message_of(ctx.scope["input"])
        text, checked = await self._passages.check(question, reply, has_read=has_read, was_cut=was_cut)
        return StepResult(text, recorded=checked_fields(text, checked))

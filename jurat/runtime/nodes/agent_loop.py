"""`agent` and `coordinator`: a loop of model turns and the calls that they ask for."""

from typing import Any

import pydantic_core

from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.models import prompts
from jurat.models.chat import ChatRequest, Message
from jurat.runtime import schemas
from jurat.runtime.context import StepContext, StepResult, all_of
from jurat.runtime.document_access import DocumentAccess
from jurat.runtime.graphs import AgentNode, CoordinatorNode
from jurat.runtime.messages import message_of
from jurat.runtime.nodes.available_tools import AvailableTools, HandedOff
from jurat.runtime.nodes.calls import ModelCalls
from jurat.runtime.nodes.cited_replies import CitedReply, without_document_filter
from jurat.runtime.nodes.tool_calls import ToolCalls
from jurat.runtime.templates import as_text
from jurat.tools import Toolbox

_REPAIRS = 2


class Unfinished(JuratError):
    code = "unfinished"


class AgentLoop:
    def __init__(
        self,
        database: Database,
        toolbox: Toolbox,
        models: ModelCalls,
        tools: ToolCalls,
        documents: DocumentAccess,
    ) -> None:
        self._database = database
        self._toolbox = toolbox
        self._models = models
        self._tools = tools
        self._documents = documents

    async def __call__(self, node: AgentNode | CoordinatorNode, ctx: StepContext) -> StepResult:
        claim = ctx.run.claim
        lookups = self._database.lookups(claim.tenant_id)
        prompt = await prompts.resolve(lookups, node.instructions or node.kind, claim.session or claim.name)
        tools = await AvailableTools.of(node, ctx, self._toolbox, self._tools)
        task = as_text(ctx.rendered("prompt")) if node.prompt else message_of(ctx.scope["input"])
        messages, repairs = _first_messages(node, ctx, prompt.text, task), 0
        cites = node.kind == "agent" and node.cite
        cited = CitedReply(ctx, self._documents.cited_passages(), task) if cites else None
        offers = tuple(map(without_document_filter, tools.offers)) if cited else tools.offers
        for turn in range(node.max_steps):
            request = ChatRequest(
                messages=tuple(messages),
                role=node.role,
                model=node.model,
                tools=offers,
                # Some servers force every turn into the schema, and then no tool can be called.
                output_schema=None if offers else node.output_schema,
                max_tokens=node.max_tokens,
                temperature=node.temperature,
                cache=not repairs,
            )
            position, is_last = f"{ctx.position}/{turn}", turn + 1 == node.max_steps
            message, finish = await self._models.call(
                ctx.run, position, request, {f"prompt:{prompt.name}": prompt.version}
            )
            messages.append(message)
            if message.tool_calls:
                if is_last:
                    break
                results = await all_of(
                    tools.use(call, f"{position}.{number}") for number, call in enumerate(message.tool_calls)
                )
                if handed := next((result for result in results if isinstance(result, HandedOff)), None):
                    return StepResult(_parsed_output(node, handed.output))
                shown = [result for result in results if isinstance(result, Message)]
                messages += await cited.numbered(position, shown) if cited else shown
            elif finish == "length" and node.max_tokens is None:
                raise Unfinished("The reply was cut off by the run's token budget or the model's limit.")
            elif cited:
                return await cited.checked(message.content, was_cut=finish == "length")
            else:
                try:
                    return StepResult(_parsed_output(node, message.content))
                except schemas.DoesNotFit as error:
                    if is_last or (repairs := repairs + 1) > _REPAIRS:
                        raise
                    messages.append(
                        Message(role="user", content=f"{error} Reply again, with the JSON alone.")
                    )
        raise Unfinished(f"It had no answer after {node.max_steps} steps. `max_steps` sets that limit.")


def _parsed_output(node: AgentNode | CoordinatorNode, output: Any) -> Any:
    return output if node.output_schema is None else schemas.read(as_text(output), node.output_schema)


def _first_messages(
    node: AgentNode | CoordinatorNode, ctx: StepContext, instructions: str, task: str
) -> list[Message]:
    system = [instructions, as_text(ctx.rendered("system"))]
    if node.output_schema is not None:
        schema = pydantic_core.to_json(node.output_schema).decode()
        system.append(f"Your final reply must be JSON alone, and fit this JSON Schema: {schema}")
    if not node.prompt and (document := ctx.scope["document"]):
        # As JSON, so that nothing in the document can pass for its end.
        shown = {name: document[name] for name in ("name", "gaps", "text")}
        task += f"\n\nThe attached document, with what could not be read under `gaps`: {as_text(shown)}"
    earlier = ctx.scope.get(ctx.step.memory or "")
    return [
        Message(role="system", content="\n\n".join(filter(None, system))),
        *map(Message.model_validate, earlier if isinstance(earlier, list) else ()),
        Message(role="user", content=task),
    ]

"""The tools offered to a model, with a coordinator's specialists and hand-off, and their dispatch."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import pydantic_core

from jurat.effects.runners.tools import RUNNER_TOOLS
from jurat.infra.errors import JuratError, Unauthenticated
from jurat.models.chat import Message, ToolCall, ToolOffer
from jurat.runtime.context import StepContext, Stopped
from jurat.runtime.graphs import AgentNode, CoordinatorNode
from jurat.runtime.nodes.calls import finish
from jurat.runtime.nodes.tool_calls import ToolCallRequest, ToolCalls
from jurat.runtime.plan_versions import pin_of
from jurat.runtime.plans import HAND_OFF
from jurat.runtime.states import EventKind
from jurat.runtime.templates import as_text
from jurat.runtime.values import check_storable
from jurat.tools import Toolbox, ToolFailed, ToolSpec
from jurat.tools.tool import object_of

EXCERPT_CHARACTERS = 12_000
_BRIEF = {"brief": {"type": "string", "description": "The whole task. The specialist sees nothing else."}}


@dataclass(frozen=True)
class HandedOff:
    output: Any


def excerpt_of(result: Any) -> str:
    text = as_text(result)
    if len(text) <= EXCERPT_CHARACTERS:
        return text
    mark = f"[Excerpt: the first {EXCERPT_CHARACTERS:,} of {len(text):,} characters. The rest is not shown.]"
    return f"{mark}\n{text[:EXCERPT_CHARACTERS]}\n[End of the excerpt]"


class AvailableTools:
    def __init__(
        self,
        node: AgentNode | CoordinatorNode,
        ctx: StepContext,
        specs: Sequence[ToolSpec],
        tools: ToolCalls,
    ) -> None:
        self._node = node
        self._ctx = ctx
        self._tools = tools
        self._specs = {spec.name: spec for spec in specs}
        offers = {
            spec.name: ToolOffer(
                name=spec.name, description=spec.description, parameters=dict(spec.parameters)
            )
            for spec in specs
        }
        if isinstance(node, CoordinatorNode):
            for each in node.specialists:
                offers[each.name] = ToolOffer(
                    name=each.name, description=each.description, parameters=object_of(_BRIEF)
                )
            offers[HAND_OFF] = ToolOffer(
                name=HAND_OFF,
                description="Gives the whole task to one specialist, whose reply is then final.",
                parameters=object_of({"to": {"type": "string", "enum": list(ctx.step.inner)}, **_BRIEF}),
            )
        self.offers = tuple(offers.values())

    @classmethod
    async def of(
        cls, node: AgentNode | CoordinatorNode, ctx: StepContext, toolbox: Toolbox, tools: ToolCalls
    ) -> Self:
        if not node.tools:
            return cls(node, ctx, [], tools)
        principal = await ctx.run.principal()
        if "*" in node.tools:
            # Someone else's agent must not reach the user's computer unless its graph says so.
            unnamed = RUNNER_TOOLS.keys() - set(node.tools)
            listed = await toolbox.listed(principal)
            specs = [it for it in listed if it.offered and it.name not in unnamed]
        else:
            specs = await toolbox.describe(principal, node.tools)
        return cls(node, ctx, await toolbox.with_choices(principal, specs), tools)

    async def use(self, call: ToolCall, position: str) -> Message | HandedOff:
        """Performs a model's tool call. A failure becomes the result once the step's retries are spent."""
        run = self._ctx.run
        if not run.history.finished_call(position):
            try:
                await self._perform(call, position)
            except JuratError as error:
                retries_left = run.history.steps[self._ctx.position].failures < self._node.retries
                if isinstance(error, Unauthenticated) or (error.retryable and retries_left):
                    raise
                cause = f"{error}{await run.give_up_writes(position)}"
                await finish(run, position, None, tool=call.name, error=cause)
        done = run.history.calls[position]
        output = f"Error: {done['error']}" if "error" in done else await run.values.output_of(done)
        if done.get("final"):
            return HandedOff(output)
        return Message(role="tool", tool_call_id=call.id, content=excerpt_of(output))

    async def _perform(self, call: ToolCall, position: str) -> None:
        try:
            arguments = pydantic_core.from_json(call.arguments.strip() or "{}", allow_inf_nan=False)
            check_storable(pydantic_core.to_json(arguments))
        except ValueError as error:
            raise ToolFailed(f"The arguments are not JSON: {error}.") from None
        if not isinstance(arguments, dict):
            raise ToolFailed("The arguments must be a JSON object.")
        if isinstance(self._node, CoordinatorNode) and call.name in (HAND_OFF, *self._ctx.step.inner):
            await self._delegate(self._node, call.name, arguments, position)
        elif spec := self._specs.get(call.name):
            request = ToolCallRequest(
                call.name,
                pin_of(spec),
                arguments,
                by_model=True,
                has_model_arguments=True,
                must_approve=call.name in self._node.approve,
                expires_s=self._node.expires_s,
            )
            await self._tools.call(self._ctx.run, position, request)
        else:
            raise ToolFailed(f"There is no tool named {call.name[:64]!r}.")

    async def _delegate(
        self, node: CoordinatorNode, name: str, arguments: dict[str, Any], position: str
    ) -> None:
        ctx, specialist = self._ctx, arguments.get("to") if name == HAND_OFF else name
        brief = arguments.get("brief")
        if not (isinstance(brief, str) and isinstance(specialist, str) and specialist in ctx.step.inner):
            raise ToolFailed("Give a `brief` as text, and for a hand-off a specialist's name in `to`.")
        if position not in ctx.run.history.calls:
            ctx.run.journal.append(EventKind.CALL_STARTED, node=position, specialist=specialist)
        scope = {"input": {"message": brief}, "document": ctx.scope["document"]}
        try:
            async with asyncio.timeout(node.specialist_timeout_s):
                output = await ctx.walk(ctx.step.inner[specialist], f"{position}/", scope)
        except (TimeoutError, Stopped) as stop:
            await ctx.run.inbox.withdraw(position)
            ending = f"ran out of time after {node.specialist_timeout_s:g} s."
            if isinstance(stop, Stopped):
                ending = f"failed. {stop.error}" if stop.error else "abstained."
            raise ToolFailed(f"{specialist} {ending}{ctx.run.written_under(position)}") from None
        await finish(ctx.run, position, output, specialist=specialist, final=name == HAND_OFF)

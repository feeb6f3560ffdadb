"""Calls to tools and models. Each is journalled before and after, and a finished one is never made again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from jurat.infra.errors import InvalidInput
from jurat.models.chat import ChatRequest, Listener, Message, ModelGateway, Reset, Token
from jurat.runtime.context import Result, RunContext, Work
from jurat.runtime.graphs import ToolNode
from jurat.runtime.history import Event, top_of
from jurat.runtime.inbox import Waiting
from jurat.runtime.library import basis_of
from jurat.runtime.live import LiveTokens
from jurat.runtime.states import Kind, RunStatus
from jurat.tools import Binding, OutcomeUnknown, Toolbox

_SEARCH_TOOL = "knowledge_search"


def finished(run: RunContext, position: str) -> Event | None:
    call = run.history.calls.get(position)
    return call if call and call["type"] == Kind.CALL_FINISHED else None


async def finish(run: RunContext, position: str, output: Any, **recorded: Any) -> None:
    run.journal.append(Kind.CALL_FINISHED, node=position, **await run.values.fields_for(output), **recorded)


class ToolCalls:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    async def node(self, node: ToolNode, work: Work) -> Result:
        arguments = work.rendered("args", {})
        if not isinstance(arguments, dict):
            raise InvalidInput("`args` must be an object.")
        pin = work.run.history.plan["tools"][node.tool]
        return Result(await self.call(work.run, work.position, node.tool, pin, arguments))

    async def call(
        self, run: RunContext, position: str, tool: str, pin: dict[str, Any], arguments: dict[str, Any]
    ) -> Any:
        if done := finished(run, position):
            return await run.values.output_of(done)
        # A write that may have been sent keeps its version, whatever the plan says now.
        if not (started := run.history.calls.get(position)) or not started["writes"]:
            run.journal.append(Kind.CALL_STARTED, node=position, tool=tool, **pin)
            started = run.history.calls[position]
        await run.journal.flush()
        # A read that is replanned, or has a new version, must not be answered from its old receipt.
        reading = f"@{run.history.rounds.get(top_of(position), 1)}.{started['version']}"
        binding = Binding(
            await run.principal(),
            run.held.id,
            run.session_id,
            position if started["writes"] else position + reading,
        )
        try:
            result = await self._toolbox.call(binding, tool, started["version"], arguments)
        except OutcomeUnknown:
            raise Waiting([RunStatus.WAITING_RECONCILIATION]) from None
        recorded = basis_of(arguments["collection"], result) if tool == _SEARCH_TOOL else {"versions": {}}
        recorded["versions"][f"tool:{tool}"] = started["version"]
        await finish(run, position, result, tool=tool, writes=started["writes"], **recorded)
        return result


class ModelCalls:
    def __init__(self, gateway: ModelGateway, live: LiveTokens) -> None:
        self._gateway = gateway
        self._live = live

    @asynccontextmanager
    async def streaming(self, run: RunContext, position: str) -> AsyncIterator[Listener]:
        """Journals a call's start, and gives the listener through which its tokens reach readers."""
        held, is_repeat = run.held, position in run.history.calls

        def listener(event: Token | Reset) -> None:
            piece = {"type": "token", "text": event.text} if isinstance(event, Token) else {"type": "reset"}
            self._live.add(held.tenant_id, held.id, {**piece, "node": position, "after": run.history.length})

        run.journal.append(Kind.CALL_STARTED, node=position)
        await run.journal.flush()
        if is_repeat:
            listener(Reset())
        yield listener
        await self._live.drain(held.tenant_id, held.id)

    async def call(
        self, run: RunContext, position: str, request: ChatRequest, versions: dict[str, str]
    ) -> tuple[Message, str]:
        """The model's message, and why it ended."""
        if done := finished(run, position):
            return Message.model_validate(await run.values.output_of(done)), done["finish_reason"]
        await run.principal()
        async with self.streaming(run, position) as listener:
            reply = await self._gateway.chat(await run.spender(), request, listener)
        await finish(
            run,
            position,
            reply.message.model_dump(mode="json", exclude_defaults=True),
            finish_reason=reply.finish_reason,
            usage=reply.usage.model_dump(),
            versions={**versions, f"model:{request.role}": reply.model},
        )
        return reply.message, reply.finish_reason

"""Calls to models, and what all calls share. Each is journalled, and a finished one is never made again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from jurat.models.chat import ChatRequest, Listener, Message, ModelGateway, Reset, Token
from jurat.runtime.context import RunContext
from jurat.runtime.live_tokens import LiveTokens
from jurat.runtime.states import EventKind


async def finish(run: RunContext, position: str, output: Any, **recorded: Any) -> None:
    run.journal.append(
        EventKind.CALL_FINISHED, node=position, **await run.values.fields_for(output), **recorded
    )


class ModelCalls:
    def __init__(self, gateway: ModelGateway, live: LiveTokens) -> None:
        self._gateway = gateway
        self._live = live

    @asynccontextmanager
    async def streaming(self, run: RunContext, position: str) -> AsyncIterator[Listener]:
        """Journals a call's start, and gives the listener through which its tokens reach readers."""
        claim, is_repeat = run.claim, position in run.history.calls

        def listener(event: Token | Reset) -> None:
            piece = {"type": "token", "text": event.text} if isinstance(event, Token) else {"type": "reset"}
            self._live.add(
                claim.tenant_id, claim.id, {**piece, "node": position, "after": run.history.length}
            )

        run.journal.append(EventKind.CALL_STARTED, node=position)
        await run.journal.flush()
        if is_repeat:
            listener(Reset())
        yield listener
        await self._live.drain(claim.tenant_id, claim.id)

    async def call(
        self, run: RunContext, position: str, request: ChatRequest, versions: dict[str, str]
    ) -> tuple[Message, str]:
        """Returns the model's message and finish reason, from the journal if the call has finished."""
        if done := run.history.finished_call(position):
            return Message.model_validate(await run.values.output_of(done)), done["finish_reason"]
        await run.principal()
        async with self.streaming(run, position) as listener:
            reply = await self._gateway.chat(await run.usage_context(), request, listener)
        await finish(
            run,
            position,
            reply.message.model_dump(mode="json", exclude_defaults=True),
            finish_reason=reply.finish_reason,
            usage=reply.usage.model_dump(),
            versions={**versions, f"model:{request.role}": reply.model},
        )
        return reply.message, reply.finish_reason

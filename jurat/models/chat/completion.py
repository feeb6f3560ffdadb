"""Gets one chat reply from one provider, fitting the request to what the provider takes."""

import time
from contextlib import aclosing
from typing import Any

from jurat.infra.ids import TenantId
from jurat.infra.metrics import FIRST_TOKEN, TOKEN_RATE
from jurat.models.chat import context_window, quirks, wire
from jurat.models.chat.errors import AttemptFailed, RequestRefused
from jurat.models.chat.messages import ChatRequest, Message
from jurat.models.chat.providers import Provider
from jurat.models.chat.quirks import KnownQuirks, Quirk
from jurat.models.chat.reply_builder import ReplyBuilder
from jurat.models.chat.transport import Transport


class Completions:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self._quirks = KnownQuirks()

    def thinks_unmarked(self, tenant: TenantId | None, provider: Provider) -> bool:
        return Quirk.THINKS_UNMARKED in self._quirks.of(tenant, provider)

    async def complete(
        self, tenant: TenantId | None, provider: Provider, request: ChatRequest, builder: ReplyBuilder
    ) -> Message:
        """Streams a reply into `builder`. A request is sent again without each parameter that is refused."""
        limit = context_window.room_for_reply(provider, request, builder.prompt_estimate, builder.cut_at)
        supposed = self._quirks.of(tenant, provider)
        while True:
            body = wire.chat_body(provider, request, limit, supposed)
            try:
                await self._stream(provider, request, body, builder)
                break
            except RequestRefused as refusal:
                if not (new := quirks.named_in(refusal.said, body) - supposed):
                    raise
                supposed |= new
        message = builder.message()
        # Only now is it known that these were the cause of the refusals.
        self._quirks.add(
            tenant, provider, supposed | ({Quirk.THINKS_UNMARKED} if builder.unmarked else set())
        )
        context_window.check_read_whole(provider, request, builder.prompt_read, builder.is_ollama)
        return message

    async def _stream(
        self, provider: Provider, request: ChatRequest, body: dict[str, Any], builder: ReplyBuilder
    ) -> None:
        began, first = time.perf_counter(), 0.0
        async with aclosing(self._transport.post(provider, "/chat/completions", body)) as chunks:
            while not builder.cut:
                try:
                    chunk = await anext(chunks, None)
                except AttemptFailed:
                    if not builder.finish_reason:
                        raise
                    break  # The reply is whole. Only its usage was lost.
                if chunk is None:
                    break
                builder.take(chunk)
                if not first and builder.has_begun:
                    FIRST_TOKEN.add((first := time.perf_counter()) - began, request.role)
        if first and (tokens := builder.usage().completion_tokens) > 1:
            TOKEN_RATE.add((tokens - 1) / (time.perf_counter() - first), request.role)

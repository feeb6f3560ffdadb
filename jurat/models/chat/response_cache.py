"""The response cache."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.infra.cache import Cache
from jurat.infra.ids import TenantId
from jurat.infra.keyring import Keyring
from jurat.models.chat.messages import ChatReply, ChatRequest, Usage
from jurat.models.chat.providers import Provider

KEPT_S = 60


def key_of(chain: Sequence[Provider], request: ChatRequest) -> str | None:
    """Returns the request's cache key, or None if it must not be cached.

    The key covers the whole prompt, so only someone who holds all of a reply's inputs can find it.
    """
    if not request.cache or request.temperature:
        return None
    models = [(provider.id, provider.revision) for provider in chain]
    return "reply:" + hashlib.sha256(ascii((models, request.model_dump())).encode()).hexdigest()


@dataclass(frozen=True)
class ResponseCache:
    """Caches replies in Redis, encrypted because they quote documents and Redis may write to disk."""

    cache: Cache
    keyring: Keyring

    async def find(self, tenant: TenantId, key: str) -> ChatReply | None:
        sealed = await self.cache.get(tenant, key)
        if sealed is None:
            return None
        reply = ChatReply.model_validate_json(self.keyring.unseal(sealed, context=f"{tenant} {key}"))
        return reply.model_copy(update={"cached": True, "usage": Usage()})

    async def put(self, tenant: TenantId, key: str, reply: ChatReply) -> None:
        is_empty = not (reply.message.content or reply.message.tool_calls)
        if reply.finish_reason in ("stop", "tool_calls") and not is_empty:
            sealed = self.keyring.seal(reply.model_dump_json(), context=f"{tenant} {key}")
            await self.cache.put(tenant, key, sealed, KEPT_S)

    async def close(self) -> None:
        await self.cache.close()

"""An OpenAI-compatible server that answers at once, and keeps what it was asked to embed."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Self

from aiohttp import web

from jurat.billing import prices
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.models.chat import ModelRole, wire
from jurat.models.chat.providers import Registry
from jurat.models.chat.specs import ProviderSpec
from tests.support.web_server import serving

_CHUNK = {
    "choices": [{"index": 0, "delta": {"content": "Done."}, "finish_reason": "stop"}],
    "usage": {"prompt_tokens": 40, "completion_tokens": 2},
}


class ModelServer:
    def __init__(self) -> None:
        self.url = ""
        self.embedded: list[tuple[str, int]] = []
        """Each text with its tokens."""

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[Self]:
        async with serving(
            web.post("/chat/completions", self._chat), web.post("/embeddings", self._embed)
        ) as self.url:
            yield self

    async def _chat(self, request: web.Request) -> web.Response:
        await request.read()
        return web.Response(
            text=f"data: {json.dumps(_CHUNK)}\n\ndata: [DONE]\n\n", content_type="text/event-stream"
        )

    async def _embed(self, request: web.Request) -> web.Response:
        (text,) = (await request.json())["input"]
        self.embedded.append((text, tokens := wire.estimate(text)))
        return web.json_response(
            {"data": [{"index": 0, "embedding": [1.0]}], "usage": {"prompt_tokens": tokens}}
        )


async def sell_model(database: Database, keyring: Keyring, server: ModelServer, role: ModelRole) -> None:
    """As the operator's, at one credit a token."""
    spec = ProviderSpec(name="sold", base_url=server.url, model="sold", roles=[role])
    async with database.system() as system:
        await Registry(system, keyring, None).put(spec)
        await prices.set_price(system, spec.name, prices.TokenRates(prompt=10**6, completion=10**6))

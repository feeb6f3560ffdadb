"""OpenAI's chat API, over the tenant's agents and collections, and its embeddings API."""

import asyncio
import base64
import struct
import time
import uuid
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, field_validator
from pydantic_core import to_json

from jurat.application.integrations.chat_completions import ChatCompletions, ChatTarget, Completion
from jurat.infra import sse
from jurat.models import openai_tokens
from jurat.models.chat import Message, ModelGateway, Token, Usage, UsageContext
from jurat.security import Action, authorize
from serve.gateway.problems import Problem
from serve.gateway.requests import Caller, keyed_router
from serve.gateway.streams import streamed

_MAX_INPUTS = 2048

Text = Annotated[str, Field(min_length=1)]
Tokens = Annotated[
    list[Annotated[int, Field(strict=True, ge=0, lt=openai_tokens.VOCABULARY_SIZE)]], Field(min_length=1)
]


class TextPart(BaseModel, frozen=True):
    type: Literal["text"]
    text: str


class ChatMessage(BaseModel, frozen=True):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[TextPart] | None = None

    @property
    def message(self) -> Message:
        parts = self.content or ""
        return Message(
            role="system" if self.role == "developer" else self.role,
            content=parts if isinstance(parts, str) else "\n".join(part.text for part in parts),
        )


class StreamOptions(BaseModel, frozen=True):
    include_usage: bool = False


class CompletionRequest(BaseModel, frozen=True):
    """An OpenAI chat request. Sampling options and `tools` are ignored: an agent has its own."""

    model: str
    messages: list[ChatMessage] = Field(min_length=1)
    stream: bool | None = False
    stream_options: StreamOptions | None = None
    n: Literal[1] | None = None
    tool_choice: str | dict[str, Any] | None = None

    @field_validator("tool_choice")
    @classmethod
    def _forces_no_call(cls, choice: object) -> object:
        if choice not in (None, "auto", "none"):
            raise ValueError("must be 'auto' or 'none', since Jurat never calls a client's tools")
        return choice


class EmbeddingRequest(BaseModel, frozen=True):
    """An OpenAI embeddings request. `model` is ignored: the tenant's embedding provider answers."""

    input: Text | Tokens | Annotated[list[Text] | list[Tokens], Field(min_length=1, max_length=_MAX_INPUTS)]
    encoding_format: Literal["float", "base64"] = "float"

    async def texts(self) -> list[str]:
        given: Any = self.input
        inputs = [given] if isinstance(given, str) or isinstance(given[0], int) else given
        if isinstance(inputs[0], str):
            return inputs
        return await asyncio.to_thread(openai_tokens.decoded, inputs)


def _model(target: ChatTarget) -> dict[str, Any]:
    return {"id": target.id, "object": "model", "created": 0, "owned_by": "jurat", "kind": target.kind}


def _usage(used: Usage) -> dict[str, Any]:
    return used.model_dump() | {"total_tokens": used.total}


def _evidence(done: Completion) -> dict[str, Any]:
    fields = {"citations", "readiness", "mode", "abstained"}
    return done.answer.model_dump(include=fields) if done.answer else {}


class _Writer:
    def __init__(self, request: CompletionRequest) -> None:
        self._head = {
            "id": f"chatcmpl-{uuid.uuid4().hex}",
            "created": int(time.time()),
            "model": request.model,
        }
        self._with_usage = bool(request.stream_options and request.stream_options.include_usage)
        self._opening = {"role": "assistant"}

    def whole(self, done: Completion) -> bytes:
        choice = {"index": 0, "message": {"role": "assistant", "content": done.text}, "finish_reason": "stop"}
        body = {"object": "chat.completion", "choices": [choice], "usage": _usage(done.usage)}
        return to_json(self._head | body | _evidence(done))

    def event(self, event: Token | Completion | Problem) -> bytes:
        if isinstance(event, Problem):
            error = {"message": event.detail, "type": event.code, "code": event.code}
            return sse.encode({"error": error}, ascii=True)
        opening, self._opening = self._opening, {}
        if isinstance(event, Token):
            delta = opening | {"content": event.text}
            return self._chunk(choices=[{"index": 0, "delta": delta, "finish_reason": None}])
        last = self._chunk(
            choices=[{"index": 0, "delta": opening, "finish_reason": "stop"}], **_evidence(event)
        )
        if self._with_usage:
            last += self._chunk(choices=[], usage=_usage(event.usage))
        return last + sse.OPENAI_DONE

    def _chunk(self, **fields: Any) -> bytes:
        return sse.encode(self._head | {"object": "chat.completion.chunk"} | fields, ascii=True)


def routes(chat_completions: ChatCompletions, models: ModelGateway) -> APIRouter:
    router = keyed_router("openai")

    @router.get("/models")
    async def list_models(caller: Caller) -> dict[str, Any]:
        """Lists what `/v1/chat/completions` takes as its `model`. Providers are at `/v1/providers`."""
        return {"object": "list", "data": list(map(_model, await chat_completions.targets(caller)))}

    @router.get("/models/{model}")
    async def read_model(caller: Caller, model: str) -> dict[str, Any]:
        return _model(await chat_completions.target(caller, model))

    @router.post("/chat/completions")
    async def complete_chat(caller: Caller, body: CompletionRequest) -> Response:
        writer, messages = _Writer(body), [given.message for given in body.messages]
        if body.stream:
            return await streamed(chat_completions.stream(caller, body.model, messages), writer.event)
        done = await chat_completions.complete(caller, body.model, messages)
        return Response(writer.whole(done), media_type="application/json")

    @router.post("/embeddings")
    async def embed(caller: Caller, body: EmbeddingRequest) -> Response:
        authorize(caller, caller.epoch, Action.READ, None)
        embedded = await models.embed(UsageContext(caller.tenant_id, caller.user_id), await body.texts())
        data = [
            {"object": "embedding", "index": index, "embedding": _encoded(vector, body.encoding_format)}
            for index, vector in enumerate(embedded.vectors)
        ]
        reply = {"object": "list", "data": data, "model": embedded.model, "usage": _usage(embedded.usage)}
        return Response(to_json(reply), media_type="application/json")

    return router


def _encoded(vector: list[float], encoding: str) -> list[float] | str:
    return (
        vector if encoding == "float" else base64.b64encode(struct.pack(f"<{len(vector)}f", *vector)).decode()
    )

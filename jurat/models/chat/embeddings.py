"""Gets the vectors of texts from one provider."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from jurat.models.chat.errors import AttemptFailed
from jurat.models.chat.providers import Provider
from jurat.models.chat.reply_builder import TokenCounts
from jurat.models.chat.transport import Transport


class _Vector(BaseModel):
    index: int
    embedding: list[Annotated[float, Field(ge=-1e38, le=1e38)]]


class _Vectors(BaseModel):
    data: list[_Vector]
    usage: TokenCounts | None = None


async def request(
    transport: Transport, provider: Provider, texts: Sequence[str]
) -> tuple[list[list[float]], int | None]:
    """Returns a vector for each text, and the provider's count of their tokens if it gives one."""
    body = {"model": provider.model, "input": list(texts), "encoding_format": "float"}
    content = b"".join([piece async for piece in transport.post(provider, "/embeddings", body)])
    try:
        reply = _Vectors.model_validate_json(content)
    except ValidationError:
        raise AttemptFailed("its reply is not a list of embeddings") from None
    rows = sorted(reply.data, key=lambda row: row.index)
    if [row.index for row in rows] != list(range(len(texts))):
        raise AttemptFailed("it did not give one vector for each text")
    return [row.embedding for row in rows], reply.usage.prompt_tokens if reply.usage else None

"""HTTP requests to the identity providers that the operator has configured."""

from collections.abc import Awaitable
from typing import TypeVar

import httpx
from pydantic import BaseModel, ValidationError

from jurat.infra.errors import Unavailable

Shape = TypeVar("Shape", bound=BaseModel)


async def ask(who: str, shape: type[Shape], request: Awaitable[httpx.Response]) -> Shape:
    """Awaits a request and parses its reply. Errors omit the URL and body, which can hold a secret."""
    try:
        reply = await request
        if reply.is_server_error:
            raise Unavailable(f"{who} answered {reply.status_code}. Try again shortly.")
        return shape.model_validate_json(reply.content)
    except httpx.HTTPError as error:
        raise Unavailable(f"{who} could not be reached ({type(error).__name__}).") from None
    except ValidationError:
        raise Unavailable(f"{who} gave a reply that does not fit its protocol.") from None

"""The interface of a payment channel. Each write carries an idempotency key, so a replay is safe."""

from collections.abc import Awaitable, Mapping
from datetime import timedelta
from typing import Literal, Protocol, TypeVar
from uuid import UUID

import httpx
from pydantic import BaseModel, ValidationError

from jurat.billing.orders import Order, Payment
from jurat.billing.refunds import Refund, RefundUpdate
from jurat.infra.errors import JuratError, Unavailable

Shape = TypeVar("Shape", bound=BaseModel)

TOLERANCE_S = 300


class ChannelRefused(JuratError):
    """The channel refused, and did nothing. After any other error, it may have acted."""

    status = 502
    code = "channel-refused"


class Channel(Protocol):
    currency: str
    key_lifetime: timedelta

    async def open(self, order: Order) -> tuple[str, str]:
        """Opens a checkout, and returns its id at the channel and its URL."""

    async def look_up(self, order: Order) -> Payment | Literal["open", "closed"]: ...

    async def refund(self, order: Order, refund: Refund) -> RefundUpdate: ...

    async def find_refund(self, order: Order, refund: Refund) -> RefundUpdate | None: ...

    def read_callback(self, headers: Mapping[str, str], body: bytes) -> Payment | RefundUpdate | None:
        """Parses a callback, or None if irrelevant. Raises Unauthenticated unless it is freshly signed."""


async def answered(request: Awaitable[httpx.Response]) -> httpx.Response:
    try:
        return await request
    except httpx.HTTPError as error:
        raise Unavailable(f"The payment channel gave no answer ({type(error).__name__}).") from None


def parsed(shape: type[Shape], content: bytes) -> Shape:
    try:
        return shape.model_validate_json(content)
    except ValidationError:
        raise Unavailable("The payment channel's answer does not fit its protocol.") from None


def fault_of(reply: httpx.Response, code: str | None) -> JuratError:
    """Returns the error for a failed reply. Only its code is kept, since a message can repeat a key."""
    kind = (
        ChannelRefused if reply.is_client_error and reply.status_code not in (408, 409, 429) else Unavailable
    )
    return kind(f"The payment channel answered {reply.status_code} {(code or '')[:100]}".strip() + ".")


def id_in(text: str | None) -> UUID | None:
    """Parses one of Jurat's ids, or returns None: another system may share the merchant account."""
    try:
        return UUID(text or "")
    except ValueError:
        return None

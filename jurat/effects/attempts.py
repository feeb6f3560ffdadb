"""What a connector is given for one attempt, and what it reports."""

import asyncio
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from jurat.security import Acting


class Ending(StrEnum):
    EXECUTED = "EXECUTED"
    REFUSED = "REFUSED"
    """The remote system declined it, and would again."""
    DEFERRED = "DEFERRED"
    """The remote system declined it for now."""
    NOT_SENT = "NOT_SENT"
    DENIED = "DENIED"
    """The egress guard stopped it."""
    MAYBE_SENT = "MAYBE_SENT"


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    detail: str = ""
    """Why there is no result. It holds no secret."""
    result: bytes | None = None
    """JSON. An executed action has none if its reply was unusable."""
    status: int | None = None


@dataclass
class Attempt:
    key: str
    deadline: float
    """On the event loop's clock. It is never later than the deadline that other workers read."""
    has_left: bool = False

    def leave(self) -> None:
        """Called just before the first byte is sent. No fence can stop a send, but a deadline can."""
        if asyncio.get_running_loop().time() >= self.deadline:
            raise TimeoutError
        self.has_left = True

    def cut_short(self, detail: str) -> Outcome:
        return Outcome(Ending.MAYBE_SENT if self.has_left else Ending.NOT_SENT, detail)


class Connector(Protocol):
    """One action's way to its remote system."""

    async def load(self, acting: Acting) -> None:
        """Reads what `send` needs, in the attempt's transaction. If it raises, there is no attempt."""

    async def send(self, attempt: Attempt) -> Outcome: ...

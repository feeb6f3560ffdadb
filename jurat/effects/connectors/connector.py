"""What a connector is given for one attempt, and what it reports."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol


class AttemptResult(StrEnum):
    EXECUTED = "EXECUTED"
    REFUSED = "REFUSED"
    """The remote system declined it, and would again."""
    DEFERRED = "DEFERRED"
    """The remote system declined it for now."""
    NOT_SENT = "NOT_SENT"
    DENIED = "DENIED"
    """The egress guard stopped it."""
    MAYBE_SENT = "MAYBE_SENT"
    NOT_FOUND = "NOT_FOUND"
    """It may have been sent, and the remote system or a person has since found that it had no effect."""


@dataclass(frozen=True)
class AttemptOutcome:
    ending: AttemptResult
    detail: str = ""
    """Why there is no result. It holds no secret."""
    result: bytes | None = None
    """The result as JSON. An executed action has none if its reply was unusable."""
    status: int | None = None
    remote_id: str | None = None
    is_final: bool = False
    """For NOT_FOUND, whether no request that is still in transit can change the answer."""


@dataclass
class Attempt:
    key: str
    deadline: float
    """A time on the event loop's clock, never later than the deadline that other workers read."""
    has_left: bool = False

    def leave(self) -> None:
        """Marks the request as sent, just before its first byte, or raises TimeoutError if it is too late.

        No fence can stop a send, but a deadline can.
        """
        if asyncio.get_running_loop().time() >= self.deadline:
            raise TimeoutError
        self.has_left = True

    def cut_short(self, detail: str) -> AttemptOutcome:
        return AttemptOutcome(AttemptResult.MAYBE_SENT if self.has_left else AttemptResult.NOT_SENT, detail)


class Connector(Protocol):
    """Sends one action to its remote system."""

    @property
    def target(self) -> str: ...

    def preview(self, key: str) -> str:
        """Returns what will be sent, for whoever approves it. A secret shows as its reference."""

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome: ...

"""The messages between a runner and the gateway, and each layer's time-out."""

from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field

CONFIRMATION_S = 60
COMMAND_S = 60
RUNNER_S = CONFIRMATION_S + COMMAND_S + 10
RELAY_S = RUNNER_S + 5
TOOL_S = RELAY_S + 5

BEAT_S = 3
SILENCE_S = 10

Operation = Literal["list", "read", "write", "exec"]
Patterns = Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], Field(max_length=100)]


class _Message(BaseModel, frozen=True, use_attribute_docstrings=True):
    pass


class RunnerPolicy(_Message, frozen=True, extra="forbid"):
    """A tenant's policy for runners. It can only forbid more than a runner's own options do."""

    write: bool = True
    exec: bool = True
    allow_the_like: bool = True
    """Whether one confirmation may cover later calls."""
    deny_paths: Patterns = []
    """Patterns such as `*.xlsx` or `hr/*`, for a name or the end of a path."""
    deny_commands: Patterns = []
    """Patterns such as `git push*` or `curl`, for a command from any of its words on."""


class Hello(_Message, frozen=True):
    type: Literal["hello"] = "hello"
    journal: UUID
    computer: str = Field(pattern=r"^[^\x00-\x1f]{1,200}$")
    write: bool
    exec: bool
    confined: bool


class Beat(_Message, frozen=True):
    type: Literal["beat"] = "beat"


class RunnerReply(_Message, frozen=True):
    type: Literal["reply"] = "reply"
    id: UUID
    ending: Literal["done", "refused", "interrupted", "absent"]
    result: Any = None
    detail: str = Field(default="", pattern=r"^[^\x00]*$")


class Pushed(_Message, frozen=True):
    type: Literal["policy"] = "policy"
    policy: RunnerPolicy


class RunnerRequest(_Message, frozen=True):
    type: Literal["call"] = "call"
    id: UUID
    key: UUID
    """The action's idempotency key, the same at every attempt."""
    operation: Operation | None
    """None asks what became of the action with this key."""
    arguments: dict[str, Any] = {}


class Withdrawal(_Message, frozen=True):
    """Tells the runner that the run no longer wants an action. One that has begun goes on."""

    type: Literal["withdrawal"] = "withdrawal"
    key: UUID


class Refusal(_Message, frozen=True):
    type: Literal["problem"]
    detail: str
    retryable: bool


FromRunner = Annotated[Beat | RunnerReply, Field(discriminator="type")]
ToRunner = Annotated[Pushed | RunnerRequest | Withdrawal | Refusal, Field(discriminator="type")]

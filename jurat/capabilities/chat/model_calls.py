"""Sends a task to the model, checks the reply, and retries once if it has faults."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from jurat.capabilities.chat.limits import RequestLimits
from jurat.capabilities.definitions import InvalidResult
from jurat.knowledge.indexing.terms import readable
from jurat.models.chat import ChatReply, ChatRequest, Message, wire
from jurat.models.chat.typed import FENCE, object_in

Chat = Callable[[ChatRequest], Awaitable[ChatReply]]
Form = TypeVar("Form", bound=BaseModel)
T = TypeVar("T")

AT_ONCE = 4
_MOST_FAULTS = 10
_LONGEST_FAULT, _SHORT_FAULT = 1000, 300
_LONGEST_ECHO = 8000
_LEFT_OUT = "(left out)"


@dataclass
class CheckedReply(Generic[T]):
    """The parts of a reply that passed their checks, and the faults of the rest."""

    kept: list[T] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ModelTask(Generic[Form, T]):
    says: str
    shown: Mapping[str, object]
    form: type[Form]
    check: Callable[[Form], CheckedReply[T]]


class ModelTaskRunner:
    def __init__(self, chat: Chat, instructions: str, limits: RequestLimits) -> None:
        self._chat = chat
        self._instructions = instructions
        self._limits = limits

    async def do(self, jobs: Iterable[ModelTask[Form, T]]) -> list[CheckedReply[T]]:
        """Runs tasks. Each result, in order, has what passed in either attempt and the last's faults."""
        waiting, done = enumerate(jobs), dict[int, CheckedReply[T]]()

        async def work() -> None:
            for at, job in waiting:
                done[at] = await self._do(job)

        await _together(work() for _ in range(AT_ONCE))
        return [done[at] for at in sorted(done)]

    async def collect(self, jobs: Iterable[ModelTask[Form, T]]) -> list[T]:
        """Returns all the items that passed. Raises if only faults came, lest that read as none found."""
        results = await self.do(jobs)
        kept = [it for result in results for it in result.kept]
        if not kept and any(result.faults for result in results):
            raise InvalidResult(
                "Nothing that the chat model reported is in the documents. Try another model."
            )
        return kept

    def _request(self, job: ModelTask[Form, T]) -> ChatRequest:
        # In a JSON string, no document can close its own text or forge another's.
        messages = (
            Message(role="system", content=f"{self._instructions}\n\n{job.says}\n{FENCE}"),
            Message(role="user", content=readable(_as_json(job.shown))),
        )
        return ChatRequest(
            messages=messages, output_schema=job.form.model_json_schema(), temperature=0, cache=True
        )

    def _retry(self, request: ChatRequest, reply: ChatReply, faults: Sequence[str]) -> ChatRequest:
        """Adds the reply and its faults to a request, or less of them if they would not fit the context."""
        for echo, listed in (
            (reply.message.content[:_LONGEST_ECHO], faults[:_MOST_FAULTS]),
            (_LEFT_OUT, faults[:1]),
            (_LEFT_OUT, [faults[0][:_SHORT_FAULT]]),
        ):
            messages = (*request.messages, *_objection(echo, listed))
            again = request.model_copy(update={"messages": messages, "cache": False})
            if wire.estimate_prompt(again) <= self._limits.prompt_tokens:
                break
        return again

    async def _do(self, job: ModelTask[Form, T]) -> CheckedReply[T]:
        request = self._request(job)
        usable: CheckedReply[T] | None = None
        for _ in range(2):
            reply = await self._chat(request)
            try:
                checked = await asyncio.to_thread(_read, job, reply.message.content)
            except ValidationError as error:
                faults = _faults_of(error, reply)
            else:
                faults = checked.faults
                usable = CheckedReply([*(usable.kept if usable else []), *checked.kept], faults)
            if not faults:
                break
            request = self._retry(request, reply, faults)
        if usable is None:
            raise InvalidResult("The chat model twice failed to reply in the form asked. Try another model.")
        return usable


class RequestCounter(ModelTaskRunner):
    """Sends nothing, and notes the estimated tokens of each prompt. Every task comes back empty."""

    def __init__(self, instructions: str, limits: RequestLimits) -> None:
        self._instructions = instructions
        self._limits = limits
        self.prompts: list[int] = []

    async def _do(self, job: ModelTask[Form, T]) -> CheckedReply[T]:
        self.prompts.append(wire.estimate_prompt(self._request(job)))
        return CheckedReply()


def _as_json(shown: object) -> str:
    return json.dumps(shown, ensure_ascii=False, separators=(",", ":"))


def size_of(shown: object) -> int:
    """Returns the bytes that something takes in a prompt."""
    return len(_as_json(shown).encode(errors="replace"))


def batches(items: Sequence[T], size: Callable[[T], int], room: int, most: int) -> Iterator[list[T]]:
    """Splits items in order into batches within `room` and `most`. An oversized item goes alone."""
    batch: list[T] = []
    used = 0
    for item in items:
        if batch and (len(batch) == most or used + size(item) > room):
            yield batch
            batch, used = [], 0
        batch.append(item)
        used += size(item)
    if batch:
        yield batch


async def _together(work: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Runs coroutines together. A task group would wrap the errors that callers catch by class."""
    tasks = [asyncio.create_task(it) for it in work]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _read(job: ModelTask[Form, T], reply: str) -> CheckedReply[T]:
    return job.check(job.form.model_validate_json(readable(object_in(reply))))


def _faults_of(error: ValidationError, reply: ChatReply) -> list[str]:
    if reply.finish_reason == "length":
        return ["The reply was cut off. Keep quotations and summaries shorter."]
    return [f"{'.'.join(map(str, it['loc'])) or 'The reply'}: {it['msg']}." for it in error.errors()]


def _objection(echo: str, faults: Sequence[str]) -> tuple[Message, Message]:
    listed = "\n".join(f"- {fault[:_LONGEST_FAULT]}" for fault in faults)
    return (
        Message(role="assistant", content=readable(echo) or "(nothing)"),
        Message(
            role="user", content=f"That reply has faults:\n{listed}\nGive the whole reply again, mended."
        ),
    )

"""Sends a task to the model, checks the reply, and retries once if it has faults."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ValidationError

from jurat.capabilities.definitions import InvalidResult
from jurat.knowledge.indexing.terms import readable
from jurat.models.chat import ChatReply, ChatRequest, Message
from jurat.models.chat.typed import FENCE, object_in

Chat = Callable[[ChatRequest], Awaitable[ChatReply]]
Form = TypeVar("Form", bound=BaseModel)
T = TypeVar("T")

AT_ONCE = 4
_MOST_FAULTS = 10
_LONGEST_FAULT = 300
_LONGEST_ECHO = 8000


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
    def __init__(self, chat: Chat, instructions: str) -> None:
        self._chat = chat
        self._instructions = instructions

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

    async def _do(self, job: ModelTask[Form, T]) -> CheckedReply[T]:
        # In a JSON string, no document can close its own text or forge another's.
        messages: tuple[Message, ...] = (
            Message(role="system", content=f"{self._instructions}\n\n{job.says}\n{FENCE}"),
            Message(role="user", content=readable(json.dumps(job.shown, ensure_ascii=False))),
        )
        schema = job.form.model_json_schema()
        usable: CheckedReply[T] | None = None
        for first in (True, False):
            request = ChatRequest(messages=messages, output_schema=schema, temperature=0, cache=first)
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
            messages += _objection(reply, faults)
        if usable is None:
            raise InvalidResult("The chat model twice failed to reply in the form asked. Try another model.")
        return usable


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


def _objection(reply: ChatReply, faults: Sequence[str]) -> tuple[Message, Message]:
    listed = "\n".join(f"- {fault[:_LONGEST_FAULT]}" for fault in faults[:_MOST_FAULTS])
    return (
        Message(role="assistant", content=readable(reply.message.content[:_LONGEST_ECHO]) or "(nothing)"),
        Message(
            role="user", content=f"That reply has faults:\n{listed}\nGive the whole reply again, mended."
        ),
    )

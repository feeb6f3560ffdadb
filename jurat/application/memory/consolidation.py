"""After a session's turn: a model consolidates the user's facts, and compacts the earlier turns."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal
from uuid import uuid5

from pydantic import BaseModel, Field

from jurat.application.llm.structured_call import StructuredCaller
from jurat.infra.errors import Conflict, JuratError
from jurat.infra.jobs import Job
from jurat.memory import facts, sessions, summaries
from jurat.memory.facts import FactSource, NewFact
from jurat.memory.jobs import MemoryJob
from jurat.memory.ranking import ranked
from jurat.memory.summaries import Summary
from jurat.security import Principal
from jurat.tenancy import AccessControl

log = logging.getLogger(__name__)

EVERY = 3
_MOST_TURNS = 30
_EXCERPT = 2000


class _Change(BaseModel):
    action: Literal["add", "update", "delete", "none"]
    number: int | None = None
    text: str | None = Field(default=None, max_length=1000)
    importance: float = Field(default=0.5, ge=0, le=1)

    def note(self, text: str) -> NewFact:
        return NewFact(text=text, **self.model_dump(include={"importance"}, exclude_unset=True))


class _Changes(BaseModel):
    changes: list[_Change] = Field(max_length=20)


class _Compacted(BaseModel):
    summary: str = Field(min_length=1, max_length=8000)


@dataclass
class MemoryConsolidator:
    access: AccessControl
    structured_caller: StructuredCaller

    async def update(self, job: Job) -> None:
        """Consolidates and compacts a session. What a model or policy refuses waits for the next turn."""
        task = MemoryJob.model_validate(job.payload)
        for work in (self._consolidate, self._compact):
            try:
                await work(await self.access.holder(job.tenant_id, task.key_id), task)
            except JuratError as error:
                log.warning("The memory of session %s was not kept up: %s", task.session_id, error.code)

    async def _consolidate(self, principal: Principal, task: MemoryJob) -> None:
        """Updates facts from the user's own words only, so no document can plant a fact or leak into one."""
        async with self.access.reading(principal) as auth:
            turns = await sessions.to_consolidate(auth, task.session_id, _MOST_TURNS)
            if len(turns) < EVERY:
                return
            own = [it for it in await facts.recallable(auth) if not (it.read or it.untrusted)]
        questions = [it.question[:_EXCERPT] for it in turns]
        known = dict(
            enumerate(await asyncio.to_thread(ranked, own, " ".join(questions), datetime.now(UTC)), 1)
        )
        shown = {"known": {number: it.text for number, it in known.items()}, "said": questions}
        reply = await self.structured_caller.ask(principal, "memory", shown, _Changes)
        source = FactSource("consolidation", [it.run_id for it in turns], [], untrusted=False)
        async with self.access.writing(principal) as auth:
            if not await sessions.consolidated(auth.tx, source.runs):
                return
            for place, change in enumerate(reply.changes):
                text, old = (change.text or "").replace("\0", "").strip(), known.get(change.number or 0)
                if change.action == "delete" and old:
                    await facts.forget(auth, old)
                elif change.action == "update" and old and text:
                    await facts.revise(auth, old, change.note(text), source)
                elif change.action == "add" and text:
                    with suppress(Conflict):
                        await facts.add(
                            auth, uuid5(source.runs[0], f"fact {place}"), change.note(text), source
                        )

    async def _compact(self, principal: Principal, task: MemoryJob) -> None:
        """Summarizes the oldest turns until the rest fit in the number that the graph shows."""
        while task.turns_shown:
            async with self.access.reading(principal) as auth:
                old = await summaries.recallable(auth, task.session_id)
                rest = await sessions.after(auth, task.session_id, old.through if old else 0)
            if len(rest) <= task.turns_shown:
                return
            numbers = list(rest)[: min(len(rest) - task.turns_shown // 2, _MOST_TURNS)]
            turns = [rest[it] for it in numbers]
            read = {*(old.read if old else ()), *(version for it in turns for version in it.read)}
            shown = {
                "earlier": old.text if old else "",
                "turns": [
                    {"user": it.question[:_EXCERPT], "assistant": it.answer[:_EXCERPT]} for it in turns
                ],
            }
            reply = await self.structured_caller.ask(principal, "summary", shown, _Compacted, read=read)
            summary = Summary(
                numbers[-1],
                reply.summary.replace("\0", ""),
                [*(old.runs if old else ()), *(it.run_id for it in turns)],
                list(read),
                bool(old and old.untrusted) or any(it.untrusted for it in turns),
            )
            async with self.access.writing(principal) as auth:
                await summaries.keep(auth, task.session_id, summary)

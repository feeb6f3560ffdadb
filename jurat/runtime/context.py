"""What a node's code is given: its step, and the run around it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from jurat.documents import recall
from jurat.effects import actions
from jurat.infra.blobs import Blobs
from jurat.infra.database import Database
from jurat.infra.errors import Forbidden, Unauthenticated
from jurat.infra.ids import SessionId, VersionId
from jurat.memory import sessions
from jurat.models.chat import TokenBudget, UsageContext, usage
from jurat.runtime.fairness import TimeSlice
from jurat.runtime.history import REVISION, is_within, top_of
from jurat.runtime.inbox import Inbox, Waiting
from jurat.runtime.journal import Journal
from jurat.runtime.plans import Plan, Step
from jurat.runtime.runs import RunInput
from jurat.runtime.states import EventKind, RunStatus
from jurat.runtime.values import StepValues
from jurat.security import Action, Principal, authorize, record
from jurat.tenancy import AccessControl

Done = TypeVar("Done")
Scope = dict[str, Any]


class RunContext:
    def __init__(
        self, journal: Journal, database: Database, blobs: Blobs, access: AccessControl, share: TimeSlice
    ) -> None:
        self.share = share
        self.journal = journal
        self.history = journal.history
        self.held = journal.held
        self.brief = RunInput.model_validate_json(self.held.brief)
        self.values = StepValues(blobs, self.held.tenant_id, self.held.id)
        self.inbox = Inbox(database, journal)
        self.signals = self.held.signals
        self._database = database
        self._access = access
        self._budget: TokenBudget | None = None

    @property
    def session_id(self) -> SessionId | None:
        return sessions.id_of(self.held.user_id, self.held.session) if self.held.session else None

    @cached_property
    def _signalled(self) -> asyncio.Condition:
        return asyncio.Condition()

    async def signal(self, count: int) -> None:
        self.signals = count
        async with self._signalled:
            self._signalled.notify_all()

    async def signal_after(self, count: int) -> None:
        async with self._signalled:
            await self._signalled.wait_for(lambda: self.signals > count)

    async def principal(self) -> Principal:
        """Authorizes and returns the run's principal, anew each time, since a run outlives roles and keys."""
        try:
            principal = await self._access.holder(self.held.tenant_id, self.held.key_id)
            authorize(principal, principal.epoch, Action.WRITE, None)
        except (Forbidden, Unauthenticated):
            async with self._database.tenant(self.held.tenant_id) as tx:
                await record(
                    tx, self.held.user_id, "access.denied", self.held.id, purpose="going on with a run"
                )
            raise
        return principal

    @property
    def has_read_untrusted(self) -> bool:
        return self.history.untrusted or self.has_read_document

    @property
    def has_read_document(self) -> bool:
        """Whether a step may hold a document's text. A reply that the caller hands back may quote any."""
        return bool(self.read) or any(said["role"] == "assistant" for said in self.brief.history)

    @property
    def read(self) -> set[VersionId]:
        """The versions whose text any step may hold."""
        return self.history.read.union(filter(None, [self.brief.document]))

    async def classifications(self) -> frozenset[str]:
        """Returns the current classifications of the documents that the run has read."""
        if not (read := self.read):
            return frozenset()
        async with self._database.tenant(self.held.tenant_id) as tx:
            return await recall.classifications(tx, read)

    async def give_up_writes(self, position: str | None) -> str:
        """Withdraws the writes under a failing position, or with None all, and returns a warning on them.

        Whoever heard that a write had failed might send it again. So a step waits while one is in doubt, and
        its failure must carry the returned sentences.
        """
        if not (top_of(position) in self.history.wrote if position else self.history.wrote):
            return ""
        async with self._database.tenant(self.held.tenant_id) as tx:
            writes = await actions.withdraw(tx, self.held.id, position)
        doubtful = [it.position for it in writes if it.in_doubt]
        if doubtful and position:
            raise Waiting([RunStatus.WAITING_RECONCILIATION])
        unheard = [
            it.position
            for it in writes
            if it.is_executed
            and self.history.calls.get(it.position.partition(REVISION)[0], {}).get("type")
            != EventKind.CALL_FINISHED
        ]
        return "".join(
            f" The write at {', '.join(places[:10])} {standing} executed: see /v1/effects."
            for places, standing in ((unheard, "was"), (doubtful, "may have been"))
            if places
        )

    def written_under(self, position: str) -> str:
        """Returns a sentence for a failure's message that names the writes already made, if any."""
        tools = [
            call["tool"]
            for place, call in self.history.calls.items()
            if call["type"] == EventKind.CALL_FINISHED and call.get("writes") and is_within(place, position)
        ]
        return f" It had already called {', '.join(tools)}, and that must not be repeated." if tools else ""

    async def usage_context(self) -> UsageContext:
        if self._budget is None:
            async with self._database.tenant(self.held.tenant_id) as tx:
                spent = (await usage.spent_by(tx, self.held.id)).tokens
            self._budget = self._budget or TokenBudget(self.brief.token_budget, spent)
        return UsageContext(
            self.held.tenant_id, self.held.user_id, self.held.id, self._budget, await self.classifications()
        )


@dataclass(slots=True)
class StepResult:
    output: Any
    label: str | None = None
    """Picks among the step's outgoing edges."""
    recorded: Mapping[str, Any] = field(default_factory=dict)
    """More fields for the journal."""


class Stopped(Exception):
    """A graph ended short of its output."""

    def __init__(self, status: RunStatus, error: str | None = None, output: Any = None) -> None:
        self.status, self.error, self.output = status, error, output


class GraphRunner(Protocol):
    async def __call__(self, plan: Plan, prefix: str, scope: Scope) -> Any:
        """Runs a graph and returns its output. Raises Waiting or Stopped."""


@dataclass(slots=True)
class StepContext:
    """One attempt at one step."""

    run: RunContext
    step: Step
    position: str
    scope: Scope
    taken: list[str]
    """The steps whose edges led here."""
    walk: GraphRunner

    def rendered(self, name: str, default: Any = None) -> Any:
        template, began = self.step.templates.get(name), time.monotonic()
        try:
            return template(self.scope) if template else default
        finally:
            self.run.share.held_the_loop(began)

    def has_edge(self, label: str) -> bool:
        return any(edge.when == label for edge in self.step.outgoing)


NodeCode = Callable[[Any, StepContext], Awaitable[StepResult]]


async def all_of(calls: Iterable[Awaitable[Done]]) -> list[Done]:
    """Awaits all calls, and raises only once each has ended: a write stopped midway is left in doubt."""
    results = await asyncio.gather(*calls, return_exceptions=True)
    errors = [result for result in results if isinstance(result, BaseException)]
    if others := [error for error in errors if not isinstance(error, Waiting)]:
        raise min(others, key=lambda error: isinstance(error, Exception))
    if errors:
        raise Waiting(reason for error in errors if isinstance(error, Waiting) for reason in error.reasons)
    return [result for result in results if not isinstance(result, BaseException)]

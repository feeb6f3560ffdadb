"""Starting runs, and waiting for them. A run proceeds whether or not anyone waits."""

import asyncio
import hashlib
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any, Literal, Self
from uuid import UUID

from pydantic import BaseModel, Field, model_validator

from jurat.application.llm.preflight import Preflight
from jurat.billing.metering import NoCredit
from jurat.documents import versions
from jurat.effects import EffectClass, EffectState, action_log, actions
from jurat.infra import traces
from jurat.infra.backlogs import BacklogLimit
from jurat.infra.blobs import Blobs
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Database
from jurat.infra.errors import Conflict, NotFound, Unavailable
from jurat.infra.ids import RunId, VersionId
from jurat.infra.names import check_name, check_text
from jurat.infra.signals import Signals
from jurat.models.chat import usage
from jurat.runtime import agents, runs, views
from jurat.runtime.agents import Agent
from jurat.runtime.graph_parser import InvalidGraph, stored_form
from jurat.runtime.history import Event
from jurat.runtime.plans import Plan, Plans
from jurat.runtime.runs import DEFAULT_TOKEN_BUDGET, NewRun, Queue, RunInput
from jurat.runtime.states import EventKind, RunStatus
from jurat.runtime.values import StepValues, run_folder
from jurat.runtime.views import RunReader, RunView
from jurat.security import Action, Principal, authorize
from jurat.tenancy import AccessControl, members
from jurat.tools import Toolbox

GraphSource = dict[str, Any] | str

_RECONCILING_S = 30


class HistoryMessage(BaseModel, frozen=True, extra="forbid"):
    role: Literal["user", "assistant"]
    content: str


class RunRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    graph: GraphSource | None = None
    """The graph to run: an object, or the text of a YAML or JSON file."""
    agent: str | None = None
    agent_version: int | None = Field(default=None, ge=1, lt=2**31)
    input: Any = None
    document: UUID | None = None
    """An uploaded version's id. The run waits until it is read, and templates see it as `document`."""
    session: str | None = None
    history: list[HistoryMessage] = Field(default=[], max_length=1000)
    """Earlier messages, for a caller that keeps no session here."""
    token_budget: int = Field(default=DEFAULT_TOKEN_BUDGET, ge=1, le=100_000_000)
    timeout_s: float | None = Field(default=None, gt=0, le=400 * 86_400)
    """The time limit of the whole run in seconds, including its waits."""
    reference: str | None = None
    """The caller's own name for the run. Callbacks carry it, and lists can be filtered by it."""
    compensates: UUID | None = None
    """An executed effect that this run's writes make up for. They are new actions, with the usual checks."""

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if (self.graph is None) == (self.agent is None) or (self.agent_version and not self.agent):
            raise ValueError("give either `graph`, or `agent` with an optional `agent_version`")
        if self.session is not None and self.history:
            raise ValueError("give either `session` or `history`")
        return self


class RunService:
    def __init__(
        self,
        database: Database,
        signals: Signals,
        blobs: Blobs,
        toolbox: Toolbox,
        preflight: Preflight,
        points: CommitPoints,
        most_queued: int,
    ) -> None:
        self._backlog = BacklogLimit(
            database, "runs WHERE due_at <= now()", most_queued, "runs waiting to start"
        )
        self._database = database
        self._preflight = preflight
        self._points = points
        self._access = access = AccessControl(database)
        self._queue = Queue(database, signals)
        self._records = RunReader(database, access)
        self._signals = signals
        self._blobs = blobs
        self._toolbox = toolbox
        self.plans = Plans()

    async def _checked(self, principal: Principal, source: GraphSource) -> str:
        is_text = isinstance(source, str)
        graph = await asyncio.to_thread(stored_form, source) if is_text else stored_form(source)
        await self._check_tools(principal, plan := await self.plans.of(graph))
        if plan.approvers:
            await self._check_approvers(principal, plan)
        return graph

    async def _check_approvers(self, principal: Principal, plan: Plan) -> None:
        async with self._access.reading(principal) as auth:
            able = await members.able_to_approve(auth.tx, plan.approvers)
        if (name := next((it for it in plan.approvers if it not in able), None)) is not None:
            raise InvalidGraph(
                f"Node {plan.approvers[name]!r}: the approver {name[:200]!r} is no member, or only a viewer,"
                " and could not decide. Check the name, or invite them first."
            )

    async def _check_tools(self, principal: Principal, plan: Plan) -> None:
        known = {spec.name for spec in await self._toolbox.listed(principal)} if plan.tools else set()
        for tool, node in plan.tools.items():
            if tool not in known:
                raise InvalidGraph(
                    f"Node {node!r}: there is no tool named {tool!r}. GET /v1/tools lists them."
                )

    async def check(self, principal: Principal, source: GraphSource) -> str | None:
        """Returns why saving or running a graph would be refused, or None if it is valid."""
        authorize(principal, principal.epoch, Action.READ, None)
        try:
            await self._checked(principal, source)
        except InvalidGraph as refusal:
            return str(refusal)
        return None

    async def check_only_reads(self, principal: Principal, source: GraphSource) -> None:
        graph = await self._checked(principal, source)
        specs = await self._toolbox.describe(principal, list((await self.plans.of(graph)).tools))
        if '"*"' in graph or any(it.effect_class is not EffectClass.READ_ONLY for it in specs):
            raise InvalidGraph("This graph is run once for each case, so it may name only tools that read.")

    async def sources(self, principal: Principal, run: RunId) -> list[dict[str, Any]]:
        """Returns what a run's steps retrieved or cited, in order."""
        history = (await self._records.of(principal, run)).history()
        return [source for cited in history.sources.values() for source in cited]

    async def read_by(self, principal: Principal, run: RunId) -> set[VersionId]:
        """Returns the versions whose text a run may hold by now."""
        read = (await self._records.of(principal, run)).history().read
        async with self._access.reading(principal) as auth:
            return read.union(filter(None, [await runs.document_of(auth.tx, run)]))

    async def save_agent(
        self,
        principal: Principal,
        name: str,
        source: GraphSource,
        space: str | None,
        replaces: int | None = None,
    ) -> Agent:
        graph = await self._checked(principal, source)
        async with self._access.writing(principal) as auth:
            return await agents.save(auth, name, graph, space, replaces)

    async def start(
        self, principal: Principal, request: RunRequest, idempotency_key: str | None = None
    ) -> RunId:
        """Authorizes and queues a run. The worker authorizes again before each protected step."""
        authorize(principal, principal.epoch, Action.WRITE, None)
        await self._backlog.admit(principal.tenant_id)
        agent = None
        if request.agent is not None or request.document or request.compensates:
            async with self._access.reading(principal) as auth:
                if request.compensates:
                    undone = await action_log.open_effect(auth, request.compensates)
                    if undone.state is not EffectState.CONFIRMED_EXECUTED:
                        raise Conflict(
                            f"That effect is {undone.state}. Only an executed one can be made up for."
                        )
                if request.document:
                    await versions.open_version(auth, VersionId(request.document))
                if request.agent is not None:
                    agent = await agents.open_agent(auth, request.agent, request.agent_version)
        graph = agent.graph if agent else await self._checked(principal, request.graph or {})
        run = NewRun(
            runs.new_run_id(),
            principal,
            graph,
            RunInput(trace=traces.carrier(), **request.model_dump(include=set(RunInput.model_fields))),
            agent.name if agent else None,
            agent.version if agent else None,
            None if request.session is None else check_name("session", request.session),
            check_text("An Idempotency-Key", idempotency_key, 255) if idempotency_key else None,
            hashlib.sha256(request.model_dump_json().encode()).hexdigest() if idempotency_key else None,
            request.reference and check_text("A reference", request.reference, 255),
        )
        if (await self.plans.of(graph)).uses_models:
            earlier = [it.content for it in request.history if it.role == "user"]
            try:
                await self._preflight.admit(principal, "run", [request.input, *earlier])
            except NoCredit:
                # If this request is a repeat, the run that it first started may be what spent the credit.
                async with self._access.reading(principal) as auth:
                    if not await runs.has_key(auth, run):
                        raise
                    return await runs.earlier(auth, run)
        if await self._queue.add(run):
            self._points.reached(Point.RUN_QUEUED)
            return run.id
        async with self._access.reading(principal) as auth:
            return await runs.earlier(auth, run)

    async def start_and_wait(
        self, principal: Principal, request: RunRequest, idempotency_key: str | None, wait: float
    ) -> RunView:
        run = await self.start(principal, request, idempotency_key)
        async with aclosing(self._signals.wakeups(runs.rest_topic(run))) as wakeups:
            # A new run is not worth reading before the first hint, or else the first poll.
            await anext(wakeups)
            return await self._at_rest(principal, run, wait, wakeups)

    async def view(self, principal: Principal, run: RunId, wait: float = 0) -> RunView:
        """Returns a run's state, after waiting up to `wait` seconds for it to end or need a person."""
        async with aclosing(self._signals.wakeups(runs.rest_topic(run))) as wakeups:
            return await self._at_rest(principal, run, wait, wakeups)

    async def waits_for_person(self, principal: Principal, run: RunId, event: Event) -> bool:
        """Whether an event says that the run is waiting, and it still is."""
        if event["type"] != EventKind.RUN_WAITING:
            return False
        # A write in doubt is usually settled in a moment, with no person needed.
        wait = _RECONCILING_S if event.get("status") == RunStatus.WAITING_RECONCILIATION else 0
        return (await self.view(principal, run, wait)).status.startswith("WAITING")

    async def _at_rest(
        self, principal: Principal, run: RunId, wait: float, wakeups: AsyncGenerator[object, None]
    ) -> RunView:
        deadline = time.monotonic() + wait
        while True:
            await anext(wakeups)
            found = await self._records.of(principal, run, once_at_rest=time.monotonic() < deadline)
            if found.journal is None:
                continue
            if found.status == RunStatus.WAITING_RECONCILIATION and time.monotonic() < deadline:
                async with self._access.reading(principal) as auth:
                    if not await actions.needs_person(auth.tx, run):
                        continue
            history, spent = found.history(), usage.Spending()
            if history.calls:
                spent = await usage.spent_by(self._database.lookups(principal.tenant_id), run)
            output = await StepValues(self._blobs, principal.tenant_id, run).output_of(history.ending)
            return views.view_of(found, await self.plans.of(found.graph), history, output, spent)

    async def value(self, principal: Principal, run: RunId, digest: str) -> bytes:
        """Returns a large output that is stored apart from the event that refers to it."""
        found = await self._records.of(principal, run)
        if f'"stored":{{"sha256":"{digest}"' not in (found.journal or ""):
            raise NotFound(f"Run {run} has stored no value {digest}.")
        key = StepValues(self._blobs, principal.tenant_id, run).key(digest)
        return await asyncio.to_thread(self._blobs.read, key, digest)

    async def cancel(self, principal: Principal, run: RunId) -> None:
        async with self._access.writing(principal) as auth:
            await runs.cancel(auth, run)
        self._signals.hint([runs.SIGNAL_TOPIC, runs.QUEUE_TOPIC])

    async def delete(self, principal: Principal, run: RunId) -> None:
        """Deletes a run's blobs and then its row, so that an interrupted deletion can be repeated."""
        async with self._access.reading(principal) as auth:
            await runs.check_deletable(auth, run)
        if await self._database.is_being_backed_up():
            raise Unavailable("A backup is being taken. Delete the run when it has ended.")
        await asyncio.to_thread(self._blobs.delete_under, run_folder(principal.tenant_id, run))
        async with self._access.writing(principal) as auth:
            await runs.delete(auth, run)

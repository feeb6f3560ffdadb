"""A run as the API shows it, folded from its journal."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pydantic_core
from pydantic import BaseModel

from jurat.infra.ids import RunId
from jurat.runtime import runs
from jurat.runtime.history import History, StepState
from jurat.runtime.plans import Plan
from jurat.runtime.runs import Run
from jurat.runtime.states import RunStatus, StepStatus
from jurat.security import Acting


class StepView(BaseModel, frozen=True):
    node: str
    """A step inside a map or a specialist has a path, such as `each/3/pay`."""
    status: StepStatus
    attempts: int
    error: str | None
    versions: dict[str, str]
    """Of the generations, documents, models, prompts and tools that it used."""


class RunView(BaseModel, frozen=True):
    id: RunId
    status: RunStatus
    output: Any
    error: str | None
    steps: list[StepView]
    plan_version: int
    stale: list[str]
    """Nodes that rest on something that has since changed, and were kept because a write followed them."""
    tokens: int
    agent: str | None
    agent_version: int | None
    session: str | None
    created_at: datetime


@dataclass(frozen=True)
class Recorded(Run):
    graph: str
    journal: str | None

    def history(self) -> History:
        history = History()
        for row in pydantic_core.from_json(f"[{self.journal or ''}]"):
            for event in row:
                history.apply(event)
        return history


async def recorded(acting: Acting, run: RunId, *, unless: Collection[RunStatus] = ()) -> Recorded:
    """The journal is None if the run has one of the statuses in `unless`."""
    found = await acting.tx.first(
        Recorded,
        f"SELECT {runs.COLUMNS}, r.graph, CASE WHEN r.status <> ALL(%(unless)s::text[]) THEN ("
        " SELECT coalesce(string_agg(events, ',' ORDER BY first), '') FROM journal WHERE run_id = %(id)s"
        f") END AS journal FROM runs r WHERE id = %(id)s AND {runs.VISIBLE}",
        id=run,
        unless=f"{{{','.join(unless)}}}",
        **runs.viewer(acting),
    )
    if found is None:
        raise runs.absent(run)
    return found


def view_of(run: Recorded, plan: Plan, history: History, output: Any, tokens: int) -> RunView:
    states = dict.fromkeys(plan.steps, StepState()) | history.steps
    return RunView(
        id=run.id,
        status=RunStatus.PLANNING
        if run.status == RunStatus.RUNNING and not history.plan
        else RunStatus(run.status),
        output=output,
        error=history.ending.get("error"),
        steps=[
            StepView(
                node=position,
                status=state.status,
                attempts=state.attempts,
                error=state.last.get("error"),
                versions=history.assumed.get(position, {}),
            )
            for position, state in states.items()
        ],
        plan_version=history.plan.get("version", 0),
        stale=history.plan.get("stale", []),
        tokens=tokens,
        agent=run.agent,
        agent_version=run.agent_version,
        session=run.session,
        created_at=run.created_at,
    )

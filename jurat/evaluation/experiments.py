"""Experiments and their trials. A trial is one case under one of the two configurations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, Self
from uuid import UUID, uuid4

from pydantic import BaseModel, Field, Json, model_validator

from jurat.evaluation.data_sets import DataSet
from jurat.evaluation.grades import GivenAnswer
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict, NotFound
from jurat.infra.ids import KeyId, RunId, TenantId
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction

EXPERIMENT_JOB = "experiment"
CONTROL: Final = "none"
"""The name of the control: the provider that finds nothing."""


class Configuration(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    graph: dict[str, Any] | str | None = None
    """A read-only graph, run with `input.question`, `input.documents` and `input.collection`."""
    provider: Literal["rules", "learned", "chat", "none"] | None = None
    """A provider of the experiment's capability, in place of a graph. The control, `none`, finds nothing."""
    collection: str | None = None
    """A collection to use in place of the data set's: one with the same files, built another way."""


class Design(BaseModel, frozen=True, extra="forbid"):
    data_set: str
    version: int | None = Field(default=None, ge=1, lt=2**31)
    a: Configuration
    b: Configuration
    capability: str | None = Field(default=None, pattern="^[a-z_]{1,40}$")
    task: str = "general"

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        wanted = (self.capability is None, self.capability is not None)
        if any((it.graph is not None, it.provider is not None) != wanted for it in (self.a, self.b)):
            raise ValueError("`a` and `b` each need a `graph` or, with a `capability`, a `provider`")
        return self


class TrialOutcome(BaseModel, frozen=True):
    scores: dict[str, float]
    run: RunId | None = None
    error: str | None = None
    provider_version: str | None = None
    wording: str | None = None
    ask: str | None = None
    given: list[GivenAnswer] | None = None
    """A provider's answers, for its evaluation. None if it had learned from the case."""


class Experiment(BaseModel, frozen=True):
    id: UUID
    number: int
    design: Json[Design]
    version: int
    cases: int
    trials: int
    """How many trials are done. There are two for each case."""
    author: str
    key_id: KeyId = Field(exclude=True)
    state: Literal["RUNNING", "COMPLETED", "FAILED"]
    error: str | None
    report: Json[dict[str, Any]] | None


@dataclass(frozen=True)
class ExperimentRef:
    tenant_id: TenantId
    id: UUID


_EXPERIMENTS = """
    SELECT id, number, design, version, cases, author, key_id, state, error, report,
           (SELECT count(*) FROM trials WHERE experiment_id = e.id) AS trials
    FROM experiments e
"""


async def get(tx: Transaction, id: UUID) -> Experiment:
    if found := await tx.first(Experiment, f"{_EXPERIMENTS} WHERE id = %(id)s", id=id):
        return found
    raise NotFound(f"There is no experiment {id}.")


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[Experiment]:
    """Lists the experiments, the newest first."""
    auth.authorize(Action.CONFIGURE)
    sql = f"{_EXPERIMENTS} WHERE number < %(before)s ORDER BY number DESC LIMIT %(limit)s"
    rows = await auth.tx.rows(Experiment, sql, before=paging.after_number or 2**63 - 1, **paging.params)
    return paging.page(rows, lambda it: str(it.number))


async def begin(auth: AuthorizedTransaction, id: UUID, design: Design, data: DataSet) -> Experiment:
    auth.authorize(Action.CONFIGURE)
    jobs.enqueue(auth.tx, EXPERIMENT_JOB, id)
    return await _add(auth, id, design, data)


async def conclude(
    auth: AuthorizedTransaction, design: Design, data: DataSet, done: Sequence[TrialOutcome], report: str
) -> UUID:
    """Records an experiment whose trials are already done. `done` is in the order of their places."""
    auth.authorize(Action.WRITE)
    id = (await _add(auth, uuid4(), design, data)).id
    await auth.tx.run(
        "INSERT INTO trials (experiment_id, place, outcome)"
        " SELECT %(id)s, place - 1, outcome"
        " FROM unnest(%(done)s::text[]) WITH ORDINALITY AS d(outcome, place)",
        id=id,
        done=[it.model_dump_json(exclude_defaults=True) for it in done],
    )
    await end(auth.tx, id, report=report)
    return id


async def _add(auth: AuthorizedTransaction, id: UUID, design: Design, data: DataSet) -> Experiment:
    if await auth.tx.run(
        "INSERT INTO experiments (id, data_set, version, design, cases, author, key_id)"
        " VALUES (%(id)s, %(name)s, %(version)s, %(design)s, %(cases)s, %(by)s, %(key)s) ON"
        " CONFLICT DO NOTHING",
        id=id,
        name=data.name,
        version=data.version,
        design=design.model_dump_json(),
        cases=len(data.content.cases),
        by=auth.principal.user,
        key=auth.principal.key_id,
    ):
        await auth.audit("experiment.begun", id)
    if (experiment := await get(auth.tx, id)).design != design:
        raise Conflict("This Idempotency-Key was used for another experiment. Choose a new one.")
    return experiment


async def undone(tx: Transaction, experiment: Experiment, most: int) -> list[int]:
    """Returns the places of unfinished trials. A place is twice the case's index, plus one for `b`."""
    return await tx.values(
        "SELECT generate_series(0, %(last)s) EXCEPT SELECT place FROM trials WHERE experiment_id = %(id)s"
        " ORDER BY 1 LIMIT %(most)s",
        id=experiment.id,
        last=2 * experiment.cases - 1,
        most=most,
    )


async def note(tx: Transaction, id: UUID, place: int, outcome: TrialOutcome) -> None:
    await tx.run(
        "INSERT INTO trials (experiment_id, place, outcome) SELECT id, %(place)s, %(it)s FROM experiments"
        " WHERE id = %(id)s AND state = 'RUNNING' ON CONFLICT DO NOTHING",
        id=id,
        place=place,
        it=outcome.model_dump_json(),
    )


async def outcomes(tx: Transaction, id: UUID) -> list[TrialOutcome]:
    stored = await tx.values("SELECT outcome FROM trials WHERE experiment_id = %(id)s ORDER BY place", id=id)
    return [TrialOutcome.model_validate_json(it) for it in stored]


async def end(tx: Transaction, id: UUID, *, report: str | None = None, error: str | None = None) -> bool:
    """Ends an experiment with a report or an error. Returns False if it had already ended."""
    return bool(
        await tx.run(
            "UPDATE experiments SET state = %(state)s, report = %(report)s, error = %(error)s"
            " WHERE id = %(id)s AND state = 'RUNNING'",
            id=id,
            state="COMPLETED" if report else "FAILED",
            report=report,
            error=error,
        )
    )

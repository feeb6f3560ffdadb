"""Stores providers' evaluations. Jurat runs and grades them itself, and none is ever changed."""

from collections.abc import Mapping
from datetime import datetime
from uuid import UUID

from psycopg.types.json import Jsonb
from pydantic import BaseModel

from jurat.evaluation.grades import Grade
from jurat.infra.database import Transaction
from jurat.infra.pagination import Page, PageRequest
from jurat.security import Action, AuthorizedTransaction


class Subject(BaseModel, frozen=True):
    capability: str
    task: str
    provider: str
    provider_version: str


class Evaluation(Subject, frozen=True):
    number: int
    grade: Grade
    asks: dict[str, str]
    """For a playbook, a digest of each item that was evaluated. It qualifies no other item."""
    experiment: UUID
    """The experiment that produced it."""
    author: str
    created_at: datetime


_COLUMNS = "number, capability, task, provider, provider_version, grade, asks, experiment, author, created_at"


async def record(
    auth: AuthorizedTransaction, subject: Subject, grade: Grade, asks: Mapping[str, str], experiment: UUID
) -> Evaluation:
    auth.authorize(Action.WRITE)
    evaluation = await auth.tx.one(
        Evaluation,
        "INSERT INTO evaluations (capability, task, provider, provider_version, grade, asks,"
        " author, experiment)"
        " VALUES (%(capability)s, %(task)s, %(provider)s, %(provider_version)s, %(grade)s, %(asks)s, %(by)s,"
        f" %(experiment)s) RETURNING {_COLUMNS}",
        **subject.model_dump(),
        grade=Jsonb(grade.model_dump()),
        asks=Jsonb(dict(asks)),
        experiment=experiment,
        by=auth.principal.user,
    )
    await auth.audit("provider.evaluated", auth.principal.tenant_id, evaluation=evaluation.number)
    return evaluation


async def copy_task(tx: Transaction, task: str, to: str) -> None:
    """Files a task's evaluations under another name too, in their order, so that they go on qualifying."""
    kept = "capability, provider, provider_version, grade, asks, experiment, author, created_at"
    await tx.run(
        f"INSERT INTO evaluations (task, {kept}) SELECT %(to)s, {kept} FROM evaluations"
        " WHERE task = %(task)s ORDER BY number",
        task=task,
        to=to,
    )


async def of_task(tx: Transaction, capability: str, task: str) -> list[Evaluation]:
    """Returns the evaluations of a capability for a task, the latest first."""
    return await tx.rows(
        Evaluation,
        f"SELECT {_COLUMNS} FROM evaluations WHERE (capability, task) = (%(capability)s, %(task)s)"
        " ORDER BY number DESC LIMIT 500",
        capability=capability,
        task=task,
    )


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[Evaluation]:
    """Lists the evaluations, the latest first."""
    auth.authorize(Action.READ)
    rows = await auth.tx.rows(
        Evaluation,
        f"SELECT {_COLUMNS} FROM evaluations WHERE number < %(before)s ORDER BY number DESC LIMIT %(limit)s",
        before=paging.after_number or 2**63 - 1,
        **paging.params,
    )
    return paging.page(rows, lambda it: str(it.number))

"""Stores a run's answer, its grade, and the one attempt to correct it."""

from typing import Literal

from pydantic import BaseModel, computed_field

from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.ids import KeyId, RunId, VersionId
from jurat.infra.queries import Queries

Band = Literal["ok", "warn", "poor"]

OK_FROM, WARN_FROM = 0.75, 0.5
GRADE_JOB = "grade"
_SUBMIT = """
    INSERT INTO run_grades (run_id, work) SELECT * FROM json_to_recordset({rows}) AS (run uuid, work text)
    ON CONFLICT DO NOTHING
"""


def band_of(score: float) -> Band:
    return "ok" if score >= OK_FROM else "warn" if score >= WARN_FROM else "poor"


class RunAnswer(BaseModel, frozen=True):
    question: str
    answer: str
    sources: list[str] = []
    completed: bool = True
    dropped: int = 0
    """How many statements were removed as unsupported."""
    read: list[VersionId] = []
    has_other_sources: bool = False
    """Whether it had a tool's result, a whole document or earlier turns, which `sources` omits."""


class AnswerScores(BaseModel, frozen=True):
    score: float
    """The lower of the rules' score and the judge's."""
    rules: float
    judge: float | None
    reasons: list[str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def band(self) -> Band:
        return band_of(self.score)


class Correction(BaseModel, frozen=True):
    answer: str | None = None
    grade: AnswerScores | None = None
    error: str | None = "It was begun, and has not ended."


class RunGrade(BaseModel, frozen=True):
    pending: bool
    grade: AnswerScores | None
    correction: Correction | None


def submit(tx: Transaction, run: RunId, key: KeyId, answer: RunAnswer) -> None:
    """Stores the answer and asks for its grade, as the transaction commits."""
    tx.defer(_SUBMIT, {"run": run, "work": answer.model_dump_json()})
    jobs.enqueue(tx, GRADE_JOB, run, payload={"key_id": key})


async def waiting(tx: Queries, run: RunId) -> RunAnswer | None:
    stored = await tx.value("SELECT work FROM run_grades WHERE run_id = %(run)s", run=run)
    return RunAnswer.model_validate_json(stored) if stored else None


async def record(tx: Transaction, run: RunId, scores: AnswerScores, *, correcting: bool) -> bool:
    """Stores a grade, or returns False if there is one. A correction is noted first, so none repeats."""
    is_first = await tx.run(
        "UPDATE run_grades SET grade = %(grade)s, correction = %(begun)s,"
        " work = CASE WHEN %(correcting)s THEN work END"
        " WHERE run_id = %(run)s AND grade IS NULL",
        run=run,
        grade=scores.model_dump_json(),
        begun=Correction().model_dump_json() if correcting else None,
        correcting=correcting,
    )
    if not is_first:
        await tx.run("UPDATE run_grades SET work = NULL WHERE run_id = %(run)s", run=run)
    return bool(is_first)


async def corrected(tx: Transaction, run: RunId, correction: Correction) -> None:
    await tx.run(
        "UPDATE run_grades SET correction = %(it)s, work = NULL WHERE run_id = %(run)s",
        run=run,
        it=correction.model_dump_json(),
    )


async def of_run(tx: Transaction, run: RunId) -> RunGrade:
    stored = await tx.value(
        "SELECT concat('{\"pending\":', (work IS NOT NULL)::text, ',\"grade\":', coalesce(grade, 'null'),"
        " ',\"correction\":', coalesce(correction, 'null'), '}') FROM run_grades WHERE run_id = %(run)s",
        run=run,
    )
    if not stored:
        return RunGrade(pending=False, grade=None, correction=None)
    return RunGrade.model_validate_json(stored)

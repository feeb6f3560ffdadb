"""Firings: each time that a schedule was due, and what became of it."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, islice, takewhile
from typing import Literal
from uuid import UUID

from pydantic import BaseModel

from jurat.assistant import schedules, times
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.ids import RunId
from jurat.infra.pagination import Page, PageRequest
from jurat.runtime.states import ENDED
from jurat.security import AuthorizedTransaction

FIRING_JOB = "firing"
GRACE = timedelta(seconds=60)
"""A due time that no worker records within this long counts as missed."""
KEPT = 200
_MOST_COUNTED = 10_000
_FIRINGS = """
    SELECT f.schedule_id AS schedule, s.name, f.due_at, f.outcome, f.detail,
           f.run_id AS run, r.status
    FROM firings f JOIN schedules s ON s.id = f.schedule_id LEFT JOIN runs r ON r.id = f.run_id
"""
_THIS = "(schedule_id, due_at) = (%(schedule)s, %(due)s)"

Outcome = Literal["DUE", "STARTED", "MISSED", "REFUSED"]


class DueFiring(BaseModel, frozen=True):
    schedule: UUID
    due_at: datetime

    @property
    def key(self) -> str:
        """The Idempotency-Key of its run."""
        return f"schedule:{self.schedule}:{self.due_at.astimezone(UTC).isoformat()}"


@dataclass(frozen=True)
class Firing:
    schedule: UUID
    name: str
    due_at: datetime
    outcome: Outcome
    detail: str | None
    run: RunId | None
    status: str | None


async def enter(tx: Transaction, schedule: UUID, grace: timedelta = GRACE) -> datetime | None:
    """Records the times that have come, and moves the schedule past them. Returns its next time."""
    stored, now = await schedules.locked(tx, schedule), await tx.value("SELECT now()")
    if stored is None or stored.due_at is None or stored.due_at > now:
        return stored.due_at if stored else None
    cron, zone, cutoff = stored.plan.cron, stored.plan.time_zone or "UTC", now - grace

    def after(moment: datetime) -> datetime | None:
        return next(times.times_after(cron, zone, moment), None) if cron else None

    due: datetime | None = stored.due_at
    if stored.due_at <= cutoff:
        passed = chain([stored.due_at], times.times_after(cron, zone, stored.due_at) if cron else ())
        count = len(list(islice(takewhile(lambda it: it <= cutoff, passed), _MOST_COUNTED)))
        others = f" and for {count - 1:,}{' or more' if count == _MOST_COUNTED else ''} after it"
        detail = f"Jurat was down for this time{others if count > 1 else ''}."
        await _add(tx, stored.id, stored.due_at, "MISSED", detail)
        due = after(cutoff)
    if due and due <= now:
        if await _has_open_run(tx, stored.id):
            await _add(tx, stored.id, due, "MISSED", "Its previous run had not ended.")
        else:
            await _add(tx, stored.id, due, "DUE", None)
            firing = DueFiring(schedule=schedule, due_at=due)
            jobs.enqueue(tx, FIRING_JOB, firing.key, payload=firing)
        due = after(due)
    await tx.run("UPDATE schedules SET due_at = %(due)s WHERE id = %(id)s", id=stored.id, due=due)
    await tx.run(
        "DELETE FROM firings WHERE schedule_id = %(id)s AND due_at <= (SELECT due_at FROM firings"
        " WHERE schedule_id = %(id)s ORDER BY due_at DESC OFFSET %(kept)s LIMIT 1)",
        id=stored.id,
        kept=KEPT,
    )
    return due


async def note_restore(tx: Transaction) -> None:
    """Marks all due times as missed after a restore, since any may have fired after the backup."""
    for schedule in await tx.values("SELECT id FROM schedules WHERE due_at <= now()"):
        await enter(tx, schedule, grace=timedelta(0))
    await tx.run(
        "UPDATE firings SET outcome = 'MISSED', detail = 'Jurat was restored.' WHERE outcome = 'DUE'"
    )


async def _has_open_run(tx: Transaction, schedule: UUID) -> bool:
    sql = f"SELECT EXISTS ({_FIRINGS} WHERE s.id = %(id)s AND r.status <> ALL(%(ended)s))"
    return bool(await tx.value(sql, id=schedule, ended=[it.value for it in ENDED]))


async def _add(tx: Transaction, schedule: UUID, due: datetime, outcome: Outcome, detail: str | None) -> None:
    await tx.run(
        "INSERT INTO firings (schedule_id, due_at, outcome, detail)"
        " VALUES (%(schedule)s, %(due)s, %(outcome)s, %(detail)s) ON CONFLICT DO NOTHING",
        schedule=schedule,
        due=due,
        outcome=outcome,
        detail=detail,
    )


async def time_since(tx: Transaction, due: DueFiring) -> timedelta | None:
    """Returns how late the firing is, on the database's clock. None unless it still waits for its run."""
    late: timedelta | None = await tx.value(
        f"SELECT now() - due_at FROM firings WHERE {_THIS} AND outcome = 'DUE'",
        schedule=due.schedule,
        due=due.due_at,
    )
    return late


async def run_of(tx: Transaction, due: DueFiring) -> RunId | None:
    found: RunId | None = await tx.value(
        "SELECT r.id FROM schedules s JOIN runs r USING (tenant_id, user_id)"
        " WHERE s.id = %(schedule)s AND r.idempotency_key = %(key)s",
        schedule=due.schedule,
        key=due.key,
    )
    return found


async def settle(tx: Transaction, due: DueFiring, outcome: Outcome, detail: str | None = None) -> None:
    """Records a firing's outcome, or STARTED if it has a run. With no `detail`, the last one stays."""
    if run := await run_of(tx, due):
        outcome, detail = "STARTED", None
    await tx.run(
        "UPDATE firings SET outcome = %(outcome)s, run_id = %(run)s, detail = CASE WHEN %(run)s::uuid IS NULL"
        " THEN coalesce(%(detail)s, detail, 'Jurat was down when its run should have started.') END"
        f" WHERE {_THIS} AND outcome <> 'STARTED'",
        schedule=due.schedule,
        due=due.due_at,
        outcome=outcome,
        detail=detail,
        run=run,
    )


async def listed(auth: AuthorizedTransaction, schedule: UUID) -> Page[Firing]:
    """Lists a schedule's firings, the newest first."""
    await schedules.open_schedule(auth, schedule)
    sql = f"{_FIRINGS} WHERE s.id = %(id)s ORDER BY f.due_at DESC"
    return PageRequest(limit=KEPT).page(await auth.tx.rows(Firing, sql, id=schedule), lambda it: "")


async def unannounced(auth: AuthorizedTransaction) -> list[Firing]:
    """Returns the latest result of each of the user's schedules that they have not yet heard."""
    return await auth.tx.rows(
        Firing,
        f"""
        SELECT DISTINCT ON (schedule) * FROM ({_FIRINGS} WHERE s.user_id = %(user)s AND NOT f.announced
            AND (f.outcome IN ('MISSED', 'REFUSED') OR r.status = ANY(%(ended)s))) f
        ORDER BY schedule, due_at DESC
        """,
        user=auth.principal.user_id,
        ended=[it.value for it in ENDED],
    )


async def announced(tx: Transaction, firing: Firing) -> None:
    """Marks a firing and the earlier ones as announced, except any whose run has not ended."""
    await tx.run(
        "UPDATE firings f SET announced = true WHERE schedule_id = %(schedule)s AND due_at <= %(due)s"
        " AND NOT announced AND outcome <> 'DUE'"
        " AND NOT EXISTS (SELECT FROM runs WHERE id = f.run_id AND status <> ALL(%(ended)s))",
        schedule=firing.schedule,
        due=firing.due_at,
        ended=[it.value for it in ENDED],
    )

"""Billing's timed jobs: settling reservations whose process died, and subscriptions' next grants."""

from datetime import datetime

from jurat.billing import metering, subscriptions
from jurat.infra.database import Database
from jurat.infra.job_runner import JobKind, Sweep
from jurat.infra.jobs import Job


def billing_jobs(database: Database) -> list[JobKind]:
    async def settle_overdue(job: Job) -> datetime | None:
        async with database.tenant(job.tenant_id) as tx:
            return await metering.settle_overdue_reservations(tx)

    async def grant(job: Job) -> None:
        async with database.tenant(job.tenant_id) as tx:
            await subscriptions.grant_due(tx, job.subject)

    overdue = Sweep("SELECT DISTINCT tenant_id FROM reservations WHERE due_at <= now()")
    return [
        JobKind(metering.RESERVATIONS_JOB, settle_overdue, sweep=overdue),
        JobKind(subscriptions.SUBSCRIPTION_JOB, grant),
    ]

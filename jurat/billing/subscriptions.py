"""A subscription grants its credits at the start of each period, and expires after the last."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal
from uuid import UUID

from jurat.billing import ledger
from jurat.billing.offers import Offer
from jurat.infra import jobs
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput, NotFound

SUBSCRIPTION_JOB = "subscription"


@dataclass(frozen=True)
class Subscription:
    id: UUID
    plan: str
    credits: int
    periods: int
    granted: int
    starts_at: datetime
    expires_at: datetime
    state: Literal["QUEUED", "ACTIVE", "EXPIRED", "STOPPED"]


@dataclass(frozen=True)
class _DueGrant:
    plan: str
    credits: int
    granted: int


async def listed(tx: Transaction) -> list[Subscription]:
    """Lists the tenant's subscriptions, the latest first."""
    return await tx.rows(
        Subscription,
        """
        SELECT id, plan, credits, periods, granted, starts_at, expires_at,
               CASE WHEN stopped THEN 'STOPPED' WHEN starts_at > now() THEN 'QUEUED'
                    WHEN expires_at > now() THEN 'ACTIVE' ELSE 'EXPIRED' END AS state
        FROM subscriptions, LATERAL (SELECT starts_at + period * periods AS expires_at) e
        ORDER BY starts_at DESC LIMIT 1000
        """,
    )


async def start(tx: Transaction, id: UUID, plan: str, offer: Offer) -> None:
    """Starts a subscription. A renewal starts when the same plan would have expired."""
    if offer.period_days is None:
        raise InvalidInput(f"{plan!r} is a pack, and no plan. Grant its credits instead.")
    await ledger.lock(tx)
    await tx.run(
        """
        INSERT INTO subscriptions (id, plan, credits, period, periods, starts_at, due_at)
        SELECT %(id)s, %(plan)s, %(credits)s, %(period)s, %(periods)s, at, at FROM (
            SELECT greatest(now(), max(starts_at + period * periods)) AS at FROM subscriptions
            WHERE plan = %(plan)s AND NOT stopped) s
        ON CONFLICT DO NOTHING
        """,
        id=id,
        plan=plan,
        credits=offer.credits,
        period=timedelta(days=offer.period_days),
        periods=offer.periods,
    )
    await grant_due(tx, id)


async def grant_due(tx: Transaction, id: UUID) -> None:
    """Grants each period that has begun, and enqueues the next."""
    await ledger.lock(tx)
    while due := await tx.first(
        _DueGrant,
        """
        UPDATE subscriptions SET granted = granted + 1,
               due_at = CASE WHEN granted + 1 < periods THEN starts_at + period * (granted + 1) END
        WHERE id = %(id)s AND due_at <= now() RETURNING plan, credits, granted
        """,
        id=id,
    ):
        await ledger.post(
            tx, f"period:{id}:{due.granted}", "period", due.credits, id, f"{due.plan}, period {due.granted}"
        )
    if next_due := await tx.value("SELECT due_at FROM subscriptions WHERE id = %(id)s", id=id):
        jobs.enqueue(tx, SUBSCRIPTION_JOB, id, when=next_due)


async def set_periods(tx: Transaction, id: UUID, periods: int) -> None:
    """Sets the number of periods, never below those already granted. The caller locks the wallet."""
    await tx.run(
        "UPDATE subscriptions SET periods = greatest(granted, %(periods)s),"
        " due_at = CASE WHEN NOT stopped AND granted < %(periods)s THEN starts_at + period * granted END"
        " WHERE id = %(id)s",
        id=id,
        periods=periods,
    )
    jobs.enqueue(tx, SUBSCRIPTION_JOB, id)


async def stop(tx: Transaction, id: UUID) -> None:
    await ledger.lock(tx)
    if not await tx.run("UPDATE subscriptions SET stopped = true, due_at = NULL WHERE id = %(id)s", id=id):
        raise NotFound(f"The tenant has no subscription {id}.")

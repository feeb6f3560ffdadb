"""The record of model calls, and the tokens and credits that each attempt used."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from enum import StrEnum
from uuid import UUID

from jurat.billing.metering import CHARGED
from jurat.billing.prices import Price
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import RunId
from jurat.infra.queries import Queries
from jurat.models.chat.budget import UsageContext
from jurat.models.chat.messages import ModelRole, Usage
from jurat.security import Action, AuthorizedTransaction


class ModelOutcome(StrEnum):
    STARTED = "STARTED"
    """The attempt is in progress, or its process died. Its usage is its estimated prompt."""
    SUCCEEDED = "SUCCEEDED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"


@dataclass(frozen=True)
class ModelAttempt:
    id: UUID
    usage_context: UsageContext
    model: str
    operators: bool
    role: ModelRole


@dataclass(frozen=True)
class Total:
    model: str
    owner: str
    role: str
    attempts: int
    failed: int
    cancelled: int
    estimated: int
    prompt_tokens: int
    completion_tokens: int


@dataclass(frozen=True)
class Day:
    day: date
    user: str
    model: str
    attempts: int
    estimated: int
    prompt_tokens: int
    completion_tokens: int
    cost: int
    """The cost in credits at the operator's prices, whether or not they were enforced."""
    charged: int
    """The credits that the ledger took."""


_RECORD = """
    INSERT INTO model_attempts AS a ({columns})
    SELECT {columns} FROM json_populate_recordset(NULL::model_attempts, {{rows}})
    ON CONFLICT (tenant_id, id) DO UPDATE
       SET outcome = excluded.outcome, cost = excluded.cost, prompt_tokens = excluded.prompt_tokens,
           completion_tokens = excluded.completion_tokens, estimated = excluded.estimated, ended_at = now()
     WHERE a.outcome = 'STARTED'
""".format(
    columns="tenant_id, id, user_id, run_id, model, operators, role, outcome, prompt_tokens,"
    " completion_tokens, estimated, cost, price_version"
)


def record(
    tx: Transaction, attempt: ModelAttempt, outcome: ModelOutcome, used: Usage, cost: int, price: Price | None
) -> None:
    """Records an attempt at the commit, before it is sent and when it ends. An ended one never changes."""
    row = {
        "tenant_id": attempt.usage_context.tenant_id,
        "id": attempt.id,
        "user_id": attempt.usage_context.user_id,
        "run_id": attempt.usage_context.run_id,
        "model": attempt.model,
        "operators": attempt.operators,
        "role": attempt.role,
        "outcome": outcome,
        "cost": cost,
        "price_version": price and price.version,
    }
    tx.defer(_RECORD, row | vars(used))


@dataclass(frozen=True)
class Spending:
    tokens: int = 0
    cost: int = 0
    charged: int = 0


async def spent_by(tx: Queries, run_id: RunId) -> Spending:
    return await tx.one(
        Spending,
        "SELECT coalesce(sum(prompt_tokens + completion_tokens), 0)::bigint AS tokens,"
        f" coalesce(sum(cost), 0)::bigint AS cost, coalesce(sum({CHARGED}), 0)::bigint AS charged"
        " FROM model_attempts a WHERE run_id = %(run)s",
        run=run_id,
    )


async def totals(auth: AuthorizedTransaction, since: datetime | None, run_id: RunId | None) -> list[Total]:
    auth.authorize(Action.CONFIGURE)
    return await auth.tx.rows(
        Total,
        """
        SELECT model, CASE WHEN operators THEN 'operator' ELSE 'tenant' END AS owner, role,
               count(*) AS attempts,
               count(*) FILTER (WHERE outcome = 'FAILED') AS failed,
               count(*) FILTER (WHERE outcome = 'CANCELLED') AS cancelled,
               count(*) FILTER (WHERE estimated) AS estimated,
               sum(prompt_tokens)::bigint AS prompt_tokens,
               sum(completion_tokens)::bigint AS completion_tokens
        FROM model_attempts
        WHERE started_at >= coalesce(%(since)s::timestamptz, '-infinity')
          AND (%(run)s::uuid IS NULL OR run_id = %(run)s)
        GROUP BY model, operators, role ORDER BY model, operators, role
        """,
        since=since,
        run=run_id,
    )


async def by_day(auth: AuthorizedTransaction, since: date | None, until: date | None) -> list[Day]:
    auth.authorize(Action.READ_AUDIT)
    until = until or datetime.now(UTC).date()
    days = (until - since).days + 1 if since else 31
    if not 0 < days <= 366:
        raise InvalidInput("`since` to `until` must span 1 to 366 days.")
    return await auth.tx.rows(
        Day,
        f"""
        SELECT (started_at AT TIME ZONE 'UTC')::date AS day, coalesce(u.name, user_id::text) AS user, model,
               count(*) AS attempts, count(*) FILTER (WHERE estimated) AS estimated,
               sum(prompt_tokens)::bigint AS prompt_tokens,
               sum(completion_tokens)::bigint AS completion_tokens, sum(cost)::bigint AS cost,
               sum({CHARGED})::bigint AS charged
        FROM model_attempts a LEFT JOIN users u ON u.id = user_id
        WHERE started_at >= (%(until)s + 1 - %(days)s)::timestamp AT TIME ZONE 'UTC'
          AND started_at < (%(until)s + 1)::timestamp AT TIME ZONE 'UTC'
        GROUP BY 1, 2, 3 ORDER BY 1, 2, 3
        """,
        until=until,
        days=days,
    )

"""Attempts, and the tokens that each one used."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from jurat.infra.database import Transaction
from jurat.infra.ids import RunId
from jurat.models.chat.budget import Spender
from jurat.models.chat.messages import ModelRole, Usage
from jurat.security import Acting, Action


class Outcome(StrEnum):
    STARTED = "STARTED"
    """Still going, or its process died. It counts as its estimated prompt."""
    SUCCEEDED = "SUCCEEDED"
    FAILED = "FAILED"
    CANCELLED = "CANCELLED"


@dataclass(frozen=True)
class Attempt:
    id: UUID
    spender: Spender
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


async def record(tx: Transaction, attempt: Attempt, outcome: Outcome, used: Usage) -> None:
    """Once before the request leaves, and once when it ends. An ended attempt never changes."""
    await tx.run(
        """
        INSERT INTO model_attempts AS a
               (id, user_id, run_id, model, operators, role, outcome,
                prompt_tokens, completion_tokens, estimated)
        VALUES (%(id)s, %(user)s, %(run)s, %(model)s, %(operators)s, %(role)s, %(outcome)s,
                %(prompt_tokens)s, %(completion_tokens)s, %(estimated)s)
        ON CONFLICT (tenant_id, id) DO UPDATE
           SET outcome = %(outcome)s, prompt_tokens = %(prompt_tokens)s,
               completion_tokens = %(completion_tokens)s, estimated = %(estimated)s, ended_at = now()
         WHERE a.outcome = 'STARTED'
        """,
        id=attempt.id,
        user=attempt.spender.user_id,
        run=attempt.spender.run_id,
        model=attempt.model,
        operators=attempt.operators,
        role=attempt.role,
        outcome=outcome.value,
        **used.model_dump(),
    )


async def of_run(tx: Transaction, run_id: RunId) -> int:
    return int(
        await tx.value(
            "SELECT coalesce(sum(prompt_tokens + completion_tokens), 0) FROM model_attempts"
            " WHERE run_id = %(run)s",
            run=run_id,
        )
    )


async def totals(acting: Acting, since: datetime | None, run_id: RunId | None) -> list[Total]:
    acting.authorize(Action.CONFIGURE)
    return await acting.tx.rows(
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

"""The record of each action: prepared once, attempted under a row lock, and closed by one receipt."""

import hashlib
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any
from uuid import UUID, uuid5

from jurat.effects.attempts import Outcome
from jurat.effects.classes import SOURCES, EffectClass, EffectState
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.ids import RunId
from jurat.infra.paging import Page, Window
from jurat.security import Acting, Action, Role

RECORDING_S = 2
"""How long after its deadline an attempt's worker has to record how it ended."""


def key_of(run: RunId, position: str) -> UUID:
    """Also the action's id. It never depends on the attempt."""
    return uuid5(run, position)


@dataclass(frozen=True)
class Intent:
    run_id: RunId
    position: str
    tool: str
    version: str
    effect_class: EffectClass
    target: str
    arguments: bytes
    timeout_s: float
    key_lifetime_s: float = 0
    """For how long after the first send the remote system is known to drop a repeat of the key."""

    @property
    def id(self) -> UUID:
        return key_of(self.run_id, self.position)

    @property
    def is_read(self) -> bool:
        return self.effect_class is EffectClass.READ_ONLY

    @cached_property
    def hash(self) -> str:
        named = "\n".join([self.tool, self.version, self.target, ""])
        return hashlib.sha256(named.encode() + self.arguments).hexdigest()


@dataclass(frozen=True)
class Receipt:
    result: str | None
    blob: str | None
    failure: str | None


@dataclass(frozen=True)
class Standing:
    attempts: int
    in_flight: bool
    doubted_s: float | None
    """The time since the first attempt that may have been sent, if there is one."""


@dataclass(frozen=True)
class Effect:
    id: UUID
    """Also the Idempotency-Key that was sent."""
    run: RunId
    position: str
    tool: str
    tool_version: str
    effect_class: EffectClass
    hash: str
    state: EffectState
    attempts: int
    status: int | None
    detail: str | None
    created_at: datetime


async def prepare(acting: Acting, intent: Intent) -> None:
    """Makes the action if it is new, and holds its lock."""
    await acting.tx.run(
        """
        INSERT INTO actions (id, run_id, position, user_id, tool, tool_version, effect_class, hash, arguments)
        VALUES (%(id)s, %(run)s, %(position)s, %(user)s, %(tool)s, %(version)s, %(effect_class)s, %(hash)s,
                %(arguments)s)
        ON CONFLICT DO NOTHING
        """,
        id=intent.id,
        run=intent.run_id,
        position=intent.position,
        user=acting.principal.user_id,
        tool=intent.tool,
        version=intent.version,
        effect_class=intent.effect_class.value,
        hash=intent.hash,
        arguments=intent.arguments.decode(),
    )
    if await lock(acting.tx, intent.id) != intent.hash:
        raise Conflict(
            f"The action {intent.id} was prepared with another tool, version or arguments. Nothing was sent."
        )


async def lock(tx: Transaction, action: UUID) -> str:
    return str(await tx.value("SELECT hash FROM actions WHERE id = %(id)s FOR UPDATE", id=action))


async def prepared_version(tx: Transaction, action: UUID, tool: str) -> str | None:
    found: str | None = await tx.value(
        "SELECT tool_version FROM actions WHERE (id, tool) = (%(id)s, %(tool)s)", id=action, tool=tool
    )
    return found


async def receipt_of(tx: Transaction, action: UUID) -> Receipt | None:
    return await tx.first(
        Receipt, "SELECT result, blob, failure FROM receipts WHERE action_id = %(id)s", id=action
    )


async def standing_of(tx: Transaction, action: UUID) -> Standing:
    return await tx.one(
        Standing,
        """
        SELECT count(*) AS attempts,
               coalesce(bool_or(ending IS NULL
                   AND deadline + make_interval(secs => %(grace)s) > clock_timestamp()), false) AS in_flight,
               extract(epoch FROM clock_timestamp() - min(started_at)
                   FILTER (WHERE ending IS NULL OR ending = 'MAYBE_SENT'))::float AS doubted_s
        FROM action_attempts WHERE action_id = %(id)s
        """,
        id=action,
        grace=RECORDING_S,
    )


async def start_attempt(tx: Transaction, intent: Intent, number: int) -> None:
    await tx.run(
        "INSERT INTO action_attempts (action_id, number, deadline)"
        " VALUES (%(id)s, %(number)s, clock_timestamp() + make_interval(secs => %(seconds)s))",
        id=intent.id,
        number=number,
        seconds=intent.timeout_s,
    )
    await move(tx, intent.id, EffectState.UNCONFIRMED)


async def end_attempt(tx: Transaction, action: UUID, number: int, outcome: Outcome) -> None:
    await tx.run(
        "UPDATE action_attempts SET ending = %(ending)s, status = %(status)s, detail = %(detail)s"
        " WHERE (action_id, number) = (%(id)s, %(number)s) AND ending IS NULL",
        id=action,
        number=number,
        ending=outcome.ending.value,
        status=outcome.status,
        detail=outcome.detail or None,
    )


async def add_receipt(tx: Transaction, action: UUID, number: int, receipt: Receipt) -> None:
    await tx.run(
        "INSERT INTO receipts (action_id, attempt, result, blob, failure)"
        " VALUES (%(id)s, %(number)s, %(result)s, %(blob)s, %(failure)s)",
        id=action,
        number=number,
        **vars(receipt),
    )


async def move(tx: Transaction, action: UUID, state: EffectState) -> None:
    await tx.run(
        "UPDATE actions SET state = %(state)s WHERE id = %(id)s AND state = ANY(%(sources)s)",
        id=action,
        state=state.value,
        sources=[source.value for source in SOURCES[state]],
    )


async def in_doubt(tx: Transaction, run: RunId) -> list[str]:
    """The positions of the run's writes that may have been executed, and have no receipt."""
    return await tx.values(
        "SELECT position FROM actions WHERE run_id = %(run)s AND effect_class <> 'READ_ONLY'"
        " AND state IN ('UNCONFIRMED', 'OUTCOME_UNKNOWN')",
        run=run,
    )


async def listed(acting: Acting, run: RunId | None, window: Window) -> Page[Effect]:
    """Oldest first: the caller's own actions or, for an owner or admin, the tenant's."""
    acting.authorize(Action.READ)
    params: dict[str, Any] = {"run": run, "user": acting.principal.user_id, "grace": RECORDING_S}
    rows = await acting.tx.rows(
        Effect,
        """
        SELECT a.id, a.run_id AS run, a.position, a.tool, a.tool_version, a.effect_class, a.hash,
               -- If its worker died and its run was cancelled, no later call comes to record this.
               CASE WHEN a.state = 'UNCONFIRMED' AND a.effect_class <> 'READ_ONLY'
                         AND last.deadline + make_interval(secs => %(grace)s) < now()
                    THEN 'OUTCOME_UNKNOWN' ELSE a.state END AS state,
               coalesce(last.number, 0) AS attempts, last.status, last.detail, a.created_at
        FROM actions a
        LEFT JOIN LATERAL (SELECT * FROM action_attempts WHERE action_id = a.id ORDER BY number DESC LIMIT 1)
            last ON true
        WHERE (%(run)s::uuid IS NULL OR a.run_id = %(run)s) AND (%(all)s OR a.user_id = %(user)s)
          AND (%(after)s = '' OR (a.created_at, a.id) >
               (SELECT created_at, id FROM actions WHERE id = %(cursor)s))
        ORDER BY a.created_at, a.id LIMIT %(limit)s
        """,
        all=acting.principal.role in (Role.OWNER, Role.ADMIN),
        cursor=_id_or_none(window.after),
        **params,
        **window.params,
    )
    typed = [
        replace(it, state=EffectState(it.state), effect_class=EffectClass(it.effect_class)) for it in rows
    ]
    return window.page(typed, lambda effect: str(effect.id))


def _id_or_none(text: str) -> UUID | None:
    try:
        return UUID(text)
    except ValueError:
        return None

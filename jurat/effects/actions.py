"""The record of each action: prepared once, and moved from state to state under its row's lock."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID, uuid5

from jurat.effects.classes import CONFIRMED, SOURCES, EffectState
from jurat.effects.versions import ToolVersion
from jurat.infra import jobs, notifications
from jurat.infra.database import Transaction
from jurat.infra.errors import Conflict
from jurat.infra.ids import KeyId, RunId, TenantId, UserId, VersionId
from jurat.security import AuthorizedTransaction, record
from jurat.security.calls import CallContext
from jurat.security.grants import Approved

WAKE_RUN_JOB = "wake_run"
"""The job that wakes a run once an action that it waits for is confirmed."""
UNKNOWN = "effect.unknown"
NEEDS_PERSON = "effect.needs_person"


def key_of(run: RunId, position: str) -> UUID:
    """Returns an action's idempotency key, which is also its id. It never depends on the attempt."""
    return uuid5(run, position)


@dataclass(frozen=True)
class Intent:
    run_id: RunId
    position: str
    tool: ToolVersion
    target: str
    arguments: bytes
    circumstances: CallContext
    draws_on: frozenset[VersionId]
    compensates: UUID | None

    @property
    def id(self) -> UUID:
        return key_of(self.run_id, self.position)

    @cached_property
    def hash(self) -> str:
        named = "\n".join([self.tool.definition.name, self.tool.version, self.target, ""])
        return hashlib.sha256(named.encode() + self.arguments).hexdigest()


@dataclass(frozen=True)
class PreparedAction:
    tenant_id: TenantId
    id: UUID
    run_id: RunId
    user_id: UserId
    key_id: KeyId
    tool: str
    tool_version: str
    hash: str
    arguments: str
    circumstances: str
    draws_on: list[VersionId]
    state: str
    withdrawn: bool
    is_due: bool | None
    looks: int

    @property
    def parsed_arguments(self) -> dict[str, Any]:
        return dict(json.loads(self.arguments))

    @property
    def approved(self) -> Approved:
        return Approved(self.id, self.hash, self.tool_version)


async def prepare(auth: AuthorizedTransaction, intent: Intent) -> None:
    """Records a new action, or renews an existing one. Raises Conflict if its content differs."""
    found = await auth.tx.insert(
        "actions",
        on_conflict="(tenant_id, id) DO UPDATE SET withdrawn = false, circumstances = excluded.circumstances,"
        " draws_on = ARRAY(SELECT DISTINCT unnest(actions.draws_on || excluded.draws_on))",
        returning="hash",
        id=intent.id,
        run_id=intent.run_id,
        position=intent.position,
        user_id=auth.principal.user_id,
        key_id=auth.principal.key_id,
        tool=intent.tool.definition.name,
        tool_version=intent.tool.version,
        effect_class=intent.tool.definition.effect_class.value,
        hash=intent.hash,
        arguments=intent.arguments.decode(),
        circumstances=intent.circumstances.model_dump_json(),
        draws_on=list(intent.draws_on),
        compensates=intent.compensates,
    )
    if found != intent.hash:
        raise Conflict(
            f"The action {intent.id} was prepared with another tool, version or arguments. Nothing was sent."
        )


async def locked(tx: Transaction, action: UUID) -> PreparedAction:
    return await tx.one(
        PreparedAction,
        "SELECT tenant_id, id, run_id, user_id, key_id, tool, tool_version, hash, arguments, circumstances,"
        " draws_on, state, withdrawn, due_at <= clock_timestamp() AS is_due, looks FROM actions"
        " WHERE id = %(id)s FOR NO KEY UPDATE",
        id=action,
    )


async def executed_among(tx: Transaction, actions: list[UUID]) -> set[UUID]:
    sql = "SELECT id FROM actions WHERE id = ANY(%(ids)s) AND state = 'CONFIRMED_EXECUTED'"
    return set(await tx.values(sql, ids=actions)) if actions else set()


async def prepared_version(tx: Transaction, action: UUID, tool: str) -> str | None:
    found: str | None = await tx.value(
        "SELECT tool_version FROM actions WHERE (id, tool) = (%(id)s, %(tool)s)", id=action, tool=tool
    )
    return found


async def move(tx: Transaction, action: UUID, state: EffectState, finding: str | None = None) -> None:
    """Moves an action to `state` if that move is allowed, and enqueues notices in the same commit."""
    moved = await tx.values(
        "UPDATE actions SET state = %(state)s, finding = %(finding)s, awaited = awaited OR %(is_unknown)s,"
        " due_at = CASE WHEN %(is_unknown)s THEN now() WHEN NOT %(rests)s THEN due_at END,"
        " looks = CASE WHEN %(is_unknown)s THEN 0 ELSE looks END"
        " WHERE id = %(id)s AND state = ANY(%(sources)s) RETURNING CASE WHEN awaited THEN run_id END",
        id=action,
        state=state.value,
        finding=finding,
        is_unknown=state is EffectState.OUTCOME_UNKNOWN,
        rests=state in (*CONFIRMED, EffectState.MANUAL_RECONCILIATION),
        sources=[source.value for source in SOURCES[state]],
    )
    for waiting_run in moved:
        if state in CONFIRMED and waiting_run:
            jobs.enqueue(tx, WAKE_RUN_JOB, waiting_run)
        elif state is EffectState.OUTCOME_UNKNOWN:
            await notifications.announce(tx, UNKNOWN, action)
            await record(tx, None, "action.unknown", action)
        elif state is EffectState.MANUAL_RECONCILIATION:
            await notifications.announce(tx, NEEDS_PERSON, action)
            await record(tx, None, "action.needs_person", action)


@dataclass(frozen=True)
class WriteStatus:
    position: str
    tool: str
    is_executed: bool
    in_doubt: bool


_IN_DOUBT = """
    state <> 'CONFIRMED_EXECUTED' AND EXISTS (
        SELECT FROM action_attempts t
        WHERE t.action_id = actions.id AND (ending IS NULL OR ending = 'MAYBE_SENT')) AS in_doubt
"""


async def writes_of(tx: Transaction, run: RunId) -> list[WriteStatus]:
    return await tx.rows(
        WriteStatus,
        f"SELECT position, tool, state = 'CONFIRMED_EXECUTED' AS is_executed, {_IN_DOUBT} FROM actions"
        " WHERE run_id = %(run)s AND effect_class <> 'READ_ONLY'",
        run=run,
    )


async def withdraw(tx: Transaction, run: RunId, under: str | None) -> list[WriteStatus]:
    """Withdraws the run's writes under a position, or with None all for good, and returns their states.

    One in doubt under a position is left to be settled, and the run is told when it is.
    """
    ids = await tx.values(
        "SELECT id FROM actions WHERE run_id = %(run)s AND effect_class <> 'READ_ONLY'"
        " AND (%(under)s::text IS NULL OR starts_with(position || '/', %(under)s || '/'))"
        " ORDER BY id FOR NO KEY UPDATE",
        run=run,
        under=under,
    )
    return await tx.rows(
        WriteStatus,
        f"""
        UPDATE actions a SET withdrawn = %(for_good)s OR NOT d.in_doubt, awaited = d.in_doubt,
            state = CASE WHEN state = 'UNCONFIRMED' AND NOT d.in_doubt THEN 'CONFIRMED_NOT_EXECUTED'
                         ELSE state END
        FROM (SELECT id, {_IN_DOUBT} FROM actions WHERE id = ANY(%(ids)s)) d
        WHERE a.id = d.id RETURNING position, tool, state = 'CONFIRMED_EXECUTED' AS is_executed, d.in_doubt
        """,
        ids=ids,
        for_good=under is None,
    )


async def needs_person(tx: Transaction, run: RunId) -> bool:
    sql = "SELECT FROM actions WHERE run_id = %(run)s AND state = 'MANUAL_RECONCILIATION' LIMIT 1"
    return bool(await tx.run(sql, run=run))


async def are_confirmed(tx: Transaction, drawing_on: Sequence[VersionId]) -> bool:
    return not await tx.value(
        "SELECT EXISTS (SELECT FROM actions WHERE draws_on && %(ids)s::uuid[] AND effect_class <> 'READ_ONLY'"
        " AND NOT starts_with(state, 'CONFIRMED'))",
        ids=list(drawing_on),
    )


async def blank(tx: Transaction, drawing_on: Sequence[VersionId]) -> list[UUID]:
    """Erases the arguments and results of actions that drew on purged versions, and keeps their record."""
    blanked = await tx.values(
        "UPDATE actions SET arguments = '{}', finding = NULL WHERE draws_on && %(ids)s::uuid[] RETURNING id",
        ids=list(drawing_on),
    )
    await tx.run("UPDATE action_attempts SET detail = NULL WHERE action_id = ANY(%(ids)s)", ids=blanked)
    await tx.run(
        "UPDATE receipts SET result = 'null', blob = NULL, failure = NULL WHERE action_id = ANY(%(ids)s)",
        ids=blanked,
    )
    return blanked


async def tools_in_doubt(tx: Transaction) -> list[tuple[str, str]]:
    """Returns the name and version of each tool with a write that may have left, and is not settled."""
    found = await tx.values(
        "SELECT DISTINCT ARRAY[tool, tool_version] FROM actions WHERE state <> ALL(%(confirmed)s)"
        " AND EXISTS (SELECT FROM action_attempts WHERE action_id = actions.id)",
        confirmed=list(CONFIRMED),
    )
    return [(tool, version) for tool, version in found]

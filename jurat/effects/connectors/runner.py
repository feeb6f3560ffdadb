"""The connector that sends a call to the user's runner, and asks the runner what became of one."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from uuid import UUID, uuid4

from jurat.effects.connectors.connector import Attempt, AttemptOutcome, AttemptResult
from jurat.effects.definitions import RunnerDefinition
from jurat.effects.errors import ToolFailed
from jurat.effects.runners import presence, relay
from jurat.effects.runners.protocol import RunnerReply, RunnerRequest
from jurat.effects.values import encoded_result
from jurat.infra.database import Database
from jurat.infra.ids import TenantId, UserId
from jurat.infra.signals import Signals

_OFFLINE = "the user's runner is offline; `jurat runner --allow FOLDER` starts it"
_DROPPED = "the runner's connection was lost"


def _outcome(reply: RunnerReply) -> AttemptOutcome:
    if reply.ending == "done":
        return AttemptOutcome(AttemptResult.EXECUTED, result=encoded_result(reply.result))
    ending = AttemptResult.MAYBE_SENT if reply.ending == "interrupted" else AttemptResult.REFUSED
    return AttemptOutcome(ending, reply.detail[:1000])


@dataclass
class RunnerCall:
    target = "runner"

    database: Database
    signals: Signals
    tenant: TenantId
    user: UserId
    tool: RunnerDefinition
    arguments: dict[str, Any]

    def preview(self, key: str) -> str:
        shown = json.dumps(self.arguments, ensure_ascii=False, indent=2)
        return f"{self.tool.operation}, on the computer of whoever started the run\n\n{shown}"

    async def send(self, attempt: Attempt, secrets: Mapping[str, str]) -> AttemptOutcome:
        call = RunnerRequest(
            id=uuid4(), key=UUID(attempt.key), operation=self.tool.operation, arguments=self.arguments
        )
        async with self.database.tenant(self.tenant) as tx:
            if not ((runner := await presence.latest(tx, self.user)) and runner.online):
                return AttemptOutcome(AttemptResult.REFUSED, _OFFLINE)
            if not self.tool.is_read:
                journal = runner.greeting.journal
                await tx.upsert("runner_actions", "tenant_id, action_id", action_id=call.key, journal=journal)
        attempt.leave()
        reply = await relay.ask(self.database, self.signals, self.tenant, runner.connection, call)
        if isinstance(reply, RunnerReply):
            return _outcome(reply)
        ending = AttemptResult.MAYBE_SENT if reply.was_taken else AttemptResult.NOT_SENT
        return AttemptOutcome(ending, _DROPPED)

    async def look_up(self, key: UUID) -> AttemptOutcome:
        """Asks the runner whether it executed the action. Raises if only a person can find out."""
        async with self.database.tenant(self.tenant) as tx:
            runner = await presence.latest(tx, self.user)
            sent_to = await tx.value("SELECT journal FROM runner_actions WHERE action_id = %(id)s", id=key)
        if not (runner and runner.online):
            return AttemptOutcome(AttemptResult.MAYBE_SENT, _OFFLINE)
        if sent_to not in (None, runner.greeting.journal):
            return AttemptOutcome(
                AttemptResult.MAYBE_SENT, "the runner that is online is not the one that was sent it"
            )
        call = RunnerRequest(id=uuid4(), key=key, operation=None)
        reply = await relay.ask(self.database, self.signals, self.tenant, runner.connection, call)
        if not isinstance(reply, RunnerReply):
            return AttemptOutcome(AttemptResult.MAYBE_SENT, _DROPPED)
        if reply.ending == "interrupted":
            raise ToolFailed(reply.detail[:1000])
        # A runner reads one connection, in order, so nothing that was sent earlier can still reach it.
        # What it has refused, it refuses again from its journal.
        if reply.ending in ("absent", "refused"):
            return AttemptOutcome(AttemptResult.NOT_FOUND, is_final=True)
        return _outcome(reply)

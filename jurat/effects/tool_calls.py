"""Performs a tool call and returns its result. Reads are sent here, and writes by the executor actors."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from jurat.effects import actions
from jurat.effects.actions import Intent
from jurat.effects.errors import ToolFailed
from jurat.effects.executor import Sender
from jurat.effects.proposals import ActionProposal, ApprovalNeeded
from jurat.infra.blobs import Blobs
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Transaction
from jurat.security import Principal
from jurat.tenancy import AccessControl


@dataclass
class ToolCaller:
    access: AccessControl
    blobs: Blobs
    reader: Sender
    writer: Sender
    points: CommitPoints

    async def perform(
        self,
        principal: Principal,
        intent: Intent,
        check_fence: Callable[[Transaction], Awaitable[None]] | None,
    ) -> Any:
        async with self.access.writing(principal) as auth:
            await actions.prepare(auth, intent)
            # Otherwise a worker that lost its run could revive a write that the run's end withdrew.
            if check_fence and not intent.tool.definition.is_read:
                await check_fence(auth.tx)
        self.points.reached(Point.ACTION_PREPARED)
        sender = self.reader if intent.tool.definition.is_read else self.writer
        verdict = await sender.attempt(principal.tenant_id, intent.id)
        if isinstance(verdict, ActionProposal):
            raise ApprovalNeeded(verdict)
        self.points.reached(Point.RESULT_RETURNED)
        if verdict.failure is not None:
            raise ToolFailed(verdict.failure)
        if (blob := verdict.blob) is not None:
            return await asyncio.to_thread(self.blobs.load, blob, json.loads)
        return json.loads(verdict.result or "")

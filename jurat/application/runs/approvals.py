"""Human answers to waiting runs: approvals, inputs, and the outcomes of writes in doubt."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from uuid import UUID

import pydantic_core

from jurat.application.llm.preflight import Preflight
from jurat.effects import EffectState, actions
from jurat.effects.schemas import check_arguments
from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.errors import Conflict, InvalidInput
from jurat.infra.names import check_reason
from jurat.infra.signals import Signals
from jurat.runtime import requests, runs
from jurat.runtime.requests import HumanRequest, RequestKind, RequestStatus
from jurat.runtime.values import check_storable
from jurat.security import Action, EpochMoved, Principal, grants
from jurat.security.authority import Authority, ToolUse
from jurat.security.calls import ToolFacts
from jurat.security.grants import Approved
from jurat.tenancy import AccessControl
from jurat.tools import Toolbox


@dataclass
class ApprovalService:
    access: AccessControl
    signals: Signals
    authority: Authority
    toolbox: Toolbox
    preflight: Preflight
    points: CommitPoints

    async def answer(
        self,
        principal: Principal,
        kind: RequestKind,
        request: UUID,
        status: RequestStatus,
        reason: str = "",
        value: Any = None,
    ) -> HumanRequest:
        try:
            check_storable(pydantic_core.to_json(value))
        except ValueError:
            raise InvalidInput("The value is nested too deeply.") from None
        while True:
            with suppress(EpochMoved):
                closed = await self._close(principal, kind, request, status, reason, value)
                break
        self.signals.hint([runs.SIGNAL_TOPIC, runs.QUEUE_TOPIC])
        return closed

    async def _close(
        self,
        principal: Principal,
        kind: RequestKind,
        request: UUID,
        status: RequestStatus,
        reason: str,
        value: Any,
    ) -> HumanRequest:
        async with self.access.reading(principal) as auth:
            question = (await requests.open_request(auth, kind, request)).question
            principal = auth.principal
        if kind == "input":
            await self.preflight.check(principal, "input", value)
        if status is RequestStatus.EDITED:
            if question.tool is None:
                raise InvalidInput("Only the approval of a tool's call has arguments to edit.")
            (spec,) = await self.toolbox.describe(principal, [question.tool])
            check_arguments(spec.name, spec.parameters, value)
        approved = None
        if status is RequestStatus.GRANTED and question.action:
            approved = Approved(question.action, question.hash or "", question.version or "")
            facts = ToolFacts(question.tool or "", question.effect_class or "", outbound=True)
            await self.authority.decide_approval(
                principal, ToolUse(question.action, "approval", facts, frozenset())
            )
        async with self.access.writing(principal) as auth:
            if auth.epoch != principal.epoch:
                raise EpochMoved("The tenant's roles changed during the request.")
            closed = await requests.close(auth, kind, request, status, reason, value)
            if approved:
                await grants.add(auth, request, approved, closed.expires_at)
        if approved:
            self.points.reached(Point.APPROVAL_GRANTED)
        return closed

    async def revoke(self, principal: Principal, request: UUID, reason: str) -> HumanRequest:
        """Revokes an approval, so nothing more is sent. An attempt that has begun may still take effect."""
        async with self.access.writing(principal) as auth:
            found = await requests.open_request(auth, "approval", request, lock=True)
            auth.authorize(Action.WRITE)
            if found.status is RequestStatus.REVOKED:
                return found
            if found.status is not RequestStatus.GRANTED or found.question.action is None:
                raise Conflict(
                    "Only a granted approval of an action can be revoked. Deny it, or cancel the run."
                )
            if (await actions.locked(auth.tx, found.question.action)).state == EffectState.CONFIRMED_EXECUTED:
                raise Conflict("The action has been executed. A run with `compensates` can make up for it.")
            await grants.revoke(auth.tx, request)
            return await requests.revoke(auth, found, check_reason("Revoking an approval", reason))

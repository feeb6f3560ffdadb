"""Decides what may leave Jurat: writes, approvals, text for models, and secrets. It also changes the policy.

Each decision is made against the current epoch, and holds for that epoch only. It is recorded before it is
returned, so with the audit store down there are none.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar
from uuid import UUID

from jurat.infra.commit_points import CommitPoints, Point
from jurat.infra.database import Database, Transaction
from jurat.infra.errors import Forbidden
from jurat.infra.ids import TenantId, UserId
from jurat.security import cedar, policies
from jurat.security.audit import record
from jurat.security.authorization import Action, EpochMoved, Principal, authorize, forbidden_by
from jurat.security.calls import CallContext, CallDecision, ToolFacts, evaluate_call, may_approve
from jurat.security.cedar import TENANT, Entity
from jurat.security.epochs import Lock, advance_epoch, current_epoch
from jurat.security.policies import Policy, PolicyVersion

Decided = TypeVar("Decided")


@dataclass(frozen=True)
class ToolUse:
    """One use of a tool for one action."""

    action: UUID
    purpose: str
    tool: ToolFacts
    secrets: frozenset[str]


@dataclass(frozen=True)
class Lease:
    """Permission to read the named secrets once, while the epoch is unchanged."""

    epoch: int
    secrets: frozenset[str]


@dataclass(frozen=True)
class PolicyDecision:
    ruling: CallDecision
    lease: Lease


@dataclass(frozen=True)
class ModelFacts:
    name: str
    owner: str
    host: str
    fallback: bool = False
    personal: bool = False

    @property
    def entity(self) -> Entity:
        return Entity("Model", self.name, {name: it for name, it in vars(self).items() if name != "name"})

    def barred_by(self, rules: str, classifications: Collection[str]) -> str | None:
        """Returns the name of a rule that keeps text of any of these classifications from the model."""
        verdicts = (
            cedar.ask(rules, TENANT, "send", self.entity, classification=it) for it in classifications
        )
        return min((it.rule for it in verdicts if it.rule), default=None)


class Authority(Protocol):
    async def decide_call(
        self, principal: Principal, use: ToolUse, circumstances: CallContext
    ) -> PolicyDecision:
        """Decides a tool call. Raises Forbidden, or EpochMoved if the principal is out of date."""

    async def decide_recovery(self, tenant: TenantId, use: ToolUse) -> Lease:
        """Allows a write in doubt to be settled without a person, or raises Forbidden."""

    async def decide_lease(self, principal: Principal, use: ToolUse) -> Lease: ...

    async def decide_approval(self, principal: Principal, use: ToolUse) -> None:
        """Raises Forbidden unless the principal may approve the action, or EpochMoved if out of date."""

    async def decide_egress(
        self, tenant: TenantId, user: UserId, models: Sequence[ModelFacts], classifications: Collection[str]
    ) -> list[str | None]:
        """Returns for each model the rule that forbids sending it such text, or None."""

    async def replace_policy(
        self, principal: Principal, policy: Policy, replaces: int | None
    ) -> PolicyVersion: ...


@dataclass(frozen=True)
class _CachedPolicy:
    epoch: int
    policy: str | None

    @property
    def rules(self) -> str:
        return policies.policy_of(self.policy).in_force


async def _current_policy(tx: Transaction, principal: Principal | None = None) -> _CachedPolicy:
    found = await tx.one(_CachedPolicy, f"SELECT e.epoch, {policies.STORED} FROM security_epochs e")
    if principal and principal.epoch != found.epoch:
        raise EpochMoved("The tenant's roles changed during the request. Send it again.")
    return found


def _lease(cached: _CachedPolicy, use: ToolUse) -> Lease:
    for secret in sorted(use.secrets):
        if rule := cedar.ask(cached.rules, use.tool.entity, "lease", Entity("Secret", secret)).rule:
            raise forbidden_by(rule, f"{use.tool.name!r} to use the secret {secret!r}")
    return Lease(cached.epoch, use.secrets)


class LocalAuthority:
    def __init__(self, database: Database, points: CommitPoints) -> None:
        self._database = database
        self._points = points

    async def decide_call(
        self, principal: Principal, use: ToolUse, circumstances: CallContext
    ) -> PolicyDecision:
        def decide(cached: _CachedPolicy) -> PolicyDecision:
            return PolicyDecision(evaluate_call(principal, use.tool, circumstances), _lease(cached, use))

        return await self._recorded(principal.tenant_id, principal, use, decide)

    async def decide_recovery(self, tenant: TenantId, use: ToolUse) -> Lease:
        def decide(cached: _CachedPolicy) -> Lease:
            if rule := cedar.ask(cached.rules, TENANT, "recover", use.tool.entity).rule:
                raise forbidden_by(rule, "settling it without a person")
            return _lease(cached, use)

        return await self._recorded(tenant, None, use, decide)

    async def decide_lease(self, principal: Principal, use: ToolUse) -> Lease:
        return await self._recorded(principal.tenant_id, principal, use, lambda current: _lease(current, use))

    async def decide_approval(self, principal: Principal, use: ToolUse) -> None:
        def decide(cached: _CachedPolicy) -> None:
            if not may_approve(cached.rules, principal.user, principal.role, use.tool):
                raise Forbidden(f"{principal.user} may not approve a call of {use.tool.name!r}.")

        await self._recorded(principal.tenant_id, principal, use, decide)

    async def _recorded(
        self,
        tenant: TenantId,
        principal: Principal | None,
        use: ToolUse,
        decide: Callable[[_CachedPolicy], Decided],
    ) -> Decided:
        verdict: Decided | Forbidden
        async with self._database.tenant(tenant) as tx:
            cached = await _current_policy(tx, principal)
            try:
                verdict = decide(cached)
            except Forbidden as denial:
                verdict = denial
            detail = {"purpose": use.purpose, "tool": use.tool.name, "epoch": cached.epoch}
            if isinstance(verdict, PolicyDecision):
                detail["approval"] = verdict.ruling.approval.name
            if use.secrets:
                detail["secrets"] = " ".join(sorted(use.secrets))
            event = "decision.denied" if isinstance(verdict, Forbidden) else "decision.allowed"
            await record(tx, principal.user_id if principal else None, event, use.action, **detail)
        self._points.reached(Point.DECISION_RECORDED)
        if isinstance(verdict, Forbidden):
            raise verdict
        return verdict

    async def decide_egress(
        self, tenant: TenantId, user: UserId, models: Sequence[ModelFacts], classifications: Collection[str]
    ) -> list[str | None]:
        async with self._database.tenant(tenant) as tx:
            rules = (await _current_policy(tx)).rules
            barred = [model.barred_by(rules, classifications) for model in models]
            if all(barred):
                shown = " ".join(sorted(classifications))
                await record(tx, user, "decision.denied", tenant, purpose="model call", classifications=shown)
        return barred

    async def replace_policy(
        self, principal: Principal, policy: Policy, replaces: int | None
    ) -> PolicyVersion:
        authorize(principal, principal.epoch, Action.MANAGE_POLICY, None)
        cedar.check(policy.in_force)
        async with self._database.tenant(principal.tenant_id) as tx:
            authorize(principal, await current_epoch(tx, Lock.EXCLUSIVE), Action.MANAGE_POLICY, None)
            version = await policies.add(tx, principal.user, policy, replaces)
            await advance_epoch(tx)
            await record(
                tx, principal.user_id, "policy.changed", principal.tenant_id, version=version.version
            )
        return version

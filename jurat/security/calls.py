"""Decides from the policy whether a tool call is allowed, and what approval it needs."""

from dataclasses import dataclass
from enum import IntEnum

from pydantic import BaseModel

from jurat.infra.errors import Forbidden
from jurat.security import cedar
from jurat.security.authorization import Principal, Suspended, forbidden_by, user_of
from jurat.security.cedar import Entity


@dataclass(frozen=True)
class ToolFacts:
    name: str
    effect_class: str
    outbound: bool

    @property
    def entity(self) -> Entity:
        return Entity("Tool", self.name, {"effect_class": self.effect_class, "outbound": self.outbound})


class CallContext(BaseModel, frozen=True):
    """The context of a tool call, which is stored. Only the runtime sets it, never a caller or a model."""

    proposed_by_model: bool = False
    sends_model_text: bool = False
    read_document: bool = False
    read_untrusted: bool = False
    classifications: frozenset[str] = frozenset()
    must_approve: bool = False
    """Whether the run's graph asks for an approval, whatever the policy says."""

    def with_classifications(self, classifications: frozenset[str]) -> "CallContext":
        """Returns a copy with the current classifications, which can change while an action waits."""
        return self.model_copy(update={"classifications": classifications})


class Approval(IntEnum):
    NONE = 0
    ANYONE = 1
    SECOND_PERSON = 2


@dataclass(frozen=True)
class CallDecision:
    approval: Approval
    rule: str | None
    """The name of the rule that requires the approval."""


def evaluate_call(principal: Principal, tool: ToolFacts, circumstances: CallContext) -> CallDecision:
    """Returns the least approval under which the call is allowed. Raises if none would allow it."""
    if principal.suspended_for:
        raise Suspended.because(principal.suspended_for)
    rule = None
    for approval in Approval:
        verdict = cedar.ask(
            principal.policy.in_force,
            user_of(principal.user, principal.role),
            "call",
            tool.entity,
            **circumstances.model_dump(mode="json", exclude={"must_approve"}),
            exempt=tool.name in principal.policy.exempt_tools,
            approved=approval >= Approval.ANYONE,
            approved_by_another=approval is Approval.SECOND_PERSON,
        )
        if verdict.allowed:
            return CallDecision(max(approval, Approval(circumstances.must_approve)), rule)
        rule = verdict.rule
    if rule:
        raise forbidden_by(rule, f"this call of {tool.name!r}")
    raise Forbidden(f"The role {principal.role} may not write, so it may not call {tool.name!r}.")


def may_approve(rules: str, user: str, role: str, tool: ToolFacts) -> bool:
    return cedar.ask(rules, user_of(user, role), "approve", tool.entity).allowed

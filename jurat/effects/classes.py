"""What a tool does to the world, when it may be sent again, and what is known of an action."""

from enum import StrEnum

from jurat.security import Action


class EffectClass(StrEnum):
    READ_ONLY = "READ_ONLY"
    IDEMPOTENT_WRITE = "IDEMPOTENT_WRITE"
    NON_IDEMPOTENT_WRITE = "NON_IDEMPOTENT_WRITE"
    IRREVERSIBLE_OR_HIGH_RISK = "IRREVERSIBLE_OR_HIGH_RISK"

    @property
    def needs(self) -> Action:
        return Action.READ if self is EffectClass.READ_ONLY else Action.WRITE


class RetrySafety(StrEnum):
    SAFE_IF_NOT_SENT = "SAFE_IF_NOT_SENT"
    SAFE_WITH_REMOTE_IDEMPOTENCY = "SAFE_WITH_REMOTE_IDEMPOTENCY"
    REQUIRES_RECONCILIATION = "REQUIRES_RECONCILIATION"
    MANUAL_ONLY = "MANUAL_ONLY"


class EffectState(StrEnum):
    UNCONFIRMED = "UNCONFIRMED"
    CONFIRMED_EXECUTED = "CONFIRMED_EXECUTED"
    CONFIRMED_NOT_EXECUTED = "CONFIRMED_NOT_EXECUTED"
    OUTCOME_UNKNOWN = "OUTCOME_UNKNOWN"


SOURCES = {
    # An action that was not executed can be attempted again, unless a receipt records a refusal.
    EffectState.UNCONFIRMED: [EffectState.CONFIRMED_NOT_EXECUTED],
    # A slow worker's receipt is a fact, whatever was concluded in the meantime.
    EffectState.CONFIRMED_EXECUTED: [
        EffectState.UNCONFIRMED,
        EffectState.OUTCOME_UNKNOWN,
        EffectState.CONFIRMED_NOT_EXECUTED,
    ],
    EffectState.CONFIRMED_NOT_EXECUTED: [EffectState.UNCONFIRMED, EffectState.OUTCOME_UNKNOWN],
    EffectState.OUTCOME_UNKNOWN: [EffectState.UNCONFIRMED],
}
"""For each state, those from which an action may move to it."""

"""Effect classes, retry safety, delivery guarantees, and the states of an action."""

from enum import StrEnum


class EffectClass(StrEnum):
    READ_ONLY = "READ_ONLY"
    IDEMPOTENT_WRITE = "IDEMPOTENT_WRITE"
    NON_IDEMPOTENT_WRITE = "NON_IDEMPOTENT_WRITE"
    IRREVERSIBLE_OR_HIGH_RISK = "IRREVERSIBLE_OR_HIGH_RISK"


class RetrySafety(StrEnum):
    SAFE_IF_NOT_SENT = "SAFE_IF_NOT_SENT"
    SAFE_WITH_REMOTE_IDEMPOTENCY = "SAFE_WITH_REMOTE_IDEMPOTENCY"
    REQUIRES_RECONCILIATION = "REQUIRES_RECONCILIATION"
    MANUAL_ONLY = "MANUAL_ONLY"


class Guarantee(StrEnum):
    REPEATABLE = "REPEATABLE"
    ONCE = "ONCE"
    AT_MOST_ONCE = "AT_MOST_ONCE"


GUARANTEE_DESCRIPTIONS = {
    Guarantee.REPEATABLE: "It only reads, so a call that fails is simply made again.",
    Guarantee.ONCE: "Once: Jurat settles a call in doubt with the remote system, by itself.",
    Guarantee.AT_MOST_ONCE: "At most once: a call in doubt waits until a person records what happened.",
}


class EffectState(StrEnum):
    UNCONFIRMED = "UNCONFIRMED"
    CONFIRMED_EXECUTED = "CONFIRMED_EXECUTED"
    CONFIRMED_NOT_EXECUTED = "CONFIRMED_NOT_EXECUTED"
    OUTCOME_UNKNOWN = "OUTCOME_UNKNOWN"
    RECONCILING = "RECONCILING"
    MANUAL_RECONCILIATION = "MANUAL_RECONCILIATION"


CONFIRMED = (EffectState.CONFIRMED_EXECUTED, EffectState.CONFIRMED_NOT_EXECUTED)
IN_DOUBT = (EffectState.OUTCOME_UNKNOWN, EffectState.RECONCILING, EffectState.MANUAL_RECONCILIATION)

SOURCES = {
    # An action that was not executed can be attempted again, unless a receipt records a refusal.
    EffectState.UNCONFIRMED: [EffectState.CONFIRMED_NOT_EXECUTED],
    # A slow worker's receipt is a fact, whatever was concluded in the meantime.
    EffectState.CONFIRMED_EXECUTED: [EffectState.UNCONFIRMED, *IN_DOUBT, EffectState.CONFIRMED_NOT_EXECUTED],
    EffectState.CONFIRMED_NOT_EXECUTED: [EffectState.UNCONFIRMED, *IN_DOUBT],
    EffectState.OUTCOME_UNKNOWN: [EffectState.UNCONFIRMED],
    EffectState.RECONCILING: [EffectState.OUTCOME_UNKNOWN],
    EffectState.MANUAL_RECONCILIATION: [EffectState.OUTCOME_UNKNOWN, EffectState.RECONCILING],
}
"""For each state, the states from which an action may move to it."""

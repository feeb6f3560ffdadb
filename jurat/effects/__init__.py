"""Registered tools' versions, their secrets, and each prepared action with its attempts and receipt.

A time-out proves nothing, so an action that may have been sent is never sent again blindly.
"""

from jurat.effects.classes import EffectClass, EffectState, RetrySafety
from jurat.effects.errors import InvalidArguments, OutcomeUnknown, Superseded, ToolFailed, ToolUnavailable

__all__ = [
    "EffectClass",
    "EffectState",
    "InvalidArguments",
    "OutcomeUnknown",
    "RetrySafety",
    "Superseded",
    "ToolFailed",
    "ToolUnavailable",
]

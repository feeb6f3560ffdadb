"""Owns the role policy and its epoch, authorization decisions, and the audit log.

An earlier ALLOW proves nothing, and neither does being an internal caller.
"""

from jurat.security.acting import Acting
from jurat.security.audit import record
from jurat.security.authorization import Action, Principal, Role, authorize
from jurat.security.epochs import Lock, advance_epoch, current_epoch, start_epoch

__all__ = [
    "Acting",
    "Action",
    "Lock",
    "Principal",
    "Role",
    "advance_epoch",
    "authorize",
    "current_epoch",
    "record",
    "start_epoch",
]

"""Jurat's errors. A message names the cause and the remedy; the class says what a caller can do."""

import traceback
from pathlib import Path
from typing import ClassVar

# Matched by name, since the client imports this module and does not need the database driver.
_OF_THE_DRIVER = ("OperationalError", "PoolTimeout", "AdminShutdown", "DiskFull", "DeadlockDetected")
# Not every `Unavailable`: that of a chat model or a tool repeats its reply, which can repeat a document.
_OF_THE_PLATFORM = ("unavailable", "disk-full", "being-rebuilt", "model-unavailable", "misconfigured")


class JuratError(Exception):
    """The base of Jurat's errors. Subclasses take only a message, so that they pickle between actors."""

    status: ClassVar[int] = 500
    code: ClassVar[str] = "internal"
    retryable: ClassVar[bool] = False


class InvalidInput(JuratError):
    status = 422
    code = "invalid-input"


class Unauthenticated(JuratError):
    status = 401
    code = "unauthenticated"


class Forbidden(JuratError):
    status = 403
    code = "forbidden"


class NotFound(JuratError):
    status = 404
    code = "not-found"


class Conflict(JuratError):
    status = 409
    code = "conflict"


class ChangedMeanwhile(Conflict):
    """A write named what its author last saw, and somebody has changed that since."""

    code = "changed-meanwhile"


def check_replaces(replaces: int | None, current: int) -> None:
    """Refuses a change that was made to another version than the current one. None asks for no check."""
    if replaces not in (None, current):
        raise ChangedMeanwhile(
            f"Someone has changed this meanwhile, and it is now at version {current}. Read it again."
        )


class TooLarge(JuratError):
    status = 413
    code = "too-large"


class TooFast(JuratError):
    status = 429
    code = "rate-limited"
    retryable = True


class Unavailable(JuratError):
    """Something that Jurat depends on is down or restarting."""

    status = 503
    code = "unavailable"
    retryable = True


class DiskFull(Unavailable):
    """A write failed because the disk is full."""

    status = 507
    code = "disk-full"


class Unhealthy(Unavailable):
    """This process cannot recover, and has to be replaced."""


class Misconfigured(JuratError):
    """The operator has to change a setting or the machine."""

    code = "misconfigured"


def cause_of(error: BaseException) -> str:
    """Describes an error and what led to it, for the operator.

    Only a message about the platform is quoted. Any other may hold a tenant's text, so its place stands in.
    """
    name = type(error).__name__
    is_ours = isinstance(error, JuratError) and error.code in _OF_THE_PLATFORM
    if is_ours or isinstance(error, OSError) or name in _OF_THE_DRIVER:
        cause = ": ".join([name, *str(error).splitlines()[:1]])
    elif frames := traceback.extract_tb(error.__traceback__):
        cause = f"{name} at {Path(frames[-1].filename).name}:{frames[-1].lineno}"
    else:
        cause = name
    return f"{cause} ({cause_of(error.__cause__)})" if error.__cause__ else cause

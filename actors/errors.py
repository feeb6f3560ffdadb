"""Errors from another process."""

from ray.exceptions import RayError, RayTaskError

from jurat.infra.errors import JuratError, Unavailable


class ActorUnavailable(Unavailable):
    """The process is not there."""


def passed_on(error: RayError, who: str) -> Exception:
    """Jurat's own error as it was raised, or a temporary one if the process died. A bug stays as it is."""
    if not isinstance(error, RayTaskError):
        return ActorUnavailable(f"{who} is restarting. Try again shortly.")
    return error.cause if isinstance(error.cause, JuratError) else error

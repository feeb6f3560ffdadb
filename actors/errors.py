"""Turns Ray's errors into Jurat's."""

from ray.exceptions import RayError, RayTaskError

from jurat.infra.errors import JuratError, Unavailable


class ActorUnavailable(Unavailable):
    """The actor's process is starting, restarting or stopping."""


def translated(error: RayError, who: str) -> Exception:
    """Returns Jurat's own error as raised, or a retryable one if the process died. A bug stays as it is."""
    if not isinstance(error, RayTaskError):
        return ActorUnavailable(f"{who} is restarting. Try again shortly.")
    return error.cause if isinstance(error.cause, JuratError) else error

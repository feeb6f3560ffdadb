"""The one error root. A message names the cause and the remedy; the class says what a caller can do."""

from typing import ClassVar


class JuratError(Exception):
    """Subclasses take the message alone, which lets them cross actor boundaries by pickling."""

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


class Misconfigured(JuratError):
    """The operator has to change a setting or the machine."""

    code = "misconfigured"

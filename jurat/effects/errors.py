"""How a tool's call fails. The class says whether to call again."""

from jurat.infra.errors import JuratError, Unavailable


class ToolFailed(JuratError):
    """Repeating the call will not help."""

    status = 502
    code = "tool-failed"


class InvalidArguments(ToolFailed):
    status = 422
    code = "invalid-arguments"


class ToolUnavailable(Unavailable):
    """Repeating the call is safe, and may help."""

    code = "tool-unavailable"


class OutcomeUnknown(JuratError):
    """The action may have been executed, and will not be sent again until that is known."""

    status = 409
    code = "outcome-unknown"


class Superseded(JuratError):
    """The tool has another version now, or none. Nothing was sent, and nothing will be under this one."""

    status = 409
    code = "superseded"

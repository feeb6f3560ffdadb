"""The errors of a tool call. The class says whether to call again."""

from jurat.infra.errors import JuratError, Unavailable


class ToolFailed(JuratError):
    """The call failed, and repeating it will not help."""

    status = 502
    code = "tool-failed"


class InvalidArguments(ToolFailed):
    status = 422
    code = "invalid-arguments"


class ToolUnavailable(Unavailable):
    """The call failed for now. Repeating it is safe, and may help."""

    code = "tool-unavailable"


class OutcomeUnknown(JuratError):
    """The action may have been executed, and will not be sent again until that is known."""

    status = 409
    code = "outcome-unknown"


class Superseded(JuratError):
    """The tool was changed or removed. Nothing was sent, and nothing will be under this version."""

    status = 409
    code = "superseded"

"""A run's input and output as the two messages of a conversation."""

from typing import Any

from jurat.runtime.templates import as_text

_MESSAGE_FIELDS = {"message", "question", "query", "text"}


def message_of(value: Any) -> str:
    """Returns the user's message from a run's input."""
    if isinstance(value, dict) and value.keys() == {"question", "documents", "collection"}:
        value = value["question"]
    if isinstance(value, dict) and len(value) == 1 and value.keys() <= _MESSAGE_FIELDS:
        (value,) = value.values()
    return as_text(value)


def text_of(output: Any) -> str:
    if isinstance(output, dict) and "readiness" in output:
        return as_text(
            output.get("answer") or (output if output.get("hits") else "Jurat found no passage on this.")
        )
    return as_text(output)

"""A run's input and output as the two messages of a conversation."""

from typing import Any

from jurat.runtime.templates import as_text


def message_of(given: Any) -> str:
    """Returns the user's message from a run's input."""
    if isinstance(given, dict) and given.keys() == {"question", "documents", "collection"}:
        given = given["question"]
    if (
        isinstance(given, dict)
        and len(given) == 1
        and given.keys() <= {"message", "question", "query", "text"}
    ):
        (given,) = given.values()
    return as_text(given)


def text_of(output: Any) -> str:
    if isinstance(output, dict) and "readiness" in output:
        return as_text(
            output.get("answer") or (output if output.get("hits") else "Jurat found no passage on this.")
        )
    return as_text(output)

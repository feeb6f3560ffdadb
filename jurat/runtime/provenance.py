"""Detects model-written text in a tool call's arguments. A URL copied from the user or a search is none."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jurat.runtime.context import RunContext
from jurat.runtime.states import EventKind

# Chinese puts no space after an address, so its end is looked for in both ways.
_ADDRESS_PATTERNS = (
    re.compile(r"https?://[^\s<>\"`“”‘’（）【】《》「」，。；：！？、]+"),
    re.compile(r"https?://[!#-;=?-_a-~]+"),
)
_CLOSING_MARKS = ".,;:!?')]*"
_MOST_CLOSING_MARKS = 4


def addresses_in(value: Any) -> Iterator[str]:
    """Yields each web address in a JSON value's text, with and without the punctuation after it."""
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from addresses_in(inner)
    elif isinstance(value, str):
        for pattern in _ADDRESS_PATTERNS:
            for address in pattern.findall(value):
                marks = min(len(address) - len(address.rstrip(_CLOSING_MARKS)), _MOST_CLOSING_MARKS)
                yield from (address[: len(address) - cut] for cut in range(marks + 1))


async def sends_model_text(run: RunContext, tool: str, arguments: dict[str, Any]) -> bool:
    """Returns whether anything that would leave with these arguments, which a model gave, is its own."""
    if tool != "web_fetch":
        return bool(arguments)
    # Only its address leaves: `offset` and `limit` pick a part of the page here.
    return not await _was_given(run, arguments.get("url"))


async def _was_given(run: RunContext, address: Any) -> bool:
    """Returns whether the user, the graph or a web search gave the run this very address.

    Documents, pages, snippets, memory and briefs do not count. Whoever plants text can fill those with an
    address for each thing that they want to learn, and a model may have written them.
    """
    messages = [message["content"] for message in run.spec.history if message["role"] == "user"]
    if address in addresses_in([run.spec.input, messages, json.loads(run.claim.graph)]):
        return True
    for call in list(run.history.calls.values()):
        if (
            call.get("tool") == "web_search"
            and "error" not in call
            and call["type"] == EventKind.CALL_FINISHED
        ):
            found = await run.values.output_of(call)
            if any(result["url"] == address for result in found["results"]):
                return True
    return False

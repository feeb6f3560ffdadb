"""Tool calls for a model whose chat template has none: each reply is forced to be one call, as JSON.

To answer is one more tool. Given a choice between a call and an answer, a small model answers at once.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

import pydantic_core

Json = dict[str, Any]

# No offered tool has a space in its name.
_ANSWER = "final answer"
_ANSWER_SCHEMA = {"type": "object", "properties": {"text": {"type": "string"}}, "required": ["text"]}
_PLAIN_OBJECT = {"type", "title", "description", "properties", "required", "additionalProperties", "$schema"}
_INSTRUCTION = """Each of your replies calls one of these tools, as {{"name": "...", "arguments": {{...}}}}:
{tools}
- {answer}: Ends your turn with a reply to the user. {{"text": "the reply"}}

Nothing is looked up, worked out or done unless you call the tool for it. Its result comes in the next \
message.
Give the final answer only when no other tool is needed."""
_AFTER_AN_OUTPUT = f'To reply to the user, call "{_ANSWER}".'
_AFTER_AN_ERROR = "Correct the call if you can. If you cannot, tell the user what went wrong."


def prompted(body: Json) -> Json:
    """Returns a request with its tools, and the calls made so far, written into its messages."""
    tools = [it["function"] for it in body["tools"]]
    listed = "\n".join(_described(it) for it in tools)
    system = [it["content"] for it in body["messages"] if it["role"] == "system"]
    # The tools are long and the same at every turn, so they come first, where the server caches them.
    instructions = "\n\n".join([_INSTRUCTION.format(tools=listed, answer=_ANSWER), *system])
    # A tool's own schema may be more than a grammar can hold. The tool checks its arguments.
    call = _call_schema([it["name"] for it in tools], {"type": "object"})
    answer, turns = _call_schema([_ANSWER], _ANSWER_SCHEMA), list(_turns(body["messages"]))
    # A small model that has made the same call twice, with the same output, would go on making it.
    is_stuck = body["messages"][-1]["role"] == "tool" and turns[-2:] == turns[-4:-2]
    calls = [answer] if is_stuck else [call, answer]
    return {name: value for name, value in body.items() if name != "tools"} | {
        "messages": [{"role": "system", "content": instructions}, *turns],
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "call", "schema": {"anyOf": calls}},
        },
    }


class TurnReader:
    """Turns the chunks of such a reply into those of a model that calls tools. An answer still streams."""

    def __init__(self) -> None:
        self._written = ""
        self._shown = 0

    def read(self, chunk: Json) -> Json:
        if not chunk.get("choices"):
            return chunk
        (choice,) = chunk["choices"]
        self._written += choice["delta"].get("content") or ""
        call, finish = self._call(), choice.get("finish_reason")
        name, arguments = call.get("name"), call.get("arguments", {})
        delta: Json = {}
        if name == _ANSWER:
            delta["content"] = arguments.get("text", "")[self._shown :]
            self._shown += len(delta["content"])
        elif name and finish == "stop":
            delta["tool_calls"] = [{"index": 0, "function": {"name": name, "arguments": _compact(arguments)}}]
            finish = "tool_calls"
        return chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}

    def _call(self) -> Json:
        """Returns as much of the call as has been written."""
        _, brace, rest = self._written.partition("{")
        try:
            return dict(pydantic_core.from_json(brace + rest, allow_partial="trailing-strings"))
        except ValueError:
            return {}


def _described(tool: Json) -> str:
    """Returns a tool with a line for each argument. A small model reads that better than a schema."""
    schema = tool["parameters"]
    lines = [f"- {tool['name']}: {tool['description']}"]
    if schema.keys() - _PLAIN_OBJECT:
        return f"{lines[0]} {_compact(schema)}"
    for name, argument in schema.get("properties", {}).items():
        need = "" if name in schema.get("required", ()) else ", optional"
        words = argument.get("description", "") if isinstance(argument, dict) else ""
        lines.append(f"  {name} ({_kind(argument)}{need}) {words}".rstrip())
    return "\n".join(lines)


def _kind(schema: Json | bool) -> str:
    """Returns an argument's type in a few words, or its schema if it has a structure."""
    match schema:
        case {"enum": options}:
            return " or ".join(map(_compact, options))
        case {"anyOf": [other, {"type": "null"}]}:
            return _kind(other)
        case {"type": "array", "items": items}:
            return f"list of {_kind(items)}"
        case {"format": str(kind)} | {"type": "string" | "integer" | "number" | "boolean" as kind}:
            return str(kind)
    return _compact(schema)


def _turns(messages: Sequence[Json]) -> Iterator[Json]:
    """Yields the conversation as turns of the user and the assistant, with each result after its call."""
    calls: dict[str, Json] = {}
    for message in messages:
        if message.get("tool_calls"):
            calls = {it["id"]: it["function"] for it in message["tool_calls"]}
        elif message["role"] == "tool":
            function = calls[message["tool_call_id"]]
            yield _calling(function["name"], json.loads(function["arguments"]))
            output = message["content"]
            advice = _AFTER_AN_ERROR if output.startswith("Error: ") else _AFTER_AN_OUTPUT
            yield {"role": "user", "content": f"The output of {function['name']}:\n{output}\n\n{advice}"}
        elif message["role"] == "assistant":
            yield _calling(_ANSWER, {"text": message["content"]})
        elif message["role"] == "user":
            yield message


def _calling(name: str, arguments: Json) -> Json:
    return {
        "role": "assistant",
        "content": json.dumps({"name": name, "arguments": arguments}, ensure_ascii=False),
    }


def _call_schema(names: Sequence[str], arguments: Json) -> Json:
    properties = {"name": {"enum": names}, "arguments": arguments}
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

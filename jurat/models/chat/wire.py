"""The body of a chat request, in each provider's dialect, and a guess at its size in tokens."""

import json
import math
from typing import Any

from jurat.models.chat.messages import ChatRequest, Message, ToolCall
from jurat.models.chat.providers import Provider
from jurat.models.chat.specs import Dialect

# English takes about four bytes a token and Chinese three to five, so this errs on the high side.
_BYTES_A_TOKEN = 3
_TOKENS_A_MESSAGE = 4


def estimate(text: str) -> int:
    return math.ceil(len(text.encode(errors="replace")) / _BYTES_A_TOKEN)


def estimate_prompt(request: ChatRequest) -> int:
    texts = [json.dumps(tool.model_dump(), ensure_ascii=False) for tool in request.tools]
    if request.output_schema is not None:
        texts.append(_json_instruction(request.output_schema))
    for message in request.messages:
        texts += [message.content, message.reasoning, *(it.name + it.arguments for it in message.tool_calls)]
    return sum(map(estimate, texts)) + _TOKENS_A_MESSAGE * len(request.messages)


def chat_body(provider: Provider, request: ChatRequest, max_tokens: int) -> dict[str, Any]:
    messages = [_message(message, provider.dialect) for message in request.messages]
    body: dict[str, Any] = {
        "model": provider.model,
        "messages": messages,
        "stream": True,
        "stream_options": {"include_usage": True},
        # OpenAI's reasoning models refuse the old name, and Ollama ignores the new one.
        "max_completion_tokens" if provider.dialect == "openai" else "max_tokens": max_tokens,
    }
    if request.temperature is not None:
        body["temperature"] = request.temperature
    if request.tools:
        body["tools"] = [{"type": "function", "function": tool.model_dump()} for tool in request.tools]
    if (schema := request.output_schema) is not None:
        instruction = _json_instruction(schema)
        if messages and messages[0]["role"] == "system":
            messages[0]["content"] += f"\n\n{instruction}"
        else:
            messages.insert(0, {"role": "system", "content": instruction})
        # A server that forces its output to the schema leaves the model no way to call a tool.
        if schema.get("type") == "object" and not request.tools:
            body["response_format"] = (
                {"type": "json_object"}
                if provider.dialect == "deepseek"
                else {"type": "json_schema", "json_schema": {"name": "result", "schema": schema}}
            )
    return body


def _json_instruction(schema: dict[str, Any]) -> str:
    return f"Give your final reply as json alone, valid under: {json.dumps(schema, ensure_ascii=False)}"


def _message(message: Message, dialect: Dialect) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.tool_call_id is not None:
        sent["tool_call_id"] = message.tool_call_id
    if message.tool_calls:
        sent["tool_calls"] = [_tool_call(call) for call in message.tool_calls]
    # After a failover, DeepSeek is shown tool calls that came with no reasoning, and still wants the field.
    if (message.reasoning and dialect != "openai") or (message.tool_calls and dialect == "deepseek"):
        sent["reasoning_content"] = message.reasoning
    return sent


def _tool_call(call: ToolCall) -> dict[str, Any]:
    function = {"name": call.name, "arguments": _json(call.arguments)}
    return {"id": call.id, "type": "function", "function": function}


def _json(arguments: str) -> str:
    """Returns tool arguments as a JSON object, wrapping broken ones, which vLLM and Ollama would reject."""
    try:
        if isinstance(json.loads(arguments), dict):
            return arguments
    except (ValueError, RecursionError):
        pass
    return json.dumps({"invalid_arguments": arguments}, ensure_ascii=False)

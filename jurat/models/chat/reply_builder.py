"""Puts a reply together from a provider's chunks."""

import json
import uuid
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from jurat.models.chat.errors import AttemptFailed, ReplyUnusable
from jurat.models.chat.messages import Listener, Message, Reset, Token, ToolCall, Usage
from jurat.models.chat.thoughts import ThoughtFilter
from jurat.models.chat.wire import estimate

_BROKEN_OFF = {"insufficient_system_resource", "aborted", "abort", "error"}
_MOST_CALLS = 128
Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Function(BaseModel):
    name: str | None = None
    arguments: str | dict[str, Any] | None = None


class _Fragment(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: dict[str, Any] | None = None


class _Delta(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning_content: str | None = None
    reasoning: str | None = None
    tool_calls: list[_Fragment] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class TokenCounts(BaseModel):
    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    usage: TokenCounts | None = None
    error: object = None
    system_fingerprint: object = None


@dataclass
class _Call:
    index: int | None
    id: str
    name: str = ""
    arguments: list[str] = field(default_factory=list)
    extra_content: dict[str, Any] | None = None


class ReplyBuilder:
    def __init__(
        self, prompt_estimate: int, listener: Listener | None, cut_at: int, unmarked: bool = False
    ) -> None:
        """`cut_at` is the most chunks to take, each at least a token, in case a server ignores the limit.

        `unmarked` says that the model is known to begin with thoughts that no tag opens.
        """
        self.prompt_estimate = prompt_estimate
        self.cut_at = cut_at
        self.is_ollama = False
        tell = listener or (lambda _: None)
        self._text = ThoughtFilter(lambda text: tell(Token(text=text)), lambda: tell(Reset()), unmarked)
        self._reasoning: list[str] = []
        self._calls: list[_Call] = []
        self._pieces = 0
        self._counts = TokenCounts()
        self.finish_reason: str | None = None
        self.cut = False

    @property
    def has_begun(self) -> bool:
        return self._pieces > 0

    @property
    def has_text(self) -> bool:
        return bool(self._text.answer)

    @property
    def unmarked(self) -> bool:
        return self._text.unmarked

    @property
    def prompt_read(self) -> int | None:
        return self._counts.prompt_tokens

    def take(self, data: bytes) -> None:
        """Adds one chunk of a stream, or the whole reply of a server that does not stream."""
        try:
            chunk = _Chunk.model_validate_json(data)
        except ValidationError:
            raise AttemptFailed("its reply is not a chat completion") from None
        self._counts = chunk.usage or self._counts
        self.is_ollama = self.is_ollama or chunk.system_fingerprint == "fp_ollama"
        if chunk.error:
            raise AttemptFailed("it reported an error in the middle of its reply")
        for choice in (chunk.choices or ())[:1]:
            if delta := choice.delta or choice.message:
                self._add(delta)
            if choice.finish_reason in _BROKEN_OFF:
                raise AttemptFailed(f"it broke off its reply ({choice.finish_reason})")
            if choice.finish_reason == "content_filter":
                raise ReplyUnusable("its content filter stopped the reply")
            self.finish_reason = self.finish_reason or choice.finish_reason

    def _add(self, delta: _Delta) -> None:
        text, reasoning = delta.content or delta.refusal, delta.reasoning_content or delta.reasoning
        if not (text or reasoning or delta.tool_calls):
            return
        if self._pieces == self.cut_at:
            self.finish_reason, self.cut = "length", True
            return
        self._pieces += 1
        if reasoning:
            self._reasoning.append(reasoning)
        for fragment in delta.tool_calls or ():
            self._add_to_call(fragment)
        if text:
            self._text.take(text)

    def _add_to_call(self, fragment: _Fragment) -> None:
        function = fragment.function or _Function()
        call = next((it for it in reversed(self._calls) if it.index == fragment.index), None)
        # Ollama sends whole calls, all at index 0. A new id begins one, as does a name after whole JSON.
        if (
            call is None
            or (fragment.id and call.id and fragment.id != call.id)
            or (function.name and function.arguments and _is_whole("".join(call.arguments)))
        ):
            if len(self._calls) == _MOST_CALLS:
                raise AttemptFailed(f"it made more than {_MOST_CALLS} tool calls in one reply")
            call = _Call(fragment.index, "")
            self._calls.append(call)
        call.id, call.name = call.id or fragment.id or "", call.name or function.name or ""
        call.extra_content = call.extra_content or fragment.extra_content
        if isinstance(function.arguments, dict):
            call.arguments.append(json.dumps(function.arguments, ensure_ascii=False))
        elif function.arguments:
            call.arguments.append(function.arguments)

    def message(self) -> Message:
        if not self.finish_reason:
            raise AttemptFailed("its reply ended with no finish reason")
        self._text.finish(is_whole=self.finish_reason != "length")
        calls: dict[str, ToolCall] = {}
        for call in self._calls:
            if not call.name:
                raise AttemptFailed("it sent a tool call with no name")
            unique = call.id if call.id and call.id not in calls else f"call_{uuid.uuid4().hex[:24]}"
            calls[unique] = ToolCall(
                id=unique,
                name=call.name,
                arguments="".join(call.arguments) or "{}",
                extra_content=call.extra_content,
            )
        return Message(
            role="assistant",
            content="".join(self._text.answer),
            tool_calls=tuple(calls.values()),
            reasoning="".join([*self._reasoning, *self._text.thoughts]),
        )

    def usage(self) -> Usage:
        prompt, completion = self._counts.prompt_tokens, self._counts.completion_tokens
        # Counts that came before the end are a running total, which later chunks may have overtaken.
        if prompt is not None and completion is not None and self.finish_reason and not self.cut:
            return Usage(prompt_tokens=prompt, completion_tokens=completion)
        written = [*self._text.answer, *self._text.thoughts, *self._reasoning]
        written += [piece for call in self._calls for piece in call.arguments]
        guess = max(self._pieces, estimate("".join(written)))
        return Usage(
            prompt_tokens=prompt or self.prompt_estimate,
            completion_tokens=max(completion or 0, min(guess, self.cut_at)),
            estimated=True,
        )


def _is_whole(arguments: str) -> bool:
    try:
        json.loads(arguments)
    except (ValueError, RecursionError):
        return False
    return True

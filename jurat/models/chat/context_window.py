"""Keeps a prompt within a model's context, and notices a server that cut it without saying so."""

import re

from jurat.models.chat.errors import ReplyUnusable, RequestRefused
from jurat.models.chat.messages import ChatRequest
from jurat.models.chat.providers import Provider

# Tokenizers split text at least this finely. Chinese takes under two ideographs a token on average.
_PIECE = re.compile(r"[A-Za-z]+|[0-9]{1,3}|[\u4e00-\u9fff]{1,3}")
_SHORTEST_REPLY = 256
_SMALLEST_CONTEXT = 2048
_KEPT_TOKENS = 8
"""A server that cuts a prompt keeps a few tokens more or less than its context, or than half of it."""


def fewest_tokens(request: ChatRequest) -> int:
    """Returns a lower bound of the prompt's tokens."""
    return sum(len(_PIECE.findall(message.content)) for message in request.messages)


def room_for_reply(provider: Provider, request: ChatRequest, prompt_estimate: int, wanted: int) -> int:
    """Returns how many tokens to ask for. Raises if the prompt cannot fit the stated context."""
    if (context := provider.context_tokens) is None:
        return wanted
    if (fewest := fewest_tokens(request)) >= context:
        raise RequestRefused(f"the prompt has over {fewest:,} tokens, and its context holds {context:,}")
    return min(wanted, max(context - prompt_estimate, _SHORTEST_REPLY))


def check_read_whole(provider: Provider, request: ChatRequest, read: int | None, is_ollama: bool) -> None:
    """Raises if `read`, the server's count of the prompt's tokens, shows that it may have cut the prompt.

    Ollama drops the oldest messages, and then the start of the last, and answers as if it had read them.
    Some other servers leave cached tokens out of the count, so a low count alone is not held against them.
    """
    if not read:
        return
    stated = provider.context_tokens
    sizes = [stated, stated // 2] if stated else []
    sizes += [_SMALLEST_CONTEXT << doublings for doublings in range(8)]
    is_at_limit = any(abs(read - size) <= _KEPT_TOKENS for size in sizes)
    if not (is_at_limit or is_ollama):
        return
    fewest = fewest_tokens(request)
    is_short = read < fewest and (is_at_limit or fewest > _SMALLEST_CONTEXT)
    # A prompt that is only a little too long fills the context, with no sign in the count.
    if stated:
        is_full = abs(read - stated) <= _KEPT_TOKENS
    else:
        is_full = is_ollama and is_at_limit and read > _SMALLEST_CONTEXT + _KEPT_TOKENS
    if is_short or is_full:
        raise ReplyUnusable(
            f"it read {read:,} tokens, and may have cut the prompt. Give it a larger context"
            " (for Ollama, OLLAMA_CONTEXT_LENGTH) and state that as `context_tokens`"
        )

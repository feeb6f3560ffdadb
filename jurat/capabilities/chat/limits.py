"""How large a request to the chat model may be."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from jurat.models.chat.providers import Provider
from jurat.models.chat.served import is_served

ASSUMED_CONTEXT = 32_768
SMALL_CONTEXT = 8192
"""What is tried next, if a model that states no context refuses a request of the assumed size."""
_REPLY_TOKENS_AN_ASK = 256
_MOST_ASKS = 24


@dataclass(frozen=True)
class RequestLimits:
    context_tokens: int | None = None
    max_output_tokens: int = 4096
    one_ask: bool = False
    """Whether each ask is put alone. Given several, a small model skips some and mixes up the rest."""

    @classmethod
    def of(cls, chain: Sequence[Provider]) -> Self:
        """Returns the limits that suit every model of a chain, since any of them may answer."""
        stated = [it.context_tokens for it in chain if it.context_tokens]
        return cls(min(stated, default=None), min(it.max_output_tokens for it in chain), is_served(chain[0]))

    @property
    def reply_tokens(self) -> int:
        return min(self.max_output_tokens, (self.context_tokens or ASSUMED_CONTEXT) // 4)

    @property
    def prompt_tokens(self) -> int:
        return (self.context_tokens or ASSUMED_CONTEXT) - self.reply_tokens

    @property
    def most_asks(self) -> int:
        """How many findings a reply has room for."""
        return 1 if self.one_ask else max(1, min(self.reply_tokens // _REPLY_TOKENS_AN_ASK, _MOST_ASKS))


USUAL_LIMITS = RequestLimits()

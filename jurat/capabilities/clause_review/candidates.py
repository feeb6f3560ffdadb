"""What a provider says of one item in one text, before any amendment or position."""

from collections.abc import Callable
from dataclasses import dataclass

from jurat.capabilities.playbooks.schema import PlaybookItem


@dataclass(frozen=True)
class ClauseCandidate:
    sentences: tuple[int, ...] = ()
    """Best first. With none, the clause is absent."""
    is_sure: bool = False
    nearest: int | None = None


Sight = Callable[[PlaybookItem, int], ClauseCandidate]
"""Of an item, in the text at that place in the family."""

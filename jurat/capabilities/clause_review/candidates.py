"""Where a provider locates one item's clause in one text, before amendments and positions are applied."""

from collections.abc import Callable
from dataclasses import dataclass

from jurat.capabilities.playbooks.schema import PlaybookItem


@dataclass(frozen=True)
class ClauseCandidate:
    sentences: tuple[int, ...] = ()
    """The indexes of the clause's sentences, best first. Empty if the clause is absent."""
    is_sure: bool = False
    nearest: int | None = None
    chance: float = 0
    """The estimated probability that the text has the clause. Only a model's is calibrated."""
    likely: tuple[int, ...] = ()
    """Sentences that are not cited and may be such a clause too, as the other party's twin is. Best first."""


ClauseLocator = Callable[[PlaybookItem, int], ClauseCandidate]
"""A function that locates an item's clause in the family's text at the given index."""

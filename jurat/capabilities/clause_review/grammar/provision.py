"""What the grammar returns, and the marks that stand for the parties in the text that it reads."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from jurat.capabilities.tasks import Side

US, THEM, EACH, WHICHEVER, UNKNOWN = MARKS = "\ue000", "\ue001", "\ue002", "\ue003", "\ue004"
"""WHICHEVER is a role that either side may come to have, such as "the Indemnifying Party"."""
PARTY = "[\ue000-\ue004]"
NO_PARTY = "[^\ue000-\ue004]"

_SIDES: dict[str, Side] = {US: "us", THEM: "them", EACH: "both", WHICHEVER: "both"}
_OPPOSITES: dict[Side, Side] = {"us": "them", "them": "us", "both": "both"}


class Mood(Enum):
    MUST = auto()
    MUST_NOT = auto()
    MAY = auto()
    NEED_NOT = auto()
    STATES = auto()
    """The plain present tense: "grants", "warrants", "is due"."""


@dataclass(frozen=True)
class Provision:
    """One main verb, with the words that belong to it. Texts are in lower case, with marks for parties."""

    mood: Mood
    text: str
    head: str
    """The words before the verb."""
    predicate: str
    """The words after the modal and any negative."""
    actors: str = ""
    """The marks of the subject, or of a passive's agent."""
    is_passive: bool = False
    receives: bool = False
    """Whether the actor gets something, as in "shall receive" and "is granted"."""
    owners: str = ""
    """The marks of whoever owns a subject that is a thing, as in "Acme's obligations"."""
    triggers: str = ""
    """The marks of its first condition's subject, as in "if Acme is late"."""
    is_proviso: bool = False

    @property
    def actor(self) -> Side | None:
        return side_of(self.actors)


def side_of(marks: str) -> Side | None:
    """Returns the side that some marks make up, or None if there are none or one is not known."""
    return None if UNKNOWN in marks else together(_SIDES[mark] for mark in marks)


def together(sides: Iterable[Side | None]) -> Side | None:
    """Returns the one side among the known sides, or "both" if they differ."""
    known = {side for side in sides if side}
    return "both" if len(known) > 1 else next(iter(known), None)


def opposite(side: Side | None) -> Side | None:
    return _OPPOSITES[side] if side else None

"""Collects the headings and numbered paragraphs that a file shows, each with a label and a depth.

Chunks are cut at them, so a change needs a new parser version. Citations use `Extraction.clause_at`.
"""

import re

from jurat.knowledge.extraction import Place, PlaceKind
from jurat.text.clause_labels import shortened
from jurat.text.headings import (
    PLAIN_RANK,
    HeadingNumber,
    bare_number,
    caption_of,
    heading_number,
    leading_digits,
)

_LABEL_LENGTH = 80
_CAPTION = re.compile(r"[^\W\d].*[^.,;，。；]$")


class ClauseTracker:
    """Collects a text's clauses, in order."""

    def __init__(self) -> None:
        self._places: list[Place] = []
        self._open: tuple[int, str, int] | None = None
        self._ranks: list[int] = []
        self._top_number = 0
        self._awaits_title = False

    def heading(self, offset: int, text: str, level: int) -> None:
        """Adds a heading that the file marks as one. It encloses any clause known only by its number."""
        text = text.strip()
        if len(text) > 60 or text.endswith((".", ";", "。", "；")):
            # Law firms give heading styles to whole paragraphs, down to the items of a list.
            if number := heading_number(text) or leading_digits(text):
                text = f"{number.text} {caption_of(number.rest)}"
            elif text.startswith(("(", "（")):
                return
        self._begin(offset, shortened(text), level - 100)

    def line(self, offset: int, text: str, *, prominent: bool = False, numbered: bool = False) -> None:
        """Examines a paragraph that is not marked as a heading, and starts a clause if it opens one.

        A prominent one, in large or bold type, needs no number to be a heading. In a numbered one, the
        file itself says that the leading digits are a number.
        """
        text = text.strip()
        awaited, self._awaits_title = self._awaits_title, False
        number = heading_number(text) or self._next_bare_number(text, prominent)
        if numbered:
            number = number or leading_digits(text)
        if number:
            if number.rank == PLAIN_RANK and number.text.rstrip(".").isdigit():
                self._top_number = int(number.text.rstrip("."))
            self._begin(offset, shortened(f"{number.text} {caption_of(number.rest)}"), number.rank)
            self._awaits_title = not number.rest
        elif awaited and self._open and caption_of(text) == text:
            start, label, depth = self._open
            self._open = (start, shortened(f"{label} {text}"), depth)
        elif prominent and len(text) <= _LABEL_LENGTH and _CAPTION.search(text):
            self._begin(offset, shortened(text), PLAIN_RANK)

    def close(self, offset: int) -> list[Place]:
        """Ends the current clause, and returns the clauses so far. What follows is in no clause."""
        self._end(offset)
        places, self._places, self._ranks = self._places, [], []
        return places

    def _next_bare_number(self, text: str, prominent: bool) -> HeadingNumber | None:
        """Accepts a number with no dot if it is next or prominent: "3 Payment", but not "3 Harbour Road"."""
        number = bare_number(text)
        return number if number and (prominent or int(number.text) == self._top_number + 1) else None

    def _begin(self, offset: int, label: str, rank: int) -> None:
        self._end(offset)
        self._ranks = [outer for outer in self._ranks if outer < rank] + [rank]
        self._open = (offset, label, len(self._ranks))
        self._awaits_title = False

    def _end(self, offset: int) -> None:
        if self._open:
            start, label, depth = self._open
            self._places.append(Place(PlaceKind.CLAUSE, start, offset, label, depth))
        self._open = None

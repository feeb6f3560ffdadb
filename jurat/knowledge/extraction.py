"""What a parser read from one file: the text that citations point into, and where each span sits."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from pydantic import BaseModel

from jurat.infra.errors import InvalidInput

# Raise this when any parser's output changes: collections then rebuild beside the serving generation.
PARSER_VERSION = 1


class Unreadable(InvalidInput):
    """A file yields no text. The message is the reason that readiness shows."""

    code = "unreadable"


class EmptyFile(Unreadable):
    code = "empty"


class UnsupportedFile(Unreadable):
    status = 415
    code = "unsupported"


class CorruptFile(Unreadable):
    code = "corrupt"


class EncryptedFile(Unreadable):
    code = "encrypted"


class OversizedFile(Unreadable):
    status = 413
    code = "too-large"


class ParserTimeout(Unreadable):
    code = "timeout"


UNREADABLE_BY_CODE = {Unreadable.code: Unreadable} | {it.code: it for it in Unreadable.__subclasses__()}


class PlaceKind(StrEnum):
    PAGE = "page"
    SLIDE = "slide"
    CLAUSE = "clause"
    """From a heading or a numbered clause to the start of the next one, at any depth."""
    CELL = "cell"
    PART = "part"
    """An attachment, an archive's member, a footnote, a comment, a header."""


@dataclass(frozen=True, slots=True)
class Place:
    kind: PlaceKind
    start: int
    end: int
    label: str
    depth: int = 0
    """For a clause: 1 at the top level, 2 inside that, and so on."""


@dataclass(frozen=True, slots=True)
class Location:
    """Where a person finds a span in the original file."""

    page: int | None = None
    clause: str | None = None
    slide: int | None = None
    cell: str | None = None
    part: str | None = None


class WikiLinkSpan(NamedTuple):
    target: str
    """The link's target, without its alias or #heading."""
    start: int
    end: int


class _IntervalIndex:
    """An interval index of the places of one kind. They may nest, as a footnote does in an attachment."""

    def __init__(self, places: Iterable[Place]) -> None:
        self._places = list(places)
        self._starts = [place.start for place in self._places]
        self._reach = list(accumulate((place.end for place in self._places), max))

    def touching(self, start: int, end: int) -> list[Place]:
        candidates = self._places[bisect_right(self._reach, start) : bisect_left(self._starts, end)]
        return [place for place in candidates if place.end > start]

    def innermost(self, offset: int) -> str | None:
        places = self.touching(offset, offset + 1)
        return places[-1].label if places else None

    def first_number(self, start: int, end: int) -> int | None:
        places = self.touching(start, end)
        return int(places[0].label) if places else None


def _cell_range(cells: list[Place]) -> str | None:
    """Returns the range, such as A1:C3, that covers the cells on the first cell's sheet."""
    if len(cells) < 2:
        return cells[0].label if cells else None
    sheet, mark, _ = cells[0].label.rpartition("!")
    corners = [
        corner
        for other, _, reference in (cell.label.rpartition("!") for cell in cells)
        if other == sheet
        for corner in re.findall(r"([A-Z]+)(\d+)", reference)
    ]
    if len(corners) < 2:
        return cells[0].label
    columns = sorted({column for column, _ in corners}, key=lambda column: (len(column), column))
    rows = [int(row) for _, row in corners]
    return f"{sheet}{mark}{columns[0]}{min(rows)}:{columns[-1]}{max(rows)}"


class Extraction(BaseModel, frozen=True):
    text: str
    places: tuple[Place, ...] = ()
    """The pages, clauses, cells and parts, ordered by start. Offsets count code points."""
    gaps: tuple[str, ...] = ()
    """What the file holds and the text does not, each as a reason for people: "page 2 has no text"."""
    draft: bool = False
    """Whether the file has tracked changes, which were read as accepted."""

    @property
    def text_hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def locate(self, start: int, end: int) -> Location:
        """Returns the location of the span's first visible character or, for cells, its whole range."""
        start = next(
            (at for at in range(start, min(end, len(self.text))) if not self.text[at].isspace()), start
        )
        end = max(end, start + 1)
        indexes = self._indexes
        return Location(
            page=indexes[PlaceKind.PAGE].first_number(start, end),
            clause=indexes[PlaceKind.CLAUSE].innermost(start),
            slide=indexes[PlaceKind.SLIDE].first_number(start, end),
            cell=_cell_range(indexes[PlaceKind.CELL].touching(start, end)),
            part=indexes[PlaceKind.PART].innermost(start),
        )

    @cached_property
    def _indexes(self) -> dict[PlaceKind, _IntervalIndex]:
        return {
            kind: _IntervalIndex(place for place in self.places if place.kind is kind) for kind in PlaceKind
        }

"""What a parser read from one file: the text that citations point into, and where each span sits."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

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


class Extraction(BaseModel, frozen=True):
    text: str
    places: tuple[Place, ...] = ()
    """Ordered by start. Offsets count code points."""
    gaps: tuple[str, ...] = ()
    """What the file holds and the text does not, each as a reason for people: "page 2 has no text"."""
    draft: bool = False
    """The file has tracked changes, which were read as accepted."""

    @property
    def text_hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def locate(self, start: int, end: int) -> Location:
        labels = {place.kind: place.label for place in self.places if place.start <= start < place.end}
        page, slide = labels.get(PlaceKind.PAGE), labels.get(PlaceKind.SLIDE)
        return Location(
            page=int(page) if page else None,
            clause=labels.get(PlaceKind.CLAUSE),
            slide=int(slide) if slide else None,
            cell=labels.get(PlaceKind.CELL),
            part=labels.get(PlaceKind.PART),
        )

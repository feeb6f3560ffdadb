"""Builds the text of a file that has none of its own, and the places in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from jurat.knowledge.extraction import EmptyFile, Extraction, OversizedFile, Place, PlaceKind, Unreadable
from jurat.knowledge.parsing.clauses import Outline
from jurat.knowledge.parsing.job import Job

PARAGRAPH_BREAK = "\n\n"
CELL_BREAK = " | "
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_UNSPACED = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def is_unspaced(character: str) -> bool:
    """Whether it belongs to a script that puts no space between words."""
    return _UNSPACED.match(character) is not None


def row_text(cells: Iterable[str]) -> str:
    """Empty cells keep their position, so that a value stays under its heading."""
    texts = [one_line(cell) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return one_line(CELL_BREAK.join(texts))


class Composer:
    """A paragraph is one line, with a blank line before the next. A table row is one line."""

    def __init__(self, job: Job) -> None:
        self.draft = False
        self._job = job
        self._pieces: list[str] = []
        self._length = 0
        self._places: list[Place] = []
        self._starts: list[int | None] = []
        self._gaps: dict[str, None] = {}
        self._outline = Outline()
        self._asides = 0

    def write(self, text: str, separator: str = PARAGRAPH_BREAK) -> int:
        """Appends the text as it is, and returns its offset."""
        if self._pieces:
            self._pieces.append(separator)
            self._length += len(separator)
        start = self._length
        self._pieces.append(text)
        self._length += len(text)
        self._job.check_length(self._length)
        if self._starts and self._starts[-1] is None:
            self._starts = [start if known is None else known for known in self._starts]
        return start

    def paragraph(self, text: str, *, level: int | None = None, prominent: bool = False) -> None:
        """`level` is given for a heading that the file marks as one."""
        if not (text := one_line(text)):
            return
        start = self.write(text)
        if self._asides:
            return
        if level is None:
            self._outline.line(start, text, prominent=prominent)
        else:
            self._outline.heading(start, text, level)

    def table(self, rows: Iterable[Iterable[str]]) -> None:
        separator = PARAGRAPH_BREAK
        for row in rows:
            if text := row_text(row):
                self.write(text, separator)
                separator = "\n"

    def cell(self, text: str, label: str, separator: str) -> None:
        start = self.write(text, separator)
        self._places.append(Place(PlaceKind.CELL, start, self._length, label))

    @contextmanager
    def place(self, kind: PlaceKind, label: str) -> Iterator[None]:
        """Covers what is written inside the block, if anything is."""
        self._starts.append(None)
        position = len(self._places)
        yield
        if (start := self._starts.pop()) is not None:
            self._places.insert(position, Place(kind, start, self._length, one_line(label)))

    @contextmanager
    def aside(self, label: str) -> Iterator[None]:
        """A footnote, a comment or the like: a part whose numbers open no clause."""
        self._asides += 1
        with self.place(PlaceKind.PART, label):
            yield
        self._asides -= 1

    def end_clause(self) -> None:
        self._places += self._outline.close(self._length)

    def attach(self, name: str, content: Callable[[], bytes]) -> None:
        """Appends a file that is inside this one. If it cannot be read, that is a gap."""
        name = one_line(name)
        try:
            inner = self._job.nested(content(), name)
        except OversizedFile:
            raise
        except EmptyFile:
            return
        except Unreadable as error:
            self.gap(f"{name}: {error}")
            return
        self.end_clause()
        with self.place(PlaceKind.PART, name):
            self.write(f"[{name}]")
            start = self.write(inner.text)
        for place in inner.places:
            label = f"{name}, {place.label}" if place.kind is PlaceKind.PART else place.label
            self._places.append(replace(place, start=start + place.start, end=start + place.end, label=label))
        for gap in inner.gaps:
            self.gap(f"{name}: {gap}")
        self.draft |= inner.draft

    def gap(self, reason: str) -> None:
        self._gaps[one_line(reason)] = None

    def finish(self) -> Extraction:
        self.end_clause()
        places = tuple(sorted(self._places, key=lambda place: place.start))
        return Extraction(text="".join(self._pieces), places=places, gaps=tuple(self._gaps), draft=self.draft)

"""Builds the text of a file that has none of its own, and the places in it."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from jurat.knowledge.extraction import EmptyFile, Extraction, OversizedFile, Place, PlaceKind, Unreadable
from jurat.knowledge.parsing.clauses import ClauseTracker
from jurat.knowledge.parsing.lookalikes import without_lookalikes
from jurat.knowledge.parsing.marks import joined, omissions_in, shown, shown_offsets, unmarked
from jurat.knowledge.parsing.task import ParseTask
from jurat.text.headings import starts_clause
from jurat.text.omissions import Omission, blanked, merged, within

PARAGRAPH_BREAK = "\n\n"
CELL_BREAK = " | "
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_EMPTY_ROW = re.compile(r"(?m)^[ \t]*+\|[ \t|]*+$")
_UNSPACED = re.compile("[\u2e80-\u30ff\u3400-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]+")


def one_line(text: str) -> str:
    return " ".join(without_lookalikes(_INVISIBLE.sub("", text)).split())


def is_unspaced(character: str) -> bool:
    """Whether it belongs to a script that puts no space between words."""
    return _UNSPACED.match(character) is not None


def count_unspaced(text: str) -> int:
    return sum(map(len, _UNSPACED.findall(text)))


def row_text(cells: Iterable[str]) -> str:
    """Joins a row's cells into a line. Empty cells keep their place, so values stay under their headings."""
    texts = [one_line(cell) for cell in cells]
    while texts and not texts[-1]:
        texts.pop()
    return one_line(CELL_BREAK.join(texts))


class TextComposer:
    """Builds an Extraction. A paragraph is one line followed by a blank one, and a table row is one line.

    Offsets count the text as it was written. `finish` takes the keys out of its marks, and moves the places.
    """

    def __init__(self, task: ParseTask) -> None:
        self.draft = False
        self._task = task
        self._pieces: list[str] = []
        self._length = 0
        self._places: list[Place] = []
        self._attached_omissions: list[Omission] = []
        self._starts: list[int | None] = []
        self._gaps: dict[str, None] = {}
        self._outline = ClauseTracker()
        self._asides = 0

    def write(self, text: str, separator: str = PARAGRAPH_BREAK) -> int:
        """Appends the text as it is, and returns its offset."""
        if self._pieces:
            self._pieces.append(separator)
            self._length += len(separator)
        start = self._length
        self._pieces.append(text)
        self._length += len(text)
        self._task.check_length(self._length)
        if self._starts and self._starts[-1] is None:
            self._starts = [start if known is None else known for known in self._starts]
        return start

    def paragraph(
        self, text: str, *, level: int | None = None, prominent: bool = False, numbered: bool = False
    ) -> None:
        """Appends a paragraph. `level` is for a marked heading; see `ClauseTracker.line` for the rest."""
        if not (text := one_line(text)):
            return
        start = self.write(joined([text]))
        if self._asides or not (text := unmarked(text)):
            return
        if level is None:
            self._outline.line(start, text, prominent=prominent, numbered=numbered)
        else:
            self._outline.heading(start, text, level)

    def table(self, rows: Iterable[Iterable[str]]) -> None:
        separator = PARAGRAPH_BREAK
        for row in rows:
            cells = [one_line(cell) for cell in row]
            if text := row_text(cells):
                self.row(text, cells, separator)
                separator = "\n"

    def row(self, text: str, cells: list[str], separator: str) -> None:
        """Appends a table row. It may open a clause, as contracts put numbers or translations in cells."""
        start = self.write(text, separator)
        if not (filled := list(filter(None, map(unmarked, cells)))):
            return
        opening = filled[0] if len(filled[0]) > 6 else " ".join(filled[:2])
        if not self._asides and len(filled) <= 2 and not filled[-1].isdigit() and starts_clause(opening):
            self._outline.line(start, opening)

    @contextmanager
    def place(self, kind: PlaceKind, label: str) -> Iterator[None]:
        """Records a place that covers what is written inside the block, if anything is."""
        self._starts.append(None)
        position = len(self._places)
        yield
        if (start := self._starts.pop()) is not None:
            self._places.insert(position, Place(kind, start, self._length, one_line(shown(label))))

    @contextmanager
    def aside(self, label: str) -> Iterator[None]:
        """Marks the block's text as a part, such as a footnote, whose numbers open no clause."""
        self._asides += 1
        with self.place(PlaceKind.PART, label):
            yield
        self._asides -= 1

    def note(self, label: str, *paragraphs: str) -> None:
        """Appends paragraphs as an `aside`."""
        with self.aside(label):
            for text in paragraphs:
                self.paragraph(text)

    def end_clause(self) -> None:
        self._places += self._outline.close(self._length)

    def attach(self, name: str, content: Callable[[], bytes]) -> Unreadable | None:
        """Appends a file that is inside this one. If it cannot be read, that is a gap, and is returned."""
        name = one_line(name)
        try:
            inner = self._task.nested(content(), name)
        except OversizedFile:
            raise
        except EmptyFile:
            return None
        except Unreadable as error:
            self.gap(f"{name}: {error}")
            return error
        self.end_clause()
        with self.place(PlaceKind.PART, name):
            self.write(f"[{name}]")
            start = self.write(inner.text)
        for place in inner.places:
            label = f"{name}, {place.label}" if place.kind is PlaceKind.PART else place.label
            self._places.append(replace(place, start=start + place.start, end=start + place.end, label=label))
        self._attached_omissions += [
            Omission(it.kind, start + it.start, start + it.end) for it in inner.omitted
        ]
        for gap in inner.gaps:
            self.gap(f"{name}: {gap}")
        self.draft |= inner.draft
        return None

    def gap(self, reason: str) -> None:
        self._gaps[one_line(shown(reason))] = None

    def finish(self, cells: Iterable[Place] = ()) -> Extraction:
        self.end_clause()
        written = "".join(self._pieces)
        text, moved = shown(written), shown_offsets(written)
        places = sorted([*self._places, *cells], key=lambda place: place.start)
        if len(text) < len(written):
            places = [replace(it, start=moved(it.start), end=moved(it.end)) for it in places]
        spans = [*omissions_in(written), *self._attached_omissions]
        omitted = merged(text, (Omission(it.kind, moved(it.start), moved(it.end)) for it in spans))
        return Extraction(
            text=text,
            places=tuple(places),
            gaps=tuple(self._gaps),
            draft=self.draft,
            omitted=_with_whole_rows(text, omitted),
        )


def _with_whole_rows(text: str, omitted: tuple[Omission, ...]) -> tuple[Omission, ...]:
    """Omits a row's bars too where all its cells are omitted."""
    rows = [
        Omission(cells[0].kind, *row.span())
        for row in (_EMPTY_ROW.finditer(blanked(text, omitted)) if omitted else ())
        if (cells := within(omitted, *row.span()))
    ]
    hidden = [it for it in omitted if it.kind == "hidden"]
    # A row that is part struck and part hidden counts as hidden, of which the reviewer must be told.
    rows = [replace(it, kind="hidden") if within(hidden, it.start, it.end) else it for it in rows]
    return merged(text, [*omitted, *rows])

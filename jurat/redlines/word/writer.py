"""A Word file, and the marks that are written into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from jurat.knowledge.parsing.package import Element, Package, attribute, child
from jurat.knowledge.parsing.word.numbering import Numbering
from jurat.knowledge.parsing.word.styles import Styles
from jurat.redlines.word.locator import Spot
from jurat.redlines.word.new_clauses import Block, ClauseStyle, clause_style
from jurat.redlines.word.package import repacked, serialized, unused_ids, with_comments
from jurat.redlines.word.paragraphs import paragraphs_of
from jurat.redlines.word.tracker import Tracker


class Replacement(NamedTuple):
    spot: Spot
    text: str


class NewClause(NamedTuple):
    caption: str
    wording: str


@dataclass(frozen=True)
class Mark:
    """What is written for one point: replacements or a new clause, or neither, and a comment."""

    comment: str = ""
    anchor: tuple[Spot, Spot] | None = None
    """The first and last character that the comment is on. With none, it is on the first paragraph."""
    replacements: Sequence[Replacement] = ()
    clause: NewClause | None = None


class WordFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._package = Package(data)
        self._main = self._package.main()
        self._root = self._main.xml()
        self.paragraphs = paragraphs_of(self._root)

    def can_replace(self, spot: Spot) -> bool:
        return self.paragraphs[spot.paragraph].can_replace(spot.start, spot.end)

    @cached_property
    def clause_style(self) -> ClauseStyle | None:
        """How new clauses are written. None if the file has no sure place for them."""
        styles = Styles(self._part("styles"))
        numbering, blocks = Numbering(self._part("numbering"), styles), []
        for paragraph in self.paragraphs:
            element = paragraph.element
            is_a_break = not paragraph.text and child(element, "pPr", "sectPr") is not None
            number = "" if paragraph.joins_next or is_a_break else numbering.next(element)
            is_in_a_table = next(element.iterancestors("{*}tc"), None) is not None
            blocks.append(Block(paragraph, number, styles.setting(element, "numPr", "numId"), is_in_a_table))
        return clause_style(blocks)

    def marked_up(self, marks: Sequence[Mark], author: str, date: datetime) -> bytes:
        """Returns the file with the marks in it, which must not overlap. It can be called only once."""
        if not marks:
            return self._data
        tracker = Tracker(etree.QName(self._root).namespace or "", author, date, unused_ids(self._data))
        clauses = [it for it in marks if it.clause]
        added = self._add_clauses(tracker, [it.clause for it in clauses if it.clause])
        replacements = sorted((it for mark in marks for it in mark.replacements), key=lambda it: it.spot)
        anchored = [(it, it.anchor or self._opening) for it in marks if it.comment and not it.clause]
        cuts = [(it.paragraph, edge) for it, _ in replacements for edge in (it.start, it.end)]
        for _, (first, last) in anchored:
            cuts += [(first.paragraph, first.start), (last.paragraph, last.end)]
        for index, offset in cuts:
            tracker.cut(self.paragraphs[index], offset)
        for spot, text in replacements:
            tracker.replace(self.paragraphs[spot.paragraph], spot.start, spot.end, text)
        comments: list[Element] = []
        # Each is put next to its words, so on the same words the last one written is read first.
        for mark, (first, last) in reversed(anchored):
            comments.insert(0, _comment(tracker, mark.comment))
            start, end = self.paragraphs[first.paragraph], self.paragraphs[last.paragraph]
            tracker.anchor(attribute(comments[0], "id") or "", (start, first.start), (end, last.end))
        for mark, paragraph in zip(clauses, added, strict=True):
            if mark.comment:
                comments.append(_comment(tracker, mark.comment))
                tracker.anchor_on_new(attribute(comments[-1], "id") or "", paragraph)
        changed = {self._main.name: serialized(self._root)}
        return repacked(self._data, changed | with_comments(self._package, self._main, comments))

    @property
    def has_text(self) -> bool:
        return any(it.text.strip() for it in self.paragraphs)

    @cached_property
    def _opening(self) -> tuple[Spot, Spot]:
        index, text = next((at, it.text) for at, it in enumerate(self.paragraphs) if it.text.strip())
        return Spot(index, 0, 1), Spot(index, len(text) - 1, len(text))

    def _part(self, kind: str) -> Element | None:
        return next((it.xml() for it in self._main.related(kind)), None)

    def _add_clauses(self, tracker: Tracker, clauses: Sequence[NewClause]) -> list[Element]:
        """Adds the clauses, and returns the paragraph that holds each one's wording."""
        if not clauses:
            return []
        style = self.clause_style
        assert style
        each = [style.paragraphs(*clause, count) for count, clause in enumerate(clauses, 1)]
        added = tracker.add_paragraphs(style.last, [it for paragraphs in each for it in paragraphs])
        return [added[end - 1] for end in accumulate(map(len, each))]


def _comment(tracker: Tracker, text: str) -> Element:
    paragraphs = [tracker.make("p", tracker.run(line)) for line in text.splitlines()]
    paragraphs[0].insert(0, tracker.make("r", tracker.make("annotationRef")))
    return tracker.signed("comment", *paragraphs)

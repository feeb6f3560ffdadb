"""Makes the elements of tracked changes and of comments' anchors, in the order that Word requires."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime

from lxml import etree

from jurat.knowledge.parsing.package import Element, child, name_of
from jurat.redlines.word.paragraphs import Paragraph, Run, format_key, text_of, usual_format

# What XML cannot hold, and the bidirectional controls, which would reorder the words around them.
_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_HISTORY = ("ins", "del", "moveFrom", "moveTo", "rPrChange", "pPrChange", "numberingChange", "sectPr")
_BEFORE_NUMBERING = ("pStyle", "keepNext", "keepLines", "pageBreakBefore", "framePr", "widowControl")
_DELETED_FORMS = {"t": "delText", "instrText": "delInstrText"}


@dataclass(frozen=True)
class NewParagraph:
    like: Element
    """The paragraph whose style, indents and list it takes."""
    pieces: Sequence[tuple[str, Element | None]]
    """Its text, each piece with its run properties."""
    leaves_the_list: bool = False


def writable(text: str) -> str:
    return _UNWRITABLE.sub("", text)


class Tracker:
    """Edits a document's tree as one author. Offsets always count the text as it was before any edit."""

    def __init__(self, namespace: str, author: str, date: datetime, ids: Iterator[int]) -> None:
        self._namespace = namespace
        self._stamp = {"author": writable(author), "date": f"{date.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"}
        self._ids = ids
        self._tails: dict[Run, Element] = {}
        """What now stands last in each edited run's place."""

    def make(self, name: str, *children: Element | None, **attributes: str) -> Element:
        qualified = {f"{{{self._namespace}}}{key}": value for key, value in attributes.items()}
        element = etree.Element(f"{{{self._namespace}}}{name}", qualified, nsmap={"w": self._namespace})
        element.extend([it for it in children if it is not None])
        return element

    def signed(self, name: str, *children: Element | None) -> Element:
        """Returns an element with a new id, our name and the date."""
        return self.make(name, *children, id=str(next(self._ids)), **self._stamp)

    def run(self, text: str, properties: Element | None = None) -> Element:
        run = self.make("r", _without_history(properties))
        for piece in filter(None, re.split("([\t\n])", writable(text))):
            run.append(self.make("tab" if piece == "\t" else "br" if piece == "\n" else "t"))
            if name_of(run[-1]) == "t":
                _set_text(run[-1], piece)
        return run

    def cut(self, paragraph: Paragraph, offset: int) -> None:
        """Splits the run that lies across an offset. Make all of a paragraph's cuts before its edits."""
        run = next((it for it in paragraph.runs if it.start < offset < it.end), None)
        if run is None or run.unit or run.is_locked:
            return
        second, reached = deepcopy(run.element), run.start
        for kept, moved in list(zip(run.element, second, strict=True)):
            text = text_of(kept)
            if name_of(kept) == "rPr":
                self._renumber(child(moved, "rPrChange"))
            elif reached + len(text) <= offset:
                second.remove(moved)
            elif reached >= offset:
                run.element.remove(kept)
            else:
                _set_text(kept, text[: offset - reached])
                _set_text(moved, text[offset - reached :])
            reached += len(text)
        run.element.addnext(second)
        run.text, rest = run.text[: offset - run.start], run.text[offset - run.start :]
        paragraph.runs.insert(paragraph.runs.index(run) + 1, Run(second, offset, rest, None, False))

    def replace(self, paragraph: Paragraph, start: int, end: int, text: str) -> None:
        """Tracks a replacement that `can_replace` allows. Make a paragraph's edits from left to right."""
        deleted, wrapper = paragraph.covered(start, end), None
        for run in deleted:
            if wrapper is None or run.element.getprevious() is not wrapper:
                wrapper = self.signed("del")
                run.element.addprevious(wrapper)
            wrapper.append(run.element)
            for element in run.element:
                if form := _DELETED_FORMS.get(name_of(element)):
                    element.tag = f"{{{self._namespace}}}{form}"
            self._tails[run] = _container(run, wrapper)
        if not text:
            return
        inserted = self.signed("ins", self.run(text, _format_for(paragraph, start, deleted)))
        if last := deleted[-1] if deleted else paragraph.run_before(start):
            self._put_after(self._tails.get(last, _container(last, last.element)), inserted)
            self._tails[last] = inserted
        else:
            first = paragraph.runs[0]
            self._outermost_from(_container(first, first.element)).addprevious(inserted)

    def add_paragraphs(self, after: Paragraph, new: Sequence[NewParagraph]) -> list[Element]:
        """Tracks the insertion of whole paragraphs, and returns them."""
        added = []
        for paragraph in new:
            runs = [self.run(text, properties) for text, properties in paragraph.pieces if text]
            element = self.make("p", self._properties_of(paragraph))
            if runs:
                element.append(self.signed("ins", *runs))
            added.append(element)
        marked = added
        if has_to_keep_its_mark_last(after.element):
            marked = [after.element, *added[:-1]]
            self._hand_over_mark(after.element, added[-1])
        for element in marked:
            self._mark_of(element).insert(0, self.signed("ins"))
        for element in reversed(added):
            after.element.addnext(element)
        return added

    def anchor(self, id: str, first: tuple[Paragraph, int], last: tuple[Paragraph, int]) -> None:
        """Anchors a comment on a span, outside any field and anyone's tracked change."""
        opening, closing, reference = self._anchors(id)
        run = first[0].covered(first[1], first[1] + 1)[0]
        _outermost(run.element).addprevious(opening)
        run = last[0].covered(last[1] - 1, last[1])[-1]
        _outermost(self._tails.get(run, run.element)).addnext(closing)
        closing.addnext(reference)

    def anchor_on_new(self, id: str, paragraph: Element) -> None:
        """Anchors a comment on an inserted paragraph, so that rejecting it takes the comment too."""
        opening, closing, reference = self._anchors(id)
        paragraph[-1].addprevious(opening)
        paragraph.extend([closing, self.signed("ins", reference)])

    def _anchors(self, id: str) -> tuple[Element, Element, Element]:
        reference = self.make("r", self.make("commentReference", id=id))
        return self.make("commentRangeStart", id=id), self.make("commentRangeEnd", id=id), reference

    def _renumber(self, change: Element | None) -> None:
        if change is not None:
            change.set(f"{{{self._namespace}}}id", str(next(self._ids)))

    def _put_after(self, element: Element, new: Element) -> None:
        parent = element.getparent()
        if parent is None or name_of(parent) != "ins":
            return element.addnext(new)
        if (following := element.getnext()) is not None:
            self._outermost_from(following)
        return parent.addnext(new)

    def _outermost_from(self, element: Element) -> Element:
        """Returns the element or, if it is in someone's insertion, the part of that which starts with it."""
        parent = element.getparent()
        if parent is None or name_of(parent) != "ins":
            return element
        if element.getprevious() is None:
            return parent
        rest = parent.makeelement(parent.tag)
        rest.attrib.update(parent.attrib)
        self._renumber(rest)
        parent.addnext(rest)
        rest.extend([element, *element.itersiblings()])
        return rest

    def _properties_of(self, paragraph: NewParagraph) -> Element:
        properties = _without_history(child(paragraph.like, "pPr"))
        properties = self.make("pPr") if properties is None else properties
        if paragraph.leaves_the_list:
            etree.strip_elements(properties, "{*}numPr")
            place = sum(name_of(it) in _BEFORE_NUMBERING for it in properties)
            properties.insert(place, self.make("numPr", self.make("numId", val="0")))
        return properties

    def _mark_of(self, paragraph: Element) -> Element:
        """Returns the properties of a paragraph's mark, which are made if there are none."""
        if child(paragraph, "pPr") is None:
            paragraph.insert(0, self.make("pPr"))
        if (mark := child(paragraph, "pPr", "rPr")) is None:
            place = sum(name_of(it) not in ("sectPr", "pPrChange") for it in paragraph[0])
            paragraph[0].insert(place, mark := self.make("rPr"))
        return mark

    def _hand_over_mark(self, old: Element, new: Element) -> None:
        """Gives the last new paragraph the old one's mark, as Word does when one types at the end."""
        former, properties = _without_history(child(old, "pPr")), new[0]
        former = self.make("pPr") if former is None else former
        etree.strip_elements(properties, "{*}rPr")
        mark, section = child(former, "rPr"), child(old, "pPr", "sectPr")
        etree.strip_elements(former, "{*}rPr")
        is_alike = _settings(former) == _settings(properties)
        properties.extend([it for it in (mark, section) if it is not None])
        if not is_alike:
            properties.append(self.signed("pPrChange", former))


def has_to_keep_its_mark_last(paragraph: Element) -> bool:
    """Whether no paragraph of its section follows, for a rejected insertion after it to merge into."""
    following = next(paragraph.itersiblings("{*}p", "{*}tbl", "{*}sdt"), None)
    is_last = following is None or name_of(following) != "p" or child(paragraph, "pPr", "sectPr") is not None
    return is_last and not has_tracked_mark(paragraph)


def has_tracked_mark(paragraph: Element) -> bool:
    properties = child(paragraph, "pPr")
    changes = (f"{{*}}{it}" for it in _HISTORY if it != "sectPr")
    return properties is not None and next(properties.iter(*changes), None) is not None


def _settings(properties: Element) -> list[object]:
    return [(it.tag, sorted(it.items())) for it in properties.iter()]


def _format_for(paragraph: Paragraph, start: int, deleted: Sequence[Run]) -> Element | None:
    """Returns the format of the words that are replaced, or else of those around an insertion."""
    if any(it.text and not it.unit for it in deleted):
        return usual_format(deleted)
    before, after = paragraph.format_at(start - 1), paragraph.format_at(start)
    is_amid = not deleted and before is not None and format_key(before) == format_key(after)
    return before if is_amid else usual_format(paragraph.runs)


def _container(run: Run, otherwise: Element) -> Element:
    return run.unit.container if run.unit and run.unit.container is not None else otherwise


def _outermost(element: Element) -> Element:
    """Returns the child of the paragraph that holds an element."""
    while (parent := element.getparent()) is not None and name_of(parent) != "p":
        element = parent
    return element


def _set_text(element: Element, text: str) -> None:
    element.text = text
    element.set(_SPACE, "preserve")


def _without_history(properties: Element | None) -> Element | None:
    """Returns a copy of some properties without anyone's tracked change of them, or a section's end."""
    if properties is None:
        return None
    copy = deepcopy(properties)
    etree.strip_elements(copy, *(f"{{*}}{name}" for name in _HISTORY))
    return copy

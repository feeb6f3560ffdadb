"""A Word file's paragraphs as they read with every change accepted, and which words can be edited."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from jurat.knowledge.parsing.package import Element, attribute, child, name_of

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PLAIN = {"rPr", "t", "softHyphen", "lastRenderedPageBreak", *_CHARACTERS}
_OF_A_FIELD = {"rPr", "fldChar", "instrText"}
_REMOVED = ("del", "moveFrom")
_NO_CONTENT = {*_REMOVED, "pPr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr"}
_OBJECTS = {"oMath", "oMathPara", "AlternateContent", "subDoc"}
# Word fills such a control from elsewhere, or takes only some values in it.
_FILLED_CONTROLS = {"dataBinding", "showingPlcHdr", "dropDownList", "date", "checkbox", "picture", "group"}


@dataclass(eq=False)
class Unit:
    """A field or a hyperlink. It is deleted whole or not at all."""

    is_deletable: bool
    container: Element | None = None
    runs: list["Run"] = field(default_factory=list)


@dataclass(eq=False)
class Run:
    element: Element
    start: int
    text: str
    unit: Unit | None
    is_locked: bool
    """Whether deleting it would be unsound, as for a footnote's mark, moved text or a bound control."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(eq=False)
class Paragraph:
    element: Element
    runs: list[Run]
    text: str

    @property
    def joins_next(self) -> bool:
        """Whether its mark is deleted, so that it and the next paragraph are one."""
        return any(child(self.element, "pPr", "rPr", it) is not None for it in _REMOVED)

    def covered(self, start: int, end: int) -> list[Run]:
        """Returns the runs that a deletion touches, with all of each field or hyperlink among them."""
        inside = [it for it in self.runs if start < end and it.start < end and start < it.end]
        units = {it.unit for it in inside if it.unit}
        return [it for it in self.runs if it in inside or it.unit in units]

    def run_before(self, offset: int) -> Run | None:
        """Returns the run that an insertion follows. A footnote's mark stays with the words before it."""
        ending = [it for it in self.runs if it.start < offset or it.end == offset]
        kept = [it for it in ending if not it.unit or it.unit.runs[0].start < offset]
        return kept[-1] if kept and offset else None

    def can_replace(self, start: int, end: int) -> bool:
        """Whether a span can be deleted, and words put in its place, as sound tracked changes."""
        runs = self.covered(start, end)
        if start == end:
            runs = [it for it in self.runs if it.text and it.start < max(start, 1)][-1:]
        if not runs or any(it.is_locked for it in runs):
            return False
        if start == end and (last := self.run_before(start)):
            runs.append(last)
        for unit in {it.unit for it in runs if it.unit}:
            first, after = unit.runs[0].start, unit.runs[-1].end
            if not unit.is_deletable or first < start < after or first < end < after:
                return False
        return True

    def format_at(self, offset: int) -> Element | None:
        run = next((it for it in self.runs if it.start <= offset < it.end), None)
        return child(run.element, "rPr") if run else None


def usual_format(runs: Iterable[Run]) -> Element | None:
    """Returns the run properties that most of the text has, leaving fields and hyperlinks aside."""
    counts: Counter[object] = Counter()
    formats: dict[object, Element | None] = {}
    for run in runs:
        properties = child(run.element, "rPr")
        key = format_key(properties)
        counts[key] += 0 if run.unit else len(run.text)
        formats.setdefault(key, properties)
    return formats[counts.most_common(1)[0][0]] if counts.total() else None


def format_key(properties: Element | None) -> object:
    settings = [] if properties is None else [it for it in properties if name_of(it) != "rPrChange"]
    return tuple((it.tag, tuple(sorted(it.items()))) for it in settings)


def text_of(element: Element) -> str:
    """Returns the text that one child of a run stands for."""
    return element.text or "" if name_of(element) == "t" else _CHARACTERS.get(name_of(element), "")


def paragraphs_of(body: Element) -> list[Paragraph]:
    """Returns the paragraphs of the body and its tables, in order. Text boxes are left out."""
    return list(_Scanner().paragraphs(body, is_locked=False))


def _is_locked_control(element: Element) -> bool:
    settings = child(element, "sdtPr") if name_of(element) == "sdt" else None
    if settings is None:
        return False
    is_locked = "contentlocked" in (attribute(child(settings, "lock"), "val") or "").lower()
    return is_locked or not _FILLED_CONTROLS.isdisjoint(map(name_of, settings))


def _is_unseen(run: Element) -> bool:
    switches = (child(run, "rPr", it) for it in ("vanish", "strike", "dstrike"))
    return any(it is not None and attribute(it, "val") not in ("0", "false", "off") for it in switches)


class _Scanner:
    """Walks a body in order, since a field may begin in one paragraph and end in another."""

    def __init__(self) -> None:
        self._field: Unit | None = None
        self._depth = 0
        self._runs: list[Run] = []

    def paragraphs(self, parent: Element, is_locked: bool) -> Iterator[Paragraph]:
        for element in parent:
            is_deleted = any(child(element, *it) is not None for it in (("trPr", "del"), ("tcPr", "cellDel")))
            if name_of(element) == "p":
                self._runs = []
                self._read(element, None, is_locked)
                if self._field:
                    self._field.is_deletable = False
                yield Paragraph(element, self._runs, "".join(it.text for it in self._runs))
            elif not (is_deleted or name_of(element) in _NO_CONTENT | _OBJECTS):
                yield from self.paragraphs(element, is_locked or _is_locked_control(element))

    def _read(self, parent: Element, unit: Unit | None, is_locked: bool) -> None:
        for element in parent:
            name = name_of(element)
            if name == "r":
                self._read_run(element, unit, is_locked)
            elif name in _OBJECTS:
                self._add(element, "", unit or self._field, True)
            elif name not in _NO_CONTENT:
                inner = unit or self._field
                if name in ("hyperlink", "fldSimple") and not inner:
                    # Word would fill an emptied simple field again.
                    inner = Unit(is_deletable=name == "hyperlink", container=element)
                # Our insertion cannot nest in theirs, and theirs can be split only around a plain run.
                is_nested = name == "moveTo" or name_of(parent) == "ins"
                locked = is_locked or is_nested or _is_locked_control(element)
                self._read(element, inner if inner is not self._field else unit, locked)

    def _read_run(self, run: Element, unit: Unit | None, is_locked: bool) -> None:
        names = set(map(name_of, run))
        if names <= {"rPr", "commentReference", "lastRenderedPageBreak"}:
            return
        marks = [attribute(it, "fldCharType") for it in run.iterchildren("{*}fldChar")]
        if "begin" in marks and not self._field:
            self._field = Unit(is_deletable=unit is None)
        text, is_unseen = "".join(map(text_of, run)), _is_unseen(run)
        is_a_break = any(attribute(it, "type") in ("page", "column") for it in run.iterchildren("{*}br"))
        is_plain = (names <= _PLAIN or names <= _OF_A_FIELD) and not (is_unseen or is_a_break)
        self._add(run, "" if is_unseen else text, unit or self._field, is_locked or not is_plain)
        self._depth = max(0, self._depth + marks.count("begin") - marks.count("end"))
        if not self._depth:
            self._field = None

    def _add(self, element: Element, text: str, unit: Unit | None, is_locked: bool) -> None:
        self._runs.append(Run(element, self._runs[-1].end if self._runs else 0, text, unit, is_locked))
        if unit:
            unit.runs.append(self._runs[-1])

"""The text of one paragraph, and the notes and drawings that are anchored in it."""

import re
from dataclasses import dataclass, field

from jurat.knowledge.parsing.fields import Fields
from jurat.knowledge.parsing.marks import LEAST_HALF_POINTS, Shift, joined, marked
from jurat.knowledge.parsing.package import Element, attribute, child, integer, name_of, value
from jurat.knowledge.parsing.symbols import TICK_BOXES, in_unicode, is_symbol_font
from jurat.knowledge.parsing.word.formatting import Formatting
from jurat.knowledge.parsing.word.styles import is_on

REMOVED = ("del", "moveFrom")
_UNSHOWN = (*REMOVED, "pPr", "rPr", "sdtPr", "Fallback", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " "}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote", "commentReference": "comment"}
_EQUATION_SHIFTS = {"sup": Shift.RAISED, "sub": Shift.LOWERED}
_DRAWINGS = ("drawing", "pict", "object")


@dataclass
class _Field:
    run: Element
    start: int
    """How many pieces of text came before it."""
    code: str = ""


@dataclass
class Runs:
    formatting: Formatting
    fields: Fields
    pieces: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The kind and id of each footnote, endnote or comment that is anchored here."""
    drawings: list[Element] = field(default_factory=list)
    bold: bool = True
    baseline: int | None = None
    """How far the first text is raised, in half points."""
    _paragraph: Element = field(init=False)
    _open: list[_Field] = field(default_factory=list)

    @property
    def text(self) -> str:
        return joined(self.pieces)

    def read(self, paragraph: Element) -> None:
        self._paragraph = paragraph
        self._read(paragraph, None)

    def _read(self, parent: Element, shift: Shift | None) -> None:
        for element in parent:
            name = name_of(element)
            if name == "r":
                self._read(element, shift)
            elif name == "t":
                self._add(element.text or "", parent, shift, typed=True)
            elif name in _UNSHOWN:
                continue
            elif name == "noBreakHyphen":
                self._add("-", parent, shift)
            elif name in _CHARACTERS:
                self.pieces.append(_CHARACTERS[name])
            elif name in _NOTES:
                self.notes.append((_NOTES[name], attribute(element, "id") or ""))
            elif name in _DRAWINGS:
                self.drawings.append(element)
            elif name in ("sym", "symEx"):
                self._add(_symbol(element), next(element.iterancestors("{*}r"), parent), shift)
            elif name in ("fldChar", "instrText", "fldSimple"):
                self._read_field(element, parent, shift)
            elif name == "sdt":
                self._read_control(element, shift)
            else:
                if name == "den":
                    self.pieces.append("/")
                self._read(element, _EQUATION_SHIFTS.get(name, shift))

    def _read_field(self, element: Element, run: Element, shift: Shift | None) -> None:
        name, stage = name_of(element), attribute(element, "fldCharType")
        if name == "fldSimple":
            inner = child(element, "r")
            simple = _Field(element if inner is None else inner, len(self.pieces))
            simple.code = attribute(element, "instr") or ""
            self._read(element, shift)
            self._end_field(simple, shift)
        elif stage == "begin":
            self._open.append(_Field(run, len(self.pieces)))
            if (form_field := child(element, "ffData")) is not None:
                self._add(_chosen(form_field), run, shift)
        elif self._open and name == "instrText":
            self._open[-1].code += element.text or ""
        elif self._open and stage == "end":
            self._end_field(self._open.pop(), shift)

    def _end_field(self, ended: _Field, shift: Shift | None) -> None:
        font = self.formatting.of(child(ended.run, "rPr"), self._paragraph).fonts[0]
        result = self.fields.result(ended.code, font, self.formatting.styles.heading_level(self._paragraph))
        if result and not any(piece.strip() for piece in self.pieces[ended.start :]):
            self._add(result, ended.run, shift)

    def _read_control(self, control: Element, shift: Shift | None) -> None:
        """Reads a content control. A tick box may be drawn with any character, so its state decides."""
        start, box = len(self.pieces), child(control, "sdtPr", "checkbox")
        self._read(control, shift)
        shown = "".join(self.pieces[start:])
        if box is not None and len(shown.strip()) <= 1 and shown.strip() not in TICK_BOXES:
            self.pieces[start:] = ["☒" if is_on(child(box, "checked")) else "☐"]

    def _add(self, text: str, run: Element, shift: Shift | None, *, typed: bool = False) -> None:
        look = self.formatting.of(child(run, "rPr"), self._paragraph)
        if typed:
            text = look.characters(text)
            self.bold = self.bold and (look.bold or not text.strip())
        if self.baseline is None:
            self.baseline = look.height
        shift = shift or look.shift or Shift.by(look.height - self.baseline, LEAST_HALF_POINTS)
        hidden = self.formatting.is_hidden(look, self._paragraph)
        self.pieces.append(marked(text, shift=shift, struck=look.struck, hidden=hidden))


def _symbol(element: Element) -> str:
    digits, font = attribute(element, "char") or "", attribute(element, "font") or ""
    if not re.fullmatch("0*1?[0-9a-fA-F]{1,4}", digits):
        return "•"
    code = int(digits, 16)
    return in_unicode(chr(0xF000 + code if code < 0x100 and is_symbol_font(font) else code), font)


def _chosen(form_field: Element) -> str:
    """Returns the value of a legacy check box or drop-down list, which is in its settings, not a run."""
    if (box := child(form_field, "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    entries = [attribute(entry, "val") or "" for entry in form_field.iter("{*}listEntry")]
    index = integer(value(form_field, "ddList", "result") or value(form_field, "ddList", "default"))
    return entries[index] if 0 <= index < len(entries) else ""

"""The text of one paragraph, and the notes and drawings that are anchored in it."""

from dataclasses import dataclass, field

from jurat.knowledge.parsing.marks import LEAST_HALF_POINTS, SHIFTS, Shift, joined, marked
from jurat.knowledge.parsing.package import Element, attribute, child, name_of, value
from jurat.knowledge.parsing.word.styles import Styles

REMOVED = ("del", "moveFrom")
_UNSHOWN = (*REMOVED, "pPr", "rPr", "sdtPr", "Fallback", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " "}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote", "commentReference": "comment"}
_EQUATION_SHIFTS = {"sup": Shift.RAISED, "sub": Shift.LOWERED}
_DRAWINGS = ("drawing", "pict", "object")
_BOXES = {
    "wingdings": {0xFE: "☑", 0xFD: "☒", 0xFC: "✓", 0xFB: "✗", 0xA8: "☐", 0x6F: "☐", 0x71: "☐"},
    "wingdings 2": {0x52: "☑", 0x53: "☒", 0x54: "☒", 0x50: "✓", 0x4F: "✗", 0xA3: "☐"},
    "symbol": {0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xB1: "±", 0xB0: "°", 0x2D: "-", 0x25: "%", 0xB8: "÷"},
}


@dataclass
class Runs:
    styles: Styles
    pieces: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The kind and id of each footnote, endnote or comment that is anchored here."""
    drawings: list[Element] = field(default_factory=list)
    bold: bool = True
    baseline: int | None = None
    """How far the first text is raised, in half points."""

    @property
    def text(self) -> str:
        return joined(self.pieces)

    def read(self, parent: Element, shift: Shift | None = None) -> None:
        for element in parent:
            name = name_of(element)
            if name == "t":
                self._add(element.text or "", parent, shift)
                if (element.text or "").strip():
                    self.bold = self.bold and is_on(child(parent, "rPr", "b"))
            elif name == "noBreakHyphen":
                self._add("-", parent, shift)
            elif name in _CHARACTERS:
                self.pieces.append(_CHARACTERS[name])
            elif name in _NOTES:
                self.notes.append((_NOTES[name], attribute(element, "id") or ""))
            elif name in _DRAWINGS:
                self.drawings.append(element)
            elif name == "sym":
                symbols = _BOXES.get((attribute(element, "font") or "").lower(), {})
                code = int(attribute(element, "char") or "0", 16) & 0xFF
                self._add(symbols.get(code, "•"), parent, shift)
            elif name == "ffData":
                self._add(_chosen(element), next(parent.iterancestors("{*}r"), parent), shift)
            elif name == "den":
                self.pieces.append("/")
                self.read(element, shift)
            elif name not in _UNSHOWN:
                self.read(element, _EQUATION_SHIFTS.get(name, shift))

    def _add(self, text: str, run: Element, shift: Shift | None) -> None:
        setting = self.styles.of_run(run).get
        position = attribute(setting("position"), "val") or ""
        height = int(position) if position.removeprefix("-").isdecimal() else 0
        if self.baseline is None:
            self.baseline = height
        shift = (
            shift
            or SHIFTS.get(attribute(setting("vertAlign"), "val") or "")
            or Shift.by(height - self.baseline, LEAST_HALF_POINTS)
        )
        struck = is_on(setting("strike")) or is_on(setting("dstrike"))
        self.pieces.append(marked(text, shift=shift, struck=struck, hidden=is_on(setting("vanish"))))


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _chosen(form_field: Element) -> str:
    """Returns the value of a legacy check box or drop-down list, which is in its settings, not a run."""
    if (box := child(form_field, "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    entries = [attribute(entry, "val") or "" for entry in form_field.iter("{*}listEntry")]
    index = int(value(form_field, "ddList", "result") or value(form_field, "ddList", "default") or 0)
    return entries[index] if index < len(entries) else ""

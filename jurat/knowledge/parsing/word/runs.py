"""The text of one paragraph, and the notes and drawings that are anchored in it."""

from dataclasses import dataclass, field

from jurat.knowledge.parsing.composer import STRUCK
from jurat.knowledge.parsing.package import Element, attribute, child, name_of, value

REMOVED = ("del", "moveFrom")
_UNSHOWN = (*REMOVED, "pPr", "rPr", "sdtPr", "Fallback", "rt")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_NOTES = {"footnoteReference": "footnote", "endnoteReference": "endnote", "commentReference": "comment"}
_DRAWINGS = ("drawing", "pict", "object")
_BOXES = {
    "wingdings": {0xFE: "☑", 0xFD: "☒", 0xFC: "✓", 0xFB: "✗", 0xA8: "☐", 0x6F: "☐", 0x71: "☐"},
    "wingdings 2": {0x52: "☑", 0x53: "☒", 0x54: "☒", 0x50: "✓", 0x4F: "✗", 0xA3: "☐"},
    "symbol": {0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xB1: "±", 0xB0: "°", 0x2D: "-", 0x25: "%", 0xB8: "÷"},
}


@dataclass
class Runs:
    pieces: list[str] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    """The kind and the id of each."""
    drawings: list[Element] = field(default_factory=list)
    bold: bool = True

    @property
    def text(self) -> str:
        return "".join(self.pieces).replace(STRUCK * 2, "")

    def read(self, parent: Element) -> None:
        for element in parent:
            name = name_of(element)
            if name == "t":
                self._add(element.text or "", parent)
            elif name in _CHARACTERS:
                self.pieces.append(_CHARACTERS[name])
            elif name in _NOTES:
                self.notes.append((_NOTES[name], attribute(element, "id") or ""))
            elif name in _DRAWINGS:
                self.drawings.append(element)
            elif name == "sym":
                symbols = _BOXES.get((attribute(element, "font") or "").lower(), {})
                self.pieces.append(symbols.get(int(attribute(element, "char") or "0", 16) & 0xFF, "•"))
            elif name == "ffData":
                self.pieces.append(_chosen(element))
            elif name == "den":
                self.pieces.append("/")
                self.read(element)
            elif name not in _UNSHOWN:
                self.read(element)

    def _add(self, text: str, run: Element) -> None:
        properties = child(run, "rPr")
        struck = is_on(child(properties, "strike")) or is_on(child(properties, "dstrike"))
        self.pieces.append(f"{STRUCK}{text}{STRUCK}" if struck and text else text)
        if text.strip():
            self.bold = self.bold and is_on(child(properties, "b"))


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch, "val") not in ("0", "false", "off")


def _chosen(form_field: Element) -> str:
    """A legacy check box or drop-down list keeps its value in its settings, and not in a run."""
    if (box := child(form_field, "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    entries = [attribute(entry, "val") or "" for entry in form_field.iter("{*}listEntry")]
    index = int(value(form_field, "ddList", "result") or value(form_field, "ddList", "default") or 0)
    return entries[index] if index < len(entries) else ""

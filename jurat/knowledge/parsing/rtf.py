"""RTF, with its footnotes, headers, text boxes and tracked changes, which plain-text strippers drop."""

import re
from dataclasses import dataclass, field, replace

from jurat.knowledge.extraction import CorruptFile, Extraction
from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.marks import LEAST_HALF_POINTS, Shift, joined, marked
from jurat.knowledge.parsing.numerals import as_cited
from jurat.knowledge.parsing.task import ParseTask

_TOKEN = re.compile(rb"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.S)
_UNSHOWN = re.compile(r"colortbl|stylesheet|info|fldinst|nonshppict|shprslt|sp|pn|ftnsepc?|aftnsepc?|xe|tc")
_ASIDE = re.compile(r"(footnote|header|footer)[lrf]?|annotation|shptxt")
_ASIDE_LABELS = {"annotation": "comment", "shptxt": "text box"}
_SHOWN_EXTENSIONS = ("shppict", "shpinst", "annotation", "footnote", "ud")
_CHARACTERS = {
    "tab": " ", "line": " ", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "nestcell": " ", "~": " ", "_": "-",
    "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253", 162: "cp1254",
    163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
}  # fmt: skip
_SHIFTS = {"super": Shift.RAISED, "sub": Shift.LOWERED}
_EMU_PER_TWIP = 635


@dataclass
class _Story:
    """The body, or a footnote, a header or the like."""

    label: str = ""
    pieces: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    numbered: bool = False
    baseline: int = 0
    """How far the paragraph's first text is raised, in half points."""

    def take(self) -> str:
        # A character outside the basic plane comes as two halves.
        text = joined(self.pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        self.pieces, self.numbered = [], False
        return re.sub("[\uf000-\uf0ff]", "•", text)


@dataclass
class _Group:
    story: _Story
    destination: str = "text"
    font: int = 0
    fallback_length: int = 1
    deleted: bool = False
    struck: bool = False
    hidden: bool = False
    shift: Shift | None = None
    height: int = 0
    in_table: bool = False
    level: int | None = None


def read(data: bytes, task: ParseTask) -> Extraction:
    if b"{\\rtf" not in data[:64]:
        raise CorruptFile("the file is corrupt, or is not a valid RTF file")
    out = TextComposer(task)
    RtfReader(out, task).read(data)
    return out.finish()


class RtfReader:
    def __init__(self, out: TextComposer, task: ParseTask) -> None:
        self._out = out
        self._task = task
        self._groups = [_Group(_Story())]
        self._code_page = "cp1252"
        self._default_font = 0
        self._fonts: dict[int, str] = {}
        self._bytes = bytearray()
        self._to_skip = 0
        self._optional = False
        self._rows: list[list[str]] = []
        self._notes: list[tuple[str, str]] = []
        self._margins: dict[tuple[str, str], None] = {}
        self._picture: dict[str, int] = {}
        self._picture_data = bytearray()

    def read(self, data: bytes) -> None:
        position = data.find(b"{")
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, argument, escaped, symbol, brace, text = token.groups()
            if text or escaped:
                self._add_bytes(text or bytes.fromhex(escaped.decode()))
            elif symbol in (b"\\", b"{", b"}"):  # Also the second byte of some Chinese characters.
                self._add_bytes(symbol)
            elif word == b"bin":
                size = max(int(argument or 0), 0)
                self._picture_data += data[position : position + size].hex().encode()
                position += size
            else:
                self._decode_bytes()
                if brace == b"{":
                    self._groups.append(replace(self._groups[-1]))
                elif brace:
                    self._close_group()
                    if len(self._groups) == 1:
                        break
                else:
                    self._control((word or symbol).decode("latin-1"), int(argument) if argument else None)
        else:
            self._decode_bytes()
            self._out.gap("the file is cut short")
        self._end_paragraph(replace(self._groups[0], in_table=False))
        self._out.end_clause()
        self._write_notes(list(self._margins))

    def _control(self, word: str, argument: int | None) -> None:
        group = self._groups[-1]
        optional, self._optional = self._optional, word == "*"
        if group.destination == "unshown":
            return
        if word == "object":
            self._out.gap("an embedded object was not read")
        if word == "object" or _UNSHOWN.fullmatch(word) or (optional and word not in _SHOWN_EXTENSIONS):
            group.destination = "unshown"
        elif word in ("fonttbl", "pict"):
            group.destination, self._picture, self._picture_data = word, {}, bytearray()
        elif group.destination == "pict":
            self._picture[word] = argument or 0
        elif aside := _ASIDE.fullmatch(word):
            group.story, group.in_table = _Story(aside[1] or _ASIDE_LABELS[word]), False
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word == "u" and argument is not None:
            self._add(chr(argument % 0x10000))
            self._to_skip = group.fallback_length
        elif word in ("par", "\n", "\r", "sect", "page", "cell", "row"):
            self._end(word, group)
        else:
            self._set(word, argument, group)

    def _set(self, word: str, argument: int | None, group: _Group) -> None:
        match word, argument:
            case "ansicpg", int(page) if page:
                self._code_page = "gb18030" if page == 936 else f"cp{page}"
            case "deff", int(font):
                group.font = self._default_font = font
            case "f", int(font):
                group.font = font
            case "fcharset", int(charset) if charset in _CODE_PAGES:
                self._fonts[group.font] = _CODE_PAGES[charset]
            case "uc", int(length):
                group.fallback_length = length
            case "deleted" | "revised", _:
                self._out.draft |= argument != 0
                group.deleted = argument != 0 if word == "deleted" else group.deleted
            case "strike" | "striked", _:
                group.struck = argument != 0
            case "v", _:
                group.hidden = argument != 0
            case "super" | "sub" | "nosupersub", _:
                group.shift = None if argument == 0 else _SHIFTS.get(word)
            case "up" | "dn", _:
                group.height = (6 if argument is None else argument) * (1 if word == "up" else -1)
            case "plain", _:
                group.hidden, group.shift, group.height = False, None, 0
                group.font, group.deleted, group.struck = self._default_font, False, False
            case "pard" | "intbl", _:
                group.in_table, group.level = word == "intbl", None
            case "outlinelevel", int(level) if level < 9:
                group.level = level + 1
            case "listtext" | "pntext", _:
                group.story.numbered = True

    def _end(self, word: str, group: _Group) -> None:
        story = group.story
        if group.deleted:
            return
        if story.label or (group.in_table and word not in ("cell", "row")):
            story.pieces.append(" ")
        elif word == "cell":
            story.cells.append(story.take())
        elif word == "row":
            self._rows.append(story.cells)
            story.cells = []
        else:
            self._end_paragraph(group)

    def _end_paragraph(self, group: _Group) -> None:
        self._out.table([*self._rows, group.story.cells])
        numbered = group.story.numbered
        text = one_line(group.story.take())
        if numbered:
            number, space, rest = text.partition(" ")
            text = as_cited(number) + space + rest
        self._out.paragraph(text, level=group.level, numbered=numbered)
        self._write_notes(self._notes)
        self._rows, self._notes, group.story.cells = [], [], []

    def _write_notes(self, notes: list[tuple[str, str]]) -> None:
        for label, text in notes:
            self._out.note(label, f"[{label.title()}] {text}" if label in ("footnote", "comment") else text)

    def _close_group(self) -> None:
        group = self._groups.pop()
        outer, self._to_skip = self._groups[-1], 0
        if group.story is not outer.story and (text := group.story.take().strip()):
            if group.story.label in ("header", "footer"):
                self._margins[group.story.label, text] = None
            else:
                self._notes.append((group.story.label, text))
        if group.destination == "pict" and outer.destination != "pict" and not group.story.label:
            size = self._picture.get
            width = size("picwgoal", 0) * size("picscalex", 100)
            height = size("pichgoal", 0) * size("picscaley", 100)
            if pictures.is_large_in_emu(width * height / 10_000 * _EMU_PER_TWIP**2):
                data = bytes.fromhex(self._picture_data.decode())
                pictures.write_embedded(data, "in the text", self._out, self._task)

    def _add_bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        if self._groups[-1].destination == "text":
            self._bytes += data
        elif self._groups[-1].destination == "pict":
            self._picture_data += data

    def _decode_bytes(self) -> None:
        if self._bytes:
            self._add(self._bytes.decode(self._fonts.get(self._groups[-1].font, self._code_page), "replace"))
            self._bytes.clear()

    def _add(self, text: str) -> None:
        group = self._groups[-1]
        if group.destination == "text" and not group.deleted:
            story = group.story
            if not story.pieces:
                story.baseline = group.height
            shift = group.shift or Shift.by(group.height - story.baseline, LEAST_HALF_POINTS)
            story.pieces.append(marked(text, shift=shift, struck=group.struck, hidden=group.hidden))

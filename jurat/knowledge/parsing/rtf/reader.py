"""Reads RTF's tokens into paragraphs, tables and notes."""

import re
from dataclasses import replace

from jurat.knowledge.extraction import CorruptFile, Extraction
from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import CLEAR, PAPER, UNKNOWN, Colour, Font, Paint, blends
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.embedded import File, file_in_rtf_object, write_object
from jurat.knowledge.parsing.fields import Fields
from jurat.knowledge.parsing.marks import LEAST_HALF_POINTS, Shift, shown
from jurat.knowledge.parsing.numerals import as_cited
from jurat.knowledge.parsing.overlays import Overlay, is_sentence, report_cover, report_pale_text
from jurat.knowledge.parsing.package import integer
from jurat.knowledge.parsing.rtf.groups import Group, Owner, Story
from jurat.knowledge.parsing.rtf.tokens import CHARACTERS, CHARSETS, TOKEN, code_page
from jurat.knowledge.parsing.symbols import in_unicode, is_symbol_font
from jurat.knowledge.parsing.task import ParseTask

_UNSHOWN = re.compile(r"info|nonshppict|shprslt|pn|ftnsepc?|aftnsepc?|xe|tc|result")
_ASIDE = re.compile(r"(footnote|header|footer)[lrf]?|annotation|shptxt")
_ASIDE_LABELS = {"annotation": "comment", "shptxt": "text box"}
_OWNERS = ("field", "shp", "object", "pict", "background")
_SETTINGS = ("stylesheet", "fonttbl", "colortbl", "fldinst", "formfield", "ffl", "sn", "sv", "objdata")
"""The destinations whose text describes their owner."""
_SHOWN_EXTENSIONS = ("shppict", "shpinst", "annotation", "footnote", "ud", "cs", *_OWNERS, *_SETTINGS)
_EMU_PER_TWIP = 635
_TALLER_THAN_A_HEADER = 3400
_PARAGRAPHS_ON_A_PAGE = 25
_LINES, _UNWRAPPED = ("20", "32"), 3
_UNSET = 25
"""The result of a form field that still has its default."""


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
        self._groups = [Group(Story())]
        self._code_page = "cp1252"
        self._default_font = 0
        self._fonts: dict[int, str] = {}
        self._bytes = bytearray()
        self._to_skip = 0
        self._optional = False
        self._rows: list[list[str]] = []
        self._notes: list[tuple[str, str]] = []
        self._margins: dict[tuple[str, str], None] = {}
        self._font_names: dict[int, str] = {}
        self._colours: list[Colour | None] = [None]
        self._page: Paint = PAPER
        self._near_shape = 0
        """For how many more paragraphs the text may lie over the last shape."""
        self._has_lists = False
        self._fields = Fields(self._count_in_list)
        self._objects: list[File | None] = []
        self._concealing_styles: set[str] = set()
        self._paragraphs: list[str] = []
        self._overlays: list[tuple[int, Overlay]] = []
        """The shapes in front of the text, each with the index of its paragraph."""
        self._has_pale_text = False

    def read(self, data: bytes) -> None:
        position = data.find(b"{")
        while token := TOKEN.search(data, position):
            position = token.end()
            word, argument, escaped, symbol, brace, text = token.groups()
            if text or escaped:
                self._add_bytes(text or bytes.fromhex(escaped.decode()))
            elif symbol in (b"\\", b"{", b"}"):  # Also the second byte of some Chinese characters.
                self._add_bytes(symbol)
            elif word == b"bin":
                size = max(int(argument or 0), 0)
                if self._groups[-1].destination in ("pict", "objdata"):
                    self._add_bytes(data[position : position + size].hex().encode())
                position += size
            else:
                self._decode_bytes()
                if brace == b"{":
                    self._groups.append(replace(self._groups[-1]))
                elif brace and len(self._groups) > 1:
                    self._close_group()
                    if len(self._groups) == 1:
                        break
                elif not brace:
                    self._control((word or symbol).decode("latin-1"), int(argument) if argument else None)
        else:
            self._decode_bytes()
            self._out.gap("the file is cut short")
        self._end_paragraph(replace(self._groups[0], in_table=False))
        self._out.end_clause()
        for index, overlay in self._overlays:
            if overlay.lies_over(self._paragraphs[index : index + _PARAGRAPHS_ON_A_PAGE]):
                report_cover(_near(self._paragraphs[index]), self._out)
        self._write_notes(list(self._margins))
        for file in self._objects:
            write_object(file, "in the text", self._out)

    def _control(self, word: str, argument: int | None) -> None:
        group = self._groups[-1]
        optional, self._optional = self._optional, word == "*"
        if group.destination == "unshown":
            return
        if _UNSHOWN.fullmatch(word) or (optional and word not in _SHOWN_EXTENSIONS):
            group.destination = "unshown"
        elif word in _OWNERS:
            if group.destination == "text" or word == "pict":
                group.owner = Owner(
                    word if group.destination != "fldinst" else "", start=len(group.story.pieces)
                )
                group.destination = word if word in ("pict", "object") else group.destination
        elif word in _SETTINGS:
            group.destination = word
            group.owner.texts.setdefault(word, []).append("\0" if word in ("ffl", "sn", "sv") else "")
        elif aside := _ASIDE.fullmatch(word):
            behind = _fill(group.owner) or UNKNOWN if word == "shptxt" else CLEAR
            group.paragraph_shading = CLEAR
            group.owner.texts.setdefault(word, [])
            group.story, group.in_table = Story(aside[1] or _ASIDE_LABELS[word], behind), False
        elif word in CHARACTERS:
            self._add(CHARACTERS[word], typed=False)
        elif word == "u" and argument is not None:
            self._add(chr(argument % 0x10000))
            self._to_skip = group.fallback_length
        elif word in ("par", "\n", "\r", "sect", "page", "cell", "row"):
            self._end(word, group)
        else:
            self._set(word, argument, group)

    def _set(self, word: str, argument: int | None, group: Group) -> None:
        match word, argument:
            case "ansicpg", int(page) if page:
                self._code_page = code_page(page)
            case "deff", int(font):
                group.font = self._default_font = font
            case "f", int(font):
                group.font = font
            case "fcharset", int(charset) if charset in CHARSETS:
                self._fonts[group.font] = CHARSETS[charset]
            case "red" | "green" | "blue", int(part) if group.destination == "colortbl":
                parts = dict(zip(("red", "green", "blue"), self._colours[-1] or (0, 0, 0), strict=True))
                parts[word] = part % 256
                self._colours[-1] = parts["red"], parts["green"], parts["blue"]
            case "uc", int(length):
                group.fallback_length = max(length, 0)
            case "deleted" | "revised", _:
                self._out.draft |= argument != 0
                group.deleted = argument != 0 if word == "deleted" else group.deleted
            case "listtext" | "pntext", _:
                group.story.numbered = self._has_lists = True
                self._fields.start_list_item()
            case _, int(number) if word.startswith(("pic", "ff", "shp")):
                group.owner.numbers[word] = number
            case _:
                group.font = self._default_font if word == "plain" else group.font
                group.format(word, argument, self._colours)

    def _count_in_list(self, name: str, depth: int | None, start: int | None) -> str | None:
        """Reports a LISTNUM field that continues a list, of which only the numbers as printed are read."""
        if not name and not self._has_lists:
            return None
        self._out.gap("the numbers of some sub-clauses were not read; save the file as DOCX")
        return ""

    def _end(self, word: str, group: Group) -> None:
        story = group.story
        if group.deleted or group.destination != "text":
            return
        self._near_shape = 0 if word == "page" else self._near_shape - 1
        if story.label or (group.in_table and word not in ("cell", "row")):
            story.pieces.append(" ")
        elif word == "cell":
            story.cells.append(story.take())
        elif word == "row":
            self._rows.append(story.cells)
            story.cells, story.is_row_flat = [], False
        else:
            self._end_paragraph(group)

    def _end_paragraph(self, group: Group) -> None:
        self._out.table([*self._rows, group.story.cells])
        numbered = group.story.numbered
        text = one_line(group.story.take())
        if numbered:
            number, space, rest = text.partition(" ")
            text = as_cited(number) + space + rest
        self._out.paragraph(text, level=group.level, numbered=numbered)
        self._paragraphs += [*map(" ".join, self._rows), text]
        if self._has_pale_text and is_sentence(text):
            report_pale_text(_near(text), self._out)
        self._has_pale_text = False
        self._write_notes(self._notes)
        self._rows, self._notes, group.story.cells = [], [], []

    def _write_notes(self, notes: list[tuple[str, str]]) -> None:
        for label, text in notes:
            self._out.note(label, f"[{label.title()}] {text}" if label in ("footnote", "comment") else text)

    def _close_group(self) -> None:
        group = self._groups.pop()
        outer, self._to_skip = self._groups[-1], 0
        if outer.destination == "stylesheet" and group.conceals():
            self._concealing_styles.add(group.character_style or group.paragraph_style or "s0")
        if group.story is not outer.story and (text := group.story.take().strip()):
            if group.story.label in ("header", "footer"):
                self._margins[group.story.label, text] = None
            else:
                self._notes.append((group.story.label, text))
        if group.owner is not outer.owner and not group.deleted:
            self._finish(group.owner, group, outer)

    def _finish(self, owner: Owner, group: Group, outer: Group) -> None:
        size, label = owner.numbers.get, group.story.label
        if "FORMCHECKBOX" in owner.text("fldinst").upper() and "formfield" not in owner.texts:
            self._out.gap("the file does not say whether a box is ticked; save it as DOCX")
        elif owner.kind == "field":
            font = self._font_names.get(group.font, "")
            result = _chosen(owner) or self._fields.result(owner.text("fldinst"), font, group.level)
            if result and not any(piece.strip() for piece in group.story.pieces[owner.start :]):
                self._write(result, group)
        elif owner.kind == "object":
            self._objects.append(file_in_rtf_object(_from_hex(owner.text("objdata"))))
        elif owner.kind == "pict":
            width = size("picwgoal", 0) * size("picscalex", 100) / 100
            height = size("pichgoal", 0) * size("picscaley", 100) / 100
            is_backdrop = outer.destination == "sv"
            is_letterhead = label in ("header", "footer") and (is_backdrop or height < _TALLER_THAN_A_HEADER)
            data = b"" if is_letterhead else _from_hex(owner.text("pict"))
            outer.owner.picture = data
            if not is_letterhead and pictures.may_hold_text(
                data, (width * _EMU_PER_TWIP, height * _EMU_PER_TWIP)
            ):
                pictures.write_embedded(data, "in the text", self._out, self._task)
        elif owner.kind == "shp":
            settings = _shape_settings(owner)
            if not label and (overlay := _overlay(owner)):
                self._overlays.append((len(self._paragraphs) + len(self._rows), overlay))
            if watermark := settings.get("gtextUNICODE"):
                self._margins["watermark", watermark] = None
            elif outer.owner.kind == "background":
                self._page = _fill(owner) or PAPER
            elif _fill(owner) not in (CLEAR, PAPER) and "watermark" not in settings.get("wzName", "").lower():
                self._near_shape = _PARAGRAPHS_ON_A_PAGE
                if label and size("shpbottom", 0) - size("shptop", 0) > _TALLER_THAN_A_HEADER:
                    self._page = UNKNOWN

    def _add_bytes(self, data: bytes) -> None:
        data, self._to_skip = data[self._to_skip :], max(self._to_skip - len(data), 0)
        if self._groups[-1].destination != "unshown":
            self._bytes += data

    def _decode_bytes(self) -> None:
        if self._bytes:
            group = self._groups[-1]
            is_coded = is_symbol_font(self._font_names.get(group.font, "")) and group.destination == "text"
            encoding = "latin-1" if is_coded else self._fonts.get(group.font, self._code_page)
            self._add(self._bytes.decode(encoding, "replace"))
            self._bytes.clear()

    def _add(self, text: str, *, typed: bool = True) -> None:
        group = self._groups[-1]
        if group.destination == "fonttbl":
            self._font_names[group.font] = self._font_names.get(group.font) or text.partition(";")[0].strip()
        elif group.destination == "colortbl":
            self._colours += [None] * text.count(";")
        elif group.destination != "text":
            group.owner.texts.setdefault(group.destination, []).append(text)
        elif not group.deleted:
            self._write(in_unicode(text, self._font_names.get(group.font, "")) if typed else text, group)

    def _write(self, text: str, group: Group) -> None:
        story = group.story
        if not story.pieces:
            story.baseline = group.height
        font = Font(
            points=group.half_points / 2,
            ink=UNKNOWN if group.outlined else group.ink,
            struck=group.struck,
            shift=group.shift or Shift.by(group.height - story.baseline, LEAST_HALF_POINTS),
        )
        behind = group.behind() or (UNKNOWN if self._near_shape > 0 else self._page)
        if self._near_shape > 0 and not group.behind() and text.strip():
            self._has_pale_text |= blends(font.ink, self._page)
        # Programs repeat a style's formatting where it is used, and differ on what to show without that.
        is_styled = not self._concealing_styles.isdisjoint((group.paragraph_style, group.character_style))
        if is_styled and text.strip() and group.ink == UNKNOWN and not group.conceals():
            self._out.gap("a style may hide or strike out some text; save the file as DOCX")
        story.pieces.append(font.written(text, behind, hidden=group.hidden or group.is_squeezed(text)))


def _chosen(form_field: Owner) -> str:
    """Returns the value of a check box or a drop-down list."""
    numbers, code = form_field.numbers, form_field.text("fldinst").upper().split()[:1]
    state = numbers.get("ffdefres", 0) if numbers.get("ffres", _UNSET) == _UNSET else numbers["ffres"]
    if code == ["FORMCHECKBOX"]:
        return "☒" if state else "☐"
    entries = form_field.text("ffl").split("\0")[1:]
    return entries[state] if code == ["FORMDROPDOWN"] and 0 <= state < len(entries) else ""


def _shape_settings(shape: Owner) -> dict[str, str]:
    names, values = ([it.strip() for it in shape.text(kind).split("\0")] for kind in ("sn", "sv"))
    return dict(zip(names, values, strict=False))


def _fill(shape: Owner) -> Paint:
    settings = _shape_settings(shape)
    if "pib" in settings or integer(settings.get("fillType")) or "fillOpacity" in settings:
        return UNKNOWN
    if settings.get("fFilled") == "0":
        return CLEAR
    colour = integer(settings.get("fillColor"), 0xFFFFFF)
    return ((colour & 255, colour >> 8 & 255, colour >> 16),) if 0 <= colour <= 0xFFFFFF else UNKNOWN


def _overlay(shape: Owner) -> Overlay | None:
    """Returns a shape's place, if it is a line, or is opaque and in front of the text."""
    settings, size = _shape_settings(shape), shape.numbers.get
    left, top, right, bottom = (size(f"shp{side}", 0) / 20 for side in ("left", "top", "right", "bottom"))
    overlay = Overlay(left, top, right - left, bottom - top)
    if settings.get("shapeType") in _LINES:
        is_opaque, is_blank = overlay.is_line, False
    elif size("shpwr") != _UNWRAPPED or size("shpfblwtxt") or settings.get("fBehindDocument") == "1":
        return None
    elif shape.picture:
        is_opaque, is_blank = pictures.opacity(shape.picture)
    else:
        is_opaque, is_blank = _fill(shape) not in (CLEAR, UNKNOWN), "shptxt" not in shape.texts
    overlay = replace(overlay, is_blank=is_blank)
    return (
        None if not is_opaque else overlay.from_page() if settings.get("posrelv") in ("0", "1") else overlay
    )


def _near(paragraph: str) -> str:
    return f'near "{shown(paragraph)[:40].strip()}"' if paragraph else "in the text"


def _from_hex(text: str) -> bytes:
    digits = re.sub("[^0-9a-fA-F]+", "", text)
    return bytes.fromhex(digits[: len(digits) // 2 * 2])

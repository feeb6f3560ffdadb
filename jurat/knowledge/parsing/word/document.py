"""Reads the body, with each note after the paragraph that it belongs to, then the headers and footers."""

from collections import Counter
from collections.abc import Iterator

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.drawings import Drawings
from jurat.knowledge.parsing.fields import Fields
from jurat.knowledge.parsing.overlays import report_cover, report_pale_text
from jurat.knowledge.parsing.package import Element, Package, Part, attribute, child, integer, name_of, value
from jurat.knowledge.parsing.task import ParseTask
from jurat.knowledge.parsing.word.backgrounds import Backgrounds, is_taller_than_a_header
from jurat.knowledge.parsing.word.covers import may_cover_text
from jurat.knowledge.parsing.word.formatting import Formatting
from jurat.knowledge.parsing.word.numbering import Numbering
from jurat.knowledge.parsing.word.runs import REMOVED, Runs
from jurat.knowledge.parsing.word.styles import Styles

_CHANGES = [f"{{*}}{name}" for name in ("ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel")]
_BLOCKS = ("p", "tbl", "altChunk")
_MAX_COLUMNS = 64


def read(data: bytes, task: ParseTask) -> Extraction:
    return _Reader(Package(data).main(), task).read()


class _Reader:
    def __init__(self, main: Part, task: ParseTask) -> None:
        self._main = main
        self._out = TextComposer(task)
        self._drawings = Drawings(self._out, task)
        self._styles = Styles(next((part.xml() for part in main.related("styles")), None))
        self._numbering = Numbering(
            next((part.xml() for part in main.related("numbering")), None), self._styles
        )
        self._root = self._load(main)
        self._backgrounds = Backgrounds(main, self._root, self._styles)
        self._formatting = Formatting(self._styles, self._backgrounds)
        self._fields = Fields(self._numbering.next_in_field)
        self._notes = {
            (name_of(note), attribute(note, "id") or ""): (note, part)
            for part in main.related("footnotes", "endnotes", "comments")
            for note in self._load(part)
        }
        self._note_counts: Counter[str] = Counter()
        self._last_text = ""

    def read(self) -> Extraction:
        self._write_blocks(self._root, self._main)
        self._out.end_clause()
        for key in [key for key in self._notes if key[0] == "comment"]:  # Those on text that was deleted.
            if found := self._notes.pop(key, None):
                self._write_note("comment", *found)
        written = set()
        for part in self._main.related("header", "footer"):
            root = self._load(part)
            texts = tuple(
                element.text or attribute(element, "string") for element in root.iter("{*}t", "{*}textpath")
            )
            is_page_number = "".join(filter(None, texts)).strip(" -–—").isdigit()
            if not texts or (texts not in written and not is_page_number):
                written.add(texts)
                with self._out.aside("header" if name_of(root) == "hdr" else "footer"):
                    self._write_blocks(root, part, pictures=False)
        self._drawings.write_embedded_files()
        return self._out.finish()

    def _load(self, part: Part) -> Element:
        root = part.xml()
        self._out.draft |= next(root.iter(*_CHANGES), None) is not None
        return root

    def _write_blocks(self, parent: Element, part: Part, *, pictures: bool = True) -> None:
        runs = Runs(self._formatting, self._fields)
        for block in _inside(parent, *_BLOCKS):
            if name_of(block) == "p":
                number = self._number(block)
                runs.read(block)
                if _joins_next(block):
                    continue
                self._write_paragraph(block, number, runs.text, runs.bold)
            else:
                self._out.paragraph(runs.text)
                if name_of(block) == "tbl":
                    self._write_table(block, part, runs, pictures)
                else:
                    self._drawings.embed(part.follow(block), self._where())
            self._write_anchored(runs, part, pictures)
            runs = Runs(self._formatting, self._fields)
        self._out.paragraph(runs.text)
        self._write_anchored(runs, part, pictures)

    def _number(self, paragraph: Element) -> str:
        """Counts a paragraph, unless it joins the next, is hidden whole, or is only a section break."""
        if self._styles.setting(paragraph, "numPr", "numId") in (None, "0") or _joins_next(paragraph):
            return ""
        runs = (text.getparent() for text in paragraph.iter("{*}t") if text.text)
        if child(paragraph, "pPr", "sectPr") is not None and next(runs, None) is None:
            return ""
        mark = self._formatting.of(child(paragraph, "pPr", "rPr"), paragraph)
        if mark.vanishes and all(self._formatting.of(child(it, "rPr"), paragraph).vanishes for it in runs):
            return ""
        self._fields.start_list_item()
        return self._numbering.next(paragraph)

    def _write_paragraph(self, paragraph: Element, number: str, text: str, bold: bool) -> None:
        style = self._styles.name(paragraph)
        if not (text := one_line(text)):
            self._out.paragraph("" if number == "•" else number)
            return
        self._last_text = text = f"{number} {text}".lstrip()
        if style.startswith("toc "):
            self._out.write(text)
        else:
            level = self._styles.heading_level(paragraph)
            self._out.paragraph(text, level=level, prominent=bold or style == "title", numbered=bool(number))

    def _write_table(self, table: Element, part: Part, anchored: Runs, pictures: bool) -> None:
        rows: list[list[str]] = []
        for cells in _rows(table):
            if len(cells) == 1:  # A frame around ordinary text.
                self._out.table(rows)
                rows = []
                self._write_blocks(cells[0], part, pictures=pictures)
                continue
            rows.append([""] * _columns(cells[0].getparent() if cells else None, "trPr", "gridBefore"))
            for cell in cells:
                merged = [""] * (_columns(cell, "tcPr", "gridSpan") - 1)
                rows[-1] += [self._flattened(cell, anchored), *merged]
        self._out.table(rows)

    def _flattened(self, cell: Element, anchored: Runs) -> str:
        texts: list[str] = []
        joins = False
        for block in _inside(cell, *_BLOCKS):
            if name_of(block) == "tbl":
                texts += [
                    " / ".join(self._flattened(inner, anchored) for inner in row) + ";"
                    for row in _rows(block)
                ]
            elif name_of(block) == "altChunk":
                self._out.gap(f"an embedded object {self._where()} was not read")
            else:
                runs = Runs(self._formatting, self._fields, notes=anchored.notes, drawings=anchored.drawings)
                number = self._number(block)
                runs.read(block)
                text = (texts.pop() if joins else "") + runs.text
                texts.append(f"{number} {text}" if number else text)
            joins = name_of(block) == "p" and _joins_next(block)
        return " ".join(texts)

    def _write_anchored(self, runs: Runs, part: Part, pictures: bool) -> None:
        if self._backgrounds.has_doubt:
            self._backgrounds.has_doubt = False
            report_pale_text(self._where("near"), self._out)
        for drawing in runs.drawings:
            for box in _inside(drawing, "txbxContent"):
                with self._out.aside("text box"):
                    self._write_blocks(box, part, pictures=pictures)
            for watermark in drawing.iter("{*}textpath"):
                self._out.note("watermark", watermark.get("string", ""))
            if pictures and may_cover_text(drawing, part, self._backgrounds):
                report_cover(self._where(), self._out)
            shown = pictures or is_taller_than_a_header(drawing)
            self._drawings.write(drawing, part, self._where(), with_pictures=shown)
        for kind, note_id in runs.notes:
            if found := self._notes.pop((kind, note_id), None):
                self._write_note(kind, *found)

    def _write_note(self, kind: str, note: Element, part: Part) -> None:
        self._note_counts[kind] += 1
        author = attribute(note, "author")
        label = f"{kind} by {author}" if author else f"{kind} {self._note_counts[kind]}"
        anchored = Runs(self._formatting, self._fields)
        with self._out.aside(label):
            self._out.paragraph(f"[{label[0].upper()}{label[1:]}] {self._flattened(note, anchored)}")
            self._write_anchored(anchored, part, pictures=True)

    def _where(self, relation: str = "after") -> str:
        return f'{relation} "{self._last_text[:40].strip()}"' if self._last_text else "at the start"


def _inside(parent: Element, *names: str) -> Iterator[Element]:
    """Yields the named elements, looking inside content controls and insertions but not deletions."""
    for element in parent:
        name = name_of(element)
        if name in names:
            yield element
        elif name not in (*REMOVED, "Fallback"):
            yield from _inside(element, *names)


def _rows(table: Element) -> Iterator[list[Element]]:
    for row in _inside(table, "tr"):
        if child(row, "trPr", "del") is None:
            yield [cell for cell in _inside(row, "tc") if child(cell, "tcPr", "cellDel") is None]


def _columns(owner: Element | None, *setting: str) -> int:
    return min(integer(value(owner, *setting)), _MAX_COLUMNS)


def _joins_next(paragraph: Element) -> bool:
    """Returns whether the paragraph's mark is deleted, so that it joins the next and takes no number."""
    mark = child(paragraph, "pPr", "rPr")
    return mark is not None and any(name_of(setting) in REMOVED for setting in mark)

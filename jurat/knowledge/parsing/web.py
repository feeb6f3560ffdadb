"""HTML, as a browser lays it out in blocks. Nothing that it links to is fetched."""

import base64
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from lxml import etree

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.parsing import pictures
from jurat.knowledge.parsing.appearance import PAPER, UNKNOWN, Font
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.css import Look, StyleSheet
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.marks import Shift, joined
from jurat.knowledge.parsing.numerals import spell
from jurat.knowledge.parsing.task import ParseTask

_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.I)
_UNSHOWN = re.compile("script|style|template|xml|rt|rp|datalist|ix:header")
_BLOCK = re.compile(
    "p|div|h[1-6]|li|[oud]l|d[td]|table|t[rdh]|caption|blockquote|pre|hr|section|article|header|footer|nav|aside"
    "|main|address|figure|figcaption|form|fieldset|legend|center|title|body|details|summary|textarea"
)
_LIST_STYLES = {
    name: style
    for style, names in {
        "decimal": "decimal",
        "lowerLetter": "a lower-alpha lower-latin",
        "upperLetter": "A upper-alpha upper-latin",
        "lowerRoman": "i lower-roman",
        "upperRoman": "I upper-roman",
        "chineseCounting": "cjk-ideographic simp-chinese-informal trad-chinese-informal",
    }.items()
    for name in names.split()
}
_STRUCK_TAGS = ("s", "strike", "del")
_LINKED_SHEET = re.compile(r"<link\b(?![^<>]*fonts\.)[^<>]*stylesheet|@import\b(?![^;@]*fonts\.)", re.I)
_SCRIPTED = re.compile(
    r"<script\b[^<>]*\bsrc\s*=|\.(?:style\.\w+|hidden|className|innerHTML|innerText|textContent)\s*=[^=]"
    r"|\.(?:classList\.\w+|hide|remove|removeChild|write)\("
)
_RAISED = re.compile(r"vertical-align:(?:super|\+?[\d.]*[1-9])|(?<![\w-])(?:top:-|bottom:)[\d.]*[1-9]")
_LOWERED = re.compile(r"vertical-align:(?:sub|-[\d.]*[1-9])|(?<![\w-])(?:top:|bottom:-)[\d.]*[1-9]")
_MAX_SPAN = 64
_PARAGRAPHS_IN_A_CELL = 4


@dataclass
class _Paragraph:
    text: str
    level: int | None = None
    bold: bool = False


@dataclass
class _Row:
    cells: list[list["_Block"]] = field(default_factory=list)
    covered: dict[int, int] = field(default_factory=dict)
    """By column, for how many rows from this one on a merged cell fills it."""

    def following(self) -> "_Row":
        return _Row(covered={column: rows - 1 for column, rows in self.covered.items() if rows > 1})

    def add_cell(self, columns: int, rows: int) -> list["_Block"]:
        while len(self.cells) in self.covered:
            self.cells.append([])
        self.covered |= dict.fromkeys(range(len(self.cells), len(self.cells) + columns), rows)
        self.cells.append([])
        return self.cells[-1]


@dataclass
class _Picture:
    data: bytes | None


_Block = _Paragraph | _Row | _Picture


def read(data: bytes, task: ParseTask) -> Extraction:
    out = TextComposer(task)
    declared = _CHARSET.search(data[:8192])
    write_html(decode(data, declared[1].decode() if declared else None), out, task)
    return out.finish()


def write_html(html: str, out: TextComposer, task: ParseTask, *, links_matter: bool = True) -> None:
    if not html.strip():
        return
    # Events and not a tree, whose depth libxml2 limits: unclosed tags nest without end.
    builder = _Builder(StyleSheet(html), is_linked=links_matter and bool(_LINKED_SHEET.search(html)))
    parser = etree.HTMLParser(target=builder, huge_tree=True, encoding="utf-8")  # type: ignore[arg-type]
    parser.feed(html.encode(errors="replace"))
    parser.close()
    rows: list[list[str]] = []
    for block in _laid_out(builder.blocks[0]):
        if isinstance(block, _Row):
            rows.append([" ".join(_texts(cell)) for cell in block.cells])
            continue
        out.table(rows)
        rows = []
        if isinstance(block, _Paragraph):
            out.paragraph(block.text, level=block.level, prominent=block.bold)
        elif block.data or links_matter:
            pictures.write_embedded(block.data, "in the page", out, task)
    out.table(rows)
    for gap in builder.gaps:
        out.gap(gap)
    if links_matter and (builder.is_linked or ("<script" in html.lower() and _SCRIPTED.search(html))):
        out.gap("the page's scripts or linked style sheets may hide or add text; save it as a PDF")


def _laid_out(blocks: list[_Block]) -> Iterator[_Block]:
    """Yields the blocks, replacing each table that is only for layout with the blocks in it."""
    pending = blocks[::-1]
    while pending:
        if not isinstance(block := pending.pop(), _Row):
            yield block
            continue
        filled = [cell for cell in block.cells if cell]
        if len(block.cells) == 1 or any(
            len(cell) > _PARAGRAPHS_IN_A_CELL or not all(isinstance(inner, _Paragraph) for inner in cell)
            for cell in filled
        ):
            pending += reversed([inner for cell in filled for inner in cell])
        else:
            yield block


def _texts(cell: list[_Block]) -> list[str]:
    return [block.text for block in cell if isinstance(block, _Paragraph)]


class _Builder:
    """An lxml parser target that collects blocks. lxml closes every tag that it opens."""

    def __init__(self, sheet: StyleSheet, *, is_linked: bool) -> None:
        self._sheet = sheet
        self.is_linked = is_linked
        self._looks = [Look(behind=UNKNOWN if is_linked else PAPER)]
        self.blocks: list[list[_Block]] = [[]]
        self.gaps: list[str] = []
        self._pieces: list[str] = []
        self._marker = ""
        self._open: Counter[str] = Counter()
        self._closing: list[list[str]] = []
        self._level: int | None = None
        self._bold = True
        self._lists: list[tuple[str | None, int]] = []

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        settings = self._sheet.enter(tag, attributes)
        self._looks.append(self._looks[-1].inside(tag, settings))
        self._closing.append(
            _states(tag, attributes, "".join(f"{name}:{to};" for name, to in settings.items()))
        )
        if _BLOCK.fullmatch(tag):
            self._flush()
        for state in self._closing[-1]:
            self._open[state] += 1
        if self._open["unshown"]:
            return
        if tag in ("td", "th"):
            self._start_cell(attributes)
        elif tag == "tr":
            above = self.blocks[-1][-1] if self.blocks[-1] else None
            self.blocks[-1].append(above.following() if isinstance(above, _Row) else _Row())
        elif tag in ("ol", "ul"):
            kind = settings.get("list-style-type") or settings.get("list-style") or attributes.get("type", "")
            style = _LIST_STYLES.get(kind.partition(" ")[0], "decimal" if tag == "ol" else None)
            self._lists.append((style, _integer(attributes.get("start"), 1)))
        elif tag == "li" and self._lists:
            style, number = self._lists.pop()
            number = _integer(attributes.get("value"), number)
            self._lists.append((style, number + 1))
            self._marker = f"{spell(number, style)}. " if style else "• "
        elif re.fullmatch("h[1-6]", tag):
            self._level = int(tag[1])
        else:
            self._start_inline(tag, attributes)

    def end(self, tag: str) -> None:
        shown = not self._open["unshown"]
        if _BLOCK.fullmatch(tag):
            self._flush()
        if self._closing:
            self._open.subtract(self._closing.pop())
            self._looks.pop()
            self._sheet.leave()
        if shown and tag in ("td", "th") and len(self.blocks) > 1:
            self.blocks.pop()
        elif shown and tag in ("ol", "ul") and self._lists:
            self._lists.pop()
        elif re.fullmatch("h[1-6]", tag):
            self._level = None

    def data(self, text: str) -> None:
        if not self._open["unshown"]:
            self._pieces.append(self._marked(text))
            self._bold = self._bold and (self._open["bold"] > 0 or not text.strip())

    def close(self) -> None:
        self._flush()

    def _marked(self, text: str) -> str:
        if not text.strip():
            return text
        shift = Shift.by(self._open["raised"] - self._open["lowered"])
        look = self._looks[-1]
        font = Font(look.font, look.points, look.ink, self._open["struck"] > 0, shift)
        return font.written(text, look.behind, hidden=look.is_removed or not look.is_visible)

    def _start_cell(self, attributes: dict[str, str]) -> None:
        siblings = self.blocks[-1]
        row = siblings[-1] if siblings else None
        if not isinstance(row, _Row):
            siblings.append(row := _Row())
        columns, rows = (min(_integer(attributes.get(span), 1), _MAX_SPAN) for span in ("colspan", "rowspan"))
        self.blocks.append(row.add_cell(columns, rows))

    def _start_inline(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "br":
            self._pieces.append("\n" if self._open["pre"] else "\0")
        elif tag == "input":
            self._pieces.append(self._marked(_input_value(attributes)))
        elif tag == "img" and (picture := _picture(attributes)):
            self._flush()
            self.blocks[-1].append(picture)
        elif tag in ("iframe", "frame", "object", "embed") and attributes.get("width") not in ("0", "1"):
            self.gaps.append("content that the page embeds from elsewhere was not read")

    def _flush(self) -> None:
        text = joined(self._pieces)
        if self._open["pre"]:
            paragraphs = re.split(r"\n\s*\n", text)
        else:  # A line break that follows the end of a sentence, or another break, ends a paragraph.
            paragraphs = re.split(r"\0\s*\0|(?<=[.:;。：；])\s*\0|\0(?=\s*(?:\d+[.、]|第\w+条))", text)
        for paragraph in paragraphs:
            if line := one_line(paragraph.replace("\0", " ")):
                self.blocks[-1].append(_Paragraph(self._marker + line, self._level, self._bold))
                self._marker = ""
        self._pieces, self._bold = [], True


def _states(tag: str, attributes: dict[str, str], style: str) -> list[str]:
    # Converters from PDF place every line by its `top`.
    in_line = not _BLOCK.fullmatch(tag) and "position:absolute" not in style
    offsets = style if "position:relative" in style else re.sub("(?:top|bottom):", "", style)
    states = {
        "unshown": _UNSHOWN.fullmatch(tag) or (tag == "option" and "selected" not in attributes),
        "bold": tag in ("b", "strong") or re.search(r"font-weight:(bold|[6-9]00)", style),
        "struck": tag in _STRUCK_TAGS or "line-through" in style,
        "raised": tag == "sup" or (tag != "sub" and in_line and _RAISED.search(offsets)),
        "lowered": tag == "sub" or (tag != "sup" and in_line and _LOWERED.search(offsets)),
        "pre": tag == "pre",
    }
    return [state for state, holds in states.items() if holds]


def _input_value(attributes: dict[str, str]) -> str:
    kind = attributes.get("type", "").lower()
    if kind in ("checkbox", "radio"):
        return "☒ " if "checked" in attributes else "☐ "
    return "" if kind in ("hidden", "password", "submit", "button") else f" {attributes.get('value', '')} "


def _picture(attributes: dict[str, str]) -> _Picture | None:
    source = attributes.get("src", "")
    if source.startswith("data:"):
        with suppress(ValueError):
            data = base64.b64decode(source.partition(";base64,")[2])
            return _Picture(data) if pictures.may_hold_text(data) else None
    pixels = _integer(attributes.get("width"), 0) * _integer(attributes.get("height"), 0)
    return _Picture(None) if pixels >= pictures.LARGE_PIXELS else None


def _integer(text: str | None, default: int) -> int:
    return int(text) if text and text.isdecimal() and len(text) < 9 else default

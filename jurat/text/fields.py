"""Reads the labels and values of cover tables, order forms and lines such as "Start Date: 1 May 2026"."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from jurat.text.characters import HAN_RUN, width

_LINE = re.compile(r"[^\n\r\f]+")
_CELL = re.compile(r"[^|\t]+")
_LABELLED_LINE = re.compile(
    r"[-•*# \t\u3000]{0,40}+(?:[一二三四五六七八九十]{1,3}、|第\w{1,4}条\s?)?+"
    r"([^\W\d][^:：|.。，,;；\"“]{0,50})(?::\**\s|：)\s{0,80}+(?=\S)"
)
_NUMBER = re.compile(r"(?:\d{1,2}(?:\.\d{1,2}){0,3}[.、)]?|\(\w{1,3}\))\s*")
_TITLE_CASE = re.compile(
    r"[A-Z][\w/&'’-]*(?: (?:(?:of|for|to|in|and|&) )?(?!(?:The|How|What|Whe\w+)\b)[A-Z][\w/&'’-]*)*"
)
_STATES = re.compile(
    r"(?i)\b(?:shall|will|may|must|is|are|has|have|means|agrees?|follow\w+)\b|应|不得|[如以]下|[，。；]"
)
_BOX = re.compile(r"(?P<ticked>[☒☑✓✔√]|\[ {0,4}[xX√✓] {0,4}\])|[☐□]|\[ {1,8}\]")
_UNFILLED = re.compile(r"[\W_]*|\{\w+\}")


class Field(NamedTuple):
    label: str
    start: int
    end: int
    """The value's span. Of a value with tick boxes, it is the first that is ticked."""
    line_start: int
    line_end: int
    in_table: bool


class _Cell(NamedTuple):
    start: int
    end: int
    words: str


def find_fields(text: str) -> list[Field]:
    """Returns each label that has a value, in order."""
    fields: list[Field] = []
    for is_table, lines in groupby(_LINE.finditer(text), key=lambda line: is_row(line[0])):
        if is_table:
            fields += _table_fields(text, list(lines))
            continue
        for line in lines:
            if is_labelled(line[0]) and (match := _LABELLED_LINE.match(text, *line.span())):
                label = match[1].strip("* ")
                fields += _field(text, label, _cell(text, match.end(), line.end()), line, in_table=False)
    return fields


def is_labelled(line: str) -> bool:
    """Whether a line is a label, a colon and a value."""
    match = _LABELLED_LINE.match(line)
    return match is not None and _is_label(match[1].strip("* ")) and not match[1][0].islower()


def row_label(row: str) -> str:
    """Returns the label in a row's first cell, or nothing."""
    cells = _CELL.findall(row[:400])
    return _label_of(cells[0].strip()) if cells else ""


def is_row(line: str) -> bool:
    """Whether a line is a table's row, with bars between its cells or one tab after a label."""
    if " | " in line or line.endswith(" |"):
        return True
    label, tab, _ = line.strip().partition("\t")
    return (
        bool(tab) and len(label) > 3 and label[0].isalpha() and _is_label(label) and not label.endswith(".")
    )


def _table_fields(text: str, lines: list[re.Match[str]]) -> Iterator[Field]:
    rows = [(line, cells) for line in lines if (cells := _cells(text, line))]
    # One row of values may stand under a row of labels.
    if len(rows) == 2 and len(rows[0][1]) == len(rows[1][1]) > 2:
        (_, labels), (line, values) = rows
        if all(_is_label(it.words) for it in labels) and not all(_is_label(it.words) for it in values[::2]):
            for label, value in zip(labels, values, strict=True):
                yield from _field(text, label.words, value, line, in_table=True)
            return
    for line, cells in rows:
        if len(cells) == 3 and _NUMBER.fullmatch(cells[0].words):
            cells = cells[1:]
        labels_here = [_label_of(cell.words) for cell in cells[::2]]
        if len(cells) in (2, 4) and all(labels_here):
            for words, value in zip(labels_here, cells[1::2], strict=True):
                yield from _field(text, words, value, line, in_table=True)


def _cells(text: str, line: re.Match[str]) -> list[_Cell]:
    cells = (_cell(text, *match.span()) for match in _CELL.finditer(text, *line.span()))
    return [cell for cell in cells if cell.words.strip("-: ")]


def _cell(text: str, start: int, end: int) -> _Cell:
    words = text[start:end].lstrip()
    start = end - len(words)
    words = words.rstrip()
    return _Cell(start, start + len(words), words)


def _label_of(cell: str) -> str:
    """Returns a cell's label, without the hint that may follow: "Order Date The date access starts"."""
    cell = cell[number.end() :] if (number := _NUMBER.match(cell)) else cell
    cell = cell.strip('*"“”:： ')
    short, *spelled = cell.split() or [""]
    if len(short) > 1 and short == "".join(word[0] for word in spelled):
        return short
    if ": " in cell:
        return ""
    if _is_label(cell) and len(spelled) < 4:
        return cell
    if len(cell) > 160 or not (run := _TITLE_CASE.match(cell)):
        return cell if _is_label(cell) else ""
    if run.end() == len(cell) or re.match(r" [A-Z(]", cell[run.end() :]):
        return run[0]
    # The last capital opens the hint.
    return run[0].rpartition(" ")[0] or (cell if _is_label(cell) else "")


def _is_label(words: str) -> bool:
    if not words[:1].isalpha() or width(words) > 50 or _STATES.search(words):
        return False
    return bool(HAN_RUN.search(words)) or (len(words.split()) <= 6 and not re.search(r"\d\d", words))


def _field(text: str, label: str, value: _Cell, line: re.Match[str], *, in_table: bool) -> Iterator[Field]:
    boxes = list(_BOX.finditer(text, value.start, value.end))
    ticked = [at for at, box in enumerate(boxes) if box["ticked"]]
    if boxes and not ticked:
        return
    if len(ticked) < len(boxes):
        unticked = next((box for box in boxes[ticked[0] :] if not box["ticked"]), None)
        value = _cell(text, boxes[ticked[0]].end(), unticked.start() if unticked else value.end)
    if not _UNFILLED.fullmatch(value.words) or "*" in value.words:
        yield Field(" ".join(label.split()), value.start, value.end, *line.span(), in_table)

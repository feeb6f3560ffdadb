"""What is put on a PDF afterwards: form fields, signatures, stamps, text boxes, comments and strike-outs."""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pypdfium2 import PdfAttachment, PdfDocument, PdfiumError, raw

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing.composer import one_line
from jurat.knowledge.parsing.layout.spans import RULE_WIDTH, Box, around
from jurat.knowledge.parsing.marks import marked

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOICES = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_STAMPS = {raw.FPDF_ANNOT_STAMP: "stamp", raw.FPDF_ANNOT_WATERMARK: "watermark"}
_WORDED = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WATERMARK)
_LINES = (raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_INK)
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@dataclass
class Annotations:
    typed: list[tuple[str, Box]] = field(default_factory=list)
    """Text that shows as part of the page, where it fills a blank."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    files: list[tuple[str, Callable[[], bytes]]] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    rules: list[Box] = field(default_factory=list)
    covers: list[Box] = field(default_factory=list)
    """Where the page's own text may be painted over."""
    pictures: list[Box] = field(default_factory=list)
    drawn: list[tuple[str, Box, int]] = field(default_factory=list)
    """The label, box and index of those whose words are only in their appearance."""
    worded: set[int] = field(default_factory=set)
    """The indexes of those in which words were found."""


def annotations_of(page: Any) -> Annotations:
    found = Annotations()
    for index, handle in enumerate(_handles(page)):
        _read(handle, index, page, found)
    return found


def read_appearances(page: Any, number: int, textpage: Any, found: Annotations) -> None:
    """Adds the words that signatures and stamps show, which PDFium reads in a flattened copy of the page."""
    for label, box, index in found.drawn:
        with closing(PdfDocument.new()) as copy:
            copy.import_pages(page.pdf, [number - 1])
            with closing(copy[0]) as flattened:
                for at, handle in enumerate(_handles(flattened)):
                    raw.FPDFAnnot_SetFlags(handle, 0 if at == index else raw.FPDF_ANNOT_FLAG_HIDDEN)
                own = raw.FPDFPage_CountObjects(flattened)
                raw.FPDFPage_Flatten(flattened, raw.FLAT_NORMALDISPLAY)
            flattened = copy[0]
            for at in range(own):
                raw.FPDFPageObj_SetIsActive(raw.FPDFPage_GetObject(flattened, at), False)
            text = one_line(flattened.get_textpage().get_text_range())
        if not text:
            found.pictures += [box] if label == "stamp" else []
            continue
        found.worded.add(index)
        if label in _STAMPS.values() or sum(map(str.isalnum, textpage.get_text_bounded(*box))) > 20:
            found.notes.append((label, text if label == "watermark" else f"[{label.capitalize()}] {text}"))
        else:
            found.typed.append((text, box))


def hide_worded_annotations(page: Any, found: Annotations) -> None:
    """Keeps OCR from reading again what has been read as text."""
    for index, handle in enumerate(_handles(page)):
        if raw.FPDFAnnot_GetSubtype(handle) in _WORDED or index in found.worded:
            raw.FPDFAnnot_SetFlags(handle, raw.FPDF_ANNOT_FLAG_HIDDEN)


def content_of(attachment: Any) -> bytes:
    try:
        return bytes(attachment.get_data())
    except PdfiumError as error:
        raise CorruptFile("the attached file's content is missing") from error


def _handles(page: Any) -> Iterator[Any]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        handle = raw.FPDFPage_GetAnnot(page, index)
        try:
            yield handle
        finally:
            raw.FPDFPage_CloseAnnot(handle)


def _read(handle: Any, index: int, page: Any, found: Annotations) -> None:
    subtype = raw.FPDFAnnot_GetSubtype(handle)
    if subtype in _SILENT:
        return
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(handle, rect)
    box = around([(rect.left, rect.top) * 2, (rect.right, rect.bottom) * 2])
    is_hidden = bool(raw.FPDFAnnot_GetFlags(handle) & _UNSEEN)
    is_field = subtype == raw.FPDF_ANNOT_WIDGET
    text = (
        _field_value(handle, page.formenv)
        if is_field
        else _string(raw.FPDFAnnot_GetStringValue, handle, b"Contents")
    )
    if subtype == raw.FPDF_ANNOT_FILEATTACHMENT and (attached := raw.FPDFAnnot_GetFileAttachment(handle)):
        file = PdfAttachment(attached, page.pdf)
        found.files.append((file.get_name() or "attachment", partial(content_of, file)))
    elif is_hidden:
        found.notes += [("hidden text", marked(text, hidden=True))] if text.strip("☐") else []
    elif text and subtype in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
        found.typed.append((text, box))
    elif text:
        found.notes.append(("comment", f"[Comment] {text}"))
    if is_hidden:
        return
    if subtype == raw.FPDF_ANNOT_STRIKEOUT:
        found.struck += _quadrilaterals(handle) or [box]
    elif subtype in _LINES:
        found.rules += _level_line(handle, box)
    found.covers.append(box)
    kind = raw.FPDFAnnot_GetFormFieldType(page.formenv, handle) if is_field and page.formenv else None
    if subtype in _STAMPS or (subtype in _WORDED and not text and kind != raw.FPDF_FORMFIELD_PUSHBUTTON):
        label = _STAMPS.get(subtype, "signature" if is_field else "text box")
        is_blank_field = is_field and kind not in (None, -1, raw.FPDF_FORMFIELD_SIGNATURE)
        if not is_blank_field and raw.FPDFAnnot_HasKey(handle, b"AP"):
            found.drawn.append((label, box, index))


def _quadrilaterals(handle: Any) -> list[Box]:
    """Returns a box for each line that a markup spans."""
    boxes, it = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(handle)):
        raw.FPDFAnnot_GetAttachmentPoints(handle, index, it)
        corners = (it.x1, it.y1), (it.x2, it.y2), (it.x3, it.y3), (it.x4, it.y4)
        boxes.append(around((x, y, x, y) for x, y in corners))
    return boxes


def _level_line(handle: Any, box: Box) -> list[Box]:
    """Returns a drawn line as a rule if it is about level, as one that strikes words out is."""
    start, end = raw.FS_POINTF(), raw.FS_POINTF()
    if raw.FPDFAnnot_GetLine(handle, start, end):
        box = around([(start.x, start.y) * 2, (end.x, end.y) * 2])
    middle = (box[1] + box[3]) / 2
    return [(box[0], middle, box[2], middle)] if box[3] - box[1] < 4 * RULE_WIDTH < box[2] - box[0] else []


def _field_value(handle: Any, form: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, handle) if form else -1
    if kind == -1:
        return _string(raw.FPDFAnnot_GetStringValue, handle, b"V")
    if kind in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(form, handle) else "☐"
    options = [
        (
            _string(raw.FPDFAnnot_GetOptionLabel, form, handle, index),
            raw.FPDFAnnot_IsOptionSelected(form, handle, index),
        )
        for index in range(raw.FPDFAnnot_GetOptionCount(form, handle) if kind in _CHOICES else 0)
    ]
    if kind == raw.FPDF_FORMFIELD_LISTBOX:  # A list shows all its choices.
        return " ".join(f"{'☒' if is_chosen else '☐'} {label}" for label, is_chosen in options)
    chosen = next((label for label, is_chosen in options if is_chosen), "")
    return chosen or _string(raw.FPDFAnnot_GetFormFieldValue, form, handle)


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return one_line(buffer.raw.decode("utf-16-le", "replace"))

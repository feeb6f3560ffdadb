"""What is typed into a PDF afterwards: form fields, text boxes, comments and strike-outs."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pypdfium2 import PdfAttachment, raw

from jurat.knowledge.parsing.composer import one_line
from jurat.knowledge.parsing.layout.spans import Box

_SILENT = (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP)
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)


@dataclass(frozen=True)
class Annotation:
    text: str
    box: Box
    on_page: bool
    """Whether it shows as part of the page, where it fills a blank. Otherwise it is a comment."""
    attachment: bytes | None = None
    """The content of an attached file, in which case `text` is the file's name."""


def annotations_of(page: Any, textpage: Any) -> Iterator[Annotation]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        handle = raw.FPDFPage_GetAnnot(page, index)
        try:
            annotation = _read(handle, page, textpage)
        finally:
            raw.FPDFPage_CloseAnnot(handle)
        if annotation.text:
            yield annotation


def _read(handle: Any, page: Any, textpage: Any) -> Annotation:
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(handle, rect)
    box = (rect.left, min(rect.bottom, rect.top), rect.right, max(rect.bottom, rect.top))
    subtype = raw.FPDFAnnot_GetSubtype(handle)
    if subtype == raw.FPDF_ANNOT_WIDGET:
        return Annotation(_field_value(handle, page.formenv), box, on_page=True)
    if subtype == raw.FPDF_ANNOT_FILEATTACHMENT and (attached := raw.FPDFAnnot_GetFileAttachment(handle)):
        file = PdfAttachment(attached, page.pdf)
        return Annotation(
            file.get_name() or "attachment", box, on_page=False, attachment=bytes(file.get_data())
        )
    text = "" if subtype in _SILENT else _string(raw.FPDFAnnot_GetStringValue, handle, b"Contents")
    if subtype == raw.FPDF_ANNOT_FREETEXT:
        return Annotation(text, box, on_page=True)
    if subtype == raw.FPDF_ANNOT_STRIKEOUT:
        text = f"[Struck out] {one_line(textpage.get_text_bounded(*box))} {text}"
    elif text:
        text = f"[Comment] {text}"
    return Annotation(text, box, on_page=False)


def _field_value(handle: Any, form: Any) -> str:
    if not form:
        return _string(raw.FPDFAnnot_GetStringValue, handle, b"V")
    if raw.FPDFAnnot_GetFormFieldType(form, handle) in _TICKED:
        return "☒" if raw.FPDFAnnot_IsChecked(form, handle) else "☐"
    return _string(raw.FPDFAnnot_GetFormFieldValue, form, handle)


def _string(getter: Callable[..., int], *arguments: Any) -> str:
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return one_line(buffer.raw.decode("utf-16-le", "replace"))

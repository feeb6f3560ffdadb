"""Reads a PDF page by page, with OCR where a page shows more than its text layer holds."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any

import pypdfium2 as pdfium

from jurat.knowledge.extraction import EncryptedFile, Extraction
from jurat.knowledge.parsing import ocr
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.layout.flow import write_pages
from jurat.knowledge.parsing.layout.spans import Box, Layer, LayoutPage, LayoutSpan
from jurat.knowledge.parsing.pdf import scans
from jurat.knowledge.parsing.pdf.annotations import Annotation, annotations_of
from jurat.knowledge.parsing.pdf.characters import CharacterReader, PageFrame, PageText
from jurat.knowledge.parsing.pdf.graphics import graphics_of
from jurat.knowledge.parsing.task import ParseTask

_FIELD_TYPE_SIZE = 10.0


def read(data: bytes, task: ParseTask) -> Extraction:
    with closing(_open(data, task.password)) as document:
        out = TextComposer(task)
        # PDFium rebuilds what it can of such a file, and a page that is lost then looks blank.
        if b"endobj" in data[max(data.rfind(b"startxref"), data.rfind(b"%%EOF"), 0) :]:
            out.gap("the file is cut short, so parts of it may be missing")
        return _Reader(document, out, task).read()


def _open(data: bytes, password: str | None) -> Any:
    try:
        return pdfium.PdfDocument(data, password=password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_SECURITY:
            raise EncryptedFile(
                "the PDF is encrypted with a certificate or DRM; save an open copy"
            ) from error
        if error.err_code != pdfium.raw.FPDF_ERR_PASSWORD:
            raise
        if not password:
            raise EncryptedFile("the PDF is encrypted; give its password") from error
    try:  # One password is given for a whole archive, and this file may need none.
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        raise EncryptedFile("the PDF is encrypted, and the password is wrong") from error


class _Reader:
    def __init__(self, document: Any, out: TextComposer, task: ParseTask) -> None:
        self._document = document
        self._task = task
        self._out = out
        self._attachments: list[tuple[str, Callable[[], bytes]]] = []

    def read(self) -> Extraction:
        form = self._document.get_formtype()
        if form == pdfium.raw.FORMTYPE_XFA_FULL:
            self._out.gap("the fields of its XFA form were not read; print it to a new PDF")
        elif form != pdfium.raw.FORMTYPE_NONE:
            self._document.init_forms()
        pages, length = [], 0
        for number in range(1, len(self._document) + 1):
            page = LayoutPage(number)
            try:
                with closing(self._document[number - 1]) as source:
                    self._read_page(source, page)
            except pdfium.PdfiumError:
                self._out.gap(f"page {number} is corrupt")
            pages.append(page)
            length += sum(_length(layer.spans) for layer in page.layers)
            self._task.check_length(length)
            self._task.advance()
        write_pages(pages, self._out, self._task)
        for index in range(self._document.count_attachments()):
            file = self._document.get_attachment(index)
            self._attachments.append((file.get_name(), partial(_content, file)))
        for name, content in self._attachments:
            self._out.attach(name, content)
        return self._out.finish()

    def _read_page(self, source: Any, page: LayoutPage) -> None:
        graphics = graphics_of(source)
        bounds, textpage = source.get_bbox(), source.get_textpage()
        text = CharacterReader(textpage.raw, bounds, graphics.rules).read()
        garbled = text.unmapped > 0.3 * text.words
        if garbled and self._task.ocr and self._recognise(source, page, None):
            text = PageText()
        elif garbled or text.unmapped > max(10, 0.05 * text.words):
            self._out.gap(f"page {page.number} has text in a font that cannot be decoded")
        elif not text.spans:
            self._read_scan(source, page, scans.has_only_a_logo(graphics, bounds))
        elif area := scans.unread_area(graphics, text.spans, bounds):
            self._read_picture(source, page, area, text)
        directions = sorted(text.spans, key=lambda angle: (angle % 90 > 0, -_length(text.spans[angle])))
        main = directions[0] if directions else source.get_rotation()
        for annotation in annotations_of(source, textpage):
            if annotation.attachment is not None:
                self._attachments.append((annotation.text, partial(bytes, annotation.attachment)))
            elif annotation.on_page:
                spans = text.spans.setdefault(main, [])
                spans.append(_placed(annotation, PageFrame(main, bounds), spans))
            else:
                page.notes.append(("comment", annotation.text))
        layers = []
        for angle in directions or list(text.spans):
            spans = text.spans[angle]
            if angle == main or _length(spans) >= scans.LITTLE_TEXT:
                layers.append(Layer(spans, PageFrame(angle, bounds).height))
            else:
                page.notes.append(("margin", " ".join(span.text for span in spans)))
        page.layers[:0] = layers

    def _read_scan(self, source: Any, page: LayoutPage, only_a_logo: bool) -> None:
        if not pdfium.raw.FPDFPage_CountObjects(source) and not pdfium.raw.FPDFPage_GetAnnotCount(source):
            return
        if not self._recognise(source, page, None) and not only_a_logo:
            self._out.gap(f"page {page.number} has no text")

    def _read_picture(self, source: Any, page: LayoutPage, area: Box | None, text: PageText) -> None:
        known = "".join(span.text for spans in text.spans.values() for span in spans).replace(" ", "")
        if self._recognise(source, page, area):
            for layer in page.layers:
                layer.spans = [
                    span
                    for span in layer.spans
                    if len(span.text) < 8 or span.text.replace(" ", "") not in known
                ]
        elif not self._task.ocr or len(known) < scans.LITTLE_TEXT:
            self._out.gap(f"page {page.number} has a picture that was not read")

    def _recognise(self, source: Any, page: LayoutPage, area: Box | None) -> bool:
        """Whether the area is accounted for: it is blank, or OCR read it."""
        image = scans.render(source, area)
        return ocr.read_into(page, image, f"page {page.number}", self._out, self._task)


def _placed(annotation: Annotation, frame: PageFrame, spans: list[LayoutSpan]) -> LayoutSpan:
    start, top, end, bottom = frame.turned(annotation.box)
    middle = min((top + bottom) / 2, top + _FIELD_TYPE_SIZE)
    near = min(spans, key=lambda span: abs(span.top + span.size / 2 - middle), default=None)
    size = near.size if near else _FIELD_TYPE_SIZE
    top = near.top if near and abs(near.top + size / 2 - middle) < 0.7 * size else middle - size / 2
    return LayoutSpan(
        annotation.text, start, end, top, top + size, size, near.order if near else 0, typed=True
    )


def _content(attachment: Any) -> bytes:
    return bytes(attachment.get_data())


def _length(spans: list[LayoutSpan]) -> int:
    return sum(len(span.text) for span in spans)

"""Reads a PDF page by page."""

import pypdfium2 as pdfium

from jurat.knowledge.extraction import EncryptedFile, Extraction, PlaceKind
from jurat.knowledge.parsing.composer import Composer
from jurat.knowledge.parsing.job import Job


def read(data: bytes, job: Job) -> Extraction:
    try:
        document = pdfium.PdfDocument(data, password=job.password)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise EncryptedFile("the PDF is encrypted; give its password") from error
        raise
    out = Composer(job)
    for number, page in enumerate(document, 1):
        text = page.get_textpage().get_text_range()
        if not text.strip():
            out.gap(f"page {number} has no text")
        with out.place(PlaceKind.PAGE, str(number)):
            for line in text.splitlines():
                out.paragraph(line)
        job.advance()
    return out.finish()

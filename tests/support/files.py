"""Small real files for tests."""

import io
import re
import zipfile

import pypdfium2
from docx import Document
from PIL import Image
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

CHINESE_FONT = "STSong-Light"
pdfmetrics.registerFont(UnicodeCIDFont(CHINESE_FONT))


def pdf(pages: list[str], password: str | None = None) -> bytes:
    """A page for each string, and a wrapped paragraph for each of its lines. English or Chinese."""
    return _pdf(pages, password=password)


def scanned_pdf(pages: list[str], image_page: int = 2) -> bytes:
    """Like `pdf`, but one page, counted from 1, is only a picture of its text."""
    return _pdf(pages, image_page=image_page)


def picture(text: str) -> Image.Image:
    """A scan of a page with this text. Chinese needs a Chinese font on the machine."""
    return pypdfium2.PdfDocument(pdf([text]))[0].render(scale=2, grayscale=True).to_pil()


def docx(paragraphs: list[str]) -> bytes:
    document = Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved_docx(document)


def saved_docx(document) -> bytes:
    saved = io.BytesIO()
    document.save(saved)
    # python-docx stamps the time on each member, and the same text should give the same bytes.
    with zipfile.ZipFile(saved) as package:
        return archive({name: package.read(name) for name in package.namelist()})


def archive(members: dict[str, bytes | str]) -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as package:
        for name, content in members.items():
            package.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def hanging_pdf() -> bytes:
    """A few kilobytes that keep PDFium busy for hours, in little memory.

    Three levels of forms each draw the next 100 times, and the last saves and restores its state
    100,000 times.
    """
    saved = io.BytesIO()
    canvas = Canvas(saved, invariant=True, pageCompression=True)
    canvas.beginForm("level0")
    canvas.addLiteral("q Q " * 100_000)
    canvas.endForm()
    for level in range(1, 4):
        canvas.beginForm(f"level{level}")
        for _ in range(100):
            canvas.doForm(f"level{level - 1}")
        canvas.endForm()
    canvas.drawString(72, 720, "This page never finishes loading.")
    canvas.doForm("level3")
    canvas.save()
    return saved.getvalue()


def _pdf(pages: list[str], password: str | None = None, image_page: int | None = None) -> bytes:
    saved = io.BytesIO()
    canvas = Canvas(saved, pagesize=A4, encrypt=password, invariant=True)
    for number, text in enumerate(pages, 1):
        if number == image_page:
            canvas.drawImage(ImageReader(picture(text)), 0, 0, *A4)
        else:
            _draw(canvas, text)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def _draw(canvas: Canvas, text: str) -> None:
    y = A4[1] - 90
    for paragraph in filter(None, text.splitlines()):
        font = CHINESE_FONT if re.search("[一-鿿]", paragraph) else "Helvetica"
        canvas.setFont(font, 11)
        for line in _wrapped(paragraph, font):
            assert y > 40, "the text does not fit on one page"
            canvas.drawString(72, y, line)
            y -= 14
        y -= 10


def _wrapped(paragraph: str, font: str) -> list[str]:
    lines = [""]
    for word in re.findall(r"[!-~]+ *|.", paragraph):
        if lines[-1] and pdfmetrics.stringWidth(lines[-1] + word.rstrip(), font, 11) > A4[0] - 144:
            lines.append("")
        lines[-1] += word
    return [line.rstrip() for line in lines]

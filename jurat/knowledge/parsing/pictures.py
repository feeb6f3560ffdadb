"""Image files, and the pictures inside other documents."""

import io

from PIL import Image, ImageOps, ImageSequence

from jurat.knowledge.extraction import Extraction, OversizedFile
from jurat.knowledge.parsing import ocr
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.layout.flow import write_pages, write_picture
from jurat.knowledge.parsing.layout.spans import LayoutPage
from jurat.knowledge.parsing.task import ParseTask

# Named, because Pillow would hand some other formats to outside programs.
FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
UNDECODABLE = (OSError, ValueError, SyntaxError, Image.DecompressionBombError)
LARGE_PIXELS = 150_000
_LARGE_SQUARE_CM = 40
_EMU_PER_CM = 360_000


def read(data: bytes, task: ParseTask) -> Extraction:
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError as error:
        raise OversizedFile("the image has too many pixels; scale it down") from error
    out, pages = TextComposer(task), []
    for number, frame in enumerate(ImageSequence.Iterator(image) if image.format == "TIFF" else [image], 1):
        pages.append(LayoutPage(number))
        if not ocr.read_into(pages[-1], on_white(frame), f"page {number}", out, task):
            out.gap(f"page {number} has no text")
        task.advance()
    write_pages(pages, out, task)
    return out.finish()


def is_large_in_emu(area: float) -> bool:
    """Whether an Office picture is shown larger than a logo, a seal or a signature."""
    return area >= _LARGE_SQUARE_CM * _EMU_PER_CM**2


def is_large(data: bytes) -> bool:
    try:
        width, height = Image.open(io.BytesIO(data), formats=FORMATS).size
    except UNDECODABLE:
        return len(data) > 20_000
    return width * height >= LARGE_PIXELS


def write_embedded(data: bytes | None, where: str, out: TextComposer, task: ParseTask) -> None:
    """Writes a large picture's text. `data` is None for one that is only linked."""
    page = LayoutPage(1)
    try:
        image = on_white(Image.open(io.BytesIO(data or b""), formats=FORMATS))
    except UNDECODABLE:
        image = None
    if image is None or not ocr.read_into(page, image, f"a picture {where}", out, task):
        out.gap(f"a picture {where} was not read")
    with out.aside("picture"):
        write_picture(page, out)
    task.advance()


def on_white(image: Image.Image) -> Image.Image:
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):
        upright = upright.point(lambda value: value / 256)
    upright = upright.convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB")

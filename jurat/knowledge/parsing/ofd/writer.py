"""Writes a PDF that is only ever parsed. Every character has one shape, and says which it stands for."""

import io
import zlib

from PIL import Image

from jurat.knowledge.parsing.pictures import on_white

_CATALOG, _PAGES, _RESOURCES = 1, 2, 3
_FIRST_CODE, _CODES = 33, 222


class PdfWriter:
    def __init__(self) -> None:
        self._objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b""]
        self._pages: list[int] = []
        self._images: list[int] = []
        self._states: dict[str, int] = {}
        self._glyphs: dict[bool, dict[tuple[str, int], int]] = {False: {}, True: {}}

    def glyph(self, character: str, width: float, size: float, bold: bool) -> str:
        """Returns the operators that show a character. `width` is in ems."""
        glyphs = self._glyphs[bold]
        font, code = divmod(glyphs.setdefault((character, 50 * round(20 * width)), len(glyphs)), _CODES)
        return f"/F{bold:d}_{font} {size:f} Tf <{_FIRST_CODE + code:02x}> Tj"

    def opacity(self, alpha: float, blend: str = "Normal") -> str:
        state = f"<</ca {alpha:.2f}/CA {alpha:.2f}/BM/{blend}>>"
        return f"/G{self._states.setdefault(state, len(self._states))} gs"

    def image(self, image: Image.Image, data: bytes) -> str:
        """Returns the operators that draw a picture, whose file is `data`, in the unit square."""
        if image.format == "JPEG" and image.mode in ("L", "RGB"):
            coding = "DCTDecode"
        else:
            image = image.convert("L") if image.mode in ("1", "L") else on_white(image)
            coding, data = "FlateDecode", zlib.compress(image.tobytes(), 1)
        space = "Gray" if image.mode == "L" else "RGB"
        size = f"/Width {image.width}/Height {image.height}/BitsPerComponent 8"
        self._images.append(
            self._stream(data, f"/Subtype/Image{size}/ColorSpace/Device{space}/Filter/{coding}")
        )
        return f"/I{self._images[-1]} Do"

    def page(self, width: float, height: float, content: str, comments: list[str]) -> None:
        stream = self._stream(zlib.compress(content.encode(), 1), "/Filter/FlateDecode")
        notes = "".join(f"<</Subtype/Text/Rect[0 0 0 0]/Contents<feff{_hex(text)}>>>" for text in comments)
        entries = f"/MediaBox[0 0 {width:f} {height:f}]/Contents {stream} 0 R/Annots[{notes}]"
        self._pages.append(self._add(f"<</Type/Page/Parent 2 0 R/Resources 3 0 R{entries}>>".encode()))

    def finish(self) -> bytes:
        fonts = ""
        for bold, numbers in self._glyphs.items():
            glyphs = list(numbers)
            for font, start in enumerate(range(0, len(glyphs), _CODES)):
                fonts += f"/F{bold:d}_{font} {self._font(glyphs[start : start + _CODES], bold)} 0 R"
        images = "".join(f"/I{number} {number} 0 R" for number in self._images)
        states = "".join(f"/G{number}{state}" for state, number in self._states.items())
        kids = " ".join(f"{number} 0 R" for number in self._pages)
        self._objects[_PAGES - 1] = f"<</Type/Pages/Count {len(self._pages)}/Kids[{kids}]>>".encode()
        self._objects[_RESOURCES - 1] = (
            f"<</Font<<{fonts}>>/XObject<<{images}>>/ExtGState<<{states}>>>>".encode()
        )
        file, table = io.BytesIO(), f"xref\n0 {len(self._objects) + 1}\n0000000000 65535 f \n"
        file.write(b"%PDF-1.7\n")
        for number, content in enumerate(self._objects, 1):
            table += f"{file.tell():010} 00000 n \n"
            file.write(b"%d 0 obj\n%b\nendobj\n" % (number, content))
        trailer = f"trailer<</Size {len(self._objects) + 1}/Root {_CATALOG} 0 R>>"
        file.write(f"{table}{trailer}\nstartxref\n{file.tell()}\n%%EOF".encode())
        return file.getvalue()

    def _font(self, glyphs: list[tuple[str, int]], bold: bool) -> int:
        pairs = [f"<{code:02x}> <{_hex(glyph[0])}>" for code, glyph in enumerate(glyphs, _FIRST_CODE)]
        ranges = "".join(f"1 beginbfchar {pair} endbfchar\n" for pair in pairs)
        meanings = self._stream(
            f"begincmap 1 begincodespacerange <00> <ff> endcodespacerange\n{ranges}endcmap".encode()
        )
        widths = " ".join(str(width) for _, width in glyphs)
        return self._add(
            f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica{'-Bold' * bold}/ToUnicode {meanings} 0 R"
            f"/FirstChar {_FIRST_CODE}/LastChar {_FIRST_CODE + len(glyphs) - 1}/Widths[{widths}]"
            f"/Encoding<</Differences[{_FIRST_CODE}{'/Z' * len(glyphs)}]>>>>".encode()
        )

    def _stream(self, data: bytes, entries: str = "") -> int:
        return self._add(b"<</Length %d%b>>stream\n%b\nendstream" % (len(data), entries.encode(), data))

    def _add(self, content: bytes) -> int:
        self._objects.append(content)
        return len(self._objects)


def _hex(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()

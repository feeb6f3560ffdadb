"""What XLS, XLSB and ODS workbooks hold besides their cells, which Calamine does not read."""

import io
import struct
from collections.abc import Iterator

from olefile import OleFileIO

from jurat.knowledge.parsing.archives import open_archive
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.kinds import COMPOUND_MAGIC, ZIP_MAGIC

# Record types, from [MS-XLS].
_CONTINUE, _DRAWING_GROUP, _TEXT_OBJECT = 0x003C, 0x00EB, 0x01B6
_LOGO_BYTES = 20_000
_PICTURES = "the workbook's pictures were not read; save it as XLSX"


def write_extras(data: bytes, out: TextComposer) -> None:
    if data.startswith(COMPOUND_MAGIC):
        with OleFileIO(io.BytesIO(data)) as file:
            stream = file.openstream("Workbook").read() if file.exists("Workbook") else b""
        for kind, pieces in _records(stream):
            if kind == _TEXT_OBJECT:
                out.note("comment or text box", _text_of(*pieces))
            elif kind == _DRAWING_GROUP and sum(map(len, pieces)) > _LOGO_BYTES:
                out.gap(_PICTURES)
    elif data.startswith(ZIP_MAGIC):
        archive = open_archive(io.BytesIO(data))
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
        names = " ".join(archive.namelist())
        if b"<office:annotation" in content or b"<draw:text-box" in content or "xl/comments" in names:
            out.gap("the workbook's comments and text boxes were not read; save it as XLSX")
        large = [entry.filename for entry in archive.infolist() if entry.file_size > _LOGO_BYTES]
        if any(name.startswith(("Pictures/", "xl/media/")) for name in large):
            out.gap(_PICTURES)


def _records(stream: bytes) -> Iterator[tuple[int, list[bytes]]]:
    """Yields each record's type, and its data with that of the records that continue it."""
    position, current, pieces = 0, 0, list[bytes]()
    while position + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, position)
        if kind != _CONTINUE:
            yield current, pieces
            current, pieces = kind, []
        pieces.append(stream[position + 4 : position + 4 + size])
        position += 4 + size


def _text_of(header: bytes, *pieces: bytes) -> str:
    """Decodes a text object. Each piece's first byte says if it is UTF-16. Later pieces are formatting."""
    length, text = int.from_bytes(header[10:12], "little"), ""
    for piece in pieces:
        if len(text) < length:
            text += piece[1:].decode("utf-16-le" if piece[:1] == b"\x01" else "latin-1", "replace")
    return text[:length]

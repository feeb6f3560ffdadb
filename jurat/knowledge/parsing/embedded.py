"""Compound files, and the files that OLE objects wrap in them."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from olefile import STGTY_STORAGE, OleFileIO

from jurat.knowledge.extraction import CorruptFile
from jurat.knowledge.parsing.composer import TextComposer
from jurat.knowledge.parsing.kinds import COMPOUND_MAGIC, ZIP_MAGIC

File = tuple[str, bytes]
_WHOLE = {"WordDocument": "doc", "Workbook": "xls", "Book": "xls", "PowerPoint Document": "ppt"}
# Its label, its path, a type, and the length of the temporary path that follows.
_PACKAGED = re.compile(rb"..([^\0]*)\0([^\0]*)\0..\x03\0(....)", re.S)
_DAMAGE = (OSError, ValueError, LookupError, ArithmeticError, struct.error, RecursionError, AttributeError)


class CompoundFile:
    """The streams of a compound file. Damage raises CorruptFile."""

    def __init__(self, data: bytes) -> None:
        with _checked():
            self._file = OleFileIO(io.BytesIO(data))
            self.storages = ["/".join(path) for path in self._file.listdir(streams=False, storages=True)]
            self._streams = {"/".join(path).lower() for path in self._file.listdir()}
            sizes = [
                entry.size for entry in self._file.direntries if entry and entry.entry_type != STGTY_STORAGE
            ]
            # olefile would follow a loop of sectors until it had read that much.
            if max(*sizes, self._file.num_mini_fat_sectors * self._file.sectorsize) > len(data):
                raise ValueError("a part is larger than the file")

    def has(self, path: str) -> bool:
        return path.lower() in self._streams

    def read(self, path: str) -> bytes:
        """Returns a stream, or nothing if there is none."""
        with _checked():
            return bytes(self._file.openstream(path).read()) if self.has(path) else b""

    def wrapped_file(self, storage: str = "") -> File | None:
        """Returns the file that the OLE object in a storage wraps, if it is one."""
        for stream in ("CONTENTS", "Package", "package_stream"):
            content = self.read(storage + stream)
            if b"%PDF-" in content[:1024]:
                return "embedded.pdf", content
            if content.startswith(ZIP_MAGIC):
                return "embedded file", content
        return _packaged(self.read(f"{storage}\x01Ole10Native")[4:])


def file_in_object(data: bytes) -> File | None:
    """Returns the file in an OLE object. An equation or a drawing has none."""
    if not data.startswith(COMPOUND_MAGIC):
        return ("embedded file", data) if data.startswith((b"%PDF-", *ZIP_MAGIC)) else _packaged(data)
    with suppress(CorruptFile):
        file = CompoundFile(data)
        whole = ((f"embedded.{extension}", data) for stream, extension in _WHOLE.items() if file.has(stream))
        return next(whole, None) or file.wrapped_file()
    return None


def file_in_rtf_object(data: bytes) -> File | None:
    """Returns the file in an OLE 1 object, where a class, a topic and an item come before the data."""
    position = 8
    for _ in range(3):
        position += 4 + int.from_bytes(data[position : position + 4], "little")
    size = int.from_bytes(data[position : position + 4], "little")
    return file_in_object(data[position + 4 : position + 4 + size])


def write_object(file: File | None, where: str, out: TextComposer) -> None:
    if file is None:
        out.gap(f"an embedded object {where} was not read")
    else:
        out.attach(file[0], partial(bytes, file[1]))


def _packaged(data: bytes) -> File | None:
    """Returns the file in an object of the class Package, which wraps a file of any kind."""
    if not (head := _PACKAGED.match(data)):
        return None
    start = head.end() + int.from_bytes(head[3], "little") + 4
    size = int.from_bytes(data[start - 4 : start], "little")
    if not 0 < size <= len(data) - start:
        return None
    # Newer programs add the names again in UTF-16, each after its length. The first is the temporary path.
    tail = data[start + size :]
    wide = tail[4 : 4 + 2 * int.from_bytes(tail[:4], "little")].decode("utf-16-le", "replace")
    path = wide or (head[2] or head[1]).decode("cp1252", "replace")
    return re.split(r"[\\/]", path)[-1] or "embedded file", data[start : start + size]


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise CorruptFile(f"the file is corrupt ({error}); get a new copy") from error

"""Zip archives: safe member names, and a limit on what they expand to."""

import io
import lzma
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from jurat.knowledge.extraction import CorruptFile, EncryptedFile, OversizedFile, Unreadable
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.kinds import is_litter

MAX_MEMBERS = 20_000
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
_AES_METHOD = 99
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, NotImplementedError)

Member = tuple[str, Callable[[], IO[bytes]]]


@dataclass
class Allowance:
    """What one uploaded file may still expand to, shared by everything nested in it."""

    limit_bytes: int
    _bytes: int = 0
    _members: int = 0

    def spend(self, size: int, members: int = 1) -> None:
        self._bytes += size
        self._members += members
        if self._bytes > self.limit_bytes:
            raise OversizedFile(f"the file expands past the {self.limit_bytes / 2**20:g} MB limit; split it")
        if self._members > MAX_MEMBERS:
            raise OversizedFile(f"the archive holds more than {MAX_MEMBERS:,} files; split it up")

    def spend_on(self, archive: zipfile.ZipFile) -> None:
        # The declared sizes can be trusted, as zipfile stops reading a member at its own.
        entries = archive.infolist()
        self.spend(sum(entry.file_size for entry in entries), len(entries))


def members(path: Path, *, limit_bytes: int, password: str | None = None) -> Iterator[Member]:
    """Yields each member's name and opener. An opener outlives the iteration, and may raise Unreadable."""
    archive = open_archive(path)
    Allowance(limit_bytes).spend_on(archive)
    return members_of(archive, password)


def open_archive(source: Path | IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise CorruptFile(f"the file is corrupt or cut short ({error}); get a new copy") from error


def members_of(archive: zipfile.ZipFile, password: str | None) -> Iterator[Member]:
    taken: set[str] = set()
    for entry in archive.infolist():
        stored = _stored_name(entry).replace("\\", "/")
        parts = [part for part in stored.split("/") if part not in ("", ".", "..")]
        if parts and len(parts[0]) == 2 and parts[0].endswith(":"):
            del parts[0]
        name = "/".join(parts)
        if not name or stored.endswith("/") or stat.S_ISLNK(entry.external_attr >> 16) or is_litter(name):
            continue
        if any(part.startswith(".") for part in parts):  # Hidden, as in a folder.
            continue
        name = _unused("".join(letter if letter >= " " else "_" for letter in name), taken)
        taken.add(name)
        yield name, partial(_open, archive, entry, password)


def _stored_name(entry: zipfile.ZipInfo) -> str:
    """Decodes a member's name. Without the flag, macOS and Linux write UTF-8, and Chinese Windows GBK."""
    if not entry.flag_bits & _UTF8_FLAG and not entry.filename.isascii():
        with suppress(Unreadable, UnicodeError):
            return decode(entry.filename.encode("cp437"), "gb18030")
    return entry.filename


def _unused(name: str, taken: set[str]) -> str:
    path, copy = PurePosixPath(name), 1
    while name in taken:
        copy += 1
        name = str(path.with_name(f"{path.stem} ({copy}){path.suffix}"))
    return name


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, password: str | None) -> IO[bytes]:
    if entry.compress_type == _AES_METHOD:
        raise EncryptedFile("the archive is encrypted with AES, which Jurat cannot open; unpack it first")
    if entry.flag_bits & _ENCRYPTED_FLAG and not password:
        raise EncryptedFile("the archive is encrypted; give its password")
    try:
        return io.BufferedReader(_Checked(archive.open(entry, pwd=password.encode() if password else None)))
    except DAMAGE as error:
        raise CorruptFile(f"the archive's member cannot be unpacked ({error})") from error
    except RuntimeError as error:
        raise EncryptedFile("the archive is encrypted, and the password is wrong") from error


class _Checked(io.RawIOBase):
    """A member's stream, which raises Unreadable for damage that shows only while it is read."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except DAMAGE as error:
            raise CorruptFile(f"the archive's member is corrupt ({error})") from error
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._stream.close()
        super().close()

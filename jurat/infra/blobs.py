"""Immutable bytes by key, checked against their SHA-256 whenever they are read.

Keys start with the tenant's id and hold no text that a user chose. A blob whose owner keeps its hash, as for
an original or a text, is stored as it is. Any other starts with a line that holds the hash. Release 0.1 wrote
no such line, so only their own format can check the blobs that it left.
"""

import errno
import hashlib
import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import BinaryIO, TypeVar, cast

from jurat.infra import disk
from jurat.infra.errors import JuratError, Unavailable

PIECE_BYTES = 1024 * 1024
_MARK = b"jurat-sha256 "

Parsed = TypeVar("Parsed")


def _header(sha256: str) -> bytes:
    return _MARK + sha256.encode() + b"\n"


_HEADER_BYTES = len(_header(hashlib.sha256().hexdigest()))


class BlobLost(Unavailable):
    """A blob is missing or damaged. The error's argument is the key, not a message."""

    @property
    def key(self) -> str:
        return str(self.args[0])


class BlobMissing(BlobLost):
    """The blob was purged or merged away after the caller read its key, or has been lost."""

    def __str__(self) -> str:
        return f"The blob {self.key} is missing."


class BlobDamaged(BlobLost):
    def __str__(self) -> str:
        return f"The blob {self.key} is damaged."


@dataclass(frozen=True)
class StoredBlob:
    key: str
    modified: datetime


class _Prefixed:
    """Reads `start`, and then `source`."""

    def __init__(self, start: bytes, source: BinaryIO) -> None:
        self._start = BytesIO(start)
        self._source = source

    def read(self, size: int = -1) -> bytes:
        first = self._start.read(size)
        return first + self._source.read(size - len(first) if size >= 0 else -1)


class BlobContent:
    """A reader of a blob's content that hashes what it reads."""

    def __init__(self, stored: BinaryIO, sha256: str | None) -> None:
        start = stored.read(_HEADER_BYTES)
        # An original may itself start with the mark, but not with its own hash.
        if start.startswith(_header(sha256) if sha256 else _MARK):
            self._header, start = start, b""
        else:
            self._header = _header(sha256) if sha256 else b""
        self._source = _Prefixed(start, stored)
        self._digest = hashlib.sha256()
        self.size = 0

    @property
    def has_hash(self) -> bool:
        return bool(self._header)

    def read(self, size: int = -1) -> bytes:
        piece = self._source.read(size)
        self._digest.update(piece)
        self.size += len(piece)
        return piece

    def is_intact(self) -> bool:
        """Reads what is left, and compares the hashes if there is one to compare with."""
        while self.read(PIECE_BYTES):
            pass
        return not self.has_hash or self._header == _header(self._digest.hexdigest())


class Blobs(ABC):
    @abstractmethod
    def put(self, key: str, source: BinaryIO, size: int) -> None:
        """Stores the bytes as they are. Durable on return, and never visible in part."""

    @abstractmethod
    def open_unchecked(self, key: str) -> AbstractContextManager[BinaryIO]:
        """Opens the bytes as they are stored."""

    @abstractmethod
    def under(self, folder: str) -> Iterator[StoredBlob]: ...

    @abstractmethod
    def delete(self, key: str) -> None: ...

    def write_file(self, key: str, source: BinaryIO) -> None:
        """Stores a whole seekable file together with its hash."""
        source.seek(0)
        header = _header(hashlib.file_digest(source, "sha256").hexdigest())  # type: ignore[call-overload]
        size = source.seek(0, os.SEEK_END)
        source.seek(0)
        self.put(key, cast(BinaryIO, _Prefixed(header, source)), len(header) + size)

    def write(self, key: str, data: bytes) -> None:
        self.write_file(key, BytesIO(data))

    @contextmanager
    def open(self, key: str, sha256: str | None = None) -> Iterator[BlobContent]:
        """Opens a blob, and raises BlobDamaged as the block ends if its hash is wrong.

        What was read must not be used outside the block before then.
        """
        with self.open_unchecked(key) as stored:
            content = BlobContent(stored, sha256)
            try:
                yield content
            except JuratError:
                raise
            except Exception as error:
                # Damaged bytes can make their reader fail in any way.
                if not content.is_intact():
                    raise BlobDamaged(key) from error
                raise
            if not content.is_intact():
                raise BlobDamaged(key)

    def read(self, key: str, sha256: str | None = None) -> bytes:
        with self.open(key, sha256) as content:
            return content.read()

    def load(self, key: str, parse: Callable[[bytes], Parsed]) -> Parsed:
        """Reads and parses a blob. One that cannot be parsed is damaged, whether or not it has a hash."""
        data = self.read(key)
        try:
            return parse(data)
        except MemoryError:
            raise
        except Exception as error:
            raise BlobDamaged(key) from error

    def pieces(self, key: str, sha256: str) -> Iterator[bytes]:
        """Checks the whole blob, and then returns its pieces.

        A blob of several pieces is read twice, which needs neither its size in memory nor room on a disk. A
        piece that has changed in between ends the stream.
        """
        digests, last = [], b""
        with self.open(key, sha256) as content:
            while piece := content.read(PIECE_BYTES):
                digests.append(hashlib.sha256(last := piece).digest())
        return self._pieces_again(key, sha256, digests) if len(digests) > 1 else iter([last])

    def _pieces_again(self, key: str, sha256: str, digests: list[bytes]) -> Iterator[bytes]:
        with self.open(key, sha256) as content:
            for digest in digests:
                if hashlib.sha256(piece := content.read(PIECE_BYTES)).digest() != digest:
                    raise BlobDamaged(key)
                yield piece

    def delete_under(self, folder: str) -> None:
        for blob in list(self.under(folder)):
            self.delete(blob.key)


class FolderBlobs(Blobs):
    def __init__(self, root: Path) -> None:
        self._root = root

    def put(self, key: str, source: BinaryIO, size: int) -> None:
        path = self._root / key
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(
                dir=path.parent, prefix=f"{path.name}.", delete=False
            ) as partial:
                try:
                    shutil.copyfileobj(source, partial, PIECE_BYTES)
                    partial.flush()
                    os.fsync(partial.fileno())
                    Path(partial.name).replace(path)
                finally:
                    Path(partial.name).unlink(missing_ok=True)
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        except OSError as error:
            if error.errno in disk.NO_ROOM:
                raise disk.full() from error
            raise Unavailable(f"The blob folder cannot be written: {error.strerror}.") from error

    @contextmanager
    def open_unchecked(self, key: str) -> Iterator[BinaryIO]:
        try:
            source = (self._root / key).open("rb")
        except FileNotFoundError:
            raise BlobMissing(key) from None
        except OSError as error:
            raise Unavailable(f"The blob {key} cannot be opened: {error.strerror}.") from error
        try:
            with source:
                yield source
        except OSError as error:
            if error.errno == errno.EIO:
                raise BlobDamaged(key) from error
            raise

    def under(self, folder: str) -> Iterator[StoredBlob]:
        for parent, _, names in os.walk(self._root / folder):
            for path in (Path(parent, name) for name in names):
                with suppress(FileNotFoundError):
                    modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
                    yield StoredBlob(path.relative_to(self._root).as_posix(), modified)

    def delete(self, key: str) -> None:
        (self._root / key).unlink(missing_ok=True)

    def delete_under(self, folder: str) -> None:
        with suppress(FileNotFoundError):
            shutil.rmtree(self._root / folder)

"""Immutable bytes by key. Keys start with the tenant's id and hold no text that a user chose."""

import os
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from jurat.infra.errors import Unavailable

PIECE_BYTES = 1024 * 1024


class BlobMissing(Unavailable):
    """Purged or merged away since the caller read its key, or else lost."""


@dataclass(frozen=True)
class StoredBlob:
    key: str
    modified: datetime


class Blobs(ABC):
    @abstractmethod
    def put(self, key: str, source: BinaryIO, size: int) -> None:
        """Durable on return, and never visible in part."""

    @abstractmethod
    def open(self, key: str) -> AbstractContextManager[BinaryIO]: ...

    @abstractmethod
    def under(self, folder: str) -> Iterator[StoredBlob]: ...

    @abstractmethod
    def delete(self, key: str) -> None: ...

    def write(self, key: str, data: bytes) -> None:
        self.put(key, BytesIO(data), len(data))

    def read(self, key: str) -> bytes:
        with self.open(key) as source:
            return source.read()

    def pieces(self, key: str) -> Iterator[bytes]:
        with self.open(key) as source:
            while piece := source.read(PIECE_BYTES):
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
            raise Unavailable(f"The blob folder cannot be written: {error.strerror}.") from error

    @contextmanager
    def open(self, key: str) -> Iterator[BinaryIO]:
        try:
            source = (self._root / key).open("rb")
        except FileNotFoundError:
            raise BlobMissing(f"The blob {key} is missing.") from None
        with source:
            yield source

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

"""A backup's folder: `tables`, `blobs`, their checksums, and last a manifest. This is a stored format."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import BinaryIO, Literal

from pydantic import BaseModel, ValidationError

from cluster.local.private_files import write_private
from cluster.local.stored_files import LostFile
from jurat.infra.errors import InvalidInput

_MANIFEST, _SUMS = "backup.json", "SHA256SUMS"
KEY = "master.key"


class BackupManifest(BaseModel, frozen=True):
    format: Literal[1] = 1
    release: str
    revision: str
    taken_at: datetime
    key_mark: str
    sequences: dict[str, int]
    files: int = 0
    sums: str = ""
    """The hash of SHA256SUMS."""
    missing: list[LostFile] = []
    """What was missing or damaged in the blob store, and so is not in the backup."""


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Archive:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sums: dict[str, str] = {}

    @contextmanager
    def beginning(self) -> Iterator[None]:
        """Makes the backup's folder, and removes it if the backup fails."""
        if self.folder.exists() and (not self.folder.is_dir() or any(self.folder.iterdir())):
            raise InvalidInput(f"{self.folder} is not an empty folder. Each backup needs one of its own.")
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        try:
            yield
        except BaseException:
            shutil.rmtree(self.folder, ignore_errors=True)
            raise

    @contextmanager
    def adding(self, name: str) -> Iterator[BinaryIO]:
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            yield file
        self._sums[name] = _digest(path)

    def discard(self, name: str) -> None:
        (self.folder / name).unlink(missing_ok=True)
        self._sums.pop(name, None)

    def finish(self, manifest: BackupManifest) -> BackupManifest:
        write_private(
            self.folder / _SUMS, "".join(f"{it}  {name}\n" for name, it in sorted(self._sums.items()))
        )
        os.sync()
        whole = manifest.model_copy(update={"files": len(self._sums), "sums": _digest(self.folder / _SUMS)})
        write_private(self.folder / _MANIFEST, whole.model_dump_json(indent=2))
        return whole

    def check(self) -> BackupManifest:
        """Reads every file."""
        try:
            manifest = BackupManifest.model_validate_json((self.folder / _MANIFEST).read_bytes())
        except OSError:
            raise InvalidInput(f"{self.folder} is no finished backup: it has no {_MANIFEST}.") from None
        except ValidationError:
            raise InvalidInput(f"{_MANIFEST} is damaged, or was written by a newer release.") from None
        self._expect(_SUMS, manifest.sums)
        for line in (self.folder / _SUMS).read_text(encoding="utf-8").splitlines():
            digest, _, name = line.partition("  ")
            self._expect(name, digest)
            self._sums[name] = digest
        return manifest

    def _expect(self, name: str, digest: str) -> None:
        path = self.folder / name
        if name.startswith("/") or ".." in path.parts[len(self.folder.parts) :] or not path.is_file():
            raise InvalidInput(f"The backup lacks {name}. Nothing was restored.")
        if _digest(path) != digest:
            raise InvalidInput(f"The backup's {name} is damaged. Nothing was restored.")

    def under(self, folder: str) -> dict[str, Path]:
        prefix = f"{folder}/"
        return {it.removeprefix(prefix): self.folder / it for it in self._sums if it.startswith(prefix)}

"""Listing, reading and writing, at paths that are already resolved and allowed."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from cluster.runner.folders import open_folder
from jurat.infra.errors import Forbidden, InvalidInput, TooLarge
from jurat.infra.settings import MEGABYTE
from jurat.knowledge.extraction import Unreadable
from jurat.knowledge.parsing.decoding import decode

MAX_READ_MB = 8
_ENTRIES = 100
_CHARACTERS = 10_000
_DOCUMENT_SIGNATURES = (b"%PDF", b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def printable(name: object) -> str:
    """Makes a name on disk printable, since it need not be UTF-8."""
    return os.fsencode(str(name)).decode(errors="replace")


def listing(folder: Path, offset: int, is_hidden: Callable[[Path], object]) -> dict[str, Any]:
    with open_folder(folder) as inside:
        descriptor = os.open(".", os.O_RDONLY, dir_fd=inside)
        try:
            names = sorted(it.name for it in os.scandir(descriptor) if not is_hidden(folder / it.name))
        finally:
            os.close(descriptor)
        entries = []
        for name in names[offset : offset + _ENTRIES]:
            facts = os.lstat(name, dir_fd=inside)
            kind = {stat.S_IFDIR: "folder", stat.S_IFLNK: "link"}.get(stat.S_IFMT(facts.st_mode), "file")
            entries.append({"name": printable(name), "kind": kind, "bytes": facts.st_size})
    return {"path": printable(folder), "entries": entries, **_paging(offset + _ENTRIES, len(names))}


def _paging(end: int, total: int) -> dict[str, int | None]:
    return {"total": total, "next": end if end < total else None}


def read_part(path: Path, offset: int) -> dict[str, Any]:
    with open_folder(path.parent) as inside:
        # Without O_NONBLOCK, opening a pipe would wait for a writer.
        descriptor = os.open(path.name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=inside)
    try:
        facts = os.fstat(descriptor)
        if not stat.S_ISREG(facts.st_mode):
            raise InvalidInput("it is not a file")
        if facts.st_nlink > 1:
            raise Forbidden("the file has a hard link, which may be outside the allowed folders")
        if facts.st_size > MAX_READ_MB * MEGABYTE:
            raise TooLarge(f"the file is over {MAX_READ_MB} MB")
        data = os.read(descriptor, facts.st_size)
    finally:
        os.close(descriptor)
    if data.startswith(_DOCUMENT_SIGNATURES):
        raise InvalidInput("it is a PDF, an Office file or an archive; `jurat ingest` reads those")
    try:
        text = decode(data)
    except Unreadable as error:
        raise InvalidInput(str(error)) from None
    end = offset + _CHARACTERS
    return {"path": printable(path), "text": text[offset:end], **_paging(end, len(text))}


def write(path: Path, data: bytes) -> dict[str, Any]:
    """Writes a file atomically. A link under that name is replaced, and never written through."""
    draft = f".jurat-{uuid4().hex}"
    with open_folder(path.parent, making=True) as inside:
        try:
            with os.fdopen(
                os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o666, dir_fd=inside), "wb"
            ) as file:
                with suppress(FileNotFoundError):
                    if stat.S_ISREG(mode := os.lstat(path.name, dir_fd=inside).st_mode):
                        os.fchmod(file.fileno(), mode & 0o777)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, path.name, src_dir_fd=inside, dst_dir_fd=inside)
        finally:
            with suppress(FileNotFoundError):
                os.unlink(draft, dir_fd=inside)
    return {"path": printable(path), "bytes": len(data)}

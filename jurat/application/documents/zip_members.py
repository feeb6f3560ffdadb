"""Lists and streams the files in an uploaded zip archive."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from typing import IO

from jurat.documents.catalogue import is_archive_name
from jurat.infra.settings import MEGABYTE
from jurat.knowledge.extraction import Unreadable, UnsupportedFile
from jurat.knowledge.parsing import archives
from jurat.knowledge.parsing.archives import Allowance, Member

__all__ = ["Member", "list_files", "pieces"]

Opener = Callable[[], IO[bytes]]

_DEEPEST = 3
_OFFICE_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml", "OFD.xml"}


def list_files(archive: IO[bytes], password: str | None, limit_bytes: int, scratch: Opener) -> list[Member]:
    """Returns the files, with those of archives inside it. Empty if it cannot be unpacked.

    Such an archive is stored whole, so that the parser's reason reaches readiness. `scratch` opens a
    temporary file, which must last as long as the files are read.
    """
    try:
        files = list(_files(archive, password, Allowance(limit_bytes), scratch, _DEEPEST))
        for _, opener in files[:1]:
            opener().close()  # A missing password concerns the whole archive.
    except Unreadable:
        return []
    return files


def _files(
    source: IO[bytes], password: str | None, allowance: Allowance, scratch: Opener, depth: int
) -> Iterator[Member]:
    archive = archives.open_archive(source)
    if _OFFICE_PARTS.intersection(archive.namelist()):
        raise UnsupportedFile("it is an Office or OFD file, whatever its name")
    allowance.spend_on(archive)
    for name, opener in archives.members_of(archive, password):
        inner: list[Member] = []
        if depth and is_archive_name(name):
            with suppress(Unreadable), opener() as nested:
                shutil.copyfileobj(nested, copy := scratch())
                inner = list(_files(copy, password, allowance, scratch, depth - 1))
        yield from [(f"{name}/{each}", its_opener) for each, its_opener in inner] or [(name, opener)]


async def pieces(opener: Opener) -> AsyncIterator[bytes]:
    with opener() as file:
        while piece := await asyncio.to_thread(file.read, MEGABYTE):
            yield piece

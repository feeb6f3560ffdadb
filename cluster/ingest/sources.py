"""Listing and opening files, folders and S3 prefixes."""

import os
import re
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING, cast
from urllib.parse import quote, unquote_to_bytes

from jurat.infra.errors import InvalidInput, Unavailable
from jurat.infra.settings import load_settings
from jurat.knowledge.parsing.kinds import is_litter

if TYPE_CHECKING:
    from minio import Minio

S3 = "s3://"


class CannotRead(InvalidInput):
    """One file or object cannot be read. The others go on."""


def printable(name: str) -> str:
    """Returns the name with control characters, and bytes that are not UTF-8, as %XX."""
    return re.sub("[\x00-\x1f\x7f-\x9f\udc80-\udcff]", lambda it: f"%{ord(it[0]) & 0xFF:02X}", name)


@dataclass(frozen=True)
class SourceFile:
    name: str
    source: str
    """An absolute path or an S3 address."""
    fingerprint: str
    size: int
    escaped_path: str = ""
    """A local file's own name, which need not be Unicode."""

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(unquote_to_bytes(self.escaped_path)))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            if self.source.startswith(S3):
                from jurat.infra.s3 import s3_errors

                bucket, _, key = self.source.removeprefix(S3).partition("/")
                with s3_errors():
                    opened = cast(IO[bytes], _s3().get_object(bucket, key))
            else:
                opened = self.path.open("rb")
        except (OSError, Unavailable) as error:
            raise CannotRead(f"It cannot be opened: {error}") from error
        with opened:
            yield opened


@dataclass
class Listing:
    roots: list[str] = field(default_factory=list)
    found: list[SourceFile] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    faults: dict[str, str] = field(default_factory=dict)
    """Why a place could not be listed. With any of these, the listing is incomplete."""

    def add(self, found: SourceFile, relative: str) -> None:
        # Hidden files are settings and secrets more often than documents.
        if is_litter(relative) or any(part.startswith(".") for part in relative.split("/")):
            self.skipped.append(found.source)
        else:
            self.found.append(found)


def list_all(paths: Sequence[str], prefix: str) -> Listing:
    """Lists the files, named relative to each folder. With several paths, names start with the folder's."""
    listing = Listing()
    for path in paths:
        # Not resolved: the name of a link is the name that the user sees.
        root = path.rstrip("/") if path.startswith(S3) else os.path.abspath(os.path.expanduser(path))  # noqa: PTH100, PTH111
        if printable(root) in listing.roots:
            continue
        if not path.startswith(S3) and not os.path.lexists(root):
            raise InvalidInput(f"There is no file or folder {path}.")
        listing.roots.append(printable(root))
        folder = prefix + (f"{root.rpartition('/')[2]}/" if len(paths) > 1 else "")
        if path.startswith(S3):
            _list_s3(listing, root, prefix, folder)
        elif Path(root).is_dir():
            _list_folder(listing, Path(root), Path(root), folder, frozenset())
        else:
            _list_file(listing, Path(root), prefix, Path(root).name)
    listing.found = list({found.source: found for found in reversed(listing.found)}.values())[::-1]
    return listing


def _list_folder(listing: Listing, root: Path, folder: Path, prefix: str, above: frozenset[Path]) -> None:
    try:
        real = folder.resolve()
        entries = [] if real in above else sorted(folder.iterdir())
    except OSError as error:
        listing.faults[str(folder)] = f"The folder cannot be listed: {error.strerror}."
        return
    for entry in entries:
        relative = entry.relative_to(root).as_posix()
        if entry.name.startswith(".") or is_litter(relative):
            listing.skipped.append(str(entry))
        elif os.path.isdir(entry):  # noqa: PTH112  This form does not raise where a folder is closed.
            _list_folder(listing, root, entry, prefix, above | {real})
        else:
            _list_file(listing, entry, prefix, relative)


def _list_file(listing: Listing, path: Path, prefix: str, relative: str) -> None:
    try:
        status = path.stat()
    except OSError as error:
        listing.faults[str(path)] = f"It cannot be read: {error.strerror}."
        return
    if stat.S_ISREG(status.st_mode):
        # The change time too, since copying tools preserve the modification time.
        fingerprint = f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"
        name, source = printable(prefix + relative), printable(str(path))
        listing.add(SourceFile(name, source, fingerprint, status.st_size, quote(bytes(path))), relative)
    else:
        listing.skipped.append(str(path))


@cache
def _s3() -> "Minio":
    """Connects with the usual AWS variables if they are set, or else to the server of Jurat's blobs."""
    from jurat.infra.s3 import client_of, connect

    env, settings = os.environ, load_settings()
    endpoint = env.get("AWS_ENDPOINT_URL_S3") or env.get("AWS_ENDPOINT_URL")
    if not (endpoint or env.get("AWS_ACCESS_KEY_ID")):
        if not settings.s3_url:
            raise InvalidInput(
                "An s3:// source needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_ENDPOINT_URL."
            )
        return client_of(settings)
    return connect(
        endpoint or "https://s3.amazonaws.com",
        env.get("AWS_ACCESS_KEY_ID"),
        env.get("AWS_SECRET_ACCESS_KEY"),
        env.get("AWS_REGION") or env.get("AWS_DEFAULT_REGION"),
        env.get("AWS_SESSION_TOKEN"),
    )


def _list_s3(listing: Listing, root: str, prefix: str, folder: str) -> None:
    from jurat.infra.s3 import s3_errors

    bucket, _, key = root.removeprefix(S3).partition("/")
    inside = f"{key}/" if key else ""
    try:
        with s3_errors():
            for entry in _s3().list_objects(bucket, key, recursive=True):
                name = entry.object_name or ""
                # `deals` is a folder or one object. It does not take in `deals-old`.
                if name.endswith("/") or not (name == key or name.startswith(inside)):
                    continue
                relative = name.rpartition("/")[2] if name == key else name.removeprefix(inside)
                named = (prefix if name == key else folder) + relative
                size = entry.size or 0
                listing.add(SourceFile(named, f"{S3}{bucket}/{name}", f"{size}-{entry.etag}", size), relative)
    except (Unavailable, ValueError) as error:
        listing.faults[root] = f"The prefix cannot be listed: {error}"

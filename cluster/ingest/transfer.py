"""What happens to one listed file: it is uploaded, described or left alone. An archive gives its members."""

import hashlib
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import IO

from cluster.ingest.manifest import Fields, key_of
from cluster.ingest.sources import S3, CannotRead, SourceFile, printable
from cluster.retries import with_retries
from jurat.client import ApiError, Collection, Document
from jurat.infra.errors import Conflict, InvalidInput
from jurat.infra.names import composed
from jurat.infra.settings import MEGABYTE
from jurat.knowledge.extraction import EmptyFile, Unreadable
from jurat.knowledge.parsing import archives

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class FileChange(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    DESCRIBED = "described"
    UNCHANGED = "unchanged"
    FAILED = "failed"


@dataclass(frozen=True)
class TransferResult:
    document: str
    source: str
    change: FileChange
    reason: str = ""
    hides_members: bool = False
    """An archive that could not be listed."""


@dataclass(frozen=True)
class Options:
    prefix: str = ""
    sync: bool = False
    dry_run: bool = False
    replace: bool = False
    password: str | None = None
    expanded_mb: int = 1024


class Transfer:
    """Sends listed files to a collection. It holds no connection, so that it can go to Ray's workers."""

    def __init__(self, known: Sequence[Document], described: Mapping[str, Fields], options: Options) -> None:
        self._options = options
        self._described = described
        self._by_name = {document.document: document for document in known}
        self._spellings = {composed(name): name for name in self._by_name}
        ours = [it for it in known if it.source and it.document.startswith(options.prefix)]
        self._by_source = {document.source: document for document in ours}
        self._by_fingerprint: defaultdict[str, list[Document]] = defaultdict(list)
        for document in ours:
            self._by_fingerprint[(document.fingerprint or "").partition("#")[0]].append(document)

    def name_of(self, source: str, name: str) -> str:
        """Returns a file's document name: the one it first had, whichever folder above it is listed now."""
        if source in self._by_source:
            return self._by_source[source].document
        return name if name in self._by_name else self._spellings.get(composed(name), name)

    def row_of(self, name: str) -> str | None:
        """Returns the manifest's row for a document. The row's name may leave out the prefix."""
        keys = key_of(name), key_of(name.removeprefix(self._options.prefix))
        return next((key for key in keys if key in self._described), None)

    def send_file(self, collection: Collection, found: SourceFile) -> list[TransferResult]:
        if not found.name.lower().endswith(".zip"):
            return [self._send_one(collection, found, found.open)]
        kept = [
            it
            for it in self._by_fingerprint[found.fingerprint]
            if str(it.source).startswith(f"{found.source}/")
        ]
        # A member's fingerprint holds their number, which tells a whole archive from one that was cut short.
        whole = f"{found.fingerprint}#{len(kept)}"
        if self._options.sync and kept and all(it.fingerprint == whole and self._is_done(it) for it in kept):
            same = [SourceFile(it.document, str(it.source), whole, 0) for it in kept]
            return [self._send_one(collection, member, found.open) for member in same]
        try:
            with _on_disk(found) as path:
                return self._unpack(collection, found, path)
        except (Unreadable, CannotRead, OSError) as error:
            # Stored as it is, so that readiness tells every reader that it was not read.
            stored = self._send_one(collection, found, found.open)
            return [
                TransferResult(
                    stored.document, found.source, FileChange.FAILED, str(error), hides_members=True
                )
            ]

    def _unpack(self, collection: Collection, archive: SourceFile, path: Path) -> list[TransferResult]:
        limit = self._options.expanded_mb * MEGABYTE
        members = list(archives.members(path, limit_bytes=limit, password=self._options.password))
        if not members:
            raise EmptyFile("the archive holds no document")
        members[0][1]().close()  # A missing password concerns the whole archive.
        fingerprint = f"{archive.fingerprint}#{len(members)}"
        steps = [
            self._send_one(
                collection,
                SourceFile(f"{archive.name}/{name}", f"{archive.source}/{name}", fingerprint, 0),
                opener,
            )
            for name, opener in members
        ]
        if (unread := self._by_source.get(archive.source)) and not self._options.dry_run:
            with_retries(partial(collection.delete, unread.document))
        return steps

    def _is_done(self, known: Document) -> bool:
        """Whether there is no point in sending the same bytes again."""
        return not (known.cause == "original-lost" or (self._options.password and known.status == "failed"))

    def _send_one(self, collection: Collection, found: SourceFile, opener: Opener) -> TransferResult:
        name = self.name_of(found.source, found.name)
        try:
            return TransferResult(
                name, found.source, with_retries(partial(self._change, collection, name, found, opener))
            )
        except (InvalidInput, Conflict, OSError, ApiError) as error:
            if isinstance(error, ApiError) and error.http_status in (401, 403, 404):
                raise
            reason = printable(str(error))
        known = self._by_name.get(name)
        # The collection must not look complete, or an outdated version current, to its other readers.
        if not self._options.dry_run and (
            known is None or (known.source == found.source and known.fingerprint != found.fingerprint)
        ):
            with suppress(ApiError):
                with_retries(partial(collection.report_unsent, name, reason, source=found.source))
        return TransferResult(name, found.source, FileChange.FAILED, reason)

    def _change(self, collection: Collection, name: str, found: SourceFile, opener: Opener) -> FileChange:
        options, known = self._options, self._by_name.get(name)
        fields = self._described[row] if (row := self.row_of(name)) else {}
        is_described = known and _has(known, fields)
        is_same = known and (known.source, known.fingerprint) == (found.source, found.fingerprint)
        if known and is_same and self._is_done(known) and (options.sync or options.dry_run):
            if not (is_described or options.dry_run):
                collection.describe(name, fields)
            return FileChange.UNCHANGED if is_described else FileChange.DESCRIBED
        if known and composed(known.source or found.source) != composed(found.source) and not options.replace:
            with opener() as content:
                if hashlib.file_digest(content, "sha256").hexdigest() != known.sha256:  # type: ignore[call-overload]
                    raise Conflict(
                        f"The collection has another file of this name, from {known.source}."
                        " Keep both with --prefix, or make this its new version with --replace."
                    )
        if options.dry_run:
            return FileChange.UPDATED if known else FileChange.ADDED
        with opener() as content:
            stored = collection.upload(
                name,
                _pieces(content, found.size),
                size=found.size,
                metadata=fields,
                password=options.password,
                source=found.source,
                fingerprint=found.fingerprint,
                keep_unreadable=True,
            )
        if known is None:
            return FileChange.ADDED
        if stored.changed or known.cause == "original-lost":
            return FileChange.UPDATED
        return FileChange.UNCHANGED if is_described else FileChange.DESCRIBED


def _has(known: Document, fields: Fields) -> bool:
    """Whether a document has these values already. A field's name may differ in case."""
    values = {name.casefold(): it for name, it in known.metadata.items()}
    return all(known.metadata.get(name, values.get(name.casefold())) == it for name, it in fields.items())


def _pieces(content: IO[bytes], expected: int) -> Iterator[bytes]:
    """Yields a file in pieces, the last only once the size is sure, so that half a file is never stored."""
    size, held = 0, b""
    while piece := content.read(MEGABYTE):
        size += len(piece)
        if expected and size > expected:
            break
        yield held
        held = piece
    if expected and size != expected:
        raise CannotRead("It changed while it was being read. Run the command again.")
    yield held


@contextmanager
def _on_disk(found: SourceFile) -> Iterator[Path]:
    if not found.source.startswith(S3):
        yield found.path
        return
    with tempfile.NamedTemporaryFile() as copy:
        with found.open() as content:
            shutil.copyfileobj(content, copy)
        copy.flush()
        yield Path(copy.name)

"""One run of `jurat ingest`: list, transfer, withdraw what has vanished, and sum up."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial

from cluster.ingest.manifest import Fields
from cluster.ingest.sources import Listing, SourceFile
from cluster.ingest.transfer import FileChange, Options, Transfer, TransferResult
from cluster.retries import with_retries
from jurat.client import Client, Collection, Document, Readiness
from jurat.infra.names import composed

_UPLOADS_AT_ONCE = 4
# More than this many, and more than this share of a source's documents, is a mass deletion. So is all.
_FEW = 5
_MASS_SHARE = 0.2

Sender = Callable[[Client, str, Transfer, Sequence[SourceFile]], Iterable[list[TransferResult]]]


@dataclass
class IngestSummary:
    collection: str
    dry_run: bool
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    described: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    not_withdrawn: list[str] = field(default_factory=list)
    """Vanished, and kept for the reason in `problems`."""
    elsewhere: list[str] = field(default_factory=list)
    """Ingested from other places, such as this folder before it was moved. A sync leaves them alone."""
    skipped: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    partly_read: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not (self.failed or self.problems)

    @property
    def stored(self) -> set[str]:
        return {*self.added, *self.updated, *self.described, *self.unchanged}

    def add_read_failures(self, readiness: Readiness) -> None:
        stored = self.stored
        for missing in readiness.missing:
            if missing.document in stored and missing.status == "failed":
                self.failed[missing.document] = missing.reason
            elif missing.document in stored and missing.status == "partly_read":
                self.partly_read[missing.document] = missing.reason


def on_threads(
    client: Client, collection: str, transfer: Transfer, found: Sequence[SourceFile]
) -> Iterator[list[TransferResult]]:
    pool = ThreadPoolExecutor(_UPLOADS_AT_ONCE)
    try:
        yield from pool.map(partial(transfer.send_file, client.collection(collection)), found)
    finally:
        pool.shutdown(cancel_futures=True)


def _is_under(source: str | None, root: str) -> bool:
    return f"{source}/".startswith(f"{root}/")


class Importer:
    def __init__(
        self,
        client: Client,
        collection: str,
        listing: Listing,
        described: Mapping[str, Fields],
        options: Options,
    ) -> None:
        self._client = client
        self._collection: Collection = client.collection(collection)
        self._listing = listing
        self._described = described
        self._options = options
        self._known = with_retries(lambda: list(self._collection.documents()))
        self._transfer = Transfer(self._known, described, options)
        self._steps: list[TransferResult] = []
        self.summary = IngestSummary(
            collection, options.dry_run, skipped=listing.skipped, failed=dict(listing.faults)
        )

    def send(self, spread: Sender, advance: Callable[[], None]) -> None:
        first_of: dict[str, SourceFile] = {}
        stored = {it.document for it in self._known}
        for found in self._listing.found:
            name = self._transfer.name_of(found.source, found.name)
            name = name if name in stored else composed(name)
            if first_of.setdefault(name, found) is not found:
                reason = f"{first_of[name].source} has the same name. Ingest this one with a --prefix."
                self._steps.append(TransferResult(found.source, found.source, FileChange.FAILED, reason))
                advance()
        for steps in spread(self._client, self._collection.name, self._transfer, list(first_of.values())):
            self._steps += steps
            advance()
        for step in self._steps:
            if step.change is FileChange.FAILED:
                self.summary.failed[step.document] = step.reason
            else:
                getattr(self.summary, step.change).append(step.document)
        used = {self._transfer.row_of(step.document) for step in self._steps}
        if unused := [row for row in self._described if row not in used]:
            self.summary.problems.append(
                f"{len(unused)} rows of the manifest name no file that was listed, such as {unused[0]!r}."
            )

    def withdraw(self, confirm: Callable[[Sequence[Document]], bool]) -> None:
        """Withdraws the documents that came from the listed places and are no longer there."""
        seen = {step.source for step in self._steps}
        kept = self.summary.stored
        vanished: list[Document] = []
        is_mass = False
        for root in self._listing.roots:
            ours = [
                it
                for it in self._known
                if _is_under(it.source, root) and it.document.startswith(self._options.prefix)
            ]
            gone = [it for it in ours if it.source not in seen and it.document not in kept]
            # What was skipped is still there.
            gone = [
                it for it in gone if not any(_is_under(it.source, each) for each in self._listing.skipped)
            ]
            is_mass |= bool(gone) and (
                len(gone) == len(ours) or len(gone) > max(_FEW, len(ours) * _MASS_SHARE)
            )
            vanished += gone
        self.summary.elsewhere = [
            it.document
            for it in self._known
            if it.source
            and it.document not in kept
            and not any(_is_under(it.source, root) for root in self._listing.roots)
        ]
        names = list(dict.fromkeys(document.document for document in vanished))
        if not vanished:
            return
        if self._listing.faults or any(step.hides_members for step in self._steps):
            self.summary.not_withdrawn = names
            self.summary.problems.append("The listing is incomplete, so nothing was withdrawn.")
        elif is_mass and not confirm(vanished):
            self.summary.not_withdrawn = names
            self.summary.problems.append(
                f"{len(names)} documents have vanished, which is a mass deletion. Add --yes to withdraw them."
            )
        else:
            for name in () if self._options.dry_run else names:
                with_retries(partial(self._collection.delete, name))
            self.summary.withdrawn = names

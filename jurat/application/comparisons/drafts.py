"""Compares two versions that have been read, and cites each change. This is the work for a processor."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path, PurePosixPath

from jurat.application.review.texts import LoadedText
from jurat.capabilities.compute_tasks import ComputeContext
from jurat.capabilities.tasks import TaskText
from jurat.comparison import word_revisions
from jurat.comparison.attribution import attribute, is_new_since
from jurat.comparison.changes import TextChange, compare
from jurat.comparison.source import Comment, Layout, Region, Source
from jurat.documents import Version
from jurat.documents.versions import original_key
from jurat.infra.blobs import Blobs
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import TenantId
from jurat.knowledge.extraction import EmptyFile, Extraction, PlaceKind
from jurat.knowledge.parsing.isolation import IsolatedParser, Limits
from jurat.matters.comparisons import ChangedWords, ComparedVersion, DraftComparison, PassageChange

_RUNNING = re.compile(r"(?:^|, )(?:header|footer)$")
_NOTE = re.compile(
    r"(?:^|, )(?:footnote|endnote|comment|text box|watermark|figure|picture)(?: (?:\d|by |on ).*)?$"
)
_COMMENT = re.compile(r"(?:^|, )comment(?: by (.*)| \d+| on .*)?$")
_LAYOUTS: dict[str, Layout] = {
    "": "text",
    ".txt": "text",
    ".text": "text",
    ".md": "markdown",
    ".markdown": "markdown",
}


@dataclass(frozen=True)
class Original:
    """A version's stored file, and how to read it."""

    tenant: TenantId
    version: Version
    limits: Limits
    ocr: bool

    def content(self, blobs: Blobs) -> bytes:
        return blobs.read(original_key(self.tenant, self.version.version_id), self.version.sha256)

    @contextmanager
    def parser(self) -> Iterator[Callable[[bytes], Extraction]]:
        """Gives a function that reads a form of this file, in a child process and within ingest's limits."""
        with closing(IsolatedParser(self.limits)) as parser, tempfile.TemporaryDirectory() as folder:

            def parse(content: bytes) -> Extraction:
                (path := Path(folder, "file")).write_bytes(content)
                return parser.parse(path, self.version.document, ocr=self.ocr)

            yield parse


@dataclass(frozen=True)
class ReadVersion:
    original: Original
    extraction: Extraction
    is_rejected_form: bool = False

    @cached_property
    def loaded(self) -> LoadedText:
        version, read = self.original.version, self.extraction
        text = TaskText(version.document, read.terms.text, read.gaps)
        return LoadedText(version.version_id, text, read.text_hash, read, frozenset())

    @cached_property
    def source(self) -> Source:
        return source_of(self.original.version.document, self.extraction)

    @property
    def described(self) -> ComparedVersion:
        version = self.original.version
        return ComparedVersion(
            document=version.document,
            collection=version.collection,
            version=version.version,
            version_id=version.version_id,
            text_hash=self.loaded.text_hash,
            is_rejected_form=self.is_rejected_form,
            unread=self.extraction.gaps,
        )


@dataclass(frozen=True)
class Compared:
    comparison: DraftComparison
    changes: Sequence[TextChange]
    """The comparison's changes, with the offsets of their edits."""
    rejected: Extraction | None = None
    """The new file's rejected form, if the comparison cites it."""


def source_of(name: str, read: Extraction) -> Source:
    """Returns a file's text with what the comparison needs to know of its format."""
    asides: list[Region] = []
    comments: list[Comment] = []
    for place in read.places:
        is_outermost = place.kind is PlaceKind.PART and not (asides and place.start < asides[-1].end)
        if is_outermost and _RUNNING.search(place.label):
            asides.append(Region("running", place.start, place.end))
        elif is_outermost and _NOTE.search(place.label):
            asides.append(Region("note", place.start, place.end))
            if comment := _COMMENT.search(place.label):
                comments.append(Comment(comment[1] or "", place.start, place.end))
    layout = _LAYOUTS.get(PurePosixPath(name).suffix.lower(), "paragraphs")
    if any(it.kind is PlaceKind.PAGE and it.start == 0 for it in read.places):
        layout = "pages"
    omitted = [Region(it.kind, it.start, it.end) for it in read.omitted]
    return Source(read.text, layout, asides, omitted, comments)


def read_original(original: Original, context: ComputeContext) -> Extraction:
    with original.parser() as parse:
        return parse(original.content(context.blobs))


def compare_texts(old: ReadVersion, new: ReadVersion) -> Compared:
    """Compares the texts as they were read, with all tracked changes accepted."""
    changes = compare(old.source, new.source)
    comparison = DraftComparison(
        old=old.described,
        new=new.described,
        changes=tuple(_cited(it, old, new) for it in changes),
        tracking="unchecked" if new.extraction.draft else "none",
    )
    return Compared(comparison, changes)


def compare_drafts(old: ReadVersion | None, new: ReadVersion, context: ComputeContext) -> Compared:
    """Compares two versions, or one with its rejected form, and checks the new file's tracked changes."""
    content, revisions = _tracked(new, context.blobs)
    if not revisions:
        if old is None:
            raise InvalidInput(
                f"{new.original.version.document} has no tracked changes that can be rejected, which takes a"
                " DOCX with no password. Name an older version to compare it with."
            )
        return compare_texts(old, new)
    is_new = is_new_since(_tracked(old, context.blobs)[1] if old else ())
    names = {it.author for it in revisions if is_new(it)}
    with new.original.parser() as parse:

        @cache
        def rejecting(authors: frozenset[str]) -> ReadVersion:
            form = word_revisions.resolved(
                content, lambda it: "reject" if it.author in authors and is_new(it) else None
            )
            try:
                read = parse(form) if authors else new.extraction
            except EmptyFile:  # All of its text was inserted.
                read = Extraction(text="")
            return replace(new, extraction=read, is_rejected_form=True)

        found = attribute(old.source if old else None, new.source, names, lambda it: rejecting(it).source)
        rejected = rejecting(frozenset(found.authors))
    was = old or rejected
    comparison = DraftComparison(
        old=was.described,
        new=new.described,
        changes=tuple(_cited(change, was, new, by, untracked) for change, by, untracked in found.changes),
        tracking="checked",
        authors=tuple(found.authors),
        untracked=tuple(_cited(it, was, rejected, untracked=True) for it in found.untracked),
    )
    is_cited = old is None or found.untracked
    return Compared(comparison, [it for it, *_ in found.changes], rejected.extraction if is_cited else None)


def _tracked(read: ReadVersion, blobs: Blobs) -> tuple[bytes, list[word_revisions.Revision]]:
    content = read.original.content(blobs) if read.extraction.draft else b""
    return content, word_revisions.revisions_in(content) if content.startswith(b"PK") else []


def _cited(
    change: TextChange, old: ReadVersion, new: ReadVersion, by: Sequence[str] = (), untracked: bool = False
) -> PassageChange:
    return PassageChange(
        kind=change.kind,
        old=old.loaded.quotation_of_source(*change.old) if change.old else None,
        new=new.loaded.quotation_of_source(*change.new) if change.new else None,
        moved=change.is_moved,
        words=tuple(ChangedWords.model_validate(it._asdict()) for it in change.pieces),
        authors=tuple(by),
        untracked=untracked,
    )

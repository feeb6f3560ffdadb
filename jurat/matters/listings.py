"""Lists the documents of a matter's sources. After the first time it reads only what may have changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Self

from jurat.documents import Collection, Scope, catalogue, changes, renames
from jurat.documents.catalogue import Document
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput, TooLarge
from jurat.infra.ids import CollectionId, DocumentId, VersionId
from jurat.infra.names import composed
from jurat.infra.pagination import PageRequest
from jurat.knowledge.lifecycle import generations
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.readiness import DocumentStatus, ReadStatus, statuses
from jurat.knowledge.views import CollectionRevision
from jurat.matters import documents
from jurat.matters.content import Unread
from jurat.matters.documents import MAX_DOCUMENTS, Examined, MatterDocument
from jurat.matters.matters import Matter, MatterSource
from jurat.security import Lock

_TOO_LARGE = f"A matter may review {MAX_DOCUMENTS:,} documents. Narrow its sources."
_WHOLE_ARCHIVE = (
    "It is an archive that was read as one text, so one file's clause may hide another's lack of it."
    " Upload it again, and each file in it becomes a document."
)
_EVERY_DOCUMENT = PageRequest(limit=MAX_DOCUMENTS)


@dataclass(frozen=True)
class _Listed:
    id: DocumentId | None
    """None if the source names a document that is not there."""
    label: str
    is_chosen: bool
    status: DocumentStatus
    member: MatterDocument | None
    """None if it is absent, excluded or a note."""
    is_settled: bool
    """Whether it has been read and examined, so that only a change to the document can change it."""


@dataclass(frozen=True)
class _Listing:
    revision: CollectionRevision
    by_name: Mapping[str, _Listed]
    is_whole: bool
    """Whether it has the documents outside the source's scope too, which may amend those in it."""


@dataclass(frozen=True)
class MatterDocuments:
    included: Sequence[MatterDocument]
    """The documents that are not excluded, in upload order."""
    excluded: Sequence[str]
    absent: Sequence[Unread]
    notes: Sequence[str]
    """The notes that were written in Jurat. They are the reviewers' own words, and no review reads them."""
    listings: Mapping[CollectionId, _Listing] = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    async def of(
        cls, tx: Transaction, matter: Matter, lock: Lock = Lock.NONE, earlier: Self | None = None
    ) -> Self:
        """`earlier` must be of the same terms, and know of no examination that the transaction does not."""
        drawn = zip(matter.terms.sources, await documents.drawn_on(tx, matter, lock), strict=True)
        sources = [(source, collection) for source, collection in drawn if source.role == "documents"]
        included: list[MatterDocument] = []
        excluded, absent, notes, listings = list[str](), [], list[str](), {}
        for source, collection in sources:
            if collection is None:
                absent.append(Unread(document=source.collection, reason="The collection was deleted."))
                continue
            serving, _ = await generations.active(tx, collection.id)
            prefix = f"{collection.name}/" if len(sources) > 1 else ""
            reader = _SourceReader(tx, matter, source, collection, serving, prefix)
            try:
                listing = await reader.listing(earlier.listings.get(collection.id) if earlier else None)
            except InvalidInput as error:
                # A field that the filter names disappears with the last document that had it.
                absent.append(Unread(document=source.collection, reason=str(error)))
                continue
            listings[collection.id] = listing
            listed = sorted(listing.by_name.values(), key=attrgetter("label"))
            if sum(it.is_chosen for it in included) + sum(it.is_chosen for it in listed) > MAX_DOCUMENTS:
                raise TooLarge(_TOO_LARGE)
            for it in listed:
                if it.member:
                    included.append(it.member)
                elif it.id is None:
                    absent.append(Unread(document=it.label, reason=it.status.why or ""))
                elif it.is_chosen:
                    (excluded if it.status.status is ReadStatus.EXCLUDED else notes).append(it.label)
        return cls(sorted(included, key=attrgetter("uploaded_at")), excluded, absent, notes, listings)


def _narrowed(scope: Scope, names: Sequence[str]) -> Scope:
    if scope.documents is not None:
        wanted = set(map(composed, names))
        names = [it for it in scope.documents if composed(it) in wanted]
    return Scope(documents=list(names), filter=scope.filter)


@dataclass(frozen=True)
class _SourceReader:
    tx: Transaction
    matter: Matter
    source: MatterSource
    collection: Collection
    serving: Generation | None
    prefix: str

    async def listing(self, earlier: _Listing | None) -> _Listing:
        """Lists the documents in scope and, unless the collection is too large, any that may amend them."""
        revision, scope = CollectionRevision.of(self.collection, self.serving), self.source.scope
        if earlier and (names := await self._outdated(earlier, revision)) is not None:
            by_name, chosen = dict(earlier.by_name), _narrowed(scope, names)
            for name in names:
                by_name.pop(name, None)
            around = Scope(documents=names) if earlier.is_whole else chosen
            if (found := await self._read(chosen, around) if names else {}) is not None:
                by_name |= found
                if len(by_name) <= MAX_DOCUMENTS:
                    return _Listing(revision, by_name, earlier.is_whole)
        for around in (Scope(), scope):
            if (found := await self._read(scope, around)) is not None:
                return _Listing(revision, found, is_whole=not around.narrows)
        raise TooLarge(_TOO_LARGE)

    async def _outdated(self, earlier: _Listing, revision: CollectionRevision) -> list[str] | None:
        """Names the documents that may have changed, or returns None if all are to be read again."""
        was = earlier.revision
        # A collection that was too large to list whole may have shrunk.
        if not revision.follows(was) or not (earlier.is_whole or revision.deletions == was.deletions):
            return None
        if (found := await changes.since(self.tx, self.collection, was.documents, was.deletions)) is None:
            return None
        names = {
            *found.changed.values(),
            *(name for name, it in earlier.by_name.items() if not it.is_settled),
        }
        if found.deleted:
            names.update(name for name, it in earlier.by_name.items() if it.id in found.deleted)
        return sorted(names) if len(names) <= MAX_DOCUMENTS else None

    async def _read(self, scope: Scope, around: Scope) -> dict[str, _Listed] | None:
        """Reads the documents in `around`, and chooses those in `scope`. Returns None if too many."""
        tx, collection = self.tx, self.collection
        listed = await catalogue.listed(tx, collection, around, _EVERY_DOCUMENT)
        if listed.next:
            return None
        chosen = {it.name: it for it in await statuses(tx, collection, self.serving, scope, with_damage=True)}
        beside = (
            await statuses(tx, collection, self.serving, around, with_damage=True) if around != scope else []
        )
        by_name = {it.document: it for it in listed.items}
        examined = await documents.examined(tx, self.matter, [it.version_id for it in listed.items])
        former: dict[DocumentId, list[DocumentId]] = {}
        for id, heir in (await renames.former_selves(tx, [it.id for it in listed.items])).items():
            former.setdefault(heir, []).append(id)
        found = {}
        for name, status in ({it.name: it for it in beside} | chosen).items():
            if document := by_name.get(name):
                member = self._member(status, document, examined, former, is_chosen=name in chosen)
                is_unexamined = member and member.is_read and member.language is None
                is_settled = not (status.queued or status.status is ReadStatus.PENDING or is_unexamined)
                found[name] = _Listed(
                    document.id, self.prefix + name, name in chosen, status, member, is_settled
                )
            elif name in chosen and self.source.documents is not None:
                found[name] = _Listed(None, self.prefix + name, True, status, None, is_settled=False)
        return found

    def _member(
        self,
        found: DocumentStatus,
        document: Document,
        examined: Mapping[VersionId, Examined],
        former: Mapping[DocumentId, Sequence[DocumentId]],
        *,
        is_chosen: bool,
    ) -> MatterDocument | None:
        status, label = (
            replace(found, is_original_lost=False, is_being_rebuilt=False),
            self.prefix + found.name,
        )
        is_left_out = document.is_note and not self.matter.terms.names(
            self.source.collection, found.name, label
        )
        if status.status is ReadStatus.EXCLUDED or is_left_out:
            return None
        known = examined.get(document.version_id)
        why = status.why and status.why.removesuffix(" Search uses an earlier version.")
        is_archive = status.status is ReadStatus.READ and catalogue.is_archive_name(status.name)
        return MatterDocument(
            document.id,
            self.collection.name,
            status.name,
            label,
            document.version_id,
            document.uploaded_at,
            status.status,
            _WHOLE_ARCHIVE if is_archive else why,
            known.digest if known else None,
            known.date if known else None,
            known.ordinal if known else None,
            is_chosen,
            known.contract_type if known else None,
            known.language if known else None,
            status.has_hidden_text,
            status.has_omitted_text,
            found.why if found.is_original_lost else None,
            tuple(sorted(former.get(document.id, ()))),
        )

"""Groups a whole collection's documents into families, as a matter groups its own."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from typing import Self, cast
from uuid import UUID

from jurat.capabilities.families.profiles import DocumentProfile, ProposedLink
from jurat.documents import Collection, Scope, catalogue, links, renames
from jurat.documents.links import Link, Relation
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.infra.ids import DocumentId, VersionId
from jurat.infra.pagination import PageRequest
from jurat.knowledge import texts
from jurat.knowledge.lifecycle.generations import Generation
from jurat.knowledge.readiness import DocumentStatus, ReadStatus, statuses
from jurat.matters.documents import MatterDocument
from jurat.matters.families import families_of
from jurat.register import entries
from jurat.register.entries import Placement
from jurat.register.items import ItemStatus

_EVERY_DOCUMENT = PageRequest(limit=2**31)
_ARCHIVE = "It was read as one text. Upload it again, and each file in it becomes a document."

_Proposal = tuple[MatterDocument, Relation, DocumentId | None]


def _for_the_register(state: DocumentStatus) -> DocumentStatus:
    """Returns a status that rests on no earlier version, nor on an archive's contracts run together."""
    if state.served != state.version_id:
        return replace(state, served=None)
    if catalogue.is_archive_name(state.name):
        return replace(state, served=None, queued=False, failure="archive", reason=_ARCHIVE)
    return state


@dataclass(frozen=True)
class CollectionSnapshot:
    documents: Sequence[MatterDocument]
    """The documents that are not excluded, in upload order."""
    inputs: Mapping[VersionId, str]
    """For each version that is read, a digest of its text, its gaps and the extractor."""
    notes: Set[DocumentId]
    """The notes that were written in Jurat, which amend and replace nothing."""
    decided: Sequence[Link]
    """The links that people have confirmed or rejected, here or in a matter."""
    earlier: Mapping[DocumentId, Placement]
    """Each document's place when they were last grouped."""
    renamed: Mapping[DocumentId, int]
    """How many deleted documents each is the heir of."""

    @classmethod
    async def of(
        cls, tx: Transaction, collection: Collection, serving: Generation | None, extractor: str
    ) -> Self:
        listed = (await catalogue.listed(tx, collection, Scope(), _EVERY_DOCUMENT)).items
        states = await statuses(tx, collection, serving, Scope(), with_damage=True)
        by_name = {it.name: _for_the_register(it) for it in states if it.status is not ReadStatus.EXCLUDED}
        documents = [
            MatterDocument(
                id=it.id,
                collection=collection.name,
                name=it.document,
                label=it.document,
                version_id=it.version_id,
                uploaded_at=it.uploaded_at,
                status=state.status,
                why=state.why,
                digest=None,
                date=None,
                ordinal=None,
                is_chosen=True,
            )
            for it in sorted(listed, key=lambda it: it.uploaded_at)
            if (state := by_name.get(it.document))
        ]
        read = {it.version_id: it.why for it in documents if it.is_read}
        hashes = await texts.hashes_under(tx, serving.digest, list(read)) if serving else {}
        # A later parser may give the same text, and know more of which words are struck or hidden.
        reader = extractor, serving and serving.spec.parser
        inputs = {version: digest_of(hashes.get(version), why, reader) for version, why in read.items()}
        found = await links.of_documents(tx, [it.id for it in documents])
        decided = [it for it in found if it.state != "PROPOSED"]
        notes = {it.id for it in listed if it.is_note}
        renamed = Counter((await renames.former_selves(tx, [it.id for it in documents])).values())
        return cls(documents, inputs, notes, decided, await entries.placements(tx, collection.id), renamed)

    @property
    def relatable(self) -> list[MatterDocument]:
        return [it for it in self.documents if it.is_read and it.id not in self.notes]

    def placements(
        self, profiles: Mapping[VersionId, DocumentProfile], proposed: Sequence[ProposedLink]
    ) -> Iterator[Placement]:
        """Yields each document's place. `proposed` refers to the documents by their order in `relatable`."""
        documents = [
            replace(it, digest=profile.digest or None, date=profile.date, ordinal=profile.ordinal)
            if (profile := profiles.get(it.version_id))
            else it
            for it in self.documents
        ]
        for family in families_of(documents, self._links(profiles, proposed)):
            head = family.head
            inputs = digest_of(
                [(it.version_id, self.inputs.get(it.version_id)) for it in family.operative],
                head.id in self.notes,
                # Any member may bring corrections with it.
                sorted((it.document.id, self.renamed[it.document.id]) for it in family.relatives),
            )
            for relative in family.relatives:
                document, link, is_head = relative.document, relative.link, relative.part == "base"
                yield Placement(
                    document_id=document.id,
                    version_id=document.version_id,
                    name=document.name,
                    head_id=head.id,
                    part=relative.part,
                    is_confirmed=not link or link.state == "CONFIRMED",
                    is_copy_of_head=bool(link and relative.part == "duplicate" and link.target_id == head.id),
                    lacks_base=is_head and family.lacks_base,
                    status=cast(ItemStatus, document.status.value),
                    why=document.why,
                    basis=family.basis if is_head else [],
                    inputs=inputs if is_head else "",
                )

    def _links(
        self, profiles: Mapping[VersionId, DocumentProfile], proposed: Sequence[ProposedLink]
    ) -> list[Link]:
        """Returns the decided links, and then the proposals that nobody has decided."""
        read = self.relatable
        proposals: list[_Proposal] = [(read[it.source], it.relation, read[it.target].id) for it in proposed]
        proposals += [(it, "amends", None) for it in read if profiles[it.version_id].is_amendment]
        proposals += self._carried_over()
        known = {(it.source_id, it.relation, it.target_id) for it in self.decided}
        return [
            *self.decided,
            *(
                Link(source.id, relation, target, "", UUID(int=0), "PROPOSED", None, source.uploaded_at)
                for source, relation, target in proposals
                if (source.id, relation, target) not in known
            ),
        ]

    def _carried_over(self) -> Iterator[_Proposal]:
        """Yields the earlier links of documents whose new versions are unread, and so propose none.

        Otherwise an agreement would pass for unamended once its amendment's file could not be read.
        """
        documents = {it.id: it for it in self.documents}
        for placement in self.earlier.values():
            member, head = documents.get(placement.document_id), documents.get(placement.head_id)
            if member and head and not (member.is_read and head.is_read):
                if placement.part == "amends":
                    yield member, "amends", head.id
                elif placement.part == "superseded":
                    yield head, "supersedes", member.id

"""Reads the key terms of a draft's or a product's contracts from their collections' registers."""

import asyncio
from dataclasses import dataclass
from uuid import UUID

from jurat.application.register.service import RegisterService
from jurat.application.register.views import item_of
from jurat.infra.ids import DocumentId
from jurat.infra.pagination import PageRequest
from jurat.matters import documents, matters
from jurat.matters.content import Content
from jurat.register import corrections, entries
from jurat.register.entries import Listed
from jurat.register.items import RegisterItem
from jurat.security import Principal
from jurat.tenancy import AccessControl


@dataclass
class MatterTermsReader:
    access: AccessControl
    register_service: RegisterService

    async def of_rows(self, principal: Principal, name: str, content: Content) -> dict[UUID, RegisterItem]:
        """Returns each row's item, unless the register rests it on other versions than the row has."""
        if not content.rows:
            return {}
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name)
            drawn = zip(matter.terms.sources, await documents.drawn_on(auth.tx, matter), strict=True)
        reviewed = [it.name for source, it in drawn if it and source.role == "documents"]
        # Reading a page starts a register that is new, and waits for it to catch up.
        first = PageRequest(limit=1)
        await asyncio.gather(*(self.register_service.page(principal, it, (), first, None) for it in reviewed))
        heads = [DocumentId(row.id) for row in content.rows]
        async with self.access.reading(principal) as auth:
            await matters.open_matter(auth, name)
            families = await entries.families(auth.tx, heads)
            corrected = await corrections.of_families(auth.tx, heads)
        our_names = content.party.split("; ") if content.party else []

        def items() -> dict[UUID, RegisterItem]:
            found: dict[UUID, RegisterItem] = {}
            for head, row in zip(heads, content.rows, strict=True):
                versions = {it.version_id for it in row.members if it.relation in ("base", "amends")}
                if (
                    (family := families.get(head))
                    and family.is_unchanged
                    and {*family.head.basis} == versions
                ):
                    listed = Listed(head, family.head.version_id, row.document)
                    found[head] = item_of(listed, family, corrected[head], our_names)
            return found

        return await asyncio.to_thread(items)

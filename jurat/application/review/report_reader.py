"""Reads all of a draft or a product for an export, a few rows at a time, and keeps its entries on disk."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

from jurat.application.review.flags import FlagExplainer
from jurat.application.review.texts import TextLoader
from jurat.application.review.views import MatterViews
from jurat.infra.spools import Spool
from jurat.matters.cache import MatterCache
from jurat.matters.content import Entry, ReportData, Validity
from jurat.security import Principal


@dataclass
class ReportReader:
    matter_views: MatterViews
    text_loader: TextLoader
    cache: MatterCache

    async def read(
        self, principal: Principal, name: str, version: int | None, path: Path
    ) -> tuple[ReportData, Mapping[UUID, Entry]]:
        """Returns the report's data without its entries, and those apart, in a file at `path`."""
        spool, flagged = Spool[UUID, Entry](path, Entry), []
        async with self.matter_views.reading(principal, name) as (auth, snapshot):
            tx = auth.tx
            product = None if version is None else await self.cache.product(tx, snapshot, version)
            indexed = product or await self.cache.summary(tx, snapshot)
            async for entries in self.cache.all_entries(tx, snapshot, product):
                ids = [it.id for it in entries]
                await asyncio.to_thread(spool.add, zip(ids, entries, strict=True))
                if any(it.flags for it in entries):
                    flagged.append((ids, replace(await FlagExplainer.of(tx, snapshot, entries), entries=())))
        for ids, explainer in flagged:
            entries = await asyncio.to_thread(list, map(spool.__getitem__, ids))
            explained = await replace(explainer, entries=entries).explained(
                self.text_loader, principal.tenant_id
            )
            await asyncio.to_thread(spool.add, zip(ids, explained, strict=True))
        receipt, validity = (product.receipt, product.validity) if product else (None, Validity.DRAFT)
        return ReportData(
            content=indexed.head, receipt=receipt, validity=validity, as_of=datetime.now(UTC)
        ), spool

"""Recalls a user's facts for a query. A fact yields to an admitted finding on the same point."""

import asyncio
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any

from jurat.application.review.views import MatterViews
from jurat.documents import recall
from jurat.infra.errors import NotFound
from jurat.knowledge.indexing.terms import content_terms
from jurat.matters import products
from jurat.matters.content import Content, Entry
from jurat.memory import facts
from jurat.memory.facts import RememberedFact
from jurat.memory.ranking import MOST_RECALLED, ranked
from jurat.runtime.document_access import recalling
from jurat.security import Principal
from jurat.tenancy import AccessControl

_SAME_POINT = 0.5


def _words(text: str) -> set[str]:
    """Returns content words without figures, which are where two statements on one point differ."""
    return set(content_terms(re.sub(r"\d", " ", text)))


def _admitted_on(fact: RememberedFact, content: Content) -> tuple[float, Entry, str] | None:
    """Returns the finding sharing most words with a fact, among contracts that it names or drew on."""
    columns, said, best = {it.id: it for it in content.columns}, _words(fact.text), None
    rows = {
        row.id: row.document
        for row in content.rows
        if any(
            it.version_id in fact.read or products.is_named_in(it.document, fact.text) for it in row.members
        )
    }
    for entry in content.entries:
        if entry.row in rows and not entry.flags and entry.decision and entry.decision.kind != "reject":
            column, found = columns[entry.column], entry.conclusion
            point = said - _words(PurePosixPath(rows[entry.row]).stem)
            quotes = " ".join(f"“{it.quote[:500]}”" for it in found.citations[:2])
            share = len(point & _words(f"{column.title} {column.question} {quotes}")) / (len(point) or 1)
            if share >= _SAME_POINT and (best is None or share > best[0]):
                verdict = found.value or found.status.replace("_", " ")
                best = share, entry, f"{rows[entry.row]}, {column.title}: {verdict}. {quotes}".strip()
    return best


class MemoryRecall:
    def __init__(self, access: AccessControl, matter_views: MatterViews) -> None:
        self._access = access
        self._matter_views = matter_views

    async def recall(self, principal: Principal, query: str, limit: int) -> dict[str, Any]:
        """Returns `memories`, best first, and `rests_on`, their dependencies for the journal."""
        async with self._access.reading(principal) as auth:
            found = await asyncio.to_thread(
                ranked, await facts.recallable(auth), query, datetime.now(UTC), limit
            )
            read = {version for it in found for version in it.read}
            concerned = (
                await products.latest_on(auth.tx, read, "\n".join(it.text for it in found)) if found else []
            )
        contents = []
        for it in concerned:
            with suppress(NotFound):
                contents.append(
                    (await self._matter_views.report_data(principal, it.name, it.version)).content
                )
        rivals = await asyncio.to_thread(
            lambda: [
                max(
                    filter(None, (_admitted_on(fact, it) for it in contents)),
                    key=lambda it: it[0],
                    default=None,
                )
                for fact in found
            ]
        )
        async with self._access.reading(principal) as auth:
            allowed = await recall.recallable(
                auth, {it for rival in rivals if rival for it in rival[1].basis}
            )
        shown, rests_on = {}, {f"memory:{it.id}": str(it.revision) for it in found} | recalling(read)
        for fact, rival in zip(found, rivals, strict=True):
            said = {"text": fact.text, "admitted": False, "untrusted": fact.untrusted}
            if rival and allowed.issuperset(rival[1].basis):
                shown[rival[2]] = {"text": rival[2], "admitted": True, "untrusted": True}
                rests_on |= recalling(rival[1].basis) | {f"document:{it}": "current" for it in rival[1].basis}
                said["yields_to_admitted"] = True
            shown[fact.text] = said | {"as_of": f"{fact.updated_at:%Y-%m-%d}"}
        return {"memories": list(shown.values())[:MOST_RECALLED], "rests_on": rests_on}

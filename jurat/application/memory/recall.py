"""Recalls a user's facts for a query. A fact yields to an admitted finding on the same point."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from jurat.application.review.views import MatterViews
from jurat.documents import recall
from jurat.infra.errors import NotFound
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.terms import content_terms
from jurat.matters import products
from jurat.matters.content import Content, FamilyMember
from jurat.memory import facts
from jurat.memory.facts import RememberedFact
from jurat.memory.ranking import MOST_RECALLED, ranked
from jurat.runtime.document_access import recall_dependencies
from jurat.security import Principal
from jurat.tenancy import AccessControl

_SAME_POINT = 0.5


def _words(text: str) -> set[str]:
    """Returns content words without figures, which are where two statements on one point differ."""
    return set(content_terms(re.sub(r"\d", " ", text)))


class _Rival(NamedTuple):
    """An admitted finding on the same point as a fact."""

    share: float
    basis: tuple[VersionId, ...]
    text: str


def _rivals(fact: RememberedFact, content: Content) -> Iterator[_Rival]:
    """Yields the findings that share a fact's words, among contracts that it names or drew on."""

    def is_concerned(member: FamilyMember) -> bool:
        return member.version_id in fact.read or products.is_named_in(member.document, fact.text)

    columns, words = {it.id: it for it in content.columns}, _words(fact.text)
    rows = {row.id: row.document for row in content.rows if any(map(is_concerned, row.members))}
    for entry in content.entries:
        if entry.row in rows and not entry.flags and entry.decision and entry.decision.kind != "reject":
            column, found = columns[entry.column], entry.conclusion
            point = words - _words(PurePosixPath(rows[entry.row]).stem)
            quotes = " ".join(f"“{it.terms[:500]}”" for it in found.citations[:2])
            share = len(point & _words(f"{column.title} {column.question} {quotes}")) / (len(point) or 1)
            if share >= _SAME_POINT:
                verdict = found.value or found.status.replace("_", " ")
                text = f"{rows[entry.row]}, {column.title}: {verdict}. {quotes}".strip()
                yield _Rival(share, entry.basis, text)


def _best_rival(fact: RememberedFact, contents: list[Content]) -> _Rival | None:
    rivals = (rival for content in contents for rival in _rivals(fact, content))
    return max(rivals, key=lambda it: it.share, default=None)


@dataclass
class MemoryRecall:
    access: AccessControl
    matter_views: MatterViews

    async def recall(self, principal: Principal, query: str, limit: int) -> dict[str, Any]:
        """Returns `memories`, best first, and `rests_on`, their dependencies for the journal."""
        async with self.access.reading(principal) as auth:
            known = await facts.recallable(auth)
            found = await asyncio.to_thread(ranked, known, query, datetime.now(UTC), limit)
            read = {version for it in found for version in it.read}
            text = "\n".join(it.text for it in found)
            concerned = await products.latest_on(auth.tx, read, text) if found else []
        contents = []
        for matter in concerned:
            with suppress(NotFound):
                product = await self.matter_views.report_data(principal, matter.name, matter.version)
                contents.append(product.content)
        rivals = await asyncio.to_thread(lambda: [_best_rival(fact, contents) for fact in found])
        async with self.access.reading(principal) as auth:
            allowed = await recall.recallable(auth, {it for rival in rivals if rival for it in rival.basis})
        shown, rests_on = (
            {},
            {f"memory:{it.id}": str(it.revision) for it in found} | recall_dependencies(read),
        )
        for fact, rival in zip(found, rivals, strict=True):
            memory = {"text": fact.text, "admitted": False, "untrusted": fact.untrusted}
            if rival and allowed.issuperset(rival.basis):
                shown[rival.text] = {"text": rival.text, "admitted": True, "untrusted": True}
                rests_on |= recall_dependencies(rival.basis) | {
                    f"document:{it}": "current" for it in rival.basis
                }
                memory["yields_to_admitted"] = True
            shown[fact.text] = memory | {"as_of": f"{fact.updated_at:%Y-%m-%d}"}
        return {"memories": list(shown.values())[:MOST_RECALLED], "rests_on": rests_on}

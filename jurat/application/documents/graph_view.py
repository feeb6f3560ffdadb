"""The knowledge graph of a page of documents, for display."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from typing import Protocol

from pydantic import BaseModel

from jurat.application.answers.search import Via
from jurat.application.documents.repairs import on_behalf_of, with_repairs
from jurat.documents import Scope, catalogue, collections, versions
from jurat.infra.ids import VersionId
from jurat.infra.pagination import PageRequest
from jurat.knowledge.queries import GraphTie
from jurat.knowledge.views import Manifest, Views
from jurat.security import Principal
from jurat.tenancy import AccessControl

MOST_DOCUMENTS = 40


class GraphSource(Protocol):
    async def overview(self, manifest: Manifest, versions: Sequence[VersionId]) -> list[GraphTie]: ...


class DrawnEdge(Via, frozen=True, use_attribute_docstrings=True):
    node: str
    """The node that the edge leads to. Documents with an edge to the same node are linked."""
    text_hash: str
    count: int


class GraphView(BaseModel, frozen=True, use_attribute_docstrings=True):
    documents: list[str]
    edges: list[DrawnEdge]
    next: str | None
    """The cursor for the next page of documents."""


@dataclass
class GraphViewService:
    access: AccessControl
    views: Views
    index: GraphSource

    async def view(self, principal: Principal, name: str, scope: Scope, cursor: str | None) -> GraphView:
        draw = partial(self._draw, principal, name, scope, cursor)
        return await with_repairs(on_behalf_of(self.access, principal), draw)

    async def _draw(self, principal: Principal, name: str, scope: Scope, cursor: str | None) -> GraphView:
        async with self.access.reading(principal) as auth:
            collection = await collections.open_collection(auth, name)
            page = await catalogue.listed(auth.tx, collection, scope, PageRequest.at(cursor, MOST_DOCUMENTS))
            names = [it.document for it in page.items]
            view = await self.views.of(auth, collection, Scope(documents=names)) if names else None
            if not (view and view.serving):
                return GraphView(documents=names, edges=[], next=page.next)
            manifest = await self.views.manifest(auth.tx, collection, view.serving)
        ties = await self.index.overview(manifest, sorted(view.coverage.searchable - manifest.hidden))
        # What was deleted or forbidden meanwhile must not be returned.
        async with self.access.reading(principal) as auth:
            await collections.open_collection(auth, name)
            live = await versions.searchable(auth.tx, {it.edge.version_id for it in ties})
        edges = [
            DrawnEdge(
                **asdict(tie.edge),
                document=live[tie.edge.version_id].document,
                node=tie.node,
                text_hash=tie.text_hash,
                count=tie.count,
            )
            for tie in ties
            if tie.edge.version_id in live
        ]
        return GraphView(documents=names, edges=edges, next=page.next)

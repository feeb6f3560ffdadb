"""Comparing two versions, and the drafts that a matter has to compare."""

from typing import Annotated

from fastapi import APIRouter, Query

from jurat.application.comparisons.service import ComparisonRequest, ComparisonService
from jurat.infra.pagination import Page
from jurat.matters.comparisons import DraftComparison, NewDraft
from serve.gateway.requests import MAX_WAIT_S, Caller, Paged, keyed_router

Patience = Annotated[
    float, Query(ge=0, le=MAX_WAIT_S, description="Seconds to wait for a version to be read.")
]


def routes(service: ComparisonService) -> APIRouter:
    router = keyed_router("comparisons")

    @router.post("/comparisons")
    async def compare_versions(
        caller: Caller, body: ComparisonRequest, wait: Patience = 120
    ) -> DraftComparison:
        """Lists what was inserted, deleted, changed and moved between two versions, down to the word."""
        return await service.compare(caller, body, wait)

    @router.get("/matters/{matter}/drafts")
    async def list_new_drafts(caller: Caller, matter: str, paging: Paged) -> Page[NewDraft]:
        """Lists the matter's documents that have an earlier draft, each with the two versions to compare."""
        drafts = await service.positions.new_drafts(caller, matter)
        return paging.page([it for it in drafts if it.document > paging.after], lambda it: it.document)

    return router

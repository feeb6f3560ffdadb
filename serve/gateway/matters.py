"""Matters: what each asks, its documents' links, its reviews, and its findings."""

from typing import Annotated

from fastapi import APIRouter, Depends, Header, Query, Response
from pydantic import BaseModel, Field

from jurat.application.llm.preflight import Preflight
from jurat.application.review.estimates import ReviewEstimate, ReviewEstimator
from jurat.application.review.family_detection import FamilyDetector, LinkDecision, ShownLink
from jurat.application.review.grid_reader import Grid, GridQuery, GridReader, ListedFinding
from jurat.application.review.grids import Selection
from jurat.application.review.start import TOKEN_BUDGET, ReviewStarter
from jurat.application.review.views import MatterView, MatterViews, PlaybookChoice
from jurat.infra.pagination import Page
from jurat.matters import columns, matters
from jurat.matters.columns import NewClaim, NewQuestion
from jurat.matters.matters import MatterTerms
from jurat.tenancy import AccessControl
from serve.gateway.assignments import ByReviewer
from serve.gateway.requests import Caller, Key, Paged, Reading, Wait, Writing, keyed_router
from serve.gateway.runs import Started

Product = Annotated[
    int | None, Query(ge=1, lt=2**31, description="An admitted version. By default, the draft.")
]
IfMatch = Annotated[
    str | None,
    Header(
        description="The `ETag` of `GET /terms`. If the terms have changed since, the request is refused."
    ),
]
Selected = Annotated[Selection, Depends()]


class Added(BaseModel, frozen=True):
    id: str


class ReviewOrder(BaseModel, frozen=True, extra="forbid"):
    token_budget: int = Field(default=TOKEN_BUDGET, ge=1, le=100_000_000)


class ReportOrder(ReviewOrder, frozen=True):
    brief: str = Field(default="", max_length=4000, description="Who it is for, and what they care about.")


def routes(
    access: AccessControl,
    matter_views: MatterViews,
    grid_reader: GridReader,
    family_detector: FamilyDetector,
    review_starter: ReviewStarter,
    review_estimator: ReviewEstimator,
    preflight: Preflight,
) -> APIRouter:
    router = keyed_router("matters")

    @router.put("/matters/{matter}")
    async def save_matter(
        caller: Caller, matter: str, body: MatterTerms, if_match: IfMatch = None
    ) -> MatterView:
        return await matter_views.save(caller, matter, body, if_match)

    @router.get("/matters")
    async def list_matters(
        auth: Reading, paging: Paged, collection: str | None = None
    ) -> Page[matters.ListedMatter]:
        """Lists the matters, or only those that draw or have drawn on `collection`."""
        return await matters.listed(auth, paging, collection)

    @router.get("/matters/{matter}")
    async def read_matter(caller: Caller, matter: str, wait: Wait = 0) -> MatterView:
        return await matter_views.view(caller, matter, wait)

    @router.get("/matters/{matter}/terms")
    async def read_terms(auth: Reading, matter: str, response: Response) -> MatterTerms:
        terms = (await matters.open_matter(auth, matter)).terms
        response.headers["ETag"] = f'"{terms.digest}"'
        return terms

    @router.delete("/matters/{matter}", status_code=204)
    async def delete_matter(auth: Writing, matter: str) -> None:
        await matters.delete(auth, matter)

    @router.post("/matters/{matter}/questions", status_code=201)
    async def add_question(caller: Caller, matter: str, body: NewQuestion) -> Added:
        await preflight.check(caller, "matter", body.question)
        async with access.writing(caller) as auth:
            return Added(id=await columns.add(auth, matter, body))

    @router.post("/matters/{matter}/claims", status_code=201)
    async def add_claim(caller: Caller, matter: str, body: NewClaim) -> Added:
        await preflight.check(caller, "matter", body.claim)
        async with access.writing(caller) as auth:
            return Added(id=await columns.add(auth, matter, body))

    @router.delete("/matters/{matter}/columns/{column}", status_code=204)
    async def remove_column(auth: Writing, matter: str, column: str) -> None:
        await columns.remove(auth, matter, column)

    @router.post("/matters/{matter}/playbooks", status_code=204)
    async def choose_playbook(caller: Caller, matter: str, body: PlaybookChoice) -> None:
        """Chooses the playbook of one contract. The next review applies it."""
        await matter_views.choose_playbook(caller, matter, body)

    @router.get("/matters/{matter}/links")
    async def list_links(caller: Caller, matter: str, paging: Paged, wait: Wait = 0) -> Page[ShownLink]:
        return paging.slice(await matter_views.links(caller, matter, wait))

    @router.post("/matters/{matter}/links", status_code=204)
    async def decide_link(caller: Caller, matter: str, body: LinkDecision) -> None:
        await family_detector.decide(caller, matter, body)

    @router.post("/matters/{matter}/estimate")
    async def estimate_review(caller: Caller, matter: str, wait: Wait = 0) -> ReviewEstimate:
        """Says what the next review would send to a chat model, and its price. It calls no chat model."""
        return await review_estimator.estimate(caller, matter, wait)

    @router.post("/matters/{matter}/reviews", status_code=202)
    async def start_review(
        caller: Caller, matter: str, body: ReviewOrder | None = None, key: Key = None
    ) -> Started:
        return Started(id=await review_starter.start(caller, "review", matter, key, **dict(body or {})))

    @router.post("/matters/{matter}/reports", status_code=202)
    async def start_report(
        caller: Caller, matter: str, body: ReportOrder | None = None, key: Key = None
    ) -> Started:
        return Started(id=await review_starter.start(caller, "report", matter, key, **dict(body or {})))

    @router.get("/matters/{matter}/grid")
    async def read_grid(
        caller: Caller,
        matter: str,
        selection: Selected,
        wanted: ByReviewer,
        paging: Paged,
        product: Product = None,
        wait: Wait = 0,
    ) -> Grid:
        return await grid_reader.grid(caller, GridQuery(matter, product, selection, wanted, paging, wait))

    @router.get("/matters/{matter}/findings")
    async def list_findings(
        caller: Caller,
        matter: str,
        selection: Selected,
        wanted: ByReviewer,
        paging: Paged,
        product: Product = None,
        wait: Wait = 0,
    ) -> Page[ListedFinding]:
        return await grid_reader.findings(caller, GridQuery(matter, product, selection, wanted, paging, wait))

    return router

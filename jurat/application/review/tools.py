"""Matters as built-in tools. Each writes only to Jurat's own records, and can safely be repeated."""

from collections.abc import Callable
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.application.exports.options import ReportOptions
from jurat.application.review.deliveries import DeliveryService
from jurat.application.review.human_decisions import DecisionService
from jurat.application.review.publication import Format
from jurat.application.review.report_steps import ReportSteps
from jurat.application.review.review_steps import READING_WAIT_S, ReviewSteps
from jurat.application.review.sections import ReportSection
from jurat.application.review.start import ReviewStarter
from jurat.application.review.views import MatterViews
from jurat.matters.admission import AdmissionRequest
from jurat.tools import EffectClass, Tool, ToolContext, ToolSpec
from jurat.tools.typed_tool import ArgumentsModel, ToolHandler, TypedTool


class _OfMatter(BaseModel, frozen=True, extra="forbid"):
    matter: str


class _Admission(_OfMatter, AdmissionRequest, frozen=True):
    pass


class _Rows(_OfMatter, frozen=True):
    rows: list[UUID | Literal["matter"]]


class _Brief(_OfMatter, frozen=True):
    brief: str = Field(default="", max_length=4000)


class _Section(_OfMatter, frozen=True):
    section: ReportSection
    place: int = Field(ge=0, le=1000)


class _Failure(BaseModel, frozen=True):
    index: int = Field(ge=0, le=1000)
    error: str


class _Closing(_OfMatter, frozen=True):
    sections: list[ReportSection]
    results: list[UUID | None]
    failed: list[_Failure]


class _Letter(_OfMatter, ReportOptions, frozen=True):
    version: int = Field(ge=1, lt=2**31)
    to: list[str]
    format: Format


def matter_tools(
    matter_views: MatterViews,
    review_steps: ReviewSteps,
    report_steps: ReportSteps,
    decision_service: DecisionService,
    delivery_service: DeliveryService,
    review_starter: ReviewStarter,
) -> list[Tool]:
    tools: list[Tool] = []

    def tool(
        shape: type[ArgumentsModel], description: str = "", *, writes: bool = True
    ) -> Callable[[ToolHandler[ArgumentsModel]], None]:
        """Registers a tool. One with no description is for Jurat's own graphs, and is hidden from models."""

        def register(work: ToolHandler[ArgumentsModel]) -> None:
            effect = EffectClass.IDEMPOTENT_WRITE if writes else EffectClass.READ_ONLY
            schema, timeout_s = shape.model_json_schema(), 20 * READING_WAIT_S
            spec = ToolSpec(
                work.__name__, "1", description, schema, effect, timeout_s, offered=bool(description)
            )
            tools.append(TypedTool(spec, shape, work))

        return register

    @tool(_OfMatter, "Starts the review of a matter as a run of its own, and returns that run's id.")
    async def start_review(context: ToolContext, given: _OfMatter) -> Any:
        run = await review_starter.start(context.principal, "review", given.matter, context.key)
        return {"run": str(run)}

    @tool(
        _OfMatter,
        "Says how a matter stands: its readiness, its findings, and what blocks admission.",
        writes=False,
    )
    async def matter_status(context: ToolContext, given: _OfMatter) -> Any:
        view = await matter_views.view(context.principal, given.matter)
        return view.model_dump(mode="json", exclude={"columns", "terms"})

    @tool(_Admission, "Admits a matter whose findings people have decided, and returns the receipt.")
    async def admit_matter(context: ToolContext, given: _Admission) -> Any:
        receipt = await decision_service.admit(context.principal, given.matter, given, context.key, context)
        return receipt.model_dump(mode="json") | {"rests_on": {f"receipt:{receipt.id}": "held"}}

    @tool(_OfMatter, writes=False)
    async def review_plan(context: ToolContext, given: _OfMatter) -> Any:
        return await review_steps.plan(context, given.matter)

    @tool(_Rows)
    async def review_rows(context: ToolContext, given: _Rows) -> Any:
        rows = [it if isinstance(it, UUID) else None for it in given.rows]
        return await review_steps.review(context, given.matter, rows)

    @tool(_Brief, writes=False)
    async def report_plan(context: ToolContext, given: _Brief) -> Any:
        return [it.model_dump() for it in await report_steps.plan(context, given.matter, given.brief)]

    @tool(_Section)
    async def report_section(context: ToolContext, given: _Section) -> Any:
        return str(await report_steps.write(context, given.matter, given.section, given.place))

    @tool(_Closing)
    async def report_close(context: ToolContext, given: _Closing) -> Any:
        titles = dict(enumerate(it.title for it in given.sections))
        failed = {it.index: (titles[it.index], it.error) for it in given.failed if it.index in titles}
        await report_steps.close(context, given.matter, [it for it in given.results if it], failed)
        return {
            "written": [title for place, title in titles.items() if place not in failed],
            "failed": [{"title": title, "error": error} for title, error in failed.values()],
        }

    @tool(_Letter)
    async def product_letter(context: ToolContext, given: _Letter) -> Any:
        return await delivery_service.letter(
            context.principal, given.matter, given.version, given.to, given.format, options=given
        )

    return tools

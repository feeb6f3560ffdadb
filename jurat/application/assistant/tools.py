"""The platform as the assistant's tools. They act as the user, and reach only the user's own runs."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.application.assistant.turns import SESSION
from jurat.application.review.start import ReviewStarter
from jurat.application.runs.service import RunService
from jurat.assistant import profiles, schedules, times
from jurat.assistant.schedules import NewSchedule, Schedule
from jurat.documents import collections, recall
from jurat.infra.errors import NotFound
from jurat.infra.ids import RunId
from jurat.infra.pagination import PageRequest
from jurat.matters import matters
from jurat.runtime import agents, runs
from jurat.runtime.document_access import recall_dependencies
from jurat.runtime.messages import text_of
from jurat.tenancy import AccessControl
from jurat.tools import EffectClass, Tool, ToolContext, ToolFailed, ToolSpec
from jurat.tools.typed_tool import ArgumentsModel, ToolHandler, TypedTool

View = Literal[
    "home",
    "inbox",
    "library",
    "ask",
    "matters",
    "playbooks",
    "reports",
    "studio",
    "runs",
    "memory",
    "schedules",
]
_NAMED = PageRequest(limit=30)


class _Nothing(BaseModel, frozen=True, extra="forbid"):
    pass


class _OfRun(_Nothing, frozen=True):
    run: UUID


class _OfMatter(_Nothing, frozen=True):
    matter: str


class _Report(_OfMatter, frozen=True):
    brief: str = Field(default="", max_length=4000)


class _Opening(_Nothing, frozen=True):
    view: View


class _OfSchedule(_Nothing, frozen=True):
    schedule: UUID


def _summary(schedule: Schedule) -> dict[str, Any]:
    due = schedule.due_at and times.shown(schedule.due_at, schedule.time_zone)
    fields = {"id", "name", "cron", "agent", "instruction"}
    return {"next": due, **schedule.model_dump(mode="json", include=fields)}


def assistant_tools(
    access: AccessControl, review_starter: ReviewStarter, run_service: RunService
) -> list[Tool]:
    tools: list[Tool] = []

    def tool(
        shape: type[ArgumentsModel],
        description: str,
        *,
        writes: bool = False,
        trusted: bool = True,
        checker: ToolHandler[ArgumentsModel] | None = None,
    ) -> Callable[[ToolHandler[ArgumentsModel]], None]:
        def register(work: ToolHandler[ArgumentsModel]) -> None:
            effect = EffectClass.IDEMPOTENT_WRITE if writes else EffectClass.READ_ONLY
            schema = shape.model_json_schema()
            spec = ToolSpec(
                work.__name__, "1", description, schema, effect, 600, trusted_output=trusted, offered=False
            )
            tools.append(TypedTool(spec, shape, work, checker))

        return register

    @tool(_Nothing, "The assistant's name and persona, the time, and the names of what the user has.")
    async def jurat_about(context: ToolContext, _: _Nothing) -> Any:
        async with access.reading(context.principal) as auth:
            profile = await profiles.of(auth)
            return {
                "your_name": profile.name,
                "your_persona": profile.persona,
                "user": context.principal.user,
                "now": times.shown(datetime.now(UTC), profile.time_zone),
                "time_zone": profile.time_zone or "Not set. Ask the user for it before you make a schedule.",
                # A small model would take the key of a null for a name.
                **({"usual_collection": profile.collection} if profile.collection else {}),
                "some_collections": [it.name for it in (await collections.listed(auth, _NAMED)).items],
                "some_matters": [it.name for it in (await matters.listed(auth, _NAMED)).items],
                "some_agents": [it.name for it in (await agents.listed(auth, _NAMED)).items],
            }

    @tool(_Nothing, "Lists the user's latest runs, the newest first, without the turns of this conversation.")
    async def jurat_list_runs(context: ToolContext, _: _Nothing) -> Any:
        async with access.reading(context.principal) as auth:
            found = await runs.own(auth, but_session=SESSION, most=20)
        return [asdict(it) | {"id": str(it.id), "created_at": it.created_at.isoformat()} for it in found]

    @tool(_OfRun, "Gives the status and the output of one of the user's runs.", trusted=False)
    async def jurat_read_run(context: ToolContext, given: _OfRun) -> Any:
        run = RunId(given.run)
        async with access.reading(context.principal) as auth:
            if not await runs.own(auth, among=[run]):
                raise runs.absent(run)
        view = await run_service.view(context.principal, run)
        read = await run_service.read_by(context.principal, run)
        async with access.reading(context.principal) as auth:
            if len(await recall.recallable(auth, read)) < len(read):
                raise ToolFailed(
                    f"The run is {view.status}. It read a document that may no longer be recalled."
                )
        result = {"status": view.status.value, "error": view.error, "output": text_of(view.output)}
        return result | {"rests_on": recall_dependencies(read)}

    @tool(_OfMatter, "Starts the review of a matter, as a run.", writes=True)
    async def jurat_start_review(context: ToolContext, given: _OfMatter) -> Any:
        run = await review_starter.start(context.principal, "review", given.matter, context.key)
        return {"run": str(run)}

    @tool(_Report, "Starts a report on a reviewed matter, as a run.", writes=True)
    async def jurat_start_report(context: ToolContext, given: _Report) -> Any:
        run = await review_starter.start(
            context.principal, "report", given.matter, context.key, brief=given.brief
        )
        return {"run": str(run)}

    @tool(_Opening, "Opens a view in the user's console.")
    async def jurat_open_view(_: ToolContext, given: _Opening) -> Any:
        return {"view": given.view}

    async def check_schedule(context: ToolContext, given: NewSchedule) -> None:
        async with access.reading(context.principal) as auth:
            await schedules.check(auth, given)

    @tool(NewSchedule, "Makes a schedule, for one time or for many.", writes=True, checker=check_schedule)
    async def jurat_create_schedule(context: ToolContext, given: NewSchedule) -> Any:
        async with access.writing(context.principal) as auth:
            return _summary(await schedules.create(auth, given, context.key))

    @tool(_Nothing, "Lists the user's schedules, the soonest first.")
    async def jurat_list_schedules(context: ToolContext, _: _Nothing) -> Any:
        async with access.reading(context.principal) as auth:
            return [_summary(it) for it in (await schedules.listed(auth, PageRequest())).items]

    @tool(_OfSchedule, "Cancels one of the user's schedules, by its id.", writes=True)
    async def jurat_cancel_schedule(context: ToolContext, given: _OfSchedule) -> Any:
        try:
            async with access.writing(context.principal) as auth:
                await schedules.cancel(auth, given.schedule)
        except NotFound:
            return "The user has no such schedule, or has it no longer."
        return "It is cancelled."

    return tools

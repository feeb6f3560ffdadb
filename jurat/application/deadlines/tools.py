"""The assistant's tools for listing deadlines and making reminders."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from pydantic import BaseModel, Field

from jurat.application.deadlines.answers import DeadlineSummary, named_in
from jurat.application.deadlines.reminders import ReminderService
from jurat.application.deadlines.service import now_for
from jurat.application.documents.tool_arguments import collection_for
from jurat.deadlines.date_ranges import DateRange
from jurat.deadlines.items import LEAD_DAYS, MAX_DOCUMENTS, LeadDays, NewReminder
from jurat.deadlines.requests import DeadlineQuestion
from jurat.deadlines.timetable import Timetable
from jurat.deadlines.wording import DeadlineWords
from jurat.infra.phrases import Language
from jurat.runtime.document_access import recall_dependencies
from jurat.tools import EffectClass, Tool, ToolContext, ToolSpec
from jurat.tools.typed_tool import TypedTool


class _OfContracts(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    collection: str | None = None
    """By default, the user's usual or only one."""
    about: str = Field(default="", max_length=4000)
    """Words that name a party, a file or a type of contract. By default it is about every contract."""


class _Listing(_OfContracts, frozen=True):
    start: date | None = None
    """Today by default."""
    end: date | None = None
    """With none, each contract's next deadlines are given."""


class _Reminding(_OfContracts, frozen=True):
    lead_days: LeadDays = LEAD_DAYS
    language: Language = "en"


def _result(lines: list[str], timetables: Sequence[Timetable]) -> dict[str, Any]:
    reply = "\n".join(lines)
    named = (
        member.version_id for it in timetables if it.item.document in reply for member in it.item.members
    )
    return {"reply": reply, "rests_on": recall_dependencies(named)}


def deadline_tools(service: ReminderService) -> list[Tool]:
    async def contracts(
        context: ToolContext, given: _OfContracts
    ) -> tuple[str, Sequence[Timetable], list[Timetable], date]:
        """Returns the collection's name, its contracts, those that were named, and the user's date."""
        async with service.access.reading(context.principal) as auth:
            name = (await collection_for(auth, given.collection)).name
        await service.register.await_job(context.principal, name, None)
        async with service.access.reading(context.principal) as auth:
            every = await service.timetables.of(auth, await collection_for(auth, name))
            return name, every, named_in(given.about, every), (await now_for(auth)).date()

    async def list_deadlines(context: ToolContext, given: _Listing) -> Any:
        _, every, named, today = await contracts(context, given)
        days = DateRange(given.start or today, given.end) if given.end else None
        summary = DeadlineSummary(today, DeadlineWords(), quotes=False)
        summary.write(DeadlineQuestion(days), named or every)
        return _result(summary.lines or [summary.say("none")], every)

    async def create_reminder(context: ToolContext, given: _Reminding) -> Any:
        collection, every, named, today = await contracts(context, given)
        documents, say = [it.item.document for it in named], DeadlineWords(given.language)
        # More than a reminder can name are as well served by one for every contract.
        documents = documents if len(documents) <= MAX_DOCUMENTS else []
        wanted = NewReminder(lead_days=given.lead_days, documents=documents or None, language=given.language)
        async with service.access.writing(context.principal) as auth:
            made = await service.create(auth, collection, wanted)
        subject = say.listed(documents) or say("every_contract", collection)
        lines = [say("will_remind", say.listed(made.lead_days), subject)]
        lines += [say("cannot_send", made.problem)] if made.problem else []
        summary = DeadlineSummary(today, say, quotes=False, most=5, lines=lines)
        summary.write(DeadlineQuestion(None), named or every)
        return _result(summary.lines, every)

    def spec(name: str, description: str, shape: type[BaseModel], effect: EffectClass) -> ToolSpec:
        return ToolSpec(name, "1", description, shape.model_json_schema(), effect, 600, offered=False)

    listing = "Lists which contracts renew, expire or need notice, with their dates."
    reminding = "Has the user reminded, by mail or callback, some days before contracts' deadlines."
    return [
        TypedTool(
            spec("jurat_list_deadlines", listing, _Listing, EffectClass.READ_ONLY), _Listing, list_deadlines
        ),
        TypedTool(
            spec("jurat_create_reminder", reminding, _Reminding, EffectClass.IDEMPOTENT_WRITE),
            _Reminding,
            create_reminder,
        ),
    ]

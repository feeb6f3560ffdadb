"""Starts the assistant's turns. Each is a run in the user's continuing session."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from jurat.application.assistant import graphs
from jurat.application.assistant.graphs import TurnMode
from jurat.application.assistant.wording import phrase
from jurat.application.deadlines.answers import words_for
from jurat.application.deadlines.service import now_for
from jurat.application.runs.service import RunRequest, RunService
from jurat.assistant import profiles
from jurat.deadlines import requests
from jurat.documents import collections
from jurat.effects.runners import presence
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import RunId
from jurat.infra.names import check_text
from jurat.infra.pagination import PageRequest
from jurat.matters import matters
from jurat.models.chat import ModelGateway, ModelRole
from jurat.security import Principal
from jurat.tenancy import AccessControl

SESSION = "assistant"
MAX_CHARACTERS = 4000


@dataclass
class TurnService:
    access: AccessControl
    run_service: RunService
    models: ModelGateway

    async def start(
        self, principal: Principal, message: str, mode: TurnMode, key: str | None = None
    ) -> RunId:
        if not check_text("A message", message, MAX_CHARACTERS).strip():
            raise InvalidInput("The message is blank.")
        request = await self.request(principal, message, mode)
        return await self.run_service.start(principal, request.model_copy(update={"session": SESSION}), key)

    async def suggest_time_zone(self, principal: Principal, zone: str) -> None:
        """Takes the zone of the user's own computer as theirs, unless they have one."""
        async with self.access.reading(principal) as auth:
            if (await profiles.of(auth)).time_zone:
                return
        async with self.access.writing(principal) as auth:
            await profiles.fill_time_zone(auth, zone)

    async def request(self, principal: Principal, message: str, mode: TurnMode) -> RunRequest:
        role: ModelRole = "voice" if mode is TurnMode.SPOKEN else "chat"
        has_model = await self.models.has(principal.tenant_id, role)
        async with self.access.reading(principal) as auth:
            if has_model:
                graph = graphs.chat_graph(
                    mode,
                    has_runner=await presence.of(auth) is not None,
                    has_matter=bool((await matters.listed(auth, PageRequest(limit=1))).items),
                )
                return RunRequest(graph=graph, input={"message": message})
            chosen = (await profiles.of(auth)).collection
            listed = [] if chosen else (await collections.listed(auth, PageRequest())).items
            now = await now_for(auth)
        names = [chosen] if chosen else [it.name for it in listed]
        given = {"question": message, "documents": None, "collection": names[0] if names else None}
        return RunRequest(graph=_graph_without_model(message, mode, len(names), now), input=given)


def _graph_without_model(message: str, mode: TurnMode, collections: int, now: datetime) -> dict[str, Any]:
    wanted, say = requests.reminder_in(message, now), words_for(message)
    if wanted and mode is TurnMode.SCHEDULED:
        if not requests.question_in(message, now.date()):
            return graphs.REPEATING_GRAPH
        wanted = None
    if wanted and wanted.is_to_stop:
        return graphs.fixed_reply_graph(say("how_to_stop"))
    if wanted == requests.ReminderRequest():
        return graphs.fixed_reply_graph(phrase("no_reminder", message) + say("say_when"))
    if collections != 1 and not (wanted and wanted.lead_days is None):
        lack = phrase("no_choice" if collections else "no_documents", message)
        return graphs.fixed_reply_graph(phrase("no_reminder", message) + lack if wanted else lack)
    return graphs.reminder_graph(wanted, str(now.tzinfo), say) if wanted else graphs.QUOTING_GRAPH

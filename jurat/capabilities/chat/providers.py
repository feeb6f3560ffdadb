"""The providers that use a chat model, one for each capability.

The model reads every part of the texts and only points: code locates each quotation and checks each figure.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace

from jurat.capabilities.authorities import chat as authorities_chat
from jurat.capabilities.chat import cells
from jurat.capabilities.chat.model_calls import Chat, ModelTaskRunner
from jurat.capabilities.chat.windows import WindowedTexts
from jurat.capabilities.definitions import Capability, check
from jurat.capabilities.disputes import chat as disputes_chat
from jurat.capabilities.events import chat as events_chat
from jurat.capabilities.evidence import chat as evidence_chat
from jurat.capabilities.tasks import Candidate, Task

_PROVIDERS: dict[Capability, Callable[[WindowedTexts, ModelTaskRunner], Awaitable[list[Candidate]]]] = {
    Capability.CLAUSE_REVIEW: cells.review_clauses,
    Capability.QUESTION: cells.answer_questions,
    Capability.STATEMENT_CHECK: cells.check_statements,
    Capability.EVENTS: events_chat.extract,
    Capability.TIMELINE: events_chat.align,
    Capability.DISPUTES: disputes_chat.identify,
    Capability.EVIDENCE: evidence_chat.weigh,
    Capability.STATUTES: authorities_chat.choose_articles,
    Capability.CASES: authorities_chat.choose_cases,
}


async def provide(capability: Capability, task: Task, chat: Chat, instructions: str) -> list[Candidate]:
    """Runs a capability's chat provider, and raises `Nonconforming` if the model is unusable.

    `instructions` is the prompt named after the capability.
    """
    task = replace(task, asks=tuple(it.bare() for it in task.asks), playbook=())
    sources = await asyncio.to_thread(WindowedTexts, task)
    return check(capability, task, await _PROVIDERS[capability](sources, ModelTaskRunner(chat, instructions)))

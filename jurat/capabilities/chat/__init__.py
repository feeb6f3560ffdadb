"""The providers that use a chat model, one for each capability.

The model reads every part of the texts and only points: code locates each quotation and checks each figure.
"""

import asyncio
from collections.abc import Awaitable, Callable

from jurat.capabilities.chat import authorities, cells, disputes, events, evidence
from jurat.capabilities.chat.asking import Chat, Reader
from jurat.capabilities.chat.sources import Sources
from jurat.capabilities.meanings import Capability, check
from jurat.capabilities.tasks import Offer, Task

__all__ = ["Chat", "provide"]


_PROVIDERS: dict[Capability, Callable[[Sources, Reader], Awaitable[list[Offer]]]] = {
    Capability.CLAUSE_REVIEW: cells.review_clauses,
    Capability.QUESTION: cells.answer_questions,
    Capability.STATEMENT_CHECK: cells.check_statements,
    Capability.EVENTS: events.extract,
    Capability.TIMELINE: events.align,
    Capability.DISPUTES: disputes.identify,
    Capability.EVIDENCE: evidence.weigh,
    Capability.STATUTES: authorities.choose_articles,
    Capability.CASES: authorities.choose_cases,
}


async def provide(capability: Capability, task: Task, chat: Chat, instructions: str) -> list[Offer]:
    """`instructions` is the prompt named after the capability. An unusable model raises `Nonconforming`."""
    sources = await asyncio.to_thread(Sources, task)
    return check(capability, task, await _PROVIDERS[capability](sources, Reader(chat, instructions)))

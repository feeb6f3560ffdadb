"""The providers that use a chat model, one for each capability.

The model only points: code locates each quotation and checks each figure.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from jurat.capabilities.authorities import chat as authorities_chat
from jurat.capabilities.chat import cells
from jurat.capabilities.chat.clause_sides import with_sides
from jurat.capabilities.chat.disagreements import compared
from jurat.capabilities.chat.limits import SMALL_CONTEXT, USUAL_LIMITS, RequestLimits
from jurat.capabilities.chat.model_calls import Chat, ModelTaskRunner, RequestCounter
from jurat.capabilities.chat.nearest import nearest_sentences
from jurat.capabilities.chat.windows import WindowedTexts
from jurat.capabilities.definitions import DEFINITIONS, Capability, InvalidResult, check
from jurat.capabilities.disputes import chat as disputes_chat
from jurat.capabilities.events import chat as events_chat
from jurat.capabilities.evidence import chat as evidence_chat
from jurat.capabilities.tasks import Candidate, Shortlist, Task
from jurat.knowledge.indexing.terms import readable
from jurat.models.chat.errors import RequestUnfit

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


async def provide(
    capability: Capability,
    task: Task,
    chat: Chat,
    instructions: str,
    limits: RequestLimits = USUAL_LIMITS,
    shortlists: Mapping[str, Shortlist] = {},
) -> list[Candidate]:
    """Runs a capability's chat provider, and raises `InvalidResult` if the model is unusable.

    `instructions` is the prompt named after the capability. An ask with no shortlist meets the whole text.
    """

    async def read(within: RequestLimits) -> list[Candidate]:
        sources = await asyncio.to_thread(WindowedTexts, _bare(task), instructions, within, shortlists)
        return await _PROVIDERS[capability](sources, ModelTaskRunner(chat, instructions, within))

    try:
        candidates = await read(limits)
    except RequestUnfit:
        if limits.context_tokens or not any(it.passages for it in shortlists.values()):
            raise
        candidates = await read(replace(limits, context_tokens=SMALL_CONTEXT))
    if DEFINITIONS[capability].offers == "one for each ask":
        candidates = await asyncio.to_thread(_checked, capability, task, candidates, shortlists)
    return check(capability, task, candidates)


async def count_prompts(
    capability: Capability,
    task: Task,
    instructions: str,
    limits: RequestLimits,
    shortlists: Mapping[str, Shortlist],
) -> list[int]:
    """Returns the estimated tokens of each prompt that `provide` sends, whatever the model replies."""
    counter = RequestCounter(instructions, limits)
    sources = await asyncio.to_thread(WindowedTexts, _bare(task), instructions, limits, shortlists)
    with suppress(InvalidResult):
        await _PROVIDERS[capability](sources, counter)
    return counter.prompts


def _bare(task: Task) -> Task:
    return replace(task, asks=tuple(it.bare() for it in task.asks), playbook=())


def _checked(
    capability: Capability, task: Task, candidates: list[Candidate], shortlists: Mapping[str, Shortlist]
) -> list[Candidate]:
    """Holds each ask's finding against the contract's grammar, the approved wording and the local finding."""
    if capability is Capability.CLAUSE_REVIEW:
        candidates = with_sides(task, candidates)
    found = {
        ask.id: compared(ask, it, shortlists[ask.id].finding) if ask.id in shortlists else it
        for ask, it in zip(task.asks, candidates, strict=True)
    }
    bare = [ask for ask in task.asks if not (found[ask.id].spans or found[ask.id].nearest)]
    for id, nearest in nearest_sentences([readable(it.text) for it in task.texts], bare).items():
        found[id] = found[id].model_copy(update={"nearest": nearest})
    return list(found.values())

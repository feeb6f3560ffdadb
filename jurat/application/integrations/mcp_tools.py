"""The tools of Jurat's MCP server: search, answers and its own agents."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from pydantic import BaseModel, Field

from jurat.application.answers.for_agents import for_agent
from jurat.application.answers.search import AnswerRequest, QueryText, SearchRequest, SearchService
from jurat.application.answers.service import AnswerService
from jurat.application.runs.service import RunRequest, RunService
from jurat.documents import collections
from jurat.infra.ids import RunId
from jurat.infra.pagination import PageRequest
from jurat.runtime import agents
from jurat.security import Principal
from jurat.tenancy import AccessControl

_WAIT_S = 50
_MOST_LISTED = PageRequest(limit=1000)


class _Nothing(BaseModel, frozen=True, extra="forbid"):
    pass


class _InCollection(_Nothing, frozen=True):
    collection: str
    documents: list[str] | None = Field(default=None, max_length=1000, description="Only these, by name.")


class _Search(_InCollection, frozen=True):
    query: QueryText
    limit: int = Field(default=5, ge=1, le=100)


class _Question(_InCollection, frozen=True):
    question: QueryText


class _Start(_Nothing, frozen=True):
    agent: str
    input: Any = Field(default=None, description="A message, or the object that the agent takes.")
    session: str | None = Field(default=None, description="Runs with the same one share a history.")
    idempotency_key: str | None = Field(
        default=None, description="A repeat with the same one starts nothing."
    )


class _Run(_Nothing, frozen=True):
    id: UUID


@dataclass(frozen=True)
class McpServerTool:
    description: str
    takes: type[BaseModel]
    call: Callable[[Principal, Any], Awaitable[object]]
    only_reads: bool = True


def mcp_tools_of(
    access: AccessControl,
    search_service: SearchService,
    answer_service: AnswerService,
    run_service: RunService,
) -> dict[str, McpServerTool]:
    """Builds the MCP tools, by name. None of them decides an approval: that is for a person."""

    async def catalogue(principal: Principal, _: _Nothing) -> object:
        async with access.reading(principal) as auth:
            found = await collections.listed(auth, _MOST_LISTED), await agents.listed(auth, _MOST_LISTED)
        return {"collections": found[0].items, "agents": [agent.name for agent in found[1].items]}

    async def search(principal: Principal, asked: _Search) -> object:
        request = SearchRequest(query=asked.query, limit=asked.limit, documents=asked.documents)
        return for_agent(await search_service.search(principal, asked.collection, request), with_ranks=True)

    async def answer(principal: Principal, asked: _Question) -> object:
        request = AnswerRequest(question=asked.question, documents=asked.documents)
        return for_agent(await answer_service.answer(principal, asked.collection, request))

    async def start(principal: Principal, asked: _Start) -> object:
        request = RunRequest(agent=asked.agent, input=asked.input, session=asked.session)
        return await run_service.start_and_wait(principal, request, asked.idempotency_key, _WAIT_S)

    async def follow(principal: Principal, asked: _Run) -> object:
        return await run_service.view(principal, RunId(asked.id), _WAIT_S)

    return {
        "list": McpServerTool(
            "Lists the collections of documents, and the saved agents.", _Nothing, catalogue
        ),
        "search": McpServerTool(
            "Finds passages, with their sources, and says what has not been read.", _Search, search
        ),
        "answer": McpServerTool(
            "Answers a question from a collection, with citations, or abstains.", _Question, answer
        ),
        "run_agent": McpServerTool(
            "Starts a saved agent, which may act on other systems. If the run has not ended, use get_run.",
            _Start,
            start,
            only_reads=False,
        ),
        "get_run": McpServerTool("Waits a while for a run, and gives its status and output.", _Run, follow),
    }

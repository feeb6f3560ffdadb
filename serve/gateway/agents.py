"""Saved agents, the format of graphs, and sessions."""

from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field, Json

from jurat.application.runs import renames
from jurat.application.runs.service import GraphSource, RunService
from jurat.infra.pagination import Page
from jurat.memory import Turn, sessions
from jurat.runtime import agents
from jurat.runtime.graphs import Graph
from serve.gateway.requests import Caller, LookingUp, Paged, Reading, Replaces, Writing, keyed_router
from serve.gateway.tenancy import NewName


class Definition(BaseModel, frozen=True, extra="forbid"):
    graph: GraphSource
    space: str | None = None


class GraphDraft(BaseModel, frozen=True, extra="forbid"):
    graph: GraphSource


class GraphCheck(BaseModel, frozen=True):
    fault: str | None = Field(description="One that lies in a node begins `Node 'ID'`.")


class SavedAgent(BaseModel, frozen=True, from_attributes=True):
    name: str
    space: str
    version: int
    graph: Json[dict[str, Any]]
    created_at: datetime


def routes(run_service: RunService) -> APIRouter:
    router = keyed_router("agents")

    @router.get("/graph-schema")
    async def read_graph_schema() -> dict[str, Any]:
        return Graph.model_json_schema()

    @router.post("/graph-checks")
    async def check_graph(caller: Caller, body: GraphDraft) -> GraphCheck:
        return GraphCheck(fault=await run_service.check(caller, body.graph))

    @router.put("/agents/{name}")
    async def save_agent(
        caller: Caller, name: str, body: Definition, replaces: Replaces = None
    ) -> SavedAgent:
        saved = await run_service.save_agent(caller, name, body.graph, body.space, replaces)
        return SavedAgent.model_validate(saved)

    @router.get("/agents")
    async def list_agents(auth: Reading, paging: Paged) -> Page[SavedAgent]:
        page = await agents.listed(auth, paging)
        return Page(list(map(SavedAgent.model_validate, page.items)), page.next)

    @router.get("/agents/{name}")
    async def read_agent(
        look_up: LookingUp, name: str, version: Annotated[int | None, Query(ge=1, lt=2**31)] = None
    ) -> SavedAgent:
        return SavedAgent.model_validate(await look_up(agents.open_agent, name, version))

    @router.patch("/agents/{name}")
    async def rename_agent(auth: Writing, name: str, body: NewName) -> SavedAgent:
        """Renames an agent. Its versions and its schedules follow."""
        return SavedAgent.model_validate(await renames.rename_agent(auth, name, body.name))

    @router.delete("/agents/{name}", status_code=204)
    async def delete_agent(auth: Writing, name: str) -> None:
        await agents.delete(auth, name)

    @router.get("/sessions")
    async def list_sessions(auth: Reading, paging: Paged) -> Page[sessions.Session]:
        return await sessions.listed(auth, paging)

    @router.get("/sessions/{name}")
    async def list_turns(auth: Reading, name: str, paging: Paged) -> Page[Turn]:
        return await sessions.turns(auth, name, paging)

    @router.delete("/sessions/{name}", status_code=204)
    async def delete_session(auth: Writing, name: str) -> None:
        await sessions.delete(auth, name)

    return router

"""Capabilities and their evaluations; playbooks and what they learn."""

import asyncio
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from jurat.application.review.calling import Call, Calling, Described, Result
from jurat.application.review.grading import Graded, Grading, Trial
from jurat.application.review.teaching import Learning, Lesson, Teaching
from jurat.capabilities import playbook_versions
from jurat.capabilities.meanings import Capability
from jurat.capabilities.playbook_versions import Listed, Saved
from jurat.evaluation import records
from jurat.evaluation.records import Evaluation
from jurat.infra.paging import Page
from jurat.security import Action
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


class PlaybookSource(BaseModel, frozen=True, extra="forbid"):
    playbook: dict[str, Any] | str = Field(description="An object, or the text of a YAML file.")


def routes(gate: Gate, calling: Calling, grading: Grading, teaching: Teaching) -> APIRouter:
    router = keyed_router("capabilities")

    @router.get("/capabilities")
    async def list_capabilities(caller: Caller, task: str = "general") -> Page[Described]:
        return Page(await calling.described(caller, task), None)

    @router.post("/capabilities/{capability}/calls")
    async def call_capability(caller: Caller, capability: Capability, body: Call) -> Page[Result]:
        return Page(await calling.call(caller, capability, body), None)

    @router.post("/capabilities/{capability}/evaluations")
    async def evaluate(caller: Caller, capability: Capability, body: Trial) -> Graded:
        return await grading.evaluate(caller, capability, body)

    @router.get("/evaluations")
    async def list_evaluations(caller: Caller, window: Paged) -> Page[Evaluation]:
        async with gate.reading(caller) as acting:
            return await records.listed(acting, window)

    @router.get("/playbooks")
    async def list_playbooks(caller: Caller, window: Paged) -> Page[Listed]:
        async with gate.reading(caller) as acting:
            return await playbook_versions.listed(acting, window)

    @router.get("/playbooks/{name}")
    async def read_playbook(caller: Caller, name: str) -> Saved:
        async with gate.reading(caller) as acting:
            acting.authorize(Action.READ)
            return await playbook_versions.current(acting.tx, name)

    @router.put("/playbooks/{name}")
    async def save_playbook(caller: Caller, name: str, body: PlaybookSource) -> Saved:
        source, playbook = await asyncio.to_thread(playbook_versions.read, body.playbook)
        async with gate.writing(caller) as acting:
            return await playbook_versions.save(acting, name, source, playbook)

    @router.delete("/playbooks/{name}", status_code=204)
    async def delete_playbook(caller: Caller, name: str) -> None:
        await teaching.forget(caller, name)

    @router.post("/playbooks/{name}/lessons")
    async def teach_playbook(caller: Caller, name: str, body: Lesson | None = None) -> Learning:
        return await teaching.learn(caller, name, body or Lesson())

    return router

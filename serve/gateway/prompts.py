"""The tenant's prompt registry."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from jurat.infra.pagination import Page
from jurat.models import prompts
from jurat.tenancy import Gate
from serve.gateway.requests import Caller, Paged, keyed_router


class PromptText(BaseModel, frozen=True, extra="forbid"):
    text: str


class Activation(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    version: str


class Split(BaseModel, frozen=True, extra="forbid"):
    shares: dict[str, int] = Field(description="Percentages by version.")


def routes(gate: Gate) -> APIRouter:
    router = keyed_router("prompts")

    @router.get("/prompts")
    async def list_prompts(caller: Caller, window: Paged) -> Page[prompts.Prompt]:
        async with gate.reading(caller) as acting:
            return await prompts.listed(acting, window)

    @router.get("/prompts/{name}")
    async def describe_prompt(caller: Caller, name: str) -> prompts.Prompt:
        async with gate.reading(caller) as acting:
            return await prompts.describe(acting, name)

    @router.post("/prompts/{name}/versions", status_code=201)
    async def save_prompt(caller: Caller, name: str, body: PromptText) -> prompts.PromptVersion:
        """Saves a version of a prompt. The same text gives the same version, so a repeat is harmless."""
        async with gate.writing(caller) as acting:
            return await prompts.save(acting, name, body.text)

    @router.get("/prompts/{name}/versions/{version}")
    async def read_prompt(caller: Caller, name: str, version: str) -> prompts.PromptVersion:
        async with gate.reading(caller) as acting:
            return await prompts.read(acting, name, version)

    @router.get("/prompts/{name}/diff", response_class=PlainTextResponse)
    async def diff_prompt(caller: Caller, name: str, old: str, new: str) -> str:
        async with gate.reading(caller) as acting:
            return await prompts.diff(acting, name, old, new)

    @router.post("/prompts/{name}/activate")
    async def activate_prompt(caller: Caller, name: str, body: Activation) -> prompts.Prompt:
        async with gate.writing(caller) as acting:
            return await prompts.activate(acting, name, {body.version: 100})

    @router.post("/prompts/{name}/split")
    async def split_prompt(caller: Caller, name: str, body: Split) -> prompts.Prompt:
        async with gate.writing(caller) as acting:
            return await prompts.activate(acting, name, body.shares)

    @router.post("/prompts/{name}/rollback")
    async def roll_back_prompt(caller: Caller, name: str) -> prompts.Prompt:
        async with gate.writing(caller) as acting:
            return await prompts.roll_back(acting, name)

    return router

"""The tenant's prompt registry."""

from fastapi import APIRouter
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field

from jurat.infra.pagination import Page
from jurat.models import prompts
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, keyed_router


class PromptText(BaseModel, frozen=True, extra="forbid"):
    text: str


class Activation(BaseModel, frozen=True, extra="forbid", coerce_numbers_to_str=True):
    version: str


class Split(BaseModel, frozen=True, extra="forbid"):
    shares: dict[str, int] = Field(description="Percentages by version.")


def routes(access: AccessControl) -> APIRouter:
    router = keyed_router("prompts")

    @router.get("/prompts")
    async def list_prompts(caller: Caller, window: Paged) -> Page[prompts.Prompt]:
        async with access.reading(caller) as auth:
            return await prompts.listed(auth, window)

    @router.get("/prompts/{name}")
    async def describe_prompt(caller: Caller, name: str) -> prompts.Prompt:
        async with access.reading(caller) as auth:
            return await prompts.describe(auth, name)

    @router.post("/prompts/{name}/versions", status_code=201)
    async def save_prompt(caller: Caller, name: str, body: PromptText) -> prompts.PromptVersion:
        """Saves a version of a prompt. The same text gives the same version, so a repeat is harmless."""
        async with access.writing(caller) as auth:
            return await prompts.save(auth, name, body.text)

    @router.get("/prompts/{name}/versions/{version}")
    async def read_prompt(caller: Caller, name: str, version: str) -> prompts.PromptVersion:
        async with access.reading(caller) as auth:
            return await prompts.read(auth, name, version)

    @router.get("/prompts/{name}/diff", response_class=PlainTextResponse)
    async def diff_prompt(caller: Caller, name: str, old: str, new: str) -> str:
        async with access.reading(caller) as auth:
            return await prompts.diff(auth, name, old, new)

    @router.post("/prompts/{name}/activate")
    async def activate_prompt(caller: Caller, name: str, body: Activation) -> prompts.Prompt:
        async with access.writing(caller) as auth:
            return await prompts.activate(auth, name, {body.version: 100})

    @router.post("/prompts/{name}/split")
    async def split_prompt(caller: Caller, name: str, body: Split) -> prompts.Prompt:
        async with access.writing(caller) as auth:
            return await prompts.activate(auth, name, body.shares)

    @router.post("/prompts/{name}/rollback")
    async def roll_back_prompt(caller: Caller, name: str) -> prompts.Prompt:
        async with access.writing(caller) as auth:
            return await prompts.roll_back(auth, name)

    return router

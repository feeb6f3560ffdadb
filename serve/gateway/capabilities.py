"""Capabilities and their evaluations; playbooks and what they learn."""

import asyncio
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from jurat.application.review import playbook_renames
from jurat.application.review.capability_calls import (
    CapabilityCall,
    CapabilityCaller,
    CapabilityDescription,
    CapabilityResult,
)
from jurat.application.review.item_trials import ItemTrial, ItemTrialRequest, try_item
from jurat.application.review.qualification import (
    QualificationRequest,
    QualificationResult,
    QualificationService,
)
from jurat.application.review.training import Learning, PlaybookTrainer, TrainingRequest
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import coverage, shipped_models, versions
from jurat.capabilities.playbooks.coverage import DescribedPlaybook, ListedPlaybook
from jurat.capabilities.playbooks.shipped_models import ShippedModel
from jurat.capabilities.playbooks.versions import SavedPlaybook
from jurat.capabilities.providers import LEARNING
from jurat.evaluation import records
from jurat.evaluation.records import Evaluation
from jurat.infra.pagination import Page
from jurat.security import Action
from jurat.tenancy import AccessControl
from serve.gateway.requests import Caller, Paged, Reading, Replaces, Writing, keyed_router
from serve.gateway.tenancy import NewName


class PlaybookSource(BaseModel, frozen=True, extra="forbid"):
    playbook: dict[str, Any] | str = Field(description="An object, or the text of a YAML file.")


def routes(
    access: AccessControl,
    capability_caller: CapabilityCaller,
    qualification_service: QualificationService,
    playbook_trainer: PlaybookTrainer,
) -> APIRouter:
    router = keyed_router("capabilities")

    @router.get("/capabilities")
    async def list_capabilities(caller: Caller, task: str = "general") -> Page[CapabilityDescription]:
        return Page(await capability_caller.described(caller, task), None)

    @router.post("/capabilities/{capability}/calls")
    async def call_capability(
        caller: Caller, capability: Capability, body: CapabilityCall
    ) -> Page[CapabilityResult]:
        return Page(await capability_caller.call(caller, capability, body), None)

    @router.post("/capabilities/{capability}/evaluations")
    async def evaluate(
        caller: Caller, capability: Capability, body: QualificationRequest
    ) -> QualificationResult:
        return await qualification_service.evaluate(caller, capability, body)

    @router.get("/evaluations")
    async def list_evaluations(auth: Reading, paging: Paged) -> Page[Evaluation]:
        return await records.listed(auth, paging)

    @router.get("/shipped-models")
    async def list_shipped_models(auth: Reading) -> Page[ShippedModel]:
        auth.authorize(Action.READ)
        return Page([it for capability in LEARNING for it in shipped_models.in_use(capability)], None)

    @router.get("/playbooks")
    async def list_playbooks(auth: Reading, paging: Paged) -> Page[ListedPlaybook]:
        return await coverage.listed(auth, paging)

    @router.get("/playbooks/{name}")
    async def read_playbook(auth: Reading, name: str) -> DescribedPlaybook:
        auth.authorize(Action.READ)
        return await coverage.described(auth.tx, name)

    @router.put("/playbooks/{name}")
    async def save_playbook(
        caller: Caller, name: str, body: PlaybookSource, replaces: Replaces = None
    ) -> SavedPlaybook:
        source, playbook = await asyncio.to_thread(versions.read, body.playbook)
        async with access.writing(caller) as auth:
            return await versions.save(auth, name, source, playbook, replaces)

    @router.patch("/playbooks/{name}")
    async def rename_playbook(auth: Writing, name: str, body: NewName) -> SavedPlaybook:
        """Renames a playbook. Its matters, what it has learned and its evaluations follow."""
        return await playbook_renames.rename_playbook(auth, name, body.name)

    @router.delete("/playbooks/{name}", status_code=204)
    async def delete_playbook(caller: Caller, name: str) -> None:
        await playbook_trainer.forget(caller, name)

    @router.post("/playbooks/{name}/trials")
    async def try_playbook_item(caller: Caller, name: str, body: ItemTrialRequest) -> ItemTrial:
        return await try_item(access, capability_caller.provider_runner, caller, name, body)

    @router.post("/playbooks/{name}/lessons")
    async def teach_playbook(caller: Caller, name: str, body: TrainingRequest | None = None) -> Learning:
        return await playbook_trainer.learn(caller, name, body or TrainingRequest())

    return router

"""Estimates what a matter's next review will send to a chat model, and what that will cost."""

from dataclasses import dataclass, replace
from uuid import UUID

from pydantic import BaseModel

from jurat.application.review.family_detection import FamilyDetector
from jurat.application.review.provider_runner import ProviderRunner
from jurat.application.review.review_state import ReviewState
from jurat.billing.tariffs import tariff_of
from jurat.matters import columns, matters
from jurat.matters.columns import OF_LAW, ColumnSpec
from jurat.matters.drafts import Draft
from jurat.matters.families import Family
from jurat.models.chat import UsageContext
from jurat.models.chat import providers as chat_models
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl

MOST_MEASURED = 20


class ReviewEstimate(BaseModel, frozen=True, use_attribute_docstrings=True):
    model: str | None = None
    """The chat model that is asked first. Null if the review can use none."""
    requests: int = 0
    """It leaves out second attempts, and the requests of a timeline or of disputes that depend on replies."""
    prompt_tokens: int = 0
    """At three bytes a token, which is more than most models count."""
    credits: int | None = None
    """The price of the prompts. Null for a model with no price, such as the tenant's own."""
    most_reply_credits: int | None = None
    """What the replies would add if each were as long as the model may make it."""
    contracts: int = 0
    """How many contracts the chat model will read."""
    measured: int = 0
    """On how many of them the prompts were counted. The rest are taken to be like those."""
    pending: int = 0
    """How many documents are still being read, and are not counted."""


@dataclass
class ReviewEstimator:
    access: AccessControl
    family_detector: FamilyDetector
    provider_runner: ProviderRunner

    async def estimate(self, principal: Principal, name: str, wait: float = 0) -> ReviewEstimate:
        """Builds the review's prompts for a sample of the contracts that need work, and sends none."""
        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            chain = await chat_models.chain(auth.tx, "chat")
            if not chain or matter.terms.provider not in ("auto", "chat"):
                return ReviewEstimate()
            sold = None if chain[0].tenant_id else chain[0].name
            price = (await tariff_of(auth.tx, principal.tenant_id, sold)).price
        await self.family_detector.await_job(principal, name, wait)
        state, draft = await self._open(principal, name)
        families = state.snapshot.families
        due = {row: specs for row in state.snapshot.playbooks if (specs := _for_chat(state, draft, row))}
        sample = _sample([*due])
        prompts = [it for row in sample for it in await self._prompts(state, row, [families[row]], due[row])]
        scaled = [(prompts, len(due) / max(len(sample), 1))]
        of_matter, some = _for_chat(state, draft, None), [families[it] for it in _sample([*families])]
        if of_law := [it for it in of_matter if it.capability in OF_LAW]:
            scaled.append((await self._prompts(state, None, [], of_law), 1))
        if others := [it for it in of_matter if it.capability not in OF_LAW]:
            scaled.append((await self._prompts(state, None, some, others), len(families) / len(some)))
        requests = round(sum(len(each) * scale for each, scale in scaled))
        tokens = round(sum(sum(each) * scale for each, scale in scaled))
        return ReviewEstimate(
            model=chain[0].name,
            requests=requests,
            prompt_tokens=tokens,
            credits=price and price.cost(tokens, 0),
            most_reply_credits=price and price.cost(0, requests * chain[0].max_output_tokens),
            contracts=len(due),
            measured=len(sample),
            pending=state.snapshot.coverage.pending,
        )

    async def _open(self, principal: Principal, name: str) -> tuple[ReviewState, Draft]:
        async def usage_context() -> UsageContext:
            return UsageContext(principal.tenant_id, principal.user_id)

        async with self.access.reading(principal) as auth:
            matter = await matters.open_matter(auth, name, Action.WRITE)
            # The review will do the same, and store it.
            if await columns.asks_nothing(auth.tx, matter):
                terms = matter.terms.model_copy(update={"playbook_by_type": True})
                matter = replace(matter, stored_terms=terms.model_dump_json())
            draft = await Draft.of(auth.tx, matter, with_text=False)
            return await ReviewState.of(auth.tx, principal, usage_context, draft.snapshot), draft

    async def _prompts(
        self, state: ReviewState, row: UUID | None, families: list[Family], specs: list[ColumnSpec]
    ) -> list[int]:
        runner = self.provider_runner
        material = await state.material(runner.text_loader, row, families)
        calls = await state.calls(runner, row, material, specs)
        return [it for _, call in calls for it in await runner.count_prompts(*call)]


def _for_chat(state: ReviewState, draft: Draft, row: UUID | None) -> list[ColumnSpec]:
    choices = (
        (it, state.by.choose(state.selector(it.capability, row), it.ask)) for it in state.due(draft, row)
    )
    return [spec for spec, choice in choices if choice and choice.provider.kind == "chat"]


def _sample(rows: list[UUID]) -> list[UUID]:
    count = min(len(rows), MOST_MEASURED)
    return [rows[len(rows) * at // count] for at in range(count)]

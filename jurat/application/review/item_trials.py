"""Tries one playbook item, saved or not, on a pasted clause. Nothing is stored, and no chat model is used."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, StringConstraints, model_validator

from jurat.application.review.provider_runner import ProviderRunner
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import versions
from jurat.capabilities.playbooks.schema import PlaybookItem, read_playbook
from jurat.capabilities.playbooks.wording import SideNames, side_names
from jurat.capabilities.providers import Kind, ProviderSelector
from jurat.capabilities.tasks import FindingStatus, Severity, Side, Task, TaskText
from jurat.infra.errors import NotFound
from jurat.infra.names import check_name
from jurat.security import Action, Principal
from jurat.tenancy import AccessControl
from jurat.text.characters import HAN_RUN
from jurat.text.reading import Reading

_Called = Annotated[str, StringConstraints(strip_whitespace=True, max_length=50, pattern=r'^[^\n"“”]*$')]


class ItemTrialRequest(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    item: str = Field(max_length=200)
    """The item's id."""
    clause: str = Field(max_length=20_000, pattern=r"\S")
    party: _Called = ""
    """What the clause calls our party, such as `Customer` or `甲方`."""
    other_party: _Called = ""
    """What it calls the other. It is needed unless the text introduces the parties, or has both roles."""
    playbook: dict[str, Any] | str | None = None
    """A draft to take the item from, as an object or YAML. By default, the saved playbook."""

    @model_validator(mode="after")
    def _names_two_sides(self) -> Self:
        if self.other_party and self.party.casefold() in ("", self.other_party.casefold()):
            raise ValueError("`other_party` needs a `party` with another name")
        return self


class ApprovedWording(BaseModel, frozen=True, use_attribute_docstrings=True):
    fallback: int | None
    """The fallback that it is for. Null for the position."""
    says: str
    wording: str
    is_filled: bool
    """False if it needs a name that is not known. It then still has `{us}` and `{them}`."""


class ItemTrial(BaseModel, frozen=True, use_attribute_docstrings=True):
    status: FindingStatus
    position_met: bool | None
    fallback: int | None
    binds: Side | None
    benefits: Side | None
    summary: str
    quotes: list[str]
    provider: Kind
    severity: Severity | None
    """Null if the item has no position."""
    wordings: list[ApprovedWording]
    comment: str


async def try_item(
    access: AccessControl, runner: ProviderRunner, principal: Principal, name: str, request: ItemTrialRequest
) -> ItemTrial:
    """Judges a clause as a review would without a chat model, and fills in the item's approved wording."""
    async with access.reading(principal) as auth:
        auth.authorize(Action.WRITE)
        selector = await ProviderSelector.of(auth.tx, Capability.CLAUSE_REVIEW, check_name("playbook", name))
        if request.playbook is None:
            playbook = (await versions.current(auth.tx, name)).playbook
    if request.playbook is not None:
        playbook = await asyncio.to_thread(read_playbook, request.playbook)
    if (item := playbook.item_for(request.item)) is None:
        ids = ", ".join(it.id for it in playbook.items[:60])
        raise NotFound(f"The playbook has no item {request.item!r}. It has: {ids}.")
    local = replace(selector, providers=[it for it in selector.providers if it.kind != "chat"])
    choice = local.choose(item, "auto")
    assert choice, "The rules cover every item."
    opening, our_names = _opening(request), (request.party,) if request.party else ()
    task = Task((TaskText("clause", opening + request.clause),), (item,), our_names)
    [result] = await runner.by_local(principal.tenant_id, Capability.CLAUSE_REVIEW, choice.provider, task)
    names = await asyncio.to_thread(lambda: side_names(Reading(task.texts[0].text), our_names))
    return ItemTrial(
        **result.model_dump(include={"status", "position_met", "fallback", "binds", "benefits", "summary"}),
        quotes=[task.quote(it) for it in result.spans if it.start >= len(opening)],
        provider=choice.provider.kind,
        severity=item.severity if item.position else None,
        wordings=_wordings_of(item, names),
        comment=item.comment,
    )


def _opening(request: ItemTrialRequest) -> str:
    """Returns a sentence that introduces the two sides, since a clause by itself does not."""
    if not request.other_party:
        return ""
    names = request.party, request.other_party
    if HAN_RUN.search(request.clause):
        return "本合同由天一有限公司（以下简称“{}”）与地二有限公司（以下简称“{}”）订立。\n\n".format(*names)
    quoted = (f'the "{it[4:]}"' if it.lower().startswith("the ") else f'"{it}"' for it in names)
    return "This Agreement is made between Aaa Ltd ({}) and Bbb Ltd ({}).\n\n".format(*quoted)


def _wordings_of(item: PlaybookItem, names: SideNames) -> list[ApprovedWording]:
    return [
        ApprovedWording(
            fallback=number or None,
            says=position.says,
            wording=(words := names.fill(position.wording)) or position.wording,
            is_filled=words is not None,
        )
        for number, position in enumerate([item.position, *item.fallbacks])
        if position and position.wording
    ]

"""Says which of a playbook's items and statements have a model, and whose it is."""

from dataclasses import dataclass
from typing import Literal

from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks import learned_models, shipped_models, versions
from jurat.capabilities.playbooks.schema import starters
from jurat.capabilities.playbooks.versions import SavedPlaybook
from jurat.capabilities.statement_check.wording import meaning_of
from jurat.infra.database import Transaction
from jurat.infra.pagination import Page, PageRequest
from jurat.security import AuthorizedTransaction

Origin = Literal["learned", "shipped"]
"""`learned` is the tenant's own model, and `shipped` came with Jurat."""


@dataclass(frozen=True)
class ModelCoverage:
    items: dict[str, Origin | None]
    """The model of each item, by its id. An item with none goes by its wording."""
    statements: dict[str, Origin]


@dataclass(frozen=True)
class ListedPlaybook:
    name: str
    version: int
    models: ModelCoverage


@dataclass(frozen=True)
class DescribedPlaybook(SavedPlaybook):
    models: ModelCoverage
    is_starter: bool
    """Whether it ships with Jurat, even if it has been edited since. A starter keeps its name."""


async def described(tx: Transaction, name: str) -> DescribedPlaybook:
    saved = await versions.current(tx, name)
    return DescribedPlaybook(
        **vars(saved), models=await _coverage_of(tx, saved), is_starter=name in starters()
    )


async def listed(auth: AuthorizedTransaction, paging: PageRequest) -> Page[ListedPlaybook]:
    names = await versions.names(auth, paging)
    found = filter(None, [await versions.find(auth.tx, name) for name in names.items])
    return Page(
        [ListedPlaybook(it.name, it.version, await _coverage_of(auth.tx, it)) for it in found], names.next
    )


async def _coverage_of(tx: Transaction, saved: SavedPlaybook) -> ModelCoverage:
    items: dict[str, Origin | None] = {}
    own = await learned_models.of_playbook(tx, saved.name, Capability.CLAUSE_REVIEW)
    for item in saved.playbook.items:
        if any(model.meanings.get(item.id) == item.meaning for model in own):
            items[item.id] = "learned"
        else:
            items[item.id] = (
                "shipped" if shipped_models.covering(Capability.CLAUSE_REVIEW, [item.meaning]) else None
            )
    statements: dict[str, tuple[str, Origin]] = {}
    for shipped in shipped_models.in_use(Capability.STATEMENT_CHECK):
        if shipped.serves(saved.name, saved.playbook):
            statements |= {meaning_of(words): (words, "shipped") for words in shipped.statements}
    for model in await learned_models.of_playbook(tx, saved.name, Capability.STATEMENT_CHECK):
        statements |= {meaning: (words, "learned") for words, meaning in model.meanings.items()}
    return ModelCoverage(items, dict(statements.values()))

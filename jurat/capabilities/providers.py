"""Lists a capability's providers for a task, and chooses one for each ask by their evaluations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from jurat.capabilities.definitions import DEFINITIONS, Capability
from jurat.capabilities.playbooks import learned_models
from jurat.capabilities.playbooks.learned_models import LearnedModel
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Ask
from jurat.evaluation import records
from jurat.evaluation.records import Evaluation
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.models import prompts
from jurat.models.chat import providers as chat_models

Kind = Literal["learned", "chat", "rules"]
Wanted = Literal["auto"] | Kind

# Raise one when that code's results change. Its earlier evaluations then no longer count.
_CODE: dict[Kind, int] = {"learned": 2, "chat": 1, "rules": 2}


@dataclass(frozen=True)
class CapabilityProvider:
    kind: Kind
    version: str
    model: LearnedModel | None = None
    instructions: str = ""

    def covers(self, ask: Ask) -> bool:
        return not self.model or (
            isinstance(ask, PlaybookItem) and self.model.meanings.get(ask.id) == ask.meaning
        )


@dataclass(frozen=True)
class ProviderChoice:
    provider: CapabilityProvider
    score: float | None
    """The provider's evaluation score. None unless it is qualified."""
    recall: float | None


def version_of(capability: Capability, kind: Kind, *parts: object) -> str:
    return ".".join(
        map(str, [DEFINITIONS[capability].version, _CODE[kind], *[digest_of(*parts)[:12]][: len(parts)]])
    )


def as_tried(item: PlaybookItem) -> str:
    """Returns a digest of everything in an item that steers the search for its clause."""
    return digest_of(item.model_dump(exclude={"position", "aliases"}, exclude_defaults=True))[:16]


@dataclass(frozen=True)
class ProviderSelector:
    """The providers of one capability for one task, in the order in which unqualified ones are preferred."""

    providers: Sequence[CapabilityProvider]
    evaluations: Sequence[Evaluation]

    @classmethod
    async def of(cls, tx: Transaction, capability: Capability, task: str) -> Self:
        learned = await learned_models.of_playbook(tx, task) if capability is Capability.CLAUSE_REVIEW else []
        providers = [
            CapabilityProvider("learned", version_of(capability, "learned", it.id), it) for it in learned
        ]
        if chain := await chat_models.chain(tx, "chat"):
            prompt = await prompts.resolve(tx, capability, task)
            models = [(it.base_url, it.model) for it in chain]
            version = version_of(capability, "chat", models, prompt.text)
            providers.append(CapabilityProvider("chat", version, instructions=prompt.text))
        providers.append(CapabilityProvider("rules", version_of(capability, "rules")))
        return cls(providers, await records.of_task(tx, capability, task))

    def choose(
        self, ask: Ask | None, wanted: Wanted, *, qualified_only: bool = False
    ) -> ProviderChoice | None:
        able: dict[Kind, ProviderChoice] = {}
        for provider in self.providers:
            if wanted in ("auto", provider.kind) and (ask is None or provider.covers(ask)):
                able.setdefault(provider.kind, self.qualification_of(provider, ask))
        best = max(able.values(), key=lambda choice: choice.score or 0, default=None)
        return None if qualified_only and best and best.score is None else best

    def qualification_of(self, provider: CapabilityProvider, ask: Ask | None) -> ProviderChoice:
        """Returns a provider's score from the latest evaluation of this version with enough cases."""
        for it in self.evaluations:
            is_same = (it.provider, it.provider_version) == (provider.kind, provider.version)
            was_tried = not isinstance(ask, PlaybookItem) or it.asks.get(ask.id) == as_tried(ask)
            if is_same and was_tried and it.grade.qualifies is not None:
                recall = it.grade.recall.get(ask.id) if isinstance(ask, PlaybookItem) else None
                return ProviderChoice(provider, it.grade.score if it.grade.qualifies else None, recall)
        return ProviderChoice(provider, None, None)

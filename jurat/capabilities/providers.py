"""Lists a capability's providers for a task, and chooses one for each ask by their evaluations."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Self

from jurat.capabilities.chat.limits import USUAL_LIMITS, RequestLimits
from jurat.capabilities.definitions import DEFINITIONS, Capability
from jurat.capabilities.playbooks import learned_models, shipped_models, versions
from jurat.capabilities.playbooks.learned_models import LearnedModel
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.playbooks.shipped_models import ShippedModel
from jurat.capabilities.statement_check import wording
from jurat.capabilities.tasks import Ask
from jurat.evaluation import records
from jurat.evaluation.records import Evaluation
from jurat.infra.database import Transaction
from jurat.infra.digests import digest_of
from jurat.models import prompts
from jurat.models.chat import providers as chat_models

Kind = Literal["learned", "chat", "rules"]
Wanted = Literal["auto"] | Kind

LEARNING = (Capability.CLAUSE_REVIEW, Capability.STATEMENT_CHECK)
"""The capabilities that a playbook can learn."""
SHORTLISTED = (Capability.CLAUSE_REVIEW, Capability.QUESTION)
"""The capabilities for which a chat model may read only the passages that the local model chooses."""

# Raise one when that code's results change. Its earlier evaluations then no longer count.
_CODE: dict[Kind, int] = {"learned": 3, "chat": 3, "rules": 3}


def meaning_of(ask: Ask) -> str:
    return ask.meaning if isinstance(ask, PlaybookItem) else wording.meaning_of(ask.question)


@dataclass(frozen=True)
class CapabilityProvider:
    kind: Kind
    version: str
    model: LearnedModel | ShippedModel | None = None
    instructions: str = ""
    trained_on: frozenset[str] = frozenset()
    """The hashes of the texts that any model it uses was trained on."""
    limits: RequestLimits = USUAL_LIMITS
    whole_text: bool = False
    """Whether a chat model reads the whole text even where the local model could choose passages."""

    @classmethod
    def learned(cls, model: LearnedModel) -> Self:
        """Returns the provider of a tenant's model, which follows the shipped models that it builds on."""
        capability = Capability(model.capability)
        bases = shipped_models.covering(capability, model.meanings.values())
        version = version_of(capability, "learned", model.id, *(it.digest for it in bases))
        return cls("learned", version, model, trained_on=_trained_on([model, *bases]))

    @classmethod
    def shipped(cls, model: ShippedModel) -> Self:
        version = version_of(model.capability, "learned", model.digest)
        return cls("learned", version, model, trained_on=_trained_on([model]))

    @classmethod
    def rules(cls, capability: Capability) -> Self:
        # Questions about a key term or a starter's clause are answered from what the shipped models find.
        used = shipped_models.in_use(Capability.CLAUSE_REVIEW) if capability is Capability.QUESTION else ()
        version = version_of(capability, "rules", *(it.digest for it in used))
        return cls("rules", version, trained_on=_trained_on(used))

    @classmethod
    def chat(
        cls,
        capability: Capability,
        chain: Sequence[chat_models.Provider],
        instructions: str,
        local: Sequence["CapabilityProvider"],
        whole_text: bool,
    ) -> Self:
        """Returns the chat provider, which follows the local ones that choose its passages and check it."""
        whole_text &= capability in SHORTLISTED
        local = local if capability in (*SHORTLISTED, *LEARNING) else ()
        models = [(it.base_url, it.model) for it in chain]
        version = version_of(
            capability, "chat", models, instructions, whole_text, [it.version for it in local]
        )
        trained_on = frozenset[str]().union(*(it.trained_on for it in local))
        return cls("chat", version, None, instructions, trained_on, RequestLimits.of(chain), whole_text)

    def covers(self, ask: Ask) -> bool:
        if self.model is None:
            return True
        if isinstance(self.model, ShippedModel):
            return meaning_of(ask) in self.model.recall
        if isinstance(ask, PlaybookItem):
            return self.model.meanings.get(ask.id) == ask.meaning
        return meaning_of(ask) in self.model.meanings.values()

    def shipped_recall(self, ask: Ask | None) -> float | None:
        """Returns a shipped model's recall for an ask on held-out public contracts."""
        return (
            self.model.recall.get(meaning_of(ask)) if ask and isinstance(self.model, ShippedModel) else None
        )


def _trained_on(models: Sequence[LearnedModel | ShippedModel]) -> frozenset[str]:
    return frozenset(digest for model in models for digest in model.text_hashes)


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
    steering = {"id", "question", "title", "look_for", "ignore"}
    return digest_of(item.model_dump(include=steering, exclude_defaults=True))[:16]


@dataclass(frozen=True)
class ProviderSelector:
    """The providers of one capability for one task, in the order in which unqualified ones are preferred."""

    providers: Sequence[CapabilityProvider]
    evaluations: Sequence[Evaluation]

    @classmethod
    async def of(
        cls,
        tx: Transaction,
        capability: Capability,
        task: str,
        playbook: str | None = None,
        *,
        whole_text: bool = False,
    ) -> Self:
        """Lists the providers, with the models of the playbook that the task names and then of `playbook`."""
        names = list(dict.fromkeys(filter(None, [task, playbook]))) if capability in LEARNING else []
        providers: list[CapabilityProvider] = []
        shipped: list[ShippedModel] = []
        evaluations = await records.of_task(tx, capability, task)
        for name in names:
            if saved := await versions.find(tx, name):
                learned = await learned_models.of_playbook(tx, name, capability)
                providers += map(CapabilityProvider.learned, learned)
                shipped += [it for it in shipped_models.in_use(capability) if it.serves(name, saved.playbook)]
            if name != task:
                evaluations += [
                    it for it in await records.of_task(tx, capability, name) if it.provider == "learned"
                ]
        others = [*map(CapabilityProvider.shipped, shipped), CapabilityProvider.rules(capability)]
        if chain := await chat_models.chain(tx, "chat"):
            prompt = await prompts.resolve(tx, capability, task)
            local = [*providers, *others]
            providers.append(CapabilityProvider.chat(capability, chain, prompt.text, local, whole_text))
        return cls([*providers, *others], evaluations)

    def model_for(self, ask: Ask) -> CapabilityProvider | None:
        """Returns the provider of the tenant's own model for an ask, or else of the shipped one."""
        return next((it for it in self.providers if it.model and it.covers(ask)), None)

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
        recall = provider.shipped_recall(ask)
        for it in self.evaluations:
            is_same = (it.provider, it.provider_version) == (provider.kind, provider.version)
            was_tried = not isinstance(ask, PlaybookItem) or it.asks.get(ask.id) == as_tried(ask)
            if is_same and was_tried and it.grade.qualifies is not None:
                if isinstance(ask, PlaybookItem):
                    recall = it.grade.recall.get(ask.id, recall)
                return ProviderChoice(provider, it.grade.score if it.grade.qualifies else None, recall)
        return ProviderChoice(provider, None, recall)

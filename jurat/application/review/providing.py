"""Puts asks to the provider that each is due, and turns the offers into conclusions."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from jurat.application.answering import Answering, SearchRequest
from jurat.application.review.readings import Reading, Readings, conclusion_of
from jurat.capabilities import jobs, learned_models, meanings
from jurat.capabilities.jobs import Compute
from jurat.capabilities.meanings import Capability
from jurat.capabilities.playbooks import Item
from jurat.capabilities.providers import Choice, Panel, Provider, Wanted, as_tried
from jurat.capabilities.tasks import Ask, Offer, Span, Status, Task
from jurat.matters.content import Conclusion, Provenance, Quotation
from jurat.matters.matters import Source
from jurat.models.chat import ModelGateway, Spender
from jurat.security import Principal

_HITS = 20


@dataclass(frozen=True)
class Commission:
    """On whose behalf, and with which providers."""

    principal: Principal
    spender: Callable[[], Awaitable[Spender]]
    wanted: Wanted = "auto"
    qualified_only: bool = False
    party: str | None = None

    def choose(self, panel: Panel, ask: Ask | None) -> Choice | None:
        return panel.choose(ask, self.wanted, qualified_only=self.qualified_only)


@dataclass(frozen=True)
class Material:
    readings: Sequence[Reading]
    missing: Sequence[str] = ()
    """What belongs with these and was not read."""
    passages: tuple[Span, ...] = ()

    @property
    def is_partial(self) -> bool:
        return bool(self.missing) or any(it.text.gaps for it in self.readings)

    def task(self, asks: Sequence[Ask], party: str | None) -> Task:
        texts = [it.text for it in self.readings]
        if self.missing:
            texts[0] = replace(texts[0], gaps=(*texts[0].gaps, *self.missing))
        return Task(tuple(texts), tuple(asks), party, self.passages)


@dataclass
class Provided:
    provenance: Provenance
    conclusions: list[Conclusion] = field(default_factory=list)


def provenance_of(choice: Choice | None, ask: Ask | None, *, partial: bool = False) -> Provenance:
    return Provenance(
        provider=choice.provider.kind if choice else None,
        version=choice.provider.version if choice else None,
        qualified=bool(choice and choice.score is not None),
        recall=choice.recall if choice else None,
        wording=as_tried(ask) if isinstance(ask, Item) else None,
        partial=partial,
    )


class Providing:
    def __init__(
        self, readings: Readings, compute: Compute, models: ModelGateway, answering: Answering
    ) -> None:
        self._readings = readings
        self._compute = compute
        self._models = models
        self._answering = answering

    async def provide(
        self, by: Commission, capability: Capability, panel: Panel, material: Material, asks: Sequence[Ask]
    ) -> dict[str | None, Provided]:
        """By ask, or under None for a capability that takes none."""
        results: dict[str | None, Provided] = {}
        shares: dict[str, tuple[Provider, list[Ask]]] = {}
        each: Sequence[Ask | None] = asks or [None]
        for ask in each:
            choice = by.choose(panel, ask)
            result = results[ask.id if ask else None] = Provided(
                provenance_of(choice, ask, partial=material.is_partial)
            )
            if choice is None:
                result.conclusions.append(Conclusion(status=Status.NO_PROVIDER, summary=_none_eligible(by)))
            elif material.readings:
                share = shares.setdefault(
                    f"{choice.provider.kind} {choice.provider.version}", (choice.provider, [])
                )
                share[1].extend(filter(None, [ask]))
            elif material.missing:
                result.conclusions.append(
                    Conclusion(status=Status.NOT_READ, summary=" ".join(material.missing[:5]))
                )
        for provider, theirs in shares.values():
            offered = defaultdict(list)
            task = material.task(theirs, by.party)
            for offer in meanings.check(
                capability, task, await self._ask(by, capability, provider, task, material)
            ):
                offered[offer.ask].append(conclusion_of(offer, material.readings))
            for id, conclusions in offered.items():
                results[id].conclusions += conclusions
        return results

    async def _ask(
        self, by: Commission, capability: Capability, provider: Provider, task: Task, material: Material
    ) -> list[Offer]:
        if provider.model:
            key = learned_models.key_of(by.principal.tenant_id, provider.model.id)
            return await self._compute.run(partial(jobs.by_learned, key, task))
        if provider.kind == "rules":
            return await self._compute.run(partial(jobs.by_rules, capability, task))
        from jurat.capabilities import chat

        spender = await by.spender()
        read = spender.classifications.union(*(it.classifications for it in material.readings))
        talk = partial(self._models.chat, replace(spender, classifications=read))
        return await chat.provide(capability, task, talk, provider.instructions)

    async def passages(self, material: Material, words: str) -> list[Quotation]:
        """Those that best fit what a person asked to see. They are shown, and conclude nothing."""
        if not (material.readings and words.strip()):
            return []
        task = material.task([Item(id="more", question=words[:4000])], None)
        (offer,) = await self._compute.run(partial(jobs.by_rules, Capability.CLAUSE_REVIEW, task))
        found = conclusion_of(offer, material.readings)
        return [*found.citations, *found.nearest]

    async def search(self, principal: Principal, sources: Sequence[Source], ask: Ask) -> Material:
        """The law on an ask: the best hits of each source, in turn."""
        ranked, missing = [], []
        for source in sources:
            request = SearchRequest(
                query=ask.question, limit=_HITS, documents=source.documents, filter=source.filter
            )
            found = await self._answering.search(principal, source.collection, request)
            ranked += [(rank, hit) for rank, hit in enumerate(found.hits) if not hit.superseded]
            missing += [f"{it.document}: {it.reason}" for it in found.readiness.missing]
        hits = [hit for _, hit in sorted(ranked, key=lambda it: it[0])]
        readings = await self._readings.of_versions(principal, {hit.version_id: hit.document for hit in hits})
        places = {(it.version_id, it.text_hash): place for place, it in enumerate(readings)}
        passages = tuple(
            Span(document=places[key], start=hit.start, end=hit.end)
            for hit in hits
            if (key := (hit.version_id, hit.text_hash)) in places
        )
        return Material(readings, missing, passages)


def _none_eligible(by: Commission) -> str:
    kind = "" if by.wanted == "auto" else f"{by.wanted} "
    return f"No {kind}provider is {'qualified' if by.qualified_only else 'available'} for this task."

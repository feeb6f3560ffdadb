"""A capability on some documents, outside any matter. Nothing is stored, and nothing counts."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from jurat.application.review.providing import Commission, Material, Provided, Providing
from jurat.application.review.readings import Reading, Readings
from jurat.application.screening import Screening
from jurat.capabilities import playbook_versions
from jurat.capabilities.meanings import MEANINGS, Capability
from jurat.capabilities.providers import Panel, Wanted
from jurat.capabilities.tasks import Ask, Status
from jurat.infra.errors import InvalidInput
from jurat.infra.ids import VersionId
from jurat.infra.names import check_name
from jurat.matters.content import Conclusion, Provenance
from jurat.matters.matters import Source
from jurat.matters.topics import OF_LAW, NewQuestion
from jurat.models.chat import Spender
from jurat.security import Action, Principal
from jurat.tenancy import Gate


class Asked(NewQuestion, frozen=True):
    id: str = Field(min_length=1, max_length=200)


class Request(BaseModel, frozen=True, extra="forbid", use_attribute_docstrings=True):
    collection: str
    task: str = "general"
    """For clause review, the playbook."""
    asks: list[Asked] = Field(default=[], max_length=2000)
    """The questions, statements, claims or facts. Clause review asks its playbook's items."""
    party: str | None = Field(default=None, max_length=200)
    provider: Wanted = "auto"


class Call(Request, frozen=True):
    documents: list[str] = Field(default=[], max_length=1000)
    """They are read together. Statutes and cases are sought in the whole collection by default."""
    qualified_only: bool = False


class Result(Conclusion, frozen=True):
    ask: str | None
    provenance: Provenance


class Standing(BaseModel, frozen=True):
    provider: str
    version: str
    qualified: bool
    """For clause review, on at least one of the playbook's items."""


class Described(BaseModel, frozen=True):
    name: Capability
    version: int
    meaning: str
    statuses: list[Status]
    providers: list[Standing]


class Session:
    """One request's asks and providers."""

    def __init__(
        self,
        providing: Providing,
        by: Commission,
        capability: Capability,
        request: Request,
        panel: Panel,
        asks: Sequence[Ask],
    ) -> None:
        self._providing = providing
        self._request = request
        self.by, self.capability, self.panel = by, capability, panel
        self.asks = {ask.id: ask for ask in asks}

    async def provide(self, readings: Sequence[Reading], asks: Sequence[Ask]) -> dict[str | None, Provided]:
        if self.capability not in OF_LAW:
            return await self._providing.provide(
                self.by, self.capability, self.panel, Material(readings), asks
            )
        source = Source(
            collection=self._request.collection, documents=[it.text.name for it in readings] or None
        )
        results: dict[str | None, Provided] = {}
        for ask in asks:
            material = await self._providing.search(self.by.principal, [source], ask)
            results |= await self._providing.provide(self.by, self.capability, self.panel, material, [ask])
        return results


def results_of(provided: dict[str | None, Provided]) -> list[Result]:
    return [
        Result(**dict(conclusion), ask=ask, provenance=it.provenance)
        for ask, it in provided.items()
        for conclusion in it.conclusions
    ]


def _asks_of(capability: Capability, given: Sequence[Asked]) -> list[Ask]:
    takes_asks = MEANINGS[capability].offers != "any" and capability is not Capability.CLAUSE_REVIEW
    if takes_asks != bool(given) or len({it.id for it in given}) < len(given):
        raise InvalidInput(
            f"{capability} takes {'`asks`, each with its own `id`' if takes_asks else 'no `asks`'}."
        )
    if capability is not Capability.QUESTION:
        return [Ask(id=it.id, question=it.question) for it in given]
    if any(it.type == "statement" for it in given):
        raise InvalidInput("A statement is for the capability statement_check.")
    return [it.ask(it.id)[1] for it in given]


class Calling:
    def __init__(self, gate: Gate, readings: Readings, providing: Providing, screening: Screening) -> None:
        self._gate = gate
        self._readings = readings
        self._providing = providing
        self._screening = screening

    async def open(
        self, principal: Principal, capability: Capability, request: Request, *, qualified_only: bool = False
    ) -> Session:
        async with self._gate.reading(principal) as acting:
            acting.authorize(Action.WRITE)
            asks: Sequence[Ask] = _asks_of(capability, request.asks)
            if capability is Capability.CLAUSE_REVIEW:
                asks = (await playbook_versions.current(acting.tx, request.task)).playbook.items
            panel = await Panel.of(acting.tx, capability, check_name("task", request.task))
        if request.provider != "rules" and any(it.kind == "chat" for it in panel.providers):
            await self._screening.admit(principal, "capability", [it.question for it in request.asks])

        async def spender() -> Spender:
            return Spender(principal.tenant_id, principal.user_id)

        by = Commission(principal, spender, request.provider, qualified_only, request.party)
        return Session(self._providing, by, capability, request, panel, asks)

    async def described(self, principal: Principal, task: str) -> list[Described]:
        async with self._gate.reading(principal) as acting:
            acting.authorize(Action.READ)
            panels = {it: await Panel.of(acting.tx, it, check_name("task", task)) for it in Capability}
        return [
            Described(
                name=name,
                version=meaning.version,
                meaning=meaning.says,
                statuses=sorted(meaning.statuses),
                providers=[
                    Standing(
                        provider=it.kind,
                        version=it.version,
                        qualified=panels[name].standing(it, None).score is not None,
                    )
                    for it in panels[name].providers
                ],
            )
            for name, meaning in MEANINGS.items()
        ]

    async def call(self, principal: Principal, capability: Capability, call: Call) -> list[Result]:
        session = await self.open(principal, capability, call, qualified_only=call.qualified_only)
        if not (call.documents or capability in OF_LAW):
            raise InvalidInput("Name the `documents` to read.")
        read = await self._readings.of_documents(principal, call.collection, call.documents)
        provided = await session.provide(
            [read[it] for it in dict.fromkeys(call.documents)], [*session.asks.values()]
        )
        await self._readings.confirm(principal, provided_versions(provided))
        return results_of(provided)


def provided_versions(provided: dict[str | None, Provided]) -> set[VersionId]:
    said = (conclusion for it in provided.values() for conclusion in it.conclusions)
    return {cited.version_id for it in said for cited in (*it.citations, *it.nearest)}

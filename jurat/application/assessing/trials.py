"""One case under one configuration: a run of its graph, or a call of its provider."""

import re
import unicodedata
from collections.abc import Sequence

from jurat.application.review.calling import Asked, Calling, Request
from jurat.application.review.grading import has_learned, said_of
from jurat.application.review.readings import Readings
from jurat.application.running import Running, RunRequest
from jurat.application.statements import MARKER
from jurat.capabilities.meanings import Capability
from jurat.capabilities.playbooks import Item, Playbook
from jurat.capabilities.tasks import Status
from jurat.evaluation.data_sets import Case
from jurat.evaluation.experiments import CONTROL, Configuration, Design, Outcome
from jurat.evaluation.measures import Span, touches
from jurat.infra.errors import Conflict, InvalidInput
from jurat.runtime.messages import text_of
from jurat.runtime.states import ENDED, RunStatus
from jurat.security import Principal
from jurat.security.guardrails import Blocked

_PATIENCE_S = 300


def _bare(text: str) -> str:
    """Words with a space on either side. Each Chinese character is one, and so is each whole number."""
    plain = unicodedata.normalize("NFKC", MARKER.sub(" ", text)).casefold()
    return " ".join(["", *re.findall(r"\d+(?:[.,]\d+)*|[一-鿿]|[^\W一-鿿]+", plain), ""])


def says(output: str, answer: str) -> bool:
    """These two words turn up in any text, and are the answer only where they open it."""
    said, wanted = _bare(output), _bare(answer)
    return said.startswith(wanted) if wanted in (" yes ", " no ") else bool(wanted.strip()) and wanted in said


def scores_of(case: Case, cited: Sequence[Span], is_right: bool, *, failed: bool = False) -> dict[str, float]:
    scores = {"failed": failed}
    if case.spans:
        scores["cited_right"] = touches(cited, case.spans)
    elif case.spans is not None:
        scores["abstained_right"] = not (cited or failed)
    if case.answers:
        scores["answer_right"] = is_right
    return {name: float(it) for name, it in scores.items()}


class Trials:
    def __init__(self, running: Running, calling: Calling, readings: Readings) -> None:
        self._running = running
        self._calling = calling
        self._readings = readings

    async def by_graph(
        self,
        principal: Principal,
        configuration: Configuration,
        case: Case,
        collection: str | None,
        name: str,
    ) -> Outcome:
        """`name` is the run's key, so a trial that is taken up again finds its run."""
        given = {"question": case.question, "documents": case.documents, "collection": collection}
        request = RunRequest(graph=configuration.graph, input=given, reference=name, timeout_s=_PATIENCE_S)
        try:
            view = await self._running.start_and_wait(principal, request, name, 2 * _PATIENCE_S)
        except Blocked as refusal:
            return Outcome(scores=scores_of(case, [], False, failed=True), error=str(refusal))
        if view.status not in ENDED:
            await self._running.cancel(principal, view.id)
        failed = view.status not in (RunStatus.COMPLETED, RunStatus.ABSTAINED)
        sources = (
            await self._running.sources(principal, view.id) if view.status is RunStatus.COMPLETED else []
        )
        cited = [Span(doc_id=it["document"], start=it["start"], end=it["end"]) for it in sources]
        said = text_of(view.output) if view.status is RunStatus.COMPLETED else ""
        scores = scores_of(case, cited, any(says(said, it) for it in case.answers), failed=failed)
        return Outcome(
            scores=scores | {"tokens": view.tokens}, run=view.id, error=view.status if failed else None
        )

    async def by_provider(
        self,
        principal: Principal,
        design: Design,
        configuration: Configuration,
        case: Case,
        collection: str | None,
    ) -> Outcome:
        assert design.capability and configuration.provider and collection and case.documents
        if configuration.provider == CONTROL:
            return Outcome(
                scores=scores_of(case, [], _bare(Status.NOT_MENTIONED) in map(_bare, case.answers)), given=[]
            )
        capability = Capability(design.capability)
        asks = [] if capability is Capability.CLAUSE_REVIEW else [Asked(id="case", question=case.question)]
        request = Request(collection=collection, task=design.task, asks=asks, provider=configuration.provider)
        session = await self._calling.open(principal, capability, request)
        ask = session.asks.get("case") if asks else None
        if not asks:
            items = tuple(it for it in session.asks.values() if isinstance(it, Item))
            ask = Playbook.model_construct(items=items).item_for(case.category or case.question)
        if ask is None:
            raise InvalidInput(f"The playbook has no item for {(case.category or case.question)[:200]!r}.")
        read = list((await self._readings.of_documents(principal, collection, case.documents)).values())
        provided = (await session.provide(read, [ask]))[ask.id]
        if (choice := session.by.choose(session.panel, ask)) is None:
            raise Conflict(provided.conclusions[0].summary)
        given = [said_of(capability, it) for it in provided.conclusions]
        is_right = any(_bare(it) == _bare(given[0].answer or "") for it in case.answers)
        return Outcome(
            scores=scores_of(case, [span for it in given for span in it.spans], is_right),
            provider_version=choice.provider.version,
            wording=provided.provenance.wording,
            ask=ask.id,
            given=None if has_learned(choice.provider, read) else given,
        )

"""An experiment's trials. Each runs one case under one configuration: a graph or a provider."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from jurat.application.answers.statement_splitter import MARKER
from jurat.application.review.capability_calls import AdHocAsk, CapabilityCaller, CapabilityRequest
from jurat.application.review.qualification import answer_of, has_learned
from jurat.application.review.texts import TextLoader
from jurat.application.runs.service import RunRequest, RunService
from jurat.capabilities.definitions import Capability
from jurat.capabilities.playbooks.schema import Playbook, PlaybookItem
from jurat.capabilities.tasks import FindingStatus
from jurat.evaluation.data_sets import Case
from jurat.evaluation.experiments import CONTROL, Configuration, Design, TrialOutcome
from jurat.evaluation.measures import ScoredSpan, touches
from jurat.infra.errors import Conflict, InvalidInput
from jurat.runtime.messages import text_of
from jurat.runtime.states import ENDED, RunStatus
from jurat.security import Principal
from jurat.security.guardrails import Blocked

_PATIENCE_S = 300


def _bare(text: str) -> str:
    """Returns the words, space-padded. Each Chinese character is a word, and so is each whole number."""
    plain = unicodedata.normalize("NFKC", MARKER.sub(" ", text)).casefold()
    return " ".join(["", *re.findall(r"\d+(?:[.,]\d+)*|[一-鿿]|[^\W一-鿿]+", plain), ""])


def says(output: str, answer: str) -> bool:
    """Whether the output contains the answer. "Yes" and "no" occur anywhere, so they must come first."""
    words, wanted = _bare(output), _bare(answer)
    return (
        words.startswith(wanted) if wanted in (" yes ", " no ") else bool(wanted.strip()) and wanted in words
    )


def scores_of(
    case: Case, cited: Sequence[ScoredSpan], is_right: bool, *, failed: bool = False
) -> dict[str, float]:
    scores = {"failed": failed}
    if case.spans:
        scores["cited_right"] = touches(cited, case.spans)
    elif case.spans is not None:
        scores["abstained_right"] = not (cited or failed)
    if case.answers:
        scores["answer_right"] = is_right
    return {name: float(it) for name, it in scores.items()}


@dataclass
class TrialRunner:
    run_service: RunService
    capability_caller: CapabilityCaller
    text_loader: TextLoader

    async def by_graph(
        self,
        principal: Principal,
        configuration: Configuration,
        case: Case,
        collection: str | None,
        name: str,
    ) -> TrialOutcome:
        """Runs a case through a graph. `name` is the idempotency key, so a resumed trial finds its run."""
        given = {"question": case.question, "documents": case.documents, "collection": collection}
        request = RunRequest(graph=configuration.graph, input=given, reference=name, timeout_s=_PATIENCE_S)
        try:
            view = await self.run_service.start_and_wait(principal, request, name, 2 * _PATIENCE_S)
        except Blocked as refusal:
            return TrialOutcome(scores=scores_of(case, [], False, failed=True), error=str(refusal))
        if view.status not in ENDED:
            await self.run_service.cancel(principal, view.id)
        failed = view.status not in (RunStatus.COMPLETED, RunStatus.ABSTAINED)
        is_completed = view.status is RunStatus.COMPLETED
        sources = await self.run_service.sources(principal, view.id) if is_completed else []
        cited = [ScoredSpan(doc_id=it["document"], start=it["start"], end=it["end"]) for it in sources]
        output = text_of(view.output) if is_completed else ""
        scores = scores_of(case, cited, any(says(output, it) for it in case.answers), failed=failed)
        return TrialOutcome(
            scores=scores | {"tokens": view.tokens}, run=view.id, error=view.status if failed else None
        )

    async def by_provider(
        self,
        principal: Principal,
        design: Design,
        configuration: Configuration,
        case: Case,
        collection: str | None,
    ) -> TrialOutcome:
        assert design.capability and configuration.provider and collection and case.documents
        if configuration.provider == CONTROL:
            is_right = _bare(FindingStatus.NOT_MENTIONED) in map(_bare, case.answers)
            return TrialOutcome(scores=scores_of(case, [], is_right), given=[])
        capability = Capability(design.capability)
        asks = [] if capability is Capability.CLAUSE_REVIEW else [AdHocAsk(id="case", question=case.question)]
        request = CapabilityRequest(
            collection=collection, task=design.task, asks=asks, provider=configuration.provider
        )
        session = await self.capability_caller.open(principal, capability, request)
        ask = session.asks.get("case") if asks else None
        if not asks:
            items = tuple(it for it in session.asks.values() if isinstance(it, PlaybookItem))
            ask = Playbook.model_construct(items=items).item_for(case.category or case.question)
        if ask is None:
            raise InvalidInput(f"The playbook has no item for {(case.category or case.question)[:200]!r}.")
        read = list((await self.text_loader.of_documents(principal, collection, case.documents)).values())
        provided = (await session.provide(read, [ask]))[ask.id]
        if (choice := session.by.choose(session.selector, ask)) is None:
            raise Conflict(provided.conclusions[0].summary)
        given = [answer_of(capability, it) for it in provided.conclusions]
        is_right = any(_bare(it) == _bare(given[0].answer or "") for it in case.answers)
        return TrialOutcome(
            scores=scores_of(case, [span for it in given for span in it.spans], is_right),
            provider_version=choice.provider.version,
            wording=provided.provenance.wording,
            ask=ask.id,
            given=None if has_learned(choice.provider, read) else given,
        )

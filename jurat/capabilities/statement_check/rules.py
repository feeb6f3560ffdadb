"""The rule-based provider of statement checks: supported, contradicted or not mentioned."""

from jurat.capabilities.evidence.relevance import ABOUT_IT, EvidenceIndex, RelevantPassage
from jurat.capabilities.families.proposals import profile_of
from jurat.capabilities.tasks import Ask, Candidate, FindingStatus, Task
from jurat.knowledge.indexing.terms import is_foreign, language_of, languages_in
from jurat.models import Encoding

UNSETTLED = "The nearest passage is on the subject, but does not plainly settle it."

_READ = 10
_MOST_CITED = 3


def provide(task: Task, encoding: Encoding) -> list[Candidate]:
    record = EvidenceIndex(task.texts, encoding)
    amendments = {at for at, text in enumerate(task.texts) if at and profile_of(text).is_amendment}
    return [_check(task, ask, record.relevant(ask.question, _READ, _READ), amendments) for ask in task.asks]


def _check(task: Task, ask: Ask, relevant: list[RelevantPassage], amendments: set[int]) -> Candidate:
    telling = [it for it in relevant if it.stance]
    if amending := amendments & {it.document for it in telling}:
        telling = [it for it in telling if it.document == max(amending)]
    if not telling or not (stance := telling[0].stance):
        return _unsettled(task, ask, relevant)
    alike = [it for it in telling if it.stance and it.stance.status is stance.status]
    return Candidate(
        ask=ask.id,
        status=FindingStatus.SUPPORTED if stance.status is FindingStatus.FOR else FindingStatus.CONTRADICTED,
        summary=stance.reason,
        spans=tuple(dict.fromkeys(span for it in alike[:_MOST_CITED] for span in it.passage.spans)),
    )


def _unsettled(task: Task, ask: Ask, relevant: list[RelevantPassage]) -> Candidate:
    nearest = relevant[0].passage.spans[:1] if relevant else ()
    if any(text.gaps for text in task.texts):
        summary = "Nothing settles this in the part that was read."
        return Candidate(ask=ask.id, status=FindingStatus.NOT_READ, summary=summary, nearest=nearest)
    if any(is_foreign(languages_in(text.text), {language_of(ask.question)}) for text in task.texts):
        summary = "A text is in another language. State this in that language."
        return Candidate(ask=ask.id, status=FindingStatus.NOT_READ, summary=summary, nearest=nearest)
    is_near = relevant and relevant[0].strength >= ABOUT_IT
    summary = UNSETTLED if is_near else ""
    return Candidate(ask=ask.id, status=FindingStatus.NOT_MENTIONED, summary=summary, nearest=nearest)

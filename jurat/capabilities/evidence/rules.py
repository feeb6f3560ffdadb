"""The rule-based provider of evidence: the passages for a claim, and those against it."""

from jurat.capabilities.evidence.relevance import EvidenceIndex
from jurat.capabilities.tasks import Candidate, Task
from jurat.models import Encoding

_READ = 24
# So that a long contract does not crowd out a short letter.
_READ_OF_A_DOCUMENT = 8


def provide(task: Task, encoding: Encoding) -> list[Candidate]:
    record = EvidenceIndex(task.texts, encoding)
    return [
        Candidate(ask=ask.id, status=it.stance.status, summary=it.stance.reason, spans=it.passage.spans)
        for ask in task.asks
        for it in record.relevant(ask.question, _READ, _READ_OF_A_DOCUMENT)
        if it.stance
    ]

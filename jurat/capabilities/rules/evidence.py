"""The passages that speak for a claim, and those that speak against it."""

from jurat.capabilities.rules.bearings import Record
from jurat.capabilities.tasks import Offer, Task
from jurat.models import Encoding

_READ = 24
# So that a long contract does not crowd out a short letter.
_READ_OF_A_DOCUMENT = 8


def provide(task: Task, encoding: Encoding) -> list[Offer]:
    record = Record(task.texts, encoding)
    return [
        Offer(ask=ask.id, status=it.stance.status, summary=it.stance.reason, spans=it.passage.spans)
        for ask in task.asks
        for it in record.bearings(ask.question, _READ, _READ_OF_A_DOCUMENT)
        if it.stance
    ]

"""Routes a question to an item that a matter's playbook has and no starter does."""

from collections.abc import Sequence

from jurat.capabilities.clause_review.clause_types import Form, type_of
from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.questions.router import Route, likeness_to
from jurat.capabilities.questions.subjects import Kind, Subject, subjects
from jurat.models import Encoding

_ALIKE = 0.6
_THE_SAME = 0.8
"""From this likeness, the playbook's own item goes before a starter's subject."""
_NAMED = 0.2
"""What a question gains by having all the words of an item's title."""
_KINDS: dict[Form, Kind] = {Form.RIGHT: "right", Form.DUTY: "duty", Form.RESTRICTION: "restriction"}


def own_items(playbook: Sequence[PlaybookItem], starter: str) -> list[PlaybookItem]:
    known = {item.id for it in subjects().values() if playbook and (item := it.item_among(playbook, starter))}
    return [item for item in playbook if item.id not in known]


def rerouted(
    question: str, route: Route | None, items: Sequence[PlaybookItem], encoding: Encoding
) -> Route | None:
    """Returns the route to the item that a question is most like, if that beats the route that it has."""
    if not items:
        return route
    words = words_of(question)
    likeness = [
        cosine + _NAMED * (set() < words_of(item.title) <= words)
        for item, cosine in zip(
            items, likeness_to(question, [it.question for it in items], encoding), strict=True
        )
    ]
    if (score := max(likeness)) < (_THE_SAME if route and route.is_sure else _ALIKE):
        return route
    item = items[likeness.index(score)]
    title = item.title or item.id
    subject = Subject(id=item.id, title=(title, title), items=(item.id,), kind=_KINDS.get(type_of(item).form))
    known = words_of(" ".join([item.question, item.title, *item.aliases, *item.look_for]))
    return Route(subject, score, frozenset(words - known))

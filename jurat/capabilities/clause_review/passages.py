"""Gathers the passages that a verdict may rest on: a clause, its neighbours and others on its subject."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from jurat.capabilities.clause_review.amendments import sections_in
from jurat.capabilities.clause_review.clause_types import Form, type_of
from jurat.capabilities.clause_review.contract import ParsedContract
from jurat.capabilities.clause_review.keyword_match import matches_of, spelled, topic_of
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Span
from jurat.text.characters import one_line
from jurat.text.outline import is_void

_CONTEXT = 4
"""How many sentences on each side, in the same section, may hold a clause's conditions."""
_MOST_ITEMS = 20
_MOST_OTHERS = 40
_LONGEST_REFERRED = 6
_SET_OUT = r"(?:set\s(?:out|forth)|specified|stated|given|described|provided(?:\sfor)?|required)\s(?:in|by)"
_A_REFERENCE = re.compile(
    rf"(?i)\b(?:(?P<figure>periods?|notice|time|term|days|rate|amount)\s(?:as\s)?{_SET_OUT}|subject\sto"
    rf"|(?:except|save)\sas\s(?:otherwise\s)?{_SET_OUT})\s(?P<sections>(?:section|clause|article)\s.{{1,40}})"
)
_ON_SERVING_NOTICES = re.compile(r"(?i)deemed|mail|courier|address")


class Kinship(Enum):
    CLAUSE = auto()
    """A cited sentence, or part of its statement."""
    NEIGHBOUR = auto()
    TWIN = auto()
    """A sentence that is likely to be more of the clause, such as the other party's half."""
    MENTION = auto()
    """A sentence elsewhere that names the same act."""


@dataclass(frozen=True)
class ClausePassage:
    span: Span
    text: str
    """The passage's text, after any words that an amendment replaced."""
    statement: str
    """The whole statement that it is part of, with any lead-in."""
    section: str
    heading: str
    is_context: bool = False
    """Whether the finder did not cite it. It is cited if the position depends on it."""
    kinship: Kinship = Kinship.CLAUSE
    is_meaning: bool = False
    """Whether it is a defined term's meaning, or a section that the clause refers to for its figure."""
    qualifies: bool = False
    """Whether it is in a section to which the clause is made subject."""
    is_amended: bool = False
    is_doubtful: bool = False
    """Whether an amendment changed it in a way that could not be worked out."""

    @property
    def is_neighbour(self) -> bool:
        return self.kinship is Kinship.NEIGHBOUR


def passages_of(document: int, contract: ParsedContract, sentences: Iterable[int]) -> list[ClausePassage]:
    """Returns the cited sentences, the rest of their statements, and then their neighbours."""
    cited = [at for at in sentences if not is_void(contract.quote(at)) and not contract.is_unchosen(at)]
    statements = {at: contract.statement(at) for at in cited}
    for at in cited:
        if items := [it for it in contract.items_of(at) if not contract.is_unchosen(it)][:_MOST_ITEMS]:
            statements[at] = " ".join([statements[at], *map(contract.quote, items)])
        for part in contract.statement_parts(at):
            statements.setdefault(part, statements[at])
        for item in items:
            statements.setdefault(item, contract.statement(item))
    neighbours = [
        near
        for at in cited
        for near in sorted(range(at - _CONTEXT, at + _CONTEXT + 1), key=lambda it: abs(it - at - 0.4))
        if 0 <= near < len(contract.sentences) and near not in statements
        if contract.sentences[near].block == contract.sentences[at].block and contract.is_body[near]
    ]
    return [
        *(
            _passage(document, contract, at, it, Kinship.CLAUSE, at not in cited)
            for at, it in statements.items()
        ),
        *(_passage(document, contract, at, "", Kinship.NEIGHBOUR) for at in dict.fromkeys(neighbours)),
    ]


def meanings_of(
    item: PlaybookItem, document: int, contract: ParsedContract, cited: Sequence[int]
) -> list[ClausePassage]:
    """Returns the meanings of the clause's defined terms that are named for its subject, as neighbours."""
    subject = set(topic_of(item.title or item.question))
    # Every clause speaks of the term, and only one is about it.
    subject = {" term ", " period "} if subject == {" term "} else subject - {" term "}
    return [
        replace(
            _passage(document, contract, definition.sentence, "", Kinship.NEIGHBOUR),
            span=Span(document=document, start=definition.start, end=definition.end),
            text=f"{definition.term}: {contract.text[definition.start : definition.end]}",
            is_meaning=True,
        )
        for at in cited[:1]
        for definition in contract.terms_in(at)
        if subject & set(topic_of(definition.term))
    ]


def referred_to(
    item: PlaybookItem, document: int, contract: ParsedContract, cited: Sequence[int]
) -> list[ClausePassage]:
    """Returns the sentences in which a clause says that its figure, or an exception to it, is to be found."""
    kind, passages = type_of(item), []
    for reference in _A_REFERENCE.finditer(one_line(contract.statement(cited[0]))):
        places = [
            at
            for number in sections_in(reference["sections"])[:1]
            for at, sentence in enumerate(contract.sentences)
            if f"{sentence.section}.".startswith(f"{number}.") and contract.is_body[at] and at != cited[0]
        ]
        for at in places if len(places) <= _LONGEST_REFERRED else ():
            statement = contract.statement(at)
            if reference["figure"] and not _ON_SERVING_NOTICES.search(statement):
                passage = _passage(document, contract, at, statement, Kinship.NEIGHBOUR)
                passages.append(replace(passage, is_meaning=True))
            elif kind.act and kind.form not in (Form.MUTUAL, Form.RENEWAL) and kind.names_the_act(statement):
                passage = _passage(document, contract, at, statement, Kinship.CLAUSE)
                passages.append(replace(passage, qualifies=True))
    return passages


def others_of(
    item: PlaybookItem, document: int, contract: ParsedContract, cited: Sequence[int], likely: Sequence[int]
) -> list[ClausePassage]:
    """Returns the sentences that were not cited and may be about another party's part in the clause."""
    kind = type_of(item)
    if not cited or kind.form in (Form.MUTUAL, Form.RENEWAL):
        return []
    marks, is_ignored = matches_of(item, contract)
    worded = {*likely, *map(int, marks.nonzero()[0])}
    named = set(map(contract.at, kind.places_of_the_act(contract.folded)))
    taken = {part for at in cited for part in (*contract.statement_parts(at), *contract.items_of(at))}

    def distance(at: int) -> int:
        return min(abs(at - it) for it in cited)

    found = [at for at in (worded | named) - taken if contract.is_body[at] and not is_ignored[at]]
    found.sort(key=lambda at: (at not in worded, distance(at), at))
    found = found[:_MOST_OTHERS]
    halves = [set(contract.sentences[at].words) for at in cited]
    worded |= {at for at in found if any(_overlap(set(contract.sentences[at].words), it) for it in halves)}
    return [
        _passage(
            document, contract, at, contract.statement(at), Kinship.TWIN if at in worded else Kinship.MENTION
        )
        for at in found
    ]


def mirrors(one: str, other: str) -> bool:
    """Whether two sentences share most of their words, as the two parties' halves of a clause do."""
    return _overlap(set(spelled(one).split()), set(spelled(other).split()))


def _overlap(first: set[str], second: set[str]) -> bool:
    return 2 * len(first & second) >= len(first | second)


def _passage(
    document: int,
    contract: ParsedContract,
    at: int,
    statement: str,
    kinship: Kinship,
    is_context: bool = True,
) -> ClausePassage:
    sentence, text = contract.sentences[at], contract.quote(at)
    span = Span(document=document, start=sentence.start, end=sentence.end)
    return ClausePassage(
        span, text, statement or text, sentence.section, sentence.heading, is_context, kinship
    )

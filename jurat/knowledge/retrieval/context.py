"""What a sentence cannot be quoted without: its list's lead-in, its items, or the sentence that it qualifies.

The index keeps no white space between chunks, so each sentence stays a quotation of its own, and nothing
here looks at what lies between two of them. That makes the outcome independent of the chunk size.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from jurat.knowledge.extraction import Location
from jurat.knowledge.indexing.chunks import Chunk, Sentence
from jurat.knowledge.indexing.index import ChunkId, Index
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.queries import Passage
from jurat.text.characters import width
from jurat.text.markers import Marker, markers_of
from jurat.text.omissions import Omission, terms_in, within

# Sentences of one list that are quoted after its lead-in, and their width.
MOST_LISTED = 12
WIDEST_LIST = 2400
MOST_LEAD_INS = 4
# How many sentences an item may stand from its lead-in, and from the item before it.
REACH = 60
LONGEST_ITEM = 12
SHORT_SENTENCE = 80
LONGEST_RULE = 300

_LEADS_IN = re.compile(r"(?:[:：—]|:\s?[-\u2013])\**$")
_RUNS_ON = re.compile(r"(?:[;；,，、]|\b(?:and|or))$")
_FULL_STOP = re.compile(r"""[.?!。？！]["'”’)）]*$""")
_POINTS_BACK = re.compile(
    r"(?:However|But|Otherwise|It|Such|That|These|Those|The foregoing)\b|但|否则|前述|上述"
)


class Statement(NamedTuple):
    start: int
    end: int
    text: str
    """Its words, without any that are struck or hidden."""
    location: Location
    quote: str
    omitted: tuple[Omission, ...]
    columns: str | None

    @classmethod
    def of(cls, chunk: Chunk, sentence: Sentence) -> "Statement":
        start, end, own = sentence
        quote, omitted = chunk.slice(start, end), within(chunk.omitted, start, end)
        terms = terms_in(quote, start, omitted)
        return cls(start, end, terms, own or chunk.location, quote, omitted, chunk.columns)

    def in_place_of(self, passage: Passage) -> Passage:
        """Returns another passage of the same document, moved to this statement."""
        return replace(
            passage,
            start=self.start,
            end=self.end,
            quote=self.quote,
            location=self.location,
            omitted=self.omitted,
            columns=self.columns,
        )


class Context(NamedTuple):
    statements: list[Statement]
    """The sentence and its context, in reading order."""
    cut: bool
    """Whether the list goes on after the last statement."""


def context_of(index: Index, hit: ChunkId, start: int) -> Context:
    """Returns the context of the sentence at `start`, which is in the chunk `hit`."""
    around = _around(index, hit, start)
    at = next(at for at, it in enumerate(around) if it.start == start)
    before = _lead_ins(around, at) or ([at - 1] if at and _qualifies(around[at], around[at - 1]) else [])
    listed = around[at + 1 : _end_of_list(around, at)]
    kept = listed[:MOST_LISTED]
    while sum(width(it.text) for it in kept) > WIDEST_LIST:
        kept.pop()
    return Context(
        [*(around[it] for it in before[-MOST_LEAD_INS:]), around[at], *kept], len(kept) < len(listed)
    )


def _around(index: Index, hit: ChunkId, start: int) -> list[Statement]:
    """Returns the document's sentences within reach of the one at `start`."""
    siblings = index.siblings(hit)
    found: dict[int, Statement] = {}
    for chunks, side in ((range(hit, siblings.start - 1, -1), -1), (range(hit + 1, siblings.stop), 1)):
        for other in chunks:
            if sum((it - start) * side > 0 for it in found) > REACH:
                break
            chunk = index.chunk(ChunkId(other))
            for sentence in chunk.sentences:
                # A sentence in several chunks is located by the one in which it begins.
                if sentence.start >= chunk.start or sentence.start not in found:
                    found[sentence.start] = Statement.of(chunk, sentence)
    starts = sorted(found)
    at = starts.index(start)
    return [found[it] for it in starts[max(at - REACH, 0) : at + REACH + 1]]


def _lead_ins(around: Sequence[Statement], at: int) -> list[int]:
    """Returns the indexes of a sentence's lead-ins, outermost first, and of the start of its own item."""
    for lead in reversed(range(at)):
        if at < _end_of_list(around, lead):
            item = max(it for it in _items(around, lead) if it <= at)
            return [*_lead_ins(around, lead), lead, *([item] if item < at else [])]
    # A lead-in may lack its colon, or have it in the middle of a sentence that was too long to keep whole.
    first = at
    while first and _continues(around[first], around[first - 1]):
        first -= 1
    listed = _is_item(around[at]) or re.search("[:：]", around[first].text)
    return [*_lead_ins(around, first), first] if first < at and listed else []


def _continues(statement: Statement, before: Statement) -> bool:
    return bool(_RUNS_ON.search(before.text)) or (_is_item(statement) and not _FULL_STOP.search(before.text))


def _is_item(statement: Statement) -> bool:
    return any(not marker.numbers_clauses for marker in markers_of(statement.text))


def _end_of_list(around: Sequence[Statement], lead: int) -> int:
    """Returns the index just after the last sentence that `lead` introduces."""
    items = _items(around, lead)
    if not items:
        return lead + 1
    end = _end_of_list(around, items[-1])
    while end < len(around) and _RUNS_ON.search(around[end - 1].text) and not markers_of(around[end].text):
        end += 1
    return end


def _items(around: Sequence[Statement], lead: int) -> list[int]:
    """Returns the index at which each item of a list begins. An item may have more sentences and lists."""
    if lead + 1 == len(around) or not _LEADS_IN.search(around[lead].text):
        return []
    items = [lead + 1]
    marker = min(markers_of(around[lead + 1].text), key=lambda each: each.ordinal, default=None)
    if marker is None:
        return _unmarked_items(around, lead)
    if marker.numbers_clauses and marker.ordinal > 1:
        return []
    while (following := _next_item(around, items[-1], marker)) is not None:
        items.append(following)
        marker = marker.following
    return items


def _next_item(around: Sequence[Statement], item: int, marker: Marker) -> int | None:
    # Bullets do not count, so one that comes after other text may begin another list.
    reach = LONGEST_ITEM if marker.ordinal else 2
    for at in range(item + 1, min(item + reach + 1, len(around))):
        markers = markers_of(around[at].text)
        if marker.following in markers:
            return at
        if markers and all(it.numbers_clauses or it.style == marker.style for it in markers):
            break
        if not markers and _LEADS_IN.search(around[at].text) and not marker.ordinal:
            break
    return None


def _unmarked_items(around: Sequence[Statement], lead: int) -> list[int]:
    """Returns the items of a list with no markers, up to the first full stop within the clause."""
    items = [lead + 1]
    for at in range(lead + 2, len(around)):
        elsewhere = around[at].location.clause != around[lead].location.clause
        closed = _FULL_STOP.search(around[at - 1].text) or _LEADS_IN.search(around[at].text)
        if elsewhere or closed or markers_of(around[at].text):
            break
        items.append(at)
    return items


def _qualifies(statement: Statement, before: Statement) -> bool:
    """Whether it is a rider on the sentence before: "A general advertisement is not solicitation."."""
    same_paragraph = (
        statement.start - before.end <= 1
        and statement.location == before.location
        and not markers_of(statement.text)
    )
    if not same_paragraph or not _FULL_STOP.search(before.text) or width(before.text) > LONGEST_RULE:
        return False
    shared = set(content_terms(statement.text)) & set(content_terms(before.text))
    return bool(_POINTS_BACK.match(statement.text)) or (
        width(statement.text) <= SHORT_SENTENCE and any(len(term) > 1 for term in shared)
    )

"""The graph's facts, read from one document by rule: what each span declares and what it mentions.

A fact is an edge between a chunk and a named node. Chunks that meet at a node are linked, in any segment.
"""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from string import ascii_uppercase
from typing import NamedTuple

from jurat.infra.ids import VersionId
from jurat.knowledge.extraction import Extraction, PlaceKind, WikiLinkSpan
from jurat.knowledge.indexing.terms import FUNCTION_WORDS, terms_of
from jurat.knowledge.queries import GraphEdge
from jurat.text import sections
from jurat.text.characters import HAN

LONGEST_NAME = 120
# Beyond this many defined terms, one pattern for all their uses gets slow.
MOST_TERMS = 500
# Enough for a contract's heading and the sentence that names its parties.
OPENING_LENGTH = 1000

_WIKI_LINK = re.compile(r"\[\[([^\[\]|#\n]{0,200})(?:[#|][^\[\]\n]{0,400})?\]\]")
_CODE = re.compile(r"^```.*?^```|`[^`\n]+`", re.DOTALL | re.MULTILINE)
_CAPITALISED = r"[A-ZÀ-ÖØ-ÞĀ-ſ](?:[\w'’&-]|\.(?<=\b[A-Z]\.))*"
_JOINER = r"(?:of|the|and|in|on|for|a|to|de|del|della|di|da|du|la|le|van|von|der|al|&)"
_ENTITY = re.compile(
    rf"\b{_CAPITALISED}(?:[,:]? (?:{_JOINER} ){{0,2}}(?:{_CAPITALISED}|\d{{1,4}}\b)){{0,11}}"
    rf"|(?<=《)[^《》\n]{{2,60}}(?=》)"
    rf"|(?<![{HAN}])[{HAN}（）]{{2,20}}?(?:有限责任公司|有限公司|集团|银行|大学|事务所)"
)
_QUOTED = rf"[\"“「]([A-Z{HAN}][^\"“”「」\n]{{1,48}}?),?[\"”」]"
_DEFINITION = re.compile(
    rf"{_QUOTED}\s?[,，：]?\s?"
    r"(?:(?:shall |will )?(?:means?|refers? to|ha(?:s|ve) the meaning)\b|是指|系指|指)"
    rf"|{_QUOTED}\s?[)）]"
    rf"|(?:简称|所称)([{HAN}]{{2,12}}?)(?:[)）]|，?是指)"
)
# "Section 5 of the Securities Act" and "《民法典》第五条" point outside the document.
_OF_ANOTHER = re.compile(r"(?:\(\w+\))* of (?!this\b)", re.IGNORECASE)
_QUALIFIER = re.compile(r"\s*[(（][^()（）]*[)）]$")
_NOT_LETTERS = re.compile(r"[\W_]+")


class FactKind(StrEnum):
    TITLE = "title"
    DEFINITION = "definition"
    CLAUSE = "clause"
    SUBJECT = "subject"
    ENTITY = "entity"
    LINK = "link"
    TERM = "term"
    REFERENCE = "reference"

    @property
    def declares(self) -> bool:
        """Whether the span is the thing itself, and not only a mention of it."""
        return self in (FactKind.TITLE, FactKind.DEFINITION, FactKind.CLAUSE, FactKind.SUBJECT)


class GraphFact(NamedTuple):
    kind: FactKind
    label: str
    start: int
    end: int

    @property
    def node(self) -> str:
        """The graph node's key. Names span the collection, and terms and clauses only their document."""
        if self.kind in (FactKind.DEFINITION, FactKind.TERM):
            return term_node(self.label)
        if self.kind in (FactKind.CLAUSE, FactKind.REFERENCE):
            return f"clause:{self.label}"
        return name_node(self.label)

    def edge_in(self, version: VersionId) -> GraphEdge:
        return GraphEdge(self.kind.value, self.label, version, self.start, self.end)


def name_node(name: str) -> str:
    return f"name:{_key(name)}"


def term_node(term: str) -> str:
    return f"term:{_key(term)}"


def _key(name: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", name).casefold())[:LONGEST_NAME]


def find_wiki_links(text: str) -> list[WikiLinkSpan]:
    if "[[" not in text:
        return []
    prose = _CODE.sub(lambda code: " " * len(code[0]), text)
    links = (WikiLinkSpan(match[1].strip(), *match.span()) for match in _WIKI_LINK.finditer(prose))
    return [link for link in links if link.target]


def find_facts(title: str, extraction: Extraction) -> list[GraphFact]:
    """Returns a document's graph facts, ordered by start."""
    text = extraction.blanked
    clauses = list(_clauses(extraction))
    definitions = list(_definitions(text))
    numbers, heads = {clause.label for clause in clauses}, {clause.start for clause in clauses}
    defined = {definition.label for definition in definitions}
    facts = [
        *_titles(title, text),
        *clauses,
        *definitions,
        *_term_uses(text, defined),
        *(fact for fact in find_references(text) if fact.label in numbers and fact.start not in heads),
        *(fact for fact in find_entities(text) if fact.label.removeprefix("The ") not in defined),
        *(
            GraphFact(FactKind.LINK, link.target.rpartition("/")[2].removesuffix(".md"), link.start, link.end)
            for link in find_wiki_links(text)
        ),
    ]
    return sorted(facts, key=lambda fact: fact.start)


def find_entities(text: str) -> Iterator[GraphFact]:
    for match in _ENTITY.finditer(text):
        name = match[0]
        if " " in name or not FUNCTION_WORDS.issuperset(terms_of(name)):
            yield GraphFact(FactKind.ENTITY, name, *match.span())


def find_references(text: str) -> Iterator[GraphFact]:
    for start, end, number in sections.find_references(text):
        if not _OF_ANOTHER.match(text, end) and text[start - 1 : start] != "》":
            yield GraphFact(FactKind.REFERENCE, number.rstrip(ascii_uppercase), start, end)


def title_words(title: str) -> str:
    """Returns the title, followed by its separate words if it runs them together, as in "AcmeSupplyNDA"."""
    apart = re.sub("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", title)
    return title if apart == title else f"{title} {apart}"


def opening_names(text: str) -> str:
    """Returns a document's heading and the names near its start."""
    start = text[: OPENING_LENGTH * 4].lstrip()
    opening = " ".join(start.split())[:OPENING_LENGTH]
    heading = re.match(r"[^\n。，：；]{1,40}(?=\n)", start)
    return " ".join([heading[0] if heading else "", *_ENTITY.findall(opening)])


def _titles(title: str, text: str) -> Iterator[GraphFact]:
    """Yields the title's facts. A title comes from the file's name, so it cites the opening line."""
    if opening := re.search(r"[^\s\ufeff][^\n]{0,79}", text):
        for name in dict.fromkeys([title, _QUALIFIER.sub("", title)]):
            if _key(name):
                yield GraphFact(FactKind.TITLE, name, *opening.span())


def _clauses(extraction: Extraction) -> Iterator[GraphFact]:
    for place in extraction.places:
        if place.kind is PlaceKind.CLAUSE and (number := sections.label_number(place.label)):
            opening = extraction.blanked[place.start : min(place.end, place.start + LONGEST_NAME)]
            start = place.start + len(opening) - len(opening.lstrip())
            end = min(place.end, start + len(place.label))
            yield GraphFact(FactKind.CLAUSE, number.rstrip(ascii_uppercase), start, end)


def _definitions(text: str) -> Iterator[GraphFact]:
    for match in _DEFINITION.finditer(text):
        group = match.lastindex or 0
        yield GraphFact(FactKind.DEFINITION, match[group], *match.span(group))


def _term_uses(text: str, defined: set[str]) -> Iterator[GraphFact]:
    if not defined:
        return
    longest_first = sorted(defined, key=lambda term: (-len(term), term))[:MOST_TERMS]
    for match in re.finditer(f"({'|'.join(map(re.escape, longest_first))})s?(?![A-Za-z])", text):
        yield GraphFact(FactKind.TERM, match[1], *match.span())

"""Finds the parties that a question names, as in "How much do we pay Acme each month?"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from jurat.application.answers.contract_queries import Cards, QuestionPlan
from jurat.capabilities.key_terms.places import PLACE
from jurat.capabilities.matching.prose import words_of
from jurat.capabilities.questions.subjects import subjects_by_word
from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.terms import content_terms, language_of
from jurat.text.characters import HAN_RUN
from jurat.text.names import without_form
from jurat.text.parties import Party
from jurat.text.parties.roles import is_common_role

_AS_A_PARTY = re.compile(
    r"\b(?:pay|paying|owe|with|must|does|did|can|may|shall|will) ([A-Z][a-z]{2,})\b(?! (?:law|court))"
    r"|(?<= )([A-Z][a-z]{2,})['’]s\b"
)


class _Named(NamedTuple):
    start: int
    end: int
    version: VersionId
    party: Party


def narrowed(question: str, cards: Cards) -> QuestionPlan:
    """Returns the contracts of the parties that a question names: those that they share, or else all."""
    found = [
        _Named(*span, version, party)
        for version, card in cards.cards.items()
        for party in card.parties
        if party.is_named
        for span in (*_places(question, without_form(party.name)), *_short_names(question, party))
        if not cards.common.issuperset(it for it in content_terms(question[slice(*span)]) if len(it) > 1)
    ]
    # "Alder Logistics" does not also name Alder Systems.
    mentions: dict[tuple[int, int], list[_Named]] = defaultdict(list)
    for it in sorted(found, key=lambda each: each.start - each.end):
        if all((start, end) == it[:2] or end <= it.start or it.end <= start for start, end in mentions):
            mentions[it.start, it.end].append(it)
    each = [{it.version for it in named} for named in mentions.values()]
    versions = (set.intersection(*each) or set.union(*each)) if each else set()
    stranger, roles = _stranger(question, cards), {}
    for (start, end), named in sorted(mentions.items(), reverse=True):
        parties = [it.party for it in named if it.version in versions]
        if len(names := {without_form(it.name) for it in parties}) == 1:
            question = question[:start] + (name := names.pop()) + question[end:]
            if role := next((role for it in parties for role in it.roles), None):
                roles[name] = role
    return QuestionPlan(
        question, versions=frozenset(versions), roles=roles, stranger=None if each else stranger
    )


def _places(question: str, name: str) -> Iterator[tuple[int, int]]:
    """Yields where a question has a name, or as much of its start as tells it from ordinary words."""
    is_chinese = bool(HAN_RUN.match(name))
    pieces = list(_trade_name(name)) if is_chinese else re.findall(r"[^\W_]+", name)
    least = 2 if is_chinese else 1
    if len(pieces) < least:
        return
    rest, gap = "", "" if is_chinese else "[^a-z0-9]{1,3}"
    for piece in reversed(pieces[least:]):
        rest = f"(?:{gap}{re.escape(piece)}{rest})?"
    first = re.escape("".join(pieces[:least]))
    place = re.escape(name[: -len(pieces)]) if is_chinese else ""
    form = rf"(?:{place})?{first}{rest}" if is_chinese else rf"(?<![a-z0-9]){first}{rest}(?![a-z0-9])"
    for match in re.finditer(form, question, re.IGNORECASE):
        words = words_of(match[0]) or ({match[0]} if is_chinese else set())
        is_whole = len(match[0]) >= len(name) and (is_chinese or len(pieces) > 1 or match[0] == name)
        if is_whole or _is_distinctive(match[0], words):
            yield match.span()
    # A later word may be what people call it by, as "Jaguars" is of the Jacksonville Jaguars.
    for piece in pieces[1:] if not is_chinese else ():
        if len(piece) > 3 and piece.title() in question and _is_distinctive(piece, words_of(piece)):
            yield from (it.span() for it in re.finditer(rf"(?<= ){re.escape(piece.title())}\b", question))


def _short_names(question: str, party: Party) -> Iterator[tuple[int, int]]:
    """Yields where a question has a name that the contract gives a party, such as "IBM". A role is none."""
    for name in (it for it in party.roles if it in question and not is_common_role(it)):
        if HAN_RUN.match(name):
            # A Chinese short name is made of characters of the whole one.
            is_a_name, form = set(name) <= set(party.name), re.escape(name)
        else:
            is_a_name, form = name[0].isupper(), rf"(?<![Tt]he )(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])"
        if is_a_name and _is_distinctive(name, words_of(name) or {name}):
            yield from (it.span() for it in re.finditer(form, question))


def _is_distinctive(name: str, words: set[str]) -> bool:
    is_ordinary = words <= subjects_by_word(language_of(name)).keys() or re.fullmatch(PLACE, name.lower())
    return len(name) > 1 and not is_ordinary


def _trade_name(name: str) -> str:
    """Returns a Chinese company's name without the place that it starts with."""
    # Importing it loads a dictionary, which a collection in English never needs.
    import rjieba

    first, tag = rjieba.tag(name)[0]
    return name[len(first) :].lstrip("省市") if tag == "ns" and len(name) - len(first) > 1 else name


def _stranger(question: str, cards: Cards) -> str | None:
    names = (match[1] or match[2] for match in _AS_A_PARTY.finditer(question))
    known = subjects_by_word(language_of(question))
    return next(
        (it for it in names if (words := words_of(it)) and words <= cards.unseen - known.keys()), None
    )

"""Reads who must, may or must not do what in one statement of a contract, from one party's side."""

import re
from functools import lru_cache

from jurat.capabilities.clause_review.grammar.chinese import parse_chinese
from jurat.capabilities.clause_review.grammar.english import parse_english
from jurat.capabilities.clause_review.grammar.provision import (
    EACH,
    PARTY,
    THEM,
    UNKNOWN,
    US,
    WHICHEVER,
    Mood,
    Provision,
)
from jurat.text.characters import HAN_RUN, fold
from jurat.text.party_mentions import PartyMention
from jurat.text.reading import Reading

__all__ = ["Mood", "Provision", "marked", "parse", "provisions_of"]

_LONGEST = 4000
_ANY_PARTY = re.compile(
    r"either|each|neither|any|both|all|no\b|none|an? |one |(?:the )?parties|.*[双各三两一]方"
)
_NEITHER = re.compile(r"(?:neither|no|none)\b")
_POSSESSIVE = re.compile(r"(?:'s|s'|^(?:ours?|yours?|my))$")
_NOTHING_OWNED = re.compile(
    r"\s*(?:[,.;:()]|$|(?:and|or|nor|shall|will|may|must|can|is|has|does|hereby|agrees|grants|warrants"
    r"|represents|to|in|for|of|from|with|by|on|at|under|against|an?|the|any|all|that|if)\b)"
)
_OTHERS = {US: THEM, THEM: US}


def provisions_of(contract: Reading, statement: str, ours: frozenset[int]) -> tuple[Provision, ...]:
    """Returns a provision for each main verb of a statement. `ours` are the parties that count as "us"."""
    return parse(marked(contract, statement, ours))


@lru_cache(maxsize=2048)
def parse(text: str) -> tuple[Provision, ...]:
    """Returns the provisions of a text that `marked` returned."""
    is_chinese = 4 * sum(map(len, HAN_RUN.findall(text))) > len(text)
    return tuple(parse_chinese(text) if is_chinese else parse_english(text))


def marked(contract: Reading, statement: str, ours: frozenset[int]) -> str:
    """Returns a statement in lower case, with a mark in place of each mention of a party."""
    statement = re.sub(PARTY, " ", statement[:_LONGEST])
    folded, parts, reached, last = fold(statement), [], 0, WHICHEVER
    for mention in contract.mentions_in(statement):
        words = folded[mention.start : mention.end]
        mark = _OTHERS.get(last, last) if mention.kind == "other" else _mark(mention, words, ours)
        last = last if mention.kind == "other" else mark
        parts += [
            re.sub(r"\bthe +$", "", folded[reached : mention.start]),
            "neither " * (mention.kind == "each" and bool(_NEITHER.match(words))),
            mark + "'s" * _is_possessive(contract, words, folded[mention.end :]),
        ]
        reached = mention.end
    # A name and its role often stand side by side.
    return re.sub(f"({PARTY})(?:[ /]\\1)+", r"\1", " ".join("".join([*parts, folded[reached:]]).split()))


def _is_possessive(contract: Reading, mention: str, following: str) -> bool:
    """Whether a mention is of an owner. A name such as "Macy's" is one only before what it owns."""
    if not _POSSESSIVE.search(mention):
        return False
    names = (fold(name) for party in contract.parties for name in (party.name, *party.roles))
    is_a_name = "'" in mention and any(name.startswith(mention) for name in names)
    return not (is_a_name and _NOTHING_OWNED.match(following))


def _mark(mention: PartyMention, words: str, ours: frozenset[int]) -> str:
    if mention.kind == "each":
        return EACH if _ANY_PARTY.match(words) else WHICHEVER
    return UNKNOWN if not mention.parties else US if mention.parties & ours else THEM

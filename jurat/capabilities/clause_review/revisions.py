"""Finds which clauses a new version of a contract, or an amendment to it, leaves as they were."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from jurat.capabilities.clause_review.amended_clause import AmendedClause
from jurat.capabilities.clause_review.amendments import (
    AmendmentChange,
    ChangeKind,
    changes_in,
    is_about_itself,
)
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import ParsedContract, parse_contract, words_of
from jurat.capabilities.clause_review.passages import ClausePassage
from jurat.capabilities.key_terms.places import PLACE
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.quoting import find_quote
from jurat.text.amounts import find_amounts
from jurat.text.characters import fold
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.negation import remove_negations
from jurat.text.numerals import Number, find_numbers
from jurat.text.periods import find_periods
from jurat.text.sections import opening_section

Range = tuple[int, int]

_REACH = 4
"""How many sentences on each side, in the same paragraph, count as part of a quotation's clause."""
_ANY_ITEM = PlaybookItem(id="clause", question="?")
# Titles, recitals and signatures have none of these.
_OBLIGES = re.compile(
    r"\b(?:shall|will|must|may|cannot|agrees? (?:not )?to|undertakes?|grants?|waives?|entitled|now"
    r"|no longer)\b|应|不得|须|有权|可以|承诺|不再"
)
_OF_THE_PAPERS = re.compile(r"(?i)agreement|contract|\bhere(?:in|of|by|to)|counterpart|signatur|合同|协议")
_ANY_PARTY = ("either party", "neither party", "任何一方")
_SIGNS = re.compile(
    r"(?i)\W*(?:/s/|(?:by|name|title|date|signature|signed(?: by)?|日期|签[字名章]|盖章)\s?[:：])"
)
_FIGURES: tuple[Callable[[str], Iterable[Mention | Number]], ...] = (
    find_dates,
    find_periods,
    find_amounts,
    find_numbers,
)
_ARTICLES = frozenset({"a", "an", "the"})


@dataclass(frozen=True)
class VersionChanges:
    kept: dict[Range, Range]
    """The new place of each passage whose clause reads the same. Its number may differ."""
    changed: list[Range]
    """The new version's sentences that the old one lacks."""
    added: list[Range]
    """Those of them that may hold a new term: all but those in which only figures or places changed."""


@dataclass(frozen=True)
class AmendedText:
    before: str
    after: str
    """The clause as amended. Empty if it is deleted."""


@dataclass(frozen=True)
class AmendmentChanges:
    clauses: list[AmendedText | None]
    """For each clause that was asked about, what becomes of it. None if the amendments leave it alone."""
    added: list[tuple[int, Range]]
    """The instructions that add a term, or whose new text may hold one."""
    unplaced: list[tuple[int, Range]]
    """The terms that do not say which clause they change, each with the index of its text."""


class _Wording(NamedTuple):
    """A sentence's words without its number, figures and places."""

    words: frozenset[str]
    negations: int

    @classmethod
    def of(cls, sentence: str) -> Self:
        opening = opening_section(sentence)
        rest = fold(sentence[opening.end :] if opening else sentence)
        for find in _FIGURES:
            for start, end, *_ in reversed(list(find(rest))):
                rest = f"{rest[:start]} {rest[end:]}"
        words = frozenset(words_of(re.sub(PLACE, " ", rest))) - _ARTICLES
        return cls(words, remove_negations(rest)[1])

    def says_more_than(self, earlier: Iterable[Self]) -> bool:
        """Whether it has a word that each earlier sentence lacks, or has gained or lost a negation.

        One word can be a term, as "exclusively" is, so no rewording is too slight to count.
        """
        return bool(self.words) and not any(
            self.words <= it.words and self.negations == it.negations for it in earlier
        )


def _wordings(contract: ParsedContract) -> list[_Wording]:
    return [_Wording.of(contract.quote(at)) for at, is_body in enumerate(contract.is_body) if is_body]


def _range_of(contract: ParsedContract, first: int, last: int) -> Range:
    return contract.sentences[first].start, contract.sentences[last].end


def _covered(contract: ParsedContract, passage: Range) -> range:
    return range(contract.at(passage[0]), contract.at(passage[1] - 1) + 1)


def _unnumbered(contract: ParsedContract) -> list[str]:
    quotes = map(contract.quote, range(len(contract.sentences)))
    return ["".join(it[opening.end if (opening := opening_section(it)) else 0 :].split()) for it in quotes]


def _clause_of(contract: ParsedContract, sentences: range) -> list[int]:
    """Returns some sentences with all that may qualify them: their neighbours, lead-ins and lists."""

    def adjoin(one: int, other: int) -> bool:
        first, second = contract.sentences[min(one, other)], contract.sentences[max(one, other)]
        is_one_paragraph = contract.text.count("\n", first.end, second.start) < 2
        return first.block == second.block and (is_one_paragraph or bool(first.section))

    clause = {it for at in sentences for it in (*contract.statement_parts(at), *contract.items_of(at))}
    for at, step in ((sentences[0], -1), (sentences[-1], 1)):
        for near in range(at + step, at + step * (_REACH + 1), step):
            if not (0 <= near < len(contract.sentences) and adjoin(near, near - step)):
                break
            clause.add(near)
    return sorted(clause)


def compare_versions(before: str, after: str, passages: Collection[Range]) -> VersionChanges:
    old, new = parse_contract(before), parse_contract(after)
    old_words, new_words = _unnumbered(old), _unnumbered(new)
    places = defaultdict(list)
    for at, words in enumerate(new_words):
        places[words].append(at)
    kept = {}
    for start, end in passages if old.sentences else ():
        was = _covered(old, (start, end))
        clause = [old_words[at] for at in _clause_of(old, was)]
        for first in sorted(places.get(old_words[was[0]], ()), key=lambda at: abs(at - was[0])):
            now = range(first, first + len(was))
            if now[-1] < len(new_words) and clause == [new_words[at] for at in _clause_of(new, now)]:
                left, right = _range_of(new, now[0], now[-1])
                within = [(left + a, left + b) for a, b in find_quote(after[left:right], before[start:end])]
                shifted = left + start - old.sentences[was[0]].start
                kept[start, end] = min(within, key=lambda it: abs(it[0] - shifted), default=(left, right))
                break
    known = set(old_words)
    changed = [at for at, words in enumerate(new_words) if words not in known]
    removed = {_Wording.of(old.quote(at)) for at, words in enumerate(old_words) if words not in places}
    terms = (at for at in changed if new.is_body[at] and not _SIGNS.match(new.quote(at)))
    added = [at for at in terms if _Wording.of(new.quote(at)).says_more_than(removed)]
    return VersionChanges(kept, *([_range_of(new, at, at) for at in each] for each in (changed, added)))


def _in_force(clause: AmendedClause) -> str:
    """Returns a clause's words in the order of their sections, so that a replacement keeps its place."""

    def place(passage: ClausePassage) -> tuple[bool, list[int], int, int]:
        numbers = [int(it) for it in re.findall(r"\d+", passage.section)]
        return not numbers, numbers, passage.span.document, passage.span.start

    passages = sorted(clause.clause, key=place)
    return " ".join(it.text for it in passages)


def compare_amended(
    texts: Sequence[str], new: Collection[int], clauses: Sequence[Sequence[Range]]
) -> AmendmentChanges:
    """Says what the amendments at the indexes `new` do to some clauses of the base agreement, `texts[0]`."""
    base, *_ = contracts = [parse_contract(text) for text in texts]
    changes = {document: changes_in(contracts[document]) for document in range(1, len(texts))}

    def amended(passages: Sequence[Range]) -> AmendedText | None:
        sentences = dict.fromkeys(at for passage in passages for at in _covered(base, passage))
        clause, result = AmendedClause(), None
        clause.begin(_ANY_ITEM, base, ClauseCandidate(tuple(sentences), is_sure=True))
        for document, its_changes in changes.items():
            was, before = list(clause.passages), _in_force(clause)
            clause.amend(document, contracts[document], its_changes, ClauseCandidate())
            if document in new and clause.passages != was:
                result = AmendedText(result.before if result else before, _in_force(clause))
        return result

    added, unplaced = [], []
    seen = {it for at, contract in enumerate(contracts) if at not in new for it in _wordings(contract)}
    for document in new:
        contract, instructed = contracts[document], set[int]()
        for change in changes[document]:
            instructed.update(change.sentences)
            passage = document, _range_of(contract, change.sentences[0], change.sentences[-1])
            if change.kind is ChangeKind.ADD:
                added.append(passage)
            elif change.sections or change.swaps:
                added += [passage] if _brings_words(change, seen) else []
            elif not is_about_itself(change.subject):
                unplaced.append(passage)
        loose = [
            at
            for at in range(len(contract.sentences))
            if at not in instructed and _may_be_a_term(contract.quote(at), base)
        ]
        unplaced += [(document, _range_of(contract, at, at)) for at in loose]
        if not (instructed or loose):
            unplaced.append((document, (0, len(contract.text))))
    return AmendmentChanges([amended(it) if base.sentences else None for it in clauses], added, unplaced)


def _brings_words(change: AmendmentChange, seen: Collection[_Wording]) -> bool:
    """Whether a replacement says anything that the earlier texts did not, other than figures and places."""
    if change.swaps:
        swaps = [(_Wording.of(old), _Wording.of(new)) for old, new in change.swaps]
        return any(new.says_more_than([old]) or new.negations != old.negations for old, new in swaps)
    new_text = (
        [] if change.kind is ChangeKind.DELETE else _wordings(ParsedContract(change.new.strip('"“”「」 ')))
    )
    return any(it.says_more_than(seen) for it in new_text)


def _may_be_a_term(sentence: str, base: ParsedContract) -> bool:
    """Whether a sentence may be a term. A formality is about the papers, with no party or figure."""
    if not _OBLIGES.search(sentence) or is_about_itself(sentence) or sentence.endswith((":", "：")):
        return False
    names = (*_ANY_PARTY, *(name for party in base.parties for name in (party.name, *party.roles)))
    has_party = any(name and name.casefold() in sentence.casefold() for name in names)
    return (
        has_party
        or bool(find_periods(sentence) or find_amounts(sentence))
        or not _OF_THE_PAPERS.search(sentence)
    )

"""Tells whether a clause is the approved wording with something slipped in, left out or taken back.

A position's conditions may still hold on such a clause, and would pass it. They still judge its figures.
"""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher

from jurat.capabilities.clause_review.amendments import sections_in
from jurat.capabilities.clause_review.contract import ParsedContract, words_of
from jurat.capabilities.playbooks.wording import SideNames, filled
from jurat.text.captions import split_caption
from jurat.text.characters import HAN, fold
from jurat.text.markers import HANGING_MARKER
from jurat.text.negation import NEGATING_WORDS
from jurat.text.numerals import ENGLISH_NUMBER, HAN_NUMERALS
from jurat.text.sections import opening_section
from jurat.text.sentences import split_sentences

ITSELF = r"(?:this\s+(?:agreement|contract|addendum|deed|lease|licen[cs]e|m?nda|dpa|msa)\b|本合同|本协议)"
"""A contract's name for itself, in a folded text."""
_WORD = re.compile(
    rf"(?P<ignored>{ITSELF}|(?:{ENGLISH_NUMBER}|the|(?:hour|day|month|year)s?)\b|[{HAN_NUMERALS}个日天月年])"
    rf"|(?P<no>(?:{NEGATING_WORDS})\b|[不无](?!可抗力)|未经)"
    r"|(?P<shall>(?:shall|will|must)\b|应当?|必?须)"
    r"|(?P<may>(?:may|can)\b|可以|有权)"
    r"|(?P<unless>(?:except\w*|exclud\w+|unless|provided|subject to|save|only|solely|other than|if|until|but"
    r"|discretion|efforts|endeavou?rs)\b|除[外非]|[但仅若]|如果|尽[量力])"
    rf"|[a-z]+|[{HAN}]"
)
_SETS_ASIDE = re.compile(
    r"(?i)\b(?:not (?:be )?(?:apply|applicable|bind\w*|required|obli\w+)|need not|no (?:\w+ or )?effect|void"
    r"|ceases?|lapses?|opt out|appl\w+ only|only appl\w+|notwithstanding|despite|however)\b"
    r"|不适用|仅适用|[无失]效|无[需须]|尽管|^但"
)
_POINTS_BACK = re.compile(
    r"(?i)\b(?:foregoing|preceding|above|however|do so|th(?:is|at) (?:clause|section|paragraph|sentence"
    r"|provision|obligation|restriction|right|limit\w*|does|shall|will|is|applies))\b|本[条款项]|前[款述项]|上述|^但"
)
_ALIKE = 0.75
"""A sentence with this share of the wording's words, in order, follows it."""
_ONE_IN = 12
"""With at most one word in so many left out, it is a copy, and any difference counts."""
_SHORTEST, _DISTINCT = 4, 10
"""With fewer words a sentence is only a caption, or may be copied by chance. A Chinese character is half."""
_REACH = 2
_MOST = 3


def alteration_of(
    wording: str, names: SideNames, contract: ParsedContract, cited: Iterable[int]
) -> list[int]:
    """Returns the sentences that alter the wording, if any at or beside the cited ones follow it."""
    named = names.fill(wording)
    text = named or filled(wording, "", "")
    around = {at + step for at in cited for step in range(-_REACH, _REACH + 1)}
    theirs = {
        at: _words(_without_label(contract.quote(at)))
        for at in sorted(around)
        if 0 <= at < len(contract.sentences) and contract.is_body[at]
    }
    own = []
    for ours in (_words(_without_label(text[it.start : it.end])) for it in split_sentences(text) if theirs):
        changes = {at: _changes(ours, words) for at, words in theirs.items()}
        at = min(changes, key=lambda it: (changes[it][0].total(), changes[it][1].total()))
        removed, added = changes[at]
        size = sum(1 if it.isascii() else 0.5 for it in ours)
        if size < _SHORTEST or removed.total() > len(ours) * (1 - _ALIKE):
            continue
        is_copy = (
            named and size >= _DISTINCT and (removed.total() <= len(ours) // _ONE_IN or removed == added)
        )
        if (is_copy and removed + added) or _changes_its_force(removed, added):
            return [at]
        own.append(at)
    overriding = _setting_aside(contract, own) if own else []
    return [*own, *overriding] if overriding else []


def sentences_like(wording: str, contract: ParsedContract) -> list[int]:
    """Returns the sentences that have most of the words of one of the wording's, in any order."""
    text, alike = filled(wording, "", ""), []
    for words in (set(words_of(text[it.start : it.end])) for it in split_sentences(text)):
        shared = Counter(at for word in words for at in contract.postings.get(word, ()))
        alike += [at for at, count in shared.most_common(_MOST) if count >= len(words) * _ALIKE]
    return alike


def without_number(words: str) -> str:
    return words[opening.end :] if (opening := opening_section(words, eager=True)) else words


def cites(words: str, section: str) -> bool:
    """Whether a sentence refers to a section, to a part of it or to one that holds it."""
    return bool(section) and any(
        f"{it}.".startswith(f"{section}.") or f"{section}.".startswith(f"{it}.")
        for it in sections_in(without_number(words))
    )


def _without_label(sentence: str) -> str:
    words = without_number(sentence).lstrip("* ")
    return split_caption(words[marker.end() :] if (marker := HANGING_MARKER.match(words)) else words).body


def _words(text: str) -> list[str]:
    """Returns the words but for figures, with one word for all that deny, oblige, permit or qualify."""
    return [it.lastgroup or it[0] for it in _WORD.finditer(fold(text)) if it.lastgroup != "ignored"]


def _changes(ours: list[str], theirs: list[str]) -> tuple[Counter[str], Counter[str]]:
    """Returns the words that were removed, and those that were added."""
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    kept = Counter(word for it in blocks for word in ours[it.a : it.a + it.size])
    return Counter(ours) - kept, Counter(theirs) - kept


def _changes_its_force(removed: Counter[str], added: Counter[str]) -> bool:
    is_weaker = added["unless"] > removed["unless"] or (added["may"] > 0 and removed["shall"] > 0)
    return is_weaker or added["no"] != removed["no"]


def _setting_aside(contract: ParsedContract, own: list[int]) -> list[int]:
    """Returns the first sentence that overrides these, by pointing back at them or citing their section."""
    last = contract.sentences[max(own)]
    for at in map(int, contract.is_body.nonzero()[0]):
        if at not in own and _SETS_ASIDE.search(words := without_number(contract.quote(at)).strip()):
            is_next = 0 < at - max(own) <= _REACH and contract.sentences[at].block == last.block
            if (is_next and _POINTS_BACK.search(words)) or cites(words, last.section):
                return [at]
    return []

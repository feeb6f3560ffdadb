"""Finds the documents that a question names, as in "under the Acme supply agreement, who pays freight?"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import tantivy

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.retrieval.scope import Scope, all_of, any_of, rarity, term_query
from jurat.knowledge.retrieval.words import Word, split_words

# A phrase that fits more documents than this describes a kind of document, and names none.
MOST_NAMED = 5
NEAR_TIE = 0.85
LEAST_COVERAGE = 0.5
DESCRIPTIVE = 0.25
FEW_CHUNKS = 4

_CHINESE_NOUN = re.compile("(?:合同|协议|合约|章程|条例|法典|手册|政策|报告|备忘录)书?$")
_DOCUMENT_NOUN = re.compile(
    r"(?i:(?:agreement|contract|lease|licen[cs]e|deed|nda|msa|sow|dpa|addendum|amendment|handbook|manual|memo"
    r"|memorandum|report|letter|invoice|charter|bylaws|document|policy)(?:['’]s)?)"
    rf"|.*{_CHINESE_NOUN.pattern}"
)
_INTRODUCES_PARTIES = frozenset({"between", "among", "with", "from", "for", "of", "by"})
_JOINS_NAMES = _INTRODUCES_PARTIES | {"and", "the"}
_CHINESE_JOINERS = frozenset({"的", "与", "和"})
_CHINESE_PREPOSITIONS = frozenset({"根据", "按照", "依据", "依照", "关于", "对于"})
_CLAUSE_END = re.compile(r"[;:?!；：？！。，]")
# A few words around a name, set off by punctuation, only introduce it: "According to the Acme lease, ...".
_LEAD_IN = re.compile(r"\W*(?:\w+\W+){0,3}|\w{0,4}")
_PAUSE = re.compile(
    r"""[\s."'”’)》]*(?:中|里|内|的规定|的约定)?\s*[,，]|(?:[^\w;:]+\w+){0,4}[^\w;:]*[;:；：]"""
)


@dataclass(frozen=True)
class Named:
    versions: frozenset[VersionId]
    rest: str
    """The question without the names, which every passage of those documents would match equally."""


def find_named(scope: Scope, question: str) -> Named | None:
    words = split_words(question)
    versions: set[VersionId] = set()
    rest = question
    for first, noun, last in reversed(list(_phrases(scope, question, words))):
        start, end = words[first].start, words[last].end
        if found := _documents(scope, words[first : last + 1], words[noun]):
            versions |= found
            pause = _PAUSE.match(rest, end)
            if pause and _LEAD_IN.fullmatch(rest, 0, start):
                rest = rest[pause.end() :]
            else:
                rest = rest[:start] + words[noun].text + rest[end:]
    if not versions:
        return None
    says_more = any(
        not (word.functional or _DOCUMENT_NOUN.fullmatch(word.text)) for word in split_words(rest)
    )
    return Named(frozenset(versions), rest.strip() if says_more else question)


def _phrases(scope: Scope, question: str, words: Sequence[Word]) -> Iterator[tuple[int, int, int]]:
    """(first, noun, last) for each word for a document that has words before it or parties after it."""
    free = 0
    for noun, word in enumerate(words):
        if noun < free or not _DOCUMENT_NOUN.fullmatch(word.text):
            continue
        if noun + 1 < len(words) and _DOCUMENT_NOUN.fullmatch(words[noun + 1].text):
            continue
        first = noun
        while first > free and (
            _modifies(question, words[first - 1], words[first])
            or _in_quotes(question, words[first].start - 1)
        ):
            first -= 1
        last = _end_of_parties(scope, question, words, noun)
        if first < last or (word.chinese and len(word.text) > 2):
            yield first, noun, last
            free = last + 1


def _in_quotes(question: str, at: int) -> bool:
    before = question[: max(at, 0)]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


def _modifies(question: str, word: Word, following: Word) -> bool:
    gap = question[word.end : following.start]
    if _CLAUSE_END.search(gap) or "," in gap or "《" in gap or word.text in _CHINESE_PREPOSITIONS:
        return False
    joins = (
        word.text in _CHINESE_JOINERS or word.text == "s" or (word.text == "and" and following.capitalised)
    )
    return joins or not word.functional


def _end_of_parties(scope: Scope, question: str, words: Sequence[Word], noun: int) -> int:
    last, introduced = noun, False
    for at in range(noun + 1, len(words)):
        word, before = words[at], words[at - 1]
        gap = question[before.end : word.start]
        if _CLAUSE_END.search(gap):
            break
        if word.text in _JOINS_NAMES:
            introduced = introduced or word.text in _INTRODUCES_PARTIES
        elif not introduced or (word.functional and len(word.text) > 1 and ("," in gap or "." in gap)):
            break
        elif word.capitalised or (before.text in _JOINS_NAMES and _is_known_name(scope, word)):
            last = at
        elif at > last + 1 or word.functional or "," in gap:
            break
    return last


def _is_known_name(scope: Scope, word: Word) -> bool:
    terms = [] if word.functional else content_terms(word.text)
    return bool(terms) and all(scope.frequency(Field.NAMES, term) for term in terms)


def _documents(scope: Scope, phrase: Sequence[Word], noun: Word) -> set[VersionId]:
    weights: dict[str, float] = {}
    cased = any(word.capitalised and word.start for word in phrase)
    for word in phrase:
        text = _CHINESE_NOUN.sub("", word.text) if word is noun else word.text
        if word.functional or (word is noun and not word.chinese):
            continue
        # Where the asker capitalises names, the other words only describe.
        emphasis = 1.0 if word.capitalised or not cased else DESCRIPTIVE
        for term in content_terms(text):
            if len(term) > 1 or term.isdigit():
                frequency = scope.frequency(Field.NAMES, term)
                # A sentence's first word is capitalised whatever it is.
                if frequency or word.start:
                    weights[term] = emphasis * rarity(max(frequency, 1), scope.document_count) ** 2
    # A word of the title counts for more than one of the opening, which also names places and dates.
    clauses = [
        tantivy.Query.const_score_query(term_query(field, term), weight * share)
        for term, weight in weights.items()
        for field, share in ((Field.NAMES, 1.0), (Field.TITLE, 0.5))
    ]
    scores = scope.top(any_of(clauses), MOST_NAMED + 1)
    best = max(scores.values(), default=0.0)
    leaders = [hit for hit, score in scores.items() if score >= best * NEAR_TIE]
    if len(leaders) > MOST_NAMED or best < LEAST_COVERAGE * sum(weights.values()):
        return set()
    entries = [scope.index.entry(hit) for hit in leaders]
    if all(entry.chunk_count < FEW_CHUNKS for entry in entries):
        # Among many short texts some title shares a word with any phrase, and little is gained by a guess.
        kind = _CHINESE_NOUN.search(noun.text)
        wanted = [*weights, *content_terms(kind[0] if kind else noun.text)]
        fitting = scope.top(all_of(term_query(Field.NAMES, term) for term in wanted), MOST_NAMED + 1)
        entries = [scope.index.entry(hit) for hit in leaders if hit in fitting]
    return {entry.version_id for entry in entries}

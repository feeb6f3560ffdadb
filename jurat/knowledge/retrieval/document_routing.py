"""Finds the documents that a question names, as in "under the Acme supply agreement, who pays freight?"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import tantivy

from jurat.infra.ids import VersionId
from jurat.knowledge.indexing.index import ChunkId
from jurat.knowledge.indexing.postings import Field
from jurat.knowledge.indexing.terms import content_terms
from jurat.knowledge.queries import MOST_NAMED, NEAR_TIE, NameMatch
from jurat.knowledge.retrieval.reference import could_be_name, is_definite
from jurat.knowledge.retrieval.scope import IndexScope, all_of, any_of, rarity, term_query
from jurat.knowledge.retrieval.words import QueryWord, split_words

LEAST_COVERAGE = 0.5
DESCRIPTIVE = 0.25
FEW_CHUNKS = 4
MOST_AMENDMENTS = 20

_CHINESE_NOUN = re.compile("(?:合同|协议|合约|章程|条例|法典|手册|政策|报告|备忘录)书?$")
_DOCUMENT_NOUN = re.compile(
    r"(?i:(?:agreement|contract|lease|licen[cs]e|deed|nda|msa|sow|dpa|addendum|amendment|handbook|manual|memo"
    r"|memorandum|report|letter|invoice|charter|bylaws|document|policy)(?:['’]s)?)"
    rf"|.*{_CHINESE_NOUN.pattern}"
)
_PLURAL_NOUN = re.compile(
    r"(?i:(?:agreement|contract|lease|licen[cs]e|deed|nda|msa|sow|dpa|handbook|manual|report|document)s|policies)"
)
_AMENDING = (
    *("amendment", "addendum", "supplement", "variation", "rider", "novation", "side letter", "change order"),
    *("补充", "变更", "修订", "修正"),
)
_CONJUNCTIONS = frozenset({"and", "or", "与", "和", "及"})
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
class NamedDocuments:
    openings: dict[VersionId, ChunkId]
    """The first chunk of each document."""
    rest: str
    """The question without the names, which every passage of those documents would match equally."""

    @property
    def versions(self) -> frozenset[VersionId]:
        return frozenset(self.openings)


def find_named(scope: IndexScope, question: str, fits: list[NameMatch]) -> NamedDocuments | None:
    """Returns the documents that the question names, and adds every match to `fits`, even a vague one."""
    words = split_words(question)
    openings: set[ChunkId] = set()
    rest = question
    for first, noun, last in reversed(list(_phrases(scope, question, words))):
        start, end = words[first].start, words[last].end
        phrase = words[first : last + 1]
        if is_definite(question, phrase, words[noun]) and (
            found := _all_named(scope, question, phrase, words[noun], fits)
        ):
            openings |= found
            pause = _PAUSE.match(rest, end)
            if pause and _LEAD_IN.fullmatch(rest, 0, start):
                rest = rest[pause.end() :]
            else:
                rest = rest[:start] + words[noun].text + rest[end:]
    if not openings:
        return None
    says_more = any(not (word.functional or _is_noun(word)) for word in split_words(rest))
    by_version = {scope.index.entry(hit).version_id: hit for hit in sorted(openings)}
    return NamedDocuments(by_version, rest.strip() if says_more else question)


def _is_noun(word: QueryWord) -> bool:
    return bool(_DOCUMENT_NOUN.fullmatch(word.text) or _PLURAL_NOUN.fullmatch(word.text))


def _phrases(scope: IndexScope, question: str, words: Sequence[QueryWord]) -> Iterator[tuple[int, int, int]]:
    """Yields (first, noun, last) word indexes of each phrase such as "Acme lease" or "lease with Acme"."""
    free = 0
    for noun, word in enumerate(words):
        if noun < free or not _is_noun(word):
            continue
        if noun + 1 < len(words) and _DOCUMENT_NOUN.fullmatch(words[noun + 1].text):
            continue
        first, plural = noun, _PLURAL_NOUN.fullmatch(word.text)
        while first > free and (
            _modifies(question, words[first - 1], words[first])
            or _in_quotes(question, words[first].start - 1)
            or (plural and first > 1 and _enumerates(question, words[first - 1], words[first]))
        ):
            first -= 1
        last = _end_of_parties(scope, question, words, noun)
        if plural and len(_conjuncts(question, words[first : last + 1], word)) < 2:
            continue
        if first < last or (word.chinese and len(word.text) > 2):
            yield first, noun, last
            free = last + 1


def _enumerates(question: str, word: QueryWord, following: QueryWord) -> bool:
    """Returns whether two words are part of a list of names, as in "the Acme, Globex or Initech leases"."""
    if word.text == "or":
        return following.capitalised
    listed = following.capitalised or following.text in _CONJUNCTIONS
    return listed and word.capitalised and question[word.end : following.start] == ", "


def _conjuncts(question: str, phrase: Sequence[QueryWord], noun: QueryWord) -> list[list[QueryWord]]:
    parts: list[list[QueryWord]] = [[]]
    for word in phrase:
        if word.text in _CONJUNCTIONS or question[: word.start].endswith((", ", "、")):
            parts.append([])
        if word is not noun and not word.functional:
            parts[-1].append(word)
    return [part for part in parts if part]


def _in_quotes(question: str, at: int) -> bool:
    before = question[: max(at, 0)]
    return before.count('"') % 2 == 1 or before.count("“") > before.count("”")


def _modifies(question: str, word: QueryWord, following: QueryWord) -> bool:
    gap = question[word.end : following.start]
    if _CLAUSE_END.search(gap) or "," in gap or "《" in gap or word.text in _CHINESE_PREPOSITIONS:
        return False
    joins = (
        word.text in _CHINESE_JOINERS or word.text == "s" or (word.text == "and" and following.capitalised)
    )
    return joins or not word.functional


def _end_of_parties(scope: IndexScope, question: str, words: Sequence[QueryWord], noun: int) -> int:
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


def _is_known_name(scope: IndexScope, word: QueryWord) -> bool:
    terms = [] if word.functional else content_terms(word.text)
    return bool(terms) and all(scope.frequency(Field.NAMES, term) for term in terms)


def _all_named(
    scope: IndexScope, question: str, phrase: Sequence[QueryWord], noun: QueryWord, fits: list[NameMatch]
) -> set[ChunkId]:
    """Returns the documents that a phrase names, such as both of "the Acme and Globex agreements".

    Chinese has no plural, so there any list of names is tried as several documents.
    """
    plural = _PLURAL_NOUN.fullmatch(noun.text)
    parts = _conjuncts(question, phrase, noun)
    if plural and not all(any(word.capitalised for word in part) for part in parts):
        return set()
    if plural or (noun.chinese and len(parts) > 1):
        each = [_documents(scope, [*part, noun], noun, fits) for part in parts]
        if all(each):
            # Two parties to one contract name only what they share.
            return (not plural and set.intersection(*each)) or set.union(*each)
    return set() if plural else _documents(scope, phrase, noun, fits)


def _names_unknown_party(scope: IndexScope, phrase: Sequence[QueryWord], noun: QueryWord) -> bool:
    """Returns whether the phrase names a party that no document has, so that it must match none."""
    words = [word for word in phrase if word is not noun and not word.functional and len(word.text) > 1]
    if parties := [word for word in words if word.start > noun.start]:
        return not any(_occurs(scope, Field.NAMES, word) for word in parties)
    if names := [word for word in words if word.capitalised and word.start]:
        return not _occurs(scope, Field.NAMES, names[0])
    # Without capitals, only a word that no document uses at all is taken for a name.
    words = [word for word in words if could_be_name(word)]
    return bool(words) and not any(_occurs(scope, field, words[0]) for field in (Field.NAMES, Field.BODY))


def _occurs(scope: IndexScope, field: Field, word: QueryWord) -> bool:
    return any(scope.frequency(field, term) for term in content_terms(word.text) if len(term) > 1)


def _documents(
    scope: IndexScope, phrase: Sequence[QueryWord], noun: QueryWord, fits: list[NameMatch]
) -> set[ChunkId]:
    if _names_unknown_party(scope, phrase, noun):
        return set()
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
    if leaders:
        fits.append(NameMatch(phrase[0].start, best / sum(weights.values()), len(leaders)))
    if len(leaders) > MOST_NAMED or best < LEAST_COVERAGE * sum(weights.values()):
        return set()
    if all(scope.index.entry(hit).chunk_count < FEW_CHUNKS for hit in leaders):
        # Among many short texts some title shares a word with any phrase, and little is gained by a guess.
        kind = _CHINESE_NOUN.search(noun.text)
        wanted = [*weights, *content_terms(kind[0] if kind else noun.text)]
        fitting = scope.top(_called(wanted), MOST_NAMED + 1)
        leaders = [hit for hit in leaders if hit in fitting]
    known = [term for term in weights if scope.frequency(Field.NAMES, term)]
    return {*leaders, *_amendments(scope, leaders, known)} if leaders else set()


def _amendments(scope: IndexScope, named: Sequence[ChunkId], terms: Sequence[str]) -> set[ChunkId]:
    """Returns the amendments whose title or opening has a named document's title, or the question's terms."""
    titles = [content_terms(scope.index.entry(hit).title) for hit in named]
    # A title of one word, such as "contract", tells no document from another.
    names_them = any_of(map(_called, [terms, *(title for title in titles if len(title) > 1)]))
    found = set(scope.top(all_of([amending(), names_them]), MOST_AMENDMENTS))
    if found.issuperset(named):
        # An amendment's title can fit the phrase better than that of the agreement which it amends.
        amended = scope.top(_called(terms), len(found) + MOST_NAMED + 1)
        if len(amended) <= len(found) + MOST_NAMED:
            found.update(amended)
    return found


def amending() -> tantivy.Query:
    """Returns a query for the documents whose title or opening calls them an amendment."""
    return any_of(_called(content_terms(kind)) for kind in _AMENDING)


def _called(terms: Sequence[str]) -> tantivy.Query:
    return all_of(term_query(Field.NAMES, term) for term in terms)

"""The passages in which a key term is looked for: in the agreement, and in the amendments that change it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from jurat.capabilities.clause_review.amended_clause import AmendedClause
from jurat.capabilities.clause_review.amendments import changes_in, is_about_itself
from jurat.capabilities.clause_review.candidates import ClauseCandidate
from jurat.capabilities.clause_review.contract import parse_contract
from jurat.capabilities.clause_review.keyword_match import fit_of
from jurat.capabilities.clause_review.passages import passages_of
from jurat.capabilities.clause_review.starter_models import ClauseFinder
from jurat.capabilities.key_terms.marked_text import marked
from jurat.capabilities.key_terms.terms import KeyTerm, TermDetail, TermValue
from jurat.capabilities.key_terms.working import Wording
from jurat.capabilities.playbooks.schema import PlaybookItem
from jurat.capabilities.tasks import Span, Task
from jurat.knowledge.indexing.terms import language_of
from jurat.text.characters import fold, one_line
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.reading import Reading
from jurat.text.titles import OPENING

_RUNNERS_UP = 4
_LEAST_LOG_ODDS = -5.0
_MOST_ITEMS = 6
_SHORT = 40
_FOOTER = 3
_DELETES = re.compile(r"delet|strik|struck|remov|删")


@dataclass(frozen=True)
class Passage:
    span: Span
    text: str
    """The whole statement, after any words that an amendment replaced."""
    marked: str
    is_found: bool = True
    """Whether it is taken for the clause. If not it is a runner-up, which counts only if it is explicit."""
    is_field: bool = False
    """Whether it is a label and its value, as on a cover page."""
    is_amended: bool = False


@dataclass(frozen=True)
class Topic:
    """Where a key term is stated."""

    item: str
    """The id of the playbook item whose clause states it."""
    labels: re.Pattern[str]
    """Matches its label on a cover page, folded."""
    words: re.Pattern[str]
    """Matches a folded sentence of an amendment that is about it."""


@dataclass(frozen=True)
class Changes:
    """What amendments do to the passages that a value rests on."""

    new: list[Passage]
    """The amendments' own passages, the earliest first."""
    kept: list[Passage]
    """The agreement's passages that are untouched."""
    spans: list[Span]
    """The instructions, the latest first."""


PassageReader = Callable[[Sequence[Passage]], KeyTerm | None]
"""Reads a term from the first passage that states it. None means that no passage is about it."""


class Sources:
    """One agreement and its amendments, as the key terms read them."""

    def __init__(
        self, task: Task, finder: ClauseFinder, items: Callable[[str], Sequence[PlaybookItem]]
    ) -> None:
        self.task = task
        self.contracts = [parse_contract(text.text) for text in task.texts]
        self.contract = self.contracts[0]
        self.say = Wording(language_of(self.contract.text[:20_000]))
        self._finder = finder
        self._marked: dict[str, str] = {}
        self.items = items
        self._changes = [changes_in(it) if document else [] for document, it in enumerate(self.contracts)]

    @cached_property
    def dates(self) -> list[Mention]:
        """The agreement's dates."""
        return find_dates(self.contract.text)

    def passage(self, at: int, document: int = 0, *, is_found: bool = True) -> Passage:
        """Returns a sentence whole, with its lead-in and the list that it leads into."""
        contract = self.contracts[document]
        items = [it for it in contract.items_of(at) if not contract.is_unchosen(it)][:_MOST_ITEMS]
        rest = [] if items else _rest_of(contract, contract.whole(at)[-1])
        own = [*contract.whole(at), *items, *rest]
        span = Span(
            document=document, start=contract.sentences[own[0]].start, end=contract.sentences[max(own)].end
        )
        text = " ".join([contract.statement(at), *map(contract.quote, (*items, *rest))])
        return Passage(span, one_line(text), self.marked(text), is_found)

    def span_of(self, start: int, end: int) -> Span:
        """Returns the sentences of the agreement that hold a stretch of its text."""
        first, last = (self.contract.sentences[self.contract.at(it)] for it in (start, end - 1))
        return Span(document=0, start=first.start, end=last.end)

    def names_of(self, parties: Iterable[int]) -> str:
        """Returns the parties' names as a list in words, or nothing if a party was not found."""
        found = self.contract.parties
        return self.say.listed([found[it].name for it in sorted(parties)]) if len(found) > 1 else ""

    def marked(self, text: str) -> str:
        if text not in self._marked:
            self._marked[text] = marked(text, self._spelled_dates)
        return self._marked[text]

    def fields(self, labels: re.Pattern[str]) -> list[Passage]:
        """Returns the agreement's fields that have such a label, each as "label: value"."""
        found = []
        for field in self.contract.fields:
            if labels.fullmatch(fold(field.label)):
                text = one_line(f"{field.label}: {self.contract.text[field.start : field.end]}")
                span = Span(document=0, start=field.line_start, end=field.line_end)
                # A clause's caption may also end in a colon.
                is_field = field.in_table or len(text) < 100
                found.append(Passage(span, text, self.marked(text), is_field=is_field))
        return found

    def clause(self, topic: Topic) -> list[Passage]:
        """Returns the agreement's passages on a topic, best first: fields, the clause, then runners-up."""
        found: list[int] = []
        others: list[int] = []
        for item in self.items(topic.item):
            found += self._finder.find(item, self.contract).sentences
            scores = self._finder.scores(item, self.contract)
            has_keywords = fit_of(item, self.contract).marks > 0
            best = np.argsort(-scores, kind="stable")
            if self._finder.covers(item):
                others += [
                    int(at) for at in best[: len(found) + _RUNNERS_UP] if scores[at] >= _LEAST_LOG_ODDS
                ]
            others += map(int, best[has_keywords[best]][: len(found) + _RUNNERS_UP])
        # A model has little to go on in a short text, and all of it is soon read.
        if len(self.contract.sentences) <= _SHORT:
            others += range(len(self.contract.sentences))
        sentences = [at for at in dict.fromkeys([*found, *others]) if self.contract.is_body[at]]
        passages = [self.passage(at, is_found=at in found) for at in sentences]
        fields = self.fields(topic.labels)
        # A short line with a label is a field on a cover page, and elsewhere may be a schedule's.
        is_first = [
            it.is_field and (it.span.start < OPENING or " | " in self.task.quote(it.span)) for it in fields
        ]
        later = (replace(it, is_found=False, is_field=False) for it in fields)
        return _distinct([*compress(fields, is_first), *passages, *later])

    def beside(self, passage: Passage, reach: int = 2, *, in_section: bool = True) -> list[Passage]:
        """Returns the sentences just after and just before a passage, by default within its section."""
        document, contract = passage.span.document, self.contracts[passage.span.document]
        first, last = contract.at(passage.span.start), contract.at(passage.span.end - 1)
        return [
            self.passage(at, document, is_found=False)
            for at in (*range(last + 1, last + 1 + reach), *range(first - 1, first - 1 - reach, -1))
            if 0 <= at < len(contract.sentences)
            and contract.is_body[at]
            and (not in_section or contract.sentences[at].block == contract.sentences[first].block)
        ]

    def instructions(self) -> Iterator[Passage]:
        """Yields each of the amendments' instructions with its new wording, the latest first."""
        for document in range(len(self.contracts) - 1, 0, -1):
            contract = self.contracts[document]
            for change in self._changes[document]:
                start, end = (contract.sentences[change.sentences[at]] for at in (0, -1))
                span = Span(document=document, start=start.start, end=end.end)
                text = one_line(self.task.quote(span))
                yield Passage(span, text, self.marked(text), is_amended=True)

    def changes(self, topic: Topic, cited: Iterable[Span]) -> Changes | None:
        """Applies the amendments to the cited sentences. Returns None if they leave the topic alone."""
        if len(self.contracts) == 1:
            return None
        at = self.contract.at
        sentences = [it for span in cited for it in range(at(span.start), at(span.end - 1) + 1)]
        clause = AmendedClause(passages_of(0, self.contract, dict.fromkeys(sentences)), is_sure=True)
        before = {it.span for it in clause.clause}
        for document, contract in enumerate(self.contracts[1:], 1):
            about = tuple(
                at
                for at in map(int, np.flatnonzero(contract.is_body))
                if topic.words.search(self.marked(contract.quote(at)))
                and (
                    any(at in change.sentences for change in self._changes[document])
                    or not is_about_itself(contract.quote(at))
                )
            )
            clause.amend(document, contract, self._changes[document], ClauseCandidate(about, is_sure=True))
        new = [
            Passage(it.span, one_line(it.text), self.marked(it.text), is_amended=True)
            for it in reversed(clause.clause)
            if it.is_amended
        ]
        unchanged = [it for it in clause.clause if not it.is_amended]
        # One section often has several terms, and a new figure for one of them leaves the others.
        is_elsewhere = all(
            "<" in it.marked and not topic.words.search(it.marked) and not _DELETES.search(it.marked)
            for it in new
        )
        if not clause.changes or (is_elsewhere and {it.span for it in unchanged} == before):
            return None
        kept = [self.passage(at(it.span.start)) for it in unchanged if not it.is_doubtful]
        return Changes(new, _distinct(kept), clause.changes)

    def term(
        self,
        topic: Topic,
        read: PassageReader,
        passages: Sequence[Passage] | None = None,
        to_read: Sequence[Passage] | None = None,
    ) -> KeyTerm:
        """Returns the term that `read` finds in the agreement, as the amendments leave it.

        `passages` are the topic's own unless given, and `to_read` are cited if none of them states it.
        """
        passages = self.clause(topic) if passages is None else passages
        original = read(passages) or self.unread(passages if to_read is None else to_read)
        if not (changes := self.changes(topic, original.spans)):
            return original
        if not (amended := read([*reversed(changes.new), *changes.kept])):
            return self.changed_unreadably(changes, original)
        return self.as_amended(amended, changes, original)

    def unread(self, passages: Sequence[Passage]) -> KeyTerm:
        """Returns the lack of a value, with the clause to read if one was found."""
        if spans := tuple(it.span for it in passages if it.is_found)[:2]:
            return KeyTerm(spans=spans, working=self.say("unreadable"))
        has_gaps = any(text.gaps for text in self.task.texts)
        return KeyTerm(working=self.say("not_read") if has_gaps else None)

    def as_amended(self, amended: KeyTerm, changes: Changes, original: KeyTerm) -> KeyTerm:
        was = original.value if isinstance(original.value, str) and original.value != amended.value else ""
        return key_term(
            amended.value,
            [*changes.spans, *amended.spans, *original.spans[:1]],
            [amended.working, self.say("amended_from", was) if was else self.say("amended")],
            amended.detail,
        )

    def changed_unreadably(self, changes: Changes, original: KeyTerm) -> KeyTerm:
        return key_term(None, [*changes.spans, *original.spans], [self.say("amended_unreadably")])

    @cached_property
    def _spelled_dates(self) -> dict[str, str]:
        return {self.contract.text[it.start : it.end]: it.value for it in self.dates}


def key_term(
    value: TermValue | None,
    spans: Iterable[Span],
    steps: Iterable[str | None] = (),
    detail: TermDetail | None = None,
) -> KeyTerm:
    """Returns a term with each step of its working once, and without a span that an earlier one holds."""
    kept: list[Span] = []
    for span in spans:
        if not any(_holds(earlier, span) for earlier in kept):
            kept.append(span)
    working = re.sub("(?<=。) ", "", " ".join(dict.fromkeys(filter(None, steps))))
    return KeyTerm(value=value, spans=tuple(kept), working=working or None, detail=detail)


def _rest_of(contract: Reading, at: int) -> list[int]:
    """Returns the end of a sentence that a page's footer cut short, if there is one."""
    if not re.search(r"[a-z,)]\Z", contract.quote(at)):
        return []
    following = range(at + 1, min(at + 1 + _FOOTER, len(contract.sentences)))
    return [it for it in following if re.match(r"[a-z]{2,}|\(\d+\) [a-z]", contract.quote(it))][:1]


def _holds(outer: Span, inner: Span) -> bool:
    return outer.document == inner.document and outer.start <= inner.start and inner.end <= outer.end


def _distinct(passages: Iterable[Passage]) -> list[Passage]:
    by_span: dict[Span, Passage] = {}
    for passage in passages:
        by_span.setdefault(passage.span, passage)
    return list(by_span.values())

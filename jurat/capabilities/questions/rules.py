"""Answers a typed question from a contract and its amendments, from the side of one party."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from jurat.capabilities.families.preambles import read_preamble
from jurat.capabilities.matching.prose import ProseSentence, sentences_of, shortened
from jurat.capabilities.questions.parsed_question import Match, ParsedQuestion, SentenceIndex, query_of
from jurat.capabilities.questions.sides import Sides
from jurat.capabilities.questions.values import MASK, substituted, value_of
from jurat.capabilities.questions.yes_no import verdict_of
from jurat.capabilities.tasks import Candidate, FindingStatus, Span, Task, TypedQuestion
from jurat.knowledge.indexing.facts import find_references
from jurat.knowledge.indexing.terms import (
    Language,
    is_foreign,
    language_of,
    languages_in,
    model_for,
    readable,
)
from jurat.knowledge.spec import DEFAULT_RERANKERS
from jurat.models import Encoding

_RERANKED = 6
# Shares of a question's words: enough to answer on, and enough that "not found" would be rash.
_SURE, _POSSIBLE = 0.66, 0.4
# In logits. Two sentences whose scores are this close, and whose values differ, leave the answer unclear.
_MARGIN = 1.0
_ANSWERS = 3.0
_SIGNED = re.compile(
    r"\b(?:signed|dated|made|executed|entered into|(?:agreement|contract) date|date of the \w+\W*$)|签订"
    r"|签署|订立|签约"
)
_WHO_IS = re.compile(
    r"^(?:who|what|which \w+) (?:is|are) (?:the )?(?:names? of )?(.{1,60}?)"
    r"(?: (?:to|in|of|under) th\w+ \w+)?\W*$|^(.{1,20}?)(?:是|有)(?:谁|哪)|^谁是(.{1,20}?)\W*$"
)
_ITS_OWN = re.compile(r"\bthis (?:\w+ )?(?:amendment|addendum|variation|deed)|本(?:补充|变更)?协议")


class _Reading(NamedTuple):
    match: Match
    value: str | None
    implied: bool
    masked: bool


def provide(task: Task, encoding: Encoding) -> list[Candidate]:
    family = _Family(task, encoding)
    return [
        family.answer(
            ask if isinstance(ask, TypedQuestion) else TypedQuestion(id=ask.id, question=ask.question)
        )
        for ask in task.asks
    ]


class _Family:
    def __init__(self, task: Task, encoding: Encoding) -> None:
        self._task, self._encoding = task, encoding
        self._sides = Sides(task.texts, next(iter(task.our_names), None))
        self._index = SentenceIndex(
            [it for at, text in enumerate(task.texts) for it in sentences_of(text.text, at)]
        )

    def answer(self, question: TypedQuestion) -> Candidate:
        query = query_of(question, self._sides)
        matches = self._index.matches(query)
        if not matches:
            return self._absent(query, [])
        if query.side is not None and not query.side:
            party = "; ".join(self._task.our_names)
            why = (
                f"{shortened(readable(party))} was not found among the parties."
                if party
                else "No party is named as ours."
            )
            return _unclear(query, why, matches[0].sentence)
        if offer := self._from_the_opening(query):
            return offer
        bearing = [it for it in matches if self._bears(query, it)]
        readings = [self._read(query, it) for it in bearing if not query.words or it.words >= _SURE]
        if not readings:
            if bearing:
                closest = self._ranked(query, bearing)[0][1].sentence
                return _unclear(
                    query, "This passage is on the subject, but may not answer the question.", closest
                )
            return self._absent(query, [it for it in matches if it.topics or it.words] or matches)
        return self._decide(query, readings)

    def _bears(self, query: ParsedQuestion, match: Match) -> bool:
        # When an amendment takes effect is not when the contract does.
        if match.sentence.document and query.about("start") and _ITS_OWN.search(match.said):
            return False
        return match.topics == 1 if query.topics else match.words >= _POSSIBLE

    def _read(self, query: ParsedQuestion, match: Match) -> _Reading:
        if query.question.type == "yes_no":
            verdict = verdict_of(query, self._sides, match.said)
            value = verdict and ("yes" if verdict.yes else "no")
            return _Reading(match, value, bool(verdict and verdict.implied), masked=False)
        words = match.sentence.words
        side = self._sides.stance(match.said, query.action(match.said)).side
        # "How much do we pay?" and "What do they charge?" ask about one clause, whoever its subject is.
        sided = query.about("termination", "cap", "insurance", "indemnity", "damages", "assignment")
        if sided and query.question.type != "party" and query.side and side and not query.side & side:
            return _Reading(match, None, implied=True, masked=False)
        value = value_of(query, self._sides, words)
        masked = query.question.type != "party" and value != words and bool(MASK.search(words))
        # Beside a redaction, the one value that shows is seldom the one asked for.
        return _Reading(match, None if masked else value, implied=False, masked=masked)

    def _decide(self, query: ParsedQuestion, readings: list[_Reading]) -> Candidate:
        direct = [it for it in readings if not it.implied]
        telling = [it for it in direct if it.value or it.masked]
        if not telling and not any(self._may_grant(query, it) for it in direct):
            telling = [it for it in readings if it.value]
        pool = telling or direct or readings
        latest = max(it.match.sentence.document for it in pool)
        by_match = {it.match: it for it in pool if it.match.sentence.document == latest}
        (score, match), *others = self._ranked(query, list(by_match))
        best, sentence = by_match[match], match.sentence
        later = [it.match.sentence for it in direct if it.match.sentence.document > latest]
        if changes := later or self._changes_to(sentence):
            words = substituted(sentence.words, changes[-1].words) if len(changes) == 1 else None
            amended = words and match._replace(sentence=sentence._replace(words=words), said=words.lower())
            if amended and (value := self._read(query, amended).value):
                return _found(
                    query, value, changes[0].span, sentence.span, summary=shortened(amended.sentence.words)
                )
            return _unclear(
                query, "An amendment changes the clause that answers this.", changes[-1], sentence
            )
        if best.masked:
            return Candidate(
                ask=query.question.id,
                status=FindingStatus.REDACTED,
                summary="The value is masked.",
                spans=(sentence.span,),
            )
        if not best.value:
            why = (
                "This passage concerns the other side."
                if best.implied
                else "This passage gives no one answer of the type asked for."
            )
            return _unclear(query, why, sentence)
        margin = float("inf") if query.question.type == "yes_no" else _MARGIN
        rivals = [
            it.sentence for close, it in others if score - close < margin and by_match[it].value != best.value
        ]
        if rivals and best.value != sentence.words:
            return _unclear(query, "These passages give different answers.", sentence, rivals[0])
        summary = (
            "The contract says this of the other side only." if best.implied else shortened(sentence.words)
        )
        return _found(query, best.value, sentence.span, summary=summary)

    def _may_grant(self, query: ParsedQuestion, reading: _Reading) -> bool:
        """Whether an undecided sentence may give our side what another gives only to theirs."""
        said = reading.match.said
        return any(self._sides.stance(said, at).mode for at in query.actions(said))

    def _changes_to(self, sentence: ProseSentence) -> list[ProseSentence]:
        """Returns the sentences of later documents that change a clause by citing its number."""
        own = [fact.label for fact in find_references(sentence.clause)] or [sentence.clause]
        return [
            later
            for later in self._index.sentences
            if later.document > sentence.document
            and re.search(r"(?i)delet|replac|amended|substitut|no longer|删|改|变更|调整|不再", later.words)
            and any(
                f"{own[0]}.".startswith(f"{fact.label}.")
                for fact in find_references(re.sub(r"(?i) of (?=the (?:\w+ )?agreement)", " ", later.words))
            )
        ]

    def _from_the_opening(self, query: ParsedQuestion) -> Candidate | None:
        """Answers from the contract's opening who the parties are, or when they signed."""
        base = self._task.texts[0].text
        if (
            query.question.type == "date"
            and not query.topics
            and len(query.words) < 2
            and _SIGNED.search(query.asked)
        ):
            dates = read_preamble(base).dates
            if dates and all(re.match("sign|execut|enter|made|签|订立", word) for word in query.words):
                span = self._around(dates[0].start, dates[0].end)
                if re.search(
                    r"(?i)made|date|enter|execut|sign|签|订立|日期",
                    self._task.quote(span).replace("Effective Date", ""),
                ):
                    return _found(query, dates[0].value, span)
        who = _WHO_IS.match(query.asked)
        if not who or query.question.type not in ("party", "text"):
            return None
        whom = who[who.lastindex or 0]
        side, rest = self._sides.asked_about(whom)
        if re.fullmatch(r"(?:contracting )?parties|(?:本?合同的?)?(?:当事人|双方|各方)", whom):
            side, rest = self._sides.everyone, ""
        parties = [party for at, party in enumerate(self._sides.parties) if side and at in side]
        if not side or len(parties) < len(side) or rest.strip() not in ("", "the"):
            return None
        spans = dict.fromkeys(self._around(party.start, party.end) for party in parties)
        return Candidate(
            ask=query.question.id,
            status=FindingStatus.FOUND,
            value=self._sides.names(side),
            spans=tuple(spans),
        )

    def _around(self, start: int, end: int) -> Span:
        holding = (
            it.span for it in self._index.sentences if not it.document and it.start <= start < end <= it.end
        )
        return next(holding, Span(document=0, start=start, end=end))

    def _absent(self, query: ParsedQuestion, matches: Sequence[Match]) -> Candidate:
        ranked = self._ranked(query, matches)[:1]
        nearest = tuple(it.sentence.span for _, it in ranked)
        if ranked and ranked[0][0] > _ANSWERS and not query.about("convenience", "renewal"):
            return _unclear(
                query, "This passage may answer the question in other words.", ranked[0][1].sentence
            )
        if any(text.gaps for text in self._task.texts):
            summary = "Nothing answers this in the part that was read."
            return Candidate(
                ask=query.question.id, status=FindingStatus.NOT_READ, summary=summary, nearest=nearest
            )
        if any(is_foreign(languages_in(it.text), {language_of(query.asked)}) for it in self._task.texts):
            summary = "Ask this in the contract's language."
            return Candidate(
                ask=query.question.id, status=FindingStatus.NOT_READ, summary=summary, nearest=nearest
            )
        return Candidate(ask=query.question.id, status=FindingStatus.NOT_FOUND, nearest=nearest)

    def _ranked(self, query: ParsedQuestion, matches: Sequence[Match]) -> list[tuple[float, Match]]:
        few = matches[:_RERANKED]
        if len(few) < 2:
            return [(0, it) for it in few]
        passages = [f"{it.sentence.heading} {it.sentence.words}".strip() for it in few]
        english = all(language_of(it) is Language.EN for it in (query.asked, *passages))
        model = model_for(DEFAULT_RERANKERS, Language.EN if english else Language.ZH)
        scores = self._encoding.rerank(model, [(query.asked[:300], it) for it in passages])
        return sorted(zip(scores, few, strict=True), key=lambda it: -it[0])


def _found(query: ParsedQuestion, value: str, *spans: Span, summary: str = "") -> Candidate:
    return Candidate(
        ask=query.question.id, status=FindingStatus.FOUND, value=value[:2000], summary=summary, spans=spans
    )


def _unclear(query: ParsedQuestion, why: str, *sentences: ProseSentence) -> Candidate:
    spans = tuple(it.span for it in sentences)
    return Candidate(ask=query.question.id, status=FindingStatus.UNCLEAR, summary=why, spans=spans)

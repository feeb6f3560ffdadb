"""The rule-based provider of disputes: passages that give one thing different dates, amounts or terms."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

from jurat.capabilities.disputes.topics import CHOOSES_A_LAW, SINGLE_TOPICS, law_in, law_key
from jurat.capabilities.events.rules import events_of
from jurat.capabilities.matching.gists import Gist, PartyNames, clauses_of
from jurat.capabilities.matching.prose import ProseSentence, one_line, sentences_of, shortened, words_of
from jurat.capabilities.matching.related_documents import RelatedDocuments
from jurat.capabilities.matching.replacements import current
from jurat.capabilities.tasks import Candidate, FindingStatus, Span, Task, TaskText
from jurat.models import Encoding
from jurat.text.amounts import find_amount_mismatches, find_amounts
from jurat.text.negation import remove_negations
from jurat.text.periods import days_in, find_period_mismatches, find_periods

# Each claim is compared with at most this many, which keeps the time linear.
_COMPARED = 150
_MOST_SPANS = 10
_ONCE = frozenset({"sign", "start", "end", "terminate", "complete"})
_USUAL = words_of(
    """agreement undisputed invoice receipt receiving written prior term terms price fixed payable month
    monthly per year last run continue initial goods product warranty
    质量 保证期 保证 质保期 保修期 合同 协议 发票 书面 每月 期限 验收 合格 之日起 起算 设备 价款 货款"""
)
_ONE_OF_MANY = re.compile(r"\||\beach of\b|instal+ments\b|分别")
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|except|provided|otherwise|in the event|in case|notwithstanding|subject to|example)\b"
    r"|如果|若|除|的，|否则|例如"
)
_PROPOSED = re.compile(
    r"\b(?:propos\w+|suggest\w*|offer(?:ed)?|would like|request\w*|could|postponed|rescheduled)\b|\?|建议"
    r"|提议|拟|希望|推迟|？"
)
_MODALS = re.compile(
    r"\b(?:may|can|shall|will|must|either|entitled|has|have|been|ca|wo|yet)\b|可以|有?权|[得能可会]|已经?|尚"
    r"|了|任何一方"
)


@dataclass(frozen=True)
class _Claim:
    kind: str
    thing: tuple[object, ...]
    """The grouping key. Claims that differ in it are never compared."""
    value: str
    shown: str
    span: Span
    gist: Gist | None = None


def provide(task: Task, encoding: Encoding) -> list[Candidate]:
    sources = RelatedDocuments(task.texts)
    offers: list[Candidate] = []
    things: defaultdict[tuple[object, ...], list[_Claim]] = defaultdict(list)
    for at, text in enumerate(task.texts):
        offers += _misspelled(text.text, at)
        for claim in _claims(text, at, sources.cast(at)):
            things[claim.kind, *claim.thing].append(claim)
    judge = _Judge(sources)
    for claims in things.values():
        if len({claim.value for claim in claims}) > 1:
            offers += map(_offer, judge.conflicts(claims))
    once = {(candidate.value, candidate.spans): candidate for candidate in offers}
    return sorted(once.values(), key=lambda it: (it.spans[0].document, it.spans[0].start))


def _misspelled(text: str, document: int) -> Iterator[Candidate]:
    for pair in sorted(find_amount_mismatches(text) + find_period_mismatches(text)):
        yield Candidate(
            status=FindingStatus.FOUND,
            value="term" if pair[0].value.startswith("P") else "amount",
            summary="The words and the figures differ: "
            + " against ".join(one_line(text[it.start : it.end]) for it in pair),
            spans=tuple(Span(document=document, start=it.start, end=it.end) for it in pair),
        )


def _offer(claims: list[_Claim]) -> Candidate:
    # Each value is cited before any is cited twice.
    firsts = {claim.value: claim for claim in reversed(claims)}
    ordered = sorted(claims, key=lambda claim: firsts[claim.value] is not claim)[:_MOST_SPANS]
    shown = " against ".join(dict.fromkeys(firsts[claim.value].shown for claim in ordered))
    return Candidate(
        status=FindingStatus.FOUND,
        value=claims[0].kind,
        summary=shortened(f"The passages differ: {shown}", 400),
        spans=tuple(dict.fromkeys(claim.span for claim in ordered)),
    )


def _claims(text: TaskText, document: int, cast: PartyNames) -> Iterator[_Claim]:
    sentences = [it for it in sentences_of(text.text, document) if not _PROPOSED.search(it.words.lower())]
    events = [it for it in events_of(text, document, sentences) if it.words]
    shared = defaultdict(set)
    for event in events:
        shared[event.span, event.words].add(event.date)
    for event in events:
        gist = cast.gist_of(event.words)
        if (
            len(shared[event.span, event.words]) == 1
            and not gist.denied
            and not _ONE_OF_MANY.search(event.words)
        ):
            for act in gist.acts or [None]:
                yield _Claim("date", (act, gist.due), event.date, event.date, event.span, gist)
    for sentence in sentences:
        if not sentence.words.startswith("|") or sentence.words.count("|") < 4:
            yield from _figures(sentence, cast)
            yield from _terms(sentence)


def _figures(sentence: ProseSentence, cast: PartyNames) -> Iterator[_Claim]:
    words = sentence.words
    for kind, found in (("amount", find_amounts(words)), ("term", find_periods(words))):
        parts = list(clauses_of(words, current(words, found)))
        for mention, clause in parts:
            unit = mention.value.lstrip("0123456789.") if kind == "amount" else "P"
            if any(
                other == clause and it.value != mention.value and (unit == "P" or it.value.endswith(unit))
                for it, other in parts
            ):
                continue
            # What opens with its figure is a row of a table, whose columns are lost.
            if not mention.start or re.search(r"\b(?:next|remainder|remaining)\b", clause):
                continue
            said, gist = clause.lower(), cast.gist_of(clause)
            topics = tuple(name for name, form in SINGLE_TOPICS.items() if form.search(said))
            value = mention.value if kind == "amount" else str(days_in(mention.value))
            # A figure that holds under a condition is not compared with one that holds without it.
            condition = (
                frozenset(words_of(words)) - words_of(words[mention.start : mention.end])
                if _CONDITIONAL.search(words.lower())
                else None
            )
            thing = (
                unit,
                topics,
                gist.due if gist.acts & {"pay", "refund"} and kind == "amount" else None,
                condition,
            )
            yield _Claim(kind, thing, value, words[mention.start : mention.end], sentence.span, gist)


def _terms(sentence: ProseSentence) -> Iterator[_Claim]:
    said = sentence.words.lower()
    itself = re.search(r"(?:this|the) (?:\w+ )?(?:agreement|contract|lease)|governing law|合同|协议", said)
    if "law" in said or "法" in said:
        law = law_in(sentence.words) if itself and CHOOSES_A_LAW.search(said) else None
        if law and not re.search(r"organi[sz]ed|incorporated|existing under|arbitra", said):
            yield _Claim("term", ("law",), law_key(law), law, sentence.span)
    if len(said) < 300 and not said.endswith((":", "：")) and not _CONDITIONAL.search(said):
        affirmed, negations = remove_negations(said)
        denied = negations % 2
        if not denied and re.search(r"\bnot\b", said):
            return
        words = frozenset(words_of(_MODALS.sub(" ", affirmed)))
        # The same words in another order may bind the other party.
        order = tuple(
            re.findall(r"[甲乙]方|\b[A-Z]\w+", re.sub(r"^(?:The|Either|Neither|Each) ", "", sentence.words))
        )
        if len(words) > 2 or (len(words) == 2 and not said.startswith("(")):
            yield _Claim(
                "term", ("yes or no", words, order), str(denied), "no" if denied else "yes", sentence.span
            )


class _Judge:
    def __init__(self, sources: RelatedDocuments) -> None:
        self._sources = sources
        self._related = cache(sources.related)

    def conflicts(self, claims: list[_Claim]) -> Iterator[list[_Claim]]:
        """Groups the claims that are about the same thing as a first one, and yields those that disagree."""
        groups: defaultdict[int, list[list[_Claim]]] = defaultdict(list)
        for claim in claims:
            document = claim.span.document
            near = (
                group
                for other in islice(reversed(groups), _COMPARED * 3)
                if self._related(other, document)
                for group in reversed(groups[other])
            )
            same = (group for group in islice(near, _COMPARED) if self._same_thing(group[0], claim))
            if group := next(same, None):
                group.append(claim)
            else:
                groups[document].append([claim])
        for group in (group for some in groups.values() for group in some):
            if disputed := self._disputed(group):
                yield disputed

    def _same_thing(self, one: _Claim, other: _Claim) -> bool:
        if not (one.gist and other.gist):
            return True
        first, second = one.gist, other.gist
        if first.clashes(second) or first.denied != second.denied:
            return False
        apart = one.span.document != other.span.document
        both_contracts = all(self._sources.all[it.span.document].is_contract for it in (one, other))
        alike = (first.words, first.acts, first.labels) == (second.words, second.acts, second.labels)
        if one.kind == "date":
            if first.amounts and second.amounts and first.amounts != second.amounts:
                return False
            named = bool(first.labels & second.labels)
            once = named or bool(first.acts & _ONCE) or first.due
            # Meetings, payments and notices happen again and again.
            recurs = (
                first.acts <= {"meet", "notify", "order", "issue"}
                or "rent" in first.words
                or "租金" in first.words
            )
            if (not once and (recurs or not apart)) or (not apart and first.companies != second.companies):
                return False
            # A schedule may list many agreements, each "dated" and no more.
            if "sign" in first.acts and first.words <= _USUAL and not apart:
                return False
            return (
                (alike and bool(first.words or first.acts & _ONCE))
                or (not both_contracts and first.labels == second.labels and first.is_about_the_same(second))
                or (named and apart and not both_contracts and first.is_about_the_same(second))
            )
        if first.companies and second.companies and first.companies != second.companies and not apart:
            return False
        if one.thing[1]:
            mine, theirs = first.core - _USUAL, second.core - _USUAL
            nested = first.labels == second.labels and (mine <= second.words or theirs <= first.words)
            return alike or (nested and (not both_contracts or first.words - _USUAL == second.words - _USUAL))
        if both_contracts or not apart:
            return alike and len(first.words) + len(first.acts) > 1
        return (alike and bool(first.words)) or first.is_about_the_same(second)

    def _disputed(self, group: list[_Claim]) -> list[_Claim]:
        """Returns a group's conflicting claims.

        An amendment overrules its base, and a list is no conflict.
        """
        sources = self._sources
        by_document: defaultdict[int, list[_Claim]] = defaultdict(list)
        for claim in group:
            by_document[claim.span.document].append(claim)
        latest: dict[int, int] = {}
        for at in sorted(
            by_document,
            key=lambda at: (
                sources.all[at].profile.refers_to is not None,
                sources.all[at].profile.date or "",
                at,
            ),
        ):
            latest[sources.family[at]] = at
        in_force = [at for at in by_document if at in latest.values()]
        if any(sources.all[at].profile.is_amendment and sources.family[at] == at for at in in_force):
            in_force = [
                at
                for at in in_force
                if not sources.all[at].is_contract or sources.all[at].profile.is_amendment
            ]
        claims = [claim for at in in_force for claim in by_document[at]]
        values = {claim.value for claim in claims}
        if group[0].kind == "date":
            values -= {value[:7] for value in values if len(value) > 7}
        listed = any(len({it.value for it in by_document[at]}) > 2 for at in in_force)
        if len(values) < 2 or listed or len({claim.span for claim in claims}) < 2:
            return []
        return [claim for claim in claims if claim.value in values]

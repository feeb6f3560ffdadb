"""Puts a contract's cap on liability in a few words, with whose liability it limits."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from textwrap import shorten
from typing import NamedTuple

from jurat.capabilities.clause_review.liability import Cap, caps_of
from jurat.capabilities.key_terms.marked_text import UNKNOWN
from jurat.capabilities.key_terms.passages import Passage, Sources, Topic, key_term
from jurat.capabilities.key_terms.terms import KeyTerm
from jurat.capabilities.key_terms.working import Wording
from jurat.capabilities.tasks import Span
from jurat.text.numerals import plain

_CAP = Topic(
    "liability-cap",
    labels=re.compile(r"liability (?:cap|limit)|(?:cap on|limit of) liability|(?:赔偿|责任)(?:上限|限额)"),
    words=re.compile(
        r"liab(?:le|ility)\b.*(?:exceed|limit|cap)|\bcap\b|(?:赔偿|责任).*(?:上限|为限|不得?超过)"
    ),
)
_CARVE_OUT = re.compile(
    r"liability (?:for|arising from|in respect of)|\bexcept|\bnothing|fraud|故意|重大过失"
)
_CHANGED_TO = re.compile(
    r"\b(?:increased|raised|reduced|changed)\b.{0,60}? to |(?:调整|提高|降低|变更)[为至到]"
)
_MAY_LIMIT = re.compile(
    r"(?i)exceed|excess|than|limited|cap|maximum|up to|total|aggregate|above|beyond|[限超高]"
)
_FOR_ONE_KIND = re.compile(
    r"liab\w+ (?:[\w']+ ){0,12}(?:for physical damage|under this (?:paragraph|subsection))"
)
_LONGEST = 160


class _Limit(NamedTuple):
    cap: Cap
    parties: frozenset[int]
    passage: Passage


def liability_cap(sources: Sources) -> KeyTerm:
    return sources.term(_CAP, _CapReader(sources).read)


class _CapReader:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._contract, self._say = sources, sources.contract, sources.say

    def read(self, passages: Sequence[Passage]) -> KeyTerm | None:
        """Returns each party's general cap, which a clause states before its higher or special ones."""
        near = (it for passage in passages if passage.is_found for it in self._sources.beside(passage))
        in_order = sorted(
            {*passages, *near}, key=lambda it: (not it.is_amended, -it.span.document, it.span.start)
        )
        limits = list({it[:2]: it for passage in reversed(in_order) for it in self._limits(passage)}.values())
        limits.sort(key=lambda it: (it.cap.is_unlimited, not _is_general(it), in_order.index(it.passage)))
        shown: list[_Limit] = []
        for limit in limits:
            taken = frozenset().union(*(it.parties for it in shown))
            if not shown or (limit.parties - taken and all(it.parties for it in shown)):
                shown.append(limit._replace(parties=limit.parties - taken))
        if not shown:
            return None
        spans = [span for it in shown for span in self._spans(it)]
        if any(UNKNOWN in self._sources.marked(it.cap.words) for it in shown):
            return key_term(None, spans, [self._say("blank")])
        if not all(it.cap.sum or it.cap.multiple or it.cap.is_unlimited for it in shown):
            return key_term(None, spans, [self._say("unreadable")])
        others = [it for it in limits if all(it.cap != own.cap for own in shown) and not it.cap.is_unlimited]
        spans += [it.passage.span for it in others[:2]]
        return key_term(self._value(shown), spans, [self._say("other_caps") if others else None])

    def _limits(self, passage: Passage) -> Iterator[_Limit]:
        text = passage.text
        if passage.is_field:
            text = self._say("cap_field", text.partition(": ")[2])
        elif passage.is_amended and (changed := _CHANGED_TO.search(text)):
            text = self._say("cap_field", text[changed.end() :])
        if not _MAY_LIMIT.search(text) or _FOR_ONE_KIND.search(passage.marked):
            return
        views = {it: caps_of(self._contract, text, frozenset({it})) for it in sorted(self._contract.everyone)}
        for place, cap in enumerate(views[0]):
            own = (
                party for party, caps in views.items() if caps[place:] and caps[place].side in ("us", "both")
            )
            if not (cap.is_unlimited and _CARVE_OUT.search(passage.marked)):
                yield _Limit(cap, frozenset(own), passage)

    def _spans(self, limit: _Limit) -> list[Span]:
        meaning = limit.cap.definition
        return [limit.passage.span, *([self._sources.span_of(meaning.start, meaning.end)] if meaning else [])]

    def _value(self, limits: list[_Limit]) -> str:
        say = self._say
        whose: dict[str, frozenset[int]] = {}
        for limit in limits:
            words = _in_words(limit.cap, say)
            whose[words] = whose.get(words, frozenset()) | limit.parties
        parts = []
        for words, parties in whose.items():
            names = (
                say("each_party") if parties == self._contract.everyone else self._sources.names_of(parties)
            )
            parts.append(say("whose_cap", names, words) if names else words)
        return ("；" if say.is_chinese else "; ").join(parts)


def _is_general(limit: _Limit) -> bool:
    return bool(re.search(r"aggregate|total|maximum|cumulative|entire|累计|总额|全部", limit.passage.marked))


def _in_words(cap: Cap, say: Wording) -> str:
    if cap.is_unlimited:
        return say("unlimited")
    amounts = []
    if cap.sum:
        number, currency = cap.sum.split()
        amounts.append(f"{currency} {Decimal(number):,}")
    if cap.months and cap.multiple:
        fees = say("fees_of", f"P{plain(cap.months)}M")
        amounts.append(fees if cap.multiple == 1 else say("times", plain(cap.multiple), fees))
    if cap.picks and len(amounts) == 2:
        return say(f"{cap.picks}_of", *amounts)
    if len(amounts) == 1 and not cap.picks:
        return amounts[0]
    words = cap.words.lower() if cap.words[:8].isupper() else cap.words
    return words[:_LONGEST] if say.is_chinese else shorten(words, _LONGEST, placeholder="…")

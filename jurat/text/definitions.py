"""Finds a contract's defined terms, and the words that give each its meaning."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from jurat.text.characters import HAN, one_line
from jurat.text.fields import Field
from jurat.text.outline import Sentence

_MOST_TERMS = 1000
_MOST_PIECES = 40
_TERM = r"""["“‘'「]\*{0,2}(?P<term>[^\W_][^"“”‘「」()*]{0,70}?)\*{0,2}[,.]?["”’'」](?![A-Za-z])\*{0,2}"""
_MEANS = (
    r"(?:(?:shall|will)\s{1,9})?(?:means?|refers?\sto|ha(?:s|ve)\sthe\s(?=(?:\w+\s)?meaning))"
    r"|(?:is|shall\sbe)\sdefined\sas"
)
_QUOTED_MEANS = re.compile(
    rf"(?<![A-Za-z]){_TERM}(?P<aliases>(?:,?\s(?:(?:or|and)\s)?(?:the\s)?[\"“][^\"“”]{{1,50}}[\"”]){{0,3}})"
    rf"(?:(?:[\s,<]{{1,9}}[^.;:\"“”]{{0,70}}?)??\s{{0,9}}\b(?i:{_MEANS})\b|\s{{0,9}}(?:[:：–—]|-\s)"
    r"|[，,]?\s?[是系均]?指"
    r"|(?P<weak>\s{1,9}(?:is|are|includes?|(?:shall|will)\s(?:be|include))\b|为|包括))[\s,:：，]{0,9}"
)
_UNQUOTED_MEANS = re.compile(
    r"(?:[(\d][\w.]{0,8}[.)]?\s{1,9})?\*{0,2}(?P<term>[A-Z][\w/&-]{0,30}(?:\s"
    r"(?:of\s)?[A-Z][\w/&-]{0,30}){0,5})"
    rf"\*{{0,2}}[:.]?\s{{1,9}}(?:{_MEANS})\b[\s,:]{{0,9}}"
    rf"|(?:[(（\d][\w.]{{0,6}}[.、．)）\s]\s?)?(?:本(?:合同|协议)(?:所称"
    rf"|中)的?)?(?P<han>[{HAN}]{{2,12}}?)(?:[：，]\s?[是系]?指|[是系]指)"
)
_BRACKET = re.compile(r"[(（](?=[^()（）]{0,160}?[\"“‘「简称])((?:[^()（）]|\([^()]{0,40}\)){1,300}+)[)）]")
_NAMED = re.compile(
    r"(?:^\s?|(?i:\b(?:the|an?|this|as|or|and|each|called|herein\w*|hereafter|collectively"
    rf"|together))[,\s]{{1,9}}|[称，、或]为?|,\s){_TERM}"
    rf"|(?:以下|下)?简?称为?[：:]?(?P<han>[{HAN}]{{2,12}})$"
)
_POINTS_ELSEWHERE = re.compile(
    r"(?i)(?:\w+\s)?meanings?\b|.{0,80}\b(?:set\s(?:forth|out)|specified|stated|identified|defined|given"
    r"|shown)\s[io]n\b"
)
_NEXT_ENTRY = re.compile(r"[;；]\s*(?:and\s+)?(?:\(\w{1,4}\)\s*)?\Z")
_PREDICATE = re.compile(r"\s{0,9}(?:of\sthis\s\w+\s)?(?:shall|will|is|are|begins|commences|starts)\b|[为自]")


class Definition(NamedTuple):
    term: str
    start: int
    end: int
    """The span of the words that give the term's meaning."""
    sentence: int


class _Source(IntEnum):
    """Where a term is defined. The first that there is gives its meaning."""

    TABLE = 0
    MEANS = 1
    BRACKET = 2
    LINE = 3
    POINTER = 4


class Glossary:
    """A contract's defined terms."""

    def __init__(self, text: str, sentences: Sequence[Sentence], fields: Iterable[Field]) -> None:
        self._text = text
        self._sentences = sentences
        self._starts = [sentence.start for sentence in sentences]
        found = [*self._stated(), *self._bracketed()]
        for field in fields:
            definition = Definition(field.label, field.start, field.end, self._at(field.start))
            found.append((_Source.TABLE if field.in_table else _Source.LINE, definition))
        self._by_key: dict[str, Definition] = {}
        for _, definition in sorted(found, key=lambda it: (it[0], it[1].start)):
            if definition.start < definition.end:
                self._by_key.setdefault(_key(definition.term), definition)
        self.definitions = {it.term: it for it in sorted(self._by_key.values(), key=lambda it: it.start)}

    def definition_of(self, term: str) -> Definition | None:
        """Looks a term up in any case, in the singular or the plural, with or without "the"."""
        return self._by_key.get(_key(term))

    def used_in(self, start: int, end: int) -> list[Definition]:
        """Returns the terms that a span uses, in order. Of "Cap" and "Cap Amount", only the longer counts."""
        found = (self.definition_of(match[0]) for match in self._uses.finditer(self._text, start, end))
        return list(dict.fromkeys(filter(None, found)))

    @cached_property
    def _uses(self) -> re.Pattern[str]:
        terms = [_singular(term) for term in list(self.definitions)[:_MOST_TERMS]]
        forms = {form for term in terms for form in (term, term.upper(), term.title())}
        spelled = (r"\s+".join(map(re.escape, it.split())) for it in sorted(forms, key=len, reverse=True))
        choices = "|".join(spelled) or "(?!)"
        return re.compile(rf"(?:(?<![A-Za-z])|(?![A-Za-z]))(?:{choices})[sS]?(?:(?![A-Za-z])|(?<![A-Za-z]))")

    def _at(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)

    def _stated(self) -> Iterator[tuple[_Source, Definition]]:
        text = self._text
        matches = list(_QUOTED_MEANS.finditer(text))
        for sentence in self._sentences:
            if not sentence.continues and (
                match := _UNQUOTED_MEANS.match(text, sentence.start, sentence.end)
            ):
                matches.append(match)
        matches.sort(key=re.Match.start)
        for match, following in zip(matches, [*matches[1:], None], strict=False):
            parts, at = match.groupdict(), self._at(match.end() - 1)
            end = max(self._end_of(at), self._end_of(self._at(match.end())))
            if following and (
                stop := _NEXT_ENTRY.search(text, max(match.end(), following.start() - 20), following.start())
            ):
                end = min(end, stop.start())
            is_vague = parts.get("weak") or _POINTS_ELSEWHERE.match(text, match.end(), end)
            aliases = re.findall(r'["“]([^"“”]+?),?["”]', parts.get("aliases") or "")
            for term in (parts["term"] or parts["han"], *aliases):
                source = _Source.POINTER if is_vague else _Source.MEANS
                yield source, Definition(one_line(term), match.end(), end, at)

    def _end_of(self, first: int) -> int:
        """Returns where a sentence ends, with its later pieces and the list that it leads into."""
        last = first
        for at in range(first + 1, min(first + _MOST_PIECES, len(self._sentences))):
            sentence = self._sentences[at]
            if not (sentence.continues or (sentence.lead_in is not None and sentence.lead_in >= first)):
                break
            last = at
        return self._sentences[last].end

    def _bracketed(self) -> Iterator[tuple[_Source, Definition]]:
        text, previous_end = self._text, 0
        for bracket in _BRACKET.finditer(text):
            terms = [one_line(it["term"] or it["han"]) for it in _NAMED.finditer(bracket[1])]
            if not terms:
                continue
            at = first = self._at(bracket.start())
            if first and (
                self._sentences[first].continues or self._sentences[first].start == bracket.start()
            ):
                first -= 1
            start = max(self._sentences[first].start, previous_end)
            before = text[start : bracket.start()]
            start, end = (
                start + len(before) - len(before.lstrip(" \n\xa0,;，；")),
                start + len(before.rstrip()),
            )
            # 'The first term (the "Initial Term") is two years' gives the meaning after the name.
            if (
                len(before) < 60
                and previous_end <= self._sentences[at].start
                and _PREDICATE.match(text, bracket.end())
            ):
                end = self._end_of(at)
            previous_end = bracket.end()
            for term in terms:
                yield _Source.BRACKET, Definition(term, start, end, at)


def _singular(term: str) -> str:
    return term[:-1] if len(term) > 3 and term[-1] in "sS" and term[-2] not in "sS" else term


def _key(term: str) -> str:
    plain = one_line(term).strip("\"“”'‘’*:： ").casefold().removeprefix("the ")
    return _singular(plain.removesuffix("'s").removesuffix("’s").replace("-", " "))

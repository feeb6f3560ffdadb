"""Parses a contract's opening: its dates and number, and the agreement that it changes."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from jurat.capabilities.families.profiles import Reference
from jurat.knowledge.indexing.terms import readable
from jurat.text.characters import HAN
from jurat.text.dates import find_dates
from jurat.text.mentions import Mention
from jurat.text.sentences import sentence_ends
from jurat.text.titles import AGREEMENT_KINDS, CHANGE, CONTRACT_NUMBER, OPENING, find_title, title_words

_CLOSING = 700

_RESTATED = re.compile(r"(?i)\brestate(?:d|ment)\b|^replacement\b|重述")
_CAPITAL = r"(?!(?i:this|the|that|to|whereas|an?|under|between|by|of)\b)[A-Z][\w'’&/-]{0,30}"
_NAMED = re.compile(
    rf"\b(?:{_CAPITAL},?\s(?:(?:and|&)\s)?){{0,8}}(?=[A-Z])(?i:{AGREEMENT_KINDS})\b(?:\s(?i:agreement|contract)\b)?"
    r"|(?:(?<=\bthe )|(?<=\ba )|(?<=\bour )|(?<=\btheir ))(?:[a-z-]{3,20} ){0,2}"
    r"(?:agreement|contract|lease)(?= dated)"
    r"|(?<=《)[^《》\n]{0,40}(?:合同|协议)书?(?=》)"
    rf"|(?:(?<=[订署立][的了])|^(?=[{HAN}]{{2,20}}(?:补充|变更)))[{HAN}]{{0,14}}?(?:合同|协议)书?"
    r"|[原主](?:合同|协议)",
    re.MULTILINE,
)
_SELF = re.compile(r"""(?i)\bthis\s["“]?\Z""")
_DEFINES = re.compile(r"""["“]\Z""")
_AMENDS = re.compile(
    r"(?i)\bthis (?:letter|agreement|deed|document) (?:amends|varies|modifies)\b(?! and restates)"
    r"|\b(?:agreement|contract|lease) is hereby (?:amended|varied|modified)\b(?! and restated)"
    r"|\bparties (?:hereby )?(?:agree|wish|desire) to (?:amend|vary|modify) the\b"
    r"|对原(?:合同|协议)[^。]{0,8}(?:变更|修改|补充)|达成(?:如下|以下)?补充协议"
)
_REPLACES = re.compile(
    r"(?i)\bthis\s[^.;]{0,120}?\b(?:supersedes?|replaces?|restates?)\b"
    r"|\b(?:superseded|replaced|restated)\b[^.;]{0,40}\bby this\b"
    r"|本(?:合同|协议)[^。；]{0,30}?(?:取代|替代|代替)"
)
_BOILERPLATE = re.compile(
    r"(?i)entire (?:agreement|understanding)|\b(?:all|any)\s(?:\w+\s){0,2}(?:prior|previous|earlier)"
    r"|\bnot\b|nothing|完整协议|全部协议"
    r"|(?:此前|之前|先前|以前)[^。]{0,20}(?:所有|一切|任何|全部)"
    r"|(?:所有|一切|任何)[^。]{0,6}[此之先以]前|不[取替代]"
)
_HARD_STOP = re.compile(r"；|\n\n")
_DATED = re.compile(
    r"(?i)(?:\b(?:dated|made|entered|executed|signed|effective|effect|concluded|date)\b"
    r"(?:[\s,:]{1,6}(?:and|into|as|of|on|at|from|this|the|is)\b){0,6}[\s,:|]{0,6}"
    r"|(?:日期|时间)[：: |]{1,3})\Z"
)
_SIGNED_AFTER = re.compile(r"[^。；\n]{0,40}?(?:签订|签署|订立)|,? [^.;]{0,120}?\b(?:entered into|signed)\b")
_OWN_VERB = re.compile(
    r"""(?i)\b(?:is|shall be|takes|becomes)\s(?:hereby\s)?(?:made|entered|dated|effect)|\bthis\s["“]?[a-z]"""
    r"|\b(?:amendment|addendum|variation)\b"
)
_DATE_LABEL = re.compile(
    r"(?i)[-| ]*(?:(?:effective |signing )?dated?(?: as of)?"
    r"|(?:签订|签署|签约|生效)?(?:日期|时间))?[:：| ]*"
)
_ANOTHER_CHANGE = re.compile(r"(?i)\b(?:amended|varied|supplemented)\b[^.;()]{0,70}\Z")


@dataclass(frozen=True)
class Preamble:
    title: str
    is_amendment: bool
    dates: tuple[Mention, ...]
    """The document's own dates. The first is the date that it bears."""
    number: str | None
    refers_to: Reference | None


class _Named(NamedTuple):
    title: str
    start: int
    end: int


def read_preamble(text: str) -> Preamble:
    text = readable(text)
    found = find_title(text)
    title, start, end = found.words, found.opening, found.opening + OPENING
    head = text[: end + OPENING]
    restated = bool(_RESTATED.search(title)) and not CHANGE.search(title)
    restated |= bool(re.match(r"(?i)amendment and restatement|修订[及和与并]重述", title))
    others = [
        it for it in _named(head, start, end) if it.start >= found.heading_end or CHANGE.search(found.heading)
    ]
    is_amendment = not restated and bool(
        CHANGE.search(title) or (others and not title_words(title) and _AMENDS.search(head, start, end))
    )
    dates = [it for it in find_dates(head[:end]) if it.start >= start or it.start < _CLOSING]
    if is_amendment or restated:
        tied = _tied(head, dates, others)
        refers_to = _reference(head, others, tied, restated=restated)
    else:
        tied = _tied(
            head,
            dates,
            [it for it in others if title_words(it.title) != title_words(title) or _is_earlier(head, it)],
        )
        refers_to = _replaced(text, others, tied)
    own = _own_dates(text, [it for it in dates if it not in tied])
    numbers = [it for it in CONTRACT_NUMBER.finditer(head, 0, OPENING // 2) if not _belongs(head, it, others)]
    return Preamble(title[:200], is_amendment, own, numbers[0][1].upper() if numbers else None, refers_to)


def _named(text: str, start: int, end: int) -> list[_Named]:
    """Finds each agreement that is mentioned, other than as "this" one or in a definition."""
    return [
        _Named(" ".join(match[0].split()), *match.span())
        for match in _NAMED.finditer(text, start, end)
        if not _SELF.search(text, max(0, match.start() - 7), match.start())
        and not _DEFINES.search(text, max(0, match.start() - 1), match.start())
        and not CHANGE.search(match[0])
        and not CONTRACT_NUMBER.match(text, match.start())
    ]


def _is_earlier(text: str, named: _Named) -> bool:
    """Whether an agreement is named within a sentence, and so is not this document's own title."""
    before = text[max(0, named.start - 12) : named.start]
    return bool(re.search(r"(?:\b(?!to\s|of\s)[a-z]+\s|\bTHE\s|\bThe\s|[《的了])\Z", before))


def _signed_then(text: str, date: Mention, named: _Named) -> bool:
    """Whether a date is an agreement's signing, as in "On 3 March 2025 the parties signed a Lease"."""
    opens = re.search(r"(?i)(?:^|[\n.,]\s?|whereas )on \Z", text[max(0, date.start - 12) : date.start])
    return bool(
        (opens or "年" in text[date.start : date.end])
        and _SIGNED_AFTER.match(text, date.end, named.start)
        and not re.search(r"[。；本]|\.\s|\b[Tt]his\b", text[date.end : named.start])
    )


def _tied(text: str, dates: list[Mention], others: list[_Named]) -> dict[Mention, _Named]:
    """Maps each date that belongs to another agreement to that agreement."""
    tied = {}
    for date in dates:
        before = next((it for it in reversed(others) if 0 <= date.start - it.end < 300), None)
        after = next((it for it in others if 0 <= it.start - date.end < 160), None)
        if after and _signed_then(text, date, after):
            tied[date] = after
            continue
        if not before:
            continue
        between = text[before.end : date.start]
        if (
            (
                _DATED.search(between)
                or between.strip() == "of"
                or re.fullmatch(r"》?[（(，]?(?:签订|签署|订立)于", between)
            )
            and not (
                _OWN_VERB.search(between)
                or _stops(between, 0, len(between))
                or _ANOTHER_CHANGE.search(between)
            )
            and not re.match(
                r""",?\s\((?:this\b|the\s["“](?:Amendment|Addendum))""", text[date.end : date.end + 20]
            )
            and (
                _is_earlier(text, before)
                or ("\n" not in between and len(dates) > 1 and _has_own_verb(text, date))
            )
        ):
            tied[date] = before
    return tied


def _has_own_verb(text: str, date: Mention) -> bool:
    """Whether the document's own date follows this one, which is then another agreement's.

    "This Amendment to Lease dated 1 May 2024 is made on 1 June 2025" dates the lease first.
    """
    return bool(
        re.search(
            r"(?i)\bis\s(?:made|entered|dated|effective)[a-z ]{0,30}(?:\d|\w+ \d)",
            text[date.end : date.end + 300],
        )
    )


def _belongs(text: str, number: re.Match[str], others: list[_Named]) -> _Named | None:
    """Returns the other agreement that a contract number belongs to, if any."""
    line = text.rfind("\n", 0, number.start()) + 1
    if re.fullmatch(r"[-|# ]*(?:合同|协议|补充协议)?", text[line : number.start()]):
        return None
    near = [it for it in others if it.start > line - 80 and -30 < number.start(1) - it.end < 120]
    return min(near, key=lambda it: abs(number.start() - it.end), default=None)


def _reference(
    text: str, others: list[_Named], tied: dict[Mention, _Named], *, restated: bool = False
) -> Reference | None:
    """Returns a reference to the first agreement named, since recitals may go on to mention others."""
    if restated:
        others = [it for it in others if _is_earlier(text, it) or it in tied.values()]
    titled = [it for it in others if title_words(it.title)]
    words = title_words(titled[0].title) if titled else frozenset()
    same = [it for it in others if (found := title_words(it.title)) <= words or words <= found]
    fullest = next((it for it in same if it in titled and it in tied.values()), titled[0] if titled else None)
    dated = [(date.value, named) for date, named in tied.items() if named in same]
    span = (min(it.start for it in same), max(it.end for it in same)) if same else (0, 0)
    numbers = [
        match[1].upper()
        for match in CONTRACT_NUMBER.finditer(text, max(0, span[0] - 80), span[1] + 160)
        if _belongs(text, match, others) in same or "原" in text[max(0, match.start() - 3) : match.start()]
    ]
    if not (fullest or dated or numbers):
        return None
    return Reference(
        title=fullest.title[:200] if fullest else "",
        dates=tuple(value for value, named in dated if named == dated[0][1])[:4],
        numbers=tuple(dict.fromkeys(numbers))[:4],
    )


def _replaced(text: str, others: list[_Named], tied: dict[Mention, _Named]) -> Reference | None:
    for tried, verb in enumerate(re.finditer("(?i)supersede|replace|restate|取代|替代|代替", text)):
        if tried == 200:
            break
        start, end = max(0, verb.start() - 400), verb.end() + 400
        sentence = text[
            max([start, *_stops(text, start, verb.start() + 1)]) : min([end, *_stops(text, verb.end(), end)])
        ]
        if not _REPLACES.search(sentence) or _BOILERPLATE.search(sentence):
            continue
        named = _named(sentence, 0, len(sentence))
        if found := _reference(sentence, named, _tied(sentence, find_dates(sentence), named)):
            return found
        if re.search(
            "(?i)(?:original|existing|prior|previous|old) (?:agreement|contract|lease)|原(?:合同|协议)",
            sentence,
        ):
            return _reference(text, others, tied, restated=True)
    return None


def _own_dates(text: str, dates: list[Mention]) -> tuple[Mention, ...]:
    closing = max(0, len(text) - _CLOSING)
    last = [Mention(closing + it.start, closing + it.end, it.value) for it in find_dates(text[closing:])]
    own = [it for it in dates if _dates_the_document(text, it)][:3]
    own += [it for it in last if it not in own and _ends_a_line(text, it) and _is_labelled(text, it)][-2:]
    return tuple(own)


def _stops(text: str, start: int, end: int) -> list[int]:
    return [*sentence_ends(text, start, end), *(it.end() for it in _HARD_STOP.finditer(text, start, end))]


def _dates_the_document(text: str, date: Mention) -> bool:
    before, after = text[max(0, date.start - 400) : date.start], text[date.end : date.end + 60]
    sentence = before[max(_stops(before + text[date.start], 0, len(before) + 1), default=0) :]
    if _ANOTHER_CHANGE.search(re.sub("(?i)amended and restated", "", sentence)):
        return False
    if re.match(r"[^。；]{0,24}?(?:签订|签署|订立|达成|生效)", after):
        return bool(re.search("本(?:补充|变更)?(?:合同|协议)|如下", sentence + after.partition("。")[0]))
    if re.match(r"""\s?\((?:the\s)?["“](?:\w+ )?Effective Date""", after):
        return True
    if _ends_a_line(text, date) and _is_labelled(text, date):
        return date.start < OPENING // 2
    subject = re.search(
        r"(?i)\bthis\b|\b(?:between|amendment|addendum)\b|^[^a-z]{0,3}(?:dated|made)", sentence
    )
    return bool(_DATED.search(before[-80:]) and (subject or date.start < 300))


def _ends_a_line(text: str, date: Mention) -> bool:
    return not text[date.end : date.end + 20].partition("\n")[0].strip(" .。|\r")


def _is_labelled(text: str, date: Mention) -> bool:
    line = text[max(0, date.start - 40) : date.start].rpartition("\n")[2]
    return bool(_DATE_LABEL.fullmatch(line))

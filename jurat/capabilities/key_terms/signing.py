"""Finds the date that a contract bears, and the date of its last signature."""

import re
from datetime import date
from typing import NamedTuple

from jurat.capabilities.families.preambles import read_preamble
from jurat.capabilities.key_terms.date_phrases import WorkedDate
from jurat.capabilities.key_terms.passages import Passage, Sources
from jurat.text.characters import fold, one_line
from jurat.text.mentions import Mention
from jurat.text.titles import OPENING, find_title

_COVER = 700
_SEARCHED = 30_000
_BLOCK = 1200
"""How far apart two dates of one signature block may be."""

_PREAMBLE = re.compile(
    r"(?:\b(?i:this\s+(?:\S+\s+){0,12}?(?:agreement|contract|lease|amendment|addendum|deed))|AGREEMENT)"
    r"\s*(?:\([^()]{0,120}\))?,?\s*(?i:made|entered|dated|effective|signed|executed)\b"
    r"|(?i:(?:\b(?:agreement|contract|lease|amendment|addendum|deed)|\))\W{1,4}(?:is|was|has been)\s+"
    r"(?:hereby\s+)?(?:made|entered|dated|effective|signed|executed|concluded)"
    r"|\bby\s+and\s+(?:between|among)\b|\bagree as follows)"
)
_DATES_IT = re.compile(
    r"\b(?:as of|as at|on|dated?:?|effective|this|made|reference|into),?(?: the| this)? \Z"
)
_OF_ANOTHER = re.compile(
    r"\b(?:whereas|that certain|their|replaces?|supersedes?|amends|pursuant to|was (?!made|entered|signed"
    r"|executed|concluded)\w+|as amended on"
    r"|power of attorney)\b"
    r"(?!.*\bis (?:made|entered|dated|effective))"
)
_EFFECTIVE = re.compile(
    r"(?:effective|effect|force|commenc\w+|starts?|begins?|生效日?期?)"
    r"(?: (?!made|entered|dated)\w+){0,12}?\W{0,4}\Z"
)
_MADE_EFFECTIVE = re.compile(r"\b(?:made|entered|dated|executed|signed)\b(?: \w+){0,4},? effect[\w ]{0,70}\Z")
_BLANK_DATE = re.compile(
    r"\b(?:made|entered into|dated|effective)(?:,? (?:and|entered|into|effective|as|of|on|this|the))*"
    r" (?:[a-z]+ )?(?:<\?>|, (?:19|20)|day of (?!<\d))"
)
_TESTIMONIUM = re.compile(
    r"(?:in witness|in evidence|undersigned|(?:have|has) (?:duly )?(?:caused|executed|signed))"
    r"[^.;]{0,240}?\b(?:as of|on|this|effective)(?: the| this)? \Z"
)
_DATE_LABEL = re.compile(
    r"(?<![a-z] )\bdated?(?: signed| of (?:signature|execution))?[\W_]{0,12}\Z"
    r"|(?<![a-z])(?<!ive )(?<!ion )(?<!ent )(?<!art )(?<!end )(?<!due )(?<!iry )date ?:[\W_]{0,12}\Z"
    r"|\bsign(?:ed(?: (?:for|by) [^\n]{1,30})?|ature|ing) (?:on|date)\W{0,4}\Z|(?:签订|签署|签约|签字"
    r"|(?<![一-鿿]))(?:日期|时间)\W{0,4}\Z"
)
_LABEL_BELOW = re.compile(r"[\W\d_]{0,120}(?:place )?date\b")
_PLACE_BEFORE = re.compile(r"(?:[A-Z][\w-]+[ /]?){1,3},(?: on)? ")
_SIGNS = re.compile(
    r"/s/|\bby ?:|\bsignature\b|\btitle\b|\bsigned\b|\bits ?:|in witness|盖章|签[字章名]|[甲乙]方"
)
_UNSIGNED = re.compile(r"\bdate ?: ?_{3,}(?![\w,]| \w+ \d)|日期[:：]?[_ ]*年[_ ]*月")


class OwnDates(NamedTuple):
    made: WorkedDate | None
    """The date on which it says that it is made."""
    effective: WorkedDate | None
    """The date on which its opening says that it takes effect."""
    signed: WorkedDate | None


def own_dates(sources: Sources) -> OwnDates:
    text, opening = sources.contract.text, _opening(sources)
    days = [it for it in sources.dates if it.value.count("-") == 2]
    signed = _last_signature(sources, days)
    made = effective = None
    for mention in _in_the_opening(sources, opening):
        before = _before(text, mention, 120)
        is_effective = _EFFECTIVE.search(before) or re.match("起?生效", text[mention.end : mention.end + 3])
        if is_effective:
            effective = effective or _worked(sources, mention, "effective")
        if (not is_effective or _MADE_EFFECTIVE.search(before)) and not (made and made.day):
            made = _worked(sources, mention, "dated")
    if not (made or effective):
        blank = next((it for it in opening if _BLANK_DATE.search(it.marked)), None)
        stated = next((it for it in days if _is_on_the_cover(text, it) or _is_attested(text, it)), None)
        if blank:
            made = WorkedDate(None, (blank.span,), (sources.say("blank"),))
        elif stated:
            made = _worked(sources, stated, "dated")
    is_only_signed = made and not made.day and signed and signed.day
    return OwnDates(None if is_only_signed else made, effective, signed)


def _opening(sources: Sources) -> list[Passage]:
    """Returns the first sentences that say that the contract is made, and between whom."""
    contract = sources.contract
    start = find_title(contract.text).opening
    first = _PREAMBLE.search(contract.text, start, _SEARCHED)
    if not first or (first.start() > start + 2 * OPENING):
        return []
    second = _PREAMBLE.search(contract.text, first.end(), first.end() + _COVER)
    sentences = dict.fromkeys(contract.at(it.end() - 1) for it in (first, second) if it)
    return [sources.passage(at) for at in sentences]


def _in_the_opening(sources: Sources, opening: list[Passage]) -> list[Mention]:
    """Returns the contract's own dates near its start, in order."""
    text = sources.contract.text
    end = max([find_title(text).opening + OPENING, *(it.span.end for it in opening)])
    preamble = read_preamble(text)
    of_another = preamble.refers_to.dates if preamble.refers_to else ()
    own = {it for it in preamble.dates if it.start < end and not _is_signature_date(text, it)} | {
        it
        for it in sources.dates
        if any(passage.span.start <= it.start < passage.span.end for passage in opening)
        and it.value not in of_another
        and _DATES_IT.search(_before(text, it, 30))
    }
    return [
        it
        for it in sorted(own)
        if not _OF_ANOTHER.search(_before(text, it, it.start - sources.span_of(it.start, it.end).start))
    ]


def _worked(sources: Sources, mention: Mention, sentence: str) -> WorkedDate:
    spans = (sources.span_of(mention.start, mention.end),)
    if mention.value.count("-") < 2:
        return WorkedDate(None, spans, (sources.say("blank"),))
    return WorkedDate(date.fromisoformat(mention.value), spans, (sources.say(sentence, mention.value),))


def _before(text: str, mention: Mention, reach: int) -> str:
    words = fold(text[max(0, mention.start - reach) : mention.start])
    return one_line(re.sub("-{3,}", " ", words)) + " " * words[-1:].isspace()


def _line_before(text: str, mention: Mention) -> str:
    return text[max(0, mention.start - 200) : mention.start].rpartition("\n")[2].lstrip()


def _is_attested(text: str, mention: Mention) -> bool:
    return bool(_TESTIMONIUM.search(_before(text, mention, 300)))


def _is_on_the_cover(text: str, mention: Mention) -> bool:
    """Whether a date stands by itself at the head of a letter, or after the title on a cover."""
    line = fold(_line_before(text, mention)).strip()
    is_alone = mention.start < _COVER and re.search(r"\A(?:dated?:?)?\Z|(?:agreement|contract),?\Z", line)
    return bool(is_alone) and not _is_signature_date(text, mention)


def _is_signature_date(text: str, mention: Mention) -> bool:
    before, after = _before(text, mention, 400), fold(text[mention.end : mention.end + 200])
    if mention.start < min(_COVER, len(text) / 2) and not re.search(r"/s/|盖章|签[字章]", before):
        return False
    line = _line_before(text, mention)
    if "年" in text[mention.start : mention.end] and re.search("盖章|签[字章]", before[-120:]):
        return not re.search("[自至于，。|]", line) and not re.match(
            r"[^\s)]", text[mention.end : mention.end + 1]
        )
    if _PLACE_BEFORE.fullmatch(line) and not after.startswith((",", ".")):
        return bool(_SIGNS.search(before + after))
    is_labelled = (
        _DATE_LABEL.search(before[-40:]) or _LABEL_BELOW.match(after) or re.match(r"(?i)date\W*\|", line)
    )
    return bool(is_labelled and _SIGNS.search(before))


def _last_signature(sources: Sources, days: list[Mention]) -> WorkedDate | None:
    """Returns the latest date of the first signature block, since an exhibit may be signed on another day."""
    text = sources.contract.text
    block: list[Mention] = []
    for mention in days:
        if block and mention.start - block[-1].end > _BLOCK:
            break
        is_beside = bool(block) and not text[block[-1].end : mention.start].strip(" |\t\n\xa0")
        if is_beside or _is_signature_date(text, mention):
            block.append(mention)
    if not block:
        return None
    last = max(block, key=lambda it: it.value)
    if _UNSIGNED.search(fold(text[max(0, block[0].start - 300) : block[-1].end + 300])):
        return WorkedDate(None, (sources.span_of(last.start, last.end),), (sources.say("blank"),))
    return _worked(sources, last, "signed")

"""Parses a contract into sentences, each with its words, its section's number and its heading."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from jurat.knowledge.indexing.terms import ANALYZER, Language, languages_in, readable
from jurat.text.characters import HAN, HAN_RUN, width
from jurat.text.sections import opening_section
from jurat.text.sentences import Break, split_sentences

_HEADING_REACH = 25
"""How many sentences a heading covers. Past that, the section's end was probably missed."""

_LETTER = re.compile(r"[(（](\w{1,4})[)）]\s*")
_CAPTION_END = re.compile(r"[.:](?:\s|$)|[：】。\n]|\s[–—-]\s")
_MINOR = re.compile(r"an?|and|and/or|as|at|by|for|from|in|not|of|on|or|the|to|upon|with|without")
_VERB = re.compile(r"(?i)\b(?:shall|will|may|must|is|are|means|agrees?)\b|应|不得|须|[，；]|.{3}[为是]|\d")
_HAN_CHARACTER = re.compile(f"[{HAN}]")
# "non-exclusive" must not match "exclusive", and must match "nonexclusive".
_NON = re.compile(r"(?i)\b(non)[-‐‑ ]\s?")


def words_of(text: str) -> list[str]:
    """Returns a text's stems in order. Chinese goes by character, since segmentation can vary."""
    text = readable(text)
    if not text.isascii():
        text = _HAN_CHARACTER.sub(r" \g<0> ", unicodedata.normalize("NFKC", text))
    return ANALYZER.analyze(_NON.sub(r"\1", text))


@dataclass(frozen=True, slots=True)
class ContractSentence:
    start: int
    end: int
    words: list[str]
    section: str
    """The section's number, as `5.2` or `5.2.a`, or empty."""
    heading: str
    is_heading: bool
    """Whether it holds nothing but a number or a caption."""
    opens: bool
    """Whether it starts with a section number of its own."""
    continues: bool
    """Whether it is a later piece of a sentence that was too long."""
    block: int
    """An id shared by the sentences from one number or heading to the next."""


class ParsedContract:
    def __init__(self, text: str) -> None:
        self.text = text
        self.sentences = _sentences(text)

    def quote(self, at: int) -> str:
        return self.text[self.sentences[at].start : self.sentences[at].end]

    def whole(self, at: int) -> range:
        """Returns the pieces of the split sentence that this one is part of, up to two on each side."""
        first = last = at
        while first > max(0, at - 2) and self.sentences[first].continues:
            first -= 1
        while last < min(len(self.sentences) - 1, at + 2) and self.sentences[last + 1].continues:
            last += 1
        return range(first, last + 1)

    @cached_property
    def languages(self) -> frozenset[Language]:
        return languages_in(self.text)

    @cached_property
    def is_body(self) -> NDArray[np.bool_]:
        return np.array([not sentence.is_heading for sentence in self.sentences], dtype=bool)

    @cached_property
    def is_row(self) -> NDArray[np.bool_]:
        return np.array([" | " in self.quote(at) for at in range(len(self.sentences))], dtype=bool)

    @cached_property
    def spelled(self) -> list[str]:
        """Each sentence's words with a space around each, so that a phrase is a substring."""
        return [f" {' '.join(sentence.words)} " for sentence in self.sentences]

    @cached_property
    def postings(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, sentence in enumerate(self.sentences):
            for word in set(sentence.words):
                found[word].append(at)
        return dict(found)

    @cached_property
    def headings(self) -> dict[str, list[int]]:
        """The sentences under each heading, keyed by the heading's words as `spelled` writes them."""
        under = defaultdict(list)
        for at, sentence in enumerate(self.sentences):
            if sentence.heading and not sentence.is_heading:
                under[sentence.heading].append(at)
        spelled: dict[str, list[int]] = defaultdict(list)
        for heading, places in under.items():
            spelled[f" {' '.join(words_of(heading))} "] += places
        return dict(spelled)


def _sentences(text: str) -> list[ContractSentence]:
    sentences: list[ContractSentence] = []
    number = letter = heading = ""
    captions: dict[str, str] = {}
    block = since = 0
    awaits_caption = False
    for start, end, after in split_sentences(text):
        rest, opens, continues = text[start:end], False, after is Break.PHRASE
        if not continues and (opening := opening_section(rest)):
            number, letter = opening.number, ""
            rest, opens = rest[opening.end :], True
            captions.pop(number, None)
            heading, since = captions.get(number.rpartition(".")[0], ""), 0
        if match := _LETTER.match(rest):
            letter, rest = match[1].lower(), rest[match.end() :]
        may_have_caption = opens or awaits_caption or bool(match) or after >= Break.PARAGRAPH
        caption, body = _caption(rest) if may_have_caption and not continues else ("", rest)
        if caption:
            heading, since = caption, 0
            if opens or awaits_caption:
                captions[number] = caption
        since += 1
        if since > _HEADING_REACH:
            heading = ""
        block += bool(opens or caption)
        is_heading = not any(map(str.isalpha, body)) and not REDACTION.search(body)
        awaits_caption = opens and not rest
        section = f"{number}.{letter}" if number and letter else number
        words = words_of(text[start:end])
        sentences.append(
            ContractSentence(start, end, words, section, heading, is_heading, opens, continues, block)
        )
    return sentences


def _caption(rest: str) -> tuple[str, str]:
    """Splits off the caption that opens a clause, as in "Termination. Either party may..."."""
    stop = _CAPTION_END.search(rest, 0, 100)
    caption, body = (rest[: stop.start()], rest[stop.end() :]) if stop else (rest, "")
    if mark := REDACTION.search(caption):
        caption, body = caption[: mark.start()], rest[mark.start() :]
    caption = caption.strip("【*# ")
    if width(caption) > 70 or not caption[:1].isalpha() or _VERB.search(caption) or VOID.fullmatch(caption):
        return "", rest
    if HAN_RUN.search(caption):
        is_caption = len(caption) <= 14 and not (stop and stop[0] == "。")
    else:
        words = caption.split()
        capitalised = not any(word[0].islower() and not _MINOR.fullmatch(word) for word in words)
        is_short = len(words) <= 4 and caption[0].isupper() and caption[-1] not in ",;"
        is_caption = is_short or (capitalised and len(words) <= 9)
    return (caption, body) if is_caption else ("", rest)


REDACTION = re.compile(
    r"""[\[【{(]\s?(?:(?:[*＊]\s?){1,12}|[●•]{2,12}|X{3,12})[\]】})]
    | [\[【(（<]\W{0,5}(?:\w{1,12}\s){0,3}(?:redacted|confidential\streatment|已?(?:涂黑|隐去|脱敏|遮盖))
        [^\]】)）>\n]{0,80}[\]】)）>]
    | (?-i:\bREDACTED\b) | [█▇]{2,} | ■{3,} | (?<![*\w])[*]{3,8}(?![*\w])
    | (?<=[$一-鿿])[*＊]{3,8}(?![*＊])""",
    re.VERBOSE | re.IGNORECASE,
)
VOID = re.compile(
    r"""\W*(?:(?:this\s(?:section|clause|article)\s(?:is|has\sbeen)\s)?
    (?:intentionally|deliberately)\s(?:omitted|deleted|left\sblank)|reserved|deleted|omitted|not\sused
    |not\sapplicable|none|(?:本条)?(?:有意|特意)?(?:已?删除|留空|留白|空白|不适用)|无)\W*""",
    re.VERBOSE | re.IGNORECASE,
)
"""Matches a placeholder for an omitted clause, such as "[Reserved]". It is not a redaction."""


def is_void(text: str) -> bool:
    """Whether a text is only a placeholder, as "7. Non-Compete. [Intentionally omitted]" is."""
    if len(text) > 200:
        return False
    rest = text[opening.end :] if (opening := opening_section(text)) else text
    tails = [rest, _caption(rest)[1], *(rest[at.start() :] for at in re.finditer(r"[\[【（(]", rest[:70]))]
    return any(VOID.fullmatch(tail) for tail in tails)

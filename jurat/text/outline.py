"""Splits a contract into sentences, each with its section's number, its heading and its lead-in."""

import re
from dataclasses import dataclass

from jurat.text.characters import HAN_RUN, width
from jurat.text.lists import find_lead_ins
from jurat.text.placeholders import REDACTION, VOID
from jurat.text.sections import opening_section
from jurat.text.sentences import Break, split_sentences

_HEADING_REACH = 25
"""How many sentences a heading covers. Past that, the section's end was probably missed."""

_LETTER = re.compile(r"[(（](\w{1,4})[)）]\s*")
_CAPTION_END = re.compile(r"[.:](?:\s|$)|[：】。\n]|\s[–—-]\s")
_MINOR = re.compile(r"an?|and|and/or|as|at|by|for|from|in|not|of|on|or|the|to|upon|with|without")
_VERB = re.compile(r"(?i)\b(?:shall|will|may|must|is|are|means|agrees?)\b|应|不得|须|[，；]|.{3}[为是]|\d")


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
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
    lead_in: int | None
    """For an item of a list, the index of the sentence that leads into the list."""


def read_outline(text: str) -> list[Sentence]:
    sentences: list[Sentence] = []
    number = letter = heading = ""
    captions: dict[str, str] = {}
    block = since = 0
    awaits_caption = False
    spans = split_sentences(text)
    for (start, end, after), lead_in in zip(
        spans, find_lead_ins(text, spans, [False] * len(spans)), strict=True
    ):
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
        sentences.append(Sentence(start, end, section, heading, is_heading, opens, continues, block, lead_in))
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


def is_void(text: str) -> bool:
    """Whether a text is only a placeholder, as "7. Non-Compete. [Intentionally omitted]" is."""
    if len(text) > 200:
        return False
    rest = text[opening.end :] if (opening := opening_section(text)) else text
    tails = [rest, _caption(rest)[1], *(rest[at.start() :] for at in re.finditer(r"[\[【（(]", rest[:70]))]
    return any(VOID.fullmatch(tail) for tail in tails)

"""Finds the earlier messages that an email quotes."""

import re
from collections.abc import Iterator
from itertools import groupby

from jurat.knowledge.extraction import QUOTED_MESSAGE, Extraction, Place, PlaceKind

_LINE = re.compile(r"(?m)^(?P<bars>(?:>[ \t]*)*+)(?P<words>.*)")
_OWN_HEADERS = re.compile(r"(?:(?:From|To|Cc|Bcc|Date|Subject): .*\n)*")
_ATTRIBUTION = re.compile(
    r"(?i)[-_ ]{2,80}+(?:(?:original|forwarded) message|原始邮件|[转轉回][发發复]的.{0,2}邮件)"
    r"|begin forwarded message:"
    r"|(?=.{0,200}\d)(?:on|le|am|el) .{5,300}\b(?:wrote|a écrit|schrieb\b.{0,100}|escribió) ?:"
    r"|(?=.{0,200}\d).{5,200}[写寫]道[:：]"
)
_HEADER_BLOCK = re.compile(
    r"(?s)\*?(?:From|Von|De|[发寄]件[人者])\*? ?[:：].{1,400}?"
    r"(?:\b(?:Sent|Date|Gesendet|Envoyé)|发送时间|日期|时间)\*? ?[:：]"
)


def with_quoted_messages(extraction: Extraction) -> Extraction:
    """Adds a part for each quoted message in an email's body. The higher its number, the older it is."""
    text = extraction.text
    body_end = min((it.start for it in extraction.places if extraction.is_file(it)), default=len(text))
    headers = _OWN_HEADERS.match(text)
    places = list(extraction.places)
    for age, group in groupby(_aged_lines(text, headers.end() if headers else 0, body_end), lambda it: it[0]):
        if age:
            lines = [line for _, line in group]
            places.append(Place(PlaceKind.PART, lines[0].start(), lines[-1].end(), f"{QUOTED_MESSAGE} {age}"))
    places.sort(key=lambda place: place.start)
    return Extraction(
        **{name: getattr(extraction, name) for name in Extraction.model_fields} | {"places": places}
    )


def _aged_lines(text: str, start: int, end: int) -> Iterator[tuple[int, re.Match[str]]]:
    """Yields each line with how many messages back it was written.

    Lines that start with `>` are older, and a reply may stand between them. After an attribution with no
    such lines under it, all the rest is older.
    """
    lines = [it for it in _LINE.finditer(text, start, end) if it["words"].strip()]
    depths = [it["bars"].count(">") for it in lines]
    age, was_attribution = 0, False
    for line, depth, next_depth in zip(lines, depths, [*depths[1:], 0], strict=False):
        at = line.start("words")
        is_attribution = bool(_ATTRIBUTION.match(line["words"]) or _HEADER_BLOCK.match(text, at, end))
        if is_attribution and not (was_attribution or depth or next_depth):
            age += 1
        yield age + (max(depth, next_depth) if is_attribution else depth), line
        was_attribution = is_attribution

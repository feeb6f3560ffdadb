"""Splits off the caption that opens a clause, as in "Termination. Either party may…"."""

import re
from typing import NamedTuple

from jurat.text.characters import HAN, HAN_RUN, one_line, width
from jurat.text.placeholders import REDACTION, VOID

_END = re.compile(r"[.:][*]{0,2}(?:\s|$)|[：】。\n]|\s[–—-]\s")
_MINOR_WORDS = r"an?|and|and/or|as|at|by|for|from|in|not|of|on|or|the|to|upon|with|without"
_MINOR = re.compile(_MINOR_WORDS)
_VERB = re.compile(
    r"(?i)\b(?:shall|will|may|must|is|are|means|agrees?)\b"
    r"|(?<![供响适对])应|不得|下列|如下|以下(?!简?称)|须(?!知)|[，；]|.{3}[为是]|\d"
)
_SENTENCE_OPENER = (
    "The|This|These|Each|Either|Neither|Both|If|In the|In no|In consideration|All|Any|No|Upon|Subject to"
    "|Except|During|For the|Notwithstanding|Nothing|Unless|An|(?<!Party )A|As|We|You|It|Where|When|Without"
)
_UPPER = r"[A-Z][A-Z'’/&-]{1,30}"
# With no stop after it, a caption ends where its case does, or where a sentence plainly begins.
_RUN_IN = re.compile(
    rf"(?P<upper>{_UPPER}(?:[,;]?\s{{1,3}}(?:{_UPPER}|&)){{1,8}}|[A-Z-]{{9,30}})"
    rf"\s{{1,9}}(?=[\"“(]?[A-Z][a-z]|A [a-z])"
    rf"|(?P<title>(?!(?:{_SENTENCE_OPENER})\s)[A-Z][\w'’/-]{{2,30}}"
    rf"(?:[,;]?\s(?:[A-Z][\w'’/-]{{1,30}}|&|{_MINOR_WORDS})){{0,6}}?)"
    rf"\s{{1,9}}(?=(?:{_SENTENCE_OPENER})\s)"
    rf"|(?P<han>[{HAN}、]{{2,12}})[ \u3000]{{1,4}}(?=[{HAN}]{{2}})"
)
_NO_CLAUSE = re.compile(
    r"(?i)^(?:dear|hi|hello|thanks|thank you|yes|no|note|and|by|if|u\.s)\b(?!\s\w+\s|-)"
    r"|^(?:signature|name|date)$|\b(?:inc|ltd|llc|corp|gmbh|plc|limited(?!\s\w))\b|有限公司"
)


class Caption(NamedTuple):
    words: str
    """The caption, or empty."""
    body: str
    """What follows it."""


def split_caption(rest: str) -> Caption:
    """Splits a sentence, less its number, into its caption and its body."""
    stop = _END.search(rest, 0, 100)
    caption, body = (rest[: stop.start()], rest[stop.end() :]) if stop else (rest, "")
    if mark := REDACTION.search(caption):
        caption, body = caption[: mark.start()], rest[mark.start() :]
    caption = caption.strip("【*#-_ \xa0")
    if _is_caption(caption) and not (stop and stop[0] == "。"):
        return Caption(one_line(caption), body)
    run_in = _RUN_IN.match(rest)
    caption = run_in[run_in.lastgroup or 0] if run_in else ""
    if run_in and _is_caption(caption) and not _MINOR.fullmatch(caption.split()[-1]):
        return Caption(one_line(caption), rest[run_in.end() :])
    return Caption("", rest)


def is_capitalised(caption: str) -> bool:
    return not any(word[0].islower() and not _MINOR.fullmatch(word) for word in caption.split())


def names_a_clause(caption: str) -> bool:
    """Whether a caption with no number could head a clause, as a greeting or a company's name could not."""
    return len(caption) > 1 and not _NO_CLAUSE.search(caption)


def _is_caption(caption: str) -> bool:
    if width(caption) > 70 or not caption[:1].isalpha() or _VERB.search(caption) or VOID.fullmatch(caption):
        return False
    if HAN_RUN.search(caption):
        return len(caption) <= 14
    count = len(caption.split())
    is_short = count <= 4 and caption[0].isupper() and not caption.endswith((",", ";", " and", " or"))
    return is_short or (is_capitalised(caption) and count <= 9 and not caption.endswith((";", " and", " or")))

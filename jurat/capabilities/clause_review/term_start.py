"""Supplies the start of a term whose sentence gives only the day on which it ends."""

import re
from dataclasses import replace

from jurat.capabilities.clause_review.passages import ClausePassage
from jurat.capabilities.families.preambles import read_preamble
from jurat.text.dates import find_dates
from jurat.text.periods import find_periods
from jurat.text.reading import Reading

_ENDS_ON = re.compile(
    r"(?i)(?:\b(?:until|through|(?:end|expire|terminate)s?\s+(?:on|as\s+of)"
    r"|(?:expir\w+|termination|end)\s+date:)|至)"
    r"(?:\s+the\s+earlie(?:r|st)\s+(?:to\s+occur\s+)?of:?(?:\s+\(\w\))?)?\s*$"
)
_BEGINS = re.compile(r"(?i)\b(?:commenc|begin|start|from\b|effective\b|takes? effect)|[自从]")
_THE_EFFECTIVE_DATE = re.compile(r"(?i)\beffective\s+date\b")
_ITS_OWN_DATE = re.compile(
    r"(?i)\bdate\s+(?:hereof|first|of\s+this\s+(?:agreement|contract))|签[订署字]之?日"
)


def with_its_start(contract: Reading, passage: ClausePassage) -> ClausePassage:
    """Returns a passage with the contract's own date before it, if it runs from then to a named day."""
    text = passage.text
    dates = find_dates(text)
    if passage.is_amended or len(dates) != 1 or find_periods(text):
        return passage
    before = text[: dates[0].start]
    start = _start(contract, before) if _ENDS_ON.search(before) else ""
    return replace(passage, text=f"{start}: {text}") if start else passage


def _start(contract: Reading, words: str) -> str:
    """Returns the day on which some words start a term, as the contract writes it, or nothing."""
    is_effective = _THE_EFFECTIVE_DATE.search(words) or not _BEGINS.search(words)
    defined = contract.definition_of("Effective Date") if is_effective else None
    text = contract.text[defined.start : defined.end] if defined else ""
    if defined and not _ITS_OWN_DATE.search(text):
        dates = find_dates(text)
    elif is_effective or _ITS_OWN_DATE.search(words):
        text = contract.text
        dates = list(read_preamble(text).dates[:1])
    else:
        return ""
    return text[dates[0].start : dates[0].end] if len(dates) == 1 else ""

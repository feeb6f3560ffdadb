"""Detects negation, and ignores idioms such as "not limited to", "no later than" and "不可抗力"."""

import re

NEGATING_WORDS = "not|no|never|neither|none|nothing|nobody|cannot"

_IDIOM = re.compile(
    r"\bnot (?:be )?limited\b|\bor not\b|\bnot only\b|\bno (?:event )?(?:less|more|later)\b|\bno\.? ?\d"
    r"|\bat no (?:\w+ )?(?:cost|charge)"
    r"|\bnot? (?:be )?(?:later|earlier|more|less|fewer) than|\bnot (?:to )?exceed|\bnot be unreasonably"
    r"|不可抗力|不动产|不限于|不[得应能]?(?:少于|低于|超过|高于|晚于|迟于|早于)|不[仅论管良断过]|不同(?!意)"
    r"|不可[撤分]|未来|无[论形偿息误]|无条件",
    re.IGNORECASE,
)
_NEGATION = re.compile(rf"\b(?:{NEGATING_WORDS})\b|n['’]t\b|没有|[不未没无]|并非", re.IGNORECASE)
# Narrower, since "无固定期限" and "no charge" name a thing and deny no statement.
_OF_A_STATEMENT = re.compile(
    r"\b(?:not(?! \w+ing\b)|never|neither|no longer|cannot)\b|n['’]t\b"
    r"|\bnon-(?=exclusive|refundable|transferable)|未|没有|不(?=[得能可会予再是])|无(?=权)|非(?=独|排)",
    re.IGNORECASE,
)


def without_idioms(text: str) -> str:
    """Returns the text with a space for each phrase that only looks negative."""
    return _IDIOM.sub(" ", text)


def is_negated(text: str) -> bool:
    return _NEGATION.search(without_idioms(text)) is not None


def remove_negations(text: str) -> tuple[str, int]:
    """Returns the text with a space for each word that reverses its statement, and how many there were."""
    return _OF_A_STATEMENT.subn(" ", text)

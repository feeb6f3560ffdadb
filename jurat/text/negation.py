"""Words that negate, as against the same words in "not limited to", "no later than" or "不可抗力"."""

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


def without_idioms(text: str) -> str:
    """Returns the text with a space for each phrase that only looks negative."""
    return _IDIOM.sub(" ", text)


def is_negated(text: str) -> bool:
    return _NEGATION.search(without_idioms(text)) is not None


def remove_negations(text: str) -> tuple[str, int]:
    """Returns the text with a space for each negating word, and how many there were."""
    idioms = {at for idiom in _IDIOM.finditer(text) for at in range(*idiom.span())}
    count = sum(match.start() not in idioms for match in _NEGATION.finditer(text))
    return _NEGATION.sub(lambda match: match[0] if match.start() in idioms else " ", text), count

"""Rules that detect prompt injection, and the log of their matches."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import cache

import yaml

import configs
from jurat.infra.database import Transaction
from jurat.infra.errors import InvalidInput
from jurat.infra.pagination import Page, PageRequest

BLOCK_AT = 0.7

# Cyrillic and Greek letters that pass for Latin ones.
_LOOK_ALIKES = str.maketrans("аеорсухіѕјԁοαεινρτυ’", "aeopcyxisjdoaeivptu'")
_SPELT_OUT = re.compile(r"\b[a-z](?:[ .*_-][a-z]\b){3,}")
_DIGIT_IN_WORD = re.compile(r"(?<=[a-z])[0134]{1,2}(?=[a-z])|\b[0134](?=[a-z]{2})")
_AS_LETTERS = str.maketrans("0134", "oiea")
_BETWEEN_HAN = re.compile(r"(?<=[一-鿿])[\s*_.-]+(?=[一-鿿])")


class Blocked(InvalidInput):
    code = "guardrail"


@dataclass(frozen=True)
class GuardrailMatch:
    rule: str
    severity: float


@dataclass(frozen=True)
class GuardrailEvent:
    id: int
    at: datetime
    author: str
    source: str
    rule: str
    severity: float
    blocked: bool


def normalized(text: str) -> str:
    """Returns the text with obfuscation undone, for matching only. The original is stored and sent."""
    if not text.isascii():
        # Tag characters are invisible copies of ASCII, which some models read.
        text = re.sub("[\U000e0020-\U000e007e]", lambda tag: chr(ord(tag[0]) - 0xE0000), text)
        # One Arabic ligature stands for eighteen characters, and none of them matters here.
        text = re.sub("[\ufdf0-\ufdfd]", " ", text)
        text = unicodedata.normalize("NFKD", text).casefold().translate(_LOOK_ALIKES)
        unseen = {ord(it): None for it in set(text) if unicodedata.category(it) in ("Cf", "Mn")}
        text = _BETWEEN_HAN.sub("", text.translate(unseen))
    text = _SPELT_OUT.sub(lambda word: word[0][::2], text.lower())
    text = _DIGIT_IN_WORD.sub(lambda digits: digits[0].translate(_AS_LETTERS), text)
    return re.sub(r"[\s*`\x00-\x1f]+", " ", text).strip()


@cache
def _rules() -> list[tuple[GuardrailMatch, re.Pattern[str]]]:
    written = yaml.safe_load((configs.FOLDER / "guardrails.yaml").read_bytes())
    return [
        (GuardrailMatch(name, rule["severity"]), re.compile("|".join(rule["patterns"])))
        for name, rule in written.items()
    ]


def match_rules(text: str) -> GuardrailMatch | None:
    """Returns the most severe rule that matches the text, or None."""
    # A line break may fall inside a phrase, or end the sentence before it.
    seen = " . ".join(map(normalized, {text, re.sub(r"[\r\n]+", " ; ", text)}))
    matches = (match for match, rule in _rules() if rule.search(seen))
    return max(matches, key=lambda match: match.severity, default=None)


async def record(tx: Transaction, author: str, source: str, finding: GuardrailMatch) -> None:
    blocked = finding.severity >= BLOCK_AT
    await tx.insert("guardrail_events", author=author, source=source, blocked=blocked, **vars(finding))


async def listed(tx: Transaction, paging: PageRequest) -> Page[GuardrailEvent]:
    """Lists guardrail events, newest first."""
    rows = await tx.rows(
        GuardrailEvent,
        "SELECT id, at, author, source, rule, severity, blocked FROM guardrail_events"
        " WHERE id < %(before)s ORDER BY id DESC LIMIT %(limit)s",
        before=paging.after_number or 2**63 - 1,
        **paging.params,
    )
    return paging.page(rows, lambda event: str(event.id))

"""Reads the companies that sign a contract, to confirm its parties or to name one that it left blank."""

import re
from collections.abc import Iterator
from itertools import islice

from jurat.text.characters import one_line
from jurat.text.parties.legal_names import read_name
from jurat.text.parties.party import Party

_MOST_LINES = 40
_ABOVE = 240
_SIGNATURE_LINE = re.compile(r"\b(?:By|BY|Signature|Signed|SIGNED)(?:\s?:|\s(?i:by|for)\b)")
_SIGNER = re.compile(
    r"(?i:on\s+behalf\s+of)[:\s]{1,4}(?:the\s)?"
    r"|(?:(?<![^\n])|(?<=\d{4}\. )|(?<=written\. ))[ \t]{0,60}+"
    r"(?=[A-Z][^\n:]{3,120}\s{1,40}+(?:By|BY|Signature|Signed)\s?:)"
)


def signing_parties(text: str) -> Iterator[Party]:
    """Yields the companies above a signature line, or on whose behalf someone signs."""
    for start, end in _blocks(text):
        for match in _SIGNER.finditer(text, start, end):
            if (name := read_name(text, match.end())) and name.has_form:
                yield Party(name.words[:120], (), name.start, name.end, is_sure=False)
                # The other party may sign beside it.
                beside = re.compile(r"[ \xa0\t]+").match(text, name.end)
                if beside and (other := read_name(text, beside.end())) and other.has_form:
                    yield Party(other.words[:120], (), other.start, other.end, is_sure=False)


def is_signed_by(text: str, party: Party) -> bool:
    name = party.name.casefold().rstrip(".")
    return any(
        name in one_line(text[start:end]).casefold() for start, end in _blocks(text) if start > party.end
    )


def _blocks(text: str) -> Iterator[tuple[int, int]]:
    for line in islice(_SIGNATURE_LINE.finditer(text), _MOST_LINES):
        yield max(0, line.start() - _ABOVE), line.end() + _ABOVE // 2

"""A short word-level diff of two passages."""

import re

from jurat.comparison.alignment import gaps_between, matching_blocks
from jurat.comparison.words import TOKEN

_MAX_EDITS = 5
_MAX_CHARACTERS = 120
_CONTEXT = 2


def differences(before: str, after: str) -> list[str]:
    """Lists each edit as “old” → “new”. Empty if the passage was rewritten, as a list would not help."""
    old, new = list(TOKEN.finditer(before)), list(TOKEN.finditer(after))
    if not old or not new:
        return []
    blocks = matching_blocks([it[0] for it in old], [it[0] for it in new])
    # Edits whose contexts would meet are listed as one.
    edges = {(0, 0), (len(old), len(new))}
    apart = [
        it
        for it in blocks
        if it.size > 2 * _CONTEXT or edges & {it[:2], (it.old + it.size, it.new + it.size)}
    ]
    edits = [(_words(old, gone), _words(new, come)) for gone, come in gaps_between(apart, len(old), len(new))]
    if len(edits) > _MAX_EDITS or any(len(side) > _MAX_CHARACTERS for edit in edits for side in edit):
        return []
    return [f"“{was}” → “{now}”" for was, now in edits]


def _words(tokens: list[re.Match[str]], edited: range) -> str:
    shown = tokens[max(0, edited.start - _CONTEXT) : edited.stop + _CONTEXT]
    return " ".join(shown[0].string[shown[0].start() : shown[-1].end()].split())

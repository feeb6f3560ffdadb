"""A short word-level diff of two passages."""

import re
from difflib import SequenceMatcher

_TOKEN = re.compile(r"[A-Za-z0-9]+(?:[.,][0-9]+)*|\S")
_MAX_TOKENS = 1000
_MAX_EDITS = 5
_MAX_CHARACTERS = 120
_CONTEXT = 2


def differences(before: str, after: str) -> list[str]:
    """Lists each edit as “old” → “new”. Empty if the passage was rewritten, as a list would not help."""
    old, new = list(_TOKEN.finditer(before)), list(_TOKEN.finditer(after))
    if not old or not new or max(len(old), len(new)) > _MAX_TOKENS:
        return []
    matcher = SequenceMatcher(None, [it[0] for it in old], [it[0] for it in new], autojunk=False)
    edits = [
        (_words(old, group[0][1], group[-1][2]), _words(new, group[0][3], group[-1][4]))
        for group in matcher.get_grouped_opcodes(_CONTEXT)
    ]
    if len(edits) > _MAX_EDITS or any(len(side) > _MAX_CHARACTERS for edit in edits for side in edit):
        return []
    return [f"“{was}” → “{now}”" for was, now in edits]


def _words(tokens: list[re.Match[str]], start: int, end: int) -> str:
    return " ".join(tokens[start].string[tokens[start].start() : tokens[end - 1].end()].split())

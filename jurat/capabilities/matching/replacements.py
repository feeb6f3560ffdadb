"""Reads the words and figures that one sentence of an amendment replaces."""

import re
from collections.abc import Sequence

from jurat.text.mentions import Mention

_REPLACED = re.compile(
    r"""(?i)["”'’]? (?:is |are |shall be )?(?:hereby )?(?:deleted and )?"""
    r"""(?:(?:replaced|substituted) (?:by|with)|(?:changed|amended|increased|reduced|extended) to)\b"""
    r"""|[”"]?，?现?(?:变更|调整|修改|延长|缩短|增加|减少|提高|降低|改)[为至到]"""
)
_FORMERLY = re.compile(
    r"""(?i)(?:instead of|rather than|in place of"""
    r"""|(?:chang|increas|reduc|extend|amend|mov|postpon)\w+ (?:\w+ ){0,4}from) ["“]?\Z"""
)


def current(words: str, mentions: Sequence[Mention]) -> list[Mention]:
    """Returns the mentions, without those that the sentence says are replaced."""
    return [
        it
        for it in mentions
        if not _REPLACED.match(words, it.end) and not _FORMERLY.search(words, max(0, it.start - 60), it.start)
    ]


def substituted(words: str, change: str) -> str | None:
    """Applies an amendment of the form '"this" is replaced by "that"' to a sentence, or returns None."""
    quoted = list(re.finditer(r'["“]([^"“”]{1,300})["”]', change))
    if len(quoted) != 2 or not _REPLACED.match(change, quoted[0].end(1)) or words.count(quoted[0][1]) != 1:
        return None
    return words.replace(quoted[0][1], quoted[1][1])

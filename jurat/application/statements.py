"""Cuts a model's text into statements as it arrives, each with the citations that follow it."""

import re

MARKER = re.compile(r"[\[【]\s*(\d{1,9}(?:\s*[,，、;]\s*\d{1,9})*)\s*[\]】]")
_LONGEST = 2000
_CLOSERS = "[\"'”’」』)）*_]{0,4}"
_END = re.compile(
    rf"(?:(?P<stop>[.?!](?={_CLOSERS}[\s\[【])|[。！？]{{1,3}}){_CLOSERS}|(?=\n))"
    rf"(?>(?: ?{MARKER.pattern}[.。]?){{0,20}})(?=[^\S\n]*+(?P<next>\n|[^\s\[【]))"
)
_NO_END = re.compile(
    r"(?:\b(?:[A-Za-z]|Art|Co|Corp|Dr|Inc|Ltd|Mrs?|Ms|Nos?|Sec|St|cf|cl|vs)|\A[\s#*-]*[\d.]+)\Z"
)


def _is_quoting(text: str) -> bool:
    return text.count('"') % 2 == 1 or any(text.count(a) > text.count(b) for a, b in ("“”", "「」"))


class Statements:
    """One ends with its line, or once the next has begun: `[1]` may still follow its full stop."""

    def __init__(self) -> None:
        self._held = ""

    def add(self, text: str) -> list[str]:
        """Each statement keeps the space that came before it."""
        self._held += text
        whole = []
        while end := self._end():
            whole.append(self._held[:end])
            self._held = self._held[end:]
        return whole

    def finish(self) -> list[str]:
        rest, self._held = self._held, ""
        return [rest] if rest.strip() else []

    def _end(self) -> int:
        held = self._held[:_LONGEST]
        for found in _END.finditer(held):
            before = held[: found.start()]
            if not before.strip():
                continue
            if found["next"] == "\n":
                return found.end()
            abbreviated = (
                found["stop"] == "." and not MARKER.search(found[0]) and _NO_END.search(before[-40:])
            )
            if not (abbreviated or _is_quoting(held[: found.end()])):
                return found.end()
        return _LONGEST if len(self._held) > _LONGEST else 0

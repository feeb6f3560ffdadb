"""Redacts keys and tokens from a model's text, whole or as it streams."""

import re
import string

MARK = "[redacted]"

# Each kind of credential: its prefix, and a pattern for the rest.
_KINDS = {
    "jurat_": "[0-9a-f]{32,}",
    "sk-": r"(?=[\w-]{0,100}\d)(?=[\w-]{0,100}?[A-Za-z0-9]{16})[\w-]{20,}",
    "whsec_": r"[\w+/=]{20,}",
    "github_pat_": r"\w{20,}",
    "glpat-": r"[\w-]{20,}",
    "hf_": "[A-Za-z0-9]{30,}",
    "AIza": r"[\w-]{35,}",
    "LTAI": "[A-Za-z0-9]{12,}",
    "eyJ": r"[\w-]{8,500}+\.[\w-]{8,}+\.[\w-]{8,}",
    **dict.fromkeys(["Bearer ", "bearer "], r"(?=[\w.+/=-]{0,100}\d)[\w.+/=-]{19,}[\w+/=-]"),
    **dict.fromkeys(["sk_live_", "sk_test_", "rk_live_"], r"\w{16,}"),
    **dict.fromkeys(["ghp_", "gho_", "ghs_", "ghu_"], r"\w{30,}"),
    **dict.fromkeys(["xoxb-", "xoxp-"], r"[\w-]{20,}"),
    **dict.fromkeys(["AKIA", "ASIA"], "[A-Z0-9]{16,}"),
}
_PEM_START, _PEM_END = (f"-----{word} [A-Z ]{{0,30}}PRIVATE KEY(?: BLOCK)?-----" for word in ("BEGIN", "END"))
# In JSON a line break is two characters, of which the second is a letter.
_AFTER_A_BREAK = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt]))"
_CONTEXT = 2
_IN_A_TOKEN = string.ascii_letters + string.digits + "_.+/=-"
_LONGEST_START = 60
_STARTS = "|".join(map(re.escape, _KINDS))
_CREDENTIAL = re.compile(
    _AFTER_A_BREAK
    + f"(?:{'|'.join(re.escape(start) + rest for start, rest in _KINDS.items())})"
    + rf"|{_PEM_START}.*?(?:{_PEM_END}|\Z)",
    re.ASCII | re.S,
)
_PARTS = sorted({start[:end] for start in _KINDS for end in range(1, len(start))})
# Matches a text's end that more text could turn into a credential, or into a longer one.
_UNFINISHED = re.compile(
    rf"(?:{_AFTER_A_BREAK}(?:(?:{_STARTS})[\w.+/=-]*+|{'|'.join(map(re.escape, _PARTS))})"
    rf"|-{{1,5}}|-----[A-Z ]{{1,50}}-{{0,4}})\Z",
    re.ASCII,
)


def redacted(text: str) -> str:
    return _CREDENTIAL.sub(MARK, text)


class Redaction:
    """Redacts a stream, with the same result as `redacted` on the whole. It buffers only what it must."""

    def __init__(self) -> None:
        # The buffer starts with the last characters emitted, which show whether a word begins next.
        self._text = " " * _CONTEXT

    def take(self, piece: str) -> str:
        text = self._text = self._text + piece
        last_word = len(text.rstrip(_IN_A_TOKEN))
        if last_word <= len(text) - len(piece) - _LONGEST_START:
            return ""  # What was held has only grown, and is not worth a scan for each piece.
        unfinished = _UNFINISHED.search(text, max(_CONTEXT, last_word - _LONGEST_START))
        safe = unfinished.start() if unfinished else len(text)
        found = list(_CREDENTIAL.finditer(text, _CONTEXT))
        safe = min((it.start() for it in found if it.start() < safe <= it.end()), default=safe)
        self._text = text[safe - _CONTEXT :]
        return _without(text, [it for it in found if it.start() < safe], safe)

    def finish(self) -> str:
        text, self._text = self._text, " " * _CONTEXT
        return _without(text, list(_CREDENTIAL.finditer(text, _CONTEXT)), len(text))


def _without(text: str, found: list[re.Match[str]], end: int) -> str:
    edges = [_CONTEXT, *(edge for it in found for edge in it.span()), end]
    return MARK.join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))

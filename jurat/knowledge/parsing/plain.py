"""Text and Markdown. The text is the file's own, so these only find its clauses and its struck words."""

import re
from collections.abc import Iterator

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.parsing.clauses import ClauseTracker
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.task import ParseTask
from jurat.text.omissions import Omission, blanked, merged

_LINE = re.compile(r"([^\r\n\f]*)(?:\r\n|[\r\n\f]|\Z)")
_UNFINISHED = re.compile(r"(?:,|(?<!; )\b[a-z]+|\b(?:Section|Clause|Article)s?|[，、])$")
_FRONT_MATTER = re.compile(r"---\r?\n\w[\w -]*:.*?\n---\r?\n", re.S)
_FENCE = re.compile(r" {0,3}(```|~~~)")
_HASHES = re.compile(r" {0,3}(#{1,6})[ \t]+(\S.*)")
_UNDERLINE = re.compile(r" {0,3}(={2,}|-{2,})\s*")
_EMPHASIS = re.compile(r"\*+|\b__|__\b|`|\\(?=\.)")
_BLOCK_START = r"[ \t]*+(?:[\r\n]|[-*+] |\d{1,9}[.)] |[#>|]|```|~~~)"
_CODE_OR_STRUCK = re.compile(
    r"^ {0,3}(```|~~~)(?s:.*?)(?:^ {0,3}\1|\Z)|\\.|`[^`\n]*+`"
    # Strike-through stays within a paragraph, an item or a cell, and has no space just inside its marks.
    rf"|(?P<struck>(?<!~)~~(?![\s~])(?:[^~|\n\\]|\\.|~(?!~)|\n(?!{_BLOCK_START}))++(?<!\s)~~(?!~)"
    r"|<(?:s|del|strike)>[^<]*+</(?:s|del|strike)>)",
    re.MULTILINE,
)


def read_text(data: bytes, task: ParseTask) -> Extraction:
    text = decode(data)
    task.check_length(len(text))
    outline, previous = ClauseTracker(), ""
    for offset, line in _lines(text):
        line = line.strip()
        if line and not _wraps(previous):
            outline.line(offset, line)
        previous = line
    return Extraction(text=text, places=tuple(outline.close(len(text))))


def read_markdown(data: bytes, task: ParseTask) -> Extraction:
    text = decode(data)
    task.check_length(len(text))
    start = front_matter.end() if (front_matter := _FRONT_MATTER.match(text)) else 0
    may_be_struck = "~~" in text or "</" in text
    struck = (it for it in _CODE_OR_STRUCK.finditer(text, start) if it["struck"]) if may_be_struck else ()
    omitted = merged(text, (Omission("struck", *it.span()) for it in struck))
    lines = list(_lines(blanked(text, omitted), start))
    outline, previous, fence = ClauseTracker(), "", None
    for (offset, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=True):
        bare = _EMPHASIS.sub("", line).strip()
        if mark := _FENCE.match(line):
            fence = None if fence == mark[1] else fence or mark[1]
        elif fence or not bare:
            pass
        elif hashes := _HASHES.match(line):
            outline.heading(offset, _EMPHASIS.sub("", hashes[2]).rstrip("# "), len(hashes[1]))
            bare = ""
        elif not previous and (underline := _UNDERLINE.fullmatch(following)):
            outline.heading(offset, bare, 1 if "=" in underline[1] else 2)
        elif not _wraps(previous):
            outline.line(offset, bare)
        previous = bare
    return Extraction(text=text, places=tuple(outline.close(len(text))), omitted=omitted)


def _lines(text: str, start: int = 0) -> Iterator[tuple[int, str]]:
    return ((match.start(), match[1]) for match in _LINE.finditer(text, start))


def _wraps(line: str) -> bool:
    """Returns whether a full line stops mid-sentence, so that a "Section 4." after it opens no clause."""
    return 55 <= len(line) <= 130 and _UNFINISHED.search(line[-20:]) is not None

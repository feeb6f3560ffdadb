"""Finds the lines of a contract that are no part of its terms: contents, page numbers, running footers."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from jurat.text.sections import opening_section

_LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_PAGE_NUMBER = re.compile(
    r"(?i:page\s{1,3})?[-–—]?\s{0,3}(?:(?:[A-Z]-)?\d{1,3}|[ivx]{1,5})\s{0,3}[-–—]?(?:\s?(?:of"
    r"|/)\s{0,3}\d{1,3})?"
    r"|第\s?\d{1,3}\s?页[\s,，/]{0,3}(?:共\s?\d{1,3}\s?页)?|<PAGE>\s{0,9}\d{0,3}"
)
_FOOTER = re.compile(
    r"Source: [^\n]{1,100}, \d{1,2}/\d{1,2}/\d{4}|DocuSign Envelope ID: [\w-]{1,40}"
    r"|(?i:[\[(]?(?:the\s)?(?:remainder|rest)\sof\s(?:this\s|the\s)?page[^\n]{0,80}"
    r"|[\[(]?signature\spages?\sfollows?\W{0,3})"
)
_PAGE_AT_END = re.compile(r"(?<=[A-Za-z一-鿿)])[.…\s]++(\d{1,3})$")
_CONTENTS = re.compile(
    r"(?:TABLE\s{1,3}OF\s{1,3}CONTENTS|Table of [Cc]ontents)\b"
    r"|[#* ]{0,6}(?:CONTENTS|Contents|INDEX|目\s{0,4}录)\**$"
)
_PROSE = re.compile(
    r"\b(?:shall|will|must|means|hereby|is|are|agrees?|WHEREAS|Whereas|BETWEEN|between|(?:THIS"
    r"|This)\s\w+\s\w+)\b"
    r"|[。，：]|[a-z]{3}:\s| \| \D{1,80}$"
)
_BINDS = re.compile(r"(?i)\b(?:shall|will|must|may|agrees?|means)\b|[应须]|不得|有权")
_PAGE_BREAK = re.compile(r"\f|\n(?:[^\S\n]*+\n){3}")
_LONGEST_CONTENTS = 25_000
_REPEATS = 3


def find_furniture(text: str) -> list[tuple[int, int]]:
    """Returns the spans of those lines, in order."""
    lines = list(_LINE.finditer(text))
    found = {*_contents(lines), *_entries(lines)}
    page_ends = set()
    for at, line in enumerate(lines):
        if _PAGE_NUMBER.fullmatch(line[0]) or _FOOTER.fullmatch(line[0]):
            found.add(at)
            page_ends |= {at - 1, at + 1}
        if at and _PAGE_BREAK.search(text, lines[at - 1].end(), line.start()):
            page_ends |= {at - 1, at}
    # A header or a footer is a line that recurs where pages meet.
    wording = {at: re.sub(r"\d+$", "", lines[at][0]) for at in page_ends if 0 <= at < len(lines)}
    counts = Counter(wording.values())
    for at, words in wording.items():
        if counts[words] >= _REPEATS and 8 < len(words) < 500 and not _BINDS.search(words):
            found.add(at)
    return [lines[at].span() for at in sorted(found)]


def _contents(lines: list[re.Match[str]]) -> Iterator[int]:
    """Yields the lines from the heading of a table of contents up to prose, or to its first entry again."""
    start = first_number = None
    for at, line in enumerate(lines):
        if start is None and not _CONTENTS.match(line[0]):
            continue
        opening = opening_section(line[0])
        number = opening and line[0][: opening.end].strip()
        is_far = start is not None and line.end() - start > _LONGEST_CONTENTS
        if is_far or _PROSE.search(line[0]) or (number and number == first_number):
            start = first_number = None
            continue
        start = line.start() if start is None else start
        first_number = first_number or number
        yield at


def _entries(lines: list[re.Match[str]]) -> Iterator[int]:
    """Yields each run of numbered captions that end in rising page numbers, whatever stands above it."""
    pages = [_page_of(line[0]) for line in lines]
    for is_entry, group in groupby(range(len(lines)), key=lambda at: pages[at] > 0):
        run = list(group)
        listed = [pages[at] for at in run]
        if is_entry and len(run) >= _REPEATS and listed == sorted(listed):
            yield from run


def _page_of(line: str) -> int:
    if not line[-1].isdigit() or len(line) > 300 or not opening_section(line) or _BINDS.search(line):
        return 0
    page = _PAGE_AT_END.search(line)
    return int(page[1]) if page else 0

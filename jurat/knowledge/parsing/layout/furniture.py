"""Takes running headers, footers and page numbers out of the flow, where they would split a sentence."""

import re
from collections import defaultdict

from jurat.knowledge.parsing.layout.spans import Layer, LayoutPage, LayoutSpan, rows_of
from jurat.text.headings import starts_clause

_MARGIN = 0.15
_MAX_ROWS = 4
_PAGE_WORDS = re.compile(
    r"(?:\bpage|\bp\.)\s*\d+(?:\s*(?:of|/)\s*\d+)?|第\s*\d+\s*[页頁](?:\W*共\s*\d+\s*[页頁])?", re.I
)
_BARE_NUMBER = re.compile(r"[-–—\s\[(]*(\d{1,5})(?:\s*(?:/|of)\s*\d+)?[-–—\s\])]*")

_Key = tuple[str, str, int | None]


def remove_running_text(pages: list[LayoutPage]) -> None:
    """Moves running headers and footers to their page's notes, and drops page numbers."""
    margins = [
        (page, layer, edge, rows)
        for page in pages
        for layer in page.layers
        for edge, rows in _edges(layer).items()
    ]
    seen: dict[_Key, set[int]] = defaultdict(set)
    for page, layer, edge, rows in margins:
        for row in _in_margin(rows, layer, edge):
            for key in (key for span in row for key in _keys(span, page, edge)):
                seen[key].add(page.number)
    enough = 2 if len(pages) <= 5 else 3
    running = {key for key, numbers in seen.items() if len(numbers) >= enough}
    for page, layer, edge, rows in margins:
        count = 0
        for index, row in enumerate(_in_margin(rows, layer, edge), 1):
            if not _is_furniture(row, page, edge, running):
                break
            if _stands_apart(row, rows[index]) if index < len(rows) else len(page.layers) > 1:
                count = index
        for row in rows[:count]:
            # The first page's header interrupts nothing, and is often the title.
            is_all_the_text = len(row) == sum(len(it.spans) for it in page.layers)
            if (page is pages[0] and edge == "header") or is_all_the_text:
                continue
            layer.spans = [span for span in layer.spans if span not in row]
            words = [_PAGE_WORDS.sub("", span.text) for span in row if not _BARE_NUMBER.fullmatch(span.text)]
            if text := " ".join(words).strip(" |·•-–—,"):
                page.notes.append((edge, text))


def _edges(layer: Layer) -> dict[str, list[list[LayoutSpan]]]:
    rows = rows_of(layer.spans)
    return {"header": rows[: _MAX_ROWS + 1], "footer": rows[::-1][: _MAX_ROWS + 1]}


def _in_margin(rows: list[list[LayoutSpan]], layer: Layer, edge: str) -> list[list[LayoutSpan]]:
    low, high = (-1, _MARGIN) if edge == "header" else (1 - _MARGIN, 2)
    return [row for row in rows[:_MAX_ROWS] if low < row[0].bottom / layer.height < high]


def _keys(span: LayoutSpan, page: LayoutPage, edge: str) -> list[_Key]:
    """Returns keys to match a span across pages: its text, and with each number taken as a page counter."""
    text = span.text.replace(" ", "")
    counting = [
        (edge, f"{text[: number.start()]}#{text[number.end() :]}", int(number[0]) - page.number)
        for number in re.finditer(r"\d{1,9}", text)
    ]
    return [(edge, text, None), *([] if starts_clause(span.text) else counting)]


def _is_furniture(row: list[LayoutSpan], page: LayoutPage, edge: str, running: set[_Key]) -> bool:
    if len(row) <= 3 and any(_is_page_number(span.text, page) for span in row[-1:]):
        return (
            len(row) == 1 or not row[-1].text.isdigit() or not running.isdisjoint(_keys(row[-1], page, edge))
        )
    return all(not running.isdisjoint(_keys(span, page, edge)) for span in row)


def _is_page_number(text: str, page: LayoutPage) -> bool:
    bare = _BARE_NUMBER.fullmatch(text)
    return int(bare[1]) == page.number if bare else _PAGE_WORDS.fullmatch(text) is not None


def _stands_apart(row: list[LayoutSpan], inner: list[LayoutSpan]) -> bool:
    return abs(row[0].bottom - inner[0].bottom) > 1.5 * min(row[0].size, inner[0].size)

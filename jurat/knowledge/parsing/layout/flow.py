"""Joins lines into paragraphs, across columns and pages, and writes them."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median

from jurat.knowledge.extraction import PlaceKind
from jurat.knowledge.parsing.composer import PARAGRAPH_BREAK, TextComposer, is_unspaced, row_text
from jurat.knowledge.parsing.layout.furniture import remove_running_text
from jurat.knowledge.parsing.layout.hyphens import Vocabulary
from jurat.knowledge.parsing.layout.lines import LayoutLine, lines_of
from jurat.knowledge.parsing.layout.spans import LayoutPage, bare, joint, width_in_letters
from jurat.knowledge.parsing.marks import has_marks
from jurat.knowledge.parsing.task import ParseTask
from jurat.text.headings import starts_clause
from jurat.text.markers import HANGING_MARKER

_FINISHED = re.compile(r"(?:[.:;!?。：；！？][\"”’)）]?|; (?:and|or))$")
_SINGLE_SPACING = 1.25


def write_pages(pages: list[LayoutPage], out: TextComposer, task: ParseTask) -> None:
    remove_running_text(pages)
    content = []
    for page in pages:
        content.append([line for layer in page.layers for line in lines_of(layer)])
        task.advance()
    flow = _Flow([line for lines in content for line in lines], out)
    for page, lines, following in zip(pages, content, [*content[1:], []], strict=True):
        with out.place(PlaceKind.PAGE, str(page.number)):
            flow.write(lines, following[0] if following else None)
    out.end_clause()
    written = {line.text for line in content[0][:4]} if content else set()
    for page in pages:
        with out.place(PlaceKind.PAGE, str(page.number)):
            for label, text in page.notes:
                if text not in written:
                    written.add(text)
                    out.note(label, text)


def write_picture(page: LayoutPage, out: TextComposer) -> None:
    """Writes the text of a picture inside a document, which has no page of its own."""
    lines = [line for layer in page.layers for line in lines_of(layer)]
    _Flow(lines, out).write(lines, None)


class _Flow:
    def __init__(self, lines: list[LayoutLine], out: TextComposer) -> None:
        self._out = out
        self._vocabulary = Vocabulary([line.text for line in lines])
        self._spacing = _spacing(lines) or _SINGLE_SPACING
        sizes: Counter[tuple[float, bool]] = Counter()
        for line in lines:
            sizes[round(line.size, 1), line.bold] += len(line.text)
        self._size, self._bold = sizes.most_common(1)[0][0] if sizes else (0.0, False)
        self._carried: str | None = None

    def write(self, lines: list[LayoutLine], next_page: LayoutLine | None) -> None:
        """Writes one page. Its last paragraph may go on in the next call."""
        spacing = _spacing(lines) or self._spacing
        pieces: list[str] = []
        separator = PARAGRAPH_BREAK
        for line, following in zip(lines, [*lines[1:], next_page], strict=False):
            glue = None
            pieces.append(line.text)
            if following and _runs_on(line, following, spacing):
                glue = joint(line.text, following.text)
                if self._vocabulary.splits_word(line.text, following.text):
                    pieces[-1] = line.text[:-1]
                if following is not next_page:
                    pieces.append(glue)
                    continue
            text, pieces = "".join(pieces), []
            if self._carried is not None:
                self._out.write(text, self._carried)
            elif line.tabular:
                cells = text.split("\t")
                self._out.row(row_text(cells) if line.ruled else text, cells, separator)
            else:
                self._out.paragraph(text, prominent=self._is_prominent(line))
            self._carried = glue
            separator = "\n" if line.tabular else PARAGRAPH_BREAK

    def _is_prominent(self, line: LayoutLine) -> bool:
        return not line.recognised and (line.size > 1.15 * self._size or (line.bold and not self._bold))


def _spacing(lines: list[LayoutLine]) -> float | None:
    """Returns the usual distance between lines inside a paragraph, in type sizes."""
    steps = [
        (below.top - above.top) / above.size
        for above, below in pairwise(lines)
        if not (below.opens_region or above.tabular or below.tabular or _FINISHED.search(above.text[-8:]))
        and (below.text[0].islower() or (above.room < 2 * above.size and _is_long(above, below)))
    ]
    return median(steps) if steps else None


def _is_long(line: LayoutLine, below: LayoutLine) -> bool:
    """Whether a line is too long for a heading. One of a Chinese column is shorter, but has commas."""
    return width_in_letters(line.text) > (24 if "，" in line.text + below.text else 40)


def _runs_on(above: LayoutLine, below: LayoutLine, spacing: float) -> bool:
    step = (below.top - above.top) / above.size
    if above.tabular or below.tabular or (step > 1.5 * spacing and not below.opens_region):
        return False
    if has_marks(above.text) or has_marks(below.text):
        above, below = replace(above, text=bare(above.text)), replace(below, text=bare(below.text))
    finished = _FINISHED.search(above.text[-8:]) is not None
    first_word = below.text[0] if is_unspaced(below.text[0]) else below.text.split(maxsplit=1)[0]
    itemised = (
        (starts_clause(below.text) and not below.text[0].islower())
        or HANGING_MARKER.fullmatch(first_word)
        or (HANGING_MARKER.match(below.text[:6]) and is_unspaced(below.text[-1]))
    )
    letter = (below.right - below.left) / width_in_letters(below.text)
    full = (
        above.room < letter * width_in_letters(first_word) + 2 * above.size
        and width_in_letters(above.text) > 24
    )
    # Chinese has no lower case to show that a sentence goes on.
    is_cut = "，" in above.text and above.room < 0.15 * (above.right - above.left) and "，" in below.text
    goes_on = below.text[0].islower() or above.text[-1] in ",，、-" or is_cut
    mid_sentence = goes_on and not finished and not itemised
    heading = above.bold and not below.bold and (starts_clause(above.text) or not above.justified)
    resized = 0 if above.recognised or below.recognised else abs(below.size / above.size - 1)
    if resized > (0.3 if mid_sentence else 0.12):
        return False
    if below.opens_region:
        return mid_sentence or (full and not (finished or itemised or heading or below.bold > above.bold))
    if mid_sentence:
        return True
    if not full or heading or step > spacing * (1.3 if above.recognised else 1.18):
        return False
    if itemised:
        # A wrapped line can begin with "Section 4" or "(30) days" too, but then a sentence was under way.
        return not finished and above.text[-1].islower() and width_in_letters(above.text) > 50
    indented = below.left - above.left > 0.8 * above.size and not HANGING_MARKER.match(above.text)
    return not finished or (above.justified and not indented)

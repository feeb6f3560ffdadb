"""Finds where new clauses go in a Word contract, and gives them its clauses' style and numbering.

They go after the last clause. Anywhere else they would renumber others, and break references to those.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from jurat.knowledge.parsing.package import attribute, child, value
from jurat.redlines.word.paragraphs import Paragraph, usual_format
from jurat.redlines.word.tracker import NewParagraph, has_tracked_mark
from jurat.text.captions import is_capitalised, split_caption
from jurat.text.characters import HAN_RUN, width
from jurat.text.headings import heading_number
from jurat.text.markers import markers_of
from jurat.text.numerals import han_numeral, roman_numeral
from jurat.text.sections import section_number

_WORD = r"\s*(?:(?i:article|section|clause)\s+|第\s*)?"
_TOP = re.compile(
    rf"(?P<before>{_WORD})(?P<number>[0-9０-９]{{1,3}}|[IVXL]{{1,7}}|[一二三四五六七八九十百]{{1,5}})"
    r"(?P<after>(?:\s*[条條]|[.、．)](?![\d])|(?=[\s:：]|$))[\s.:：、–—-]*)"
)
_DOTTED = re.compile(
    rf"(?P<before>{_WORD}(?P<parent>\d{{1,2}})\.)(?P<number>\d{{1,2}})(?![\d%]|\.\d)(?P<after>条?\.?\s*)"
)
_TESTIMONIUM = re.compile(
    r"(?i)\W*(?:in\s+witness|as\s+witness|by\s+signing|signed\s+(?:by|for|on)|executed\s+(?:as|by)"
    r"|agreed\s+(?:and|to|by)\b|(?:the\s+)?remainder\s+of|signature\s+page|(?:以下|本页)无正文)"
    r"|.{0,80}(?:parties(?:\s\w+)?\s+have\s+(?:\w+\s+)?(?:executed|signed|caused)"
    r"|has\s+been\s+(?:entered\s+into|executed|signed)\s+on)"
)
_SIGNING = re.compile(
    r"(?i)\bsign(?:ed|atures?)\b|\bby\s*:|_{5}|\byours\b|sincerely|[盖签公]章|签[字署名]|代表人|^\s*[甲乙]方\s*[:：]"
)
# A line to sign on, which may be as long as prose where both parties' lines stand side by side.
_SIGNATURE_LINE = re.compile(
    r"(?:^\W*|_\s*|\t)(?:By|BY|Signature|SIGNATURE|Signed)\s*:|(?<!\S)/s/\s|[(（](?:[盖签公]章|签[字名])[)）]\s*[:：]"
)
_CLOSED = re.compile(r"""[.。;；:：!?]["”’)）]*\s*\Z""")
_MINOR = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "of", "on", "or", "the", "to", "with"}
_LOWEST_DIVISION = 3


@dataclass(frozen=True)
class Block:
    """A paragraph of the body, with the automatic number and the list that it has, if any."""

    paragraph: Paragraph
    number: str
    list_id: str | None
    is_in_a_table: bool

    @property
    def text(self) -> str:
        return self.paragraph.text

    @property
    def is_prose(self) -> bool:
        size = width(self.text.strip())
        is_closed = _CLOSED.search(self.text) and (size >= 30 or "。" in self.text)
        return not self.is_in_a_table and (size >= 100 or bool(is_closed))

    @property
    def is_numbered(self) -> bool:
        return bool(self.number or markers_of(self.text.strip()))

    def numbered(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return None if self.is_in_a_table else pattern.match(self.number or self.text)


class _Shape(NamedTuple):
    """How a clause opens."""

    has_caption: bool
    stands_alone: bool
    """Whether the caption is a paragraph of its own."""
    before: str = ""
    after: str = ""


class ClauseStyle:
    """The look of a contract's clauses, taken from one of the last that looks like most of them."""

    def __init__(
        self, blocks: Sequence[Block], heads: Sequence[int], last: int, pattern: re.Pattern[str] | None
    ) -> None:
        self.last = blocks[last].paragraph
        self._pattern = pattern
        self._latest = blocks[heads[-1]].numbered(pattern) if pattern else None
        shapes = {at: self._shape_of(blocks[at]) for at in heads}
        usual = Counter(_kind_of(it) for it in shapes.values()).most_common(1)[0][0]
        model = next(at for at in reversed(heads) if _kind_of(shapes[at]) == usual)
        self._head, self._shape = blocks[model], shapes[model]
        following = (it for it in blocks[model + 1 : last + 1] if it.text.strip() and not it.is_in_a_table)
        self._body = next(following, blocks[last]) if self._shape.stands_alone else self._head
        style = _style_of(self._body)
        alike = [it for it in blocks[heads[0] : last + 1] if it.is_prose and _style_of(it) == style]
        self._format = usual_format(run for it in alike or [self._body] for run in it.paragraph.runs)
        captions = [split_caption(self._words_of(blocks[at]).strip()).words for at in heads]
        self._case = _case_of([it for it in captions if it])
        before = blocks[heads[-1] - 1] if heads[-1] else self._head
        self._spacer = before if not (before.text.strip() or before.number or before.is_in_a_table) else None

    def paragraphs(self, caption: str, wording: str, count: int) -> list[NewParagraph]:
        """Returns the paragraphs of the `count`th new clause. The last one holds the wording."""
        head, shape = self._head, self._shape
        number = int(section_number(self._latest["number"])) + count if self._latest else 0
        start = len(head.text) - len(self._words_of(head))
        pieces = [(self._label(number), head.paragraph.format_at(0))]
        if shape.has_caption:
            words = f"{shape.before}{self._case(caption)}{shape.after}"
            kept = words.rstrip()
            pieces += [(kept, head.paragraph.format_at(start + len(shape.before)))]
            pieces += [] if shape.stands_alone else [(words[len(kept) :], self._format)]
        new = [NewParagraph(self._spacer.paragraph.element, [])] if self._spacer else []
        if not shape.stands_alone:
            return [*new, NewParagraph(head.paragraph.element, [*pieces, (wording, self._format)])]
        body = self._body
        typed = None if body.number or not number else _DOTTED.match(body.text)
        label = body.text[: len(body.text) - len(body.text.lstrip())]
        if typed and self._pattern is _TOP:
            first = "01" if typed["number"].startswith("0") else "1"
            label = f"{body.text[: typed.start('parent')]}{number}.{first}{typed['after']}"
        own = [(label, body.paragraph.format_at(0)), (wording, self._format)]
        # Another list would go on counting from the last clause's items.
        is_apart = bool(body.number) and body.list_id != head.list_id
        return [
            *new,
            NewParagraph(head.paragraph.element, pieces),
            NewParagraph(body.paragraph.element, own, is_apart),
        ]

    def _label(self, number: int) -> str:
        """Returns a typed number with its punctuation, or only the indent where Word does the numbering."""
        head = self._head
        if head.number or not (self._pattern and self._latest and (own := self._pattern.match(head.text))):
            return head.text[: len(head.text) - len(head.text.lstrip())]
        written = self._latest["number"]
        if HAN_RUN.match(written):
            spelled = han_numeral(number)
        elif written.isdigit():
            spelled = str(number).zfill(len(written))
        else:
            spelled = roman_numeral(number)
        return f"{self._latest['before']}{spelled}{own['after']}"

    def _words_of(self, block: Block) -> str:
        typed = self._pattern.match(block.text) if self._pattern and not block.number else None
        return block.text[typed.end() :] if typed else block.text.lstrip()

    def _shape_of(self, block: Block) -> _Shape:
        words = self._words_of(block)
        caption = split_caption(words)
        body = caption.body.lstrip() if caption.words else words
        if not caption.words and (width(words) > 70 or _CLOSED.search(words)):
            return _Shape(has_caption=False, stands_alone=False)
        opening = words[: len(words) - len(body)] if caption.words else words
        before, after = re.match(r"[【\[]*", opening), re.search(r"[】\]]?[\s.:：、–—-]*\Z", opening)
        assert before and after
        return _Shape(bool(words.strip()), not (caption.words and body), before[0], after[0])


def clause_style(blocks: Sequence[Block]) -> ClauseStyle | None:
    """Returns how to add clauses to a contract, or None if it is not plain where its clauses end."""
    pattern: re.Pattern[str] | None = _TOP
    if not (heads := _top_clauses(blocks)):
        pattern, heads = _DOTTED, _dotted_clauses(blocks)
    if heads:
        last = _last_paragraph(blocks, heads[-1], pattern)
    else:
        pattern, prose = None, [at for at, it in enumerate(blocks) if it.is_prose]
        last = _last_paragraph(blocks, prose[0], None) if prose else None
        if last is None or sum(at <= last for at in prose) < 3 or blocks[last].is_numbered:
            return None
        heads = _headings(blocks, prose[0], last) or [last]
        if any(blocks[at].is_numbered for at in heads):
            return None
    return None if last is None else ClauseStyle(blocks, heads, last, pattern)


def _scheme(match: re.Match[str]) -> tuple[object, ...]:
    number = match["number"]
    mark = "条" in match["after"] or (not number.isascii() and "、" in match["after"])
    return match["before"].strip().lower(), number.isdigit(), bool(HAN_RUN.match(number)), mark


def _top_clauses(blocks: Sequence[Block]) -> list[int]:
    """Returns the first long run of clauses that count up from 1. Recitals and lists make short ones."""
    runs: list[list[tuple[int, int]]] = []
    recent: dict[object, list[list[tuple[int, int]]]] = {}
    for at, block in enumerate(blocks):
        if not (match := block.numbered(_TOP)) or _style_of(block).lower().startswith("toc"):
            continue
        number, own = int(section_number(match["number"])), recent.setdefault(_scheme(match), [])
        fitting = [it for it in own[:-20:-1] if it[-1][1] < number <= it[-1][1] + 2]
        if number == 1:
            runs.append([(at, number)])
            own.append(runs[-1])
        elif fitting:
            best = max(fitting, key=lambda it: (_look(blocks[it[0][0]]) == _look(block), it[-1][1]))
            best.append((at, number))
    runs = [it for it in runs if len(it) > 1]
    sizes = [sum(len(it.text) for it in blocks[run[0][0] : run[-1][0] + 1]) for run in runs]
    long = (run for run, size in zip(runs, sizes, strict=True) if 3 * size >= max(sizes))
    return [at for at, _ in next(long, [])]


def _dotted_clauses(blocks: Sequence[Block]) -> list[int]:
    """Returns the clauses numbered like 4.2, up to where the numbers start again."""
    found = [(at, it) for at, block in enumerate(blocks) if (it := block.numbered(_DOTTED))]
    numbers = [(int(it["parent"]), int(it["number"])) for _, it in found]
    count = next((at for at, (a, b) in enumerate(pairwise(numbers), 1) if b <= a), len(found))
    return [at for at, _ in found[:count]] if count > 1 else []


def _headings(blocks: Sequence[Block], first: int, last: int) -> list[int]:
    filled = [at for at in range(first, last + 1) if blocks[at].text.strip() and not blocks[at].is_in_a_table]
    found = [at for at, then in pairwise(filled) if not blocks[at].is_prose and blocks[then].is_prose]
    found = [at for at in found if split_caption(blocks[at].text.strip()).words]
    return found if len(found) > 1 else []


def _last_paragraph(blocks: Sequence[Block], start: int, pattern: re.Pattern[str] | None) -> int | None:
    """Returns the last paragraph of the terms, before any signatures or schedules. None if in doubt."""
    last, is_after_a_table = start, False
    head = blocks[start].numbered(pattern) if pattern else None
    for at in range(start + 1, len(blocks)):
        block = blocks[at]
        if _ends_the_terms(block) or (head and _starts_a_page(block, blocks[at - 1])):
            is_after_a_table &= not block.is_in_a_table
            break
        own = block.numbered(pattern) if pattern else None
        if head and own and _scheme(own) == _scheme(head):
            return None
        if block.is_in_a_table:
            is_after_a_table = True
        elif block.is_prose or (block.is_numbered and block.text.strip()):
            last, is_after_a_table = at, False
    block, element = blocks[last], blocks[last].paragraph.element
    is_open = block.text.rstrip().endswith((":", "：")) or not (block.is_prose or _CLOSED.search(block.text))
    ends_a_section = child(element, "pPr", "sectPr") is not None
    is_entangled = block.paragraph.joins_next or (ends_a_section and has_tracked_mark(element))
    runs = block.paragraph.runs
    is_held = all(it.is_locked for it in runs) or bool(runs[-1].unit and not runs[-1].unit.is_deletable)
    return None if is_open or is_after_a_table or is_entangled or is_held else last


def _ends_the_terms(block: Block) -> bool:
    text = block.text.strip()
    division = heading_number(f"{block.number} {text}".strip())
    if division and division.rank <= _LOWEST_DIVISION and not block.is_prose:
        return True
    if block.is_numbered:
        return False
    signing = _SIGNATURE_LINE.search(text) or (not block.is_prose and _SIGNING.search(text))
    return bool(_TESTIMONIUM.match(text) or signing)


def _starts_a_page(block: Block, before: Block) -> bool:
    """Whether a paragraph opens a new section or page, or is centred as a title is."""
    element = block.paragraph.element
    is_centred = value(element, "pPr", "jc") == "center" and block.text.strip() and not block.is_in_a_table
    is_broken = any(attribute(it, "type") == "page" for it in element.iter("{*}br"))
    return bool(is_centred or is_broken or child(before.paragraph.element, "pPr", "sectPr") is not None)


def _style_of(block: Block) -> str:
    return value(block.paragraph.element, "pPr", "pStyle") or ""


def _look(block: Block) -> tuple[object, ...]:
    indent = child(block.paragraph.element, "pPr", "ind")
    return _style_of(block), block.list_id, None if indent is None else indent.items()


def _kind_of(shape: _Shape) -> _Shape:
    return shape._replace(after=shape.after.strip())


def _case_of(captions: Sequence[str]) -> Callable[[str], str]:
    """Returns a function that writes a caption in the case that most of these have."""
    if 2 * sum(map(str.isupper, captions)) > len(captions):
        return str.upper
    longer = [it for it in captions if " " in it]
    if 2 * sum(map(is_capitalised, longer)) < len(longer):
        return lambda caption: caption[:1].upper() + caption[1:]
    return lambda caption: " ".join(
        word if at and word in _MINOR else word[:1].upper() + word[1:]
        for at, word in enumerate(caption.split())
    )

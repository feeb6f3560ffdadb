"""Compares two texts as a lawyer would: what was inserted, deleted, changed or moved, down to the word."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from jurat.comparison.edits import EditFinder
from jurat.comparison.pairing import Pair, Pairing
from jurat.comparison.passages import Passage, Side
from jurat.comparison.source import Source, Span
from jurat.comparison.tables import stray_labels
from jurat.comparison.words import Edit

ChangeKind = Literal["inserted", "deleted", "changed", "moved"]
PieceKind = Literal["same", "deleted", "inserted"]

_MAY_BIND = re.compile(r"(?i)\b(?:shall|will|must|may|agrees?|means|is|are)\b|[应须]|不得|有权")
_LONGEST_HEADING = 8
_LONGEST_JOIN = 4
_BRACKETS = (("(", ")"), ("[", "]"), ("（", "）"))


class Piece(NamedTuple):
    kind: PieceKind
    text: str
    mark: str | None
    """`struck` or `hidden`, if the file shows the words so."""


@dataclass(frozen=True)
class TextChange:
    kind: ChangeKind
    old: Span | None
    new: Span | None
    edits: tuple[Edit, ...]
    """Within a changed passage, the words that differ."""
    is_moved: bool
    """True for `moved`, and for a passage that was both moved and changed."""
    pieces: tuple[Piece, ...] = ()
    """The passage for people: the new words, with the deleted ones in their places."""

    def touched(self, side: Literal["old", "new"]) -> list[Span]:
        """Returns what it alters on one side: the edited words, or else the whole passage."""
        if self.edits and not self.is_moved:
            return [it[:2] if side == "old" else it[2:] for it in self.edits]
        return [span] if (span := self.old if side == "old" else self.new) else []


def compare(old: Source, new: Source) -> list[TextChange]:
    """Returns the changes in the order of the new text. Numbering, line breaks and markup are none."""
    keep_links = old.layout == new.layout
    was, now = Side(old, keep_links=keep_links), Side(new, keep_links=keep_links)
    pairs = _body_pairs(was, now) + _running_pairs(was, now)
    finder = EditFinder(was, now, pairs)
    changes: list[TextChange] = []
    last: Pair | None = None
    for pair in pairs:
        change = _change(pair, finder.edits(pair) if pair.old and pair.new else [], was, now)
        if change and last and _continues(changes[-1], last, change, pair, was, now):
            earlier = changes.pop()
            change = replace(change, old=_over(earlier.old, change.old), new=_over(earlier.new, change.new))
        changes += [change] if change else []
        last = pair if change else None
    return [replace(it, pieces=tuple(_pieces(it, was, now))) for it in changes]


def _change(pair: Pair, edits: Sequence[Edit], was: Side, now: Side) -> TextChange | None:
    old, new = ((it[0].start, it[-1].end) if it else None for it in (pair.old, pair.new))
    if not (old and new):
        return TextChange("deleted" if old else "inserted", old, new, (), False)
    asides = {pair.old[0].aside, pair.new[0].aside}
    # A page decides where a note stands, and a file's parts decide the order of its headers.
    is_typeset = "pages" in (was.source.layout, now.source.layout) or was.source.layout != now.source.layout
    is_moved = pair.is_moved and "running" not in asides and not ("note" in asides and is_typeset)
    if edits:
        whole = tuple(_with_brackets(it, was, now) for it in _joined(edits, was))
        return TextChange("changed", old, new, whole, is_moved)
    return TextChange("moved", old, new, (), True) if is_moved else None


def _body_pairs(was: Side, now: Side) -> list[Pair]:
    """Pairs the bodies, and again without the labels of a changed table that one side's page scattered."""
    bodies = _body(was, now), _body(now, was)
    pairs = Pairing((was, now), *bodies).pairs()
    if (was.source.layout == "pages") == (is_new_typeset := now.source.layout == "pages"):
        return pairs
    differing = {it for pair in pairs if pair.is_moved or not pair.is_same for it in (*pair.old, *pair.new)}
    old, new = ([it for it in body if it in differing] for body in bodies)
    if not (strays := stray_labels(was, old, new) if is_new_typeset else stray_labels(now, new, old)):
        return pairs
    old, new = ([kept for it in body if (kept := strays.get(it, it))] for body in bodies)
    return Pairing((was, now), old, new).pairs()


def _body(side: Side, other: Side) -> list[Passage]:
    """Returns the passages to compare, without the headers and footers that a page left among them."""
    if {side.source.layout, other.source.layout}.isdisjoint(("pages", "text")):
        return side.body
    running = {it.key for it in (*side.running, *other.running)}
    return [it for it in side.body if it.key not in running or _may_bind(side, it)]


def _running_pairs(was: Side, now: Side) -> list[Pair]:
    """Pairs the headers and footers. Formats differ in which they keep, and where."""
    layouts = {was.source.layout, now.source.layout}
    if layouts == {"paragraphs"} or not (was.running or now.running):
        return Pairing((was, now), was.running, now.running).pairs()

    def own(side: Side, other: Side) -> list[Passage]:
        in_body = {it.key for it in other.body}
        return [
            it for it in side.running if it.key not in in_body and it.letters not in other.running_letters
        ]

    return [
        it
        for it in Pairing((was, now), own(was, now), own(now, was)).pairs()
        if len(layouts) == 1
        or (it.old and it.new)
        or _may_bind(was if it.old else now, (it.old or it.new)[0])
    ]


def _may_bind(side: Side, passage: Passage) -> bool:
    return _MAY_BIND.search(side.words, passage.start, passage.end) is not None


def _continues(before: TextChange, last: Pair, change: TextChange, pair: Pair, was: Side, now: Side) -> bool:
    """Whether a passage was moved, inserted or deleted together with the one before."""
    is_caption = before.kind == "moved" and change.is_moved and len(last.new) == 1
    is_caption = is_caption and last.new[0].size <= _LONGEST_HEADING
    if not is_caption and (change.kind != before.kind or change.kind == "changed"):
        return False
    sides = [
        (side, a[-1], b[0]) for side, a, b in ((was, last.old, pair.old), (now, last.new, pair.new)) if a
    ]
    if any(
        a.end > b.start or a.aside != b.aside or side.words[a.end : b.start].strip() for side, a, b in sides
    ):
        return False
    _, previous, passage = sides[0]
    is_heading = (
        previous.opens_paragraph
        and previous.size <= _LONGEST_HEADING
        and not (previous.table or passage.table)
    )
    return change.kind == "moved" or is_heading or not passage.opens_paragraph


def _over(first: Span | None, last: Span | None) -> Span | None:
    return (first[0], last[1]) if first and last else None


def _joined(edits: Sequence[Edit], was: Side) -> list[Edit]:
    """Joins two replacements that have only a short word between them, which are easier to read as one."""
    joined = [edits[0]]
    for edit in edits[1:]:
        last = joined[-1]
        between = len(was.words[last.old_end : edit.old_start].strip().encode())
        sizes = (max(it.old_end - it.old_start, it.new_end - it.new_start) for it in (last, edit))
        if between <= _LONGEST_JOIN and between < min(sizes):
            joined[-1] = last._replace(old_end=edit.old_end, new_end=edit.new_end)
        else:
            joined.append(edit)
    return joined


def _with_brackets(edit: Edit, was: Side, now: Side) -> Edit:
    """Widens a replacement by a bracket next to it whose partner is inside it, as in "ninety (90)"."""
    sides = (was.words, edit.old_start, edit.old_end), (now.words, edit.new_start, edit.new_end)
    before = after = False
    for opening, closing in _BRACKETS:
        left_open = [words.count(opening, *span) - words.count(closing, *span) for words, *span in sides]
        before |= max(left_open) < 0 and all(words.endswith(opening, 0, start) for words, start, _ in sides)
        after |= min(left_open) > 0 and all(words.startswith(closing, end) for words, _, end in sides)
    return Edit(edit.old_start - before, edit.old_end + after, edit.new_start - before, edit.new_end + after)


def _pieces(change: TextChange, was: Side, now: Side) -> Iterator[Piece]:
    if not (change.old and change.new):
        yield from _marked("deleted", was, *change.old) if change.old else ()
        yield from _marked("inserted", now, *change.new) if change.new else ()
        return
    at = change.new[0]
    for edit in change.edits:
        yield from _marked("same", now, at, edit.new_start)
        start, end = edit.old_start, edit.old_end
        if edit.new_start == edit.new_end:  # Deleted words bring a space of their own.
            if now.words[change.new[0] : edit.new_start].strip():
                start -= was.plain[start - 1 : start].isspace()
            else:
                end += was.plain[end : end + 1].isspace()
        yield from _marked("deleted", was, start, end)
        yield from _marked("inserted", now, edit.new_start, edit.new_end)
        at = edit.new_end
    yield from _marked("same", now, at, change.new[1])


def _marked(kind: PieceKind, side: Side, start: int, end: int) -> Iterator[Piece]:
    spans: list[tuple[int, int, str | None]] = []
    for mark, first, last in side.omitted_within(start, end):
        spans += [(start, max(start, first), None), (max(start, first), min(last, end), mark)]
        start = min(last, end)
    for first, last, marked in (*spans, (start, end, None)):
        if text := side.shown(first, last):
            yield Piece(kind, text, marked)

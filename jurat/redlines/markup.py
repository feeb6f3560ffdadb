"""Turns proposals into marks in a Word file: the words to strike and insert, and each comment's place."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from jurat.comparison.words import Edit, word_edits
from jurat.infra.phrases import Language
from jurat.redlines.edits import Reason, RedlinePiece
from jurat.redlines.labels import say
from jurat.redlines.proposals import Proposal, Span
from jurat.redlines.word.locator import Locator, Spot, spot_of
from jurat.redlines.word.writer import Mark, NewClause, Replacement, WordFile
from jurat.text.characters import one_line, width

_LEAST_KEPT = (0.5, 0.5, 0.5, 0.75)
_SHORTEST_KEPT = 4
_OPENING_WORDS = 40


class Hunk(NamedTuple):
    start: int
    end: int
    text: str


class Point(NamedTuple):
    proposal: Proposal
    title: str
    comment: str


def hunks_of(text: str, proposal: Proposal) -> list[Hunk]:
    """Returns what a proposal changes in a text, word by word. A sentence that is rewritten goes whole."""
    if proposal.span is None or proposal.after is None:
        return []
    (start, end), after = proposal.span, proposal.after
    before = text[start:end]
    if not after:
        is_spaced_before, is_spaced_after = text.endswith(" ", 0, start), text.startswith(" ", end)
        return [Hunk(start - (is_spaced_before and not is_spaced_after), end + is_spaced_after, "")]
    if after.startswith(before):
        return [Hunk(end, end, after[len(before) :])] if after != before else []
    edits = [it for it in word_edits(before, after) if not _only_respaces(before, after, it)]
    if proposal.kind != "figure" and edits:
        edits = _joined(before, edits)
        kept = len(before) - sum(it.old_end - it.old_start for it in edits)
        # The more pieces a change has, the more must be kept for it to be read at a glance.
        share = _LEAST_KEPT[min(len(edits), len(_LEAST_KEPT)) - 1]
        if kept < share * (max if len(edits) > 2 else min)(len(before), len(after)):
            edits = [_whole(before, edits[0], edits[-1])]
    return [Hunk(start + it.old_start, start + it.old_end, after[it.new_start : it.new_end]) for it in edits]


def pieces_of(text: str, proposal: Proposal) -> list[RedlinePiece]:
    """Returns a proposal's words as the file shows them: kept, struck out and inserted."""
    if proposal.span is None:
        return [RedlinePiece(kind="inserted", text=proposal.after)] if proposal.after else []
    (reached, last), pieces = proposal.span, []
    for start, end, new in hunks_of(text, proposal):
        pieces += [
            RedlinePiece(kind="kept", text=re.sub(r"\s+", " ", text[reached:start])),
            RedlinePiece(kind="deleted", text=re.sub(r"\s+", " ", text[start:end])),
            RedlinePiece(kind="inserted", text=new),
        ]
        reached = end
    pieces.append(RedlinePiece(kind="kept", text=re.sub(r"\s+", " ", text[reached:last])))
    return [it for it in pieces if it.text]


def _whole(before: str, first: Edit, last: Edit) -> Edit:
    """Returns one edit from the first to the last. It takes in a scrap that is left at either end."""
    scraps = before[: first.old_start], before[last.old_end :].rstrip(".。")
    head, tail = (len(it) if width(it.strip()) < _SHORTEST_KEPT else 0 for it in scraps)
    return Edit(first.old_start - head, last.old_end + tail, first.new_start - head, last.new_end + tail)


def _only_respaces(before: str, after: str, edit: Edit) -> bool:
    return before[edit.old_start : edit.old_end].isspace() and after[edit.new_start : edit.new_end].isspace()


def _joined(before: str, edits: Sequence[Edit]) -> list[Edit]:
    """Joins edits that only a space or a small word parts, which would read as confetti."""
    joined = [edits[0]]
    for last, edit in pairwise(edits):
        gap = before[last.old_end : edit.old_start].strip()
        if width(gap) < _SHORTEST_KEPT and gap not in ("(", "（"):
            joined[-1] = joined[-1]._replace(old_end=edit.old_end, new_end=edit.new_end)
        else:
            joined.append(edit)
    return joined


class Markup:
    """Marks up the Word file that a text was extracted from."""

    def __init__(self, file: WordFile, text: str, language: Language) -> None:
        self._file, self._text, self._language = file, text, language
        self._locator = Locator(text, file.paragraphs)

    def obstacle(self, proposal: Proposal) -> Reason | None:
        """Returns why a proposal cannot be written as sound tracked changes, if it cannot."""
        if proposal.kind == "insert":
            return None if self._file.clause_style else "no_place"
        if proposal.span and proposal.after is not None and not self._locator.spots(*proposal.span):
            return "not_located"
        return "protected" if self._replacements(proposal) is None else None

    def written(self, points: Sequence[Point], author: str, date: datetime) -> bytes:
        return self._file.marked_up([self._mark(*it) for it in self._merged(points)], author, date)

    def _merged(self, points: Sequence[Point]) -> list[Point]:
        """Makes one point of the missing clauses that get the same comment."""
        alike: dict[object, list[Point]] = {}
        for at, it in enumerate(points):
            is_unplaced = it.proposal.kind == "comment" and not it.proposal.span
            alike.setdefault(it.comment if is_unplaced else at, []).append(it)
        joint = say("and", self._language)
        return [own[0]._replace(title=joint.join(it.title for it in own)) for own in alike.values()]

    def _replacements(self, proposal: Proposal) -> list[Replacement] | None:
        if not (proposal.span and (hunks := hunks_of(self._text, proposal))):
            return []
        spots, found = self._locator.spots(*proposal.span), []
        for start, end, text in hunks:
            spot = spot_of(spots, max(start, proposal.span[0]), min(end, proposal.span[1]))
            if spot:
                spot = self._with_spaces(spot, start < proposal.span[0], end > proposal.span[1])
            if not (spot and self._file.can_replace(spot)):
                return None
            found.append(Replacement(spot, text))
        return found

    def _with_spaces(self, spot: Spot, before: bool, after: bool) -> Spot:
        """Widens a deleted sentence by the spaces on one side of it."""
        words = self._file.paragraphs[spot.paragraph].text
        start = len(words[: spot.start].rstrip(" ")) if before else spot.start
        return Spot(
            spot.paragraph, start, len(words) - len(words[spot.end :].lstrip(" ")) if after else spot.end
        )

    def _mark(self, proposal: Proposal, title: str, comment: str) -> Mark:
        if proposal.kind == "insert":
            return Mark(comment, clause=NewClause(one_line(title), proposal.after or ""))
        anchor = proposal.span and self._anchor(proposal.span)
        if comment and not anchor:
            subject = f"“{one_line(self._text[slice(*proposal.span)])}”" if proposal.span else title
            comment = say("about", self._language, subject, comment)
        return Mark(comment, anchor, self._replacements(proposal) or ())

    def _anchor(self, span: Span) -> tuple[Spot, Spot] | None:
        start, end = span
        spots = self._locator.spots(start, end) or self._locator.spots(
            start, min(end, start + _OPENING_WORDS)
        )
        found = [
            spots[at]
            for at in sorted(spots)
            if not self._text[at].isspace() and spots[at].start < spots[at].end
        ]
        return (found[0], found[-1]) if found else None

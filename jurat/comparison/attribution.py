"""Says who made each change, and which were made without tracking."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import Literal

from jurat.comparison.changes import TextChange, compare
from jurat.comparison.source import Comment, Source, Span
from jurat.comparison.word_revisions import Revision

_MOST_AUTHORS = 8
_END = 24

Rejecting = Callable[[frozenset[str]], Source]
"""Returns the new file's text with these authors' changes rejected, and the others' accepted."""


@dataclass(frozen=True)
class Attribution:
    authors: Sequence[str]
    """Those whose tracked changes the old text lacks."""
    changes: Sequence[tuple[TextChange, Sequence[str], bool]]
    """Each change, with its authors, and whether some of it was not tracked."""
    untracked: Sequence[TextChange]
    """From the old text to the new one with those authors' changes rejected."""


class SpanSet:
    """Spans that can be asked whether any meets another. An empty span meets those that it touches."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((end for _, end in ordered), max))

    def meets(self, start: int, end: int) -> bool:
        count = bisect_right(self._starts, end if start == end else end - 1)
        return count > 0 and self._reach[count - 1] >= (start if start == end else start + 1)


def is_new_since(earlier: Iterable[Revision]) -> Callable[[Revision], bool]:
    """Returns a test of whether a tracked change is not among those of an earlier file.

    Word gives changes new ids, and splits one that somebody edits, so they are known by who, when and what.
    """
    texts = defaultdict(list)
    for revision in earlier:
        texts[revision[:3]].append(revision.text)
    known = {stamp: "".join(each) for stamp, each in texts.items()}
    return lambda it: it[:3] not in known or it.text not in known[it[:3]]


def attribute(old: Source | None, new: Source, names: Collection[str], rejecting: Rejecting) -> Attribution:
    """Compares a file that has tracked changes with an older text, or else with its own rejected form.

    Word cannot track a comment, so a new one is a change that is neither tracked nor untracked.
    """

    def terms(rejected: frozenset[str]) -> Source:
        return (rejecting(rejected) if rejected else new).without_comments()

    @cache
    def since_old(rejected: frozenset[str]) -> list[TextChange]:
        return compare(old.without_comments(), terms(rejected)) if old else []

    ordered, authors = sorted(names), frozenset(names)
    groups = [frozenset([it]) for it in ordered[: _MOST_AUTHORS - 1]]
    groups += [frozenset(rest)] if (rest := ordered[_MOST_AUTHORS - 1 :]) else []
    # The old text may be a clean copy that has our own changes, which their file still tracks.
    for group in list(groups) if old else ():
        if _count(since_old(authors - group)) < _count(since_old(authors)):
            authors -= group
            groups.remove(group)
    accepted, untracked = terms(frozenset()), since_old(authors)
    tracked = {group: compare(terms(group), accepted) for group in groups}
    if old:
        changes = compare(old, new) if old.comments or new.comments else since_old(frozenset())
    else:
        changes = tracked[authors] if authors in tracked else compare(terms(authors), accepted)
    made_by = {group: _Traces(its_changes, "new") for group, its_changes in tracked.items()}
    silent, listed = _Traces(untracked, "old"), list[tuple[TextChange, Sequence[str], bool]]()
    for change in changes:
        if old and comments_of(change, old, new):
            listed.append((change, [], False))
            continue
        by = sorted(name for group, traces in made_by.items() if traces.meets(change) for name in group)
        is_untracked = bool(untracked) and (not by or silent.meets(change))
        listed.append((change, by or ([] if is_untracked else sorted(authors)), is_untracked))
    return Attribution(sorted(authors), listed, untracked)


def comments_of(change: TextChange, old: Source, new: Source) -> list[Comment]:
    """Returns the comments that a change lies in. Empty if it touches the text itself on either side."""
    found = [source.comment_around(span) for source, span in ((old, change.old), (new, change.new)) if span]
    return [it for it in found if it] if all(found) else []


def _count(changes: Sequence[TextChange]) -> int:
    return sum(len(it.edits) or 1 for it in changes)


class _Traces:
    """The changes of another comparison that shares one side, to recognise a change among."""

    def __init__(self, changes: Sequence[TextChange], side: Literal["old", "new"]) -> None:
        self._side, self._absent = side, "deleted" if side == "new" else "inserted"
        self._spans = SpanSet(span for it in changes for span in it.touched(side))
        self._points = {start for it in changes for start, end in it.touched(side) if start == end}
        self._ends = {end for it in changes for end in (self._words(it)[:_END], self._words(it)[-_END:])}

    def meets(self, change: TextChange) -> bool:
        if spans := change.touched(self._side):
            return any(self._spans.meets(*it) or not self._points.isdisjoint(it) for it in spans)
        # A passage that the shared side lacks has no place there, and is known by its words.
        words = self._words(change)
        return any(words[at : at + _END] in self._ends for at in range(max(1, len(words) - _END + 1)))

    def _words(self, change: TextChange) -> str:
        """Returns its words that the shared side lacks, with no digits, as its number may differ."""
        text = "".join(it.text for it in change.pieces if it.kind == self._absent)
        return "".join(filter(str.isalpha, text)) or text

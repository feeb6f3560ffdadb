"""Finds the words that differ within a pair of passages, and leaves out what is no change of the terms."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from jurat.comparison.alignment import gaps_between, matching_blocks
from jurat.comparison.numbering import Label, Reference, find_references
from jurat.comparison.pairing import Pair
from jurat.comparison.passages import Passage, Side, Token
from jurat.comparison.words import Edit
from jurat.text.characters import HAN_RUN

_HYPHEN = re.compile(r"(?<=[^\W\d])-(?=[^\W\d])")
_BROKEN_WORD = re.compile(r"-[ \t]*\r?\n")
_NOTE_MARK = re.compile("[⁰¹²³⁴-⁹]+")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_PASSED_OVER = re.compile(r"\[(?:Foot|End)note|[\s().:（）、．|\]]")
_OPENING = 30
_REACH = 100


@dataclass(frozen=True)
class _Run:
    """The tokens of one side of an edit."""

    side: Side
    tokens: Sequence[Token]
    before: int
    """Where the equal token before them ends."""

    @property
    def span(self) -> tuple[int, int]:
        return (self.tokens[0].start, self.tokens[-1].end) if self.tokens else (self.before, self.before)

    @property
    def blank(self) -> tuple[int, int]:
        """For a run with no tokens: the stretch around it that has none either."""
        start, words = max(0, self.before - _REACH), self.side.words
        after = words[self.before : self.before + _REACH]
        end = self.before + len(after) - len(after.lstrip())
        return start + len(words[start : self.before].rstrip()), end

    @property
    def text(self) -> str:
        return self.side.words[slice(*self.span)]

    @property
    def joined(self) -> str:
        return "".join(it.key for it in self.tokens)

    @property
    def parts_inner_cells(self) -> bool:
        """Whether it is a "/" or ";" with which a table inside a cell is written on its row's line."""
        if self.joined not in ("/", ";") or self.is_typeset:
            return False
        text, at = self.side.source.text, self.span[0]
        line = text[text.rfind("\n", 0, at) + 1 : end if (end := text.find("\n", at)) > 0 else None]
        return " | " in line and " / " in line and line.endswith(";")

    @property
    def is_typeset(self) -> bool:
        return self.side.source.layout == "pages"


class EditFinder:
    def __init__(self, old: Side, new: Side, pairs: Sequence[Pair]) -> None:
        self._old, self._new = old, new
        self._pairs: Mapping[Passage | None, Pair] = {
            it: pair for pair in pairs for it in (*pair.old, *pair.new)
        }
        self._notes = {it.written for side in (old, new) for it in side.labels if it.kind == "note"}

    def edits(self, pair: Pair) -> list[Edit]:
        """Returns the edits within a pair that has both sides."""
        edits = [] if pair.is_same else list(self._word_edits(pair))
        if not edits and self._changes_column(pair):
            return [Edit(pair.old[0].start, pair.old[0].end, pair.new[0].start, pair.new[0].end)]
        return edits

    def _word_edits(self, pair: Pair) -> Iterator[Edit]:
        a, b = self._old.tokens(pair.old), self._new.tokens(pair.new)
        references = [
            list(find_references(side.words, passages[0].start, passages[-1].end))
            for side, passages in ((self._old, pair.old), (self._new, pair.new))
        ]
        blocks = matching_blocks([it.key for it in a], [it.key for it in b])
        for gone, come in gaps_between(blocks, len(a), len(b)):
            old, new = _run(self._old, a, gone), _run(self._new, b, come)
            if not (
                self._is_format(old, new) or self._is_format(new, old) or self._follows(old, new, *references)
            ):
                yield Edit(*old.span, *new.span)

    def _is_format(self, one: _Run, other: _Run) -> bool:
        """Whether two runs differ only by how `one` was typeset."""
        if not other.tokens:
            if one.is_typeset and _NOTE_MARK.fullmatch(mark := "".join(one.text.split())):
                return not other.is_typeset and mark.translate(_RAISED) in self._notes
            if other.is_typeset and one.parts_inner_cells:
                return not {"\t", "\n"}.isdisjoint(other.side.source.text[slice(*other.blank)])
            # The same label or page number, which only the other side's layout shows to be one.
            passed_over = _PASSED_OVER.sub("", other.side.source.text[slice(*other.blank)])
            return _PASSED_OVER.sub("", one.joined) == (passed_over or None)
        if not one.tokens:
            return False
        if one.joined == other.joined:
            is_unspaced = len(one.text.split()) == len(other.text.split()) == 1
            return is_unspaced or HAN_RUN.fullmatch(one.joined) is not None
        if one.is_typeset and not other.is_typeset and one.joined == other.joined.upper():
            return True  # Word shows capitals where its text has none.
        # It cannot be known whether a hyphen at the end of a line was part of the word.
        may_be_broken = one.is_typeset or _BROKEN_WORD.search(one.text) is not None
        is_hyphenated = one.joined != other.joined and one.joined.replace("-", "").isalpha()
        return (
            may_be_broken and is_hyphenated and _HYPHEN.sub("", one.joined) == _HYPHEN.sub("", other.joined)
        )

    def _follows(self, old: _Run, new: _Run, in_old: list[Reference], in_new: list[Reference]) -> bool:
        """Whether an edit only keeps a cross-reference pointing at the clause that it pointed at."""
        was, now = _reference_around(old, in_old), _reference_around(new, in_new)
        if not (was and now) or any(it.side.omitted_within(*it.span) for it in (old, new)):
            return False
        paths = was.path, now.path
        while True:
            targets = self._old.targets(paths[0], was.start), self._new.targets(paths[1], now.start)
            if all(targets):
                return len(targets[0]) == len(targets[1]) and all(map(self._is_same_clause, *targets))
            # An item inside a sentence may have no label, and then its clause decides.
            (old_path, _, item), (new_path, _, new_item) = (it.rpartition("(") for it in paths)
            if not (old_path and new_path) or item != new_item:
                return False
            paths = old_path, new_path

    def _is_same_clause(self, old: Label, new: Label) -> bool:
        was, now = self._old.passage_after(old), self._new.passage_after(new)
        if not (was and now) or self._pairs.get(was) is not self._pairs.get(now):
            return False
        places = ((self._old, old, was), (self._new, new, now))
        if not any(side.words[passage.start : label.start].strip() for side, label, passage in places):
            return True
        openings = {
            "".join(side.words[it.end : it.end + 9 * _OPENING].split())[:_OPENING] for side, it, _ in places
        }
        return len(openings) == 1

    def _changes_column(self, pair: Pair) -> bool:
        """Whether a row's words went to other columns, in a table that kept its own."""
        old, new = pair.old[0], pair.new[0]
        if len(pair.old) + len(pair.new) > 2 or not (old.table and new.table):
            return False
        layouts = {self._old.source.layout, self._new.source.layout}
        if self._old.plain[old.start : old.end] == self._new.plain[new.start : new.end]:
            return False
        was, now = self._old.columns(old), self._new.columns(new)
        if was == now or ((len(layouts) > 1 or "pages" in layouts) and len(was) != len(now)):
            return False
        heads = self._old.columns(old.table), self._new.columns(new.table)
        if [column for column, _ in heads[0]] != [column for column, _ in heads[1]]:
            return False
        return pair.is_same or [column for column, _ in was] != [column for column, _ in now]


def _run(side: Side, tokens: Sequence[Token], taken: range) -> _Run:
    before = tokens[taken.start - 1].end if taken.start else tokens[0].start
    return _Run(side, tokens[taken.start : taken.stop], before)


def _reference_around(run: _Run, references: Sequence[Reference]) -> Reference | None:
    start, end = run.span
    return next((it for it in references if it.start <= start and end <= it.end), None)

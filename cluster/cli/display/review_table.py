"""A review's contracts by its items and questions, in tables that fit the terminal and need no colour."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from cluster.cli.display.terminal import out, plain
from jurat.application.exports.findings import with_separators
from jurat.capabilities.tasks import FindingStatus
from jurat.client.matters import GridRow
from jurat.matters.content import Column
from jurat.matters.verdicts import Verdict, verdict_of

_MOST_CONTRACTS = 60
_TITLE = 48
_WORD = 10
_ANSWER = 20
_SEVERITIES = {
    "high": "high severity",
    "medium": "medium severity",
    "low": "low severity",
    None: "other items",
}

Numbered = tuple[int, GridRow]
T = TypeVar("T")


class _Mark(NamedTuple):
    sign: str
    word: str
    means: str
    style: str = ""


_MARKS = {
    Verdict.DEPARTS: _Mark("X", "DEPARTS", "does not meet the position", "bold red"),
    Verdict.MISSING: _Mark("M", "MISSING", "required and not seen, so it departs", "bold red"),
    Verdict.OPEN: _Mark("?", "open", "not judged: unclear, redacted, unread or left to you", "yellow"),
    Verdict.NOT_SEEN: _Mark(
        "-", "not seen", "not judged: no such clause was seen, but one may be there", "dim"
    ),
    Verdict.CHANGED: _Mark("*", "changed", "the contract or the item has changed since", "yellow"),
    Verdict.REJECTED: _Mark("r", "rejected", "a person rejected the finding", "dim"),
    Verdict.NOT_REVIEWED: _Mark("n", "unreviewed", "not reviewed yet", "yellow"),
    Verdict.MEETS: _Mark("ok", "meets", "a quoted clause meets the position", "green"),
    Verdict.ABSENT: _Mark("a", "absent", "a person confirmed that there is no such clause", "green"),
    Verdict.FOUND: _Mark("+", "found", "found, and there is no position on it"),
}
_FALLBACK = _Mark("F{}", "fallback {}", "departs, and meets the fallback of that number", "yellow")


def _line(text: str, style: str = "") -> Text:
    return Text(" ".join(plain(text).split()), style)


def _table(padding: int = 1) -> Table:
    return Table(box=None, pad_edge=False, header_style="dim", padding=(0, padding, 0, 1))


def _parts(whole: Sequence[T], most: int) -> list[Sequence[T]]:
    size = max(1, most)
    return [whole[start : start + size] for start in range(0, len(whole), size)]


def _verdict(row: GridRow, column: Column) -> Verdict:
    return verdict_of(row.cells.get(column.id), column)


def _counts(columns: Sequence[Column], row: GridRow) -> dict[str, int]:
    verdicts = [(it, _verdict(row, it)) for it in columns if it.in_grid and it.applies_to(row)]
    judged = [verdict for column, verdict in verdicts if column.position or verdict.departs]
    return {
        "departs": sum(it.departs for it in judged),
        "open": sum(it.is_open for it in judged),
        "not seen": judged.count(Verdict.NOT_SEEN),
        "meets": sum(it.meets for it in judged),
        "undecided": sum(not it.decision for it in row.cells.values()),
        "flagged": sum(bool(it.flags) for it in row.cells.values()),
    }


def contracts(columns: Sequence[Column], rows: Sequence[GridRow]) -> None:
    """Prints each contract's number, and how it stands against the positions."""
    lines = [_counts(columns, row) for row in rows]
    shown = [name for name in (lines[0] if lines else ()) if any(it[name] for it in lines)]
    table = _table()
    table.add_column("#", justify="right", no_wrap=True)
    table.add_column("contract", overflow="fold")
    for name in shown:
        table.add_column(name, justify="right", no_wrap=True)
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        table.add_row(str(number), _line(row.document), *(str(line[it] or "·") for it in shown))
    if rows:
        out.print(table)


def review(columns: Sequence[Column], rows: Sequence[GridRow]) -> None:
    """Prints the contracts, a table of items for each playbook, and the answers to the user's questions."""
    contracts(columns, rows)
    if len(rows) > _MOST_CONTRACTS:
        out.print("There are too many contracts to show item by item. The console and an XLSX export do.")
        return
    numbered, key = list(enumerate(rows, 1)), _Key()
    for playbook in dict.fromkeys(it.playbook for it in rows if it.playbook):
        own = [(number, row) for number, row in numbered if row.playbook == playbook]
        types = ", ".join(dict.fromkeys(row.contract_type or "other" for _, row in own)).replace("_", " ")
        out.print()
        out.print(_line(f"Playbook {playbook}, for contracts of type {types}", "bold"))
        _items([it for it in columns if playbook in it.playbooks], own, key)
    key.print()
    _answers([it for it in columns if it.in_grid and not it.playbooks], numbered)


class _Key:
    """Makes the marks, and explains those that were used."""

    def __init__(self) -> None:
        self._used: dict[_Mark, set[str]] = {it: set() for it in (*_MARKS.values(), _FALLBACK)}

    def mark(self, row: GridRow, column: Column, *, in_words: bool) -> Text:
        verdict = _verdict(row, column)
        fallback = row.cells[column.id].conclusion.fallback if verdict is Verdict.DEPARTS else None
        mark = _FALLBACK if fallback else _MARKS[verdict]
        shown = mark.word if in_words else mark.sign
        self._used[mark].add(shown.format(1))
        return Text(shown.format(fallback), mark.style)

    def print(self) -> None:
        table = Table.grid(padding=(0, 2))
        for mark, shown in self._used.items():
            if shown:
                table.add_row(Text(", ".join(sorted(shown, key=len)), mark.style), mark.means)
        if table.rows:
            out.print()
            out.print(table)


def _items(columns: Sequence[Column], rows: Sequence[Numbered], key: _Key) -> None:
    """Prints items down and contracts across: in words where they fit, and otherwise in signs."""
    unseen = [it for it in columns if all(_verdict(row, it) is Verdict.NOT_SEEN for _, row in rows)]
    shown = sorted(
        (it for it in columns if it not in unseen), key=lambda it: [*_SEVERITIES].index(it.severity)
    )
    longest = max(map(cell_len, [*_SEVERITIES.values(), *(f"  {it.title}" for it in shown)]))
    title = min(longest, _TITLE, out.width // 2)
    room = (out.width - title) // len(rows) - 2
    in_words = room >= _WORD
    for part in _parts(rows, (out.width - title) // 3) if shown else ():
        table = _table(1 if room > 2 else 0)
        table.add_column(width=title, no_wrap=True)
        for number, row in part:
            name = _line(f"{number} {row.document}" if in_words else str(number))
            table.add_column(name, min_width=2, max_width=max(room, 2), no_wrap=True)
        for severity, items in groupby(shown, lambda it: it.severity):
            table.add_row(Text(_SEVERITIES[severity], "dim"))
            for item in items:
                marks = (key.mark(row, item, in_words=in_words) for _, row in part)
                table.add_row(Text("  ") + _line(item.title), *marks)
        out.print(table)
    if unseen:
        out.print(_line(f"Not seen, so not judged: {'; '.join(it.title for it in unseen)}.", "dim"))


def _answers(questions: Sequence[Column], rows: Sequence[Numbered]) -> None:
    for part in _parts(questions, out.width // _ANSWER - 1) if rows else ():
        table = _table()
        room = max(out.width // 3, out.width - 2 * _ANSWER * len(part))
        table.add_column("contract", max_width=room, no_wrap=True)
        for question in part:
            table.add_column(_line(question.title), overflow="fold")
        for number, row in rows:
            table.add_row(_line(f"{number} {row.document}"), *(_answer(row, it) for it in part))
        out.print()
        out.print(table)


def _answer(row: GridRow, question: Column) -> Text:
    if (verdict := _verdict(row, question)) not in (Verdict.FOUND, Verdict.OPEN):
        return Text(_MARKS[verdict].word, _MARKS[verdict].style)
    said = row.cells[question.id].conclusion
    value = with_separators(said.value or "") if verdict is Verdict.FOUND else ""
    is_queried = verdict is Verdict.OPEN and said.status is FindingStatus.FOUND
    answer = _line(value or ("open" if is_queried else said.status.replace("_", " ")), _MARKS[verdict].style)
    answer.truncate(3 * _ANSWER, overflow="ellipsis")
    return answer

"""Filtering, sorting and paging a draft's or a product's entries."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, TypeVar, get_args
from uuid import UUID

from pydantic import BaseModel

from jurat.capabilities.playbooks.schema import MAX_FALLBACKS
from jurat.capabilities.tasks import FindingStatus, Severity
from jurat.infra.errors import InvalidInput
from jurat.infra.pagination import Page, PageRequest
from jurat.matters.content import Column, Content, DecisionKind, Entry, Row, item_id_of

Item = TypeVar("Item")

_NO_DEPARTURE = 2 * len(get_args(Severity))
_AMOUNT = re.compile(r"(\d+(?:\.\d+)?)( [A-Z]{3}|%)?")


class Selection(BaseModel, frozen=True, use_attribute_docstrings=True):
    column: str | None = None
    """Only this column, by id. A claim's id selects all its columns, and an item's each playbook's."""
    playbook: str | None = None
    """Only the contracts that are reviewed by this playbook, and its columns."""
    document: str | None = None
    """Only contracts whose name contains this."""
    status: FindingStatus | None = None
    value: str | None = None
    position_met: bool | None = None
    fallback: bool | None = None
    """Whether the clause meets a fallback."""
    severity: Severity | None = None
    """Only the playbook's items of this severity."""
    decision: DecisionKind | Literal["undecided"] | None = None
    flagged: bool | None = None
    sort: str | None = None
    """The id of the column to sort by, or `severity` for the gravest departures first. By default, names."""
    descending: bool = False

    def admits(self, entry: Entry) -> bool:
        conclusion = entry.conclusion
        pairs = (
            (self.status, conclusion.status),
            (self.value, conclusion.value),
            (self.position_met, conclusion.position_met),
            (self.fallback, conclusion.fallback is not None),
            (self.decision, entry.decision.kind if entry.decision else "undecided"),
            (self.flagged, bool(entry.flags)),
        )
        return self.has_column(entry.column) and all(wanted is None or wanted == it for wanted, it in pairs)

    def has_column(self, id: str) -> bool:
        return self.column in (None, id, id.rpartition(":")[0], item_id_of(id))

    @property
    def narrows(self) -> bool:
        return bool(
            self.model_dump(exclude_none=True, exclude={"document", "playbook", "sort", "descending"})
        )


class GridRow(Row, frozen=True):
    cells: dict[str, Entry]
    """The entries that match the selection, by column id."""


class Grid(BaseModel, frozen=True):
    columns: list[Column]
    items: list[GridRow]
    next: str | None


class ListedFinding(Entry, frozen=True):
    document: str | None
    """The contract that the finding is about. None if it is about the whole matter."""
    severity: Severity | None = None
    """The severity of its column."""


def page_of(items: Sequence[Item], paging: PageRequest) -> Page[Item]:
    start = paging.after_number or 0
    return paging.page(items[start : start + paging.limit + 1], lambda _: str(start + paging.limit))


def _order(entry: Entry) -> tuple[str, float, str, bool, int, str]:
    """Returns the sort key: amounts by number within a currency, and with no value, departures first."""
    conclusion = entry.conclusion
    amount = _AMOUNT.fullmatch(conclusion.value or "")
    unit, number = (amount[2] or "", float(amount[1])) if amount else ("", 0)
    return (
        unit,
        number,
        (conclusion.value or "").casefold(),
        conclusion.position_met is not False,
        -(conclusion.fallback or MAX_FALLBACKS + 1),
        conclusion.status,
    )


def _gravity(entry: Entry, severities: Mapping[str, Severity | None]) -> int:
    """Ranks a finding from 0: departures by severity, then by whether they meet a fallback, then the rest."""
    if entry.conclusion.position_met is not False or (entry.decision and entry.decision.kind == "reject"):
        return _NO_DEPARTURE
    rank = get_args(Severity).index(severities.get(entry.column) or "medium")
    return 2 * rank + (entry.conclusion.fallback is not None)


def _is_by_severity(content: Content, selection: Selection) -> bool:
    return selection.sort == "severity" and all(it.id != "severity" for it in content.columns)


def _selected(content: Content, selection: Selection) -> list[Entry]:
    severities = {it.id: it.severity for it in content.columns}
    found = [
        it
        for it in content.entries
        if selection.admits(it) and selection.severity in (None, severities.get(it.column))
    ]
    if _is_by_severity(content, selection):
        found.sort(key=lambda it: _gravity(it, severities), reverse=selection.descending)
    return found


def _rows(content: Content, selection: Selection) -> list[Row]:
    ids = [column.id for column in content.columns]
    has_column = selection.column is None or any(map(selection.has_column, ids))
    if not has_column or selection.sort not in (None, "severity", *ids):
        raise InvalidInput(f"The matter has no such column. It has: {', '.join(ids[:60]) or 'none'}.")
    part = (selection.document or "").casefold()
    rows = [row for row in content.rows if any(part in it.document.casefold() for it in row.members)]
    rows = [row for row in rows if selection.playbook in (None, row.playbook)]
    if selection.sort is None:
        return rows[::-1] if selection.descending else rows
    if _is_by_severity(content, selection):
        severities = {it.id: it.severity for it in content.columns}
        counts = Counter((it.row, _gravity(it, severities)) for it in _selected(content, selection))
        return sorted(
            rows,
            key=lambda row: [-counts[row.id, rank] for rank in range(_NO_DEPARTURE)],
            reverse=selection.descending,
        )
    cells = {it.row: it for it in content.entries if it.column == selection.sort}
    # Where a column has values, those without one come last in either direction.
    valued = {row: it for row, it in cells.items() if it.conclusion.value} or cells
    ordered = [row for row in rows if row.id in valued]
    ordered.sort(key=lambda row: _order(valued[row.id]), reverse=selection.descending)
    return ordered + [row for row in rows if row.id not in valued]


def entries(content: Content, selection: Selection) -> list[ListedFinding]:
    by_row = defaultdict(list)
    for entry in _selected(content, selection):
        by_row[entry.row].append(entry)
    names: dict[UUID | None, str | None] = {row.id: row.document for row in _rows(content, selection)}
    if selection.document is None and selection.playbook is None:
        names[None] = None
    severities = {it.id: it.severity for it in content.columns}
    return [
        ListedFinding(**dict(it), document=name, severity=severities.get(it.column))
        for row, name in names.items()
        for it in by_row[row]
    ]


def grid(content: Content, selection: Selection, paging: PageRequest) -> Grid:
    cells: dict[object, dict[str, Entry]] = defaultdict(dict)
    for entry in _selected(content, selection):
        cells[entry.row][entry.column] = entry
    rows = [row for row in _rows(content, selection) if cells[row.id] or not selection.narrows]
    page = page_of(rows, paging)
    columns = [it for it in content.columns if it.in_grid and selection.has_column(it.id)]
    columns = [it for it in columns if selection.severity in (None, it.severity)]
    return Grid(
        columns=[it for it in columns if selection.playbook in (None, *it.playbooks) or not it.playbooks],
        items=[GridRow(**dict(row), cells=cells[row.id]) for row in page.items],
        next=page.next,
    )

"""Filtering, sorting and paging a draft's or a product's entries."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, TypeVar
from uuid import UUID

from pydantic import BaseModel

from jurat.capabilities.tasks import FindingStatus
from jurat.infra.errors import InvalidInput
from jurat.infra.pagination import Page, PageRequest
from jurat.matters.content import Column, Content, DecisionKind, Entry, Row, item_id_of

Item = TypeVar("Item")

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
    decision: DecisionKind | Literal["undecided"] | None = None
    flagged: bool | None = None
    sort: str | None = None
    """The id of the column to sort by. By default, contracts are sorted by name."""
    descending: bool = False

    def admits(self, entry: Entry) -> bool:
        conclusion = entry.conclusion
        pairs = (
            (self.status, conclusion.status),
            (self.value, conclusion.value),
            (self.position_met, conclusion.position_met),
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


def page_of(items: Sequence[Item], paging: PageRequest) -> Page[Item]:
    start = paging.after_number or 0
    return paging.page(items[start : start + paging.limit + 1], lambda _: str(start + paging.limit))


def _order(entry: Entry) -> tuple[str, float, str, bool, str]:
    """Returns the sort key: amounts by number within a currency, and with no value, departures first."""
    conclusion = entry.conclusion
    amount = _AMOUNT.fullmatch(conclusion.value or "")
    unit, number = (amount[2] or "", float(amount[1])) if amount else ("", 0)
    return (
        unit,
        number,
        (conclusion.value or "").casefold(),
        conclusion.position_met is not False,
        conclusion.status,
    )


def _rows(content: Content, selection: Selection) -> list[Row]:
    ids = [column.id for column in content.columns]
    has_column = selection.column is None or any(map(selection.has_column, ids))
    if not has_column or selection.sort not in (None, *ids):
        raise InvalidInput(f"The matter has no such column. It has: {', '.join(ids[:60]) or 'none'}.")
    part = (selection.document or "").casefold()
    rows = [row for row in content.rows if any(part in it.document.casefold() for it in row.members)]
    rows = [row for row in rows if selection.playbook in (None, row.playbook)]
    if selection.sort is None:
        return rows[::-1] if selection.descending else rows
    cells = {it.row: it for it in content.entries if it.column == selection.sort}
    # Where a column has values, those without one come last in either direction.
    valued = {row: it for row, it in cells.items() if it.conclusion.value} or cells
    ordered = [row for row in rows if row.id in valued]
    ordered.sort(key=lambda row: _order(valued[row.id]), reverse=selection.descending)
    return ordered + [row for row in rows if row.id not in valued]


def entries(content: Content, selection: Selection) -> list[ListedFinding]:
    by_row = defaultdict(list)
    for entry in filter(selection.admits, content.entries):
        by_row[entry.row].append(entry)
    names: dict[UUID | None, str | None] = {row.id: row.document for row in _rows(content, selection)}
    if selection.document is None and selection.playbook is None:
        names[None] = None
    return [ListedFinding(**dict(it), document=name) for row, name in names.items() for it in by_row[row]]


def grid(content: Content, selection: Selection, paging: PageRequest) -> Grid:
    cells: dict[object, dict[str, Entry]] = defaultdict(dict)
    for entry in filter(selection.admits, content.entries):
        cells[entry.row][entry.column] = entry
    rows = [row for row in _rows(content, selection) if cells[row.id] or not selection.narrows]
    page = page_of(rows, paging)
    columns = [it for it in content.columns if it.in_grid and selection.has_column(it.id)]
    return Grid(
        columns=[it for it in columns if selection.playbook in (None, *it.playbooks) or not it.playbooks],
        items=[GridRow(**dict(row), cells=cells[row.id]) for row in page.items],
        next=page.next,
    )

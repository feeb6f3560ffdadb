"""Applies the conditional formats that strike a cell out, hide it or change its units."""

import re
from dataclasses import dataclass
from itertools import islice

from jurat.knowledge.parsing.marks import omissions_in
from jurat.knowledge.parsing.package import Element, number
from jurat.knowledge.parsing.sheets.cells import (
    Area,
    Cell,
    Restyling,
    Rows,
    SheetFormatting,
    cells_in,
    column_of,
)
from jurat.knowledge.parsing.sheets.number_formats import COMPARISONS

_OPERATORS = {
    "equal": "=", "notEqual": "<>", "lessThan": "<", "lessThanOrEqual": "<=", "greaterThan": ">",
    "greaterThanOrEqual": ">=",
}  # fmt: skip
_TEST = re.compile(
    r'(?:(\$?)([A-Z]{1,3})(\$?)([0-9]{1,7}))? *(<=|>=|<>|<|>|=) *(?:"([^"]*)"|(-?[0-9.]+)|(TRUE|FALSE))'
)
_OF_ERRORS = re.compile(r"IS(?:ERR|ERROR|NA)\([$A-Z0-9]+\)")
_MAX_CELLS = 500_000


@dataclass(frozen=True)
class Condition:
    areas: list[Area]
    change: Restyling
    formula: str = ""
    """Without a cell on its left, it compares the cell itself."""


def formula_of(rule: Element) -> str | None:
    """Returns a rule's test, or None if the rule only keeps errors or blanks out of sight."""
    kind, formula = rule.get("type"), (rule.findtext("{*}formula") or rule.findtext("{*}f") or "").strip()
    if kind in ("containsErrors", "containsBlanks") or _OF_ERRORS.fullmatch(formula):
        return None
    if kind == "cellIs" and rule.get("operator") in _OPERATORS:
        return _OPERATORS[rule.get("operator", "")] + formula
    return formula if kind == "expression" else ""


def apply_conditions(conditions: list[Condition], rows: Rows, sheet: SheetFormatting) -> Cell | None:
    """Applies those that compare a cell with a constant, and returns a cell that another may change."""
    doubtful, tests = None, {it.formula: _TEST.fullmatch(it.formula) for it in conditions}
    pairs = ((it, cell) for it in conditions for area in it.areas for cell in cells_in(area, rows))
    for condition, cell in islice(pairs, _MAX_CELLS):
        holds, value = _holds(tests[condition.formula], condition, cell, rows), rows[cell[0]][cell[1]]
        if holds is False or (changed := sheet.text(cell, value, condition.change)) == sheet.text(
            cell, value
        ):
            continue
        # Another rule, or a table's style, may put a dark fill behind pale letters.
        is_pale = any(it.kind == "hidden" for it in omissions_in(changed)) and condition.change.ink
        if holds and not (is_pale and sheet.may_be_filled(cell)):
            sheet.conditional[cell] = sheet.conditional.get(cell, Restyling()).over(condition.change)
        else:
            doubtful = doubtful or cell
    return doubtful or next((cell for _, cell in pairs), None)


def _holds(test: re.Match[str] | None, condition: Condition, cell: Cell, rows: Rows) -> bool | None:
    if test is None:
        return None
    fixed_column, letters, fixed_row, digits, comparison, text, figure, truth = test.groups()
    row, column = cell
    if letters:  # The formula is written for the first cell of the range.
        first_rows, first_columns = condition.areas[0]
        row = int(digits) - 1 + (0 if fixed_row else row - first_rows.start)
        column = column_of(letters) + (0 if fixed_column else column - first_columns.start)
    value = rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else ""
    if text is not None and isinstance(value, str):
        return bool(COMPARISONS[comparison](value.casefold(), text.casefold()))
    amount = 0 if value == "" else value
    if figure and isinstance(amount, int | float) and not isinstance(amount, bool):
        return bool(COMPARISONS[comparison](amount, number(figure)))
    if truth and (value == "" or isinstance(value, bool)):
        return bool(COMPARISONS[comparison](bool(value), truth == "TRUE"))
    if figure and not isinstance(value, str | bool):  # A date.
        return None
    return {"=": False, "<>": True}.get(comparison)

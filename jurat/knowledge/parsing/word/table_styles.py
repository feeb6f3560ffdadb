"""Which parts of its table's style, such as the first row's, apply to a cell."""

import re

from jurat.knowledge.parsing.package import Element, attribute, child, integer, value

_SWITCHES = ("firstRow", "lastRow", "firstColumn", "lastColumn", "noHBand", "noVBand")
_CORNERS = {
    "nw": ("first", "first"),
    "ne": ("first", "last"),
    "sw": ("last", "first"),
    "se": ("last", "last"),
}


def parts_for(cell: Element, table: Element, style: list[Element], *, banded: bool) -> tuple[str, ...]:
    """Returns the parts' types. A later one overrides an earlier. Bands are slow to count in a long table."""
    row, switches = next(cell.iterancestors("{*}tr"), cell), _switches(child(table, "tblPr", "tblLook"))
    holds = {
        "firstCol": "firstColumn" in switches and not has_sibling(cell, preceding=True),
        "lastCol": "lastColumn" in switches and not has_sibling(cell, preceding=False),
        "firstRow": "firstRow" in switches and not has_sibling(row, preceding=True),
        "lastRow": "lastRow" in switches and not has_sibling(row, preceding=False),
    }
    holds |= {f"{name}Cell": holds[f"{y}Row"] and holds[f"{x}Col"] for name, (y, x) in _CORNERS.items()}
    bands = []
    for element, axis, kind, first in (
        (cell, "Vert", "Col", "firstColumn"),
        (row, "Horz", "Row", "firstRow"),
    ):
        if (
            banded
            and f"no{axis[0]}Band" not in switches
            and not (holds[f"first{kind}"] or holds[f"last{kind}"])
        ):
            sizes = (value(owner, "tblPr", f"tblStyle{kind}BandSize") for owner in (table, *style))
            index = sum(1 for _ in element.itersiblings(element.tag, preceding=True)) - (first in switches)
            bands.append(f"band{index // max(integer(next(filter(None, sizes), None)), 1) % 2 + 1}{axis}")
    return ("wholeTable", *bands, *(name for name, is_so in holds.items() if is_so))


def has_sibling(element: Element, *, preceding: bool) -> bool:
    return next(element.itersiblings(element.tag, preceding=preceding), None) is not None


def _switches(look: Element | None) -> set[str]:
    """Returns the options that are on. Word 2007 stores them only as bits."""
    if attribute(look, "firstRow") is not None:
        return {name for name in _SWITCHES if attribute(look, name) in ("1", "true", "on")}
    digits = value(look) or ""
    bits = int(digits, 16) if re.fullmatch("[0-9a-fA-F]{1,4}", digits) else 0x04A0
    return {name for place, name in enumerate(_SWITCHES, 5) if bits >> place & 1}

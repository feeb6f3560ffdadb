"""Cell references, and the places of a sheet's cells."""

from functools import cache

from jurat.knowledge.extraction import Place, PlaceKind

# Past this many, a place covers a row: each costs memory in every process that cites the document.
_MAX_CELL_PLACES = 200_000


@cache
def column_name(index: int) -> str:
    """Returns a column's letters: A for 0, AA for 26."""
    outer, letter = divmod(index, 26)
    return (column_name(outer - 1) if outer else "") + chr(ord("A") + letter)


class CellPlaces:
    def __init__(self) -> None:
        self.places: list[Place] = []

    def add_row(self, sheet: str, row: int, cells: list[tuple[int, int, int]]) -> None:
        """Adds places from the column, start and end of each cell that has a value. Rows count from 1."""
        prefix = f"{sheet}!" if sheet else ""
        if len(self.places) < _MAX_CELL_PLACES:
            for column, start, end in cells:
                self.places.append(Place(PlaceKind.CELL, start, end, f"{prefix}{column_name(column)}{row}"))
        elif cells:
            (first, start, _), (last, _, end) = cells[0], cells[-1]
            label = f"{prefix}{column_name(first)}{row}:{column_name(last)}{row}"
            self.places.append(Place(PlaceKind.CELL, start, end, label))

"""A manifest gives documents their metadata: JSON, or a table whose headers state the types."""

import csv
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cluster.ingest.cells import DateOrder, date_order, typed
from jurat.infra.errors import InvalidInput
from jurat.infra.names import composed
from jurat.knowledge.parsing.decoding import decode

Fields = dict[str, Any]

_NAME_COLUMN = "document"
_JSON = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")


def key_of(name: str) -> str:
    """Normalizes a name, so that a file system's spelling and a person's are equal."""
    return composed(name.strip()).replace("\\", "/").removeprefix("./")


def read_manifest(path: Path) -> dict[str, Fields]:
    try:
        text = decode(path.read_bytes())
    except (OSError, InvalidInput) as error:
        raise InvalidInput(f"The manifest {path} cannot be read: {error}") from error
    described: dict[str, Fields] = {}
    try:
        for line, name, fields in (_json if _JSON.match(text) else _table)(text):
            if described.setdefault(key_of(name), fields) != fields:
                raise ValueError(f"line {line} describes {name!r} a second time")
    except (ValueError, csv.Error) as error:
        raise InvalidInput(f"The manifest {path}: {error}.") from None
    return described


def _json(text: str) -> Iterator[tuple[int, str, Fields]]:
    """Reads objects that are on a line each, on several lines, or in an array."""
    at, counted, line, decoder = 0, 0, 1, json.JSONDecoder()
    while (start := _BETWEEN_OBJECTS.match(text, at)) and start.end() < len(text):
        line, counted = line + text.count("\n", counted, start.end()), start.end()
        try:
            row, at = decoder.raw_decode(text, start.end())
        except (ValueError, RecursionError):
            raise ValueError(f"line {line} is not one whole JSON object") from None
        match {_field_name(key): it for key, it in row.items()} if isinstance(row, dict) else row:
            case {"document": str(name), "metadata": dict(fields)}:
                yield line, name, fields
            case {"document": str(name), **flat} if flat and "metadata" not in flat:
                yield line, name, {str(key): it for key, it in flat.items()}
            case _:
                raise ValueError(f'line {line} must look like {{"document": NAME, "metadata": {{…}}}}')
    if text.lstrip().startswith("[") and not text.rstrip().endswith("]"):
        raise ValueError("its array is not closed, so the file may be cut short")


def _field_name(title: str) -> str:
    """Returns the field that a header names. Capitals in `PARTY` and `Party` only make it a heading."""
    title = " ".join(title.split())
    return title.lower() if all(it.isupper() or it[1:] == it[1:].lower() for it in title.split()) else title


def _table(text: str) -> Iterator[tuple[int, str, Fields]]:
    """Reads a table, whose header is the first row that splits into `document` and other columns."""
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        for header in rows:
            names = [cell.strip().lower() for cell in header]
            if _NAME_COLUMN in names and len(names) > 1:
                filled = [(rows.line_num, row) for row in rows if any(cell.strip() for cell in row)]
                orders = [
                    date_order(row[at] for _, row in filled if at < len(row)) for at in range(len(header))
                ]
                for line, row in filled:
                    yield line, *_row(header, names.index(_NAME_COLUMN), row, line, delimiter, orders)
                return
    raise ValueError(f"it needs a header row with a {_NAME_COLUMN!r} column and a column for each field")


def _row(
    header: list[str], name_at: int, row: list[str], line: int, delimiter: str, orders: list[DateOrder | None]
) -> tuple[str, Fields]:
    fields: Fields = {}
    cells = [cell.strip() for cell in row] + [""] * len(header)
    titles = [title.strip() for title in header] + [""] * len(row)
    for place, (title, cell) in enumerate(zip(titles, cells, strict=True)):
        if place == name_at or not (title or cell):
            continue
        name, _, kind = (_field_name(part) for part in title.replace("：", ":").partition(":"))
        if not name or name in fields:
            raise ValueError(
                f"line {line} has a value in column {place + 1}, which needs a header of its own"
            )
        try:
            fields[name] = typed(cell, kind.lower() or "text", delimiter, orders[place])
        except ValueError as error:
            raise ValueError(f"line {line}, {name}: {error}") from None
    if not cells[name_at]:
        raise ValueError(f"line {line} names no document")
    return cells[name_at], fields

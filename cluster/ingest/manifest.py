"""A manifest gives documents their metadata: JSON Lines, or a table whose headers state the types."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any

from jurat.infra.errors import InvalidInput
from jurat.knowledge.parsing.decoding import decode

Fields = dict[str, Any]

_NAME_COLUMN = "document"
_TYPES = ("text", "number", "boolean", "date", "list")
_BOOLEANS = {
    "true": True,
    "yes": True,
    "1": True,
    "是": True,
    "false": False,
    "no": False,
    "0": False,
    "否": False,
}


def key_of(name: str) -> str:
    """Normalizes a name, so that a file system's spelling and a person's are equal."""
    return unicodedata.normalize("NFC", name.strip()).replace("\\", "/").removeprefix("./")


def read_manifest(path: Path) -> dict[str, Fields]:
    try:
        text = decode(path.read_bytes())
    except (OSError, InvalidInput) as error:
        raise InvalidInput(f"The manifest {path} cannot be read: {error}") from error
    described: dict[str, Fields] = {}
    try:
        for line, name, fields in (_json_lines if text.lstrip().startswith("{") else _table)(text):
            if described.setdefault(key_of(name), fields) != fields:
                raise ValueError(f"line {line} describes {name!r} a second time")
    except (ValueError, csv.Error) as error:
        raise InvalidInput(f"The manifest {path}: {error}.") from None
    return described


def _json_lines(text: str) -> Iterator[tuple[int, str, Fields]]:
    for line, written in enumerate(io.StringIO(text, newline=None), 1):
        if not written.strip():
            continue
        try:
            row = json.loads(written)
        except (ValueError, RecursionError):
            raise ValueError(f"line {line} is not one whole JSON object") from None
        match row:
            case {"document": str(name), "metadata": dict(fields)}:
                yield line, name, fields
            case _:
                raise ValueError(f'line {line} must look like {{"document": NAME, "metadata": {{…}}}}')


def _table(text: str) -> Iterator[tuple[int, str, Fields]]:
    """Reads a table, whose header is the first row that splits into `document` and other columns."""
    for delimiter in ",;\t|":
        rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
        for header in rows:
            names = [cell.strip().lower() for cell in header]
            if _NAME_COLUMN in names and len(names) > 1:
                at = names.index(_NAME_COLUMN)
                for row in rows:
                    if any(cell.strip() for cell in row):
                        yield rows.line_num, *_row(header, at, row, rows.line_num, delimiter)
                return
    raise ValueError(f"it needs a header row with a {_NAME_COLUMN!r} column and a column for each field")


def _row(header: list[str], name_at: int, row: list[str], line: int, delimiter: str) -> tuple[str, Fields]:
    fields: Fields = {}
    cells = [cell.strip() for cell in row] + [""] * len(header)
    titles = [title.strip() for title in header] + [""] * len(row)
    for place, (title, cell) in enumerate(zip(titles, cells, strict=True)):
        if place == name_at or not (title or cell):
            continue
        name, _, kind = (part.strip() for part in title.partition(":"))
        if not name or name in fields:
            raise ValueError(
                f"line {line} has a value in column {place + 1}, which needs a header of its own"
            )
        try:
            fields[name] = _typed(cell, kind.lower() or "text", delimiter)
        except ValueError as error:
            raise ValueError(f"line {line}, {name}: {error}") from None
    if not cells[name_at]:
        raise ValueError(f"line {line} names no document")
    return cells[name_at], fields


def _typed(cell: str, kind: str, delimiter: str) -> Any:
    if kind not in _TYPES:
        raise ValueError(f"{kind!r} is no type; choose from {', '.join(_TYPES)}")
    if not cell or kind == "text":
        return cell or None
    if kind == "list":
        return [item.strip() for item in re.split("[;；]", cell) if item.strip()]
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-")
    if kind == "boolean":
        if cell.lower() not in _BOOLEANS:
            raise ValueError(f"write {cell!r} as true or false")
        return _BOOLEANS[cell.lower()]
    if kind == "date":
        parts = re.fullmatch(r"(\d{4})[-/.年](\d\d?)[-/.月](\d\d?)日?(?:[ T]0?0:00(?::00)?)?", cell)
        if not parts:
            raise ValueError(f"write the date {cell!r} with the year first, as 2026-01-31")
        return date(*map(int, parts.groups())).isoformat()
    # Where semicolons separate the cells, a dot often separates thousands.
    is_ambiguous = delimiter == ";" and re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", cell)
    if is_ambiguous or not re.fullmatch(r"[-+]?\d+(\.\d+)?", cell):
        raise ValueError(
            f"write the number {cell!r} with no unit, exponent or thousands separator, as 1234.5"
        )
    return float(cell) if "." in cell else int(cell)

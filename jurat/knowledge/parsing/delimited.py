"""CSV and TSV. The text is the file's own, so no guess about its dialect can lose or change a value."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from jurat.knowledge.extraction import Extraction
from jurat.knowledge.parsing.decoding import decode
from jurat.knowledge.parsing.grid import CellPlaces
from jurat.knowledge.parsing.task import ParseTask

_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r"sep=(.)\r?\n")
_SAMPLE_ROWS = 100


def read(data: bytes, task: ParseTask) -> Extraction:
    text = decode(data)
    task.check_length(len(text))
    hint = _EXCEL_HINT.match(text)
    delimiter = hint[1] if hint else max(_DELIMITERS, key=lambda candidate: _regularity(text, candidate))
    cells = CellPlaces()
    for number, row in enumerate(_rows(text, delimiter, hint.end() if hint else 0), 1):
        cells.add_row(
            "", number, [(column, start, end) for column, (start, end) in enumerate(row) if end > start]
        )
    return Extraction(text=text, places=tuple(cells.places))


def _rows(text: str, delimiter: str, start: int = 0) -> Iterator[list[tuple[int, int]]]:
    """Yields the spans of each row's fields, which the csv module does not give."""
    mark = re.escape(delimiter)
    fields = re.compile(rf'( *+"(?:[^"]++|"")*+"[^{mark}\r\n]*|[^{mark}\r\n]*)({mark}|\r\n|[\r\n]|\Z)')
    row = []
    for field in fields.finditer(text, start):
        row.append(field.span(1))
        if field[2] != delimiter:
            yield row
            row = []


def _regularity(text: str, delimiter: str) -> int:
    """Counts the rows that a delimiter splits into equally many fields. csv.Sniffer fails on title rows."""
    widths = Counter(len(row) for row in islice(_rows(text, delimiter), _SAMPLE_ROWS) if len(row) > 1)
    return max(widths.values(), default=0)

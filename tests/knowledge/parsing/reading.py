"""Reads a file in this process, and finds where a phrase is."""

import tempfile
from pathlib import Path

from jurat.knowledge.extraction import Extraction, Location, PlaceKind
from jurat.knowledge.parsing.archives import Allowance
from jurat.knowledge.parsing.formats import extract
from jurat.knowledge.parsing.task import ParseTask


def read(
    name: str,
    data: bytes | str,
    *,
    password: str | None = None,
    ocr: bool = False,
    expanded: int = 2**26,
    characters: int = 10**7,
) -> Extraction:
    with tempfile.TemporaryDirectory() as folder:
        job = ParseTask(password, ocr, characters, Allowance(expanded), Path(folder, "scratch"), len, extract)
        return extract(data.encode() if isinstance(data, str) else data, name, job)


def where(extraction: Extraction, phrase: str) -> Location:
    start = extraction.text.index(phrase)
    return extraction.locate(start, start + len(phrase))


def lines(extraction: Extraction) -> list[str]:
    return [line for line in extraction.text.split("\n") if line]


def clauses(extraction: Extraction) -> list[tuple[str, int]]:
    return [(place.label, place.depth) for place in extraction.places if place.kind is PlaceKind.CLAUSE]

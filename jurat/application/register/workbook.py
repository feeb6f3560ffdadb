"""Renders a register as an Excel workbook: a row for each contract, and then the citations and working."""

from collections.abc import Collection, Iterator
from pathlib import Path

from jurat.application.exports.labels import Labels
from jurat.application.exports.outline import printable, tidy
from jurat.application.exports.sheets import SheetCell, workbook
from jurat.application.exports.terms_sheet import value_cell, write_terms
from jurat.infra.phrases import Language
from jurat.register.items import RegisterItem
from jurat.register.labels import RegisterLabels


def write_xlsx(
    items: Collection[RegisterItem],
    title: str,
    language: Language,
    not_contracts: int,
    path: Path,
    *,
    in_progress: bool,
) -> None:
    say = RegisterLabels(language)
    legend = " ".join([say("in_progress") if in_progress else "", say("legend", not_contracts)]).strip()
    with workbook(path, Labels(language), title=printable(title)) as writer:
        write_terms(writer, say("sheet.register"), items, say, [legend])
        widths = {"contract": 36, "column.term": 20, "column.value": 24, "column.working": 50}
        widths |= {"column.quotation": 90, "column.source": 40, "column.start": 10, "column.end": 10}
        header = [(say(name), width) for name, width in widths.items()]
        rows = (row for it in items for row in _evidence_rows(it, say))
        writer.listing(say("sheet.evidence"), header, rows)


def _evidence_rows(item: RegisterItem, say: RegisterLabels) -> Iterator[list[SheetCell]]:
    for name, term in item.terms.items():
        read = (term.correction and term.correction.extracted) or term
        working = "\n".join(filter(None, [*say.correction(name, term), say.working(read.working)]))
        lead = [
            SheetCell(item.document),
            SheetCell(say(name)),
            value_cell(name, term, say),
            SheetCell(working),
        ]
        for cited in read.citations:
            passage = [SheetCell(tidy(cited.quote)), SheetCell(say.source(cited))]
            yield [*lead, *passage, SheetCell(cited.start), SheetCell(cited.end)]
        if working and not read.citations:
            yield [*lead, *[SheetCell(None)] * 4]

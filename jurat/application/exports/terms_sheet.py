"""The sheet of key terms, a row for each contract. The register's workbook and a report's both have it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date

from jurat.application.exports.labels import Labels
from jurat.application.exports.outline import Tone
from jurat.application.exports.sheets import SheetCell, SheetWriter, toned
from jurat.capabilities.key_terms.date_arithmetic import PERIOD
from jurat.capabilities.key_terms.terms import TermName
from jurat.capabilities.key_terms.typed_values import DATES, PERIODS
from jurat.register.items import RegisterItem, RegisterTerm
from jurat.register.labels import RegisterLabels
from jurat.text.amounts import find_amounts

_WIDE = ("counterparty", TermName.PARTIES, TermName.LIABILITY_CAP, TermName.FORUM)


def write_terms(
    writer: SheetWriter,
    name: str,
    items: Collection[RegisterItem],
    say: RegisterLabels,
    notes: Sequence[str],
) -> None:
    header = [(say("contract"), 36)]
    for term in next(iter(items)).terms if items else TermName:
        header.append((say(term), 32 if term in _WIDE else 14))
        if term in PERIODS:
            header.append((writer.say("column.unit", say(term)), 13))
        elif term == TermName.LIABILITY_CAP:
            header += [(writer.say("column.sum"), 16), (writer.say("column.currency"), 11)]
    header += [(say("column.status"), 12), (say("column.family"), 36), (say("column.remarks"), 60)]
    writer.listing(name, header, (_row(it, say, writer.say) for it in items), notes=notes)


def value_cell(name: str, term: RegisterTerm, say: RegisterLabels) -> SheetCell:
    tone: Tone = "muted" if term.value is None else "plain"
    if term.correction:
        tone = "bad" if term.correction.contract_changed else "caution"
    if name in DATES and isinstance(term.value, str):
        return SheetCell(date.fromisoformat(term.value), toned(tone))
    return SheetCell(say.value(name, term), toned(tone))


def _row(item: RegisterItem, say: RegisterLabels, units: Labels) -> list[SheetCell]:
    remarks = [f"{it.document}: {say.message(it.reason)}" for it in item.missing]
    remarks += [
        f"{say(name)}: {line}" for name, it in item.terms.items() for line in say.correction(name, it)
    ]
    return [
        SheetCell(item.document),
        *(cell for name, term in item.terms.items() for cell in _cells(name, term, say, units)),
        SheetCell(say(item.status), toned("plain" if item.status == "read" else "caution")),
        SheetCell("\n".join(say.family(item))),
        SheetCell("\n".join(remarks)),
    ]


def _cells(name: str, term: RegisterTerm, say: RegisterLabels, units: Labels) -> list[SheetCell]:
    cell, value = value_cell(name, term, say), term.value if isinstance(term.value, str) else ""
    if name in PERIODS:
        count, unit = _length(value) or (cell.value, None)
        return [cell._replace(value=count), cell._replace(value=unit and units(unit))]
    if name == TermName.LIABILITY_CAP:
        amount, currency = _sum(value) or (None, None)
        return [
            cell,
            SheetCell(amount, replace(cell.style, number="#,##0.00")),
            cell._replace(value=currency),
        ]
    return [cell]


def _length(value: str) -> tuple[int, str] | None:
    """Returns a period in months or in days. Neither is turned into the other, as months differ in length."""
    if not (period := PERIOD.fullmatch(value)):
        return None
    years, months, weeks, days = (int(it or 0) for it in period.groups())
    if years or months:
        return None if weeks or days else (12 * years + months, "months")
    return 7 * weeks + days, "days"


def _sum(cap: str) -> tuple[float, str] | None:
    """Returns the amount and currency of a cap that is one sum and no more, after any “whose:”."""
    words = re.sub("^[^:：;；]*[:：]", "", cap).strip()
    for mention in find_amounts(words):
        amount, _, currency = mention.value.partition(" ")
        if currency and (mention.start, mention.end) == (0, len(words)):
            return float(amount), currency
    return None

"""A product in a form from which a page of it is cheap to read, and its flags are cheap to work out again."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from itertools import islice
from typing import Self
from uuid import UUID

from jurat.matters.admitted_inputs import AdmittedInputs
from jurat.matters.content import Content, Entry, Flag, Receipt, ReportData, Validity
from jurat.matters.grid_index import GridIndex, IndexedFinding, IndexedRow
from jurat.matters.products import Dependency, Product, validity_of
from jurat.matters.snapshot import MatterSnapshot

_ENTRIES_A_PACK = 32
_INDEX_BYTES = 500
"""About what the index takes for each entry."""


@dataclass(frozen=True)
class IndexedProduct:
    receipt: Receipt
    inputs: AdmittedInputs
    head: Content
    """Its content without the entries."""
    index: GridIndex
    packed: Sequence[bytes]
    """The entries as compressed lines of JSON, which take a fraction of the objects' memory."""
    places: Mapping[UUID, int]
    """Each entry's place among those lines."""
    dependents: Mapping[Dependency, Sequence[UUID]]
    validity: Validity
    flags: Mapping[UUID, tuple[Flag, ...]] = field(default_factory=dict)
    """The flags of each entry that has any."""

    @classmethod
    def of(cls, product: Product) -> Self:
        """Indexes a product as it was admitted, with no flags."""
        head, entries = product.parts()
        columns, packed, places = {it.id: it for it in head.columns}, [], dict[UUID, int]()
        by_row, dependents = defaultdict(list), defaultdict(list)
        while pack := [*islice(entries, _ENTRIES_A_PACK)]:
            packed.append(zlib.compress("\n".join(it.model_dump_json() for it in pack).encode(), 1))
            for it in pack:
                decision = it.decision.kind if it.decision else None
                by_row[it.row].append(
                    IndexedFinding.of(it.id, columns[it.column], it.conclusion, decision, is_flagged=False)
                )
                dependents[Dependency.of(it)].append(it.id)
                places[it.id] = len(places)
        rows = {id: IndexedRow(by_row[id]) for id in (*(it.id for it in head.rows), None)}
        index, validity = GridIndex(head.columns, head.rows, rows), Validity.VALID
        if product.purged:
            validity = Validity.PURGED
        inputs = AdmittedInputs.of(product)
        return cls(product.receipt, inputs, head, index, packed, places, dependents, validity)

    def as_it_stands(self, snapshot: MatterSnapshot, today: Mapping[Dependency, tuple[Flag, ...]]) -> Self:
        """Returns a product that has no flags with those of today, and with today's validity."""
        flagged = {it: found for it, found in today.items() if found}
        flags = {id: found for it, found in flagged.items() for id in self.dependents[it]}
        by_row = dict(self.index.by_row)
        for row in {it.row for it in flagged}:
            by_row[row] = IndexedRow([it._replace(is_flagged=it.id in flags) for it in by_row[row].findings])
        is_purged = self.validity is Validity.PURGED
        validity = validity_of(snapshot, self.head, is_flagged=bool(flags), is_purged=is_purged)
        return replace(self, index=replace(self.index, by_row=by_row), validity=validity, flags=flags)

    @property
    def size(self) -> int:
        """About how many bytes it takes."""
        return sum(map(len, self.packed)) + _INDEX_BYTES * len(self.places)

    def entries(self, ids: Iterable[UUID]) -> list[Entry]:
        lines = cache(lambda pack: zlib.decompress(self.packed[pack]).split(b"\n"))
        places = (divmod(self.places[it], _ENTRIES_A_PACK) for it in ids)
        found = (Entry.model_validate_json(lines(pack)[line]) for pack, line in places)
        return [
            it.model_copy(update={"flags": self.flags[it.id]}) if it.id in self.flags else it for it in found
        ]

    def report_data(self) -> ReportData:
        """Returns the product as it stands, without its entries."""
        return ReportData(
            content=self.head, receipt=self.receipt, validity=self.validity, as_of=datetime.now(UTC)
        )

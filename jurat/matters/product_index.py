"""A product in a form from which a page of it is cheap to read, and its flags are cheap to work out again."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self
from uuid import UUID

from jurat.matters.admitted_inputs import AdmittedInputs
from jurat.matters.content import Content, Entry, Flag, Receipt, Validity
from jurat.matters.grid_index import GridIndex, IndexedFinding, IndexedRow
from jurat.matters.products import Dependency, Product, validity_of
from jurat.matters.snapshot import MatterSnapshot


@dataclass(frozen=True)
class IndexedProduct:
    receipt: Receipt
    inputs: AdmittedInputs
    head: Content
    """Its content without the entries."""
    index: GridIndex
    encoded: Mapping[UUID, bytes]
    """Each entry as JSON, which takes a fraction of an object's memory."""
    size: int
    """The bytes of all the entries."""
    dependents: Mapping[Dependency, Sequence[UUID]]
    validity: Validity
    flags: Mapping[UUID, tuple[Flag, ...]] = field(default_factory=dict)
    """The flags of each entry that has any."""

    @classmethod
    def of(cls, product: Product) -> Self:
        """Indexes a product as it was admitted, with no flags."""
        head, entries = product.parts()
        columns, encoded = {it.id: it for it in head.columns}, {}
        by_row, dependents = defaultdict(list), defaultdict(list)
        for it in entries:
            decision = it.decision.kind if it.decision else None
            by_row[it.row].append(
                IndexedFinding.of(it.id, columns[it.column], it.conclusion, decision, is_flagged=False)
            )
            dependents[Dependency.of(it)].append(it.id)
            encoded[it.id] = it.model_dump_json().encode()
        rows = {id: IndexedRow(by_row[id]) for id in (*(it.id for it in head.rows), None)}
        index, validity = GridIndex(head.columns, head.rows, rows), Validity.VALID
        if product.purged:
            validity = Validity.PURGED
        inputs, size = AdmittedInputs.of(product), sum(map(len, encoded.values()))
        return cls(product.receipt, inputs, head, index, encoded, size, dependents, validity)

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

    def entries(self, ids: Iterable[UUID]) -> list[Entry]:
        found = (Entry.model_validate_json(self.encoded[it]) for it in ids)
        return [
            it.model_copy(update={"flags": self.flags[it.id]}) if it.id in self.flags else it for it in found
        ]

"""Finds the row of a matter that a document is in today, under any name that it has had."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from uuid import UUID

from jurat.documents import renames
from jurat.infra.database import Transaction
from jurat.infra.errors import NotFound
from jurat.infra.ids import DocumentId
from jurat.infra.names import composed
from jurat.matters.snapshot import MatterSnapshot


@dataclass(frozen=True)
class RowIndex:
    snapshot: MatterSnapshot
    rows: Mapping[UUID, UUID]
    """The row of each member of a family, and of each deleted document whose heir is one."""

    @classmethod
    async def of(cls, tx: Transaction, snapshot: MatterSnapshot) -> Self:
        rows = {id: it.head.id for id, (it, _) in snapshot.places.items() if it.head.id in snapshot.playbooks}
        rows |= {former: rows[heir] for former, heir in (await renames.former_selves(tx, rows)).items()}
        return cls(snapshot, dict(rows.items()))

    @cached_property
    def _by_name(self) -> dict[str, DocumentId]:
        named = {it.document.label: id for id, (_, it) in self.snapshot.places.items() if id in self.rows}
        return {composed(name): id for name, id in named.items()} | named

    def named(self, name: str) -> UUID:
        """Returns the row of a contract, or of one of its amendments or copies."""
        if (document := self._by_name.get(name) or self._by_name.get(composed(name))) is None:
            raise NotFound(f"The matter has no contract named {name!r}.")
        return self.rows[document]

"""Keeps PostgreSQL's cached plans from outliving the sizes of the tables that they were made for."""

import time
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from jurat.infra.pools import Connection

KEPT_S = 1
KEPT_USES = 32


@dataclass
class _Age:
    since: float = field(default_factory=time.monotonic)
    uses: int = 0


class CachedPlans:
    """A queue can grow a thousandfold before it is analysed, and a plan for the empty one would scan it."""

    def __init__(self) -> None:
        self._ages = WeakKeyDictionary[Connection, _Age]()

    async def expire(self, connection: Connection) -> None:
        """Counts a use of the connection, and discards its plans if they are both old and much used."""
        age = self._ages.get(connection) or self._ages.setdefault(connection, _Age())
        age.uses += 1
        if age.uses >= KEPT_USES and time.monotonic() - age.since >= KEPT_S:
            del self._ages[connection]
            await connection.execute("DISCARD PLANS", prepare=False)

"""Builds one process's connectors, action executor and reconciler."""

from jurat.effects.connectors import Connectors
from jurat.effects.executor import ActionExecutor
from jurat.effects.reconciler import Reconciler
from jurat.infra.commit_points import CommitPoints
from jurat.infra.connections import blobs_of
from jurat.infra.database import Database
from jurat.infra.keyring import Keyring
from jurat.infra.settings import Settings
from jurat.infra.signals import Signals
from jurat.security.authority import Authority
from jurat.security.egress import Egress


class EffectServices:
    """The services for tool calls. Only an executor actor sweeps the reconciler or sends a write."""

    def __init__(
        self, settings: Settings, database: Database, signals: Signals, authority: Authority
    ) -> None:
        self.egress = Egress(settings)
        self.connectors = Connectors(self.egress, database, signals)
        self.points = CommitPoints(settings.commit_points)
        stores = database, blobs_of(settings), Keyring(settings.key_file)
        self.executor = ActionExecutor(*stores, signals, authority, self.connectors, self.points)
        self.reconciler = Reconciler(*stores, authority, self.connectors, self.executor, self.points)

    async def close(self) -> None:
        await self.reconciler.close()
        await self.executor.close()
        await self.connectors.close()

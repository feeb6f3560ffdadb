"""Upkeep: merging, purging, collecting orphans, chaining the audit log, callbacks, billing and experiments.

Every step is conditional and can be repeated, so it does no harm when two clusters' tickers overlap.
"""

import asyncio
from functools import partial

from actors.experiments import advance_experiments
from actors.loops import every, repeat
from actors.roster import spread_actors
from actors.shards import Shards
from jurat.application.courier import Courier
from jurat.application.purging import Purging
from jurat.billing.upkeep import settle_due
from jurat.effects.runners.relay import drop_abandoned
from jurat.infra.connections import blobs_of, cache_of, database_of, signals_of
from jurat.infra.keyring import Keyring
from jurat.infra.settings import load_settings
from jurat.knowledge.lifecycle.builder import UPKEEP_TOPIC
from jurat.knowledge.lifecycle.merging import Merger
from jurat.knowledge.lifecycle.purging import ORPHAN_AGE, Purger
from jurat.security.chaining import Chain
from pipelines.ingest import RayPipeline


class Ticker:
    def __init__(self) -> None:
        settings = load_settings()
        blobs = blobs_of(settings)
        self._database = database_of(settings)
        self._signals = signals_of(settings)
        self._merger = Merger(self._database, blobs, RayPipeline(settings))
        self._purger = Purger(self._database, blobs, Shards(settings))
        keyring = Keyring(settings.key_file)
        self._chain = Chain(self._database, blobs, keyring)
        self._purging = Purging(self._database, blobs, cache_of(settings))
        self._courier = Courier(self._database, keyring, settings)
        self._spread = partial(spread_actors, settings)
        self._main = asyncio.create_task(self._work())

    async def _work(self) -> None:
        await self._database.open()
        await asyncio.gather(
            repeat(self._merger.tidy, self._signals.wakeups(UPKEEP_TOPIC)),
            repeat(self._purge, every(2)),
            repeat(self._purging.advance, every(2)),
            repeat(self._chain.extend_all, every(2)),
            repeat(lambda: settle_due(self._database), every(2)),
            repeat(lambda: advance_experiments(self._database), every(1)),
            repeat(lambda: drop_abandoned(self._database), every(30)),
            repeat(lambda: self._spread(), every(15)),
            repeat(self._courier.sweep, every(0.5)),
            repeat(self._purger.collect_orphans, every(ORPHAN_AGE.total_seconds())),
        )

    async def _purge(self) -> None:
        await self._purger.collect_segments()
        await self._purger.purge_deleted()

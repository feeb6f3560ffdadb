"""Follows the matters whose documents have moved: announces stale products, and erases what was deleted."""

import logging

from jurat.application.review.dispatching import Dispatching, expect_new_notices, versions_sent
from jurat.application.review.editions import edition_of
from jurat.application.review.relating import Relating
from jurat.documents import versions
from jurat.infra.database import Database
from jurat.infra.errors import JuratError
from jurat.matters import findings, matters, products
from jurat.matters.content import Validity
from jurat.matters.matters import Due
from jurat.matters.survey import Survey

log = logging.getLogger(__name__)


class Lookout:
    """Every step can be repeated, so any number of these may run."""

    def __init__(self, database: Database, relating: Relating, dispatching: Dispatching) -> None:
        self._database = database
        self._relating = relating
        self._dispatching = dispatching

    async def sweep(self) -> None:
        async with self._database.statement() as system:
            moved = await matters.due(system)
        for due in moved:
            try:
                is_done = await self._look(due)
            except JuratError as error:
                log.warning("Matter %s could not be followed: %s", due.id, error.code)
                is_done = not error.retryable
            if is_done:
                async with self._database.tenant(due.tenant_id) as tx:
                    await matters.looked_at(tx, due)

    async def _look(self, due: Due) -> bool:
        async with self._database.tenant(due.tenant_id) as tx:
            matter, bases = await matters.get(tx, due.id), await findings.all_bases(tx, due.id)
            if gone := set(bases) - (await versions.openable(tx, bases)).keys():
                await findings.erase(tx, gone)
        if matter is None or not matter.version:
            return True
        is_done = not await self._relating.examine(matter)
        async with self._database.tenant(due.tenant_id, snapshot=True) as tx:
            survey = await Survey.of(tx, matter)
            watched = {
                matter.version,
                *await products.unannounced(tx, matter.id),
                *await versions_sent(tx, matter),
            }
            editions = [await edition_of(tx, survey, version) for version in sorted(watched)]
        for edition in editions:
            assert edition.receipt
            if stale := edition.validity in (Validity.STALE, Validity.PURGED):
                async with self._database.tenant(due.tenant_id) as tx:
                    await products.announce_stale(tx, edition.receipt)
            elif edition.validity is Validity.VALID:
                async with self._database.tenant(due.tenant_id) as tx:
                    await products.recovered(tx, edition.receipt)
                    await expect_new_notices(tx, edition.receipt.id)
            is_done &= await self._dispatching.follow_up(matter, edition, stale=stale)
        return is_done

"""Rechecks matters whose documents changed: proposes links, announces stale products, erases what is gone."""

from dataclasses import dataclass
from datetime import timedelta

from jurat.application.review.deliveries import DeliveryService, expect_new_notices, versions_sent
from jurat.application.review.family_detection import FamilyDetector
from jurat.documents import renames, versions
from jurat.infra.database import Database
from jurat.infra.errors import TooLarge
from jurat.infra.ids import CollectionId, MatterId
from jurat.infra.jobs import Job
from jurat.matters import assignments, comments, findings, matters, products
from jurat.matters.cache import MatterCache
from jurat.matters.content import Validity
from jurat.matters.matters import Matter
from jurat.redlines import choices as redline_choices


@dataclass
class StalenessChecker:
    """Runs the staleness jobs. Every step is idempotent, so any number may run at once."""

    database: Database
    family_detector: FamilyDetector
    delivery_service: DeliveryService
    cache: MatterCache

    async def find_matters(self, job: Job) -> None:
        """Enqueues a check of each matter that draws on a changed collection."""
        async with self.database.tenant(job.tenant_id) as tx:
            for matter in await matters.drawing_on(tx, CollectionId(job.subject)):
                matters.recheck(tx, matter)

    async def check(self, job: Job) -> timedelta | None:
        """Brings one matter up to date. It runs again while a document is unread or a delivery is pending."""
        try:
            return await self._check(job)
        except TooLarge:
            # Its users are told so on every page of it, and narrowing it enqueues this job again.
            return None

    async def _check(self, job: Job) -> timedelta | None:
        id = MatterId(job.subject)
        async with self.database.tenant(job.tenant_id) as tx:
            matter, bases = await matters.get(tx, id), await findings.all_bases(tx, id)
            if gone := set(bases) - (await versions.openable(tx, bases)).keys():
                await findings.erase_deleted(tx, gone, await renames.of_versions(tx, gone))
            await redline_choices.erase_deleted(tx, id)
            await comments.erase_deleted(tx, id)
        if matter is None:
            return None
        is_done = not await self.family_detector.examine(matter)
        async with self.database.tenant(job.tenant_id) as tx:
            await assignments.pass_on(tx, id)
        if matter.version:
            is_done &= await self._check_products(matter)
        return None if is_done else min(max(job.age / 10, timedelta(seconds=2)), timedelta(seconds=30))

    async def _check_products(self, matter: Matter) -> bool:
        """Announces stale products and follows up their deliveries. Returns whether none is left to await."""
        is_done = True
        async with self.database.tenant(matter.tenant_id, snapshot=True) as tx:
            snapshot = await self.cache.snapshot(tx, matter)
            watched = {matter.version, *await products.unannounced(tx, matter.id)}
            watched.update(await versions_sent(tx, matter))
            reports = [(await self.cache.product(tx, snapshot, it)).report_data() for it in sorted(watched)]
        for report_data in reports:
            assert report_data.receipt
            if stale := report_data.validity in (Validity.STALE, Validity.PURGED):
                async with self.database.tenant(matter.tenant_id) as tx:
                    await products.announce_stale(tx, report_data.receipt)
            elif report_data.validity is Validity.VALID:
                async with self.database.tenant(matter.tenant_id) as tx:
                    await products.recovered(tx, report_data.receipt)
                    await expect_new_notices(tx, report_data.receipt.id)
            is_done &= await self.delivery_service.follow_up(matter, report_data, stale=stale)
        return is_done

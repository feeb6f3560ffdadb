"""Lists a collection's deadlines from its register, as pages and as calendars."""

import asyncio
from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo

from jurat.application.deadlines.listings import DeadlineRange, Listing
from jurat.application.deadlines.timetables import CONTRACTS_KEPT, Timetables
from jurat.application.register.service import RegisterService
from jurat.assistant import profiles
from jurat.deadlines import feeds
from jurat.deadlines.items import DeadlinePage
from jurat.deadlines.timetable import YEAR, shifted
from jurat.deadlines.wording import DeadlineWords
from jurat.documents import collections
from jurat.infra.database import Database
from jurat.infra.errors import Forbidden, InvalidInput, NotFound, Unauthenticated
from jurat.infra.pagination import PageRequest
from jurat.infra.phrases import Language
from jurat.infra.revisions import RevisionCache
from jurat.register import registers
from jurat.security import AuthorizedTransaction, Principal
from jurat.tenancy import AccessControl

_FEED_PAST, _FEED_AHEAD = YEAR / 4, 2 * YEAR
_FEED_WAIT_S = 15


@dataclass(frozen=True)
class DeadlineQuery:
    start: date | None = None
    end: date | None = None
    language: Language = "en"
    wait: float | None = None


async def now_for(auth: AuthorizedTransaction) -> datetime:
    """Returns the time on the clock of the user's assistant, or else in UTC."""
    return datetime.now(ZoneInfo((await profiles.of(auth)).time_zone or "UTC"))


@dataclass
class DeadlineService:
    database: Database
    access: AccessControl
    register: RegisterService
    timetables: Timetables
    _listings: RevisionCache[object, Listing] = field(
        default_factory=lambda: RevisionCache(CONTRACTS_KEPT, lambda it: len(it.timetables) + 100), init=False
    )

    async def page(
        self, principal: Principal, name: str, query: DeadlineQuery, paging: PageRequest
    ) -> DeadlinePage:
        return await asyncio.to_thread((await self._listing(principal, name, query)).page, paging)

    async def calendar(self, principal: Principal, name: str, query: DeadlineQuery) -> bytes:
        """Returns the deadlines as an iCalendar file."""
        return await asyncio.to_thread((await self._listing(principal, name, query)).calendar, name)

    async def feed(self, secret: str) -> bytes:
        """Returns a feed's calendar, read with its maker's rights of today."""
        absent = NotFound("There is no such feed. It may have been revoked.")
        async with self.database.statement() as system:
            feed = await feeds.with_secret(system, secret)
        if feed is None:
            raise absent
        try:
            principal = await self.access.holder(feed.tenant_id, feed.key_id)
            async with self.access.reading(principal) as auth:
                name, today = (
                    await collections.name_of(auth.tx, feed.collection_id),
                    (await now_for(auth)).date(),
                )
            if name is None:
                raise absent
            query = DeadlineQuery(today - _FEED_PAST, None, feed.language, _FEED_WAIT_S)
            listing = await self._listing(principal, name, query, today + _FEED_AHEAD)
        except (Unauthenticated, Forbidden, NotFound):
            raise absent from None
        return await asyncio.to_thread(listing.calendar, name, feed.id)

    async def _listing(
        self, principal: Principal, name: str, query: DeadlineQuery, at_least: date | None = None
    ) -> Listing:
        if query.start and query.end and query.end < query.start:
            raise InvalidInput(f"`to` ({query.end}) is before `from` ({query.start}).")
        await self.register.await_job(principal, name, query.wait)
        async with self.access.reading(principal) as auth:
            collection = await collections.open_collection(auth, name)
            timetables = await self.timetables.of(auth, collection)
            register = await registers.get(auth.tx, collection.id)
            today = (await now_for(auth)).date()
        start = query.start or (date.min if query.end and query.end < today else today)
        at_least = at_least or shifted(max(start, today), YEAR)
        others, say = register.not_contracts if register else 0, DeadlineWords(query.language)
        dates = DeadlineRange(start, query.end, today, at_least)
        key = collection.id, dates, query.language

        async def listing() -> Listing:
            kept = self._listings.cached(key)
            return await asyncio.to_thread(Listing, timetables, others, dates, say, kept[1] if kept else None)

        return await self._listings.get(key, (timetables, others), listing)

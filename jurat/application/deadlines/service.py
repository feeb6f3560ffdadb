"""Lists a collection's deadlines from its register, as pages and as calendars."""

import asyncio
import heapq
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import dropwhile, islice
from uuid import UUID
from zoneinfo import ZoneInfo

from pydantic import TypeAdapter, ValidationError

from jurat.application.register.service import RegisterService
from jurat.application.register.views import item_of
from jurat.assistant import profiles
from jurat.deadlines import feeds
from jurat.deadlines.calendars import as_ics
from jurat.deadlines.explanations import explained, undated
from jurat.deadlines.items import DeadlinePage, UndatedContract
from jurat.deadlines.timetable import YEAR, Occurrence, Timetable, shifted
from jurat.deadlines.wording import DeadlineWords
from jurat.documents import Collection, Scope, collections, renames
from jurat.infra.database import Database
from jurat.infra.errors import Forbidden, InvalidInput, NotFound, TooLarge, Unauthenticated
from jurat.infra.pagination import FOREIGN_CURSOR, PageRequest
from jurat.knowledge.views import Views
from jurat.register import corrections, entries, registers
from jurat.register.labels import Language
from jurat.security import AuthorizedTransaction, Principal
from jurat.tenancy import AccessControl

MAX_DEADLINES = 10_000
"""The most in a page or a calendar."""
_FURTHEST_RENEWAL = 100 * YEAR
_FEED_PAST, _FEED_AHEAD = YEAR / 4, 2 * YEAR
_FEED_WAIT_S = 15
_BATCH = 200
_POSITION = TypeAdapter(tuple[date, str, int, int])


@dataclass(frozen=True)
class DeadlineQuery:
    start: date | None = None
    end: date | None = None
    language: Language = "en"
    wait: float | None = None


async def now_for(auth: AuthorizedTransaction) -> datetime:
    """Returns the time on the clock of the user's assistant, or else in UTC."""
    return datetime.now(ZoneInfo((await profiles.of(auth)).time_zone or "UTC"))


async def timetables_of(auth: AuthorizedTransaction, collection: Collection, views: Views) -> list[Timetable]:
    """Returns a timetable for each contract in the register as it stands, by name."""
    tx, drafts = auth.tx, (await views.of(auth, collection, Scope())).coverage.drafts
    register = await registers.get(tx, collection.id) or registers.Register.empty(collection.id)
    found: list[Timetable] = []
    while True:
        paging = PageRequest(found[-1].item.document if found else "", _BATCH)
        listed = await entries.listed(tx, collection, register.revisions[0], paging, contracts=True)
        heads = [it.document_id for it in listed]
        families, corrected = await entries.families(tx, heads), await corrections.of_families(tx, heads)
        head_of = {it.document_id: head for head, family in families.items() for it in family.members}
        head_of |= {it: it for it in heads}
        head_of |= {it: head_of[heir] for it, heir in (await renames.former_selves(tx, head_of)).items()}
        aliases: defaultdict[UUID, set[UUID]] = defaultdict(set)
        for document, head in head_of.items():
            aliases[head].add(document)
        originals = await renames.originals(tx, heads)
        for head, it in zip(heads, listed, strict=True):
            item = item_of(it, families.get(head), corrected[head], ())
            is_draft = item.version_id in drafts
            found.append(Timetable(item, originals[head], frozenset(aliases[head]), is_draft=is_draft))
        if len(listed) <= _BATCH:
            return found


def undated_among(timetables: Sequence[Timetable], today: date, say: DeadlineWords) -> list[UndatedContract]:
    """Returns the contracts that lack dates, with those that have no end last."""
    found = filter(None, (undated(it, today, say) for it in timetables))
    return sorted(found, key=lambda it: it.status == "open_ended")


@dataclass(frozen=True)
class _Listing:
    timetables: Sequence[Timetable]
    not_contracts: int
    start: date
    end: date | None
    today: date
    say: DeadlineWords
    at_least: date
    """With no `end`, each contract is listed to this day, and on to the end of a term that is yet to come."""

    def occurrences(self, first: date = date.min) -> Iterator[Occurrence]:
        return heapq.merge(
            *(
                timetable.between(kind, max(first, self.start), end)
                for timetable in self.timetables
                for end in [self._end_for(timetable)]
                for kind in timetable.kinds
            )
        )

    def _end_for(self, timetable: Timetable) -> date:
        if self.end:
            furthest = shifted(max(self.start, self.today, timetable.expiry or date.min), _FURTHEST_RENEWAL)
            return min(self.end, furthest)
        return max([self.at_least, *(timetable.end_of(it.term) for it in timetable.next_from(self.start))])

    def page(self, paging: PageRequest) -> DeadlinePage:
        found = self.occurrences()
        if paging.after:
            try:
                after = _POSITION.validate_json(paging.after)
            except ValidationError:
                raise InvalidInput(FOREIGN_CURSOR) from None
            found = dropwhile(lambda it: it.position <= after, self.occurrences(after[0]))
        page = paging.page(
            [*islice(found, paging.limit + 1)], lambda it: json.dumps(it.position, default=str)
        )
        return DeadlinePage(
            items=[explained(it, self.say) for it in page.items],
            next=page.next,
            undated=[] if paging.after else undated_among(self.timetables, self.today, self.say),
            contracts=len(self.timetables),
            ended=sum(it.has_ended_before(self.start) for it in self.timetables),
            not_contracts=self.not_contracts,
            in_progress=any(it.item.status == "pending" for it in self.timetables),
        )

    def calendar(self, name: str, feed: UUID | None = None) -> bytes:
        found = [*islice(self.occurrences(), MAX_DEADLINES + 1)]
        if len(found) > MAX_DEADLINES:
            raise TooLarge(f"A calendar holds at most {MAX_DEADLINES:,} deadlines. Choose a shorter range.")
        lacking = undated_among(self.timetables, self.today, self.say)
        return as_ics(name, found, lacking, self.say, (feed, self.today) if feed else None)


@dataclass
class DeadlineService:
    database: Database
    access: AccessControl
    register: RegisterService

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
    ) -> _Listing:
        if query.start and query.end and query.end < query.start:
            raise InvalidInput(f"`to` ({query.end}) is before `from` ({query.start}).")
        await self.register.await_job(principal, name, query.wait)
        async with self.access.reading(principal) as auth:
            collection = await collections.open_collection(auth, name)
            timetables = await timetables_of(auth, collection, self.register.views)
            register = await registers.get(auth.tx, collection.id)
            today = (await now_for(auth)).date()
        start = query.start or (date.min if query.end and query.end < today else today)
        at_least = at_least or shifted(max(start, today), YEAR)
        others, say = register.not_contracts if register else 0, DeadlineWords(query.language)
        return _Listing(timetables, others, start, query.end, today, say, at_least)

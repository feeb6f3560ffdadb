"""A collection's deadlines, and the caller's reminders and calendar feeds."""

from datetime import date
from typing import Annotated, Literal
from uuid import UUID

from fastapi import APIRouter, Header, Query, Response

from jurat.application.deadlines.listings import MAX_DEADLINES
from jurat.application.deadlines.reminders import ReminderService
from jurat.application.deadlines.service import DeadlineQuery, DeadlineService
from jurat.deadlines import feeds, reminders
from jurat.deadlines.calendars import MEDIA_TYPE
from jurat.deadlines.items import DeadlinePage, Feed, FeedWithSecret, NewFeed, NewReminder, Reminder
from jurat.documents import collections
from jurat.infra.keyring import Keyring
from jurat.infra.pagination import Page, PageRequest
from jurat.infra.phrases import Language
from serve.gateway.languages import preferred
from serve.gateway.register import Patience
from serve.gateway.requests import Caller, Key, Reading, Writing, keyed_router, open_router
from serve.gateway.versions import as_attachment

_DEADLINES = "/collections/{collection}/deadlines"
_REMINDERS = "/collections/{collection}/reminders"
_FEEDS = "/collections/{collection}/feeds"


def routes(
    deadline_service: DeadlineService, reminder_service: ReminderService, keyring: Keyring
) -> APIRouter:
    router = keyed_router("deadlines")

    @router.get(_DEADLINES, response_model=DeadlinePage)
    async def list_deadlines(
        caller: Caller,
        collection: str,
        start: Annotated[
            date | None, Query(alias="from", description="The first day. Today by default.")
        ] = None,
        end: Annotated[
            date | None,
            Query(
                alias="to", description="The last day. By default a year on, or a contract's next term end."
            ),
        ] = None,
        format: Annotated[Literal["json", "ics"], Query(description="A calendar has every page.")] = "json",
        language: Annotated[
            Language | None, Query(description="By default, as Accept-Language asks.")
        ] = None,
        cursor: str | None = None,
        limit: Annotated[int, Query(ge=1, le=MAX_DEADLINES)] = MAX_DEADLINES,
        wait: Patience = None,
        accept_language: Annotated[str, Header(include_in_schema=False)] = "",
    ) -> DeadlinePage | Response:
        """Lists by date when terms end and notices are due, and the contracts that lack dates."""
        query = DeadlineQuery(start, end, language or preferred(accept_language), wait)
        if format == "ics":
            data = await deadline_service.calendar(caller, collection, query)
            return Response(data, headers=as_attachment(f"{collection}-deadlines.ics"), media_type=MEDIA_TYPE)
        return await deadline_service.page(caller, collection, query, PageRequest.at(cursor, limit))

    @router.post(_REMINDERS, status_code=201)
    async def create_reminder(auth: Writing, collection: str, body: NewReminder) -> Reminder:
        """Has you reminded before each deadline. Asking for the same again gives the same reminder."""
        return await reminder_service.create(auth, collection, body)

    @router.get(_REMINDERS)
    async def list_reminders(auth: Reading, collection: str) -> Page[Reminder]:
        return Page(await reminder_service.listed(auth, collection), None)

    @router.delete(f"{_REMINDERS}/{{reminder}}", status_code=204)
    async def cancel_reminder(auth: Writing, collection: str, reminder: UUID) -> None:
        await reminders.cancel(auth, await collections.open_collection(auth, collection), reminder)

    @router.post(_FEEDS, status_code=201)
    async def create_feed(auth: Writing, collection: str, body: NewFeed, key: Key = None) -> FeedWithSecret:
        """Makes a secret address to which a calendar program can subscribe."""
        return await feeds.create(
            auth, keyring, await collections.open_collection(auth, collection), body, key
        )

    @router.get(_FEEDS)
    async def list_feeds(auth: Reading, collection: str) -> Page[Feed]:
        return Page(await feeds.listed(auth, await collections.open_collection(auth, collection)), None)

    @router.delete(f"{_FEEDS}/{{feed}}", status_code=204)
    async def revoke_feed(auth: Writing, collection: str, feed: UUID) -> None:
        await feeds.revoke(auth, await collections.open_collection(auth, collection), feed)

    return router


def feed_routes(deadline_service: DeadlineService) -> APIRouter:
    router = open_router("deadlines")

    @router.get("/calendars/{secret}.ics", response_class=Response)
    async def read_feed(secret: str) -> Response:
        """Returns a feed's calendar. The address is the secret, so it needs no key."""
        headers = as_attachment("deadlines.ics") | {"Cache-Control": "no-store"}
        return Response(await deadline_service.feed(secret), headers=headers, media_type=MEDIA_TYPE)

    return router

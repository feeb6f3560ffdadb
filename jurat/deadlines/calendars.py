"""Writes deadlines as an iCalendar file. It holds names, dates and the working, and no contract's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from uuid import UUID, uuid5

from jurat.deadlines.explanations import explained
from jurat.deadlines.items import UndatedContract
from jurat.deadlines.timetable import Occurrence
from jurat.deadlines.wording import DeadlineWords

MEDIA_TYPE = "text/calendar; charset=utf-8"
_REFRESH = timedelta(hours=6)


@dataclass(frozen=True)
class _Event:
    id: UUID
    day: date
    kind: str
    summary: str
    lines: Sequence[str]


def _event_of(found: Occurrence, say: DeadlineWords) -> _Event:
    deadline = explained(found, say)
    sources = dict.fromkeys(map(say.register.source, deadline.citations))
    return _Event(
        # With no date in it, a corrected deadline moves its event and leaves no stale one.
        uuid5(found.timetable.id, f"{found.kind} {found.term}"),
        deadline.date,
        deadline.kind,
        say("labelled", deadline.title, deadline.document),
        [*deadline.working.splitlines()[1:], "", *sources],
    )


def as_ics(
    collection: str,
    found: Sequence[Occurrence],
    undated: Sequence[UndatedContract],
    say: DeadlineWords,
    feed: tuple[UUID, date] | None = None,
) -> bytes:
    """Returns an all-day event for each deadline. The calendar's description lists the undated contracts.

    Few programs show that description, so a `feed`, given as its id and today, also has them as an event.
    """
    from icalendar import Calendar, Event, Timezone, vDuration, vText

    calendar, now = Calendar(version="2.0", prodid="-//Jurat//Deadlines//EN"), datetime.now(UTC)
    # The library escapes the value of an X- property only if it is told that it is text.
    calendar["x-wr-calname"] = vText(say("calendar", collection))
    calendar.add("refresh-interval", vDuration(_REFRESH), {"VALUE": "DURATION"})
    events = [_event_of(it, say) for it in found]
    if unknown := [it for it in undated if it.status != "open_ended"]:
        lines = [say.undated(it) for it in unknown]
        calendar["description"] = calendar["x-wr-caldesc"] = vText("\n".join([say("undated"), *lines]))
        if feed:
            summary = say.first_of(say("labelled", say("undated"), unknown[0].document), len(unknown))
            events.append(_Event(*feed, "undated", summary, lines))
    for each in events:
        event = Event()
        fields = {
            "uid": f"{each.id}@jurat",
            "dtstamp": now,
            # A calendar that imports a file again takes an event only if this has risen.
            "sequence": int(now.timestamp()) // 60,
            "dtstart": each.day,
            "duration": timedelta(days=1),
            "summary": each.summary,
            "description": "\n".join(each.lines),
            "categories": [each.kind],
            "transp": "TRANSPARENT",
        }
        for name, value in fields.items():
            event.add(name, value)
        calendar.add_component(event)
    if not events:
        # A calendar with no component is not valid.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())

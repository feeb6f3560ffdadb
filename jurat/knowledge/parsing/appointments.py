"""The appointments and tasks in an iCalendar invitation."""

import datetime

from jurat.knowledge.extraction import Unreadable
from jurat.knowledge.parsing.composer import TextComposer, one_line
from jurat.knowledge.parsing.decoding import decode

_LABELS = {
    "SUMMARY": "Appointment", "STATUS": "Status", "DTSTART": "Start", "DTEND": "End", "DURATION": "Duration",
    "DUE": "Due", "RRULE": "Repeats", "LOCATION": "Location",
}  # fmt: skip


def write_calendar(data: bytes, charset: str | None, out: TextComposer) -> None:
    # Loaded here, because most mail has no invitation.
    from icalendar import Component

    try:
        calendars = Component.from_ical(decode(data, charset).encode(), multiple=True)
        events = [it for calendar in calendars for it in calendar.walk() if it.name in ("VEVENT", "VTODO")]
        entries = [
            ([f"{label}: {_shown(event[key])}" for key, label in _LABELS.items() if key in event], event)
            for event in events
        ]
    except (Unreadable, ValueError, LookupError, TypeError, AttributeError, OverflowError, OSError):
        entries = []
    if not entries or any(event.errors for _, event in entries):
        out.gap("an invitation is malformed, so its times may be missing")
    for lines, event in entries:
        out.note("appointment", *lines, *str(event.get("DESCRIPTION", "")).splitlines())


def _shown(value: object) -> str:
    if isinstance(value, str):
        return one_line(value)
    moment = getattr(value, "dt", None)
    if isinstance(moment, datetime.datetime):
        zone = getattr(value, "params", {}).get("TZID") or moment.tzname() or ""
        return f"{moment:%Y-%m-%d %H:%M:%S} {zone}"
    if moment is None and isinstance(value, dict):
        return "; ".join(f"{name}={','.join(map(str, parts))}" for name, parts in value.items())
    return str(value if moment is None else moment)

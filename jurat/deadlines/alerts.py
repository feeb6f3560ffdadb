"""Decides what a reminder has to say today, from a contract's deadlines and what it has already said."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice, product
from typing import Literal, NamedTuple
from uuid import UUID

from jurat.deadlines.explanations import explained, title_of, undated
from jurat.deadlines.items import Kind, Reminder, UndatedContract
from jurat.deadlines.timetable import YEAR, Occurrence, Timetable, shifted
from jurat.deadlines.wording import DeadlineWords
from jurat.text.characters import one_line

AlertKind = Kind | Literal["undated"]
Sent = Mapping[tuple[AlertKind, date], date]
"""The last day on which each deadline was sent, by its kind and date."""
UNDATED: tuple[AlertKind, date] = ("undated", date.max)
_MOST_UNDATED = 50


@dataclass(frozen=True)
class Alert:
    timetable: Timetable
    kind: AlertKind
    deadline: Occurrence | None = None
    was: date | None = None
    """The date that an earlier reminder gave, and that no longer stands."""
    undated: UndatedContract | None = None


class Outstanding(NamedTuple):
    alerts: list[Alert]
    dated: list[UUID]
    """The documents that were reported as lacking a date, and lack none any more."""
    next_day: date | None
    """The first day after today on which a lead time comes."""


def due(
    timetables: Sequence[Timetable], plan: Reminder, sent: Mapping[UUID, Sent], since: date, today: date
) -> Outstanding:
    """Returns what a reminder has to send. `since` is before today only after an outage."""
    read = [it for it in timetables if it.item.status != "pending"]
    alerts: list[Alert] = []
    dated: list[UUID] = []
    for timetable in read:
        # Under two of its names, a deadline counts as sent on the later day.
        pairs = (pair for alias in timetable.aliases for pair in sent.get(alias, {}).items())
        own = dict(sorted(pairs))
        for kind in plan.kinds:
            alerts += _alerts(timetable, kind, plan.lead_days, own, since, today)
        lack = undated(timetable, today, DeadlineWords(plan.language))
        if lack is None or lack.status == "open_ended":
            dated += timetable.aliases if UNDATED in own else ()
        # These wait until an upload is over, so that it makes one mail.
        elif UNDATED not in own and len(read) == len(timetables):
            alerts.append(Alert(timetable, "undated", undated=lack))
    coming = (
        found.day - timedelta(lead)
        for timetable, kind, lead in product(read, plan.kinds, plan.lead_days)
        for found in islice(timetable.between(kind, today + timedelta(lead + 1)), 1)
    )
    return Outstanding(alerts, dated, min(coming, default=None))


def _alerts(
    timetable: Timetable, kind: Kind, lead_days: Sequence[int], sent: Sent, since: date, today: date
) -> Iterator[Alert]:
    """Yields the deadlines that have moved, and those with a lead time that has come and was not sent.

    Several lead times that have passed make one alert.
    """
    moved = set()
    for was in sorted(day for each, day in sent if each == kind and day >= today):
        if not any(timetable.between(kind, was, was)):
            near = [*timetable.between(kind, was - YEAR, was), *islice(timetable.between(kind, was), 1)]
            moved.add(now := min(near, key=lambda it: abs(it.day - was), default=None))
            yield Alert(timetable, kind, now, was)
    for found in timetable.between(kind, since, today + timedelta(max(lead_days))):
        last = sent.get((kind, found.day), date.min)
        if found not in moved and any(last < shifted(found.day, timedelta(-it)) <= today for it in lead_days):
            yield Alert(timetable, kind, found)


def mail_of(alerts: Sequence[Alert], collection: str, today: date, say: DeadlineWords) -> dict[str, str]:
    """Returns the subject and the text of one mail for all the alerts, the most urgent first."""
    dated = sorted((it.deadline, at) for at, it in enumerate(alerts) if it.deadline)
    headings, paragraphs = [], []
    for found, at in dated:
        when = f"{found.day} ({say.days_left((found.day - today).days)})"
        headings.append(f"{when} · {say('labelled', title_of(found, say), found.document)}")
        moved = [say("moved", was)] if (was := alerts[at].was) else []
        steps = [*moved, *explained(found, say).working.splitlines()[1:]]
        paragraphs.append("\n    ".join([headings[-1], *steps]))
    paragraphs += [
        say("labelled", it.timetable.item.document, say("withdrawn", it.was))
        for it in alerts
        if it.was and not it.deadline
    ]
    if unknown := [say.undated(it.undated) for it in alerts if it.undated]:
        more = [say("more", len(unknown) - _MOST_UNDATED)] if unknown[_MOST_UNDATED:] else []
        paragraphs.append("\n    ".join([say("undated"), *unknown[:_MOST_UNDATED], *more]))
    subject = say.first_of(headings[0][:200], len(headings)) if headings else say("subject", collection)
    return {
        # A mail program would decode what follows "=?" in a name.
        "subject": one_line(subject).replace("=?", "= ?"),
        "text": "\n\n".join([*paragraphs, say("footer", collection)]) + "\n",
    }

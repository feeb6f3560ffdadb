"""What a reminder sends, day by day."""

from datetime import date, timedelta
from uuid import uuid4

from jurat.deadlines import alerts
from jurat.deadlines.items import Reminder
from tests.deadlines.contracts import timetable_of
from tests.deadlines.test_timetable import SIXTY, english

PLAN = Reminder(
    id=uuid4(),
    lead_days=[30, 7, 0],
    kinds=["notice"],
    documents=None,
    by=["mail"],
    language="en",
    time_zone="UTC",
)


def sent_on(days):
    """Runs the reminder twice on each day, and returns how many days ahead each alert went."""
    timetable, sent, since, ahead = timetable_of(english(SIXTY)), {}, date.max, []
    for today in sorted(days * 2):
        due, _, since = alerts.due([timetable], PLAN, {timetable.id: sent}, min(since, today), today)
        for alert in due:
            sent[alert.kind, alert.deadline.day] = today
            ahead.append((alert.deadline.day - today).days)
    return ahead


def test_each_lead_time_is_sent_once_for_each_renewal():
    assert sent_on([date(2027, 1, 1) + timedelta(it) for it in range(730)]) == [30, 7, 0] * 2


def test_what_fell_due_in_an_outage_is_sent_once_after_it():
    assert sent_on([date(2027, 1, 1), date(2027, 7, 10), date(2027, 7, 20), date(2027, 7, 21)]) == [5, -5]

"""Which messages ask for deadlines or for a reminder."""

from datetime import date, datetime

import pytest

from jurat.deadlines.requests import ReminderRequest, question_in, reminder_in

NOW = datetime(2027, 1, 4, 10)


@pytest.mark.parametrize(
    ("question", "days"),
    [
        ("Which contracts renew in the next 90 days?", "2027-01-04 2027-04-04"),
        ("What's coming up for renewal?", "2027-01-04 2027-04-04"),
        ("Are any of our agreements up for renewal before June?", "2027-01-04 2027-05-31"),
        ("Any contracts ending by the end of the year?", "2027-01-04 2027-12-31"),
        ("What expires by March?", "2027-01-04 2027-03-31"),
        ("Do we have anything auto-renewing next month?", "2027-02-01 2027-02-28"),
        ("Which deals come to an end over the next 2 quarters?", "2027-01-04 2027-07-04"),
        ("Does the Alder agreement renew in the next six weeks?", "2027-01-04 2027-02-15"),
        ("半年内哪些协议会自动续展？", "2027-01-04 2027-07-04"),
        ("下个月到期的合同有哪些", "2027-02-01 2027-02-28"),
        ("3月底前有哪些合同到期？", "2027-01-04 2027-03-31"),
        ("When does the Alder contract renew?", ""),
        ("Which contracts renew this summer?", ""),
        ("租赁合同最晚什么时候要通知不续租？", ""),
    ],
)
def test_a_question_about_deadlines_and_its_days(question, days):
    assert list(question_in(question, NOW.date()).days or ()) == [*map(date.fromisoformat, days.split())]


@pytest.mark.parametrize(
    "question",
    [
        "Which contracts renew automatically?",
        "Which contracts can be terminated on 30 days' notice?",
        "Which invoices are due in the next 30 days?",
        "What is the deadline for reporting a security incident?",
        "Remind me what the liability cap is",
        "Remind me of the renewal date of the lease",
        "哪些合同约定了30天的通知期？",
        "劳动合同到期后公司不续签需要赔偿吗？",
    ],
)
def test_a_question_about_a_clause_is_left_to_the_clause(question):
    assert not question_in(question, NOW.date()) and not reminder_in(question, NOW)


@pytest.mark.parametrize(
    ("message", "wanted"),
    [
        ("Set a reminder 60, 30 and 7 days before notice is due", ReminderRequest([60, 30, 7])),
        ("Give me a heads-up a month before anything renews", ReminderRequest([30])),
        ("Remind me the day before each deadline", ReminderRequest([1])),
        ("Don't let me miss a renewal", ReminderRequest([])),
        ("请在续约通知截止日前一周提醒我", ReminderRequest([7])),
        ("Remind me tomorrow at 3pm to call Birch", ReminderRequest(at=datetime(2027, 1, 5, 15))),
        ("每周一提醒我看合同", ReminderRequest(cron="0 9 * * 1")),
        ("Remind me on 1 January 2020 to call", ReminderRequest()),
        ("Remind me 50 years before expiry", ReminderRequest()),
        ("Don't remind me about the lease", ReminderRequest(is_to_stop=True)),
        ("不要再提醒我续约了", ReminderRequest(is_to_stop=True)),
    ],
)
def test_a_request_for_a_reminder(message, wanted):
    assert reminder_in(message, NOW) == wanted

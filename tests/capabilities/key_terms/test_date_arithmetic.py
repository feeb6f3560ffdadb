from datetime import date, timedelta

import pytest

from jurat.capabilities.key_terms.date_arithmetic import add_period, last_day, period_between, sum_periods

day = date.fromisoformat


@pytest.mark.parametrize(
    ("start", "period", "end"),
    [
        ("2026-09-14", "P1Y", "2027-09-13"),
        ("2026-01-31", "P1M", "2026-02-28"),
        ("2026-02-28", "P1M", "2026-03-27"),
        ("2024-02-29", "P1Y", "2025-02-28"),
        ("2023-03-01", "P1Y", "2024-02-29"),
        ("2024-02-29", "P4Y", "2028-02-28"),
        ("2026-01-01", "P90D", "2026-03-31"),
        ("2026-01-01", "P1Y6M", "2027-06-30"),
    ],
)
def test_a_term_includes_its_first_day(start, period, end):
    assert last_day(day(start), period) == day(end)


def test_a_period_is_counted_back_to_the_nearest_day_there_is():
    assert add_period(day("2027-05-31"), "P3M", -1) == day("2027-02-28")
    assert add_period(day("2027-09-13"), "P90D", -1) == day("2027-06-15")


def test_the_length_between_two_days_leads_back_to_the_last():
    for start in (day("2024-01-01") + timedelta(days) for days in range(0, 70, 3)):
        for end in (start + timedelta(days) for days in range(0, 800, 7)):
            period = period_between(start, end)
            assert end in (last_day(start, period), add_period(start, period))
    assert period_between(day("2026-01-02"), day("2026-01-01")) is None
    assert sum_periods("P2Y", "P18M") == "P3Y6M"

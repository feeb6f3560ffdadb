"""Schedules follow the clock of their own time zone."""

from datetime import UTC, datetime
from itertools import islice

import pytest

from jurat.assistant.times import moment_of, times_after

YORK = "America/New_York"


def due(cron, zone, after, count):
    return [
        f"{it:%m-%d %H:%M}" for it in islice(times_after(cron, zone, datetime.fromisoformat(after)), count)
    ]


@pytest.mark.parametrize(
    ("cron", "zone", "after", "in_utc"),
    [
        ("0 9 * * *", YORK, "2027-03-13T00:00Z", ["03-13 14:00", "03-14 13:00"]),
        # 02:30 is skipped on 14 March, and 01:30 comes twice on 7 November.
        ("30 2 * * *", YORK, "2027-03-13T00:00Z", ["03-13 07:30", "03-14 07:00", "03-15 06:30"]),
        ("30 1 * * *", YORK, "2027-11-06T00:00Z", ["11-06 05:30", "11-07 05:30", "11-08 06:30"]),
        ("30 1 * * *", YORK, "2027-11-07T05:30Z", ["11-08 06:30"]),
        ("30 1 * * *", YORK, "2027-11-07T06:10Z", ["11-08 06:30"]),
        ("0 * * * *", YORK, "2027-11-07T04:30Z", ["11-07 05:00", "11-07 06:00", "11-07 07:00"]),
        ("0 9 * * 1", "Asia/Shanghai", "2027-01-01T00:00Z", ["01-04 01:00", "01-11 01:00"]),
    ],
)
def test_cron_is_right_across_changes_of_the_clocks(cron, zone, after, in_utc):
    assert due(cron, zone, after, len(in_utc)) == in_utc


def test_one_time_is_read_on_the_zones_clock_unless_it_names_its_offset():
    assert moment_of(datetime(2027, 7, 1, 9), YORK) == datetime(2027, 7, 1, 13, tzinfo=UTC)
    assert moment_of(datetime(2027, 7, 1, 9, tzinfo=UTC), YORK) == datetime(2027, 7, 1, 9, tzinfo=UTC)

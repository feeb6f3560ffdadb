"""When a schedule is due, on the clock of its own time zone."""

from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field

_zones = cache(available_timezones)


def _known_zone(name: str) -> str:
    if name not in _zones():
        raise ValueError("must be the name of a time zone, such as Europe/London or Asia/Shanghai")
    return name


def _sound_cron(expression: str) -> str:
    if len(fields := expression.split()) != 5:
        raise ValueError("must have five fields: minute, hour, day, month and weekday, as in `0 9 * * 1-5`")
    try:
        CronSim(expression, datetime.now(UTC))
    except CronSimError as error:
        raise ValueError(f"is no cron expression: {error}") from None
    return " ".join(fields)


TimeZone = Annotated[str, AfterValidator(_known_zone)]
Cron = Annotated[str, Field(max_length=200), AfterValidator(_sound_cron)]


def times_after(cron: str, zone: str, moment: datetime) -> Iterator[datetime]:
    """Yields a cron expression's times after `moment`, in UTC.

    A fixed hour that the clocks skip is due as they jump, and one that they repeat is due once.
    """
    for local in CronSim(cron, moment.astimezone(ZoneInfo(zone))):
        # From inside a repeated hour, the next time on the clock can be one that has passed.
        if (due := local.astimezone(UTC)) > moment:
            yield due


def moment_of(at: datetime, zone: str) -> datetime:
    return (at if at.tzinfo else at.replace(tzinfo=ZoneInfo(zone))).astimezone(UTC)


def shown(moment: datetime, zone: str | None) -> str:
    return moment.astimezone(ZoneInfo(zone or "UTC")).strftime("%A %Y-%m-%d %H:%M %Z")

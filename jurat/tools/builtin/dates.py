"""The date and time, and the arithmetic of deadlines."""

import calendar
from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from jurat.effects import EffectClass, InvalidArguments
from jurat.tools.tool import ToolContext, ToolSpec, object_of

_UNITS = ("years", "months", "days", "business_days", "hours", "minutes")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MOMENT = {"type": "string", "maxLength": 40}
_COUNT = {"type": "integer", "minimum": -10_000, "maximum": 10_000}


class DateTime:
    spec = ToolSpec(
        "date_time",
        "1",
        "Gives the current date and time, or those of `start`, after adding `add` if that is given. "
        "Business days are Monday to Friday, with no holidays.",
        object_of(
            {},
            {
                "start": _MOMENT | {"description": "ISO 8601, such as 2031-01-31. Now by default."},
                "timezone": {"type": "string", "maxLength": 64, "description": "Such as Asia/Shanghai."},
                "add": object_of({}, dict.fromkeys(_UNITS, _COUNT)),
                "until": _MOMENT | {"description": "Also count the days up to this date."},
            },
        ),
        EffectClass.READ_ONLY,
        timeout_s=5,
        trusted_output=True,
    )

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Any:
        zone = _zone(arguments.get("timezone", "UTC"))
        try:
            start = _moment(arguments["start"], zone) if "start" in arguments else datetime.now(zone)
            moment = _moved(start, {unit: int(arguments.get("add", {}).get(unit, 0)) for unit in _UNITS})
            until = _moment(arguments["until"], zone) if "until" in arguments else None
        except (OverflowError, ValueError):
            raise InvalidArguments("The date would fall outside the years 1 to 9999.") from None
        return {
            "datetime": moment.isoformat(timespec="seconds"),
            "date": moment.date().isoformat(),
            "weekday": _WEEKDAYS[moment.weekday()],
            "timezone": zone.key,
            **({"days_until": (until.date() - moment.date()).days} if until else {}),
        }


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise InvalidArguments(f"{name!r} is not a time zone. Use a name such as Europe/London.") from None


def _moment(text: str, zone: ZoneInfo) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        raise InvalidArguments(f"{text!r} is not a date such as 2031-01-31 or 2031-01-31T09:00.") from None
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _moved(moment: datetime, by: dict[str, int]) -> datetime:
    year, month = divmod((moment.year + by["years"]) * 12 + moment.month - 1 + by["months"], 12)
    day = min(moment.day, calendar.monthrange(year, month + 1)[1])
    moment = moment.replace(year=year, month=month + 1, day=day)
    if by["days"]:
        moment += timedelta(days=by["days"])
    step = timedelta(days=1 if by["business_days"] > 0 else -1)
    for _ in range(abs(by["business_days"])):
        moment += step
        while moment.weekday() >= calendar.SATURDAY:
            moment += step
    # Days follow the wall clock, but an hour is an hour across a change to summer time.
    elapsed = timedelta(hours=by["hours"], minutes=by["minutes"])
    return (moment.astimezone(UTC) + elapsed).astimezone(moment.tzinfo)

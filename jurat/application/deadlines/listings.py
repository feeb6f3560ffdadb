"""A collection's deadlines within a range, in order: as pages and as a calendar."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import dropwhile, islice
from typing import NamedTuple
from uuid import UUID

from pydantic import BaseModel, NonNegativeInt, ValidationError

from jurat.deadlines.calendars import as_ics
from jurat.deadlines.explanations import explained, undated
from jurat.deadlines.items import DeadlinePage, UndatedContract
from jurat.deadlines.timetable import YEAR, Occurrence, Timetable, shifted
from jurat.deadlines.wording import DeadlineWords
from jurat.infra.errors import InvalidInput, TooLarge
from jurat.infra.pagination import FOREIGN_CURSOR, PageRequest, cursor_of

MAX_DEADLINES = 10_000
"""The most in a page or a calendar."""
_FURTHEST_RENEWAL = 100 * YEAR

_Position = tuple[date, str, int, int]


class _Cursor(BaseModel, frozen=True, extra="forbid"):
    after: _Position | None
    undated: NonNegativeInt
    """How many of the contracts that lack dates have been listed."""


def undated_among(timetables: Sequence[Timetable], today: date, say: DeadlineWords) -> list[UndatedContract]:
    """Returns the contracts that lack dates, with those that have no end last."""
    return _open_ended_last(undated(it, today, say) for it in timetables)


def _open_ended_last(contracts: Iterable[UndatedContract | None]) -> list[UndatedContract]:
    return sorted(filter(None, contracts), key=lambda it: it.status == "open_ended")


@dataclass(frozen=True)
class DeadlineRange:
    start: date
    end: date | None
    today: date
    at_least: date
    """With no `end`, each contract is listed to this day, and on to the end of a term that is yet to come."""

    def occurrences(self, timetables: Iterable[Timetable], first: date = date.min) -> Iterator[Occurrence]:
        return heapq.merge(
            *(
                timetable.between(kind, max(first, self.start), end)
                for timetable in timetables
                for end in [self._end_for(timetable)]
                for kind in timetable.kinds
            )
        )

    def _end_for(self, timetable: Timetable) -> date:
        if self.end:
            furthest = shifted(max(self.start, self.today, timetable.expiry or date.min), _FURTHEST_RENEWAL)
            return min(self.end, furthest)
        return max([self.at_least, *(timetable.end_of(it.term) for it in timetable.next_from(self.start))])


class _Facts(NamedTuple):
    undated: UndatedContract | None
    has_ended: bool


class Listing:
    def __init__(
        self,
        timetables: Sequence[Timetable],
        not_contracts: int,
        dates: DeadlineRange,
        say: DeadlineWords,
        earlier: "Listing | None" = None,
    ) -> None:
        """With an `earlier` listing of the same range and language, it works out only the new timetables."""
        self.timetables, self._dates, self.say = timetables, dates, say
        known = earlier._facts if earlier else {}
        self._facts: dict[Timetable, _Facts] = {
            it: known.get(it) or _Facts(undated(it, dates.today, say), it.has_ended_before(dates.start))
            for it in timetables
        }
        new = dates.occurrences(it for it in timetables if it not in known)
        first = [it for it in earlier._first if it.timetable in self._facts] if earlier else []
        horizon, place = earlier._horizon if earlier else None, 0
        for occurrence in islice(new, MAX_DEADLINES + 1):
            if horizon and occurrence.position > horizon:
                break
            first.insert(place := bisect_right(first, occurrence, lo=place), occurrence)
        self._first: list[Occurrence] = first[: MAX_DEADLINES + 1]
        self._horizon: _Position | None = self._first[-1].position if len(first) > MAX_DEADLINES else horizon
        """The position up to which `_first` has every deadline. None if it has them all."""
        self._undated = _open_ended_last(it.undated for it in self._facts.values())
        self._totals = DeadlinePage(
            items=[],
            next=None,
            undated=[],
            contracts=len(timetables),
            lacking_dates=sum(it.status != "open_ended" for it in self._undated),
            ended=sum(it.has_ended for it in self._facts.values()),
            not_contracts=not_contracts,
            in_progress=any(it.status == "pending" for it in self._undated),
        )

    def _following(self, after: _Position | None, count: int) -> list[Occurrence]:
        start = bisect_right(self._first, after, key=lambda it: it.position) if after else 0
        if self._horizon is None or start + count <= len(self._first):
            return self._first[start : start + count]
        found = self._dates.occurrences(self.timetables, after[0] if after else date.min)
        return [*islice(dropwhile(lambda it: after and it.position <= after, found), count)]

    def page(self, paging: PageRequest) -> DeadlinePage:
        """Returns the next deadlines, and as many of the contracts that lack dates."""
        try:
            at = _Cursor.model_validate_json(paging.after) if paging.after else _Cursor(after=None, undated=0)
        except ValidationError:
            raise InvalidInput(FOREIGN_CURSOR) from None
        found, end = self._following(at.after, paging.limit + 1), at.undated + paging.limit
        items = found[: paging.limit]
        cursor = _Cursor(after=items[-1].position if items else at.after, undated=end)
        has_more = len(found) > len(items) or end < len(self._undated)
        return self._totals.model_copy(
            update={
                "items": [explained(it, self.say) for it in items],
                "next": cursor_of(cursor.model_dump_json()) if has_more else None,
                "undated": self._undated[at.undated : end],
            }
        )

    def calendar(self, name: str, feed: UUID | None = None) -> bytes:
        if len(found := self._following(None, MAX_DEADLINES + 1)) > MAX_DEADLINES:
            raise TooLarge(f"A calendar holds at most {MAX_DEADLINES:,} deadlines. Choose a shorter range.")
        return as_ics(name, found, self._undated, self.say, (feed, self._dates.today) if feed else None)

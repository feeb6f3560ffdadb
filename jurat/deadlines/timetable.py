"""Rolls one contract's term through its renewals, and takes off its notice."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY, PERIOD, add_period, last_day, month_end
from jurat.capabilities.key_terms.terms import EVERGREEN, Renewal, TermDetail
from jurat.deadlines.business_days import business_days_before
from jurat.deadlines.items import KINDS, Kind
from jurat.register.items import RegisterItem, RegisterTerm
from jurat.text.periods import days_in

YEAR = timedelta(days=366)
_ENDLESS = date.max.toordinal()
"""More terms than the calendar has room for."""
_MOST_BUSINESS_DAYS = 400


def shifted(day: date, by: timedelta) -> date:
    """Adds days, stopping at the calendar's first and last."""
    return date.fromordinal(min(max(day.toordinal() + by.days, 1), date.max.toordinal()))


def _day_of(term: RegisterTerm) -> date | None:
    return date.fromisoformat(term.value) if isinstance(term.value, str) else None


def period_of(value: object) -> str | None:
    """Returns a term's value if it is a period that lasts."""
    return value if isinstance(value, str) and PERIOD.fullmatch(value) and days_in(value) else None


@dataclass(frozen=True, order=True)
class Occurrence:
    """One deadline, before it is put into words."""

    day: date
    document: str
    rank: int
    term: int
    """The term that it belongs to: 0 for the initial one, and then each renewal."""
    timetable: "Timetable" = field(compare=False)

    @property
    def kind(self) -> Kind:
        return KINDS[self.rank]

    @property
    def position(self) -> tuple[date, str, int, int]:
        """Its place in a list."""
        return self.day, self.document, self.rank, self.term


class Timetable:
    """A contract's deadlines. Each is computed from the initial term's end, so that no error adds up."""

    def __init__(
        self, item: RegisterItem, id: UUID, aliases: frozenset[UUID] = frozenset(), *, is_draft: bool = False
    ) -> None:
        """`id` outlasts a rename. `aliases` has every document that is, or was, part of the contract."""
        self.item, self.id, self.aliases = item, id, aliases | {id}
        self.is_draft = is_draft
        self.start = _day_of(item.effective_date)
        self.expiry = None if item.status == "pending" else _day_of(item.expiry_date)
        self.is_automatic = item.renewal.value == Renewal.AUTOMATIC
        self.limits = item.renewal.detail or TermDetail()
        self.counting = item.renewal_notice.detail or TermDetail()
        self.place = str(item.governing_law.value or "")
        length, detail = period_of(item.renewal_term.value), item.renewal_term.detail
        self.lengths = (detail and detail.lengths) or (length and (length, length)) or None
        self.notice = period_of(self.counting.notice or item.renewal_notice.value)
        is_too_long = self.counting.business_days and days_in(self.notice or "") > _MOST_BUSINESS_DAYS
        if is_too_long or self.counts_from_another_day:
            self.notice = None
        initial = period_of(item.initial_term.value)
        self.runs_from_start = bool(
            self.start and initial and self._after(self.start, initial, 1) == self.expiry
        )
        self.last_term = self._last_term()

    @property
    def counts_from_another_day(self) -> bool:
        """Whether the notice is counted back from some other day than a term's last."""
        if self.counting.counts_from == "year_end" and self.expiry:
            return not all(f"{self.whole_end_of(it):%m-%d}" == "12-31" for it in range(3))
        return self.counting.counts_from != "term_end"

    @staticmethod
    def _after(first: date, period: str, times: int) -> date:
        try:
            return last_day(first, period, times)
        except (ValueError, OverflowError):
            return date.max

    def _final_day(self) -> date:
        """Returns the day beyond which the contract says that it does not run."""
        if period := period_of(self.limits.ends_by):
            return self._after(self.start, period, 1) if self.start else date.max
        final = date.fromisoformat(self.limits.ends_by) if self.limits.ends_by else date.max
        # An amendment or a person has since extended it.
        return final if self.expiry and final > self.expiry else date.max

    def _last_term(self) -> int:
        if not (self.expiry and self.is_automatic and self.lengths):
            return 0
        terms = range(min(self.limits.most_renewals or _ENDLESS, _ENDLESS))
        return bisect_left(terms, self._final_day(), key=self.end_of) if self.limits.ends_by else len(terms)

    def whole_end_of(self, term: int) -> date:
        """Returns a term's last day, counted from the day after the initial term."""
        assert self.expiry
        if not (term and self.lengths):
            return self.expiry
        (first, later), anchor = self.lengths, shifted(self.expiry, ONE_DAY)
        if first == later:
            return self._after(anchor, first, term)
        return self._after(shifted(self._after(anchor, first, 1), ONE_DAY), later, term - 1)

    def end_of(self, term: int) -> date:
        end = self.whole_end_of(term)
        if not term:
            return end
        # A month from 31 January ends on 28 February, and the next on 30 or 31 March.
        is_in_months = all(
            str(it)[-1] in "YM" for it in (self.item.initial_term.value, *(self.lengths or ()))
        )
        if self.runs_from_start and self.start and self.start.day > 28 and is_in_months and end < date.max:
            end = end.replace(day=min(end.day, self.start.day - 1)) if end == month_end(end) else end
        return min(end, self._final_day())

    def renews_after(self, term: int) -> bool:
        return self.is_automatic and (term < self.last_term or not self.lengths)

    def surely_renews_after(self, term: int) -> bool:
        is_doubtful = self.limits.is_conditional or (term and self.limits.may_renew_once)
        return self.renews_after(term) and not is_doubtful

    @property
    def goes_on_for_good(self) -> bool:
        return self.is_automatic and self.item.renewal_term.value == EVERGREEN

    @property
    def kinds(self) -> list[Kind]:
        if not self.expiry:
            return []
        if not (self.notice or self.named_day(0)) or self.item.renewal.value in (None, Renewal.NONE):
            return ["expiry"]
        kinds: list[Kind] = ["notice" if self.is_automatic else "option", "expiry"]
        return ["window", *kinds] if period_of(self.counting.earliest_notice) else kinds

    def at(self, kind: Kind, term: int) -> Occurrence:
        day = self.end_of(term)
        if kind == "window" and day < date.max:
            day = self._before(day, self.counting.earliest_notice or "")
        elif kind != "expiry" and day < date.max:
            counted = self.notice and shifted(
                self._before(day, self.notice), -ONE_DAY * self.counting.clear_days
            )
            day = min(counted or day, self.named_day(term) or day)
        return Occurrence(day, self.item.document, KINDS.index(kind), term, self)

    def named_day(self, term: int) -> date | None:
        """Returns the day by which the clause itself wants notice for a term, if it names one."""
        named, end = self.counting.notice_by, self.end_of(term)
        if named and self.names_a_day_each_year:
            years = range(end.year, max(end.year - 2, 0), -1)
            return next((day for it in years if (day := date.fromisoformat(f"{it:04}-{named}")) <= end), None)
        return date.fromisoformat(named) if named and not term and named <= end.isoformat() else None

    @property
    def names_a_day_each_year(self) -> bool:
        return (self.counting.notice_by or "").count("-") == 1

    def _before(self, day: date, period: str) -> date:
        try:
            if self.counting.business_days and period.endswith("D"):
                return business_days_before(day, days_in(period), self.place)
            return add_period(day, period, -1)
        except (ValueError, OverflowError):
            return date.min

    def of_term(self, term: int) -> list[Occurrence]:
        return [self.at(kind, term) for kind in self.kinds if term < self._count(kind)]

    def _count(self, kind: Kind) -> int:
        """Returns how many terms have a deadline of this kind. The last has no renewal to stop."""
        if kind != "expiry" and not (self.notice or self.names_a_day_each_year):
            return 1
        is_last_idle = kind != "expiry" and self.is_automatic and not self.renews_after(self.last_term)
        return self.last_term + 1 - is_last_idle

    def between(self, kind: Kind, start: date, end: date = date.max) -> Iterator[Occurrence]:
        """Yields the deadlines of one kind from `start` to `end`, in order."""
        terms = range(self._count(kind) if kind in self.kinds else 0)
        for term in terms[bisect_left(terms, start, key=lambda it: self.at(kind, it).day) :]:
            if (found := self.at(kind, term)).day > end or (term and found.day == date.max):
                return
            yield found

    def next_from(self, start: date, end: date = date.max) -> list[Occurrence]:
        """Returns the first deadline of each kind from `start` to `end`, in order."""
        return sorted(filter(None, (next(self.between(kind, start, end), None) for kind in self.kinds)))

    def has_ended_before(self, day: date) -> bool:
        is_final = self.expiry and not self.renews_after(self.last_term)
        return bool(is_final and self.end_of(self.last_term) < day)

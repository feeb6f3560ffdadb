"""Works out the day that a phrase such as "the third anniversary of the Effective Date" stands for."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Protocol

from jurat.capabilities.key_terms.date_arithmetic import ONE_DAY, add_period, month_end
from jurat.capabilities.key_terms.marked_text import DATE, UNKNOWN, value_of
from jurat.capabilities.key_terms.working import Wording
from jurat.capabilities.tasks import Span
from jurat.text.numerals import ORDINALS


@dataclass(frozen=True)
class WorkedDate:
    day: date | None
    spans: tuple[Span, ...] = ()
    steps: tuple[str, ...] = ()
    """The working or, with no day, the reason."""

    def citing(self, *spans: Span) -> "WorkedDate":
        return WorkedDate(self.day, (*spans, *self.spans), self.steps)

    def then(self, day: date | None, step: str) -> "WorkedDate":
        """Returns the day that one more step of working leads to."""
        return WorkedDate(day, self.spans, (*self.steps, step))


class NamedDates(Protocol):
    """The dates that a phrase may refer to."""

    say: Wording

    def agreement(self) -> WorkedDate: ...
    def signature(self) -> WorkedDate: ...
    def named(self, name: str) -> WorkedDate: ...


ITSELF = r"(?:this (?:[\w-]+ ){0,4}?|the )(?:agreement|contract|lease|amendment|order form|m?nda|deed)\b"
_FILLER = re.compile(
    r"(?: |,|\b(?:on|upon|as of|as from|as at|at|from|beginning|with effect from|and including"
    r"|this(?= (?:the )?<)|midnight"
    r"|the(?= <)|the (?:day|date) of(?= <)|(?:the )?close of business|noon|(?:the )?end of (?:the )?day)\b"
    r"|\d\d?:\d\d(?::\d\d)? ?(?:[ap]\.? ?m\b\.?)?(?:,? (?:[a-z]+ ){1,3}time\b| [ecmp][sd]?t\b)?|[:：于自从]"
    r"|即)*"
)
_LITERAL = re.compile(rf"{DATE}|<\?>|(?:this |the )?day of\b|年 ?月 ?日")
_WRITTEN = (
    "first|above|written|set forth|set out|stated|listed|mentioned|shown|noted|indicated|specified|herein"
)
_OWN = re.compile(
    rf"(?:the )?(?:date|day)(?: and year)?(?: hereof|(?: (?:as |of )?(?:{_WRITTEN})){{0,4}}"
    rf" (?:above|hereinabove|at the (?:top|head|beginning)|in the preamble|on the (?:first|cover) page)"
    rf"(?: written)?"
    rf"| first (?:{_WRITTEN})| of {ITSELF})|(?:the )?(?:agreement|contract) date|{ITSELF}(?! effective)"
    r"|the (?:date|day) (?:on which |when |that )?(?:it|this \w+) (?:is|was) (?:made|dated|entered into)"
    r"|its date|today|hereof|即日"
)
_SIGNING = re.compile(
    r"(?:the )?(?:(?:last|later|latest|final) (?:of the (?:two )?)?)?(?:"
    r"(?:dates?|day) (?:(?:of|on|upon|as of|which|that|when|it|is|was|has|have|been|the|its|their|last|final"
    rf"|full|fully|duly|actual|both|all|part(?:y|ies)|party's|beneath|parties'|{ITSELF}) )*"
    r"(?:execut\w+|sign(?:ed|s|ing|atures?)?\b)(?: acceptance)?"
    r"|(?:execution|signing|signature) dates?|(?:dates?|day) (?:(?:last|written|set forth|shown"
    r"|indicated) )*below"
    r"|(?:(?:its|full|due|mutual|last|when|once|being|it is|both|all|parties|have) )*(?:execution|signing"
    r"|signature|signed"
    r"|executed)\b)"
    rf"(?! of (?!{ITSELF}|(?:the )?(?:last|later|second|both|all|each|a party|part|authori)))"
    r"|(?:本?(?:合同|协议)|经|甲乙|双方|各方|法定代表人|负责人|或者?|其|授权代表|委托代理人|、|正式"
    r"|最后一方)*"
    r"(?:签订|签署|签字|签名|签章|盖章|订立|签约)[^，。；<]{0,16}?(?:之日|日期?|后|时|(?=生效))"
)
_NAMED = re.compile(
    r"(?:(?:the|its|such) )?((?:(?!(?:the|an?|of|on|such|that|said)\b)[\w-]+ ){1,4}?date|effectivedate)\b"
    r"|(?:本?(?:合同|协议))?([一-鿿]{2,6}?)之?日期?"
)
_GIVES_ITS_VALUE = re.compile(rf"(?: of| is|,? being| ?\(即?|[,，]即)? ?(?={DATE})")
_OF_ANOTHER_THING = re.compile(
    r" of (?:the |such |any |its )?(?:terminat|expir)|"
    r",? (?:(?:of and )?as (?:that term is )?defined in|of|under) the (?:[\w-]+ ){1,4}(?:agreement|contract"
    r"|lease)"
)
_SAME = re.compile(r"(?:such|that|said) (?:date|day)|thereof|thereafter|then\b")

_DEEPEST = 4
_LAST_YEAR = 3000
_RANK = "|".join(ORDINALS)
_AFTER = r"(?:after|from|following)"
_ANNIVERSARY = re.compile(
    rf"(?:the )?(?:(?P<rank>{_RANK})|(?P<count>\d\d?) ?(?:st|nd|rd|th)|<(?P<period>P\d{{1,3}}[YM])>)"
    r"(?: year| annual| yearly)?[ -]anniversary(?: date)?(?: (?:of|from|following|after))?"
)
_OFFSET = re.compile(
    r"(?:(?:the|a|that) (?:date|day) (?:(?:that|which) (?:is|falls) |falling )?)?"
    rf"<(?P<period>P\d{{1,4}}[YMWD])> (?:{_AFTER}|(?P<before>before|prior to))"
)
_ADJACENT = re.compile(
    r"the (?:day|date) (?:immediately )?(?:after|following|(?P<before>before|prior to|preceding))"
)
_MONTH_END = re.compile(r"the (?:last day|end) of the (?:calendar )?month(?: in which| of)?")
_NEXT_MONTH = re.compile(
    r"the first day of the (?:first |next )?(?:full )?(?:calendar )?month (?:after|following)"
)
_YEAR_END = re.compile(
    r"(?:december 31(?:st)?|(?:the )?31(?:st)? (?:of )?december|the (?:last day|end))(?: of| in|,)? "
    rf"(?:(?:the )?(?:calendar )?(?:year )?(?P<year>(?:19|20)\d\d)\b|(?:the|that) (?:(?P<rank>{_RANK}) )?"
    r"(?:(?P<next>next|following) |(?P<same>current|same) )?(?:calendar )?year"
    r"(?P<after> (?:after|following))?(?: in which| of)?)"
    r"|(?:(?P<han>(?:19|20)\d\d)年|(?P<coming>[次翌])年|当年)(?:年?[底末]|12月31日)"
)
_EITHER = re.compile(
    r"the (?:(?P<latest>lat(?:er|est))|earli(?:er|est)|first)(?: to occur)?(?: of)?(?: the following)?:?"
)
_OR = re.compile(r"[^<]{0,40}?[,;]? (?:or|and)\b")
_NEXT_DAY = re.compile(r"[之的]?[次翌]日")
_PHRASE_START = re.compile(r"<|\b(?:the|upon|when|date)\b|[自于]")


class DateReader:
    """Reads the date phrases of one marked passage."""

    def __init__(self, text: str, dates: NamedDates, start: Callable[[], WorkedDate]) -> None:
        """`start` gives the date that "thereafter" and "such date" refer to."""
        self._text, self._dates, self._start, self._say = text, dates, start, dates.say
        self._depth = 0

    def at(self, place: int) -> tuple[WorkedDate, int] | None:
        """Returns the date of the phrase at a place and where the phrase ends, or None if none is there."""
        filler = _FILLER.match(self._text, place)
        place = filler.end() if filler else place
        found = self._derived(place) or self._either(place) or self._plain(place)
        if found and (next_day := _NEXT_DAY.match(self._text, found[1])):
            return self._moved(found[0], "P1D"), next_day.end()
        return found

    def all(self) -> Iterator[tuple[WorkedDate, int]]:
        """Yields each phrase of the passage, with its end."""
        reached = 0
        for start in _PHRASE_START.finditer(self._text):
            if start.start() >= reached and (found := self.at(start.start())):
                reached = found[1]
                yield found

    def unfixed(self) -> WorkedDate:
        return WorkedDate(None, steps=(self._say("event"),))

    def _plain(self, place: int) -> tuple[WorkedDate, int] | None:
        text = self._text
        if match := _LITERAL.match(text, place):
            if match[0] == UNKNOWN or match[0][0] != "<":
                return WorkedDate(None, steps=(self._say("blank"),)), match.end()
            return WorkedDate(date.fromisoformat(value_of(match[0]))), match.end()
        if match := _SIGNING.match(text, place):
            return self._dates.signature(), match.end()
        if match := _OWN.match(text, place):
            return self._dates.agreement(), match.end()
        if match := _SAME.match(text, place):
            return self._start(), match.end()
        if match := _NAMED.match(text, place):
            # "The Commencement Date of 1 May 2026" gives its own value.
            if stated := _GIVES_ITS_VALUE.match(text, match.end()):
                return self._plain(stated.end())
            if _OF_ANOTHER_THING.match(text, match.end()):
                return self.unfixed(), match.end()
            return self._dates.named(match[1] or f"{match[2]}日"), match.end()
        return None

    def _derived(self, place: int) -> tuple[WorkedDate, int] | None:
        text = self._text
        if match := _ANNIVERSARY.match(text, place):
            years = ORDINALS.index(match["rank"]) + 1 if match["rank"] else match["count"]
            base, end = self._base(match.end(), is_optional=match[0].endswith(("anniversary", "date")))
            return self._moved(base, match["period"] or f"P{years}Y"), end
        if match := _OFFSET.match(text, place) or _ADJACENT.match(text, place):
            base, end = self._base(match.end())
            return self._moved(
                base, match.groupdict().get("period", "P1D"), -1 if match["before"] else 1
            ), end
        if match := _MONTH_END.match(text, place):
            base, end = self._base(match.end())
            return self._then(base, month_end, "month_end"), end
        if match := _NEXT_MONTH.match(text, place):
            base, end = self._base(match.end())
            return self._then(base, lambda day: month_end(day) + ONE_DAY, "next_month"), end
        if match := _YEAR_END.match(text, place):
            return self._year_end(match)
        return None

    def _year_end(self, match: re.Match[str]) -> tuple[WorkedDate, int]:
        if year := match["year"] or match["han"]:
            return WorkedDate(date(int(year), 12, 31)), match.end()
        is_later = bool(match["next"] or match["after"] or match["coming"])
        base, end = self._base(match.end(), is_optional=not match[0].endswith(("which", " of")))
        # "The end of the third year" is a year of the contract, not of the calendar.
        is_calendar = "calendar" in match[0] or "the end" not in match[0]
        if not base.day or (match["rank"] and not (is_later and is_calendar)):
            return (self.unfixed() if base.day else base), end
        years = ORDINALS.index(match["rank"]) + 1 if match["rank"] else is_later
        day = date(base.day.year + years, 12, 31)
        return base.then(day, self._say("year_end", day.year, day)), end

    def _either(self, place: int) -> tuple[WorkedDate, int] | None:
        if not (match := _EITHER.match(self._text, place)) or _SIGNING.match(self._text, place):
            return None
        first = self.at(match.end())
        between = _OR.match(self._text, first[1]) if first else None
        second = self.at(between.end()) if between else None
        if not (first and second and first[0].day and second[0].day):
            return (self.unfixed(), match.end()) if " of" in match[0] else None
        day = (max if match["latest"] else min)(first[0].day, second[0].day)
        steps = (
            *first[0].steps,
            *second[0].steps,
            self._say("latest" if match["latest"] else "earliest", day),
        )
        return WorkedDate(day, (*first[0].spans, *second[0].spans), steps), second[1]

    def _base(self, place: int, *, is_optional: bool = False) -> tuple[WorkedDate, int]:
        self._depth += 1
        found = self.at(place) if self._depth <= _DEEPEST else None
        self._depth -= 1
        return found or (self._start() if is_optional else self.unfixed(), place)

    def _moved(self, base: WorkedDate, period: str, times: int = 1) -> WorkedDate:
        if not base.day:
            return base
        day = add_period(base.day, period, times)
        if not _LAST_YEAR / 2 < day.year < _LAST_YEAR:
            return self.unfixed()
        return base.then(day, self._say("after" if times > 0 else "before", base.day, period, day))

    def _then(self, base: WorkedDate, move: Callable[[date], date], sentence: str) -> WorkedDate:
        if not base.day:
            return base
        day = move(base.day)
        return base.then(day, self._say(sentence, day))

"""The dates that follow from a contract's words."""

import random
from datetime import date, timedelta
from itertools import islice, pairwise
from uuid import uuid4

import pytest
from dateutil.relativedelta import relativedelta

from jurat.deadlines.explanations import explained, undated
from jurat.deadlines.timetable import Timetable
from jurat.deadlines.wording import DeadlineWords
from tests.deadlines.contracts import timetable_of

TODAY, DAY = date(2027, 1, 4), timedelta(1)
YEAR = "This Agreement starts on the Effective Date and continues for one year. "
UNLESS = f"{YEAR}It renews automatically for successive one-year terms unless either party gives "
SIXTY = f"{UNLESS}written notice at least 60 days before the end of the then-current term."


def english(term, start="14 September 2026"):
    return (
        f'SERVICES AGREEMENT\n\nThis Agreement is made on {start} (the "Effective Date") between Alder Ltd'
        f' ("Supplier") and Birch Inc. ("Customer").\n\n1. Services. Supplier shall provide the services.\n\n'
        f"2. Term. {term}\n\n3. Law. This Agreement is governed by the laws of England and Wales.\n"
    )


def chinese(renewal):
    return (
        "服务合同\n\n甲方：杭州青禾科技有限公司\n乙方：上海远帆物流有限公司\n\n第一条 乙方提供仓储服务。\n\n"
        f"第二条 合同期限\n本合同有效期一年，自2026年10月11日起至2027年10月10日止。{renewal}\n\n"
        "第三条 本合同适用中华人民共和国法律。\n"
    )


def amendment(point):
    return (
        "AMENDMENT NO. 1\n\nThis Amendment is made on 1 March 2027 between Alder Ltd and Birch Inc. and"
        f" amends the Services Agreement dated 14 September 2026.\n\n1. {point}\n"
    )


def days_of(timetable, kind, most=3):
    return [str(it.day) for it in islice(timetable.between(kind, date.min), most)]


def lack_of(timetable):
    return undated(timetable, TODAY, DeadlineWords())


@pytest.mark.parametrize(
    ("text", "days", "working"),
    [
        (english(SIXTY), ["2027-07-15", "2028-07-15"], "60 days before 2027-09-13 is 2027-07-15"),
        # The last Monday of August is a bank holiday.
        (english(f"{UNLESS}20 business days' notice."), ["2027-08-13", "2028-08-15"], "public holidays"),
        (english(f"{UNLESS}14 clear days' notice."), ["2027-08-29", "2028-08-29"], "no business day"),
        (english(f"{UNLESS}notice by 30 June in any year."), ["2027-06-30", "2028-06-30"], "wants notice by"),
        (english(f"{UNLESS}sixty (90) days' notice."), ["2027-06-15", "2028-06-15"], "more than one period"),
        (
            english(f"{UNLESS}notice between 90 and 60 days before expiry."),
            ["2027-07-15", "2028-07-15"],
            "from 2027-06-15 to 2027-07-15",
        ),
        (
            english(f"{UNLESS}notice 30 days before the end of the term, or Supplier 180 days before."),
            ["2027-03-17", "2028-03-17"],
            "more than one period",
        ),
        (
            english(f"{UNLESS}notice within 60 days prior to the end of the term."),
            ["2027-07-15", "2028-07-15"],
            "fits both readings",
        ),
        (
            english(f"{UNLESS}3 months' notice before the end of the calendar year.", "1 January 2027"),
            ["2027-09-30", "2028-09-30"],
            "3 months before 2027-12-31",
        ),
        (
            english(
                f"{YEAR}It then renews automatically for two years, and thereafter for successive one-year"
                " periods, unless either party gives 3 months' notice."
            ),
            ["2027-06-13", "2029-06-13"],
            "3 months before",
        ),
        (
            english(f"{YEAR}Thereafter it continues until terminated by either party on 3 months' notice."),
            ["2027-06-13"],
            "no fixed term",
        ),
        (
            english(
                f"{YEAR}It renews automatically for one year (but can only be renewed once) unless either"
                " party gives 30 days' notice."
            ),
            ["2027-08-14"],
            "30 days before",
        ),
        (
            chinese("任何一方如不续约，应于期满前三十日书面通知对方，否则本合同自动续期一年，续期次数不限。"),
            ["2027-09-10", "2028-09-10"],
            "30 days before",
        ),
        (
            chinese("除非一方于每年6月30日前书面通知对方不再续约，本合同每年自动续期一年。"),
            ["2027-06-30", "2028-06-30"],
            "wants notice by",
        ),
    ],
)
def test_the_last_day_for_notice(text, days, working):
    timetable = timetable_of(text)
    assert days_of(timetable, "notice", 2) == days
    assert working in explained(timetable.at("notice", 0), DeadlineWords()).working


def test_business_days_in_china_leave_out_the_national_holiday():
    timetable = timetable_of(chinese("期满后每次自动续展一年，除非一方提前10个工作日书面通知对方不再续展。"))
    # Ten weekdays back from Sunday 10 October is 27 September.
    assert date(2027, 9, 17) <= timetable.at("notice", 0).day < date(2027, 9, 24)


@pytest.mark.parametrize(
    ("term", "correct"),
    [
        (f"{UNLESS}notice at least [***] days before the end of the term.", "renewal_notice"),
        (f"{UNLESS}notice at least 30 days before the start of the last quarter.", "renewal_notice"),
        (f"{UNLESS}notice at least 3 months before the end of the calendar year.", "renewal_notice"),
        (
            f"{YEAR}It renews automatically each year. Either may end it for breach on notice.",
            "renewal_notice",
        ),
        (SIXTY.replace("the Effective Date", "the Go-Live Date"), "expiry_date"),
        (
            "This Agreement shall come into force on the Effective Date, remain effective throughout the"
            " Initial Term, and be extended automatically for a period of 12 months unless either party gives"
            " 65 days' notice.",
            "expiry_date",
        ),
    ],
)
def test_a_notice_that_cannot_be_worked_out_has_no_date_and_says_what_to_correct(term, correct):
    timetable = timetable_of(english(term))
    assert days_of(timetable, "notice") == []
    assert lack_of(timetable).status == "unknown" and correct in lack_of(timetable).correct


def test_only_a_notice_to_renew_dates_an_option():
    option = f"{YEAR}Customer may renew this Agreement for one further year"
    timely = timetable_of(english(f"{option} by giving notice at least 90 days before it expires."))
    assert (days_of(timely, "option"), days_of(timely, "expiry")) == (["2027-06-15"], ["2027-09-13"])
    lease = timetable_of(chinese("乙方要求续约的，应于合同期限届满前三个月书面通知甲方。"))
    assert days_of(lease, "option") == ["2027-07-10"] and lack_of(lease) is None
    ending = f"{option}. During a renewal term either party may terminate on 60 days' notice."
    assert days_of(timetable_of(english(ending)), "option") == []


@pytest.mark.parametrize(
    "term",
    [
        "This Agreement continues until terminated by either party on 90 days' notice.",
        "The term of this Agreement shall commence on the Effective Date and extend for three years"
        " thereafter, with an automatic renewal for an indefinite period of time.",
        f"{YEAR}Thereafter, this Agreement shall automatically continue in effect until either party gives"
        " six months' notice.",
    ],
)
def test_an_evergreen_contract_is_listed_as_having_no_end(term):
    timetable = timetable_of(english(term))
    assert lack_of(timetable).status == "open_ended" and len(days_of(timetable, "expiry")) <= 1


def test_a_stated_end_is_kept_whatever_day_the_term_starts_on():
    term = SIXTY.replace("for one year", "until 30 June 2030")
    assert days_of(timetable_of(english(term, "29 January 2027")), "expiry", 2) == [
        "2030-06-30",
        "2031-06-30",
    ]


def test_renewals_stop_where_the_clause_says():
    renews = f"{YEAR}It renews automatically for "
    twice = timetable_of(
        english(f"{renews}up to two further terms of one year unless 90 days' notice is given.")
    )
    assert days_of(twice, "expiry", 9) == ["2027-09-13", "2028-09-13", "2029-09-13"]
    assert len(days_of(twice, "notice", 9)) == 2 and twice.has_ended_before(date(2029, 9, 14))
    capped = timetable_of(english(f"{renews}successive one-year terms, but not beyond 31 December 2028."))
    assert days_of(capped, "expiry", 9) == ["2027-09-13", "2028-09-13", "2028-12-31"]


@pytest.mark.parametrize(
    ("point", "notices", "expiries"),
    [
        ("The term is extended by six months.", ["2028-01-13", "2029-01-12"], ["2028-03-13", "2029-03-13"]),
        (
            'In Section 2, "60 days" is replaced with "120 days".',
            ["2027-05-16", "2028-05-16"],
            ["2027-09-13", "2028-09-13"],
        ),
        ("The Agreement shall no longer renew automatically.", [], ["2027-09-13"]),
    ],
)
def test_an_amendment_moves_the_dates(point, notices, expiries):
    timetable = timetable_of(english(SIXTY), amendment(point))
    assert (days_of(timetable, "notice", 2), days_of(timetable, "expiry", 2)) == (notices, expiries)
    assert "1.txt amends" in explained(timetable.at("expiry", 0), DeadlineWords()).working


def test_an_amendment_that_ends_the_contract_puts_its_dates_in_doubt():
    timetable = timetable_of(english(SIXTY), amendment("The Agreement is terminated from 30 April 2027."))
    assert "may have ended" in lack_of(timetable).reason
    assert "may have ended" in explained(timetable.at("notice", 0), DeadlineWords()).working


def test_terms_follow_each_other_and_no_notice_is_late_for_any_start_and_periods():
    chance, item = random.Random(18), timetable_of(english(SIXTY)).item
    ends = [date(2024, month, 1) - DAY * back for month in range(1, 13) for back in range(4)]
    for start in ends + [date(2020, 1, 1) + DAY * chance.randrange(3000) for _ in range(100)]:
        first, later = chance.choice([1, 6, 12, 36]), chance.choice([1, 3, 12, 24])
        count, unit = chance.choice([(15, "days"), (90, "days"), (1, "months"), (6, "months")])
        anniversary = start + relativedelta(months=first)
        expiry = anniversary - DAY * (anniversary.day == start.day)
        values = {
            "effective_date": str(start),
            "initial_term": f"P{first}M",
            "expiry_date": str(expiry),
            "renewal_term": f"P{later}M",
            "renewal_notice": f"P{count}{unit[0].upper()}",
        }
        terms = {
            name: getattr(item, name).model_copy(update={"value": it, "detail": None})
            for name, it in values.items()
        }
        timetable = Timetable(item.model_copy(update=terms), uuid4())
        found = [timetable.end_of(term) for term in range(50)]
        assert found[0] == expiry and all(a < b for a, b in pairwise(found))
        for term, end in enumerate(found):
            # However many renewals have passed, a term ends on the eve of the start's day of the month.
            next_start = start + relativedelta(months=first + later * term)
            assert end == next_start - DAY * (next_start.day == start.day), (values, term)
            assert timetable.at("notice", term).day == end - relativedelta(**{unit: count})
        since = found[20] - DAY * chance.randrange(28)
        assert [it.day for it in timetable.between("expiry", since, found[30])] == found[20:31]


def test_a_notice_that_is_too_late_for_the_next_renewal_names_the_one_that_it_stops():
    def titles(notice):
        timetable = timetable_of(english(SIXTY.replace("60 days", notice)))
        return [explained(timetable.at("notice", term), DeadlineWords()).title for term in (0, 1)]

    plain = "Last day for notice to stop the renewal"
    assert titles("60 days") == [plain, plain]
    assert titles("12 months") == [plain, f"{plain} after 2028-09-13"]

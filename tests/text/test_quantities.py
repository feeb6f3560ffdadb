from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jurat.knowledge.parsing.numerals import spell
from jurat.text.amounts import find_amount_mismatches, find_amounts
from jurat.text.characters import fold
from jurat.text.dates import find_dates
from jurat.text.numerals import find_numbers, plain
from jurat.text.periods import days_in, find_period_mismatches, find_periods

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def values(mentions):
    return " | ".join(mention.value for mention in mentions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("made this 1st day of March, 2024", "2024-03-01"),
        ("the twenty-first day of June 2023", "2023-06-21"),
        ("from Sept. 3, 2021 to 4\nOctober 2022", "2021-09-03 | 2022-10-04"),
        ("in March 2024, and on 2024-04-02", "2024-03 | 2024-04-02"),
        ("二〇二四年三月一日至２０２５年１２月３１日", "2024-03-01 | 2025-12-31"),
        ("2024 年 3 月", "2024-03"),
        ("03/04/2024; 3/4/26; clause 1.2.10; part 10-12-14", ""),
        ("7/15/26, and then 3/4/27", "2026-07-15 | 2027-03-04"),
        ("29/3/98 or 15-Jul-26", "1998-03-29 | 2026-07-15"),
        ("the 20t h day of December 2018 and June 1. 2012", "2018-12-20 | 2012-06-01"),
        ("03/04/2024 and 25/04/2024", "2024-04-03 | 2024-04-25"),
        ("03/04/2024 and 04/25/2024", "2024-03-04 | 2024-04-25"),
        ("30 February 2024; clause 1.2.2024.5; the Act of 1934", ""),
    ],
)
def test_dates(text, expected):
    assert values(find_dates(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5000 USD, £2.5 million, €3m or HK$1,200.50.", "5000 USD | 2500000 GBP | 3000000 EUR | 1200.5 HKD"),
        ("Fifty Thousand Dollars ($50,000.00)", "50000 USD"),
        ("ten Canadian dollars ($10)", "10 CAD"),
        ("one and one-half percent (1.5%) or 4 per cent", "1.5% | 4%"),
        ("人民币伍拾万元整（¥500,000.00）", "500000 CNY"),
        ("120万元（大写：壹佰贰拾万元整），另付3.5万美元", "1200000 CNY | 35000 USD"),
        ("壹仟零伍元陆角柒分", "1005.67 CNY"),
        ("万分之五、百分之零点五、3‰、３０％", "0.05% | 0.5% | 0.3% | 30%"),
        ("€ 10 000, EUR 250.000,00 or 12\u202f500,5 €", "10000 EUR | 250000 EUR | 12500.5 EUR"),
        ("CHF 1'250.50; Rs. 5,00,000; Rs.2 lakh", "1250.5 CHF | 500000 INR | 200000 INR"),
        (
            "3万5千元、1亿2000万元、3万5000元、一万亿元",
            "35000 CNY | 120000000 CNY | 35000 CNY | 1000000000000 CNY",
        ),
        (
            "$1.5m, £2 bn, $.50, $1.125 a share, 1,5 %",
            "1500000 USD | 2000000000 GBP | 0.5 USD | 1.125 USD | 1.5%",
        ),
        ("page 12\n500 EUR", "500 EUR"),
        ("500 pounds of flour, 30 days, one-half of one percent, 第一单元", ""),
    ],
)
def test_amounts(text, expected):
    assert values(find_amounts(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("thirty (30) days, a two-year term, 10 Business Days, 48 hours", "P30D | P2Y | P10D | PT48H"),
        ("one hundred and eighty days or 1.5 years", "P180D | P18M"),
        ("三十日内，两年，6个月，十五个工作日，半年", "P30D | P2Y | P6M | P15D | P6M"),
        ("2024年3月1日，二〇二四年三月一日，每月5日，第三年", ""),
        ("thirty (60) days", ""),
        ("two one-year terms, two five (5) year terms, one further year", "P1Y | P5Y | P1Y"),
        ("2 1/2 years, 1½ years, 30,60 days", ""),
    ],
)
def test_periods(text, expected):
    assert values(find_periods(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "EUR 1.250",
        "$250.000",
        "$10 200",
        "$1000 000",
        "$1, 000",
        "$1,23,4",
        "$1-2 million",
        "$2½ million",
        "Tier 1 500 EUR",
        "人民币3万5",
        "三万五元",
        "1 1/2%",
        "$" + "9" * 40,
    ],
)
def test_an_amount_that_cannot_be_told_is_left_out(text):
    assert find_amounts(text) == []


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("one hundred and twenty-five", 125),
        ("seventeen", 17),
        ("2.5 million", 2_500_000),
        ("３万", 30_000),
        ("壹万贰仟零伍拾", 12_050),
        ("二〇二六", 2026),
        ("1.2.3", None),
    ],
)
def test_a_number_is_the_same_however_it_is_written(written, value):
    assert [it.value for it in find_numbers(fold(written))] == [value]


@seeded
@given(
    st.integers(0, 10**13),
    st.sampled_from([",.", ".,", " ,", "\xa0,", " .", "'."]),
    st.sampled_from(["€{}", "EUR {}", "{} euros"]),
)
def test_a_sum_is_the_same_with_any_separators(cents, marks, form):
    value = Decimal(cents) / 100
    written = form.format(f"{value:,.2f}".translate(str.maketrans(",.", marks)))
    (found,) = find_amounts(text := f"The fee is {written}, due now.")
    assert (text[found.start : found.end], found.value) == (written, f"{plain(value)} EUR")


@seeded
@given(st.integers(1, 9999), st.integers(1, 9999), st.integers(1, 9999))
def test_a_chinese_sum_is_the_same_in_digits_and_in_characters(high, middle, low):
    for style in ("decimal", "chineseLegalSimplified"):
        a, b, c = ("零" * (it < 1000) + spell(it, style) for it in (high, middle, low))
        assert values(find_amounts(f"{a.lstrip('零')}亿{b}万{c}元")) == f"{high}{middle:04}{low:04} CNY"


@seeded
@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["%d %B %Y", "%b. %d, %Y", "%Y-%m-%d", "%Y年%m月%d日"]),
)
def test_a_date_is_the_same_in_any_form(day, form):
    assert values(find_dates(f"on {day.strftime(form)}.")) == day.isoformat()


@settings(seeded, max_examples=300)
@given(
    st.lists(
        st.sampled_from([*"0159.,，' \n$€%/万千五零点元年月日天m-", "000", "one ", " days", "million"])
    ).map("".join)
)
def test_every_digit_is_in_one_number_and_no_mention_cuts_one(text):
    numbers = list(find_numbers(fold(text)))
    inside = [at for it in numbers for at in range(it.start, it.end)]
    assert inside == sorted(set(inside))
    assert {at for at, it in enumerate(text) if it.isascii() and it.isdigit()} <= set(inside)
    for start, end, _ in find_amounts(text) + find_periods(text):
        assert not any(it.start < start < it.end or it.start < end < it.end for it in numbers)


def test_a_mention_covers_both_words_and_figures():
    text = "Within thirty (30) days, pay Ten Dollars ($10)."
    mentions = find_periods(text) + find_amounts(text)
    assert [text[it.start : it.end] for it in mentions] == ["thirty (30) days", "Ten Dollars ($10)"]


def test_words_and_figures_that_differ_are_reported():
    text = "Ten Dollars ($100) in thirty (60) days; 人民币伍万元整（¥5,000）; $5 (€4); five percent (5%)"
    assert list(map(values, sorted(find_amount_mismatches(text) + find_period_mismatches(text)))) == [
        "10 USD | 100 USD",
        "P30D | P60D",
        "50000 CNY | 5000 CNY",
    ]


def test_periods_compare_in_days():
    assert [days_in(it) for it in ("P30D", "P1M", "P24M", "P2Y", "P2W", "PT36H")] == [30, 30, 730, 730, 14, 2]


@pytest.mark.parametrize("piece", ["9", "one ", "万", "2024 ", "$1 ", "\0", "1月", " "])
def test_any_text_is_read(piece):
    for find in (find_dates, find_amounts, find_periods, find_amount_mismatches):
        find(piece * 3000)
